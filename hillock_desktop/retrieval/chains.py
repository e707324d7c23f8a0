"""Chains of facts that lead from an entity along given predicates."""

from collections.abc import Sequence

from hillock_desktop.domain.facts import Chain, Fact, Hop
from hillock_desktop.hdc import paths as path_vectors
from hillock_desktop.hdc.algebra import from_blob, similarity
from hillock_desktop.store import paths
from hillock_desktop.store.graph import Graph

_MATCH = 0.5
_WIDEST = 200


def propose(graph: Graph, start_id: int, hops: Sequence[Hop]) -> list[Chain]:
    """Chains of two or three hops, found by comparing the question's path vector with the stored ones.

    Stored paths are bounded at hubs, so finding none does not mean that there is none: `walk` is complete.
    """
    stored = paths.starting_at(graph, start_id)
    if not stored or not hops:
        return []
    vectors = from_blob(b"".join(path.vector for path in stored), path_vectors.WORDS)
    scores = similarity(vectors, path_vectors.encode(hops), path_vectors.DIMENSIONS)
    matching = dict.fromkeys(path.fact_ids for path, score in zip(stored, scores, strict=True) if score > _MATCH)
    seen = {fact.id: fact for fact in graph.by_ids({id_ for ids in matching for id_ in ids})}
    chains = (_joined_up(graph, start_id, [seen[id_] for id_ in ids]) for ids in matching if seen.keys() >= set(ids))
    return [chain for chain in chains if chain]


def walk(graph: Graph, start_id: int, hops: Sequence[Hop]) -> list[Chain]:
    """Every chain, up to a few hundred, by following the facts one hop at a time."""
    chains = [Chain((), "", start_id)]
    for hop in hops:
        chains = [
            Chain((*chain.facts, fact), *graph.far_end(fact, chain.end_id))
            for chain in chains
            if chain.end_id
            for fact in graph.follow(chain.end_id, hop)
            if fact not in chain.facts
        ][:_WIDEST]
    return chains if hops else []


def _joined_up(graph: Graph, start_id: int, facts: list[Fact]) -> Chain | None:
    """A namesake or a split may have come between two facts since their path was stored."""
    end, end_id = "", graph.identities.of(start_id)
    for fact in facts:
        if not end_id or end_id not in (fact.subject_id, fact.object_id):
            return None
        end, end_id = graph.far_end(fact, end_id)
    return Chain(tuple(facts), end, end_id, proposed=True)
