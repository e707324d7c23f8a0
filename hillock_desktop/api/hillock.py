"""The Python API. Its methods, with their docstrings, are also the HTTP endpoints and the MCP tools."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import Self

from hillock_desktop.api.access import Access, Scopes
from hillock_desktop.domain import dates
from hillock_desktop.domain.documents import Document
from hillock_desktop.domain.errors import BadRequest, LimitExceeded
from hillock_desktop.domain.ingesting import Outcome
from hillock_desktop.domain.memories import (
    DEFAULT_DEPTH,
    Contradiction,
    Memory,
    MemoryId,
    Period,
    Recalled,
    Reflection,
    Resolution,
    Strategy,
    Weights,
    parse_links,
)
from hillock_desktop.domain.replies import Reply
from hillock_desktop.engine.engine import Engine
from hillock_desktop.memory.similarity import Subscription

When = str | date | None
_EARLIER_QUESTIONS = 3


class Hillock:
    """An open vault. Any thread may call it, and every failure is a `HillockError` with a message to show.

    With `scopes`, it reads only those and shared knowledge, and writes only to those.
    """

    def __init__(
        self, vault: Path | str | Engine | None = None, *, passphrase: str | None = None, scopes: Scopes = None
    ) -> None:
        self._access = Access.limited_to(scopes)
        self._owns_engine = not isinstance(vault, Engine)
        self._engine = vault if isinstance(vault, Engine) else Engine(vault, passphrase)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._owns_engine:
            self._engine.close()

    @property
    def path(self) -> Path:
        return self._engine.vault.path

    def scopes(self) -> list[str]:
        """The scopes that this access can name."""
        return self._engine.library.scopes() if self._access.scopes is None else sorted(self._access.scopes)

    def ingest(self, paths: str | Path | Sequence[str | Path], scope: str | None = None) -> list[Outcome]:
        """Add files and folders from disk. Each file's outcome says what became of it."""
        listed, target = [paths] if isinstance(paths, str | Path) else paths, self._access.target(scope)
        if self._access.scopes is not None:
            from hillock_desktop.engine.confinement import check_confined

            check_confined(self._engine, listed, target, self._access.scopes)
        return self._engine.library.ingest(listed, target)

    def documents(self, scope: Scopes = None, all_scopes: bool = False) -> list[Document]:
        """List the files in these scopes and in shared knowledge."""
        return [self._access.shown(one) for one in self._engine.library.documents(self._access.view(scope, all_scopes))]

    def ask(
        self,
        question: str,
        scope: Scopes = None,
        all_scopes: bool = False,
        as_of: When = None,
        after: Sequence[str] = (),
    ) -> Reply:
        """Answer from documents and notes with the sentence that proves it, or refuse. No question is stored.

        For a follow-up such as "And where was she born?", `after` holds the earlier questions.
        """
        view = self._access.view(scope, all_scopes, _as_of(as_of))
        if not after:
            return self._engine.ask(question, view)
        session = self._engine.session(view)
        for earlier in after[-_EARLIER_QUESTIONS:]:
            with suppress(BadRequest, LimitExceeded):  # it gives no context, and is no fault of this question
                session.replay([(earlier, self._engine.ask(earlier, view))])
        return self._engine.ask(question, view, session)

    def remember(
        self,
        text: str,
        scope: str | None = None,
        time: When = None,
        importance: float | None = None,
        tags: Sequence[str] = (),
        caused_by: Sequence[str] = (),
        follows: Sequence[str] = (),
        relates_to: Sequence[str] = (),
    ) -> Memory:
        """Store a note. `time` is when it happened, `importance` runs from 0 to 1, and links are ids such as n12."""
        links = parse_links(caused_by, follows, relates_to)
        return self._engine.memory.remember(text, self._access.target(scope), _period(time), importance, tags, links)

    def revise(
        self,
        id: str | MemoryId,
        text: str | None = None,
        time: When = None,
        importance: float | None = None,
        tags: Sequence[str] | None = None,
        caused_by: Sequence[str] | None = None,
        follows: Sequence[str] | None = None,
        relates_to: Sequence[str] | None = None,
    ) -> Memory:
        """Replace a note with a new version that holds from `time`, or from now. What is left out stays."""
        note = self.get(id)
        self._access.check_writable(note.scope)
        links = parse_links(caused_by, follows, relates_to, note.links)
        return self._engine.memory.revise(note.id, self._access.reach, text, _period(time), importance, tags, links)

    def get(self, id: str | MemoryId, as_of: When = None) -> Memory:
        """Read one note, passage or insight by its id."""
        return self._engine.memory.get(_id(id), self._access.view(None, True, _as_of(as_of)))

    def history(self, id: str | MemoryId) -> list[Memory]:
        """List every version of a note, oldest first."""
        return self._engine.memory.history(_id(id), self._access.reach)

    def forget(
        self,
        id: str | MemoryId | None = None,
        document: str | None = None,
        scope: str | None = None,
        older_than: When = None,
    ) -> str:
        """Erase for good: a note or insight by id, a file by name, a whole scope, or all older than "90d" or a date.

        With any of the others, `scope` only says where to look.
        """
        memory, library, access = self._engine.memory, self._engine.library, self._access
        if sum(given is not None for given in (id, document, older_than)) > 1:
            raise BadRequest("Give one of id, document and older_than.")
        view = access.reach if scope is None else access.view(scope)
        if id is not None:
            found = memory.get(_id(id), view)
            for part in [memory.get(source, view) for source in found.sources] or [found]:
                access.check_writable(part.scope)
            return memory.forget([found.id], view)
        if document is not None:
            file = library.named(document, view)
            access.check_writable(file.scope)
            return library.forget([file.id])
        if older_than is None and not (scope and scope.strip()):
            raise BadRequest("Say what to forget: an id, a document, a scope or an age.")
        before = None if older_than is None else dates.cutoff(str(older_than))
        ids = memory.matching([access.target(scope)], before)
        return library.forget(ids) if ids else "Nothing matches, so nothing was erased."

    def recall(
        self,
        cue: str,
        strategy: Strategy | str = Strategy.SIMILARITY,
        k: int = 10,
        scope: Scopes = None,
        all_scopes: bool = False,
        as_of: When = None,
        depth: int = DEFAULT_DEPTH,
        weights: Weights | None = None,
    ) -> list[Recalled]:
        """Find memories. The cue is text or an id; the strategy is similarity, temporal, causal or analogical.

        What comes back is related to the cue, and is not a verified answer: use ask for that.
        """
        with _one_of(Strategy):
            strategy = Strategy(strategy)
        if not isinstance(weights, Weights | None):
            raise BadRequest("Give weights as Weights(relevance, recency, importance, reinforcement).")
        view = self._access.view(scope, all_scopes, _as_of(as_of))
        return self._engine.memory.recall(cue, view, strategy, k, weights=weights or Weights(), depth=depth)

    def prime(self, scope: Scopes = None, about: str | None = None, k: int = 10) -> list[Recalled]:
        """Get a scope's recent and relevant memories for starting work, on `about` if given."""
        return self._engine.memory.prime(self._access.view(scope), about, k)

    def subscribe(
        self, scope: Scopes = None, all_scopes: bool = False, seen: Sequence[str] = (), k: int = 5
    ) -> Subscription:
        """Follow a stream of text: each `feed(text)` returns the related memories that have not surfaced yet."""
        return self._engine.memory.subscribe(self._access.view(scope, all_scopes), map(_id, seen), k)

    def reflect(self, scope: Scopes = None, all_scopes: bool = False) -> Reflection:
        """Derive insights and find contradictions in what is new: in each scope by itself, or across all."""
        return self._engine.memory.reflect(self._access.reflected(scope, all_scopes))

    def insights(self, scope: Scopes = None, all_scopes: bool = False) -> list[Memory]:
        """List the insights. Each is derived from the memories in its `sources`."""
        return self._engine.memory.insights(self._access.view(scope, all_scopes))

    def contradictions(self, scope: Scopes = None, all_scopes: bool = False) -> list[Contradiction]:
        """List the contradictions that wait for review."""
        return self._engine.memory.contradictions(self._access.view(scope, all_scopes))

    def resolve(self, contradiction: int, resolution: Resolution | str) -> None:
        """Settle a contradiction: keep_first, keep_second, keep_both, first_superseded or second_superseded."""
        with _one_of(Resolution):
            resolution = Resolution(resolution)
        for found in self._engine.memory.contradictions(self._access.reach, [contradiction]):
            for side in (found.first, found.second):
                self._access.check_writable(side.memory.scope)
        self._engine.memory.resolve(contradiction, resolution, self._access.reach)


@contextmanager
def _one_of(choices: type[Strategy | Resolution]) -> Iterator[None]:
    try:
        yield
    except ValueError:
        raise BadRequest(f"The {choices.__name__.lower()} is one of: {', '.join(choices)}.") from None


def _id(memory: str | MemoryId) -> MemoryId:
    return MemoryId.parse(str(memory))


def _period(when: When) -> Period | None:
    return None if when is None else dates.parse(str(when))


def _as_of(when: When) -> float | None:
    return None if when is None else dates.as_of(str(when))
