"""Lets background work step aside while somebody is waiting for an answer."""

import threading

from hillock_desktop.domain.errors import Cancelled


class Foreground:
    """`with foreground:` marks work that is waited on. Any number of threads may be inside."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._inside = 0

    def __enter__(self) -> None:
        with self._changed:
            self._inside += 1

    def __exit__(self, *_: object) -> None:
        with self._changed:
            self._inside -= 1
            self._changed.notify_all()

    def give_way(self, stop: threading.Event) -> None:
        """Background work calls this between its small steps. Raises Cancelled once `stop` is set."""
        with self._changed:
            while self._inside and not stop.is_set():
                self._changed.wait(0.1)
        if stop.is_set():
            raise Cancelled("The work was stopped. It goes on from there next time.")
