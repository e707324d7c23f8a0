"""Delivery of events to whoever listens."""

import threading
from collections.abc import Callable

Listener = Callable[[object], None]


class Events:
    """Listeners run on the publisher's thread, so they should only hand the event on."""

    def __init__(self) -> None:
        self._listeners: tuple[Listener, ...] = ()
        self._lock = threading.Lock()

    def subscribe(self, listener: Listener) -> Callable[[], None]:
        """Returns the function that ends the subscription."""

        def unsubscribe() -> None:
            with self._lock:
                self._listeners = tuple(other for other in self._listeners if other is not listener)

        with self._lock:
            self._listeners += (listener,)
        return unsubscribe

    def publish(self, event: object) -> None:
        for listener in self._listeners:
            listener(event)
