"""Flan-T5 as a second reader. Its words never reach a user: callers only look them up in the evidence."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hillock_desktop.models.network import THREADS, Floats, Network

START, END = 0, 1  # T5's tokens
LONGEST_REPLY = 40  # tokens
LOOKAHEAD = 10  # tokens of the prompt that one pass of the decoder tries out


@dataclass(frozen=True, slots=True)
class Opinion:
    text: str  # its likeliest reply other than the options
    log_probability: float
    draft: float  # log-probability of the caller's draft
    options: tuple[float, ...]  # log-probability that the reply opens as each option does


class Judge:
    def __init__(self) -> None:
        self._tokens = Network("judge", "tokens.onnx")
        self._encoder = Network("judge", "encoder.onnx", THREADS)
        self._decoder = Network("judge", "decoder.onnx", THREADS)

    def load(self) -> None:
        self._encoder.session()
        self._decoder.session()
        self._tokens.load()

    def choose(self, prompt: str, options: Sequence[str]) -> tuple[float, ...]:
        """The log-probability that the reply opens as each option does."""
        table = self._next_tokens(self._remember(self._ids(prompt)), [])
        return tuple(float(table[0, self._ids(option)[0]]) for option in options)

    def reply(self, prompt: str, draft: str, options: Sequence[str]) -> Opinion:
        """Greedy decoding. Replies copy from the prompt, so most take one or two passes, not one a token."""
        source, tried = self._ids(prompt), self._ids(draft)[:LONGEST_REPLY]
        memory = self._remember(source)
        table = self._next_tokens(memory, tried[:-1])
        openings = [self._ids(option)[0] for option in options]
        of_options = tuple(map(float, table[0, openings]))
        of_draft = float(table[np.arange(len(tried)), tried].sum())
        table[0, [END, *(token for token in openings if token != tried[0])]] = -np.inf
        written: list[int] = []
        total = 0.0
        while len(written) < LONGEST_REPLY and END not in written:
            if len(written) >= len(table) or written != tried[: len(written)]:
                tried = written + _continuation(source, written)
                table = self._next_tokens(memory, tried)
            row = table[len(written)]
            written.append(int(row.argmax()))
            total += float(row.max())
        return Opinion(self._tokens.tokenizer().decode(written), total, of_draft, of_options)

    def _ids(self, text: str) -> list[int]:
        ids: list[int] = self._tokens.tokenizer().encode(text).ids
        return ids

    def _embedded(self, ids: list[int]) -> Floats:
        return self._tokens.run(ids=np.array([ids], dtype=np.int64))[0]

    def _remember(self, source: list[int]) -> dict[str, Floats]:
        names = [output.name for output in self._encoder.session().get_outputs()]
        return dict(zip(names, self._encoder.run(states=self._embedded(source)), strict=True))

    def _next_tokens(self, memory: dict[str, Floats], written: list[int]) -> Floats:
        """Row i holds the log-probability of every token after `written[:i]`."""
        table: Floats = self._decoder.run(written=self._embedded([START, *written]), **memory)[0][0]
        return table


def _continuation(source: list[int], written: list[int]) -> list[int]:
    """What follows, in the source, the longest ending of `written` that stands there."""
    for size in range(min(3, len(written)), 0, -1):
        for end in range(size, len(source)):
            if source[end - size : end] == written[-size:]:
                return source[end : end + LOOKAHEAD]
    return []
