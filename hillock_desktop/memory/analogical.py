"""Recall by analogy: the same pattern of relations, among other entities.

A memory's facts become one hypervector, the bundle of each entity bound to its role in each fact. Unbinding an entity
from the cue's record leaves the roles that it plays. Unbinding those from another record leaves whoever plays the same
roles there, which is then recognised among that record's entities.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hillock_desktop.domain.blocks import Kind
from hillock_desktop.domain.documents import Document, Passage, Sentence, View
from hillock_desktop.domain.facts import Fact, Qualifier
from hillock_desktop.domain.memories import Memory
from hillock_desktop.domain.names import name_key
from hillock_desktop.domain.predicates import PREDICATES
from hillock_desktop.extraction.extractor import extract
from hillock_desktop.formats.sentences import split
from hillock_desktop.hdc.algebra import Hypervector, bind, bundle, permute, similarity, symbol
from hillock_desktop.memory.context import Context
from hillock_desktop.memory.scoring import Candidate
from hillock_desktop.models.runtime import Models
from hillock_desktop.store import memory_notes, memory_threads
from hillock_desktop.store.graph import Graph
from hillock_desktop.store.memory_vectors import Vectors

_CANDIDATES = 100
_MOST_FACTS = 12  # more would drown each other in one bundle
_WORDINGS = 300
_SYNONYMOUS = 0.75  # cosine between two predicates
_LEAST = 0.4


class Record(NamedTuple):
    vector: Hypervector
    names: list[str]
    symbols: Hypervector  # one row for each name


class _Encoder:
    """Predicates in `groups` share a role, and any other has one of its own."""

    def __init__(self, groups: Sequence[Sequence[str]]) -> None:
        self._group_of = {predicate: members[0] for members in reversed(groups) for predicate in members}

    def record(self, facts: Iterable[Fact], side: str) -> Record:
        names: dict[str, str] = {}
        bound: set[tuple[str, int, str]] = set()
        for fact in facts:
            predicate = self._group_of.get(fact.predicate, fact.predicate)
            is_symmetric = predicate in PREDICATES and PREDICATES[predicate].symmetric
            role = predicate + " (denied)" * bool(fact.qualifiers & Qualifier.NEGATED)
            for place, (name, number) in enumerate(((fact.subject, fact.subject_id), (fact.object, fact.object_id))):
                if key := name and f"{side} {number or name_key(name)}":
                    names.setdefault(key, name)
                    bound.add((role, 0 if is_symmetric else place, key))
        pairs = [bind(permute(symbol(role), place), symbol(key)) for role, place, key in sorted(bound)]
        return Record(bundle(np.stack(pairs)), list(names.values()), np.stack([symbol(key) for key in names]))

    def knows(self, fact: Fact) -> bool:
        return fact.predicate in self._group_of


def analogues(context: Context, cue: str, start: Memory | None, view: View) -> list[Candidate]:
    """The pattern is in the cue's own facts, or else in those of the entity that it names or of the nearest memory."""
    graph = Graph(context.vault, view)
    pattern = (
        _facts_of(context, graph, [start])[start.passage_id] if start and start.passage_id else _stated(context, cue)
    )
    if not pattern:
        named = [entity for naming in graph.named_in(cue) for entity in naming.entities]
        pattern = graph.about(named[0].id, _MOST_FACTS) if named else []
    if not pattern:
        nearest = [memory for memory, _ in context.nearest(context.embed(cue), view, 1)]
        pattern = [fact for facts in _facts_of(context, graph, nearest).values() for fact in facts]
    if not (pattern := [fact for fact in pattern if name_key(fact.subject)][:_MOST_FACTS]):
        return []
    groups = _synonyms(context, list(dict.fromkeys(fact.predicate for fact in pattern)), view)
    encoder = _Encoder(groups)
    source = encoder.record(pattern, "cue")
    roles = bind(source.vector, source.symbols)
    # What each entity scores against itself, which falls as the bundle grows.
    own = encoder.record(pattern, "copy")
    perfect = float(np.trace(_recognised(roles, own)))
    memories = memory_notes.ordered(
        context.vault, memory_threads.sharing_predicates(context.vault, view, groups, _CANDIDATES), view
    )
    stated, found = _facts_of(context, graph, memories), []
    for memory in memories:
        if facts := [fact for fact in stated[memory.passage_id] if encoder.knows(fact)][:_MOST_FACTS]:
            target = encoder.record(facts, "memory")
            pairs = _paired(_recognised(roles, target))
            others = {name_key(target.names[column]) for _, column, _ in pairs} - set(map(name_key, source.names))
            # An analogy is about other entities; with the cue's own it is merely similar.
            relevance = min(1.0, sum(score for _, _, score in pairs) / perfect) * (len(others) / len(pairs) + 1) / 2
            if others and relevance >= _LEAST:
                mapping = ", ".join(f"{source.names[row]} → {target.names[column]}" for row, column, _ in sorted(pairs))
                found.append(Candidate(memory, relevance, mapping))
    return found


def _recognised(roles: Hypervector, target: Record) -> NDArray[np.float64]:
    """For each of the cue's entities, how much each of the target's resembles whoever plays its roles."""
    return similarity(bind(target.vector, roles)[:, None], target.symbols[None])


def _paired(scores: NDArray[np.float64]) -> list[tuple[int, int, float]]:
    """Rows with columns, one to one, the best first."""
    pairs: list[tuple[int, int, float]] = []
    for place in np.argsort(-scores, axis=None).tolist():
        row, column = divmod(place, scores.shape[1])
        if all(row != taken and column != used for taken, used, _ in pairs):
            pairs.append((row, column, max(0.0, float(scores[row, column]))))
    return pairs


def _stated(context: Context, cue: str) -> list[Fact]:
    sentences = [Sentence(n, 0, Kind.PARAGRAPH, cue[start:end], id=n + 1) for n, (start, end) in enumerate(split(cue))]
    text = (Document(0, "", is_note=True), [Passage(tuple(sentences))])
    return [fact for _, extraction in extract(context.models, [text]) for fact in extraction.facts]


def _facts_of(context: Context, graph: Graph, memories: Sequence[Memory]) -> defaultdict[int, list[Fact]]:
    """By each memory's passage."""
    owners = memory_threads.sentence_owners(context.vault, [memory.passage_id for memory in memories])
    found = defaultdict(list)
    for fact in graph.of_sentences(owners):
        found[owners[fact.sentence_id]].append(fact)
    return found


def _synonyms(context: Context, predicates: list[str], view: View) -> list[list[str]]:
    """Each predicate, then those of the view that mean nearly the same. The router has seen to the canonical ones."""
    if all(predicate in PREDICATES for predicate in predicates):
        return [[predicate] for predicate in predicates]
    others = [one for one in memory_threads.common_predicates(context.vault, view, _WORDINGS) if one not in predicates]
    vectors = np.array([_embedded(context.models, wording) for wording in predicates + others])
    closeness = vectors[: len(predicates)] @ vectors[len(predicates) :].T
    return [
        [predicate, *(others[n] for n in np.flatnonzero(row >= _SYNONYMOUS) if predicate not in PREDICATES)]
        for predicate, row in zip(predicates, closeness, strict=True)
    ]


@lru_cache(maxsize=8 * _WORDINGS)
def _embedded(models: Models, wording: str) -> Vectors:
    vector: Vectors = models.embedder.embed([wording])[0]
    return vector
