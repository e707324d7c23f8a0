"""Insights, and the contradictions that wait for review."""

import time
from collections.abc import Collection, Iterable, Sequence
from typing import Any

import apsw

from hillock_desktop.domain.documents import SHARED, Sentence, Stage, View
from hillock_desktop.domain.memories import Contradiction, Memory, MemoryId, MemoryKind, Side
from hillock_desktop.store import memory_notes, passages
from hillock_desktop.store.memory_vectors import Vectors, id_array, unpacked
from hillock_desktop.store.rows import id_list, insert_rows
from hillock_desktop.store.vault import Vault
from hillock_desktop.store.views import visible

_IN = "IN (SELECT value FROM json_each(?))"
_LINEAGE = "(SELECT d.lineage_id FROM sentences s JOIN documents d ON d.id = s.document_id WHERE s.id = ?)"


def unreflected(vault: Vault, scope: str | None) -> list[int]:
    """The passages of one scope, or with None of all, that reflection has not started from."""
    condition, params = ("d.scope = ?", (scope,)) if scope is not None else ("1", ())
    query = f"""SELECT group_concat(p.id) FROM documents d CROSS JOIN passages p ON p.document_id = d.id
        WHERE {condition} AND d.stage >= {Stage.VECTORS} AND d.valid_to IS NULL
        AND NOT EXISTS (SELECT 1 FROM reflected WHERE passage_id = p.id AND across = ?)"""
    return sorted(id_array(vault.db.execute(query, (*params, scope is None)).get).tolist())


def mark_reflected(db: apsw.Connection, passage_ids: Iterable[int], across: bool) -> None:
    query = f"INSERT OR IGNORE INTO reflected SELECT id, ? FROM passages WHERE id {_IN}"
    db.execute(query, (across, id_list(passage_ids)))


def add_insight(db: apsw.Connection, text: str, embedding: Vectors, sources: Collection[int]) -> int:
    db.execute("INSERT INTO insights VALUES (NULL, ?, ?, ?)", (text, time.time(), embedding.astype("<f2").tobytes()))
    number = db.last_insert_rowid()
    add_sources(db, number, sources)
    return number


def add_sources(db: apsw.Connection, insight: int, sources: Collection[int]) -> None:
    query = "INSERT OR IGNORE INTO insight_sources SELECT i.id, j.value FROM insights i, json_each(?) j WHERE i.id = ?"
    db.execute(query, (id_list(sources), insight))


def delete_insights(db: apsw.Connection, ids: Iterable[int]) -> None:
    """Their sources count as reflected on as before, so that the same insights do not come straight back."""
    listed = id_list(ids)
    query = f"SELECT r.* FROM insight_sources s JOIN reflected r USING (passage_id) WHERE s.insight_id {_IN}"
    reflected = db.execute(query, (listed,)).fetchall()
    db.execute(f"DELETE FROM insights WHERE id {_IN}", (listed,))
    insert_rows(db, "reflected", reflected, verb="INSERT OR IGNORE")


def insights(
    vault: Vault, view: View, *, ids: Iterable[int] | None = None, resting_on: Iterable[int] | None = None
) -> list[tuple[Memory, Vectors]]:
    """Newest first, with their embeddings. A view sees an insight only if it sees every source."""
    condition, params = "1", []
    if ids is not None:
        condition, params = f"i.id {_IN}", [id_list(ids)]
    elif resting_on is not None:
        condition, params = (
            f"i.id IN (SELECT insight_id FROM insight_sources WHERE passage_id {_IN})",
            [id_list(resting_on)],
        )
    query = f"""SELECT i.*, (SELECT group_concat(passage_id) FROM insight_sources WHERE insight_id = i.id)
        FROM insights i WHERE {condition} ORDER BY i.id DESC"""
    rows: list[Any] = [(*row[:-1], id_array(row[-1]).tolist()) for row in vault.db.execute(query, params)]
    seen = memory_notes.load(vault, {passage for row in rows for passage in row[-1]}, view) if rows else {}
    return [
        (_insight(number, text, made_at, [seen[passage] for passage in sources]), unpacked(embedding)[0])
        for number, text, made_at, embedding, sources in rows
        if sources and all(passage in seen for passage in sources)
    ]


def _insight(number: int, text: str, made_at: float, sources: Sequence[Memory]) -> Memory:
    scope = ", ".join(sorted({source.scope for source in sources} - {SHARED}))
    return Memory(
        MemoryId(MemoryKind.INSIGHT, number), text, scope, made_at,
        importance=max(source.importance for source in sources),
        valid_from=max(source.since for source in sources),
        sources=tuple(dict.fromkeys(source.id for source in sources)),
    )  # fmt: skip


def add_contradiction(db: apsw.Connection, first: Sentence, second: Sentence) -> int | None:
    """None if it is listed already, or the user has kept both sides."""
    query = f"""INSERT INTO contradictions (first, second) SELECT ?1, ?2
        WHERE NOT EXISTS (SELECT 1 FROM contradictions WHERE first IN (?1, ?2) AND second IN (?1, ?2))
        AND NOT EXISTS (SELECT 1 FROM accepted_contradictions
            WHERE hashes = ?3 AND first IN ({_LINEAGE}, {_LINEAGE}) AND second IN ({_LINEAGE}, {_LINEAGE}))
        RETURNING id"""
    number: int | None = db.execute(
        query, (first.id, second.id, _hashes(first, second), *(first.id, second.id) * 2)
    ).get
    return number


def contradictions(vault: Vault, view: View, ids: Iterable[int] | None = None) -> list[Contradiction]:
    """Those of which the view sees both sides, and neither side has been withdrawn. Oldest first."""
    seen, params = visible(view)
    condition, listed = (f"c.id {_IN}", (id_list(ids),)) if ids is not None else ("1", ())
    query = f"""SELECT c.id, a.passage_id, a.id, a.text, b.passage_id, b.id, b.text FROM contradictions c
        CROSS JOIN sentences a ON a.id = c.first CROSS JOIN sentences b ON b.id = c.second
        CROSS JOIN documents d ON d.id = a.document_id WHERE {condition} AND {seen} ORDER BY c.id"""
    rows: list[Any] = vault.db.execute(query, (*listed, *params)).fetchall()
    found = memory_notes.load(vault, {passage for row in rows for passage in (row[1], row[4])}, view)
    pairs = [
        Contradiction(row[0], Side(found[row[1]], *row[2:4]), Side(found[row[4]], *row[5:]))
        for row in rows
        if row[1] in found and row[4] in found
    ]
    return [
        pair for pair in pairs if not any(side.quote in side.memory.withdrawn for side in (pair.first, pair.second))
    ]


def accept(vault: Vault, contradiction: Contradiction) -> None:
    ids = (contradiction.first.sentence_id, contradiction.second.sentence_id)
    with vault.write() as db:
        query = f"INSERT OR IGNORE INTO accepted_contradictions VALUES ({_LINEAGE}, {_LINEAGE}, ?)"
        db.execute(query, (*ids, _hashes(*passages.sentences(vault, ids).values())))
        db.execute("DELETE FROM contradictions WHERE id = ?", (contradiction.id,))


def backdate(vault: Vault, edit: int, to: float) -> None:
    with vault.write() as db:
        db.execute("UPDATE edits SET made_at = ? WHERE id = ?", (to, edit))


def _hashes(*sentences: Sentence) -> str:
    return "".join(sorted(sentence.hash for sentence in sentences))
