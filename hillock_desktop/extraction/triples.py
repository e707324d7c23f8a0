"""From a sentence's statements to facts: entities at the ends, and canonical predicates where there are any."""

import re

from hillock_desktop.domain import predicates
from hillock_desktop.domain.facts import REFUSING, EntityKind, Fact, Hop, Qualifier
from hillock_desktop.domain.predicates import PREDICATES
from hillock_desktop.domain.syntax import Form, Word
from hillock_desktop.extraction import lexicon
from hillock_desktop.extraction.ends import End, Ends
from hillock_desktop.extraction.phrases import Argument, Statement, conjuncts, is_date, is_time, phrase
from hillock_desktop.extraction.qualifiers import of_argument
from hillock_desktop.extraction.referents import fact_between
from hillock_desktop.extraction.router import KNOWN, Router

# The other predicates hold between names only: "establishes reserves" founds nothing.
_OF_THINGS = frozenset(
    ("invented by", "led by", "made by", "designed by", "died of", "won", "acquired", "part of", predicates.CAUSED_BY)
)
_OF_WORKS = frozenset(("directed by", "written by", "composed by", "produced by", "performed by", "stars"))
PARTS_OF_A_WORK = lexicon.words("music score soundtrack screenplay script song story")
_DENIAL = re.compile(r"\b(?:not|never|no longer|neither) ")
_MODAL = Qualifier.OBLIGED | Qualifier.HEDGED | Qualifier.FUTURE


