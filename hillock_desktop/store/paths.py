"""Rows of `hdc_reservoirs`: paths of two and three facts, each with its hypervector."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import apsw

from hillock_desktop.domain.facts import EntityKind
from hillock_desktop.store import facts
from hillock_desktop.store.graph import Graph
from hillock_desktop.store.rows import id_list, insert_rows, select_rows, to_json


class Path(NamedTuple):
    start_id: int
    fact_ids: tuple[int, ...]
    vector: bytes


class Edge(NamedTuple):
    """As much of an asserted fact as a path needs."""

    id: int
    subject_id: int
    predicate: str
    object_id: int
    document_id: int


def edges(graph: Graph, entity_ids: Iterable[int], predicates: Iterable[str], most: int) -> dict[int, list[Edge]]:
    """Each entity's edges with these predicates. A hub, which has over `most` facts at one end, gets none there."""
    root_of = graph.identities.all_members(entity_ids)
    found: dict[int, list[Edge]] = {}
    rows = []
    wanted = to_json(list(predicates))
    for end in ("f.subject_id", "f.object_id != 0 AND f.object_id"):
        # The inner limit keeps the cost of a hub constant, however large the vault grows.
        rows += select_rows(
            graph.vault.db,
            "wanted.value, f.id, f.subject_id, f.predicate, f.object_id, f.document_id",
            f"""json_each(?1) wanted CROSS JOIN facts f ON {end} = wanted.value
            CROSS JOIN documents d ON d.id = f.document_id
            WHERE NOT EXISTS (SELECT 1 FROM facts f WHERE {end} = wanted.value LIMIT 1 OFFSET ?2)
            AND +f.predicate IN (SELECT value FROM json_each(?3)) AND NOT f.qualifiers AND {facts.IN_FORCE}
            AND {graph.visible}""",
            [id_list(root_of), most, wanted, *graph.params],
        )
    canonical = graph.identities.canonical(id_ for row in rows for id_ in (row[2], row[4]))
    for member, id_, subject, predicate, value, document in sorted(rows):
        edge = Edge(id_, canonical[subject], predicate, canonical[value], document)
        found.setdefault(root_of[member], []).append(edge)
    return found


def named_in(graph: Graph, document_ids: Iterable[int]) -> set[int]:
    rows = select_rows(
        graph.vault.db,
        "id",
        "entities WHERE document_id IN (SELECT value FROM json_each(?)) AND kind != ? AND facts",
        (id_list(document_ids), EntityKind.CONCEPT.value),
    )
    canonical = graph.identities.canonical(id_ for (id_,) in rows)
    return {canonical[id_] for (id_,) in rows}


def insert(db: apsw.Connection, paths: Sequence[Path]) -> None:
    """Leaves out a path whose fact was erased since it was read."""
    wanted = id_list({id_ for path in paths for id_ in path.fact_ids})
    alive = {id_ for (id_,) in select_rows(db, "id", "facts WHERE id IN (SELECT value FROM json_each(?))", (wanted,))}
    rows = [(p.start_id, *(*p.fact_ids, None)[:3], p.vector) for p in paths if alive.issuperset(p.fact_ids)]
    insert_rows(db, "hdc_reservoirs", rows)


def starting_at(graph: Graph, entity_id: int) -> list[Path]:
    """Whatever their scope: the caller reads the facts through its view."""
    rows = graph.vault.db.execute(
        "SELECT * FROM hdc_reservoirs WHERE start_id IN (SELECT value FROM json_each(?))",
        (id_list(graph.identities.members(entity_id)),),
    )
    return [Path(start, tuple(filter(None, ids)), vector) for start, *ids, vector in rows]
