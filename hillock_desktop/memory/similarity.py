"""Recall by meaning, and the two operations built on it: priming, and following text as it is written."""

from collections.abc import Callable, Iterable

import numpy as np

from hillock_desktop.domain.documents import SHARED, View
from hillock_desktop.domain.memories import MemoryId, Recalled
from hillock_desktop.domain.words import content_words
from hillock_desktop.memory.context import Context
from hillock_desktop.memory.scoring import Candidate
from hillock_desktop.store import memory_notes, memory_reflections, memory_vectors
from hillock_desktop.store.memory_vectors import Vectors

_UNRELATED = 0.15  # the cosine that texts on different subjects reach
_SURFACING = 0.35  # what nobody asked for must be closer than what was
_WINDOW_WORDS = 40


def stems(text: str) -> set[str]:
    """Enough of each content word to match its other forms."""
    return {word[:5] for word in content_words(text) if not word.isdigit()}


def related(hits: list[tuple[int, float]]) -> list[tuple[int, float]]:
    """Cut before scoring, or a recent memory about something else would outrank an old one that fits."""
    floor = max(_UNRELATED, hits[0][1] / 2) if hits else 0
    return [hit for hit in hits if hit[1] >= floor]


def similar(context: Context, vector: Vectors, view: View, k: int) -> list[Candidate]:
    hits = related(context.vectors.search(vector, view, max(2 * k, 10)))
    found = [Candidate(memory, cosine) for memory, cosine in context.loaded(hits, view)]
    # An insight is reached through its sources, so it needs no index of its own.
    for insight, embedding in memory_reflections.insights(context.vault, view, resting_on=(hit[0] for hit in hits)):
        if (cosine := float(embedding @ vector)) >= _UNRELATED:
            found.append(Candidate(insight, cosine, "derived"))
    return found


def briefing(context: Context, view: View, about: str | None, k: int) -> tuple[list[Candidate], list[Candidate]]:
    """The newest of the view's own scopes, and what is relevant: to `about`, or else to those newest."""
    vault = context.vault
    newest = memory_notes.latest(vault, view, None if view.all_scopes else view.scopes or {SHARED}, k)
    batch = next(memory_vectors.embeddings(vault, np.array(newest, np.int64)), None)
    vector = context.embed(about) if about else batch.vectors.sum(axis=0) if batch else None
    if vector is None or not vector.any():
        relevant, vector = [], np.zeros(memory_vectors.DIMENSIONS, np.float32)
    else:
        vector = vector / np.linalg.norm(vector)
        relevant = [one._replace(why=one.why or "relevant") for one in similar(context, vector, view, k)]

    def scored(passages: list[int], why: str) -> list[Candidate]:
        ids, cosines = memory_vectors.cosines(vault, np.array(passages, np.int64), vector)
        relevance = dict(zip(ids.tolist(), cosines.tolist(), strict=True))
        return [Candidate(m, relevance.get(m.passage_id, 0), why) for m in memory_notes.ordered(vault, passages, view)]

    return scored(newest, "recent"), relevant + scored(memory_notes.most_important(vault, view, k), "important")


class Subscription:
    """Surfaces memories that are related to a stream of text, each once. For one thread at a time."""

    def __init__(self, search: Callable[[str, int], list[Recalled]], seen: Iterable[MemoryId] = (), k: int = 5) -> None:
        self._search, self._k = search, k
        self.seen = set(seen)
        self._tail = ""

    def feed(self, text: str) -> list[Recalled]:
        """Takes the next piece of the stream, which may end in the middle of a word."""
        words = (self._tail + text).split()
        # A piece of some length speaks for itself; a few words need those that came before them.
        own = len(text.split())
        fresh = words[-own:] if len(content_words(text)) >= 4 else words[-max(own, _WINDOW_WORDS // 3) :]
        self._tail = " ".join(words[-_WINDOW_WORDS:])[-2000:] + " " * text[-1:].isspace() if text else self._tail
        surfaced = []
        for start in range(0, len(fresh) if own else 0, _WINDOW_WORDS):
            window = " ".join(fresh[max(0, min(start, len(fresh) - _WINDOW_WORDS)) :][:_WINDOW_WORDS])
            if len(content_words(window)) < 2:
                continue
            for one in self._search(window, self._k):
                if one.relevance >= _SURFACING and one.memory.id not in self.seen:
                    self.seen.add(one.memory.id)
                    surfaced.append(one)
        return surfaced
