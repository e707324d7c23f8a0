"""What a slash command is given, and what it gives back."""

from __future__ import annotations

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING

from hillock_desktop.domain.documents import SHARED, View
from hillock_desktop.domain.errors import BadRequest
from hillock_desktop.domain.replies import Citation, Mode, Reply

if TYPE_CHECKING:
    from hillock_desktop.answering.session import Session
    from hillock_desktop.engine.engine import Engine
    from hillock_desktop.models.download import Progress


@dataclass(frozen=True, slots=True)
class Context:
    engine: Engine
    session: Session | None = None
    view: View = field(default_factory=View)
    mode: Mode = Mode.STRICT
    last_reply: Reply | None = None
    debug: bool = False
    background: bool = False  # the front shows the ingest's progress itself, so /ingest need not wait
    progress: Progress | None = None  # of a download
    cancel: threading.Event | None = None

    @property
    def scope(self) -> str:
        """Where new knowledge goes. With several scopes open, guessing one could leak it into another."""
        if len(scopes := self.view.scopes - {SHARED}) > 1 or self.view.all_scopes:
            raise BadRequest("Several scopes are open. Choose one with /scope NAME, or /scope shared.")
        return next(iter(scopes), SHARED)


class Action(StrEnum):
    NEW_CONVERSATION = "new conversation"
    QUIT = "quit"


@dataclass(frozen=True, slots=True)
class Output:
    """Plain text to show. The other fields, where set, are for the front to act on."""

    text: str
    citations: tuple[Citation, ...] = ()
    is_error: bool = False
    view: View | None = None
    mode: Mode | None = None
    debug: bool | None = None  # whether to show each reply's stages from now on
    action: Action | None = None
    erased: bool = False  # earlier replies may quote what is now gone
    entities: tuple[int, ...] = ()  # worth showing in the graph
    proceed: Callable[[], Output] | None = None  # `text` is a question: call this, which blocks, if the user agrees


@dataclass(frozen=True, slots=True)
class Command:
    name: str
    help: str
    run: Callable[[str, Context], Output]
    argument: str = ""  # in brackets where it may be left out

    @property
    def usage(self) -> str:
        return f"{self.name} {self.argument}".rstrip()
