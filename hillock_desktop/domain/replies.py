"""Answers and refusals."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from hillock_desktop.domain.blocks import Mark

REFUSAL = "I do not have verified information about that."


class Status(StrEnum):
    ANSWERED = "answered"
    CONFLICT = "conflict"
    AMBIGUOUS = "ambiguous"
    REFUSED = "refused"


class Mode(StrEnum):
    STRICT = "strict"
    BALANCED = "balanced"
    CONVERSATIONAL = "conversational"


@dataclass(frozen=True, slots=True)
class Citation:
    document: str
    page: int | None
    section: str | None
    quote: str
    document_id: int = 0
    sentence_ids: tuple[int, ...] = ()
    span: tuple[int, int] | None = None  # the answering words within the quote
    marks: Mark = Mark.NONE
    place: str = ""  # a slide, a sheet and row, or a printed page number
    role: str = ""  # why it is cited, where that needs saying: "header", "scale", "exception", a hop, a side's value

    def to_json(self) -> dict[str, Any]:
        required = {"document": self.document, "page": self.page, "section": self.section, "quote": self.quote}
        marks = [str(mark.name).lower() for mark in self.marks]
        optional = {"place": self.place, "role": self.role, "marks": marks}
        return required | {key: value for key, value in optional.items() if value}


@dataclass(frozen=True, slots=True)
class Step:
    """One stage of answering, for "Why?" and /debug."""

    name: str
    elapsed_ms: float
    scores: tuple[tuple[str, float], ...] = ()  # a candidate or a signal, and its score


@dataclass(frozen=True, slots=True)
class Reply:
    status: Status
    text: str
    answer: str | None = None
    confidence: float = 0.0
    citations: tuple[Citation, ...] = ()
    reason: str | None = None
    closest: tuple[Citation, ...] = ()
    read_as: str | None = None  # the question as it was understood, where that differs from what was typed
    choices: tuple[str, ...] = ()  # when ambiguous: the question, once for each reading
    suggestions: tuple[str, ...] = ()  # next questions that have answers
    entities: tuple[int, ...] = ()  # the answer's path through the graph
    worded: bool = False  # `text` is a language model's, and has passed the check
    notice: str | None = None  # why the wording that was asked for is not there
    trace: tuple[Step, ...] = ()
    elapsed_ms: float = 0.0

    @property
    def has_answer(self) -> bool:
        return self.status in (Status.ANSWERED, Status.CONFLICT)

    def to_json(self) -> dict[str, Any]:
        optional: dict[str, Any]
        optional = {"read_as": self.read_as, "choices": list(self.choices), "suggestions": list(self.suggestions)}
        optional |= {"worded": self.worded, "notice": self.notice}
        return {
            "status": self.status.value,
            "answer": self.answer,
            "text": self.text,
            "confidence": round(self.confidence, 3),
            "reason": self.reason,
            "closest": [citation.to_json() for citation in self.closest],
            "citations": [citation.to_json() for citation in self.citations],
            "elapsed_ms": round(self.elapsed_ms, 1),
        } | {key: value for key, value in optional.items() if value}


def refusal(reason: str, closest: tuple[Citation, ...] = ()) -> Reply:
    return Reply(Status.REFUSED, REFUSAL, reason=reason, closest=closest)
