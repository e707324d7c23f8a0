"""A GGUF model in a child process, started on first use."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol

import psutil

from hillock_desktop.domain.errors import Cancelled, HillockError, LimitExceeded, ModelError
from hillock_desktop.models import llm_child
from hillock_desktop.models.llm_child import Message

PROCESSOR_SECONDS = 600  # for one reply, over all cores, with the loading before it


class Child(Protocol):
    """A process that runs calls, and is killed when one is cancelled or passes its limits."""

    def call(self, function: str, *arguments: object, seconds: float, cancel: threading.Event | None) -> Any: ...

    def close(self) -> None: ...


class Llm:
    """Safe from any thread. A failure is tried once more without the GPU; after that it is final, so nothing loops."""

    def __init__(self, path: Path, child_with_memory: Callable[[int], Child]) -> None:
        free = psutil.virtual_memory().available
        self._path = path
        self._child = child_with_memory(free)
        self._lock = threading.Lock()
        self._use_gpu = True
        self._closed = False
        # The weights are mapped, so loading too large a file would succeed, and then every token would read the disk.
        self._failure = f"it does not fit the {free / 1e9:.1f} GB of free memory" if path.stat().st_size > free else ""

    def complete(
        self, messages: list[Message], max_tokens: int, cancel: threading.Event | None = None, temperature: float = 0.0
    ) -> str:
        """Empty if the prompt or the reply is too long. Raises `Cancelled`, or `ModelError` with the cause."""
        with self._lock:
            while not self._failure:
                if self._closed:
                    raise Cancelled("Stopped.")
                arguments = self._path, self._use_gpu, messages, max_tokens, temperature
                try:
                    function = f"{llm_child.__name__}:complete"
                    return str(self._child.call(function, *arguments, seconds=PROCESSOR_SECONDS, cancel=cancel))
                except Cancelled:
                    raise
                except HillockError as error:
                    self._child.close()
                    self._failure, self._use_gpu = "" if self._use_gpu else _cause(error), False
            raise ModelError(self._failure)

    def close(self) -> None:
        """Stops a reply in progress too."""
        self._closed = True
        self._child.close()


def _cause(error: HillockError) -> str:
    if isinstance(error, ModelError):
        return str(error)
    if isinstance(error, LimitExceeded):
        return "it takes too much memory or time on this computer"
    return "llama.cpp crashed, as it does on a damaged file or without enough memory"
