"""The facade. Each part is imported and built on first use, so that opening a vault costs next to nothing."""

from __future__ import annotations

import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

from hillock_desktop.domain.documents import View
from hillock_desktop.domain.errors import VaultError
from hillock_desktop.domain.locations import default_vault
from hillock_desktop.engine.events import Events
from hillock_desktop.engine.foreground import Foreground
from hillock_desktop.store import erasure
from hillock_desktop.store.faults import explained
from hillock_desktop.store.vault import Vault

if TYPE_CHECKING:
    from collections.abc import Iterator

    from hillock_desktop.answering.session import Session
    from hillock_desktop.domain.documents import Document
    from hillock_desktop.domain.replies import Reply
    from hillock_desktop.engine.asking import Asking
    from hillock_desktop.engine.conversations import Conversations
    from hillock_desktop.engine.graph import GraphFacade
    from hillock_desktop.engine.keeping import Keeping
    from hillock_desktop.engine.lane import Lane
    from hillock_desktop.engine.library import Library
    from hillock_desktop.engine.memory import MemoryFacade
    from hillock_desktop.engine.sources import Sources
    from hillock_desktop.engine.watching import Watching
    from hillock_desktop.engine.wording import Wording
    from hillock_desktop.ingest.pipeline import Pipeline
    from hillock_desktop.models.runtime import Models
    from hillock_desktop.retrieval.vectors import VectorIndex
    from hillock_desktop.store.memory_keys import Keys

T = TypeVar("T")


class part(Generic[T]):
    """A property that is built once, whichever thread asks first. If it has `close()`, the engine calls it."""

    def __init__(self, build: Callable[[Any], T]) -> None:
        self._build = build

    def __get__(self, engine: Engine, owner: type) -> T:
        name = self._build.__name__
        with engine._building:
            if name not in vars(engine):
                built = vars(engine)[name] = self._build(engine)
                if close := getattr(built, "close", None):
                    engine._closers.callback(close)
            found: T = vars(engine)[name]
            return found


class Engine:
    """One open vault and everything that can be done with it. Any thread may call it."""

    def __init__(self, path: Path | str | None = None, passphrase: str | None = None, models: Models | None = None):
        self.vault = Vault(path or default_vault(), passphrase)
        self.events = Events()
        self.foreground = Foreground()
        self._building = threading.RLock()
        self._closers = ExitStack()
        self._closers.callback(self.vault.close)
        if models is not None:
            vars(self)["models"] = models
        # An erasure that cannot finish now stays pending, and must not lock the owner out.
        with suppress(VaultError), explained(self.vault.path):
            if not self.vault.read_only and erasure.is_pending(self.vault):
                erasure.finish(self.vault, patience_ms=500)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Stops background work, which resumes from where it was."""
        # What runs in the background ends first, while everything that it uses is still open.
        for name in ("watching", "memory", "library", "intake", "lane", "pipeline"):
            if running := vars(self).get(name):
                running.close()
        self._closers.close()

    def ask(self, question: str, view: View | None = None, session: Session | None = None) -> Reply:
        """Blocks. Without a session it changes nothing."""
        return self.asking.ask(question, view or View(), session)

    def ask_each(self, question: str, view: View | None = None) -> Iterator[tuple[Document, Reply]]:
        return self.asking.ask_each(question, view or View())

    def session(self, view: View | None = None) -> Session:
        from hillock_desktop.answering.session import Session

        return Session(view or View())

    @part
    def asking(self) -> Asking:
        from hillock_desktop.engine.asking import Asking

        return Asking(self)

    @part
    def models(self) -> Models:
        from hillock_desktop.models.runtime import Models

        return Models()

    @part
    def wording(self) -> Wording:
        from hillock_desktop.engine.wording import Wording

        return Wording(self)

    @part
    def lane(self) -> Lane:
        """For work that nobody waits on."""
        from hillock_desktop.engine.lane import Lane

        return Lane("background", self.events)

    @part
    def intake(self) -> Lane:
        """For copying files in, which a user does wait on."""
        from hillock_desktop.engine.lane import Lane

        return Lane("intake", self.events)

    @part
    def pipeline(self) -> Pipeline:
        from hillock_desktop.ingest.pipeline import Pipeline

        return Pipeline(self.vault, lambda: self.models, self.events.publish)

    @part
    def watching(self) -> Watching:
        from hillock_desktop.engine.watching import Watching

        return Watching(self)

    @part
    def keeping(self) -> Keeping:
        from hillock_desktop.engine.keeping import Keeping

        return Keeping(self)

    @part
    def sources(self) -> Sources:
        from hillock_desktop.engine.sources import Sources

        return Sources(self)

    @part
    def library(self) -> Library:
        from hillock_desktop.engine.library import Library

        return Library(self)

    @part
    def vectors(self) -> VectorIndex:
        from hillock_desktop.retrieval.vectors import VectorIndex

        return VectorIndex(self.vault)

    @part
    def graph(self) -> GraphFacade:
        from hillock_desktop.engine.graph import GraphFacade

        return GraphFacade(self)

    @part
    def memory(self) -> MemoryFacade:
        from hillock_desktop.engine.memory import MemoryFacade

        return MemoryFacade(self)

    @part
    def conversations(self) -> Conversations:
        from hillock_desktop.engine.conversations import Conversations

        return Conversations(self.vault)

    @part
    def keys(self) -> Keys:
        from hillock_desktop.store.memory_keys import Keys

        return Keys(self.vault)
