"""A reader often stops in the middle of a list. This finds the rest."""

import re

from hillock_desktop.domain.blocks import Kind
from hillock_desktop.domain.documents import Passage, Sentence
from hillock_desktop.domain.questions import Question, Wants

_PLURAL = re.compile(
    r"(?i)^(?:list|name)\b|\b(?:what|which|who) (?:are|were)\b|\b(?:what|which) (?:[\w-]+ ){0,3}?"
    r"(?!\w+[siu]s\b|is\b|was\b|does\b|has\b)[a-z]{3,}s (?:of |do|did|can|must|may|should|are|were|is|will|ha)"
)
_WORD = r"(?!(?:and|or|which|who|that|but|with|while|as|is|are|was|were)\b)[^\s,;:()]+"
_ITEM = rf"{_WORD}(?: {_WORD}){{0,5}}(?: ?\([^()]*\))?"
_REST = re.compile(rf"(?: ?\([^()]*\))?(?:[,;] {_ITEM}){{0,15}}[,;]? (?:and|or|and/or) {_ITEM}(?=[;:,]|$)")
_EARLIER = re.compile(
    r"(?<![\w-])(?:(?!(?:of|for|to|in)\b)[\w-]+, ){1,12}(?:[\w-]+ )?(?:and|or) (?:other |the |an? )?$"
)
_NUMBERED = re.compile(r"\((?:[a-z]|[ivx]+|\d+)\) ")


def wants_list(question: Question) -> bool:
    return question.wants in (Wants.THING, Wants.PERSON) and bool(_PLURAL.search(question.ask))


def widened(question: Question, text: str, start: int, end: int) -> tuple[int, int]:
    """The whole of the enumeration that `text[start:end]` opens or closes."""
    if wants_list(question) and (earlier := _EARLIER.search(text, max(0, start - 200), start)):
        return earlier.start(), end
    if question.wants not in (Wants.THING, Wants.PERSON) or re.search(r"\b(?:and|or)\b", text[start:end]):
        return start, end
    markers = list(_NUMBERED.finditer(text))
    if wants_list(question) and len(markers) > 1 and markers[0].start() <= end and start <= markers[-1].end():
        return min(start, markers[0].start()), len(text.rstrip("."))
    rest = _REST.match(text, end, end + 400)
    if rest and (wants_list(question) or "," in text[start:end]):
        return start, len(text[: rest.end()].rstrip("."))
    return start, end


def items(question: Question, passage: Passage, sentence: Sentence, following: list[Passage]) -> list[Sentence]:
    """The items of the list that the sentence introduces or belongs to, where the question asks for several."""
    if not wants_list(question) or not (sentence.kind is Kind.ITEM or sentence.text.endswith(":")):
        return []
    run = [each for own in (passage, *following) for each in own.sentences]
    if sentence not in run:
        return []
    first = last = run.index(sentence) + (sentence.kind is not Kind.ITEM)
    while first and run[first - 1].kind is Kind.ITEM and not run[first - 1].text.endswith(":"):
        first -= 1
    while last < len(run) and run[last].kind is Kind.ITEM:
        last += 1
    is_introduced = first > 0 and run[first - 1].text.endswith(":")
    return run[first:last] if is_introduced and last - first > 1 else []
