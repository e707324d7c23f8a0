"""A question with each name folded into one token, so that a title like "Who Killed Bambi?" is not grammar."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from hillock_desktop.domain.facts import Entity, EntityKind, Naming
from hillock_desktop.domain.names import name_key
from hillock_desktop.domain.words import FUNCTION_WORDS
from hillock_desktop.extraction.lexicon import OFFICES

NAME = r"§\d+"
_TOKEN = re.compile(r"['’][sS]\b|[^\W_]+(?:[-.,][^\W_]+)*|[,:;]|(?<=s)['’](?!\w)|^['’](?= )")
_INSIDE_A_NAME = re.compile(r"[ .:!&-]*|'S |’S | (?:de|del|da|di|van|von|der|la|le|y) ")
_QUALIFIER = re.compile(r" ?\([^()]{1,60}\)")
_DOMINANCE = 4  # times as many facts as any namesake


@dataclass(frozen=True, slots=True)
class Skeleton:
    question: str
    words: tuple[str, ...]  # in lower case; the nth name is "§n"
    spans: tuple[tuple[int, int], ...]
    names: tuple[Naming, ...]

    @property
    def text(self) -> str:
        return " ".join(self.words)

    def name(self, token: str) -> Naming:
        return self.names[int(token[1:])]

    def spelt(self, text: str) -> str:
        """A stretch of `text`, with its names back."""
        joined = re.sub(r" ('s|[,:;])(?= |$)", r"\1", text)
        return re.sub(NAME, lambda token: self.name(token[0]).text, joined)

    def with_words(self, first: int, last: int, text: str) -> str:
        """The question with `words[first:last]` replaced."""
        return self.question[: self.spans[first][0]] + text + self.question[self.spans[last - 1][1] :]


def fold(question: str, namings: Sequence[Naming]) -> Skeleton:
    names = _merged(question, [naming for naming in namings if _is_name(naming, question)])
    words: list[str] = []
    spans: list[tuple[int, int]] = []
    at = 0
    for number, name in enumerate([*names, None]):
        for token in _TOKEN.finditer(question[at : name.start if name else None]):
            words.append("'s" if token[0][0] in "'’" else token[0].lower())
            spans.append((at + token.start(), at + token.end()))
        if name:
            words.append(f"§{number}")
            spans.append((name.start, name.end))
            at = name.end
    if words[1:2] == ["'s"] and words[0] in ("who", "what", "where", "when"):
        words[1] = "is"
    return Skeleton(question, tuple(words), tuple(spans), tuple(names))


def _is_name(naming: Naming, question: str) -> bool:
    """Where the writer uses capitals, words without one are not a name, even if a document has them as its title."""
    if naming.start == 0 and naming.text.split()[0].lower() in FUNCTION_WORDS - {"the", "a"}:
        return False
    is_common = all(entity.kind is EntityKind.CONCEPT for entity in naming.entities)
    if naming.start == 0 and is_common and naming.text[1:].islower() and not any(map(str.isdigit, naming.text)):
        return False
    if naming.text.isupper() and naming.text.lower() in OFFICES:
        return False
    if naming.text.islower() and not any(map(str.isdigit, naming.text)):
        return question[1:].islower() and any(entity.kind is not EntityKind.CONCEPT for entity in naming.entities)
    return True


def _merged(question: str, namings: list[Naming]) -> list[Naming]:
    """Names that touch are one longer name that the graph does not know. A bracket after a name belongs to it."""
    names: list[Naming] = []
    for naming in namings:
        if names and naming.start < names[-1].end:
            continue
        if names and _INSIDE_A_NAME.fullmatch(question, names[-1].end, naming.start):
            start = names.pop().start
            naming = Naming(start, naming.end, question[start : naming.end], ())
        if bracket := _QUALIFIER.match(question, naming.end):
            naming = replace(naming, end=bracket.end(), text=question[naming.start : bracket.end()])
        names.append(replace(naming, entities=_likeliest(naming)))
    return names


def _likeliest(naming: Naming) -> tuple[Entity, ...]:
    """Namesakes stay unless one has exactly this name, or the documents are mostly about one."""
    if len(naming.entities) < 2:
        return naming.entities
    found = [entity for entity in naming.entities if entity.kind is not EntityKind.CONCEPT] or list(naming.entities)
    key = name_key(naming.text)
    exact = [entity for entity in found if name_key(entity.name) == key and (entity.is_topic or " " in key)]
    found = sorted(exact or found, key=lambda entity: -entity.facts)
    if len(found) > 1 and found[0].facts >= _DOMINANCE * max(found[1].facts, 3):
        return (found[0],)
    return tuple(found)
