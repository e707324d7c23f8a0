"""What ties memories together: when things happened, and what caused what."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import apsw

from hillock_desktop.domain.documents import Stage, View
from hillock_desktop.domain.memories import Period
from hillock_desktop.store.memory_notes import period_of, ticks
from hillock_desktop.store.memory_vectors import Ids, Vectors, id_array, unpacked
from hillock_desktop.store.rows import id_list, insert_rows, select_rows, to_json
from hillock_desktop.store.vault import Vault
from hillock_desktop.store.views import visible

_IN = "IN (SELECT value FROM json_each(?))"
_WITHIN = "e.starts >= ? AND e.starts < ? AND e.ends <= ?"


class Happening(NamedTuple):
    period: Period
    passage_id: int
    sentence_id: int | None


class Statement(NamedTuple):
    passage_id: int
    cause: Vectors
    effect: Vectors


class Neighbour(NamedTuple):
    passage_id: int
    kind: str  # a link's kind; a stated cause counts as "caused_by"
    is_target: bool  # the neighbour is the cause, or what came before


def unindexed(vault: Vault) -> tuple[int, list[int]] | None:
    """The last change, and the documents up to it that are yet to be read. None when nothing has changed."""
    last, done = vault.db.execute(
        """SELECT (SELECT max(serial) FROM document_changes),
        (SELECT value FROM vault_settings WHERE name = 'memory_indexed')"""
    ).get
    if last == done:
        return None
    query = f"""SELECT group_concat(d.id) FROM document_changes c CROSS JOIN documents d ON d.id = c.document_id
        WHERE c.serial > ? AND d.stage >= {Stage.VECTORS} AND d.id NOT IN indexed_documents"""
    return last, sorted(id_array(vault.db.execute(query, (done or 0,)).get).tolist())


def has_scopes(vault: Vault) -> bool:
    return bool(vault.db.execute("SELECT EXISTS (SELECT 1 FROM documents WHERE scope > '')").get)


def mark_indexed(db: apsw.Connection, document_ids: Iterable[int]) -> None:
    query = f"INSERT OR IGNORE INTO indexed_documents SELECT id FROM documents WHERE id {_IN}"
    db.execute(query, (id_list(document_ids),))


def mark_caught_up(db: apsw.Connection, serial: int) -> None:
    db.execute("INSERT OR REPLACE INTO vault_settings VALUES ('memory_indexed', ?)", (serial,))


def add_happenings(db: apsw.Connection, found: Iterable[Happening]) -> None:
    """Like every write here, it passes over what has been forgotten since it was read."""
    rows = [(ticks(period.start), passage, ticks(period.end), sentence) for period, passage, sentence in found]
    query = """INSERT OR IGNORE INTO events SELECT j.value ->> 0, p.id, j.value ->> 2, p.document_id, j.value ->> 3
        FROM json_each(?) j CROSS JOIN passages p ON p.id = j.value ->> 1"""
    db.execute(query, (to_json(rows),))


def happenings(
    vault: Vault, view: View, within: Period, limit: int, *, newest: bool, offset: int = 0
) -> list[Happening]:
    """In order of time, from the start of the period or from its end."""
    condition, params = visible(view)
    way = "DESC" if newest else "ASC"
    source = f"""(SELECT e.* FROM events e CROSS JOIN documents d NOT INDEXED ON d.id = e.document_id
        WHERE {_WITHIN} AND {condition} ORDER BY e.starts {way}, e.passage_id {way}, e.ends {way} LIMIT ? OFFSET ?) e"""
    return _happenings(vault, source, (*_bounds(within), *params, limit, offset))[:: -1 if newest else 1]


def happenings_of(vault: Vault, passage_ids: Iterable[int], within: Period) -> list[Happening]:
    source = (
        f"json_each(?) j CROSS JOIN events e INDEXED BY events_by_passage ON e.passage_id = j.value WHERE {_WITHIN}"
    )
    return _happenings(vault, source, (id_list(passage_ids), *_bounds(within)))


def passages_within(vault: Vault, within: Period) -> Ids:
    """In any scope: the search that takes them applies the view."""
    return id_array(
        vault.db.execute(f"SELECT group_concat(passage_id) FROM events e WHERE {_WITHIN}", _bounds(within)).get
    )


def _happenings(vault: Vault, source: str, params: Sequence[object]) -> list[Happening]:
    rows = select_rows(vault.db, "e.starts, e.passage_id, e.ends, e.sentence_id", source, params)
    return [Happening(period_of(starts, ends), passage, sentence) for starts, passage, ends, sentence in sorted(rows)]


def _bounds(period: Period) -> tuple[int, int, int]:
    return ticks(period.start), ticks(period.end), ticks(period.end)


def add_statements(db: apsw.Connection, statements: Sequence[Statement]) -> None:
    alive = set(
        id_array(
            db.execute(
                f"SELECT group_concat(id) FROM passages WHERE id {_IN}", (id_list(s.passage_id for s in statements),)
            ).get
        ).tolist()
    )
    rows, counts = [], dict.fromkeys(alive, 0)
    for passage, cause, effect in statements:
        if passage in alive:
            counts[passage] += 1
            rows.append((passage, counts[passage], cause.astype("<f2").tobytes(), effect.astype("<f2").tobytes()))
    insert_rows(db, "causal_statements", rows, verb="INSERT OR IGNORE")


def statements(vault: Vault, passage_ids: Iterable[int]) -> list[Statement]:
    query = f"SELECT passage_id, cause, effect FROM causal_statements WHERE passage_id {_IN} ORDER BY 1, ordinal"
    rows = vault.db.execute(query, (id_list(passage_ids),))
    return [Statement(passage, unpacked(cause)[0], unpacked(effect)[0]) for passage, cause, effect in rows]


def stating_passages(vault: Vault, limit: int) -> list[int]:
    return [
        passage
        for (passage,) in vault.db.execute("SELECT DISTINCT passage_id FROM causal_statements LIMIT ?", (limit,))
    ]


def add_edges(db: apsw.Connection, edges: Iterable[tuple[int, int]]) -> None:
    """Each is an effect's passage and its cause's."""
    query = """INSERT OR IGNORE INTO causal_edges SELECT effect.id, cause.id FROM json_each(?) j
        CROSS JOIN passages effect ON effect.id = j.value ->> 0 CROSS JOIN passages cause ON cause.id = j.value ->> 1"""
    db.execute(query, (to_json(list(edges)),))


def neighbours(vault: Vault, passage_id: int, view: View, limit: int) -> list[Neighbour]:
    """One step along every stated cause and every link, both ways, to what the view can see."""
    condition, params = visible(view)
    source = f"""(SELECT near.* FROM (
        SELECT cause AS id, 'caused_by' AS kind, 1 AS is_target FROM causal_edges WHERE effect = ?1
        UNION ALL SELECT effect, 'caused_by', 0 FROM causal_edges WHERE cause = ?1
        UNION ALL SELECT coalesce(n.passage_id, l.target_passage), l.kind, 1 FROM note_links l
            LEFT JOIN documents o ON o.lineage_id = l.target_note LEFT JOIN notes n ON n.document_id = o.id
            WHERE l.passage_id = ?1
        UNION ALL SELECT passage_id, kind, 0 FROM note_links WHERE target_passage = ?1
        UNION ALL SELECT l.passage_id, l.kind, 0 FROM passages own CROSS JOIN documents o ON o.id = own.document_id
            CROSS JOIN note_links l ON l.target_note = o.lineage_id WHERE own.id = ?1
        ) near CROSS JOIN passages p ON p.id = near.id CROSS JOIN documents d NOT INDEXED ON d.id = p.document_id
        WHERE {condition} LIMIT ?)"""
    rows = select_rows(vault.db, "id, kind, is_target", source, (passage_id, *params, limit))
    return [Neighbour(passage, kind, bool(is_target)) for passage, kind, is_target in sorted(rows)]


def sharing_predicates(vault: Vault, view: View, predicates: Sequence[Sequence[str]], limit: int) -> list[int]:
    """Passages whose facts have a predicate from as many of these groups as possible."""
    condition, params = visible(view)
    wanted = to_json([(predicate, group) for group, members in enumerate(predicates) for predicate in members])
    query = f"""SELECT coalesce(n.passage_id, s.passage_id) AS passage FROM json_each(?) j
        CROSS JOIN facts f ON f.predicate = j.value ->> 0 CROSS JOIN documents d NOT INDEXED ON d.id = f.document_id
        CROSS JOIN sentences s ON s.id = f.sentence_id LEFT JOIN notes n ON n.document_id = d.id
        WHERE {condition} AND s.passage_id IS NOT NULL
        GROUP BY passage ORDER BY count(DISTINCT j.value ->> 1) DESC, passage DESC LIMIT ?"""
    return [passage for (passage,) in vault.db.execute(query, (wanted, *params, limit))]


def sentence_owners(vault: Vault, passage_ids: Iterable[int]) -> dict[int, int]:
    """The passage that each of their sentences counts for. A note's first passage stands for all of the note."""
    source = """json_each(?) j CROSS JOIN passages own ON own.id = j.value
        LEFT JOIN notes n ON n.document_id = own.document_id
        CROSS JOIN sentences s ON s.passage_id = own.id OR s.document_id = n.document_id"""
    return {row[0]: row[1] for row in select_rows(vault.db, "s.id, own.id", source, (id_list(passage_ids),))}


def common_predicates(vault: Vault, view: View, limit: int) -> list[str]:
    condition, params = visible(view)
    query = f"""SELECT f.predicate FROM facts f CROSS JOIN documents d ON d.id = f.document_id WHERE {condition}
        GROUP BY f.predicate ORDER BY count(*) DESC, f.predicate LIMIT ?"""
    return [predicate for (predicate,) in vault.db.execute(query, (*params, limit))]
