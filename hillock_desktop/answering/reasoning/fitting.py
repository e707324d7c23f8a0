"""Whether a fact is the step that a question asks for, and what it gives."""

import re
from collections.abc import Callable

from hillock_desktop.answering.reasoning import english, values
from hillock_desktop.answering.reasoning.links import SEXED_ROLES, Link, Wanted
from hillock_desktop.domain.facts import Entity, EntityKind, Fact
from hillock_desktop.domain.predicates import PREDICATES
from hillock_desktop.extraction.lexicon import words

_ENDED = re.compile(
    r"(?i)\b(?:former(?:ly)?|previously|originally|until|used to|no longer|ex-\w+"
    r"|(?:was|were) (?:based|owned|led|employed)|(?<!has )(?<!have )(?:worked|lived|led|owned|headed|taught)(?! by))\b"
)
_CHANGEABLE = ("led by", "works for", "owned by", "based in", "lives in", "member of", "capital of")
_SETTLEMENTS = words("city town village")
_BODIES = words("company firm business organisation organization corporation group")
_SCHOOLS = words("university college school")


def leads_from(link: Link, fact: Fact, entity_id: int) -> bool:
    if fact.subject_id == fact.object_id:
        return False
    return any(entity_id == (fact.subject_id if way else fact.object_id) for way in link.starts_at_subject(fact))


def admits_one(link: Link, fact: Fact, entity_id: int) -> bool:
    """Whether a second value contradicts this one. Otherwise the two are a list."""
    if fact.subject_id != entity_id or link.plural:
        return False
    if known := PREDICATES.get(fact.predicate):
        return known.single or (known.name in ("based in", "led by", "owned by") and not fact.time)
    return not fact.time and (fact.predicate == link.role or values.amount(fact.object) is not None)


def is_value_for(link: Link, text: str) -> bool:
    if link.wanted is Wanted.COUNTRY:
        return bool(values.countries(text))
    return link.wanted is not Wanted.TIME or any(map(str.isdigit, text))


def value_for(
    link: Link, fact: Fact, text: str, entity: Entity | None, quote: str, described: Callable[[], list[Fact]]
) -> str | None:
    """The answer that a fact's far end gives, if it is of the kind that was asked for."""
    if link.role in SEXED_ROLES and not re.search(rf"(?i)\b{link.role}s?\b", quote):
        return None
    if link.present and fact.predicate in _CHANGEABLE and _ENDED.search(quote):
        return None
    if link.wanted is Wanted.TIME:
        return text if values.period(text) and len(text.split()) < 6 else None
    if link.wanted is Wanted.AMOUNT:
        return text if values.amount(text) else None
    noun = english.singular(link.kind.rpartition(" ")[2])
    if link.wanted is Wanted.COUNTRY or (link.wanted is Wanted.PLACE and noun == "country"):
        return next(iter(values.country_words(_address(text, quote))[-1:]), None)
    kind = entity.kind if entity else EntityKind.CONCEPT
    if link.wanted is Wanted.AGENT and kind in (EntityKind.CONCEPT, EntityKind.PLACE):
        return None
    if link.wanted is Wanted.PLACE and (kind is EntityKind.CONCEPT or values.period(text)):
        return None
    if noun in _SETTLEMENTS and link.wanted is Wanted.PLACE:
        is_kind = not values.is_country(text) and text not in values.STATES
    else:
        is_kind = noun in _BODIES and kind in (EntityKind.ORGANISATION, EntityKind.NAME)
        is_kind |= noun in _SCHOOLS and fact.predicate == "studied at"
    unshown = english.roots(link.kind) - english.roots(text) - ({english.root(noun)} if is_kind else set())
    return text if not unshown or unshown <= english.roots(" ".join(each.object for each in described())) else None


def _address(place: str, quote: str) -> str:
    """With the larger places that follow it: "Mortsel, Antwerp, Belgium"."""
    found = re.search(rf"{re.escape(place)}(?:,? (?:(?:in|of) )?(?:the )?[A-Z][\w.'-]*)*", quote)
    return found[0] if found and place[0].isupper() and not values.is_country(place) else place
