"""What has to be read with a sentence: its exception, the section that it points to, the meaning of its terms."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from hillock_desktop.domain.blocks import Kind
from hillock_desktop.domain.documents import Passage, Sentence
from hillock_desktop.store import passages, references
from hillock_desktop.store.fulltext import quoted
from hillock_desktop.store.vault import Vault

CONDITION = re.compile(
    r"(?i)\b(?:provided(?:, however,)? that|only if|(?:so|as) long as|unless|subject to|except|if)\b"
)
_EXCEPTION = re.compile(
    r"(?:However|But|Except|Unless|Notwithstanding|Provided)\b|Th(?:is|ese|at|e foregoing)\b.{0,40}\bnot apply\b"
)
_REFERENCE = re.compile(r"\b(?:[Ss]ection|[Cc]lause|[Aa]rticle|[Pp]aragraph)s? (\d+(?:\.\d+)*)\b(?! of (?!this\b))")
_TERM = re.compile(r"(?:[Tt]he |[Aa]n? )?((?:[A-Z][a-z]+[ -]?){1,4})")
_SET_ELSEWHERE = re.compile(
    r"\b(?:meanings?|defined|specified|set out|stated)\b[^.;]{0,60}?\b(?:on|in) (?:the|an?) ((?:[A-Z][a-z]+ ?){1,3})"
)


@dataclass(frozen=True, slots=True)
class Proviso:
    passage: Passage
    sentence: Sentence
    role: str


@dataclass(frozen=True, slots=True)
class Placeholder:
    term: str
    set_in: str


def of(vault: Vault, passage: Passage, sentence: Sentence) -> Iterator[Proviso]:
    if sentence.kind is Kind.ROW:
        return
    near = [passage, *passages.load(vault, [passage.id + 1] if sentence is passage.sentences[-1] else [])]
    for own in near:
        for other in own.sentences:
            follows = own.document_id == passage.document_id and 0 < other.ordinal - sentence.ordinal <= 2
            if follows and other.block == sentence.block and _EXCEPTION.match(other.text):
                yield Proviso(own, other, "exception")
            elif follows and other.ordinal == sentence.ordinal + 1 and re.match(r"Yes ?[☐☒]|[☐☒] ?Yes", other.text):
                yield Proviso(own, other, "ticked box")
    for reference in list(_REFERENCE.finditer(sentence.text))[:2]:
        target = references.section(vault, passage, reference[1])
        if target and target.headings != passage.headings[: len(target.headings)]:
            body = [other for other in target.sentences if other.kind is not Kind.HEADING]
            yield from (Proviso(target, other, reference[0]) for other in body[:1])


def term(answer: str) -> str | None:
    """Where the answer is nothing but words with capitals, as defined terms are."""
    found = _TERM.fullmatch(answer)
    return found[1].strip() if found else None


def definition(vault: Vault, passage: Passage, name: str) -> Proviso | None:
    defines = re.compile(rf"^\W*(?:\S+ )?[\"“']?{name}[\"”']? (?:means|shall mean|refers to)\b|[\"“]{name}[\"”]\)")
    for other in references.holding(vault, passage.document_id, quoted(name), 40):
        for sentence in other.sentences:
            if other.part == passage.part and defines.search(sentence.text):
                return Proviso(other, sentence, "definition")
    return None


def placeholder(vault: Vault, passage: Passage, name: str) -> Placeholder | None:
    """A term that the document leaves to be filled in elsewhere, such as on a cover page."""
    for other in references.holding(vault, passage.document_id, "capitalized OR capitalised OR variables"):
        if place := _SET_ELSEWHERE.search(other.text):
            return None if definition(vault, passage, name) else Placeholder(name, place[1].strip())
    return None
