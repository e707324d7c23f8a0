"""Mapping a wording onto a canonical predicate and its direction."""

import re
import threading
from collections.abc import Iterable
from functools import cached_property

from hillock_desktop.domain.facts import Hop
from hillock_desktop.domain.predicates import IS, PREDICATES
from hillock_desktop.models.encoders import Embedder
from hillock_desktop.models.network import Floats

# Opposites sit close together in the embedder's space (buy, sell), so only a near-synonym is taken.
SIMILARITY = 0.86
_MARGIN = 0.06
_REMEMBERED = 50_000
_ENDINGS = frozenset(("by", "of", "in", "at", "on", "to", "for", "from", "under", "with", "after", "as"))
# These make another relation of a known one, however alike the two look.
_CHANGES_MEANING = re.compile(r"\b(?:grand|step|half|god|great|ex\b|un|dis|non|sub|vice|former|not\b)|in.law")


def _known_wordings() -> dict[str, Hop]:
    wordings: dict[str, Hop] = {}
    for predicate in PREDICATES.values():
        for listed, backward in ((f"{predicate.name}, {predicate.forward}", False), (predicate.backward, True)):
            wordings |= {wording: Hop(predicate.name, backward) for wording in listed.split(", ") if wording}
    del wordings[IS]
    return wordings


KNOWN = _known_wordings()


class Router:
    """Wordings are written as `domain.predicates` describes. Each distinct unknown one is embedded once."""

    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder
        self._routed: dict[str, Hop | None] = {}
        self._lock = threading.Lock()

    def route(self, wording: str) -> Hop:
        """A wording that it does not know comes back as it is."""
        return self.route_all([wording])[wording] or Hop(wording)

    def route_all(self, wordings: Iterable[str]) -> dict[str, Hop | None]:
        wanted = list(dict.fromkeys(wordings))
        with self._lock:
            if len(self._routed) > _REMEMBERED:
                self._routed.clear()
            new = [w for w in wanted if w not in KNOWN and w not in self._routed and not _CHANGES_MEANING.search(w)]
            if new:
                scores = self._embedder.embed(new) @ self._known_vectors.T
                self._routed.update(zip(new, map(_nearest, new, scores), strict=True))
            return {wording: KNOWN.get(wording) or self._routed.get(wording) for wording in wanted}

    @cached_property
    def _known_vectors(self) -> Floats:
        return self._embedder.embed(list(KNOWN))


def _shape(wording: str) -> str:
    """The embedder hardly sees a preposition, which is what gives a relation its direction."""
    last = wording.rpartition(" ")[2]
    return {"at": "in"}.get(last, last) if last in _ENDINGS else ""


def _nearest(wording: str, scores: Floats) -> Hop | None:
    best: dict[Hop, float] = {}
    for (known, hop), score in zip(KNOWN.items(), scores.tolist(), strict=True):
        if score > SIMILARITY - _MARGIN and _shape(known) == _shape(wording):
            best[hop] = max(score, best.get(hop, 0))
    ranked = sorted(best, key=best.__getitem__, reverse=True)
    if not ranked or best[ranked[0]] < SIMILARITY or (ranked[1:] and best[ranked[0]] - best[ranked[1]] < _MARGIN):
        return None
    return ranked[0]
