"""Whole copies of a vault: backups, and the files that stand beside it while it is being replaced."""

import os
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import quote

import apsw

from hillock_desktop.domain.errors import BadRequest, VaultError
from hillock_desktop.store import connections, schema
from hillock_desktop.store.faults import explained


def replacement_of(path: Path) -> Path:
    return Path(f"{path}-next")


def backup_before_migration(path: Path) -> Path:
    return Path(f"{path}-before-migration")


@contextmanager
def appearing_whole(target: Path) -> Iterator[Path]:
    """Yields an empty, owner-only file that takes the name `target`, on disk, once the block has succeeded."""
    if os.path.lexists(target):
        raise BadRequest(f"{target} exists already. Name a new file.")
    if not target.parent.is_dir():
        raise BadRequest(f"There is no folder {target.parent}. Check the path, and that its drive is connected.")
    draft = Path(f"{target}.partial")
    draft.unlink(missing_ok=True)
    connections.create_private(draft)
    try:
        yield draft
        put_in_place(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def put_in_place(draft: Path, target: Path) -> None:
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    draft.replace(target)
    if os.name != "nt":
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def copy_into(db: apsw.Connection, empty: Path, passphrase: str | None) -> None:
    """One consistent state, checked, under that passphrase or none. Others may write meanwhile."""
    with explained(empty):
        key = quote(connections.key(passphrase), safe="")
        db.execute("VACUUM INTO ?", (f"{connections.address(empty)}?key={key}",))
        with closing(connections.connect(empty, passphrase)) as copy:
            copy.execute("DELETE FROM claims")
            if found := schema.problems(copy):
                raise VaultError(f"{db.filename} is damaged ({found[0]}), so no copy was made. Use an earlier backup.")


def write_replacement(db: apsw.Connection, path: Path, passphrase: str | None) -> Path:
    draft = replacement_of(path)
    draft.unlink(missing_ok=True)
    connections.create_private(draft)
    try:
        copy_into(db, draft, passphrase)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise
    return draft


def restore(backup: Path, path: Path, passphrase: str | None) -> Path | None:
    """Makes `path` a copy of the backup. A vault that was there, even a damaged one, is kept; returns where."""
    if not backup.is_file() or not backup.stat().st_size:
        raise BadRequest(f"There is no backup at {backup}. Check the path.")
    if path.exists() and path.samefile(backup):
        raise BadRequest(f"{backup} is the vault itself. Name a backup, or another --vault.")
    with explained(backup):
        source, passphrase = connections.open_checked(backup, passphrase, read_only=True)
    with closing(source), explained(path):
        if path.exists():
            connections.is_encrypted(path)  # refuses to move a file that is no database
        draft = write_replacement(source, path, passphrase)
    try:
        kept = _set_aside(path) if path.exists() else None
        for suffix in ("-wal", "-shm"):  # of a vault that was deleted by hand
            Path(f"{path}{suffix}").unlink(missing_ok=True)
        put_in_place(draft, path)
    finally:
        draft.unlink(missing_ok=True)
    return kept


def _set_aside(path: Path) -> Path:
    with explained(path), connections.raw_file(path, writable=True) as file:
        # Every open connection holds a shared lock. This needs neither the passphrase nor a readable vault.
        try:
            file.xLock(apsw.SQLITE_LOCK_SHARED)
            file.xLock(apsw.SQLITE_LOCK_EXCLUSIVE)
        except apsw.BusyError:
            raise connections.in_use(path) from None
    stem = f"{path.stem} before restore {time.strftime('%Y-%m-%d %H.%M.%S')}"
    kept = path.with_stem(stem)
    while kept.exists():
        kept = kept.with_stem(f"{kept.stem}+")
    path.rename(kept)
    if (log := Path(f"{path}-wal")).exists():
        log.rename(f"{kept}-wal")
    return kept
