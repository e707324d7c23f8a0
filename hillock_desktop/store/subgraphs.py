"""Parts of the graph that are small enough to look at."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence

from hillock_desktop.domain.facts import Entity, EntityKind, Fact, Subgraph
from hillock_desktop.domain.predicates import IS, PREDICATES
from hillock_desktop.store import synapses
from hillock_desktop.store.graph import Graph

_CONCEPT_WEIGHT = 0.3  # a picture of names says more than one of common nouns
_SYNAPSE_WEIGHT = 20
_FAN = 10  # neighbours that one entity brings into an overview
_EDGES_PER_PAIR = 3


def most_telling(facts: Iterable[Fact], entity: Entity) -> list[Fact]:
    """Asserted before qualified, about it before mentioning it, canonical before free wording, then as written."""
    chief = entity.documents[0] if entity.is_topic else None

    def rank(fact: Fact) -> tuple[bool, ...]:
        elsewhere = chief is not None and fact.document_id != chief
        free = fact.predicate not in PREDICATES
        return not fact.is_asserted, fact.subject_id != entity.id, elsewhere, fact.predicate != IS, free

    return sorted(facts, key=rank)


def overview(graph: Graph, limit: int) -> Subgraph:
    """The strongest entities, each with a few of its neighbours, so that there are clusters and no lone dots."""
    neighbours: dict[int, set[int]] = defaultdict(set)
    for first, second in graph.linked_pairs():
        neighbours[first].add(second)
        neighbours[second].add(first)
    concepts = graph.concepts()
    weight = {id_: _CONCEPT_WEIGHT if id_ in concepts else 1.0 for id_ in neighbours}
    score = {id_: weight[id_] * sum(map(weight.__getitem__, near)) for id_, near in neighbours.items()}
    for synapse in synapses.current(graph):
        for id_ in (synapse.first, synapse.second):
            score[id_] = score.get(id_, 0) + _SYNAPSE_WEIGHT * synapse.weight
    chosen: dict[int, None] = {}
    for id_ in heapq.nlargest(limit, score, key=score.__getitem__):
        fan = heapq.nlargest(_FAN, neighbours[id_].difference(chosen), key=score.__getitem__)
        if len(chosen) >= limit - 1:
            break
        chosen |= dict.fromkeys([id_, *fan][: limit - len(chosen)])
    return _among(graph, chosen)


def neighbourhood(graph: Graph, ids: Sequence[int], depth: int, limit: int) -> Subgraph:
    chosen = frontier = dict.fromkeys(graph.identities.of(id_) for id_ in ids)
    room = limit
    for _ in range(depth):
        links = Counter(id_ for pair in graph.linked_pairs(frontier) for id_ in pair if id_ not in chosen)
        found = graph.entities(links).values()
        best = sorted(found, key=lambda e: (e.kind is EntityKind.CONCEPT, -links[e.id], -e.facts, e.name))[:room]
        frontier = dict.fromkeys(entity.id for entity in best)
        chosen, room = chosen | frontier, room - len(frontier)
    return _among(graph, chosen)


def _among(graph: Graph, ids: Collection[int]) -> Subgraph:
    entities = graph.entities(ids)
    by_pair: dict[frozenset[int], dict[object, Fact]] = defaultdict(dict)
    for fact in sorted(graph.between(entities), key=lambda f: (not f.is_asserted, f.predicate not in PREDICATES)):
        claims = by_pair[frozenset((fact.subject_id, fact.object_id))]
        if fact.subject_id != fact.object_id and len(claims) < _EDGES_PER_PAIR:
            claims.setdefault(fact.claim, fact)
    return Subgraph(
        tuple(entities.values()),
        tuple(fact for claims in by_pair.values() for fact in claims.values()),
        tuple(s for s in synapses.current(graph) if s.first in entities and s.second in entities),
        graph.size(),
    )
