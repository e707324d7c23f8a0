"""Which stored document a file on disk is, and how a new version takes an old one's place."""

from collections.abc import Iterable
from pathlib import PurePath
from typing import NamedTuple

import apsw

from hillock_desktop.domain.scopes import ScopeOrigin
from hillock_desktop.store import documents, erasure
from hillock_desktop.store.fulltext import normalised
from hillock_desktop.store.rows import id_list, select_rows, to_json

_IN = "IN (SELECT value FROM json_each(?))"


class Version(NamedTuple):
    id: int
    lineage: int
    path: str
    stage: int
    scope: str
    given_scope: str
    scope_origin: str
    file_hash: str  # in hex
    file_stamp: str | None
    error: str | None
    needs_password: int

    def answers_to(self, scope: str) -> bool:
        """Whether its file, handed in for that scope, is this document rather than another."""
        return scope in (self.scope, self.given_scope) or self.scope_origin == ScopeOrigin.FRONT_MATTER


def _select(db: apsw.Connection, condition: str, *params: object) -> list[Version]:
    columns = """id, lineage_id, path, stage, scope, given_scope, scope_origin, lower(hex(file_hash)), file_stamp,
        error, needs_password"""
    rows = select_rows(db, columns, f"documents WHERE NOT is_note AND stage >= 0 AND {condition}", params)
    return sorted(map(Version._make, rows))


def at_paths(db: apsw.Connection, paths: Iterable[str]) -> list[Version]:
    """Oldest first."""
    return _select(db, f"path {_IN}", to_json(list(paths)))


def under(db: apsw.Connection, prefix: str) -> list[Version]:
    return _select(db, "path >= ? AND path < ?", prefix, prefix + "\U0010ffff")


def load(db: apsw.Connection, ids: Iterable[int]) -> dict[int, Version]:
    return {version.id: version for version in _select(db, f"id {_IN}", id_list(ids))}


def add_successor(db: apsw.Connection, document_id: int) -> int:
    """A queued version of the same file."""
    kept = """lineage_id, scope, name, title, path, added_at, pages, needs_ocr, given_scope, scope_origin, file_hash,
        file_stamp, original_id"""
    db.execute(f"INSERT INTO documents ({kept}) SELECT {kept} FROM documents WHERE id = ?", (document_id,))
    return db.last_insert_rowid()


def replace_others(db: apsw.Connection, ids: Iterable[int]) -> list[int]:
    """Makes each document the only published one of its lineage, and of its path in its scope. Returns those hidden."""
    pairs = select_rows(
        db,
        "old.id, new.id",
        # The plus keeps SQLite off the index of scopes, where one scope may hold every document.
        f"""documents new CROSS JOIN documents old ON old.stage >= 0 AND (
            old.lineage_id = new.lineage_id AND old.id < new.id
            OR old.path = new.path AND NOT old.is_note AND +old.scope = new.scope AND old.stage > 0
                AND old.lineage_id != new.lineage_id
        ) WHERE new.id {_IN}""",
        (id_list(ids),),
    )
    hidden: list[int] = []
    for old, new in sorted(pairs):
        if new not in hidden:
            hidden.append(old)
    erasure.hide(db, hidden)
    return hidden


def ids_of(db: apsw.Connection, lineages: Iterable[int]) -> list[int]:
    return [number for (number,) in select_rows(db, "id", f"documents WHERE lineage_id {_IN}", (id_list(lineages),))]


def rename(db: apsw.Connection, lineage: int, path: str) -> None:
    name = PurePath(path)
    documents.update(db, ids_of(db, [lineage]), path=path, name=name.name)
    db.execute(
        """UPDATE passage_index SET title = ?1 WHERE title != ?1 AND rowid IN (SELECT p.id
        FROM documents d JOIN passages p ON p.document_id = d.id WHERE d.lineage_id = ?2 AND d.title = '')""",
        (normalised(name.stem), lineage),
    )


def move(
    db: apsw.Connection, lineages: Iterable[int], scope: str, origin: ScopeOrigin = ScopeOrigin.MOVED
) -> list[int]:
    """Returns the documents that changed."""
    ids = ids_of(db, lineages)
    documents.update(db, ids, scope=scope, scope_origin=origin, suggested_scope=None)
    published = select_rows(db, "id", f"documents WHERE id {_IN} AND stage > 0 AND NOT is_note", (id_list(ids),))
    return ids + replace_others(db, [number for (number,) in published])
