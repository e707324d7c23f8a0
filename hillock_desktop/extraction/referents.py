"""Who and what a document speaks of: its names, with their short forms, acronyms and defined terms."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from hillock_desktop.domain.facts import EntityKind, Fact
from hillock_desktop.domain.names import hashed, name_key
from hillock_desktop.extraction import first_names, lexicon
from hillock_desktop.extraction.tokens import CODE

_NOT_A_SURNAME = re.compile(r"jr|sr|[ivx]+|\w|\d.*")
_TITLES = lexicon.HONORIFICS | lexicon.MALE_TITLES | lexicon.FEMALE_TITLES
_MOST_BEARERS = 32  # of one short name: enough to know that it is ambiguous
_GENERIC = lexicon.ORGANISATION_NOUNS | lexicon.PLACE_NOUNS | lexicon.OFFICES | lexicon.NOBLE_TITLES


@dataclass(eq=False, slots=True)
class Referent:
    id: int
    name: str
    kind: EntityKind
    sentence_id: int  # where it was named
    spoken: str = ""  # the name without what tells namesakes apart: "Move" for "Move (1970 film)"
    is_topic: bool = False
    is_title: bool = False  # of a work, or a defined term: nobody's name, and without short forms
    looks_personal: bool = False
    gender: str = ""  # "m" or "f", once a title, a noun or a pronoun has shown it
    likely_gender: str = ""  # by its given name alone
    aliases: dict[str, bool] = field(default_factory=dict)  # and whether each joins across documents
    nouns: set[str] = field(default_factory=set)  # what it was said to be: "film", "company"
    defined_in: dict[str, int] = field(default_factory=dict)  # the sentence that gives each defined term
    mentions: int = 0
    facts: int = 0

    def __post_init__(self) -> None:
        self.spoken = self.spoken or self.name

    def learn(self, kind: EntityKind | None) -> None:
        if kind and self.kind is EntityKind.NAME and not (self.is_title and kind is EntityKind.PERSON):
            self.kind = kind


class Cast:
    """One document's referents, in the order met."""

    def __init__(self, lineage: int) -> None:
        self._lineage = lineage
        self.referents: dict[int, Referent] = {}
        self.topic: Referent | None = None
        self.terms: dict[str, Referent] = {}
        self.own_terms: set[str] = set()
        self._by_key: dict[str, Referent] = {}
        self._by_short: dict[str, list[Referent]] = {}

    def known(self, text: str) -> Referent | None:
        return self._by_key.get(name_key(text))

    def might_name(self, text: str) -> bool:
        key = name_key(text)
        return key in self._by_key or key in self._by_short or key in self.terms or key in first_names.ALL

    def named(self, text: str, sentence_id: int, *, may_shorten: bool = True) -> Referent:
        """The referent of a name. A short form that fits two people stays a referent of its own."""
        title, name = without_honorific(text)
        key = name_key(name)
        found = self.terms.get(key) or self._by_key.get(key)
        if found is None:
            fitting = [one for one in self._by_short.get(key, ()) if not _clash(title, one)]
            if not may_shorten:
                fitting = [one for one in fitting if one.kind is EntityKind.CODE or " " in key]
            if key in self.own_terms:
                return self.titled(name, sentence_id)
            if self.topic in fitting and self.topic.kind is EntityKind.PERSON:
                found = self.topic  # an article calls its subject by the surname, whatever relatives it names
            elif len(fitting) == 1:
                found = fitting[0]
            else:
                is_short = bool(fitting) or (bool(title) and " " not in key)
                found = self.add(name, sentence_id, self._id(key, is_short))
        if title:
            found.learn(EntityKind.PERSON)
            found.gender = found.gender or gender_of(title)
        return found

    def _id(self, key: str, is_short: bool = False) -> int:
        """ "Tomas", "Section 4" or "Customer" in one document is not that of another."""
        return hashed(key, self._lineage) if is_short or key in self.own_terms or _is_local(key) else hashed(key)

    def titled(self, text: str, sentence_id: int) -> Referent:
        key = name_key(text)
        if not (found := self.terms.get(key) or self._by_key.get(key)):
            id_ = self._id(key)
            found = self.referents.setdefault(id_, Referent(id_, text, EntityKind.NAME, sentence_id, is_title=True))
            self.alias(found, text, shortens=False)
        return found

    def place(self, names: Sequence[str], sentence_id: int) -> Referent:
        """Portland, Oregon is not Portland, Maine; a bare "Portland" elsewhere joins it if there is no other."""
        name = names[0] if names[1:2] and names[1].lower() in lexicon.COUNTRIES else ", ".join(names[:2])
        found = self.known(name) or self.add(name, sentence_id, hashed(name_key(name)))
        found.learn(EntityKind.PLACE)
        if name != names[0] and not self.known(names[0]):
            self.alias(found, names[0], joins=True, shortens=False)
        return found

    def define(self, referent: Referent, term: str, sentence_id: int, *, joins: bool) -> None:
        key = "we" if term.lower() in ("we", "us", "our") and term != "US" else name_key(term)
        self.terms[key] = referent
        referent.defined_in[key] = sentence_id
        if key != "we":
            referent.aliases[term] = joins

    def add(self, name: str, sentence_id: int, id_: int) -> Referent:
        referent = self.referents.setdefault(id_, Referent(id_, name, kind_of(name), sentence_id))
        self.alias(referent, name)
        if referent.kind is EntityKind.CODE:  # other documents may give "Kiln RX-210" by its code alone
            referent.aliases |= {code: len(code) > 3 for code in short_forms(name, referent.kind)}
        return referent

    def alias(self, referent: Referent, text: str, *, joins: bool = False, shortens: bool = True) -> None:
        key = name_key(text)
        referent.aliases[text] = joins or referent.aliases.get(text, False)
        self._by_key[key] = referent
        parts = key.split()
        if not shortens or not parts:
            return
        if parts[0] in _TITLES and len(parts) > 1:
            referent.gender = referent.gender or gender_of(parts[0])
            parts = parts[1:]
        if not referent.likely_gender:
            referent.likely_gender = "f" * (parts[0] in first_names.FEMALE) or "m" * (parts[0] in first_names.MALE)
        for short in short_forms(text, referent.kind):
            fitting = self._by_short.setdefault(name_key(short), [])
            if len(fitting) < _MOST_BEARERS and referent not in fitting:
                fitting.append(referent)

    def concept(self, text: str, key: str, sentence_id: int) -> Referent:
        id_ = hashed("concept", key, self._lineage)
        if not (found := self.referents.get(id_)):
            found = self.referents[id_] = Referent(id_, text, EntityKind.CONCEPT, sentence_id)
        found.aliases.setdefault(text, False)
        return found


