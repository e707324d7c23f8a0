"""Hebbian weights between entities. They rank and suggest; they never make an answer true."""

from collections.abc import Iterable
from itertools import combinations

from hillock_desktop.domain.documents import SHARED, View
from hillock_desktop.domain.facts import Synapse
from hillock_desktop.domain.names import hashed
from hillock_desktop.store.graph import Graph
from hillock_desktop.store.rows import id_list

LEARNING_RATE = 0.15
DECAY = 0.99
_FAINTEST = 0.005
_PRUNED_EVERY = 100
_MOST_IN_A_TURN = 24  # pairs grow with the square, and a long list says little about any two of its items


def strengthen(graph: Graph, entity_ids: Iterable[int]) -> None:
    """One turn: pairs among these entities grow, and the scope's other synapses decay as its clock moves on."""
    entities = list(graph.entities(entity_ids).values())[:_MOST_IN_A_TURN]
    chief = {entity.id: entity.documents[0] for entity in entities}
    scope = _learnt_in(graph.view)
    with graph.vault.write() as db:
        [(turn,)] = db.execute(
            "INSERT INTO synapse_clocks VALUES (?, 1) ON CONFLICT DO UPDATE SET turn = turn + 1 RETURNING turn",
            (scope,),
        )
        if turn % _PRUNED_EVERY == 0:
            db.execute(
                f"DELETE FROM synapses WHERE scope = ? AND weight * pow({DECAY}, ? - turn) < {_FAINTEST}", (scope, turn)
            )
        db.executemany(
            f"""INSERT INTO synapses SELECT ?1, ?2, ?3, {LEARNING_RATE}, ?4, a.lineage_id, b.lineage_id
            FROM documents a, documents b WHERE a.id = ?5 AND b.id = ?6
            ON CONFLICT DO UPDATE SET turn = ?4,
            weight = {LEARNING_RATE} + {1 - LEARNING_RATE} * weight * pow({DECAY}, ?4 - 1 - turn)""",
            [(a, b, scope, turn, chief[a], chief[b]) for a, b in combinations(sorted(chief), 2)],
        )


def current(graph: Graph, entity_id: int | None = None) -> list[Synapse]:
    """The view's synapses, or one entity's, strongest first."""
    conditions, params = ["1"], []
    if not graph.view.all_scopes:
        scopes = {_learnt_in(graph.view), hashed(SHARED), *map(hashed, graph.view.scopes)}
        conditions.append("s.scope IN (SELECT value FROM json_each(?))")
        params.append(id_list(scopes))
    if entity_id is not None:
        conditions.append("(first IN (SELECT value FROM json_each(?)) OR second IN (SELECT value FROM json_each(?)))")
        params += [id_list(graph.identities.members(entity_id))] * 2
    found = graph.vault.db.execute(
        f"""SELECT first, second, weight * pow({DECAY}, c.turn - s.turn) AS now
        FROM synapses s JOIN synapse_clocks c USING (scope)
        WHERE {" AND ".join(conditions)} AND now >= {_FAINTEST} ORDER BY now DESC, first, second""",
        params,
    )
    rows: list[tuple[int, int, float]] = list(found)
    known = graph.entities({id_ for row in rows for id_ in row[:2]})
    strongest: dict[tuple[int, int], Synapse] = {}
    for first, second, weight in rows:
        if first in known and second in known and known[first].id != known[second].id:
            low, high = sorted((known[first].id, known[second].id))
            strongest.setdefault((low, high), Synapse(low, high, weight))
    return list(strongest.values())


def _learnt_in(view: View) -> int:
    """What is learnt while several scopes are open belongs to that combination, and shows in none of them alone."""
    return hashed("all", "\0") if view.all_scopes else hashed(*sorted(view.scopes - {SHARED}))
