"""Keeping the disk's waits out of a note's commit, without putting off its safety for long."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from hillock_desktop.store.vault import Vault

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


def sync(vault: Vault) -> None:
    """Makes every commit so far safe from a power cut. Unlike a checkpoint, it costs the next commit nothing."""
    # SQLite locks the vault and its index file, never the log, so closing this descriptor drops no lock.
    with suppress(FileNotFoundError), open(f"{vault.path}-wal", "r+b") as log:
        os.fsync(log)