def fact_between(
    subject: Referent,
    predicate: str,
    value: Referent | str,
    sentence_id: int,
    texts: tuple[str, str] | None = None,
    **more: Any,
) -> Fact:
    """Counts the fact for both ends. `texts` are the ends as the sentence has them, where that says more."""
    subject.facts += 1
    if isinstance(value, str):
        return Fact(texts[0] if texts else subject.name, predicate, value, subject.id, sentence_id=sentence_id, **more)
    value.facts += 1
    first, second = texts or (subject.name, value.name)
    return Fact(first, predicate, second, subject.id, value.id, sentence_id=sentence_id, **more)


def short_forms(name: str, kind: EntityKind) -> list[str]:
    """What a document may go on to call it: "Okonjo", "Mirela", "Quillon", "KT41"."""
    parts = name.partition(", ")[0].split()
    if parts[:1] == ["The"]:
        parts = parts[1:]
    if kind is EntityKind.CODE:
        return [part for part in parts if CODE.fullmatch(part) and len(parts) > 1]
    if kind is EntityKind.PLACE or not parts:
        return []
    forms = [" ".join(parts)]
    if kind is EntityKind.ORGANISATION:
        if name_key(parts[-1]) in lexicon.COMPANY_SUFFIXES | {"company", "group", "holdings"}:
            forms.append(" ".join(parts[:-1]))
    elif len(parts) <= 5 and not any(part[0].isdigit() for part in parts):
        if "of" in parts:
            if kind is not EntityKind.PERSON:
                return []
            parts = parts[: parts.index("of")]
            forms.append(" ".join(parts))
        proper = [p for p in parts if not _NOT_A_SURNAME.fullmatch(key := name_key(p)) and key not in _TITLES]
        if proper:
            forms += [proper[0], proper[-1], f"{proper[0]} {proper[-1]}" if len(proper) > 2 else ""]
            forms += [" ".join(parts[-2:])] if len(parts) > 2 and kind is EntityKind.PERSON else []
    return [form for form in dict.fromkeys(forms) if form and form != name and _can_stand_alone(form)]


def _can_stand_alone(form: str) -> bool:
    lower = form.lower()
    return not (
        lower in _GENERIC or lower in lexicon.COUNTRIES or lower in lexicon.OPENERS or form in lexicon.COUNTRY_OF
    )


def without_honorific(text: str) -> tuple[str, str]:
    """The title and the name. "King Béla IV" is Béla IV, but "Prince Harry" needs its first word."""
    first, _, rest = text.partition(" ")
    title = first.lower().rstrip(".")
    is_royal = title in _TITLES and " " in rest and rest[0].isupper() and kind_of(text) is EntityKind.PERSON
    return (title, rest) if is_royal or (rest and title in lexicon.HONORIFICS) else ("", text)


def gender_of(noun: str) -> str:
    """Of a title or a noun: "mrs", "brother"."""
    if noun in lexicon.MALE_TITLES or noun in lexicon.MALE_NOUNS:
        return "m"
    return "f" if noun in lexicon.FEMALE_TITLES or noun in lexicon.FEMALE_NOUNS else ""


def _clash(title: str, referent: Referent) -> bool:
    """Mrs Smith is not John Smith."""
    return {gender_of(title), referent.gender or referent.likely_gender} == {"m", "f"}


def _is_local(key: str) -> bool:
    first, _, rest = key.partition(" ")
    if rest:
        return first in _PARTS_OF_DOCUMENTS and len(rest) < 6
    return key in first_names.ALL or key in _GENERIC or key in _DEFINED_EVERYWHERE


_PARTS_OF_DOCUMENTS = lexicon.words("section article figure table chapter part item note exhibit schedule appendix")
_DEFINED_EVERYWHERE = lexicon.PERSON_NOUNS | lexicon.words(
    "agreement contract customer client provider supplier vendor buyer seller contractor licensee licensor act plan"
)


def kind_of(name: str) -> EntityKind:
    parts = name_key(name).split() or [""]
    if any(CODE.fullmatch(part) for part in name.split()):
        return EntityKind.CODE
    head = parts[parts.index("of") - 1] if "of" in parts else parts[-1]
    if head in lexicon.ORGANISATION_NOUNS:
        return EntityKind.ORGANISATION
    if head in lexicon.PLACE_NOUNS or " ".join(parts) in lexicon.COUNTRIES:
        return EntityKind.PLACE
    if len(parts) > 1 and (parts[0] in first_names.ALL or parts[0] in _TITLES):
        return EntityKind.PERSON
    return EntityKind.NAME
