"""The index of a large vault: rotated vectors at two bits a dimension, in faiss's inverted lists.

A search scans the lists nearest to the cue, until it has met enough passages that the view can see.
"""

import math
import threading
from collections import OrderedDict
from typing import TypeVar

import faiss
import numpy as np
from numpy.typing import NDArray

from hillock_desktop.domain.documents import View
from hillock_desktop.domain.errors import Cancelled
from hillock_desktop.store import memory_vectors as stored
from hillock_desktop.store.memory_vectors import DIMENSIONS, Ids, Vectors
from hillock_desktop.store.vault import Vault

_EFFORT = 70  # times the root of the visible passages are scanned, which keeps recall@10 at 0.97 or more
_LEAST_SCANNED = 20_000
_FEW = 100  # passages that are quicker to score than to search among
_SPARE_CANDIDATES = 30
_KEPT_VIEWS = 16

_Number = TypeVar("_Number", bound=np.generic)


class CompactIndex:
    """Not thread-safe. Building reads every embedding once, and stops with `Cancelled` when `stop` is set."""

    def __init__(self, vault: Vault, stop: threading.Event) -> None:
        self._vault = vault
        self._serial = stored.last_change(vault)
        self._owners: NDArray[np.int32] = np.zeros(0, np.int32)  # by passage id: its document, or 0 when absent
        self._filters: OrderedDict[View, _Filter] = OrderedDict()
        passages = np.sort(stored.embedded_passages(vault, None))
        self._built_for = len(passages)
        self._lists = _list_count(len(passages))
        self._index = self._trained(passages)
        for start in range(0, len(passages), 8192):
            if stop.is_set():
                raise Cancelled("The vault was closed.")
            self._add(passages[start : start + 8192])

    @property
    def is_outgrown(self) -> bool:
        """Lists that were drawn for half as many passages no longer fit them."""
        return bool(self._index.ntotal > 2 * self._built_for)

    def catch_up(self, serial: int) -> None:
        if serial == self._serial:
            return
        changed = stored.changed_since(self._vault, self._serial)
        held = np.flatnonzero(
            np.isin(self._owners, changed.astype(np.int32), kind="sort" if len(changed) < 8 else None)
        )
        wanted = stored.embedded_passages(self._vault, None, changed)
        if len(gone := np.setdiff1d(held, wanted)):
            self._index.remove_ids(faiss.IDSelectorBatch(gone))
            self._owners[gone] = 0
        self._add(np.setdiff1d(wanted, held))
        touched = np.union1d(held, wanted)
        for view, allowed in self._filters.items():
            documents = stored.visible_documents(self._vault, view, changed)
            allowed.update(touched, np.isin(self._owners[touched], documents), len(self._owners))
        self._serial = serial

    def candidates(self, vector: Vectors, view: View, k: int, among: Ids | None) -> Ids:
        allowed = self._filter(view)
        if among is not None and len(among) <= _FEW:
            return np.unique(among[allowed.holds(among)])
        scanned = max(_LEAST_SCANNED, _EFFORT * math.sqrt(allowed.count)) * min(max(k / 20, 0.5), 4)
        # The fewer passages a view has, the more lists it takes to meet as many of them: a narrow view loses nothing.
        probes = min(self._lists, math.ceil(self._lists * scanned / max(allowed.count, 1)))
        bits = allowed.bits if among is None else allowed.narrowed(among)
        selector = faiss.IDSelectorBitmap(len(bits), faiss.swig_ptr(bits))  # borrows `bits` for the search
        parameters = faiss.SearchParametersIVF()
        parameters.nprobe, parameters.sel = probes, selector
        faiss.omp_set_num_threads(1)  # a setting of the calling thread; waking others costs more than one search
        found: Ids = self._index.search(vector[None], 2 * k + _SPARE_CANDIDATES, params=parameters)[1][0]
        return found[found > 0]

    def _trained(self, passages: Ids) -> faiss.Index:
        index = faiss.index_factory(
            DIMENSIONS, f"RR{DIMENSIONS},IVF{self._lists},PQ{DIMENSIONS // 2}x4fs", faiss.METRIC_INNER_PRODUCT
        )
        faiss.extract_index_ivf(index).cp.niter = 6
        sample = np.sort(np.random.default_rng(0).permutation(passages)[: max(40 * self._lists, 4000)])
        batches = [batch.vectors for batch in stored.embeddings(self._vault, sample)]
        if sum(map(len, batches)) < max(self._lists, 16):
            raise Cancelled("The passages were forgotten while their index was being built.")
        faiss.omp_set_num_threads(1)  # leave the other cores to questions
        index.train(np.concatenate(batches))
        return index

    def _add(self, passages: Ids) -> None:
        if len(passages):
            self._owners = _with_room(self._owners, int(passages.max()) + 1)
        for batch in stored.embeddings(self._vault, passages):
            self._index.add_with_ids(batch.vectors, batch.passages)
            self._owners[batch.passages] = batch.documents

    def _filter(self, view: View) -> "_Filter":
        if view not in self._filters:
            self._filters[view] = _Filter(np.isin(self._owners, stored.visible_documents(self._vault, view)))
            if len(self._filters) > _KEPT_VIEWS:
                self._filters.popitem(last=False)
        self._filters.move_to_end(view)
        return self._filters[view]


class _Filter:
    """One bit for each passage id, set where a view may see it."""

    def __init__(self, allowed: NDArray[np.bool_]) -> None:
        self.bits = np.packbits(allowed, bitorder="little")
        self.count = int(np.count_nonzero(allowed))

    def holds(self, passages: Ids) -> NDArray[np.bool_]:
        bits = self.bits.take(passages >> 3, mode="clip") >> (passages & 7)
        held: NDArray[np.bool_] = (bits & 1 == 1) & (passages < 8 * len(self.bits))
        return held

    def narrowed(self, passages: Ids) -> NDArray[np.uint8]:
        listed = np.zeros(8 * len(self.bits), np.bool_)
        listed[passages[passages < len(listed)]] = True
        return np.packbits(listed, bitorder="little") & self.bits

    def update(self, passages: Ids, allowed: NDArray[np.bool_], size: int) -> None:
        self.bits = _with_room(self.bits, size // 8 + 1)
        places, masks = passages >> 3, (1 << (passages & 7)).astype(np.uint8)
        flipped = self.holds(passages) != allowed
        np.bitwise_xor.at(self.bits, places[flipped], masks[flipped])
        self.count += 2 * int(np.count_nonzero(flipped & allowed)) - int(np.count_nonzero(flipped))


def _list_count(passages: int) -> int:
    """Few lists cut across neighbourhoods: at 300,000 passages, recall@10 is 0.94 with 300 and 0.99 with 1,000."""
    return max(min(passages // 100 + 1, 1000), min(passages // 1000, 4096))


def _with_room(array: NDArray[_Number], size: int) -> NDArray[_Number]:
    return array if size <= len(array) else np.pad(array, (0, size + size // 8 - len(array)))
