"""Pages of a stored PDF or picture, drawn in a child process of their own so that they never wait for an ingest."""

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from hillock_desktop.domain.errors import HillockError
from hillock_desktop.formats.sandbox import Sandbox

if TYPE_CHECKING:
    from hillock_desktop.formats.pdf.render import Pages

_opened: dict[object, "Pages"] = {}  # in the child: the one file that is open


class _NotOpen(HillockError):
    """The child holds another file, or is new."""


class Viewer:
    """Safe to call from any thread."""

    def __init__(self) -> None:
        self._sandbox = Sandbox()
        self._turn = threading.Lock()

    def call(self, key: object, load: Callable[[], bytes], method: str, *arguments: object) -> Any:
        """Call a method of `Pages`. `key` names the bytes, which are loaded and sent only when it changes."""
        with self._turn:
            try:
                return self._sandbox.call(f"{__name__}:_call", key, None, method, arguments)
            except _NotOpen:
                return self._sandbox.call(f"{__name__}:_call", key, load(), method, arguments)

    def close(self) -> None:
        """Drop the open file from memory. The viewer can be used again."""
        self._sandbox.close()


def _call(key: object, data: bytes | None, method: str, arguments: tuple[object, ...]) -> object:
    from hillock_desktop.formats.pdf.render import Pages

    if data is not None:
        while _opened:
            _opened.popitem()[1].close()
        _opened[key] = Pages(data)
    if key not in _opened:
        raise _NotOpen
    return getattr(_opened[key], method)(*arguments)
