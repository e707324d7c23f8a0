"""Parsers run in a child process, where one that hangs, crashes or eats memory can be stopped."""

import contextlib
import os
import pickle
import queue
import subprocess
import sys
import threading
from pathlib import Path
from typing import Any, Self

import psutil

from hillock_desktop.domain import limits
from hillock_desktop.domain.blocks import Parsed
from hillock_desktop.domain.errors import Cancelled, HillockError, LimitExceeded, UnreadableFile
from hillock_desktop.formats import worker

_TICK_SECONDS = 0.05
_PATIENCE = 5  # a child that is blocked or starved gets this many times its processor time on the clock
_DIED = object()


class _Child:
    def __init__(self) -> None:
        frozen = getattr(sys, "frozen", False)
        # -P: a folder of documents may be the working directory, and nothing in it may be imported.
        arguments = [worker.FLAG] if frozen else ["-P", "-m", worker.__name__]
        paths = filter(None, [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")])
        self.process = subprocess.Popen(
            [sys.executable, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # libraries quote documents in their warnings
            env=os.environ | {"PYTHONPATH": os.pathsep.join(paths)},
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self.requests: queue.SimpleQueue[object] = queue.SimpleQueue()
        self.replies: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._watched: psutil.Process | None = None
        # Pipes cannot be polled on Windows, so a thread does the blocking.
        threading.Thread(target=self._relay, name="sandbox", daemon=True).start()

    def _relay(self) -> None:
        assert self.process.stdin and self.process.stdout
        broken = (OSError, EOFError, pickle.UnpicklingError, psutil.Error)
        try:
            with contextlib.suppress(*broken), self.process.stdin as sink, self.process.stdout as source:
                self._watched = psutil.Process(pickle.load(source))
                while (request := self.requests.get()) is not None:
                    pickle.dump(request, sink, pickle.HIGHEST_PROTOCOL)
                    sink.flush()
                    del request
                    self.replies.put(pickle.load(source))
        finally:
            self.replies.put(_DIED)

    def usage(self) -> tuple[float, int]:
        """Processor seconds so far, and resident bytes."""
        with contextlib.suppress(psutil.Error):
            if self._watched:
                return sum(self._watched.cpu_times()[:2]), self._watched.memory_info().rss
        return 0.0, 0

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        self.requests.put(None)


class Sandbox:
    """One child, started on first use, reused, and replaced after a fault. Calls from several threads take turns."""

    def __init__(self, memory: int = limits.PARSER_MEMORY_BYTES) -> None:
        self._memory = memory
        self._child: _Child | None = None
        self._turn = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def read(
        self,
        name: str,
        data: bytes,
        password: str | None = None,
        ocr: bool = False,
        cancel: threading.Event | None = None,
    ) -> Parsed:
        limits.check_file_size(len(data))
        seconds = limits.parser_seconds(len(data), ocr)
        parsed: Parsed = self.call(
            f"{__package__}.read:read", name, data, password, ocr, seconds=seconds, cancel=cancel
        )
        return parsed

    def call(
        self, function: str, *arguments: object, seconds: float = 60, cancel: threading.Event | None = None
    ) -> Any:
        """Run `function`, named as "package.module:name", in the child. Every failure is a HillockError."""
        with self._turn:
            if self._child is None or self._child.process.poll() is not None:
                self.close()
                self._child = _Child()
            child = self._child
            child.requests.put((function, arguments))
            try:
                reply = self._wait(child, seconds, cancel)
            except BaseException:
                self.close()
                raise
        if isinstance(reply, HillockError):
            raise reply
        return reply

    def close(self) -> None:
        """Stop the child, from any thread. A call in progress is cancelled; a later one starts a new child."""
        child, self._child = self._child, None
        if child:
            child.kill()

    def _wait(self, child: _Child, seconds: float, cancel: threading.Event | None) -> Any:
        began: float | None = None
        # Ticks are counted instead of the clock, so that a laptop that slept sets no file aside.
        for _ in range(int(_PATIENCE * seconds / _TICK_SECONDS)):
            reply = None
            with contextlib.suppress(queue.Empty):
                if (reply := child.replies.get(timeout=_TICK_SECONDS)) is not _DIED:
                    return reply
            if child is not self._child or (cancel and cancel.is_set()):
                raise Cancelled("Reading was stopped.")
            if reply is _DIED:
                raise UnreadableFile("The file crashed its parser, so it was set aside.")
            used, resident = child.usage()
            began = used if began is None else began
            if resident > self._memory:
                raise LimitExceeded("Reading the file took too much memory, so it was set aside.")
            if used - began > seconds:
                break
        raise LimitExceeded("Reading the file took too long, so it was set aside.")
