"""What follows a note or a recall, off the caller's thread: syncing, counting, extracting facts, reflecting."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from hillock_desktop.domain.errors import Cancelled
from hillock_desktop.domain.events import GraphChanged, Idle
from hillock_desktop.engine.lane import Lane
from hillock_desktop.store import memory_log

if TYPE_CHECKING:
    from hillock_desktop.engine.engine import Engine
    from hillock_desktop.memory.scoring import Ranker

SYNC_SECONDS = 0.2
_QUIET_SECONDS = 0.5  # the parser would slow a burst of notes, so it waits for the end of one
_COUNT_SECONDS = 5.0
_NOTES_A_CHECKPOINT = 100

Job = Callable[[threading.Event], object]


class Upkeep:
    """A job that is asked for again before it starts runs once."""

    def __init__(self, engine: Engine, ranker: Ranker) -> None:
        self._engine, self._ranker = engine, ranker
        self._lanes = {name: Lane(f"memory {name}", engine.events) for name in ("sync", "facts", "counts", "reflect")}
        self._lock = threading.Lock()
        self._queued: set[str] = set()
        self._without_facts: list[int] = []
        self._last_note = 0.0
        self._since_checkpoint = 0
        self._unsubscribe: Callable[[], None] | None = None

    def noted(self, document_id: int) -> None:
        with self._lock:
            self._without_facts.append(document_id)
            self._last_note = time.monotonic()
            self._since_checkpoint += 1
        self._later("sync", SYNC_SECONDS, self._sync)
        self._later("facts", _QUIET_SECONDS, self._extract_when_quiet)

    def recalled(self) -> None:
        self._later("counts", _COUNT_SECONDS, lambda _: self._ranker.save())

    def reflect_after_changes(self, reflect: Job) -> None:
        def heard(event: object) -> None:
            if isinstance(event, Idle) or (isinstance(event, GraphChanged) and not event.synapses_only):
                self._later("reflect", 2.0, reflect)

        if self._unsubscribe is None and not self._engine.vault.read_only:
            self._unsubscribe = self._engine.events.subscribe(heard)
            heard(Idle())

    def close(self) -> None:
        if self._unsubscribe:
            self._unsubscribe()
        for lane in self._lanes.values():
            lane.close()
        self._ranker.save()
        if self._last_note:
            memory_log.sync(self._engine.vault)

    def _later(self, lane: str, seconds: float, job: Job) -> None:
        def run(stop: threading.Event) -> None:
            if not stop.wait(seconds):
                with self._lock:
                    self._queued.discard(lane)
                job(stop)

        with self._lock, suppress(Cancelled):
            if lane not in self._queued:
                self._queued.add(lane)
                self._lanes[lane].submit(run)

    def _sync(self, _: threading.Event) -> None:
        memory_log.sync(self._engine.vault)
        if self._since_checkpoint >= _NOTES_A_CHECKPOINT:
            self._since_checkpoint = 0
            self._engine.vault.sync()

    def _extract_when_quiet(self, stop: threading.Event) -> None:
        while (left := self._last_note + _QUIET_SECONDS - time.monotonic()) > 0:
            if stop.wait(left):
                return
        with self._lock:
            ids, self._without_facts = self._without_facts, []
        memory_log.merge(self._engine.vault, len(ids))
        self._engine.library.complete(ids)
