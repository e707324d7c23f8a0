"""Saved conversations, and how a reply reads when it is copied or exported."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from hillock_desktop.domain.blocks import Mark
from hillock_desktop.domain.replies import Citation, Reply

WITHDRAWN = "This answer is gone, because a document that it quoted was removed, changed or moved to another scope."
NOT_AN_ANSWER = "Closest passages, not an answer"

MARK_NAMES = {
    Mark.OCR: "read by OCR",
    Mark.PROPOSED: "proposed text",
    Mark.STRUCK: "struck out",
    Mark.AMENDED: "amended",
    Mark.COMMENT: "comment",
}


@dataclass(frozen=True, slots=True)
class Conversation:
    id: int
    title: str  # its first question
    updated_at: float


class Notes(NamedTuple):
    """How many notes a view holds. There can be too many to list just to see whether one has gone."""

    number: int = 0
    last_id: int = 0


class Response(NamedTuple):
    """A reply, with the document that gave it where the question was put to each."""

    reply: Reply
    document: str = ""
    document_id: int = 0


@dataclass(frozen=True, slots=True)
class Turn:
    question: str
    responses: tuple[Response, ...] = ()  # none, once the sources are erased
    id: int = 0


def position(citation: Citation) -> str:
    """Where in its document a quote stands."""
    page = f"p. {citation.page}" if citation.page else ""
    return " · ".join(part for part in (page, citation.place, citation.section) if part)


def reference(citation: Citation) -> str:
    parts = (citation.document, position(citation), *(MARK_NAMES[mark] for mark in citation.marks))
    return " · ".join(part for part in parts if part)


def with_citations(reply: Reply) -> str:
    """Plain text, for the clipboard."""
    quotes = (f"“{citation.quote}” ({reference(citation)})" for citation in reply.citations)
    return "\n\n".join(part for part in (reply.text, reply.reason, *quotes) if part)


def to_markdown(turns: Iterable[Turn]) -> str:
    paragraphs = []
    for turn in turns:
        paragraphs.append(f"## {_literal(turn.question)}")
        if not turn.responses:
            paragraphs.append(f"*{WITHDRAWN}*")
        for reply, document, _ in turn.responses:
            if document:
                paragraphs.append(f"### {_literal(document)}")
            paragraphs += [_literal(text) for text in (reply.text, reply.reason) if text]
            if reply.closest:
                paragraphs.append(f"*{NOT_AN_ANSWER}:*")
            for citation in reply.citations + reply.closest:
                paragraphs.append(f"> {_literal(citation.quote)}\n>\n> — {_literal(reference(citation))}")
    return "\n\n".join(paragraphs) + "\n"


def _literal(text: str) -> str:
    """A quoted image link or tag would otherwise make a Markdown viewer fetch it."""
    escaped = re.sub(r"[\\`*_\[\]<>&#|~$]|^[-+]", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^(\d+)([.)] )", r"\1\\\2", escaped)
