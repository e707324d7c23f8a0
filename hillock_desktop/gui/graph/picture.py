"""A subgraph made ready to draw: positions, communities, and one link for each pair of entities."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from hillock_desktop.domain.facts import Entity, Fact, Subgraph
from hillock_desktop.gui.facts.wording import doubts

Points = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class Link:
    """The facts and the synapse between two nodes. It points the way that its first fact does."""

    source: int
    target: int
    facts: tuple[Fact, ...]
    weight: float

    @property
    def labels(self) -> list[str]:
        """In full, and then shorter for where that does not fit; a dashed line still shows the doubts."""
        if not self.facts:
            return []
        # A node says "work" where its sentence says "no work", so here the predicate has to carry the denial.
        first, more = replace(self.facts[0], subject="", object=""), len(self.facts) - 1
        full = first.label + (f" ({doubts(first)})" if doubts(first) else "") + (f"  +{more}" if more else "")
        return list(dict.fromkeys((full, first.label)))


@dataclass(slots=True)
class Picture:
    """Nodes are counted by their place in `entities`, best connected first. The canvas moves `points` and `weights`."""

    entities: tuple[Entity, ...] = ()
    links: tuple[Link, ...] = ()
    groups: tuple[int, ...] = ()  # each node's colour
    points: Points = field(default_factory=lambda: np.zeros((0, 2)))
    total: int = 0  # entities in the view, shown or not
    index: dict[int, int] = field(init=False)
    ends: NDArray[np.intp] = field(init=False)
    weights: Points = field(init=False)
    radii: Points = field(init=False)

    def __post_init__(self) -> None:
        self.index = {entity.id: node for node, entity in enumerate(self.entities)}
        self.ends = np.array([(link.source, link.target) for link in self.links], dtype=np.intp).reshape(-1, 2)
        self.weights = np.array([link.weight for link in self.links], dtype=np.float64)
        degrees = np.bincount(self.ends.ravel(), minlength=len(self.entities))
        self.radii = np.minimum(4.2 + 2.3 * np.sqrt(degrees), 18)

    def pair(self, link: int) -> frozenset[int]:
        """The ids of a link's entities, which name it from one picture to the next."""
        return frozenset(self.entities[node].id for node in self.ends[link])

    def nodes(self, entity_ids: "tuple[int, ...] | frozenset[int]") -> list[int]:
        return [self.index[id_] for id_ in entity_ids if id_ in self.index]

    def links_at(self, node: int) -> list[int]:
        return [int(link) for link in np.flatnonzero((self.ends == node).any(axis=1))]

    def links_among(self, nodes: list[int]) -> list[int]:
        return [int(link) for link in np.flatnonzero(np.isin(self.ends, nodes).all(axis=1))]

    def memory(self) -> dict[int, tuple[float, float, int]]:
        """What the next picture keeps of this one: each entity's position and colour."""
        rows = zip(self.entities, self.points.tolist(), self.groups, strict=True)
        return {entity.id: (x, y, group) for entity, (x, y), group in rows}


def compose(subgraph: Subgraph, memory: Mapping[int, tuple[float, float, int]]) -> Picture:
    """For a worker thread, which also pays for importing networkx."""
    import networkx as nx

    from hillock_desktop.gui.graph import layout

    graph = nx.Graph()
    graph.add_nodes_from(sorted(entity.id for entity in subgraph.entities))
    for fact in subgraph.facts:
        graph.add_edge(fact.subject_id, fact.object_id)
        graph.edges[fact.subject_id, fact.object_id].setdefault("facts", []).append(fact)
    # Synapses come and go with questions, so only facts decide the colours.
    groups = layout.communities(graph)
    for synapse in subgraph.synapses:
        graph.add_edge(synapse.first, synapse.second, strength=synapse.weight)
    spots = layout.arrange(graph, groups, {id_: (x, y) for id_, (x, y, _) in memory.items()})

    entities = sorted(subgraph.entities, key=lambda entity: (-graph.degree[entity.id], -entity.facts, entity.name))
    index = {entity.id: node for node, entity in enumerate(entities)}
    links = []
    for first, second, held in graph.edges(data=True):
        facts = tuple(held.get("facts", ()))
        source, target = (facts[0].subject_id, facts[0].object_id) if facts else (first, second)
        links.append(Link(index[source], index[target], facts, held.get("strength", 0.0)))
    colours = _colours(groups, {id_: group for id_, (_, _, group) in memory.items()})
    points = np.array([spots[entity.id] for entity in entities], dtype=np.float64).reshape(-1, 2)
    shades = tuple(colours[entity.id] for entity in entities)
    return Picture(tuple(entities), tuple(links), shades, points, subgraph.total_entities)


def _colours(groups: list[list[int]], known: Mapping[int, int]) -> dict[int, int]:
    """A community keeps the colour that most of its members had."""
    colours: dict[int, int] = {}
    taken: set[int] = set()
    spare = max(known.values(), default=-1)
    for group in groups:
        votes = Counter(known[id_] for id_ in group if id_ in known and known[id_] not in taken)
        colour = votes.most_common(1)[0][0] if votes else (spare := spare + 1)
        taken.add(colour)
        colours |= dict.fromkeys(group, colour)
    return colours
