"""Joining new facts to the rest of the graph, as paths of two and three hops."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import islice

from hillock_desktop.domain import predicates
from hillock_desktop.domain.documents import SHARED, View
from hillock_desktop.domain.facts import Hop
from hillock_desktop.hdc import paths as path_vectors
from hillock_desktop.hdc.algebra import to_blob
from hillock_desktop.store import paths
from hillock_desktop.store.graph import Graph
from hillock_desktop.store.paths import Edge, Path
from hillock_desktop.store.vault import Vault

HUB = 60  # an entity with more facts than this at one end is not passed through
PATHS_PER_ENTITY = 24  # of each length, through one entity, for one batch of new documents
_ROWS_PER_WRITE = 1500
_HOPS = predicates.PREDICATES.keys() - {predicates.IS, predicates.ALIAS}

Route = tuple[int, tuple[Edge, ...]]  # where it starts, and its edges


def add_paths(vault: Vault, scope: str, document_ids: Collection[int]) -> None:
    """Stores the paths that use a fact of these documents and lie within their scope and shared knowledge."""
    graph = Graph(vault, View(frozenset({scope} - {SHARED})), unpublished=True)
    new = set(document_ids)
    middles = paths.named_in(graph, new)
    edges = paths.edges(graph, middles, _HOPS, HUB)
    beyond = {_far(edge, middle) for middle, own in edges.items() for edge in own} - middles - {0}
    edges |= paths.edges(graph, beyond, _HOPS, HUB)

    def is_new(route: Route) -> bool:
        return any(edge.document_id in new for edge in route[1])

    found: list[Path] = []
    for middle in edges:
        pairs = list(islice(_through(middle, edges[middle]), 8 * PATHS_PER_ENTITY))
        triples = (longer for pair in pairs for longer in _extended(pair, middle, edges))
        for routes in (pairs, triples):
            found += map(_path, islice(filter(is_new, routes), PATHS_PER_ENTITY))
    for start in range(0, len(found), _ROWS_PER_WRITE):
        with vault.write() as db:
            paths.insert(db, found[start : start + _ROWS_PER_WRITE])


def _far(edge: Edge, entity: int) -> int:
    return edge.object_id if edge.subject_id == entity else edge.subject_id


def _through(middle: int, edges: list[Edge]) -> Iterator[Route]:
    """Those that run with their facts come first: "the birthplace of the director of X" is asked the most."""
    arriving = sorted((edge for edge in edges if edge.object_id), key=lambda edge: edge.object_id != middle)
    leaving = sorted(edges, key=lambda edge: edge.subject_id != middle)
    for first in arriving:
        start = _far(first, middle)
        for second in leaving:
            if _far(second, middle) != start and _is_telling(first, second, middle):
                yield start, (first, second)


def _extended(route: Route, middle: int, edges: dict[int, list[Edge]]) -> Iterator[Route]:
    start, (first, second) = route
    end = _far(second, middle)
    for third in edges.get(end, ()):
        if third.subject_id == end and third.object_id not in (start, middle) and third != second:
            yield start, (first, second, third)


def _is_telling(first: Edge, second: Edge, middle: int) -> bool:
    """Two things that one document says about one subject, such as two actors of a film, are no chain."""
    if first.subject_id == second.subject_id == middle and first.document_id == second.document_id:
        return _names_a_person(first) and first.predicate != second.predicate
    return not (first.object_id == second.object_id == middle and first.predicate == second.predicate)


def _names_a_person(edge: Edge) -> bool:
    """Whether the edge can be read backward as "the wife of X" or "the child of X"."""
    known = predicates.PREDICATES[edge.predicate]
    return known.subject is known.object is predicates.PERSON


def _path(route: Route) -> Path:
    start, edges = route
    hops, here = [], start
    for edge in edges:
        hops.append(Hop(edge.predicate, edge.subject_id != here))
        here = _far(edge, here)
    return Path(start, tuple(edge.id for edge in edges), _vector(tuple(hops)))


@lru_cache(maxsize=4096)
def _vector(hops: tuple[Hop, ...]) -> bytes:
    return to_blob(path_vectors.encode(hops))
