"""A fading bundle of what a conversation has been about."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hillock_desktop.domain.facts import Entity
from hillock_desktop.domain.names import name_key
from hillock_desktop.hdc.algebra import DIMENSIONS, symbol, unpack

DECAY = 0.95
FAINTEST = 0.3  # some twenty turns after one mention
MOST_TOPICS = 64


@dataclass(frozen=True, slots=True)
class Topic:
    text: str
    entity: Entity | None = None  # None: the graph does not know it, and the text is the user's own
    is_name: bool = True

    @property
    def key(self) -> str:
        return str(self.entity.id) if self.entity else name_key(self.text)


class Reservoir:
    """The bundle holds how present each topic is. The list beside it turns a hypervector back into a name."""

    def __init__(self) -> None:
        self._votes = np.zeros(DIMENSIONS, dtype=np.float32)
        self._topics: dict[str, tuple[Topic, int]] = {}
        self._turn = 0

    def add(self, topics: Sequence[Topic]) -> None:
        """One turn, with its most prominent topic first."""
        self._turn += 1
        self._votes *= DECAY
        for topic in reversed(list({topic.key: topic for topic in topics}.values())):
            self._votes += _signs(topic)
            self._topics.pop(topic.key, None)
            self._topics[topic.key] = topic, self._turn
        self._topics = dict(list(self._topics.items())[-MOST_TOPICS:])

    def strength(self, topic: Topic) -> float:
        return float(self._votes @ _signs(topic)) / DIMENSIONS

    def latest(self) -> list[Topic]:
        return [topic for topic, turn in reversed(self._topics.values()) if turn == self._turn]

    def earlier(self) -> list[Topic]:
        """The strongest first."""
        scored = [(self.strength(topic), topic) for topic, turn in self._topics.values() if turn < self._turn]
        return [topic for strength, topic in sorted(scored, key=lambda pair: -pair[0]) if strength >= FAINTEST]


def _signs(topic: Topic) -> np.ndarray[tuple[int], np.dtype[np.float32]]:
    return unpack(symbol(topic.key)).astype(np.float32) * 2 - 1
