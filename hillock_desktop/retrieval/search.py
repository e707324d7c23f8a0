"""Candidates for a question: BM25 and vectors propose, and word-by-word similarity orders them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from hillock_desktop.domain.documents import PassageVectors, View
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
ABOUT = 0.6  # every passage matches what its document and section are about as well as a word matches itself in other company
EMBEDDED_ON_DEMAND = 16  # while a document waits for its vectors

_heading_keys = lru_cache(maxsize=4096)(keys)


@dataclass(frozen=True, slots=True)
class Hit:
    passage_id: int
    bm25: float  # as a share of the best
    cosine: float
    max_sim: float  # weighted by each word's rarity
    closeness: dict[str, float]  # of each word of the question to the passage's closest word

    @property
    def score(self) -> float:
        return 0.15 * self.bm25 + 0.5 * self.cosine + self.max_sim


@dataclass(frozen=True, slots=True)
class Hits:
    ranked: list[Hit]
    gate_score: float
    names_subject: bool = False  # the question uses a word of the best hit's title, headings, patient or party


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
        weights = np.array([rarity.get(word, 0.3) for word in question.words])
        places = references.places(self._vault, stored)
        named = subjects.of(owner for owner, _ in places.values())
        about = {
            number: _heading_keys(headings).union(*(subject.keys for subject in named.get(owner, ())))
            for number, (owner, headings) in places.items()
        }
        stems = [key(word) for word in question.words]
        is_about = np.array([[stem in about.get(number, ()) for number in stored] for stem in stems])
        similarities = np.where(is_about, np.maximum(matches.similarities, ABOUT), matches.similarities)
        max_sims = weights @ similarities / weights.sum()
        best, worst = max(by_words.values(), default=1.0), min(by_words.values(), default=0.0)
        unlisted = worst / 2 if len(by_words) == PROPOSED else 0.0
        hits = [
            Hit(
                number,
                by_words.get(number, unlisted) / best,
                cosine,
                max_sim,
                dict(zip(question.words, row, strict=True)),
            )
            for number, cosine, max_sim, row in zip(
                stored, cosines.tolist(), max_sims.tolist(), similarities.T.tolist(), strict=True
            )
        ]
        best_hit = max(range(len(hits)), key=lambda index: hits[index].score)
        names_subject = bool((is_about[:, best_hit] * weights).max() > 0.4)
        return Hits(sorted(hits, key=lambda hit: -hit.score), matches.gate_score(gate), names_subject)

    def _stored(self, ids: list[int]) -> dict[int, PassageVectors]:
        stored = passages.vectors(self._vault, ids)
        if waiting := [number for number in ids if number not in stored][:EMBEDDED_ON_DEMAND]:
            loaded = passages.load(self._vault, waiting)
            stored |= zip((passage.id for passage in loaded), encode_passages(self._models, loaded), strict=True)
        return stored
