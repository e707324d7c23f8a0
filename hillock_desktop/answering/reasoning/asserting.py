"""A denied, planned or merely reported statement never answers as a true one."""

import re
from collections.abc import Sequence

from hillock_desktop.answering.reasoning import english
from hillock_desktop.answering.reasoning.links import by_verb
from hillock_desktop.domain.facts import Fact, Qualifier
from hillock_desktop.domain.predicates import IS, PREDICATES
from hillock_desktop.domain.questions import NEGATION
from hillock_desktop.domain.words import WORD
from hillock_desktop.extraction.lexicon import words

REPORTED = "The closest passage only reports that somebody says so."

_BELIEVING = english.roots("think claim allege suspect speculate guess")
_REPORTING = english.roots(
    """believe think say claim allege report argue suggest accuse according rumour rumor suppose suspect deny assert
    contend insist tell speculate"""
)
_PLANNING = english.roots(
    """plan intend propose expect hope want aim try attempt seek consider likely possible possibly probably potential
    estimate predict forecast announce offer threaten promise agree decide refuse fail go state reportedly allegedly"""
)
_DISPUTING = english.roots("dispute contest reject doubt false untrue wrong unconfirmed")
_SAYING = english.roots("say tell")
_NAMED_SPEAKER = re.compile(r"[A-Z]\w+\.? [A-Z]\w+ (?:said|told)\b")
_CONDITIONS = english.MODALS | words("if unless when whether")
_NOT_YET = Qualifier.HEDGED | Qualifier.CONDITIONAL | Qualifier.FUTURE
_DOUBT = re.compile(
    r"(?i)\b(?:if|unless|perhaps|maybe|(?:report|alleg|suppos|purport)edly|(?:possi|proba)bly|nearly|almost)\b"
)


def objection(question: str, facts: Sequence[Fact], quote: str) -> str | None:
    """`facts` are the quote's statements of what was asked. The parser errs, so the quote has to show the cue too."""
    tokens, asked = WORD.findall(question.lower()), english.roots(question)
    if not facts:
        return None
    if (
        all(fact.qualifiers & (Qualifier.NEGATED | Qualifier.CONDITIONAL) == Qualifier.NEGATED for fact in facts)
        and " until " not in quote
        and NEGATION.search(quote)
        and not NEGATION.search(question)
    ):
        return "The closest passage denies it."
    # Such a question asks about what is possible, planned or said.
    if asked & (_REPORTING | _PLANNING) or not _CONDITIONS.isdisjoint(tokens[tokens[0] == "when" :]):
        return None
    if all(fact.qualifiers & Qualifier.ATTRIBUTED for fact in facts) and _is_hearsay(quote):
        return REPORTED
    if all(_is_only_possible(fact, quote, _asks_what_happened(tokens)) for fact in facts):
        return "The closest passage says only that it may or will happen."
    return None


def is_somebodys_belief(question: str, holding: Sequence[Fact]) -> bool:
    """Whether the answer stands only inside "Jo thinks ...", and the question is not about what she thinks."""
    is_belief = bool(holding) and all(english.root(fact.predicate) in _BELIEVING for fact in holding)
    return is_belief and english.roots(question).isdisjoint(_REPORTING | _BELIEVING)


def is_asked(fact: Fact, question: str) -> bool:
    """Whether the question uses the fact's verb and one of its ends."""
    tokens, asked = WORD.findall(question.lower()), english.roots(question)
    if fact.predicate == IS or asked.isdisjoint(english.roots(f"{fact.subject} {fact.object}")):
        return False
    if fact.predicate not in PREDICATES:
        verb = english.verb_of(fact.predicate)
        is_state = fact.predicate.endswith((" be", " become")) and tokens[1:2] == ["is"]
        return is_state or bool(verb and verb.root in asked)
    verbs = (english.verb(tokens[at : at + length]) for at in range(len(tokens)) for length in (1, 2))
    return any(hop.predicate == fact.predicate for verb in verbs if verb for hop in by_verb("", verb, True).hops)


def _is_hearsay(quote: str) -> bool:
    """What a named person said, undisputed, is how minutes record things. The reply shows who said it."""
    cues = (_REPORTING | _DISPUTING) & english.roots(quote)
    return bool(cues) and not (_NAMED_SPEAKER.search(quote) and cues <= _SAYING)


def _is_only_possible(fact: Fact, quote: str, is_past: bool) -> bool:
    """Asked in the present, "will pay if" and "may end" are how a contract answers."""
    wording = fact.predicate.split()
    if not is_past:
        is_supposed = wording[0] in ("would", "might") and bool(fact.qualifiers & Qualifier.CONDITIONAL)
        return (
            is_supposed or wording == ["might", "be"] or (wording[-1] == "become" and bool(fact.qualifiers & _NOT_YET))
        )
    has_cue = (
        ("to" in wording[:-1] and wording[0] not in ("decided", "chose"))
        or not english.MODALS.isdisjoint(wording)
        or _DOUBT.search(quote)
    )
    return bool(fact.qualifiers & _NOT_YET and (has_cue or wording[0] == "considered"))


def _asks_what_happened(tokens: list[str]) -> bool:
    if tokens[0] in ("has", "have") or "did" in tokens:
        return True
    return not any(word in ("is", "are", "do", "does") for word in tokens) and any(map(english.is_past, tokens))
