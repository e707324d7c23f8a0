"""Watched folders, and the files that they must not bring back."""

import hmac
from collections.abc import Iterable
from typing import NamedTuple

import apsw

from hillock_desktop.store.rows import id_list, insert_rows
from hillock_desktop.store.vault import Vault


class Folder(NamedTuple):
    path: str
    scope: str
    identity: str | None  # its inode number, when its files were last seen


def folders(vault: Vault) -> list[Folder]:
    return list(map(Folder._make, vault.db.execute("SELECT path, scope, identity FROM watched_folders ORDER BY path")))


def add(db: apsw.Connection, path: str, scope: str) -> None:
    db.execute("INSERT OR IGNORE INTO watched_folders (path, scope) VALUES (?, ?)", (path, scope))


def identify(db: apsw.Connection, path: str, identity: str) -> None:
    db.execute("UPDATE watched_folders SET identity = ? WHERE path = ?", (identity, path))


def remove(db: apsw.Connection, path: str, prefix: str) -> None:
    """Its files lose their stamps, so that watching it again erases nothing that was deleted meanwhile."""
    db.execute("DELETE FROM watched_folders WHERE path = ?", (path,))
    db.execute("UPDATE documents SET file_stamp = NULL WHERE substr(path, 1, length(?1)) = ?1", (prefix,))


class Forgotten:
    """A forgotten file is known again by its path if it is edited, and by its content if it is renamed."""

    def __init__(self, db: apsw.Connection) -> None:
        self._db = db
        self._salt, self._any = db.execute(
            "SELECT value, EXISTS (SELECT 1 FROM forgotten_files) FROM vault_settings WHERE name = 'salt'"
        ).get

    def add(self, lineages: Iterable[int]) -> None:
        files = self._db.execute(
            """SELECT path, file_hash FROM documents
            WHERE NOT is_note AND lineage_id IN (SELECT value FROM json_each(?))""",
            (id_list(lineages),),
        )
        rows = [self._keys(path, file_hash) for path, file_hash in files if file_hash]
        insert_rows(self._db, "forgotten_files", rows, verb="INSERT OR IGNORE")

    def keeps_out(self, path: str, file_hash: bytes) -> bool:
        """Also learns the file's new name or content, so that it is known after the next change too."""
        sql = "SELECT EXISTS (SELECT 1 FROM forgotten_files WHERE path_key = ? OR content_key = ?)"
        if not (self._any and self._db.execute(sql, keys := self._keys(path, file_hash)).get):
            return False
        self._db.execute("INSERT OR IGNORE INTO forgotten_files VALUES (?, ?)", keys)
        return True

    def lift(self, path: str) -> None:
        if self._any:
            self._db.execute("DELETE FROM forgotten_files WHERE path_key = ?", self._keys(path, b"")[:1])

    def _keys(self, path: str, file_hash: bytes) -> tuple[bytes, bytes]:
        return hmac.digest(self._salt, path.encode(), "sha256"), hmac.digest(self._salt, file_hash, "sha256")