class Triples:
    """Gathers one sentence's facts, each once."""

    def __init__(self, ends: Ends, router: Router, qualifiers: Qualifier) -> None:
        self.ends = ends
        self._router = router
        self._qualifiers = qualifiers  # of the whole sentence
        self.facts: dict[tuple[int, str, str], Fact] = {}

    def add(
        self,
        subject: End,
        predicate: str,
        value: End,
        qualifiers: Qualifier = Qualifier.NONE,
        time: str = "",
        detail: str = "",
    ) -> None:
        if not subject.referent or not value.text or subject.referent is value.referent:
            return
        if (key := (subject.referent.id, predicate, value.text)) in self.facts:
            return
        sentence_id = self.ends.reading.sentence.id
        self.facts[key] = fact_between(
            subject.referent, predicate, value.referent or value.text, sentence_id,
            texts=(subject.text, value.text), qualifiers=qualifiers | self._qualifiers, time=time, detail=detail,
            naming_ids=tuple(sorted({*subject.naming, *value.naming} - {sentence_id, 0})),
        )  # fmt: skip

    def add_routed(
        self, subject: End, hop: Hop | None, value: End, qualifiers: Qualifier, time: str = "", detail: str = ""
    ) -> bool:
        """Adds the fact under its canonical predicate, if the ends are of the kinds that it takes."""
        if hop is None or not subject.referent:
            return False
        known = PREDICATES[hop.predicate]
        if hop.backward:
            subject, value = value, subject
        if known.name.endswith(" on"):
            fits, time = value.is_date, ""
        elif known.name in _OF_THINGS:
            fits = not value.is_date and (subject.is_name or value.is_name or known.name == predicates.CAUSED_BY)
        else:
            fits = value.is_name and (subject.is_name or not (hop.backward or known.symmetric))
        if not fits or not subject.referent or _clash(known.subject, subject) or _clash(known.object, value):
            return False
        if known.name in _OF_WORKS and subject.referent.kind is EntityKind.PERSON and not subject.referent.is_topic:
            return False
        for kind, end in ((known.subject, subject), (known.object, value)):
            if end.referent:
                end.referent.learn(kind)
        self.add(subject, known.name, value, qualifiers, time, detail)
        return True

    def add_clause(self, statement: Statement) -> None:
        subject = self.ends.of(statement.subject)
        first, *rest = statement.arguments
        when = next((argument for argument in statement.arguments if is_time(argument.head)), None)
        time = self.time_of(when)
        flags = statement.qualifiers
        value = self.ends.of(first.head)
        hop = None if flags & _MODAL else self._route(statement.key, first, subject, value)
        if hop and hop.predicate in ("composed by", "written by") and statement.subject.lemma in PARTS_OF_A_WORK:
            subject = self.ends.work() or subject
        if not subject.referent or (not subject.is_name and statement.verb in phrase(statement.subject)):
            return  # "information that is public" says which information, and states nothing
        if statement.verb in phrase(first.head):
            value = self.ends.value(first.head, statement.own(first.head))._replace(referent=value.referent)
        detail = " ".join(self.ends.spelled(argument) for argument in rest if argument is not when)
        if not self.add_routed(subject, hop, value, flags, time, detail):
            if first.head.dep != "advmod" or rest:
                self.add(subject, wording(statement, first.link), value, flags, "" if when is first else time, detail)
        elif hop and hop.predicate == "founded by" and when:
            founded = value if hop.backward else subject
            self.add_routed(founded, Hop(predicates.FOUNDED_ON), self.ends.of(when.head), flags)
        # "was not born in Lisbon in 1970" denies no part by itself.
        if not flags & (_MODAL | Qualifier.NEGATED):
            self._add_further(subject, statement, time)
            if statement.key in ("born", "die"):
                self._add_nested(subject, statement, flags)

    def _add_further(self, subject: End, statement: Statement, time: str) -> None:
        """Each further name or date after a verb with no direct object is a fact of its own."""
        first, *rest = statement.arguments
        if first.head.dep == "dobj":
            return
        for argument in rest:
            for item in conjuncts(argument.head):
                if not (item.is_name or is_date(item) or argument.link == "to"):
                    continue
                other, hop = self.ends.of(item), KNOWN.get(_key(statement.key, Argument(item, argument.link)))
                flags = statement.qualifiers | of_argument(item)
                is_routed = self.add_routed(subject, hop, other, flags, time)
                if not is_routed and other.is_name and argument.link and first.link:
                    self.add(subject, wording(statement, argument.link), other, flags, time)

    def time_of(self, when: Argument | None) -> str:
        """ "2019" for "in 2019", but "until 2019" whole."""
        if when is None:
            return ""
        return self.ends.spelled(Argument(when.head) if when.link in ("in", "on") else when)

    def _add_nested(self, subject: End, statement: Statement, flags: Qualifier) -> None:
        """The parser often hangs the place of a birth on its date, or the reverse."""
        pending = [argument.head for argument in statement.arguments if argument.head.form or is_date(argument.head)]
        for head in pending:
            for preposition in head.each("prep"):
                if target := preposition.kid("pobj"):
                    pending.append(target)
                    key = _key(statement.key, Argument(target, preposition.lower))
                    if not (head.is_name and target.is_name):
                        self.add_routed(subject, KNOWN.get(key), self.ends.of(target), flags)

    def _route(self, key: str, argument: Argument, subject: End, value: End) -> Hop | None:
        key = _key(key, argument)
        if key == "attend" and not (value.referent and value.referent.kind is EntityKind.ORGANISATION):
            return None  # a meeting
        if key not in KNOWN and subject.is_name and value.is_name and not key.startswith("is"):
            return self._router.route_all([key])[key]
        return KNOWN.get(key)


def wording(statement: Statement, link: str) -> str:
    """The sentence's own predicate. A denial is a qualifier, which `Fact.label` puts back into words."""
    text = f"{statement.wording} {link}".strip()
    return _DENIAL.sub("", text) if statement.qualifiers & Qualifier.NEGATED and not REFUSING.search(text) else text


def _key(stem: str, argument: Argument) -> str:
    """Every date is "on", so that "born in 1970" and "born in Tartu" part ways."""
    link = "on" if argument.link in ("", "in") and _is_plain_date(argument.head) else argument.link
    return f"{'is' if stem == 'be' else stem} {link}".strip()


def _is_plain_date(word: Word) -> bool:
    return is_date(word) or (word.tag == "CD" and word.text.isdigit() and len(word.text) == 3 and not word.kids)


def _clash(wanted: EntityKind | None, end: End) -> bool:
    if wanted is None or not end.referent or end.referent.kind in (wanted, EntityKind.NAME, EntityKind.CONCEPT):
        return wanted is EntityKind.PERSON and end.form is Form.TITLE
    return EntityKind.PERSON in (wanted, end.referent.kind)
