"""Candidates for a question: BM25 and vectors propose, and word-by-word similarity orders them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import mul

import numpy as np

from hillock_desktop.domain.documents import PassageVectors, View
from hillock_desktop.domain.questions import YEAR
from hillock_desktop.domain.words import content_words
from hillock_desktop.hdc import hydra
from hillock_desktop.hdc.algebra import from_blob
from hillock_desktop.hdc.encoding import COMPACT_WORDS
from hillock_desktop.models.runtime import Models
from hillock_desktop.retrieval.encoding import encode, encode_passages
from hillock_desktop.retrieval.subjects import Subjects
from hillock_desktop.retrieval.terms import COMMON, Term
from hillock_desktop.retrieval.vectors import VectorIndex
from hillock_desktop.store import passages, references
from hillock_desktop.store.terms import key, keys
from hillock_desktop.store.vault import Vault

PROPOSED = 40  # by each of BM25 and the vectors
# A passage matches what its document and section are about as well as a word matches itself in other company.
ABOUT = 0.6
TELLING = 0.4  # a term's weight
EMBEDDED_ON_DEMAND = 16  # while a document waits for its vectors

_keys = lru_cache(maxsize=4096)(keys)


@dataclass(frozen=True, slots=True)
class Hit:
    passage_id: int
    bm25: float  # as a share of the best
    cosine: float
    max_sim: float  # weighted by each word's rarity
    label_fit: float
    closeness: dict[str, float]  # of each word of the question to the passage's closest word
    is_named: bool  # the question uses a telling word of its title, headings, patient or party

    @property
    def score(self) -> float:
        return 0.15 * self.bm25 + 0.5 * self.cosine + self.max_sim + 0.25 * self.label_fit


@dataclass(frozen=True, slots=True)
class Hits:
    ranked: list[Hit]
    gate_score: float


class Search:
    def __init__(self, vault: Vault, models: Models, vectors: VectorIndex) -> None:
        self._vault, self._models, self._vectors = vault, models, vectors

    def find(self, text: str, terms: Sequence[Term], view: View, subjects: Subjects, gate: float) -> Hits:
        question = encode(self._models, text)
        # The commonest words cost the most to look up, and say the least.
        telling = [term for term in terms if term.frequency < COMMON] or terms
        spellings = [spelling for term in telling if term.frequency for spelling in term.spellings]
        by_words = dict(passages.search(self._vault, spellings, view, PROPOSED))
        by_meaning = dict(self._vectors.search(question.vector, view, PROPOSED))
        stored = {number: both for number, both in self._stored(list(by_words | by_meaning)).items() if both.words}
        if not stored or not question.words:
            return Hits([], 0.0)
        codes = [from_blob(both.words, COMPACT_WORDS) for both in stored.values()]
        matches = hydra.match(question.word_vectors, codes)
        embeddings = np.frombuffer(b"".join(both.embedding for both in stored.values()), dtype="<f2")
        cosines = embeddings.astype(np.float32).reshape(len(stored), -1) @ question.vector
        rarity = {term.word: term.weight for term in terms}
        weights = [rarity.get(word, 0.3) for word in question.words]
        places = references.places(self._vault, stored)
        named = subjects.of(place.document_id for place in places.values())
        stems = [key(word) for word in question.words]
        best, worst = max(by_words.values(), default=1.0), min(by_words.values(), default=0.0)
        unlisted = worst / 2 if len(by_words) == PROPOSED else 0.0
        hits = []
        for number, cosine, similarities in zip(stored, cosines.tolist(), matches.similarities.T.tolist(), strict=True):
            if place := places.get(number):
                about = _keys(place.headings).union(*(each.keys for each in named.get(place.document_id, ())))
                close = [max(own, ABOUT * (stem in about)) for stem, own in zip(stems, similarities, strict=True)]
                hit = Hit(
                    number,
                    by_words.get(number, unlisted) / best,
                    cosine,
                    sum(map(mul, weights, close)) / sum(weights),
                    _label_fit(place.label, terms, about, text),
                    dict(zip(question.words, close, strict=True)),
                    any(term.key in about and term.weight > TELLING for term in terms),
                )
                hits.append(hit)
        return Hits(sorted(hits, key=lambda hit: -hit.score), matches.gate_score(gate))

    def _stored(self, ids: list[int]) -> dict[int, PassageVectors]:
        stored = passages.vectors(self._vault, ids)
        if waiting := [number for number in ids if number not in stored][:EMBEDDED_ON_DEMAND]:
            loaded = passages.load(self._vault, waiting)
            stored |= zip((passage.id for passage in loaded), encode_passages(self._models, loaded), strict=True)
        return stored


def _label_fit(label: str, terms: Sequence[Term], about: set[str], question: str) -> float:
    """1 where a row's label is exactly what is asked for, once its headings and the year are taken off."""
    words = [key(word) for word in content_words(label) if not word.isdigit()]
    if not words:
        return 0.0
    if len(words) > 1 and "".join(word[0] for word in words) in _abbreviations(question):
        return 0.8
    wanted = [term for term in terms if term.key in words or not (term.key in about or YEAR.fullmatch(term.word))]
    held = [term for term in wanted if term.key in words]
    share = sum(term.weight for term in held) / (sum(term.weight for term in wanted) or 1)
    return (len(held) / len(set(words))) ** 2 * share


@lru_cache(maxsize=4)
def _abbreviations(question: str) -> list[str]:
    return [found.replace("&", "").lower() for found in re.findall(r"\b(?:[A-Z]{2,4}|\w&\w)\b", question)]
