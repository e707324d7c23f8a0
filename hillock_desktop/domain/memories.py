"""Long-term memory: notes, what recall gives back, insights and contradictions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any, NamedTuple

from hillock_desktop.domain.errors import BadRequest

DEFAULT_IMPORTANCE = 0.5
MAX_NOTE_CHARACTERS = 100_000
MAX_CUE_CHARACTERS = 4_000
MAX_TAGS = MAX_LINKS = 100
MAX_RECALLED = 1_000
DEFAULT_DEPTH, MAX_DEPTH = 3, 10


class MemoryKind(StrEnum):
    NOTE = "note"
    PASSAGE = "passage"
    INSIGHT = "insight"


class MemoryId(NamedTuple):
    """Written n12, p345 or i6. A note keeps its id through every revision."""

    kind: MemoryKind
    number: int

    def __str__(self) -> str:
        return f"{self.kind[0]}{self.number}"

    @staticmethod
    def is_one(text: str) -> bool:
        """Whether a cue is an id. A bare number could be a year, so it is not."""
        return bool(re.fullmatch(r"[npi][0-9]{1,18}", text))

    @staticmethod
    def parse(text: str) -> "MemoryId":
        """A bare number is a note's."""
        found = re.fullmatch(r"([npi]?)([0-9]{1,18})", text.strip().lower())
        if not found:
            raise BadRequest(f"{text[:40]!r} is not a memory's id. Ids look like n12, p345 or i6; recall shows them.")
        return MemoryId(next(kind for kind in MemoryKind if kind[0] == (found[1] or "n")), int(found[2]))


class LinkKind(StrEnum):
    CAUSED_BY = "caused_by"
    FOLLOWS = "follows"
    RELATES_TO = "relates_to"


class Link(NamedTuple):
    kind: LinkKind
    target: MemoryId


def parse_links(
    caused_by: Sequence[str] | None,
    follows: Sequence[str] | None,
    relates_to: Sequence[str] | None,
    old: Sequence[Link] = (),
) -> tuple[Link, ...]:
    """Links from typed ids. Where a kind is None, its `old` links stay."""
    given = {kind: ids for kind, ids in zip(LinkKind, (caused_by, follows, relates_to), strict=True) if ids is not None}
    typed = [(kind, one) for kind, ids in given.items() for one in ([ids] if isinstance(ids, str | MemoryId) else ids)]
    kept = [link for link in old if link.kind not in given]
    return (*kept, *(Link(kind, MemoryId.parse(str(one))) for kind, one in typed))


class Strategy(StrEnum):
    SIMILARITY = "similarity"
    TEMPORAL = "temporal"
    CAUSAL = "causal"
    ANALOGICAL = "analogical"


class Period(NamedTuple):
    """From `start` up to, not including, `end`. Calendar time with no zone, as people write it."""

    start: datetime
    end: datetime

    def __str__(self) -> str:
        """ISO 8601, as precise as the period is."""
        length = self.end - self.start
        kept = 16 if length < timedelta(days=1) else 10 if length < timedelta(days=28) else 7
        return self.start.isoformat(" ")[: 4 if length >= timedelta(days=365) else kept]


@dataclass(frozen=True, slots=True)
class Weights:
    """The parts of the recall score. Only their proportions matter."""

    relevance: float = 0.5
    recency: float = 0.2
    importance: float = 0.2
    reinforcement: float = 0.1

    def __post_init__(self) -> None:
        parts = (self.relevance, self.recency, self.importance, self.reinforcement)
        if not all(0 <= part < 1e9 for part in parts) or not any(parts):
            raise BadRequest("Weights are numbers from 0 up, and at least one of them is above 0.")


