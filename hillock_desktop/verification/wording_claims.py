"""Whether a wording keeps who did what to whom, and every "not", "may" and "if". Entailment alone misses these."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, islice
from typing import TYPE_CHECKING

from hillock_desktop.domain.words import fold

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

MOST_SWAPS = 6
_DENIALS = frozenset({"not", "no", "never", "neither", "nor", "none", "nobody", "nothing", "without", "cannot"})
_HEDGES = frozenset(
    {"may", "might", "could", "can", "possibly", "probably", "perhaps", "likely", "allegedly", "reportedly"}
)
_CONDITIONS = frozenset({"if", "unless", "provided", "except", "until"})
# Other ways to say each, where the verb is the same.
_ALSO_DENIALS = _DENIALS | {
    "unable",
    "fail",
    "refuse",
    "decline",
    "prohibit",
    "forbid",
    "ban",
    "bar",
    "exclude",
    "deny",
}
_ALSO_HEDGES = _HEDGES | {"allow", "permit", "entitle", "able", "free", "right", "possible", "allege", "report"}
_ALSO_CONDITIONS = _CONDITIONS | {"when", "only", "long", "once", "without", "before", "who", "that", "case"}
# Words that set a bound, which a wording may not bring in unless the evidence has one that points the same way.
_BOUNDS = (
    {"only", "solely", "exclusively", "just", "alone"},
    {"all", "always", "every", "each", "any", "per", "entire", "whole"},
    {"before", "until", "till", "prior", "by", "within", "end", "expire", "earlier"},
    {"after", "since", "following", "subsequent", "later", "from", "once", "because"},
    {"more", "above", "over", "exceed", "least", "minimum", "greater"},
    {"less", "fewer", "below", "under", "up", "maximum", "within"},
)
_BOUNDING = {"only", "solely", "all", "always", "before", "until", "after", "since", "above", "below", "less", "fewer"}
_PARTS = ("nsubj", "nsubjpass", "dobj", "attr", "acomp", "dative", "advmod", "preconj")


def altered(statement: Doc, proof: Doc) -> str | None:
    """Compares each verb of the statement with the same verb in the evidence. One use that agrees is enough."""
    said = {token.lemma_.lower() for token in statement}
    shown = {form for token in proof for form in (token.lower_, token.lemma_.lower())}
    bounding = {token.lower_ for token in statement} & _BOUNDING
    if any(bound & bounding and not bound & shown for bound in _BOUNDS):
        return "bound"
    for verb in _verbs(statement):
        same = [other for other in _verbs(proof) if other.lemma_.lower() == verb.lemma_.lower()]
        faults = [_difference(verb, other, said) for other in same]
        if faults and all(faults):
            return faults[0]
    return None


def swaps(statement: Doc) -> list[str]:
    """The statement with two of its noun phrases traded, for each pair that is not merely listed together."""
    chunks = [chunk for chunk in statement.noun_chunks if chunk.root.pos_ != "PRON"]
    pairs = ((a, b) for a, b in combinations(chunks, 2) if _first_of_list(a.root) != _first_of_list(b.root))
    text = statement.text
    return [
        text[: a.start_char] + b.text + text[a.end_char : b.start_char] + a.text + text[b.end_char :]
        for a, b in islice(pairs, MOST_SWAPS)
    ]


def _verbs(text: Doc) -> Iterator[Token]:
    return (token for token in text if token.pos_ == "VERB" and token.lemma_ not in ("be", "have", "do"))


def _difference(verb: Token, original: Token, said: set[str]) -> str | None:
    around = _qualifiers(original)
    is_denied = bool(_qualifiers(verb) & _DENIALS)
    # Evidence can say "not" in many ways and places. Where it has one, entailment judges a wording's new "not".
    has_denial = any(token.lemma_.lower() in _ALSO_DENIALS for token in original.doc)
    if (around & _DENIALS and not is_denied) or (is_denied and not has_denial):
        return "negation"
    if around & _HEDGES and not around & _DENIALS and not said & _ALSO_HEDGES:
        return "hedge"
    if around & _CONDITIONS and not said & _ALSO_CONDITIONS:
        return "condition"
    link = _link(verb)
    if link and any(_link(child) == link and child.lemma_ == verb.head.lemma_ for child in original.children):
        return "roles"  # "A because B" has become "B because A"
    now, before = _roles(verb), _roles(original)
    for one, other in combinations(now.keys() & before.keys(), 2):
        if (now[one] - before[one]) & before[other] and (now[other] - before[other]) & before[one]:
            return "roles"
    return None


def _link(verb: Token) -> str | None:
    return next((word.lower_ for word in verb.children if word.dep_ == "mark" and verb.dep_ == "advcl"), None)


def _qualifiers(verb: Token) -> set[str]:
    """The small words that bear on a verb: its own, its parts', and those of a verb that governs it."""
    words = {child.lemma_.lower() for child in verb.children if child.dep_ in ("neg", "aux", "cc", *_PARTS)}
    for child in verb.children:
        if child.dep_ in _PARTS:
            words |= {word.lower_ for word in child.children if word.dep_ in ("det", "preconj", "neg")}
        elif child.dep_ == "advcl":
            words |= {word.lower_ for word in child.children if word.dep_ == "mark"}
    shares_subject = verb.dep_ == "conj" and not any(
        child.dep_ in ("nsubj", "nsubjpass", "aux") for child in verb.children
    )
    if verb.dep_ in ("xcomp", "acomp") or (shares_subject and verb.tag_ in ("VB", "VBN")):
        words |= _qualifiers(verb.head)
    if verb.dep_ == "xcomp" and verb.head.lemma_ in ("fail", "refuse", "decline"):
        words.add("not")
    return words | ({"without"} if verb.dep_ == "pcomp" and verb.head.lower_ == "without" else set())


def _roles(verb: Token) -> dict[str, set[str]]:
    """The words in each role, named so that active and passive agree."""
    roles: dict[str, set[str]] = {}

    def add(role: str, head: Token) -> None:
        for token in (head, *head.conjuncts, *(child for child in head.children if child.dep_ == "appos")):
            if token.tag_ in ("WDT", "WP") and verb.dep_ == "relcl":
                token = verb.head
            parts = (token, *(child for child in token.children if child.dep_ in ("compound", "poss", "nummod")))
            roles.setdefault(role, set()).update(fold(part.lemma_) for part in parts)

    for child in verb.children:
        if child.dep_ in ("agent", "prep") or (child.dep_ == "dative" and child.pos_ == "ADP"):
            for noun in (noun for noun in child.children if noun.dep_ == "pobj"):
                add("agent" if child.dep_ == "agent" else child.lower_, noun)
        elif role := {"nsubj": "agent", "nsubjpass": "patient", "dobj": "patient", "dative": "to"}.get(child.dep_):
            add(role, child)
    if verb.dep_ == "acl":
        add("patient" if verb.tag_ == "VBN" else "agent", verb.head)
    elif verb.dep_ in ("conj", "xcomp") and "agent" not in roles and (agent := _roles(verb.head).get("agent")):
        roles["agent"] = agent
    return roles


def _first_of_list(token: Token) -> Token:
    return _first_of_list(token.head) if token.dep_ in ("conj", "appos") else token
