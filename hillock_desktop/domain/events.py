"""What the engine tells its fronts. Events arrive on the thread that did the work."""

from dataclasses import dataclass
from enum import StrEnum


class Work(StrEnum):
    COPY = "copy"
    TEXT = "text"
    OCR = "ocr"
    VECTORS = "vectors"
    FACTS = "facts"


@dataclass(frozen=True, slots=True)
class Event:
    pass


@dataclass(frozen=True, slots=True)
class DocumentsChanged(Event):
    """These documents were added, moved, set aside or erased, or reached a new stage."""

    ids: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Progress(Event):
    """`done` of `total` documents have had this work; a long one counts in fractions."""

    work: Work
    name: str
    done: float
    total: int


@dataclass(frozen=True, slots=True)
class Notice(Event):
    """Something from the background that the user should read."""

    text: str
    is_error: bool = False


@dataclass(frozen=True, slots=True)
class Idle(Event):
    """The background ingest has nothing left to do."""


@dataclass(frozen=True, slots=True)
class GraphChanged(Event):
    """The user edited facts or entities, or an answer strengthened synapses."""

    synapses_only: bool = False


@dataclass(frozen=True, slots=True)
class Reflected(Event):
    """Insights or the review list have changed; the counts are of what is new."""

    insights: int = 0
    contradictions: int = 0
