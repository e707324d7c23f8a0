"""Everything that a vault knows, as plain records. Vectors and indexes are left out: they can be computed again."""

import json
from collections.abc import Iterator
from typing import Any

from hillock_desktop.store import documents, schema
from hillock_desktop.store.vault import Vault

_LIVE = "JOIN documents d ON d.id = t.document_id WHERE d.stage > 0"
_JSON_COLUMNS = frozenset({"warnings", "page_labels", "headings", "cells", "tags", "old", "new", "body"})
_RECORDS = {
    "document": """SELECT id, lineage_id, name, title, scope, path, is_note, stage, pages, page_labels, added_at,
        valid_from, valid_to, error, warnings, lower(hex(file_hash)) AS sha256 FROM documents WHERE stage >= 0""",
    "sentence": f"""SELECT t.id, t.document_id, t.passage_id, t.ordinal, t.kind, t.page, t.place, t.marks, t.text,
        t.cells, (SELECT headings FROM passages WHERE id = t.passage_id) AS headings FROM sentences t {_LIVE}""",
    "fact": f"SELECT t.* FROM facts t {_LIVE} AND d.facts_written",
    "entity": f"SELECT t.* FROM entities t {_LIVE} AND d.facts_written",
    "alias": f"SELECT t.* FROM aliases t {_LIVE} AND d.facts_written",
    "edit": "SELECT * FROM edits",
    "synapse": "SELECT * FROM synapses",
    "note": f"SELECT t.* FROM notes t {_LIVE}",
    "note_link": "SELECT * FROM note_links",
    "insight": "SELECT id, text, made_at FROM insights",
    "insight_source": "SELECT * FROM insight_sources",
    "conversation": "SELECT * FROM conversations",
    "turn": "SELECT * FROM turns",
    "reply": "SELECT * FROM replies",
    "watched_folder": "SELECT path, scope FROM watched_folders",
}


def records(vault: Vault) -> Iterator[dict[str, Any]]:
    """One consistent state. The first record describes the vault, and each names its `type`."""
    with vault.snapshot() as db:
        yield {"type": "vault", "format": schema.format_of(db), "scopes": documents.scopes(vault)}
        for kind, sql in _RECORDS.items():
            cursor = db.execute(sql)
            names: list[str] = []
            for row in cursor:
                names = names or [name for name, _ in cursor.get_description()]
                yield {"type": kind} | {
                    name: json.loads(value) if name in _JSON_COLUMNS and value else value
                    for name, value in zip(names, row, strict=True)
                    if not isinstance(value, bytes)
                }
