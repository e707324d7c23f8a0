"""Stage 2: a text's embedding, and the vector of each of its content words in context."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hillock_desktop.domain.documents import Passage, PassageVectors
from hillock_desktop.domain.words import content_matches, fold
from hillock_desktop.hdc.algebra import to_blob
from hillock_desktop.hdc.encoding import compact
from hillock_desktop.models.network import Floats, in_parallel
from hillock_desktop.models.runtime import Models


@dataclass(frozen=True, slots=True)
class Encoded:
    vector: Floats
    words: list[str]
    word_vectors: Floats


def encode(models: Models, text: str) -> Encoded:
    embedded = models.embedder.embed_tokens(text)
    matches = content_matches(text)
    bounds = np.array([match.span() for match in matches], dtype=np.int64).reshape(-1, 2)
    holds = (embedded.starts >= bounds[:, :1]) & (embedded.starts < bounds[:, 1:])
    kept = np.flatnonzero(holds.any(axis=1))  # a word past the embedder's limit has no tokens
    words = [fold(matches[index][0]) for index in kept.tolist()]
    return Encoded(embedded.vector, words, holds[kept].astype(np.float32) @ embedded.tokens)


def encode_passages(models: Models, passages: Sequence[Passage]) -> list[PassageVectors]:
    def stored(passage: Passage) -> PassageVectors:
        encoded = encode(models, passage.search_text)
        return PassageVectors(encoded.vector.astype("<f2").tobytes(), to_blob(compact(encoded.word_vectors)))

    return in_parallel(stored, passages)
