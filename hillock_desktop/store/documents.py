"""Rows of `documents`."""

import json
import time
from collections.abc import Iterable
from typing import Any

import apsw

from hillock_desktop.domain.documents import SHARED, Document, Stage, View
from hillock_desktop.store import views
from hillock_desktop.store.rows import id_list, select_rows, to_json
from hillock_desktop.store.vault import Vault

_COLUMNS = """d.id, d.name, d.title, d.scope, d.path, d.is_note, d.stage, d.pages, d.error, json(d.warnings),
    printf('%!.17g', d.added_at), d.lineage_id, d.needs_password, d.needs_ocr, d.suggested_scope"""


def where(vault: Vault, condition: str, params: Iterable[Any] = ()) -> list[Document]:
    """The documents, aliased `d`, that meet a condition, oldest first. Never one that is being erased."""
    rows = select_rows(vault.db, _COLUMNS, f"documents d WHERE d.stage >= 0 AND {condition}", tuple(params))
    return [_document(row) for row in sorted(rows)]


def _document(row: list[Any]) -> Document:
    number, name, title, scope, path, is_note, stage, pages, error, warnings, added, lineage, locked, ocr, hint = row
    return Document(
        number, name, title, scope, path, bool(is_note), Stage(stage), pages, error, tuple(warnings), float(added),
        lineage=lineage, needs_password=bool(locked), needs_ocr=bool(ocr), suggested_scope=hint,
    )  # fmt: skip


def listed(vault: Vault, view: View, *, notes: bool = True) -> list[Document]:
    """What a question in this view can see."""
    sql, params = views.visible(view)
    return where(vault, sql if notes else f"NOT d.is_note AND {sql}", params)


def files(vault: Vault, view: View) -> list[Document]:
    """The library as its owner sees it: no notes, but also the files that are queued or have failed."""
    sql, params = views.within(view)
    return where(vault, f"NOT d.is_note AND {sql}", params)


def load(vault: Vault, ids: Iterable[int]) -> dict[int, Document]:
    found = where(vault, "d.id IN (SELECT value FROM json_each(?))", [id_list(ids)])
    return {document.id: document for document in found}


def of_lineages(vault: Vault, lineages: Iterable[int]) -> list[Document]:
    return where(vault, "d.lineage_id IN (SELECT value FROM json_each(?))", [id_list(lineages)])


def page_labels(vault: Vault, document_id: int) -> tuple[str, ...]:
    """Printed page numbers; empty where they are the plain count."""
    return tuple(
        json.loads(vault.db.execute("SELECT page_labels FROM documents WHERE id = ?", (document_id,)).get or "[]")
    )


def scopes(vault: Vault) -> list[str]:
    """Every scope that holds something, but for the shared one."""
    rows = vault.db.execute("SELECT DISTINCT scope FROM documents WHERE stage >= 0 AND scope > ? ORDER BY 1", (SHARED,))
    return [scope for (scope,) in rows]


def packed(texts: Iterable[str]) -> str:
    """The value of a column that holds a list, such as `warnings`."""
    return to_json(list(texts))


def new_lineage(db: apsw.Connection) -> int:
    db.execute("INSERT INTO lineages DEFAULT VALUES")
    return db.last_insert_rowid()


def create(db: apsw.Connection, name: str, *, lineage: int | None = None, **columns: Any) -> int:
    """Adds a document, or with `lineage` another version of one. `columns` are those of the table."""
    values = {"name": name, "lineage_id": lineage or new_lineage(db), "added_at": time.time(), **columns}
    sql = f"INSERT INTO documents ({', '.join(values)}) VALUES ({','.join('?' * len(values))})"
    db.execute(sql, tuple(values.values()))
    return db.last_insert_rowid()


def update(db: apsw.Connection, ids: Iterable[int], **columns: Any) -> None:
    """Sets columns. A document that is being erased stays so."""
    assignments = ", ".join(f"{column} = ?" for column in columns)
    sql = f"UPDATE documents SET {assignments} WHERE stage >= 0 AND id IN (SELECT value FROM json_each(?))"
    db.execute(sql, (*columns.values(), id_list(ids)))