class Memory(NamedTuple):
    """One version of a note, a passage of a document, or an insight."""

    id: MemoryId
    text: str
    scope: str
    recorded_at: float  # seconds since the epoch
    document: str = ""
    document_id: int = 0
    passage_id: int = 0  # of a note, its first
    page: int | None = None
    happened: Period | None = None
    importance: float = DEFAULT_IMPORTANCE
    tags: tuple[str, ...] = ()
    links: tuple[Link, ...] = ()
    valid_from: float | None = None
    valid_to: float | None = None  # set once a later version has replaced this one
    sources: tuple[MemoryId, ...] = ()  # what an insight rests on
    withdrawn: tuple[str, ...] = ()  # its sentences that the user has rejected or marked as superseded

    @property
    def since(self) -> float:
        """What its age counts from."""
        return self.recorded_at if self.valid_from is None else self.valid_from

    @property
    def details(self) -> list[str]:
        """Short phrases that say when, where and what it is, for a line beside the text."""
        found = [
            str(self.happened or ""),
            self.document if self.id.kind is MemoryKind.PASSAGE else "",
            f"page {self.page}" if self.page else "",
            f"derived from {', '.join(map(str, self.sources))}" if self.sources else "",
            f"scope {self.scope}" if self.scope else "",
            " ".join(f"#{tag}" for tag in self.tags),
            *(f"{link.kind.replace('_', ' ')} {link.target}" for link in self.links),
            "withdrawn in review" if self.withdrawn else "",
        ]
        return [phrase for phrase in found if phrase]

    @property
    def validity(self) -> str:
        """When this version held, in local time."""
        since, until = (f"{_local(at):%Y-%m-%d %H:%M}" if at else None for at in (self.valid_from, self.valid_to))
        return f"held from {since} until {until}" if until else f"holds since {since}"

    def to_json(self) -> dict[str, Any]:
        return {
            "id": str(self.id),
            "kind": self.id.kind.value,
            "derived": self.id.kind is MemoryKind.INSIGHT,
            "text": self.text,
            "scope": self.scope or None,
            "document": self.document or None,
            "page": self.page,
            "happened": str(self.happened) if self.happened else None,
            "recorded_at": _stamp(self.recorded_at),
            "valid_from": _stamp(self.valid_from),
            "valid_to": _stamp(self.valid_to),
            "importance": self.importance,
            "tags": list(self.tags),
            "links": [{"kind": link.kind.value, "target": str(link.target)} for link in self.links],
            "sources": [str(source) for source in self.sources],
            "withdrawn": list(self.withdrawn),
        }


class Recalled(NamedTuple):
    memory: Memory
    score: float
    relevance: float
    why: str = ""  # how it was reached: "cause of n4", "Acme → Birch", "recent"

    def to_json(self) -> dict[str, Any]:
        scores = {"score": round(self.score, 4), "relevance": round(self.relevance, 4)}
        return self.memory.to_json() | scores | {"why": self.why}


class Resolution(StrEnum):
    """A kept side rejects the other for all time. A superseded side still answers as of earlier dates."""

    KEEP_FIRST = "keep_first"
    KEEP_SECOND = "keep_second"
    KEEP_BOTH = "keep_both"
    FIRST_SUPERSEDED = "first_superseded"
    SECOND_SUPERSEDED = "second_superseded"


class Side(NamedTuple):
    memory: Memory
    sentence_id: int
    quote: str


class Contradiction(NamedTuple):
    """`first` is the side that was recorded earlier."""

    id: int
    first: Side
    second: Side

    def to_json(self) -> dict[str, Any]:
        first, second = ({"quote": side.quote} | side.memory.to_json() for side in (self.first, self.second))
        return {"id": self.id, "first": first, "second": second}


class Reflection(NamedTuple):
    """What one run added."""

    insights: tuple[Memory, ...]
    contradictions: tuple[Contradiction, ...]

    def to_json(self) -> dict[str, Any]:
        return {
            "insights": [insight.to_json() for insight in self.insights],
            "contradictions": [contradiction.to_json() for contradiction in self.contradictions],
        }


def _local(seconds: float) -> datetime:
    known = max(seconds, 86_400)  # Windows has no local time before 1970
    return datetime.fromtimestamp(known) + timedelta(seconds=seconds - known)


def _stamp(seconds: float | None) -> str | None:
    if seconds is None:
        return None
    return (datetime(1970, 1, 1) + timedelta(seconds=seconds)).isoformat(timespec="seconds") + "Z"
