"""Keeping the disk's waits out of a note's commit, without putting off its safety for long."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import apsw

from hillock_desktop.store.vault import Vault

_USUAL_MERGE = 4
_BACKSTOP_PAGES = 50_000  # reached only if notes come faster than the background can checkpoint them


@contextmanager
def without_checkpoint(vault: Vault) -> Iterator[None]:
    """SQLite would make one commit in forty copy the log into the vault and sync both."""
    db = vault.db
    usual = db.execute("PRAGMA wal_autocheckpoint").get
    db.wal_autocheckpoint(_BACKSTOP_PAGES)
    try:
        yield
    finally:
        db.wal_autocheckpoint(usual)


@contextmanager
def without_merging(db: apsw.Connection) -> Iterator[None]:
    """Inside a write. The full-text index would make one commit in 64 merge its segments, for up to 10 ms."""
    setting = "INSERT INTO passage_index (passage_index, rank) VALUES ('automerge', ?)"
    db.execute(setting, (0,))
    yield
    db.execute(setting, (_USUAL_MERGE,))  # this first writes what is pending, under the old setting


def merge(vault: Vault, notes: int) -> None:
    """Does the merging that those notes put off, in short writes."""
    for _ in range(notes // 16 + 1):
        with vault.write() as db:
            before = db.total_changes()
            db.execute("INSERT INTO passage_index (passage_index, rank) VALUES ('merge', 64)")
            if db.total_changes() - before < 2:
                return


def sync(vault: Vault) -> None:
    """Makes every commit so far safe from a power cut. Unlike a checkpoint, it costs the next commit nothing."""
    # SQLite locks the vault and its index file, never the log, so closing this descriptor drops no lock.
    with suppress(FileNotFoundError), open(f"{vault.path}-wal", "r+b") as log:
        os.fsync(log)
