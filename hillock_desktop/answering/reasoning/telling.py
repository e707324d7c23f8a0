"""Turning what a walk found into a reply."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from hillock_desktop.answering.reasoning import english
from hillock_desktop.domain.facts import Entity, Fact, Standing
from hillock_desktop.domain.predicates import BORN_ON, DIED_ON, FOUNDED_ON, IS, NATIONALITY, PREDICATES, RELEASED_ON
from hillock_desktop.domain.replies import Citation, Reply, Status

_PHRASES = {
    IS: "{} is {}",
    BORN_ON: "{} was born {when} {}",
    DIED_ON: "{} died {when} {}",
    FOUNDED_ON: "{} was founded {when} {}",
    RELEASED_ON: "{} was released {when} {}",
    NATIONALITY: "{} is {}",
    "father": "{}’s father is {}",
    "mother": "{}’s mother is {}",
    "married to": "{} married {}",
    "capital of": "{} is the capital of {}",
}
_ACTIVE = ("died", "studied", "works", "lives", "stars", "won", "acquired")
_LASTING = ("based", "located", "led", "owned", "made", "part", "also", "named", "buried")


@dataclass(frozen=True, slots=True)
class Node:
    """A name or value that a walk has reached, with everything that shows it."""

    text: str
    entity: Entity | None = None
    citations: tuple[Citation, ...] = ()
    statements: tuple[str, ...] = ()
    path: tuple[int, ...] = ()
    confidence: float = 1.0
    disputed: bool = False  # on the way here, another document gave another value


def statement(fact: Fact) -> str:
    first = fact.predicate.split()[0]
    if fact.predicate in _PHRASES:
        names_a_day = sum(word.strip(",.")[:1].isdigit() for word in fact.object.split()) > 1
        text = _PHRASES[fact.predicate].format(fact.subject, fact.object, when="on" if names_a_day else "in")
    else:
        copula = "" if fact.predicate not in PREDICATES or first in _ACTIVE else "is " if first in _LASTING else "was "
        copula = "is a " if copula == "was " and fact.predicate.endswith(" of") else copula
        text = f"{fact.subject} {copula}{fact.label} {fact.object}"
    time = f" ({fact.time})" if fact.time and fact.time not in fact.object else ""
    return (
        f"{text[0].upper()}{text[1:]}{time}{', as you corrected it' * (fact.standing is Standing.CORRECTED)}".rstrip(
            "."
        )
        + "."
    )


def joined_citations(citations: Iterable[Citation]) -> tuple[Citation, ...]:
    distinct: dict[tuple[int, str], Citation] = {}
    for citation in citations:
        distinct.setdefault((citation.document_id, citation.quote), citation)
    return tuple(distinct.values())


def answered(answer: str, nodes: Sequence[Node], lead: str | None = None) -> Reply:
    """The answer, then each step that led to it. The last step's evidence is cited first."""
    statements = list(dict.fromkeys(text for node in nodes for text in node.statements))
    lead = ("" if len(statements) == 1 else f"{answer[0].upper()}{answer[1:].rstrip('.')}.") if lead is None else lead
    return Reply(
        Status.ANSWERED,
        " ".join(filter(None, (lead, *statements))),
        answer,
        min(node.confidence for node in nodes),
        joined_citations(citation for node in nodes for citation in node.citations),
        entities=tuple(dict.fromkeys(id_ for node in nodes for id_ in node.path)),
    )


def gathered(nodes: Sequence[Node], counted: bool = False) -> Reply:
    values = list(dict.fromkeys(node.text for node in nodes))
    if len(values) > 1 and any(node.disputed for node in nodes):
        sides = [replace(node, citations=_marked(node)) for node in nodes]
        reply = answered(english.listed(values, "or"), sides, "The documents disagree.")
        return replace(reply, status=Status.CONFLICT)
    if counted:
        lead = f"The documents name {len(values)}: {english.listed(values)}. There may be others that they do not name."
        return answered(f"{len(values)} ({english.listed(values)})", nodes, lead)
    return answered(english.listed(values), nodes)


def _marked(side: Node) -> tuple[Citation, ...]:
    return replace(side.citations[0], role=side.text), *side.citations[1:]
