"""An open vault: one connection a thread, and one writer at a time."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import apsw

from hillock_desktop.domain.errors import VaultError
from hillock_desktop.store import connections, copies, schema
from hillock_desktop.store.faults import explained


class Vault:
    """Safe to share between threads, and between programs. A passphrase encrypts a vault that is new."""

    def __init__(self, path: Path | str, passphrase: str | None = None) -> None:
        self.path = Path(path).expanduser().resolve()
        # Keyed by thread id, since Qt's pool threads lose their thread-local values after every call.
        self._connections: dict[int, apsw.Connection] = {}
        self._observer: apsw.Connection | None = None
        self._writing = threading.RLock()
        self._closed = False
        self._reopenings = 0
        self._opening = threading.RLock()
        self._create_if_missing()
        self.read_only = not (os.access(self.path, os.W_OK) and os.access(self.path.parent, os.W_OK))
        with explained(self.path):
            db, self.passphrase = connections.open_checked(self.path, passphrase, read_only=self.read_only)
            self._connections[threading.get_ident()] = db
            try:
                self._bring_up_to_date()
            except BaseException:
                self.close()
                raise

    @property
    def db(self) -> apsw.Connection:
        """This thread's connection. Reads on it never wait for a writer."""
        thread = threading.get_ident()
        if (db := self._connections.get(thread)) is None:
            with self._opening:
                db = self._connections[thread] = self._connect()
        return db

    @contextmanager
    def write(self) -> Iterator[apsw.Connection]:
        """A transaction, committed unless the block raises. Nested, it is part of the outer one.

        A commit survives a kill at once, and a power cut from the next checkpoint on.
        """
        with self._writing, explained(self.path):
            db = self.db
            if db.in_transaction:
                yield db
                return
            db.execute("BEGIN IMMEDIATE")
            try:
                yield db
                db.execute("COMMIT")
            finally:
                if db.in_transaction:
                    db.execute("ROLLBACK")

    @contextmanager
    def snapshot(self) -> Iterator[apsw.Connection]:
        """This thread's reads see one state of the vault until the block ends. Do not write inside it."""
        with explained(self.path), self.db as db:
            yield db

    def version(self) -> int:
        """Changes after every commit, by any thread or program."""
        with self._opening:
            # A connection does not count its own commits, so this one never writes.
            self._observer = self._observer or self._connect()
            return (self._reopenings << 32) + int(self._observer.execute("PRAGMA data_version").get)

    def sync(self) -> None:
        """Makes what is committed safe from a power cut, without waiting for readers."""
        if not self.read_only:
            with explained(self.path), suppress(apsw.BusyError):
                self.db.wal_checkpoint(mode=apsw.SQLITE_CHECKPOINT_PASSIVE)

    def truncate_log(self, patience_ms: int) -> None:
        """Moves the log into the vault and empties it. It has to wait for every reader of an earlier state."""
        with self._writing:
            self.db.set_busy_timeout(patience_ms)
            try:
                self.db.wal_checkpoint(mode=apsw.SQLITE_CHECKPOINT_TRUNCATE)
            finally:
                self.db.set_busy_timeout(connections.BUSY_TIMEOUT_MS)

    def problems(self) -> list[str]:
        with explained(self.path):
            return schema.problems(self.db)

    def rebuild(self) -> None:
        with self._writing:
            self.db.execute("VACUUM")

    def set_passphrase(self, passphrase: str | None) -> None:
        """Swaps in a copy under the new passphrase, so that a kill leaves the vault whole under one or the other."""
        with self._writing, self._opening, explained(self.path):
            if self.read_only:
                raise apsw.ReadOnlyError
            self._disconnect()
            try:
                with closing(self._connect()) as db:
                    try:
                        db.pragma("locking_mode", "exclusive")
                        db.set_busy_timeout(500)
                        db.pragma("journal_mode", "delete")  # folds the log in, and fails if anyone else has it open
                        db.execute("BEGIN EXCLUSIVE; COMMIT")
                    except apsw.BusyError:
                        raise connections.in_use(self.path) from None
                    draft = copies.write_replacement(db, self.path, passphrase)
                    if os.name == "nt":  # which replaces no file that is open
                        db.close()
                    copies.put_in_place(draft, self.path)
                    self.passphrase = passphrase
            finally:
                self._use_log()

    def close(self) -> None:
        with self._writing, self._opening:
            self._closed = True
            self._disconnect()

    def _disconnect(self) -> None:
        # Taken out first, so that a reader waits for a new connection instead of starting again on its old one.
        own = self._connections.pop(threading.get_ident(), None)  # closed last, as it is never interrupted
        stale = [*self._connections.values(), *filter(None, [self._observer, own])]
        self._connections.clear()
        self._observer = None
        for db in stale:
            connections.close_from_any_thread(db)
        self._reopenings += 1

    def _connect(self) -> apsw.Connection:
        if self._closed:
            raise VaultError(f"{self.path} has been closed. Open it again.")
        with explained(self.path):
            return connections.connect(self.path, self.passphrase, read_only=self.read_only)

    def _create_if_missing(self) -> None:
        if self.path.is_dir():
            raise VaultError(f"{self.path} is a folder. Name a file, such as {self.path / 'vault.hillock'}.")
        try:
            if not self.path.exists():
                with suppress(FileExistsError):
                    connections.create_private(self.path)
        except OSError as error:
            raise VaultError(f"{self.path} cannot be created: {error.strerror}. Choose another place.") from error

    def _bring_up_to_date(self) -> None:
        found = schema.format_of(self.db)
        if self.read_only and found == schema.latest_format():
            return
        connections.keep_private(self.path)
        self._use_log()
        backup = copies.backup_before_migration(self.path)
        if found < schema.latest_format():
            self._migrate(backup)
        # Either would keep what is forgotten later.
        backup.unlink(missing_ok=True)
        copies.replacement_of(self.path).unlink(missing_ok=True)

    def _use_log(self) -> None:
        # SQLite does not wait for this lock, and two programs may start on a new vault together.
        for _ in range(100):
            with suppress(apsw.BusyError):
                self.db.pragma("journal_mode", "wal")
                return
            time.sleep(0.05)
        raise apsw.BusyError

    def _migrate(self, backup: Path) -> None:
        # A migration that rebuilds a table must not cascade when it drops the old one.
        self.db.pragma("foreign_keys", False)
        with self.write() as db:
            if 0 < schema.format_of(db) < schema.latest_format():
                backup.unlink(missing_ok=True)
                with closing(self._connect()) as reader, copies.appearing_whole(backup) as draft:
                    copies.copy_into(reader, draft, self.passphrase)
            schema.migrate(db)
            if found := schema.problems(db):
                raise VaultError(
                    f"{self.path} could not be upgraded ({found[0]}). It is unchanged; {backup} is a copy."
                )
        self.db.pragma("foreign_keys", True)
        self.sync()
