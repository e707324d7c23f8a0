"""Opening a vault's file."""

import os
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import apsw

from hillock_desktop.domain.errors import PassphraseNeeded, VaultError
from hillock_desktop.store import schema

BUSY_TIMEOUT_MS = 60_000
_PLAIN_HEADER = b"SQLite format 3\0"
# An encrypted file starts with its salt, but bytes 21 to 23 of SQLite's header stay readable.
_HEADER_CONSTANTS = bytes((64, 32, 32))
_SETTINGS = """
    PRAGMA temp_store = MEMORY; PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL;
    PRAGMA cache_size = -32000; PRAGMA journal_size_limit = 16000000;
"""


def create_private(path: Path) -> None:
    """Makes an empty file that only its owner can read. SQLite gives its log the same permissions."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))


def keep_private(path: Path) -> None:
    """For a vault that was copied here, or made from an empty file. Some drives have no permissions to set."""
    for file in (path, Path(f"{path}-wal"), Path(f"{path}-shm")):
        with suppress(OSError):
            if (mode := file.stat().st_mode) & 0o077:
                file.chmod(mode & 0o700)


@contextmanager
def raw_file(path: Path, *, writable: bool = False) -> Iterator[apsw.VFSFile]:
    """The file's bytes, through SQLite: closing a file that Python opened would drop this process's locks on it."""
    flags = apsw.SQLITE_OPEN_MAIN_DB | (apsw.SQLITE_OPEN_READWRITE if writable else apsw.SQLITE_OPEN_READONLY)
    file = apsw.VFSFile("win32" if os.name == "nt" else "unix", str(path), [flags, 0])
    try:
        yield file
    finally:
        file.xClose()


def address(path: Path) -> str:
    """SQLite takes no host in a URI, so a Windows share goes into its path."""
    return path.as_uri().replace("file://", "file:////", 1) if path.drive.startswith("\\") else path.as_uri()


def is_encrypted(path: Path) -> bool:
    """Raises VaultError for a file that is no database at all."""
    with raw_file(path) as file:
        header = file.xRead(24, 0)
    if not header or header.startswith(_PLAIN_HEADER):
        return False
    if header[21:24] != _HEADER_CONSTANTS:
        raise not_a_vault(path)
    return True


def not_a_vault(path: Path) -> VaultError:
    return VaultError(f"{path} is not a Hillock vault. It was left as it is; check the path.")


def in_use(path: Path) -> VaultError:
    return VaultError(f"{path} is open in another program, so nothing was changed. Close that one and try again.")


def key(passphrase: str | None) -> str:
    """Keyboards differ in how they compose an accent, and the same words must open the vault on each."""
    return unicodedata.normalize("NFC", passphrase or "")


def connect(path: Path, passphrase: str | None, *, read_only: bool = False) -> apsw.Connection:
    # Without a log there is nothing to wait for, and SQLite could not create one on read-only media.
    frozen = read_only and not Path(f"{path}-wal").exists()
    flags = apsw.SQLITE_OPEN_URI | (apsw.SQLITE_OPEN_READONLY if read_only else apsw.SQLITE_OPEN_READWRITE)
    db = apsw.Connection(address(path) + ("?immutable=1" if frozen else ""), flags=flags, statementcachesize=256)
    try:
        db.set_busy_timeout(BUSY_TIMEOUT_MS)
        if passphrase:
            db.pragma("key", key(passphrase))
        db.execute(_SETTINGS).fetchall()
    except BaseException:
        db.close()
        raise
    return db


def close_from_any_thread(db: apsw.Connection) -> None:
    """A read that is under way on it fails."""
    while True:
        try:
            db.close(force=True)
            return
        except apsw.ThreadingViolationError:
            # Only now, since an interrupt also stops the last connection from folding the log into the vault.
            db.interrupt()


def open_checked(path: Path, passphrase: str | None, *, read_only: bool = False) -> tuple[apsw.Connection, str | None]:
    """A connection to a vault that this version can use, or to an empty file, and the passphrase if one applies."""
    encrypted = is_encrypted(path)
    if encrypted and not passphrase:
        raise PassphraseNeeded(f"{path} is encrypted. Give its passphrase, or --passphrase-file.")
    if not encrypted and path.stat().st_size:
        passphrase = None
    try:
        db = connect(path, passphrase, read_only=read_only)
    except apsw.NotADBError:
        if encrypted:
            raise PassphraseNeeded(f"That is not the passphrase of {path}. Try again.") from None
        raise not_a_vault(path) from None
    try:
        application, found, tables = db.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version"
        ).get
        if application != schema.APPLICATION_ID and (tables or application or found):
            raise not_a_vault(path)
        if found > schema.latest_format():
            raise VaultError(f"{path} was written by a newer Hillock (format {found}). Update Hillock to open it.")
    except BaseException:
        db.close()
        raise
    return db, passphrase or None
