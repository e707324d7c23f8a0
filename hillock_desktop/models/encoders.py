"""The embedder, the reranker, the entailment model and the reader."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hillock_desktop.models.network import THREADS, Floats, Network, in_parallel

EMBEDDING_SIZE = 384
LONGEST_SPAN = 40  # tokens
NO_SPAN = -30.0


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

    def knows(self, word: str) -> bool:
        """Whether it is a common English word, or one with an ending: no slip of the fingers."""
        tokens = self.tokenizer().encode(word, add_special_tokens=False).tokens
        return len(tokens) == 1 or (len(tokens) == 2 and tokens[1] in ("##s", "##ed", "##d", "##ing", "##ly"))

    def is_obscure(self, word: str) -> bool:
        """Whether it has to spell the word out in three pieces or more, as it does a drug's name."""
        return len(self.tokenizer().encode(word, add_special_tokens=False)) > 2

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
class SpanScores:
    """The reader's score for every stretch of a text, less its score for giving no answer."""

    offsets: NDArray[np.int64]  # each token's start and end
    margins: Floats  # by first and last token

    def best(self) -> tuple[int, int]:
        first, last = divmod(int(self.margins.argmax()), len(self.offsets))
        return int(self.offsets[first, 0]), int(self.offsets[last, 1])

    def of(self, start: int, end: int) -> tuple[float, float]:
        """For the best stretch that is about the one given: its margin, and their probability among all stretches."""
        inside = np.flatnonzero((self.offsets[:, 1] > start) & (self.offsets[:, 0] < end))
        if not len(inside):
            return NO_SPAN, 0.0
        within = self.margins[inside[0] : inside[-1] + 1, inside[0] : inside[-1] + 1]
        peak = self.margins.max()
        return float(within.max()), float(np.exp(within - peak).sum() / np.exp(self.margins - peak).sum())


class Reader(Network):
    def __init__(self) -> None:
        super().__init__("reader", threads=THREADS)

    def read(self, question: str, text: str, skip: int = 0) -> SpanScores:
        """The first `skip` characters are background, and hold no answer."""
        encoding = self.tokenizer().encode(question, text)
        starts, ends = self.run_encoded(encoding)
        offsets = np.array(encoding.offsets, dtype=np.int64)
        inside = np.flatnonzero((np.array(encoding.sequence_ids) == 1) & (offsets[:, 1] > skip))
        if not len(inside):
            return SpanScores(np.array([[skip, len(text)]]), np.full((1, 1), NO_SPAN, dtype=np.float32))
        length = inside[None, :] - inside[:, None]
        margins = starts[inside, None] + ends[None, inside] - starts[0] - ends[0]
        return SpanScores(offsets[inside], np.where((length >= 0) & (length < LONGEST_SPAN), margins, -np.inf))
