"""The embedder, the reranker, the entailment model and the reader."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hillock_desktop.models.network import THREADS, Floats, Network, in_parallel

EMBEDDING_SIZE = 384
LONGEST_SPAN = 40  # tokens


@dataclass(frozen=True, slots=True)
class Embedded:
    vector: Floats  # of unit length
    tokens: Floats  # each token's vector in context
    starts: NDArray[np.int64]  # where each token starts in the text


class Embedder(Network):
    def __init__(self) -> None:
        super().__init__("embedder")

    def embed(self, texts: Sequence[str]) -> Floats:
        vectors = in_parallel(lambda text: self.embed_tokens(text).vector, texts)
        return np.array(vectors, dtype=np.float32).reshape(-1, EMBEDDING_SIZE)

    def embed_tokens(self, text: str) -> Embedded:
        encoding = self.tokenizer().encode(text)
        states = self.run_encoded(encoding)[0]
        mean = states.mean(axis=0)
        starts = np.array([start for start, _ in encoding.offsets[1:-1]], dtype=np.int64)
        return Embedded(mean / np.linalg.norm(mean), states[1:-1], starts)


class Reranker(Network):
    def __init__(self) -> None:
        super().__init__("reranker")

    def score(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """A logit for each (question, passage): about 10 where it answers, about -11 where it is unrelated."""
        return in_parallel(lambda pair: float(self.run_encoded(self.tokenizer().encode(*pair))[0][0]), pairs)


class Entailment(Network):
    def __init__(self) -> None:
        super().__init__("entailment")

    def judge(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        """For each (premise, hypothesis), the probabilities of contradiction, entailment and neither."""
        logits = in_parallel(lambda pair: self.run_encoded(self.tokenizer().encode(*pair))[0], pairs)
        odds = np.exp(np.array(logits, dtype=np.float32).reshape(-1, 3))
        probabilities: Floats = odds / odds.sum(axis=1, keepdims=True)
        return probabilities


@dataclass(frozen=True, slots=True)
class Span:
    start: int
    end: int
    margin: float  # its score less that of giving no answer
    share: float  # its probability among all spans


class Reader(Network):
    def __init__(self) -> None:
        super().__init__("reader", threads=THREADS)

    def read(self, question: str, text: str, skip: int = 0) -> Span:
        """The stretch of `text[skip:]` that best answers the question."""
        encoding = self.tokenizer().encode(question, text)
        starts, ends = self.run_encoded(encoding)
        offsets = encoding.offsets
        inside = [i for i, side in enumerate(encoding.sequence_ids) if side == 1 and offsets[i][1] > skip]
        if not inside:
            return Span(skip, skip, -30.0, 0.0)
        length = np.arange(len(inside))[None, :] - np.arange(len(inside))[:, None]
        scores = np.where((length >= 0) & (length < LONGEST_SPAN), starts[inside, None] + ends[None, inside], -np.inf)
        first, last = divmod(int(scores.argmax()), len(inside))
        best = float(scores[first, last])
        share = 1 / float(np.exp(scores - best).sum())
        return Span(offsets[inside[first]][0], offsets[inside[last]][1], best - float(starts[0] + ends[0]), share)
