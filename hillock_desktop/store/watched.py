"""Watched folders, and the files that they must not bring back."""

import hmac
from collections.abc import Iterable

import apsw

from hillock_desktop.store.rows import id_list, insert_rows
from hillock_desktop.store.vault import Vault


def folders(vault: Vault) -> dict[str, str]:
    """Each folder's scope."""
    return {path: scope for path, scope in vault.db.execute("SELECT path, scope FROM watched_folders ORDER BY path")}


def add(db: apsw.Connection, path: str, scope: str) -> None:
    db.execute("REPLACE INTO watched_folders (path, scope) VALUES (?, ?)", (path, scope))


def remove(db: apsw.Connection, path: str) -> bool:
    db.execute("DELETE FROM watched_folders WHERE path = ?", (path,))
    return db.changes() > 0


class Forgotten:
    """A forgotten file is known again by its path if it is edited, and by its content if it is renamed."""

    def __init__(self, db: apsw.Connection) -> None:
        self._db = db
        self._salt, self._any = db.execute(
            "SELECT value, EXISTS (SELECT 1 FROM forgotten_files) FROM vault_settings WHERE name = 'salt'"
        ).get

    def add(self, lineages: Iterable[int]) -> None:
        files = self._db.execute(
            "SELECT path, file_hash FROM documents WHERE NOT is_note AND lineage_id IN (SELECT value FROM json_each(?))",
            (id_list(lineages),),
        )
        rows = [self._keys(path, file_hash) for path, file_hash in files if file_hash]
        insert_rows(self._db, "forgotten_files", rows, verb="INSERT OR IGNORE")

    def holds(self, path: str, file_hash: bytes) -> bool:
        sql = "SELECT EXISTS (SELECT 1 FROM forgotten_files WHERE path_key = ? OR content_key = ?)"
        return bool(self._any and self._db.execute(sql, self._keys(path, file_hash)).get)

    def lift(self, path: str) -> None:
        if self._any:
            self._db.execute("DELETE FROM forgotten_files WHERE path_key = ?", self._keys(path, b"")[:1])

    def _keys(self, path: str, file_hash: bytes) -> tuple[bytes, bytes]:
        return hmac.digest(self._salt, path.encode(), "sha256"), hmac.digest(self._salt, file_hash, "sha256")
