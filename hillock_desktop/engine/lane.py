"""A queue of background jobs on one thread."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from hillock_desktop.domain.errors import Cancelled, describe
from hillock_desktop.domain.events import Notice
from hillock_desktop.engine.events import Events

T = TypeVar("T")


class Lane:
    """Runs jobs in order. A job's failure is also published as a Notice, since nobody may be waiting for it."""

    def __init__(self, name: str, events: Events) -> None:
        self._events = events
        self._executor = ThreadPoolExecutor(1, thread_name_prefix=name)
        self._closing = threading.Event()

    def submit(self, job: Callable[[threading.Event], T]) -> Future[T]:
        """The job gets an event that is set when the lane closes, and should then stop soon."""
        if self._closing.is_set():
            raise Cancelled("The vault is closing.")
        return self._executor.submit(self._run, job)

    def _run(self, job: Callable[[threading.Event], T]) -> T:
        try:
            return job(self._closing)
        except Cancelled:
            raise
        except Exception as error:
            self._events.publish(Notice(describe(error), is_error=True))
            raise

    def wait(self) -> None:
        """Until everything submitted so far has run."""
        self.submit(lambda _: None).result()

    def close(self) -> None:
        self._closing.set()
        self._executor.shutdown(cancel_futures=True)
