"""One step of a question: from something known to what is asked of it."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from hillock_desktop.answering.reasoning import english
from hillock_desktop.answering.reasoning.english import Verb, root, singular
from hillock_desktop.domain.facts import Fact, Hop
from hillock_desktop.domain.predicates import (
    BORN_IN,
    BORN_ON,
    CHILD_OF,
    DIED_IN,
    DIED_ON,
    FOUNDED_ON,
    LOCATED_IN,
    NATIONALITY,
    PREDICATES,
    RELEASED_ON,
)
from hillock_desktop.extraction.lexicon import PERSON_NOUNS, words
from hillock_desktop.extraction.router import KNOWN


class Wanted(Enum):
    THING = auto()
    AGENT = auto()  # a person or an organisation
    PLACE = auto()
    TIME = auto()
    COUNTRY = auto()
    AMOUNT = auto()


@dataclass(frozen=True, slots=True)
class Link:
    question: str  # for the reader, with {} for the known name
    hops: tuple[Hop, ...] = ()  # canonical ways to take the step, the best first
    verbs: tuple[Verb, ...] = ()  # for facts in a sentence's own wording; the known thing is their subject
    role: str = ""  # "founder", where the step is named by a noun
    wanted: Wanted = Wanted.THING
    kind: str = ""  # what the answer has to be: "company"
    plural: bool = False
    present: bool = False
    year: str = ""

    def ask(self, name: str) -> str:
        return self.question.replace("{}", name)

    @property
    def is_value(self) -> bool:
        """Nothing leads on from a date or a nationality."""
        return self.wanted in (Wanted.TIME, Wanted.COUNTRY, Wanted.AMOUNT)

    def starts_at_subject(self, fact: Fact) -> tuple[bool, ...]:
        """For each way in which the fact is of this relation: whether the known thing would be its subject."""
        if known := PREDICATES.get(fact.predicate):
            ways = tuple(not hop.backward for hop in self.hops if hop.predicate == fact.predicate)
            return (True, False) if ways and known.symmetric else ways
        if self.role and _role_key(fact.predicate.removesuffix(" of")) == _role_key(self.role):
            return (not fact.predicate.endswith(" of"),)  # "Y is the auditor of X", or "the auditor of X is Y"
        if not (stated := english.verb_of(fact.predicate)):
            return ()
        alike = (verb for verb in self.verbs if verb.key == stated.key and verb.passive == stated.passive)
        return tuple(verb.swapped == stated.swapped for verb in alike)


_SPELT_OUT = {"ceo": "chief executive", "cfo": "chief financial", "cto": "chief technology", "coo": "chief operating"}


def _role_key(role: str) -> list[str]:
    return [singular(word) for word in _SPELT_OUT.get(role, role).removesuffix(" officer").split()]


def _turned(hop: Hop, turn: bool = True) -> Hop:
    return Hop(hop.predicate, hop.backward != turn)


def _verb_hops() -> dict[tuple[str, str], Hop]:
    """For each verb in the active voice, the hop from its subject."""
    found: dict[tuple[str, str], Hop] = {}
    asked_only = {"set up": "found", "start": "found", "attend": "study at", "train": "mentor", "pen": "write"}
    asked_only |= {"go to": "study at", "perform": "sing", "make": "manufacture"}
    for wording, hop in (KNOWN | {new: KNOWN[old] for new, old in asked_only.items()}).items():
        is_label = " " not in wording and english.is_past(wording)  # "Founded: 1952"
        is_noun = wording.endswith(" of") and not wording.startswith("die")
        if not (is_label or is_noun) and (verb := english.verb(wording.split())):
            found.setdefault(verb.key, _turned(hop, verb.swapped))
    return found


_VERB_HOPS = _verb_hops()
_WHEN = {"bear": BORN_ON, "die": DIED_ON, "release": RELEASED_ON, "publish": RELEASED_ON, "premiere": RELEASED_ON}
_WHEN |= dict.fromkeys(("found", "establish", "form", "start", "set", "incorporate"), FOUNDED_ON)
_WHEN = {root(word): predicate for word, predicate in (_WHEN | {"pass": DIED_ON, "come": RELEASED_ON}).items()}
_PLACE_PREPOSITIONS = ("in", "at")


def by_verb(question: str, verb: Verb, known_is_subject: bool, wanted: Wanted = Wanted.THING, kind: str = "") -> Link:
    verb = verb._replace(swapped=verb.swapped == known_is_subject)
    verbs = [verb]
    if wanted is Wanted.TIME:
        known = _WHEN.get(verb.root) if verb.tail in ("", "out", "up", "away", "in", "on") else None
        verbs = [verb._replace(tail=f"{verb.tail} {word}".strip()) for word in ("on", "in")]
        return Link(question, (Hop(known),) if known else (), tuple(verbs), wanted=wanted, kind=kind)
    if wanted is Wanted.PLACE and verb.tail in ("", "away", "up", *_PLACE_PREPOSITIONS):
        particle = verb.tail if verb.tail in english.PARTICLES else ""
        verbs = [verb._replace(tail=f"{particle} {word}".strip()) for word in _PLACE_PREPOSITIONS]
    hops = dict.fromkeys(_turned(_VERB_HOPS[v.key], v.swapped) for v in verbs if v.key in _VERB_HOPS)
    noun = kind.rpartition(" ")[2]
    return Link(question, tuple(hops), tuple(verbs), wanted=wanted, kind=kind, plural=singular(noun) != noun)


BORN = Link("When was {} born?", (Hop(BORN_ON),), wanted=Wanted.TIME)
DIED = Link("When did {} die?", (Hop(DIED_ON),), wanted=Wanted.TIME)
FOUNDED = Link("When was {} founded?", (Hop(FOUNDED_ON),), wanted=Wanted.TIME)
RELEASED = Link("When was {} released?", (Hop(RELEASED_ON),), wanted=Wanted.TIME)
BIRTHPLACE = Link("Where was {} born?", (Hop(BORN_IN),), wanted=Wanted.PLACE)
PLACE_OF_DEATH = Link("Where did {} die?", (Hop(DIED_IN),), wanted=Wanted.PLACE)
CAUSE_OF_DEATH = Link("What did {} die of?", (Hop("died of"),))
CITIZENSHIP = Link("What nationality is {}?", (Hop(NATIONALITY),), wanted=Wanted.COUNTRY)
COUNTRY = Link(
    "Which country is {} from?", tuple(map(Hop, (NATIONALITY, LOCATED_IN, "based in", BORN_IN))), wanted=Wanted.COUNTRY
)
LOCATION = Link("Where is {} located?", (Hop(LOCATED_IN), Hop("based in")), wanted=Wanted.PLACE)

_ATTRIBUTES = {
    name: link
    for names, link in {
        "date of birth,birth date,birthdate,birthday,year of birth,birth year": BORN,
        "date of death,death date,year of death": DIED,
        "place of birth,birthplace,birth place": BIRTHPLACE,
        "place of death": PLACE_OF_DEATH,
        "cause of death": CAUSE_OF_DEATH,
        "place of burial,burial place": Link("Where is {} buried?", (Hop("buried in"),), wanted=Wanted.PLACE),
        "nationality,citizenship": CITIZENSHIP,
        "country,country of origin,home country": COUNTRY,
        "release date,date of release,release year": RELEASED,
        "founding date,founding year": FOUNDED,
        "location": LOCATION,
    }.items()
    for name in names.split(",")
}
_KINSHIP = {
    "paternal grandfather": "father father",
    "paternal grandmother": "father mother",
    "maternal grandfather": "mother father",
    "maternal grandmother": "mother mother",
    "grandfather": "parent father",
    "grandmother": "parent mother",
    "grandparent": "parent parent",
    "grandchild": "child child",
    "grandson": "child son",
    "granddaughter": "child daughter",
    "father-in-law": "spouse father",
    "mother-in-law": "spouse mother",
    "child-in-law": "child spouse",
    "son-in-law": "child husband",
    "daughter-in-law": "child wife",
    "uncle": "parent brother",
    "aunt": "parent sister",
}
_PARENTS = (Hop(CHILD_OF), Hop("father"), Hop("mother"))
_ROLE_HOPS: dict[str, tuple[Hop, ...]] = {
    wording.removesuffix(" of"): (_turned(hop),)
    for wording, hop in KNOWN.items()
    if wording.endswith(" of") and not wording.startswith("die")
}
_ROLE_HOPS |= dict.fromkeys(("child", "son", "daughter"), tuple(map(_turned, _PARENTS))) | {"parent": _PARENTS}
_ROLE_HOPS |= {parent: (Hop(parent), Hop(CHILD_OF)) for parent in ("father", "mother")}
_ROLE_HOPS |= {"acquirer": _ROLE_HOPS["buyer"], "parent company": _ROLE_HOPS["owner"]}
# The graph has one predicate for both sexes, so for these the sentence has to use the word itself.
SEXED_ROLES = words("son daughter brother sister")
_SUPERIORS = words("manager boss supervisor")
_NOT_ROLES = words("name kind type sort part rest end start beginning use number one some all any each most many")


def by_role(noun: str) -> tuple[Link, ...]:
    """The steps that "the `noun` of something" takes. Empty where it is no relation."""
    *modifiers, last = noun.split()
    role = " ".join((*modifiers, singular(last))).removeprefix("co-")
    if role in _ATTRIBUTES:
        return (_ATTRIBUTES[role],)
    if role in _KINSHIP:
        return tuple(link for step in _KINSHIP[role].split() for link in by_role(step))
    if (
        singular(last) in _NOT_ROLES
        or (english.is_past(last) and last != "cost")
        or not all(map(is_plain_word, noun.split()))
    ):
        return ()
    hops, plural = _ROLE_HOPS.get(role, ()), singular(last) != last
    is_agent = singular(last) in PERSON_NOUNS or role.endswith(("er", "or", "spouse", "parent", "executive"))
    # "The supplier of X" supplies X.
    doing: tuple[Verb, ...] = (
        () if modifiers or not role.endswith(("er", "or")) else (Verb(root(role[:-2] + "ed"), swapped=True),)
    )
    if role in _SUPERIORS:
        doing, is_agent = (*doing, Verb("report", "to")), True
    question = f"{'Who' if is_agent else 'What'} {'are' if plural else 'is'} the {noun} of {{}}?"
    link = Link(question, hops, doing, role, plural=plural)
    return (replace(link, wanted=Wanted.AGENT) if is_agent else link,)


def is_known_role(noun: str) -> bool:
    return singular(noun) in _ROLE_HOPS or noun in _KINSHIP or noun in _SUPERIORS


def is_plain_word(word: str) -> bool:
    return word.replace("-", "").isalpha() and word not in english.NEVER_A_VERB
