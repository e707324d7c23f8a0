"""HYDRA: MaxSim between a question's words and a candidate's, as a cascade over ever more dimensions."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hillock_desktop.hdc.algebra import DIMENSIONS, Hypervector, similarity
from hillock_desktop.hdc.encoding import COMPACT_BITS, compact, signs, simhash

SCREEN_DIMENSIONS = 2_000
SCREENED = 4  # candidates that are expanded to hypervectors
SCREEN_ERROR = 0.03  # about three standard deviations of a mean similarity at 2,000 dimensions


@dataclass(frozen=True, slots=True)
class Matches:
    """For each word of the question (rows) and each candidate (columns), the candidate's closest word."""

    similarities: NDArray[np.float32]  # of their compact codes
    _question: NDArray[np.float32]
    _codes: Hypervector
    _closest: NDArray[np.int64]

    def gate_score(self, threshold: float) -> float:
        """The best candidate's mean similarity. All 10,000 dimensions are used only where 2,000 leave it open."""
        best = np.argsort(-self.similarities.mean(axis=0))[:SCREENED]
        words = signs(self._codes[self._closest[:, best].T])
        screened = self._mean_similarity(words, 0, SCREEN_DIMENSIONS)
        if abs(screened.max() - threshold) > SCREEN_ERROR:
            return float(screened.max())
        contenders = screened >= threshold - SCREEN_ERROR
        rest = self._mean_similarity(words[contenders], SCREEN_DIMENSIONS, DIMENSIONS)
        return float((rest + (screened[contenders] - rest) * SCREEN_DIMENSIONS / DIMENSIONS).max())

    def _mean_similarity(self, words: NDArray[np.float32], start: int, stop: int) -> NDArray[np.float64]:
        stacked = np.concatenate((self._question[None], words))
        vectors = simhash(stacked.reshape(-1, COMPACT_BITS), start, stop).reshape(*stacked.shape[:2], -1)
        return np.asarray(similarity(vectors[0], vectors[1:], stop - start).mean(axis=1))


def match(question: NDArray[np.float32], candidates: Sequence[Hypervector]) -> Matches:
    """`question` holds word embeddings, and each candidate compact codes. Each has at least one word."""
    codes = np.concatenate(candidates)
    starts = np.cumsum([0, *map(len, candidates[:-1])])
    distances = np.zeros((len(question), len(codes)), dtype=np.int64)
    for own, theirs in zip(compact(question).T, np.ascontiguousarray(codes.T), strict=True):
        distances += np.bitwise_count(own[:, None] ^ theirs)
    # With a word's index in the low bits, one minimum gives both the distance and the word.
    best = np.minimum.reduceat(distances << 32 | np.arange(len(codes)), starts, axis=1)
    return Matches((1 - 2 * (best >> 32) / COMPACT_BITS).astype(np.float32), question, codes, best & 0xFFFFFFFF)
