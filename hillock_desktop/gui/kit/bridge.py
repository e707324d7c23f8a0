"""Runs engine calls on worker threads and brings their results back to the GUI thread."""

import logging
import traceback
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, Literal, TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from hillock_desktop.domain.errors import Cancelled, HillockError, describe

T = TypeVar("T")
Lane = Literal["read", "write", "ask", "pages", "long"]

# Separate lanes keep a page from waiting for an answer. Those with one thread also keep their order.
_THREADS: dict[Lane, int] = {"read": 2, "write": 1, "ask": 1, "pages": 1, "long": 3}

log = logging.getLogger(__name__)


class Bridge(QObject):
    failed = Signal(str)  # a failure that no caller asked to handle
    wrote = Signal()
    closing = Signal()
    _arrived = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._lanes = {lane: ThreadPoolExecutor(count, f"gui-{lane}") for lane, count in _THREADS.items()}
        self._newest: dict[tuple[int, str], object] = {}
        self.pending: Counter[Lane] = Counter()
        self._closed = False
        self._arrived.connect(self._call, Qt.ConnectionType.QueuedConnection)

    @property
    def idle(self) -> bool:
        return not self.pending.total()

    def run(
        self,
        owner: QObject,
        work: Callable[[], T],
        done: Callable[[T], Any] | None = None,
        failed: Callable[[Exception], Any] | None = None,
        *,
        key: str | None = None,
        lane: Lane = "read",
    ) -> None:
        """Call `work` on a worker, then `done` or `failed` on the GUI thread, unless `owner` is gone by then.

        Of one owner's jobs with the same `key`, only the newest is reported; older ones that still wait are skipped.
        """
        if self._closed:
            return
        slot, ticket = (id(owner), key or ""), object()
        if key:
            self._newest[slot] = ticket

        def superseded() -> bool:
            return key is not None and self._newest.get(slot) is not ticket

        def report(callback: Callable[[Any], Any] | None, value: object) -> None:
            self.pending[lane] -= 1
            if lane == "write":
                self.wrote.emit()
            if superseded():
                return
            self._newest.pop(slot, None)
            if callback and isValid(owner):
                callback(value)

        def job() -> None:
            try:
                self.post(partial(report, done, None if superseded() else work()))
            except Exception as error:
                if not isinstance(error, HillockError | OSError) and not self._closed:
                    # The message is left out because it may quote a document.
                    log.error("%s\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
                self.post(partial(report, failed or self.report_failure, error))

        self.pending[lane] += 1
        self._lanes[lane].submit(job)

    def post(self, call: Callable[[], Any]) -> None:
        """Have the GUI thread make a call. Safe from any thread."""
        if not self._closed:
            self._arrived.emit(call)

    def report_failure(self, error: Exception) -> None:
        if not isinstance(error, Cancelled):
            self.failed.emit(describe(error))

    def close(self) -> None:
        """Drop the reads that wait and finish the writes. Closing the engine ends what runs on the slow lanes."""
        self.closing.emit()
        self._closed = True
        for lane, pool in self._lanes.items():
            pool.shutdown(wait=lane not in ("pages", "long"), cancel_futures=lane != "write")

    def _call(self, call: Callable[[], Any]) -> None:
        if not self._closed:
            call()
