"""Pronouns resolved by fastcoref, behind the built-in resolver's interface."""

from collections import deque

from hillock_desktop.domain.syntax import Word
from hillock_desktop.extraction.pronouns import GENDERS, WINDOW
from hillock_desktop.extraction.reading import Reading
from hillock_desktop.extraction.referents import Cast
from hillock_desktop.models.fastcoref import FastCoref

_PRONOUNS = {*GENDERS, "it", "its", "they", "them", "their"}


class NeuralResolver:
    def __init__(self, model: FastCoref, _: Cast) -> None:
        self._model = model
        self._recent: deque[Reading] = deque(maxlen=WINDOW + 1)

    def new_section(self) -> None:
        self._recent.clear()

    def resolve(self, reading: Reading) -> None:
        self._recent.append(reading)
        pronouns = {word for word in reading.words if word.lower in _PRONOUNS and not word.form}
        if not pronouns:
            return
        placed: list[tuple[int, Word, Reading]] = []
        offset = 0
        for earlier in self._recent:
            placed += [
                (offset, word, earlier) for word in earlier.words if word in earlier.referents or word in pronouns
            ]
            offset += len(earlier.sentence.text) + 1
        for cluster in self._model.clusters(" ".join(earlier.sentence.text for earlier in self._recent)):
            # A mention is its last word's: "Anna's father" is not Anna.
            members = [(w, r) for at, w, r in placed if any(at + w.start < end <= at + w.end for _, end in cluster)]
            named = {earlier.referents[word] for word, earlier in members if word in earlier.referents}
            if len(named) == 1:  # a cluster of two names is a doubtful one
                reading.referents |= dict.fromkeys((word for word, _ in members if word in pronouns), named.pop())
