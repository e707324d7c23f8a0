"""Notes and their versions, and any passage read as a memory."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

import apsw

from hillock_desktop.domain.documents import Passage, PassageVectors, Stage, View
from hillock_desktop.domain.memories import DEFAULT_IMPORTANCE, Link, LinkKind, Memory, MemoryId, MemoryKind, Period
from hillock_desktop.store import documents, edits, memory_log, passages
from hillock_desktop.store.rows import id_list, insert_rows, next_id, select_rows, to_json
from hillock_desktop.store.vault import Vault
from hillock_desktop.store.views import visible

_NOTE, _PASSAGE = MemoryKind.NOTE, MemoryKind.PASSAGE
_SECOND = timedelta(seconds=1)
_AGE = "coalesce(d.valid_from, d.added_at)"
_COLUMNS = """p.id, d.id, d.lineage_id, d.name, d.scope, d.added_at, d.valid_from, d.valid_to,
    n.passage_id, n.importance, json(n.tags), n.starts, n.ends,
    coalesce(n.text, (SELECT group_concat(text, ' ' ORDER BY id) FROM sentences WHERE passage_id = p.id)),
    iif(d.is_note, NULL, (SELECT min(page) FROM sentences WHERE passage_id = p.id)),
    EXISTS (SELECT 1 FROM edits WHERE lineage_id = d.lineage_id),
    EXISTS (SELECT 1 FROM note_links WHERE passage_id = n.passage_id)"""


class Draft(NamedTuple):
    """A version of a note, with everything computed that its one commit needs."""

    text: str
    scope: str
    passages: Sequence[Passage]
    vectors: Sequence[PassageVectors]
    periods: Sequence[Period]  # the first is the note's own
    time_given: bool
    importance: float
    tags: tuple[str, ...]
    links: tuple[Link, ...]


def ticks(moment: datetime) -> int:
    return (moment - datetime.min) // _SECOND


def period_of(starts: int, ends: int) -> Period:
    return Period(datetime.min + timedelta(0, starts), datetime.min + timedelta(0, ends))


def insert(db: apsw.Connection, draft: Draft, now: float, valid_from: float, number: int | None = None) -> Memory:
    """A new note, or with `number` a new version of one."""
    note = MemoryId(_NOTE, number or next_id(db, "lineages"))
    name = f"Note {note}"
    columns: dict[str, Any] = {"scope": draft.scope, "added_at": now, "valid_from": valid_from}
    document = documents.create(db, name, lineage=number, is_note=True, stage=int(Stage.VECTORS), **columns)
    with memory_log.without_merging(db):
        ids = passages.insert(db, document, "", draft.passages)
    passages.insert_vectors(db, dict(zip(ids, draft.vectors, strict=True)))
    spans = [(ticks(start), ticks(end)) for start, end in draft.periods]
    row = (document, ids[0], draft.text, draft.importance, to_json(draft.tags), *spans[0], draft.time_given)
    insert_rows(db, "notes", [row])
    insert_rows(db, "events", [(starts, ids[0], ends, document, None) for starts, ends in dict.fromkeys(spans)])
    targets = [
        (kind.value, *((to.number, None) if to.kind is _NOTE else (None, to.number))) for kind, to in draft.links
    ]
    insert_rows(db, "note_links", [(ids[0], *target) for target in targets])
    return Memory(
        note, draft.text, draft.scope, now, name, document, ids[0], None, draft.periods[0], draft.importance,
        draft.tags, draft.links, valid_from,
    )  # fmt: skip


def has_given_time(vault: Vault, note: Memory) -> bool:
    return bool(vault.db.execute("SELECT time_given FROM notes WHERE document_id = ?", (note.document_id,)).get)


def load(vault: Vault, passage_ids: Iterable[int], view: View) -> dict[int, Memory]:
    """By passage id, leaving out what the view cannot see. Every passage of a note gives the whole note."""
    return _load(vault, passage_ids, visible(view), view)


def find(vault: Vault, memory: MemoryId, view: View) -> Memory | None:
    """A passage, or the version of a note that holds in the view."""
    ids = _versions(vault, memory.number) if memory.kind is _NOTE else [memory.number]
    return next((found for found in load(vault, ids, view).values() if found.id == memory), None)


def history(vault: Vault, number: int, view: View) -> list[Memory]:
    """Every version of a note, oldest first."""
    found = _load(vault, _versions(vault, number), ("d.stage > 0", ()), view)
    return [found[passage] for passage in sorted(found)]


def listed(vault: Vault, view: View, text: str = "", offset: int = 0, limit: int = -1) -> list[Memory]:
    """Notes, the last written first. Each word of `text` must be in the note or in a tag."""
    condition, params = visible(view)
    words = text.casefold().split()[:20]
    if words:
        vault.db.create_scalar_function("folded", lambda *values: str(values[0]).casefold(), 1, deterministic=True)
    condition += " AND instr(folded(n.text || ' #' || replace(n.tags, '\"', '#')), ?)" * len(words)
    query = f"""SELECT n.passage_id FROM notes n CROSS JOIN documents d ON d.id = n.document_id
        WHERE {condition} ORDER BY n.document_id DESC LIMIT ? OFFSET ?"""
    return ordered(vault, _column(vault, query, (*params, *words, limit, offset)), view)


def ordered(vault: Vault, passage_ids: Sequence[int], view: View) -> list[Memory]:
    found = load(vault, passage_ids, view)
    return [found[passage] for passage in passage_ids if passage in found]


def latest(vault: Vault, view: View, scopes: Iterable[str] | None, limit: int) -> list[int]:
    """The first passage of each of the notes and documents that came last, in those scopes or (with None) any."""
    condition, params = _in_scopes(view, scopes)
    query = f"""SELECT (SELECT min(id) FROM passages WHERE document_id = newest.id) FROM (
        SELECT d.id FROM documents d WHERE {condition} ORDER BY {_AGE} DESC, d.id DESC LIMIT ?) newest"""
    return [passage for passage in _column(vault, query, (*params, limit)) if passage]


def most_important(vault: Vault, view: View, limit: int) -> list[int]:
    condition, params = visible(view)
    query = f"""SELECT n.passage_id FROM notes n CROSS JOIN documents d ON d.id = n.document_id
        WHERE n.importance > 0.5 AND {condition} ORDER BY n.importance DESC, n.document_id DESC LIMIT ?"""
    return _column(vault, query, (*params, limit))


def current_documents(vault: Vault, scopes: Iterable[str] | None, before: float | None) -> list[int]:
    """Of notes and files at any stage, in exactly those scopes (None: all), and dating from before a time."""
    condition, params = "d.stage >= 0 AND d.valid_to IS NULL", []
    if scopes is not None:
        condition += " AND d.scope IN (SELECT value FROM json_each(?))"
        params.append(to_json(list(scopes)))
    query = f"SELECT d.id FROM documents d WHERE {condition} AND (? IS NULL OR {_AGE} < ?)"
    return _column(vault, query, (*params, before, before))


def recall_counts(vault: Vault, passage_ids: Iterable[int], audience: int) -> dict[int, int]:
    source = "json_each(?) j CROSS JOIN recalls r ON r.passage_id = j.value AND r.audience = ?"
    return {
        row[0]: row[1]
        for row in select_rows(vault.db, "r.passage_id, r.count", source, (id_list(passage_ids), audience))
    }


def add_recalls(db: apsw.Connection, counts: Iterable[tuple[int, int, int]]) -> None:
    """Each is a passage, an audience and a count."""
    query = """INSERT INTO recalls SELECT p.id, j.value ->> 1, j.value ->> 2
        FROM json_each(?) j CROSS JOIN passages p WHERE p.id = j.value ->> 0
        ON CONFLICT DO UPDATE SET count = count + excluded.count"""
    db.execute(query, (to_json(list(counts)),))


def _in_scopes(view: View, scopes: Iterable[str] | None) -> tuple[str, tuple[Any, ...]]:
    condition, params = visible(view)
    if scopes is None:
        return condition, params
    return f"d.scope IN (SELECT value FROM json_each(?)) AND {condition}", (to_json(list(scopes)), *params)


def _column(vault: Vault, query: str, params: Sequence[Any]) -> list[int]:
    return [value for (value,) in vault.db.execute(query, params)]


def _versions(vault: Vault, number: int) -> list[int]:
    query = "SELECT n.passage_id FROM documents d JOIN notes n ON n.document_id = d.id WHERE d.lineage_id = ?"
    return _column(vault, query, (number,))


def _load(vault: Vault, ids: Iterable[int], seen: tuple[str, tuple[Any, ...]], view: View) -> dict[int, Memory]:
    source = f"""json_each(?) j CROSS JOIN passages p ON p.id = j.value
        CROSS JOIN documents d NOT INDEXED ON d.id = p.document_id LEFT JOIN notes n ON n.document_id = d.id
        WHERE {seen[0]}"""
    found = {}
    for row in select_rows(vault.db, _COLUMNS, source, (id_list(ids), *seen[1])):
        passage, document, lineage, name, scope, added, since, until, first, importance, tags = row[:11]
        starts, ends, text, page, is_edited, has_links = row[11:]
        if first:
            links = _links(vault, first, view) if has_links else ()
            memory = Memory(
                MemoryId(_NOTE, lineage), text, scope, added, name, document, first, None, period_of(starts, ends),
                importance, tuple(tags), links, since, until,
            )  # fmt: skip
        else:
            number = MemoryId(_PASSAGE, passage)
            memory = Memory(number, text or "", scope, added, name, document, passage, page, None, DEFAULT_IMPORTANCE)
        found[passage] = memory._replace(withdrawn=_withdrawn(vault, memory, view)) if is_edited else memory
    return found


def _links(vault: Vault, passage: int, view: View) -> tuple[Link, ...]:
    """Without those whose target has since moved out of the view."""
    condition, params = visible(view)
    query = f"""SELECT l.kind, l.target_note, l.target_passage FROM note_links l WHERE l.passage_id = ? AND EXISTS (
        SELECT 1 FROM documents d INDEXED BY documents_by_lineage WHERE {condition} AND d.lineage_id = coalesce(
            l.target_note,
            (SELECT o.lineage_id FROM passages p JOIN documents o ON o.id = p.document_id WHERE p.id = l.target_passage)
        )) ORDER BY l.rowid"""
    return tuple(
        Link(LinkKind(kind), MemoryId(_NOTE, note) if note else MemoryId(_PASSAGE, target))
        for kind, note, target in vault.db.execute(query, (passage, *params))
    )


def passages_of(vault: Vault, memory: Memory) -> list[Passage]:
    if memory.id.kind is _NOTE:
        return passages.of_document(vault, memory.document_id)
    return passages.load(vault, [memory.passage_id])


def _withdrawn(vault: Vault, memory: Memory, view: View) -> tuple[str, ...]:
    own = passages_of(vault, memory)
    edited = edits.on_passages(vault, own, view.as_of)
    return tuple(
        sentence.text
        for passage in own
        for sentence in passage.sentences
        if any(edit.old == edits.BLANK for edit in edited.get(sentence.id, ()))
    )
