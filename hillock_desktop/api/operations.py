"""The operations that the HTTP and MCP servers offer, and their results as JSON."""

import inspect
from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple, get_args

from hillock_desktop.api.access import Scopes
from hillock_desktop.api.hillock import Hillock
from hillock_desktop.domain.errors import LimitExceeded
from hillock_desktop.domain.ingesting import Outcome
from hillock_desktop.domain.memories import MAX_CUE_CHARACTERS, MemoryId, Recalled, Resolution, Strategy
from hillock_desktop.store.faults import explained

Json = dict[str, Any]


def subscribe(
    hillock: Hillock, text: str, seen: Sequence[str] = (), scope: Scopes = None, all_scopes: bool = False, k: int = 5
) -> list[Recalled]:
    """Surface memories related to the latest piece of a stream of text. Send earlier results' ids as `seen`."""
    if len(text) > MAX_CUE_CHARACTERS:
        raise LimitExceeded(f"Feed up to {MAX_CUE_CHARACTERS:,} characters at a time.")
    return hillock.subscribe(scope, all_scopes, seen, k).feed(text)


class Operation(NamedTuple):
    function: Callable[..., object]  # its first argument is the caller's Hillock
    result: str = ""  # the key under which a result that is no object is returned
    writes: bool = False

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def description(self) -> str:
        return inspect.getdoc(self.function) or ""

    @property
    def parameters(self) -> list[inspect.Parameter]:
        own = list(inspect.signature(self.function).parameters.values())[1:]
        return [parameter.replace(annotation=_as_json_has_it(parameter.annotation)) for parameter in own]

    def run(self, hillock: Hillock, arguments: Json) -> Json:
        with explained(hillock.path):
            value = _to_json(self.function(hillock, **arguments))
        return {self.result: value} if self.result else value or {}


FORGET = Operation(Hillock.forget, "message", writes=True)
RESOLVE = Operation(Hillock.resolve, writes=True)
INGEST = Operation(Hillock.ingest, "files", writes=True)
HARMLESS = (
    Operation(Hillock.ask),
    Operation(Hillock.remember, writes=True),
    Operation(Hillock.revise, writes=True),
    Operation(Hillock.get),
    Operation(Hillock.history, "versions"),
    Operation(Hillock.recall, "memories"),
    Operation(Hillock.prime, "memories"),
    Operation(subscribe, "memories"),
    Operation(Hillock.reflect, writes=True),
    Operation(Hillock.insights, "insights"),
    Operation(Hillock.contradictions, "contradictions"),
    Operation(Hillock.documents, "documents"),
)


def _as_json_has_it(annotation: Any) -> Any:
    """Python callers may also pass objects; over the wire those are their strings."""
    members = get_args(annotation)
    if Path in members:
        return list[str]
    if MemoryId in members or date in members:
        return str | None if type(None) in members else str
    return next((choices for choices in (Strategy, Resolution) if choices in members), annotation)


def _to_json(value: Any) -> Any:
    if isinstance(value, list):
        return [_to_json(item) for item in value]
    if isinstance(value, Outcome):
        return {"path": value.path, "change": value.change.value, "error": value.error}
    return value if value is None or isinstance(value, str) else value.to_json()
