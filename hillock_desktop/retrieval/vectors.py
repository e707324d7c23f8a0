"""Nearest passages by embedding, with the view applied inside the search.

A view of up to `EXACT_LIMIT` passages is scanned exactly, from a matrix of its own. Larger views share one compact
index of the whole vault, whose candidates are scored again at full precision. Both live in memory only and follow
the vault's change log, so a kill loses nothing and a forgotten passage is gone from the next search.
"""

import threading
from collections import OrderedDict
from contextlib import suppress
from typing import TYPE_CHECKING

import apsw
import numpy as np
from numpy.typing import NDArray

from hillock_desktop.domain.documents import View
from hillock_desktop.domain.errors import Cancelled, VaultError
from hillock_desktop.store import memory_vectors as stored
from hillock_desktop.store.memory_vectors import DIMENSIONS, Ids, Vectors
from hillock_desktop.store.vault import Vault

if TYPE_CHECKING:
    from hillock_desktop.retrieval.vectors_compact import CompactIndex

EXACT_LIMIT = 16_000  # 25 MB, and about a millisecond a search
_KEPT_VIEWS = 32
_KEPT_ROWS = 4 * EXACT_LIMIT


class _Matrix:
    """Every embedding of one small view."""

    def __init__(self, vault: Vault, view: View) -> None:
        self._vault, self._view = vault, view
        self._serial: int | None = None
        self.passages: Ids = np.empty(0, np.int64)
        self._documents: Ids = np.empty(0, np.int64)
        self._vectors: Vectors = np.empty((0, DIMENSIONS), np.float32)  # has spare rows at its end

    def catch_up(self, serial: int, limit: int) -> bool:
        """False when the view holds more than `limit` passages."""
        if serial == self._serial:
            return True
        changed = None if self._serial is None else stored.changed_since(self._vault, self._serial)
        wanted = stored.embedded_passages(self._vault, self._view, changed, limit + 1)
        if changed is not None:
            self._drop(np.isin(self._documents, changed) & ~np.isin(self.passages, wanted))
            wanted = wanted[~np.isin(wanted, self.passages)]
        size = len(self.passages) + len(wanted)
        if size > limit:
            return False
        if size > len(self._vectors):
            roomier = np.empty((size + size // 4, DIMENSIONS), np.float32)
            roomier[: len(self.passages)] = self._vectors[: len(self.passages)]
            self._vectors = roomier
        for batch in stored.embeddings(self._vault, wanted):
            self._vectors[len(self.passages) :][: len(batch.passages)] = batch.vectors
            self.passages = np.concatenate((self.passages, batch.passages))
            self._documents = np.concatenate((self._documents, batch.documents))
        self._serial = serial
        return True

    def _drop(self, gone: NDArray[np.bool_]) -> None:
        if gone.any():
            kept = self._vectors[: len(gone)][~gone]
            self._vectors, self.passages, self._documents = kept, self.passages[~gone], self._documents[~gone]

    def scores(self, vector: Vectors, among: Ids | None) -> tuple[Ids, Vectors]:
        rows = slice(len(self.passages)) if among is None else np.flatnonzero(np.isin(self.passages, among))
        return self.passages[rows], self._vectors[rows] @ vector


class VectorIndex:
    """Any thread may search."""

    def __init__(self, vault: Vault, exact_limit: int = EXACT_LIMIT) -> None:
        self._vault, self._exact_limit = vault, exact_limit
        self._lock = threading.Lock()
        self._views: OrderedDict[View, _Matrix | None] = OrderedDict()  # None: too large for a matrix
        self._compact: CompactIndex | None = None
        self._builder: threading.Thread | None = None
        self._slow_searches = 0
        self._closed = threading.Event()

    def search(self, vector: Vectors, view: View, k: int, among: Ids | None = None) -> list[tuple[int, float]]:
        """The `k` nearest passages in the view, and `among` those if given, as (passage id, cosine), best first."""
        vector = np.ascontiguousarray(vector, np.float32)
        with self._lock:
            serial = stored.last_change(self._vault)
            if matrix := self._matrix(view, serial):
                return _best(*matrix.scores(vector, among), k)
            candidates = self._candidates(vector, view, k, among, serial)
        if candidates is None:
            candidates = stored.embedded_passages(self._vault, view)
            candidates = candidates if among is None else np.intersect1d(candidates, among)
        return _best(*stored.cosines(self._vault, candidates, vector), k)

    def warm_up(self, view: View) -> None:
        """Returns once searches of this view run at full speed. For a front that stays open; call it off its thread."""
        with self._lock:
            if self._matrix(view, stored.last_change(self._vault)) or self._compact:
                return
            builder = self._start_building()
        builder.join()

    def close(self) -> None:
        self._closed.set()
        if builder := self._builder:
            builder.join()

    def _matrix(self, view: View, serial: int) -> _Matrix | None:
        matrix = self._views.pop(view) if view in self._views else _Matrix(self._vault, view)
        if matrix and not matrix.catch_up(serial, self._exact_limit):
            matrix = None
        self._views[view] = matrix
        while len(self._views) > _KEPT_VIEWS or sum(len(m.passages) for m in self._views.values() if m) > _KEPT_ROWS:
            self._views.popitem(last=False)
        return matrix

    def _candidates(self, vector: Vectors, view: View, k: int, among: Ids | None, serial: int) -> Ids | None:
        """None until the compact index is built. A command that searches once is quicker without it."""
        if self._compact is None:
            self._slow_searches += 1
            if self._slow_searches > 1:
                self._start_building()
            return None
        self._compact.catch_up(serial)
        if self._compact.is_outgrown:
            self._start_building()
        return self._compact.candidates(vector, view, k, among)

    def _start_building(self) -> threading.Thread:
        if self._builder is None or not self._builder.is_alive():
            self._builder = threading.Thread(target=self._build, name="vector-index", daemon=True)
            self._builder.start()
        return self._builder

    def _build(self) -> None:
        from hillock_desktop.retrieval.vectors_compact import CompactIndex  # small vaults never load faiss

        # A vault that closes under the builder is no fault: searches stay exact, and a later one starts it again.
        with suppress(Cancelled, VaultError, apsw.ConnectionClosedError):
            self._compact = CompactIndex(self._vault, self._closed)


def _best(passages: Ids, scores: Vectors, k: int) -> list[tuple[int, float]]:
    top = np.argpartition(-scores, k)[:k] if k < len(scores) else np.arange(len(scores))
    top = top[np.lexsort((passages[top], -scores[top]))]
    return list(zip(passages[top].tolist(), scores[top].tolist(), strict=True))
