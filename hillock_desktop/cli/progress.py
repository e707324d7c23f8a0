"""The ingest's progress, as one line on a terminal."""

import shutil
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from hillock_desktop.cli.common import printable
from hillock_desktop.domain.events import Progress, Work
from hillock_desktop.engine.events import Events

_REDRAW_SECONDS = 0.1


@contextmanager
def progress_line(events: Events) -> Iterator[None]:
    """Shows nothing where standard error is a file or a pipe."""
    if not sys.stderr.isatty():
        yield
        return
    latest: dict[Work, Progress] = {}
    drawing = threading.Lock()
    width = shutil.get_terminal_size().columns - 1
    drawn_at = 0.0

    def draw(event: object) -> None:
        nonlocal drawn_at
        if not isinstance(event, Progress):
            return
        with drawing:
            latest[event.work] = event
            if time.monotonic() - drawn_at < _REDRAW_SECONDS:
                return
            drawn_at = time.monotonic()
            stages = "  ".join(f"{p.work} {p.done / max(p.total, 1):.0%}" for p in latest.values())
            line = printable(f"{stages}  {event.name}").replace("\n", " ")
            print(f"\r{line:<{width}.{width}}", end="", file=sys.stderr, flush=True)

    unsubscribe = events.subscribe(draw)
    try:
        yield
    finally:
        unsubscribe()
        with drawing:
            print(f"\r{'':<{width}}\r", end="", file=sys.stderr, flush=True)
