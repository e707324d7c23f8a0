"""Where a freely worded question has its gap, and whether it describes something on the way there."""

import re
from dataclasses import dataclass
from itertools import takewhile

from hillock_desktop.answering.reasoning import english, values
from hillock_desktop.answering.reasoning.links import is_plain_word
from hillock_desktop.answering.reasoning.skeleton import Skeleton
from hillock_desktop.extraction.lexicon import PREPOSITIONS, words

_ASKING = words("what which who whom where when how")
_OPENS_A_CLAUSE = words("that who which ,")
_CLAUSE = re.compile(r"\b(?:the|an?) (?:\S+ ){1,5}?(?:that|who|which|whom|whose|(?:of|after|in|for) which) ")
_INDEFINITE = re.compile(r"§.* (?:(?:an?|this) [a-z\d]|the [a-z]+ [a-z]+ed by$)")
_EMPTY_NOUNS = words("name type kind sort else other")


@dataclass(frozen=True, slots=True)
class Focus:
    """ "... from a film that is based on what book?" asks for a book, that something is based on."""

    kind: str
    tail: frozenset[str]  # the roots of the words next to a gap that is not at the front
    is_nested: bool  # the gap belongs to something that the question describes by way of a name
    is_roundabout: bool  # it has a relative clause, or its gap is not at the front


def focus(skeleton: Skeleton) -> Focus | None:
    tokens = skeleton.words
    at = _gap(tokens)
    if at is None:
        return None
    kind = _kind(tokens[at + 1 :]) if tokens[at] in ("what", "which") else ""
    is_fronted = at <= 1
    before = [] if is_fronted else list(takewhile(lambda token: token not in _OPENS_A_CLAUSE, reversed(tokens[:at])))
    leading = [token for token in before[:5] if is_plain_word(token)][:1]
    tail = english.roots(" ".join((*leading, kind))) if leading else set()
    body = " ".join(tokens[at + 1 :] if is_fronted else tokens[:at])
    has_clause = bool(_CLAUSE.search(body))
    anchors = [name for name in skeleton.names if not name.text.islower() and not values.is_nationality(name.text)]
    is_nested = bool(anchors) and "§" in body and (has_clause or (not is_fronted and bool(_INDEFINITE.search(body))))
    return Focus(kind, frozenset(tail), is_nested, has_clause or not is_fronted)


def _gap(tokens: tuple[str, ...]) -> int | None:
    """The opening question word, or else the last one that does not open a relative clause."""
    for at, token in enumerate(tokens[:2]):
        if token in _ASKING and (at == 0 or tokens[0] in PREPOSITIONS):
            return at
    found = None
    for at, token in enumerate(tokens):
        following = tokens[at + 1] if at + 1 < len(tokens) else ""
        is_relative = token not in ("what", "how") and following not in ("", "else")
        if token == "which" and following not in english.AUXILIARIES and not english.is_past(following):
            is_relative = following in ("the", "a", "an", "he", "she", "it", "they")
        if token in _ASKING and not is_relative:
            found = at
    return found


def _kind(after: tuple[str, ...]) -> str:
    """The head noun of the phrase that a question word opens."""
    tokens = list(after)
    if tokens[:1] and tokens[0] in english.BE:
        tokens = tokens[2:] if tokens[1:2] == ["the"] else []
    while len(tokens) > 2 and tokens[0] in _EMPTY_NOUNS and tokens[1] == "of":
        tokens = tokens[3:] if tokens[2] == "the" else tokens[2:]
    noun = ""
    for number, token in enumerate(tokens):
        following = tokens[number + 1] if number + 1 < len(tokens) else ""
        is_verb = (noun or following in PREPOSITIONS) and (
            english.is_past(token) or token.endswith("ly") or (token.endswith("s") and following in ("the", "a", "an"))
        )
        if is_verb or token in english.NEVER_A_VERB or token in (",", "'s", "currently"):
            break
        noun = token if is_plain_word(token) else noun
    return "" if noun in _EMPTY_NOUNS else noun
