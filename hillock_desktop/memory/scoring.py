"""The recall score. It orders what is recalled, and deletes nothing."""

import threading
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from hillock_desktop.domain.documents import View
from hillock_desktop.domain.memories import Memory, Recalled, Weights
from hillock_desktop.domain.names import hashed
from hillock_desktop.domain.words import WORD
from hillock_desktop.store import memory_notes
from hillock_desktop.store.vault import Vault

HALF_LIFE_SECONDS = 30 * 86_400
_HALF_REINFORCED = 4  # recalls


class Candidate(NamedTuple):
    memory: Memory
    relevance: float
    why: str = ""


def recall_score(weights: Weights, relevance: float, age_seconds: float, importance: float, recalls: int) -> float:
    """From 0 to 1."""
    recency: float = 0.5 ** (max(age_seconds, 0) / HALF_LIFE_SECONDS)
    parts = (
        weights.relevance * min(max(relevance, 0), 1)
        + weights.recency * recency
        + weights.importance * importance
        + weights.reinforcement * recalls / (recalls + _HALF_REINFORCED)
    )
    return parts / (weights.relevance + weights.recency + weights.importance + weights.reinforcement)


class Ranker:
    """Counts recalls in memory until `save`, so that a recall never waits for a write. Any thread may call it."""

    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._unsaved: Counter[tuple[int, int]] = Counter()
        self._lock = threading.Lock()

    def best(self, candidates: Sequence[Candidate], view: View, weights: Weights, k: int) -> list[Recalled]:
        audience = _audience(view)
        now = time.time() if view.as_of is None else view.as_of
        saved = memory_notes.recall_counts(self._vault, [memory.passage_id for memory, _, _ in candidates], audience)
        scored = []
        for memory, relevance, why in candidates:
            if memory.withdrawn and len(WORD.findall(" ".join(memory.withdrawn))) >= len(WORD.findall(memory.text)):
                continue
            recalls = saved.get(memory.passage_id, 0) + self._unsaved.get((memory.passage_id, audience), 0)
            age = now - memory.since
            scored.append(
                Recalled(memory, recall_score(weights, relevance, age, memory.importance, recalls), relevance, why)
            )
        return sorted(scored, key=lambda recalled: -recalled.score)[:k]

    def reinforce(self, recalled: Iterable[Recalled], view: View) -> None:
        audience = _audience(view)
        with self._lock:
            self._unsaved.update((one.memory.passage_id, audience) for one in recalled if one.memory.passage_id)

    def save(self) -> None:
        with self._lock:
            counts, self._unsaved = self._unsaved, Counter()
        if counts and not self._vault.read_only:
            with self._vault.write() as db:
                memory_notes.add_recalls(db, ((*key, count) for key, count in counts.items()))


@lru_cache(maxsize=64)
def _audience(view: View) -> int:
    return hashed(view.all_scopes, *sorted(view.scopes))
