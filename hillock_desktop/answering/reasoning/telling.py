"""Turning what a walk found into a reply."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from hillock_desktop.answering.reasoning import english
from hillock_desktop.domain.facts import Entity, Fact, Standing
from hillock_desktop.domain.predicates import BORN_ON, DIED_ON, FOUNDED_ON, IS, NATIONALITY, PREDICATES, RELEASED_ON
from hillock_desktop.domain.replies import Citation, Reply, Status

_PHRASES = {
    BORN_ON: "{} was born {when} {}",
    DIED_ON: "{} died {when} {}",
    FOUNDED_ON: "{} was founded {when} {}",
    RELEASED_ON: "{} was released {when} {}",
    "father": "{}’s father is {}",
    "mother": "{}’s mother is {}",
    "married to": "{} married {}",
    "capital of": "{} is the capital of {}",
}
_ACTIVE = ("died", "studied", "works", "lives", "stars", "won", "acquired")
_LASTING = ("based", "located", "led", "owned", "made", "part", "also", "named", "buried")


class Evidence(NamedTuple):
    """What shows one hop."""

    label: str  # short, to name the hop
    statement: str
    citations: tuple[Citation, ...]


@dataclass(frozen=True, slots=True)
class Node:
    """A name or value that a walk has reached, with the evidence of each hop on the way."""

    text: str
    entity: Entity | None = None
    hops: tuple[Evidence, ...] = ()
    path: tuple[int, ...] = ()
    confidence: float = 1.0
    disputed: bool = False  # on the way here, another document gave another value

    @property
    def document_id(self) -> int:
        return self.hops[-1].citations[0].document_id

    def then(self, text: str, entity: Entity | None, evidence: Evidence, confidence: float) -> "Node":
        path = (*self.path, entity.id) if entity else self.path
        return Node(text, entity, (*self.hops, evidence), path, self.confidence * confidence, self.disputed)


def statement(fact: Fact, quote: str = "") -> str:
    """A fact drops the tense and the article of a description, so those come from its sentence."""
    first, *_ = words = fact.predicate.split()
    if fact.predicate in (IS, NATIONALITY):
        tense = re.search(r"\b(?:is|are|was|were)\b", quote)
        article = re.search(rf"\b(?:an?|the) (?={re.escape(fact.object)})", quote) if fact.predicate == IS else None
        text = f"{fact.subject} {tense[0] if tense else 'is'} {article[0] if article else ''}{fact.object}"
    elif fact.predicate in _PHRASES:
        text = _PHRASES[fact.predicate].format(fact.subject, fact.object, when=_preposition(fact.object))
    elif fact.predicate in PREDICATES:
        copula = "" if first in _ACTIVE else "is " if first in _LASTING else "is a " if words[-1] == "of" else "was "
        text = f"{fact.subject} {copula}{fact.label} {fact.object}"
    elif words[-1] == "of" and not any(word in english.AUXILIARIES or english.is_past(word) for word in words):
        text = f"{fact.subject} is {fact.label} {fact.object}"
    elif named := re.search(rf"(?i)\bthe {re.escape(fact.predicate)} (of|for)\b", quote):
        text = f"The {fact.predicate} {named[1]} {fact.subject} is {fact.object}"
    elif not quote or re.search(rf"\b{re.escape(words[-1])} ", quote):
        text = f"{fact.subject} {fact.label} {fact.object}"
    else:
        text = f"{fact.subject}, {fact.label}: {fact.object}"
    if fact.time and fact.time not in fact.object and (fact.predicate != IS or fact.time[0].islower()):
        text += f" {fact.time}" if fact.time[0].islower() else f" {_preposition(fact.time)} {fact.time}"
    if fact.standing is Standing.CORRECTED:
        text += ", as you corrected it"
    return _sentence(text)


def _preposition(date: str) -> str:
    return "on" if re.search(r"\b\d\d?(?:st|nd|rd|th)?\b", date) else "in"


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:].rstrip('.')}."


def told(nodes: Iterable[Node]) -> tuple[str, tuple[Citation, ...]]:
    """Each hop once, in words and as citations. Where there are several, a citation's role names its hop."""
    hops = list(dict.fromkeys(hop for node in nodes for hop in node.hops))
    distinct: dict[tuple[int, str], Citation] = {}
    for label, _, (first, *others) in hops:
        for citation in (replace(first, role=label) if len(hops) > 1 else first, *others):
            known = distinct.setdefault((citation.document_id, citation.quote), citation)
            if known.role == "name" and citation.role:
                distinct[citation.document_id, citation.quote] = citation
    return " ".join(dict.fromkeys(hop.statement for hop in hops)), tuple(distinct.values())


def answered(answer: str, nodes: Sequence[Node], lead: str | None = None) -> Reply:
    """The answer, then each hop that led to it."""
    text, citations = told(nodes)
    if lead is None:
        lead = _sentence(answer) if len(nodes) > 1 or len(nodes[0].hops) > 1 else ""
    entities = tuple(dict.fromkeys(id_ for node in nodes for id_ in node.path))
    confidence = min(node.confidence for node in nodes)
    return Reply(Status.ANSWERED, f"{lead} {text}".strip(), answer, confidence, citations, entities=entities)


def gathered(nodes: Sequence[Node], counted: bool = False) -> Reply:
    values = list(dict.fromkeys(node.text for node in nodes))
    if any(node.disputed for node in nodes):
        sides = [replace(node, hops=(*node.hops[:-1], _side(node))) for node in nodes]
        return replace(answered("; ".join(values), sides, "The sources disagree."), status=Status.CONFLICT)
    if counted:
        lead = f"The documents name {len(values)}: {english.listed(values)}. There may be others that they do not name."
        return answered(f"{len(values)} ({english.listed(values)})", nodes, lead)
    return answered(english.listed(values), nodes)


def _side(node: Node) -> Evidence:
    last = node.hops[-1]
    return Evidence(node.text, f"{last.citations[0].document}: {last.statement}", last.citations)
