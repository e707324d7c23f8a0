"""Reading a question as a name and the steps that lead from it to the answer.

A reading has to account for every word. Whatever does not fit is left to the reader, which sees the words themselves.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from hillock_desktop.answering.reasoning import english, links
from hillock_desktop.answering.reasoning.english import AUXILIARIES, BE, is_past, singular
from hillock_desktop.answering.reasoning.links import Link, Wanted, is_plain_word
from hillock_desktop.answering.reasoning.skeleton import NAME, Skeleton
from hillock_desktop.domain.facts import Naming
from hillock_desktop.extraction.lexicon import (
    ORGANISATION_NOUNS,
    PERSON_NOUNS,
    PLACE_NOUNS,
    PREPOSITIONS,
    WORK_NOUNS,
    words,
)

MOST_LINKS = 4
LONGEST_PHRASE = 22  # words

_BE = r"(?:is|are|was|were)"
_POLITE = re.compile(r"^(?:(?:please|and|so|can you|could you|tell me|do you know) (?:, )?)+| (?:, )?please$")
_RELATIVE = ("that", "who", "which", "whom")
_CLASSES = PERSON_NOUNS | PLACE_NOUNS | ORGANISATION_NOUNS | WORK_NOUNS | words("magazine newspaper ship brand product")


@dataclass(frozen=True, slots=True)
class Term:
    """ "The teacher of the founder of Quillon" is Quillon, then founder, then teacher."""

    name: Naming
    links: tuple[Link, ...] = ()
    counted: bool = False

    def then(self, *more: Link) -> "Term":
        return replace(self, links=(*self.links, *more))


@dataclass(frozen=True, slots=True)
class Description:
    """A term that stands at `words[first:last]` of a question which is otherwise free."""

    term: Term
    first: int
    last: int


class Grammar:
    def __init__(self, skeleton: Skeleton) -> None:
        self._skeleton = skeleton
        self.text = _POLITE.sub("", skeleton.text)

    def whole(self) -> Term | None:
        """The term whose value is the answer. With no links, the question is who or what the name is."""
        if len(self._skeleton.names) != 1 or len(self._skeleton.words) > LONGEST_PHRASE + 4:
            return None
        text, year = self.text, ""
        if dated := re.fullmatch(r"(.+) in ([12]\d{3})", text):
            text, year = dated.groups()
        term = self.reading(text)
        if not term or len(term.links) > MOST_LINKS or (year and not term.links):
            return None
        if not term.links:
            return term
        present = not any(word in ("was", "were", "did", "had") for word in text.split()[:4])
        last = replace(term.links[-1], year=year, present=present and not is_past(text.split()[1]))
        if year:
            last = replace(last, question=f"{last.question[:-1]} in {year}?")
        return replace(term, links=(*term.links[:-1], last))

    def reading(self, question: str) -> Term | None:
        """Of a question that is written as `text` is."""
        return next(self._readings(question), None)

    def description(self) -> Description | None:
        """The longest phrase that picks something out by its relation to a name."""
        found, tokens = None, self._skeleton.words
        for at in (at for at, token in enumerate(tokens) if token[0] == "§"):
            for first in (first for first in range(max(0, at - 14), at + 1) if first == at or tokens[first] == "the"):
                for last in range(at + 1, min(at + 7, len(tokens)) + 1):
                    if found and last - first <= found.last - found.first:
                        continue
                    term = self.term(" ".join(tokens[first:last]), certain=True)
                    goes_on = tokens[last - 1][0] != "§" and tokens[last : last + 1] in (("the",), ("a",), ("an",))
                    if term and term.links and not term.links[-1].is_value and not goes_on:
                        found = Description(term, first, last)
        return found

    def term(self, text: str, *, certain: bool = False) -> Term | None:
        """With `certain`, only shapes that are a noun phrase whatever stands around them."""
        tokens = text.split()
        if text.count("§") != 1 or len(tokens) > LONGEST_PHRASE:
            return None
        tokens = tokens[tokens[0] in ("the", "a", "an") :]
        *kind, last = tokens
        if re.fullmatch(NAME, last) and len(kind) < 3 and _only_classes(kind, self._skeleton.name(last)):
            return Term(self._skeleton.name(last))
        return next(self._phrases(tokens, certain), None)

    def _phrases(self, tokens: list[str], certain: bool) -> Iterator[Term]:
        for at in (at for at in (3, 1, 2) if tokens[at : at + 1] in (["of"], ["for"], ["on"])):
            steps = links.by_role(" ".join(tokens[:at]))
            if steps and tokens[at] != "of":
                steps = (
                    ()
                    if steps[0].hops
                    else (replace(steps[0], question=steps[0].question.replace(" of {", f" {tokens[at]} {{")),)
                )
            inner = self.term(" ".join(tokens[at + 1 :]), certain=certain) if steps else None
            if inner and not (inner.links and inner.links[-1].is_value):
                yield inner.then(*steps)
        for at in (at for at in range(max(1, len(tokens) - 4), len(tokens) - 1) if tokens[at] == "'s"):
            noun = " ".join(tokens[at + 1 :])
            steps = links.by_role(noun) if not certain or links.is_known_role(noun) or noun in PERSON_NOUNS else ()
            if steps and (inner := self.term(" ".join(tokens[:at]), certain=certain)):
                yield inner.then(*steps)
        for at in range(1, min(4, len(tokens) - 1)):
            if not (is_plain_word(tokens[at - 1]) or tokens[:at] == ["one"]):
                break
            kind, rest = " ".join(tokens[:at]), tokens[at:]
            if rest[0] in _RELATIVE:
                yield from self._clauses(rest[1:], kind, _wanted(kind), certain=certain)
                if not certain and len(rest) > 3:
                    yield self._free_clause(rest[1:], kind)
            elif is_past(rest[0]) and rest[1] in PREPOSITIONS:
                yield from self._clauses(["was", *rest], kind, _wanted(kind), certain=certain)
            elif rest[0][0] == "§" and is_past(rest[1]) and not certain:
                yield from self._clauses(rest, kind, _wanted(kind))

    def _free_clause(self, tokens: list[str], kind: str) -> Term:
        """A relative clause with more in it than a verb. Only the reader can take this step."""
        name = next(token for token in tokens if token[0] == "§")
        clause = " ".join(tokens).replace(name, "{}").replace(" 's", "'s")
        asking = "who" if kind in _ANYBODY else f"which {kind}"
        has_subject = tokens[0] in (name, "the")
        question = f"{clause} {asking}?" if has_subject else f"{asking.capitalize()} {clause}?"
        return Term(self._skeleton.name(name), (Link(question, wanted=_wanted(kind), kind=kind),))

    def _readings(self, text: str) -> Iterator[Term]:
        if asked := re.fullmatch(r"(?:list|name|give me|show me|show)(?: all)?(?: of)? (.+)", text):
            text = f"what are {asked[1] if asked[1].startswith('the ') else 'the ' + asked[1]}"
        if asked := re.fullmatch(rf"(who|what|when|where|which) {_BE} (?:all )?(?:the names? of )?(.+)", text):
            term = self.term(asked[2])
            wanted = {"when": Wanted.TIME, "where": Wanted.PLACE}.get(asked[1])
            if term and (not wanted or (term.links and term.links[-1].wanted is wanted)):
                yield term
            elif term and wanted is Wanted.PLACE and not (term.links and term.links[-1].is_value):
                yield term.then(links.LOCATION)
        if asked := re.fullmatch(rf"how (?:long|much|big|large|high) {_BE} (.+)", text):
            term = self.term(asked[1])
            if (
                term
                and term.links
                and term.links[-1].role
                and term.links[-1].wanted is Wanted.THING
                and not term.links[-1].hops
            ):
                last = term.links[-1]
                question = f"How {text.split()[1]} {last.question.split(maxsplit=1)[1]}"
                yield replace(term, links=(*term.links[:-1], replace(last, question=question, wanted=Wanted.AMOUNT)))
        asked = re.fullmatch(rf"(?:in )?wh(?:at|ich) (city|town|village|country) {_BE} (.+?)( in)?", text)
        if asked and (asked[3] or text.startswith("in ")) and (term := self.term(asked[2])):
            yield term.then(replace(links.LOCATION, question=f"In which {asked[1]} is {{}}?", kind=asked[1]))
        for pattern, link in _IDIOMS:
            if (asked := pattern.fullmatch(text)) and (term := self.term(asked[1])):
                yield term.then(link)
        yield from self._asked_by_verb(text)

    def _asked_by_verb(self, text: str) -> Iterator[Term]:
        tokens = text.split()
        moved = [tokens.pop(0)] if tokens[0] in PREPOSITIONS else []  # "in which city was X born"
        counted = tokens[:2] == ["how", "many"]
        opener, *tokens = ["which", *tokens[2:]] if counted else tokens or [""]
        simple = {"who": Wanted.AGENT, "whom": Wanted.AGENT, "where": Wanted.PLACE, "when": Wanted.TIME}
        for length in range(4) if opener in ("what", "which") else (0,) if opener in simple else ():
            if not all(map(is_plain_word, tokens[:length])):
                break
            kind = " ".join(tokens[:length])
            wanted = simple.get(opener) or _wanted(kind)
            asking = "how many" if counted else opener
            for term in self._clauses(tokens[length:] + moved, kind, wanted, asking):
                yield replace(term, counted=counted)

    def _clauses(
        self, tokens: list[str], kind: str, wanted: Wanted, opener: str = "", *, certain: bool = False
    ) -> Iterator[Term]:
        """A clause with a gap where the answer goes. Without `opener` it is a relative clause."""
        asking = f"{opener} {kind}".strip() if opener else "who" if kind in _ANYBODY else f"which {kind}"
        kind = "" if kind in _ANYBODY or kind == "place" else kind
        for at in range(1, min(6, len(tokens))) if opener not in ("where", "when") else ():
            verb = english.verb(tokens[:at]) if tokens[0] not in english.DO else None
            is_inflected = at > 1 or is_past(tokens[0]) or tokens[0].endswith("s") or singular(kind) != kind
            if verb and is_inflected and (term := self.term(" ".join(tokens[at:]), certain=certain)):
                question = f"{asking.capitalize()} {' '.join(tokens[:at])} {{}}?"
                yield term.then(links.by_verb(question, verb, False, _as_thing(wanted), kind))
        fronted = tokens[:1] if opener and tokens and tokens[0] in AUXILIARIES else []
        if opener and not fronted:
            return
        for at in range(max(len(fronted) + 1, len(tokens) - 4), len(tokens)):
            phrase = fronted + tokens[at:]
            verb = english.verb(phrase)
            if verb and (term := self.term(" ".join(tokens[len(fronted) : at]), certain=certain)):
                if certain and not (is_past(tokens[-1]) or tokens[-1].endswith("s") or verb.tail):
                    continue
                rest = " ".join(tokens[at:])
                question = f"{asking.capitalize()} {fronted[0]} {{}} {rest}?" if opener else f"{{}} {rest} {asking}?"
                is_object = wanted is Wanted.PLACE and opener != "where" and not verb.tail and BE.isdisjoint(phrase)
                yield term.then(links.by_verb(question, verb, True, Wanted.THING if is_object else wanted, kind))


_ANYBODY = words("person man woman one")
_IDIOMS = [
    (re.compile(pattern), link)
    for pattern, link in (
        (rf"(?:what|which) nationality (?:{_BE}|does|did) (.+?)(?: have)?", links.CITIZENSHIP),
        (rf"(?:what|which) country (?:{_BE} |does |did )?(.+?)(?: {_BE}| come)? from", links.COUNTRY),
        (rf"from (?:what|which) country {_BE} (.+)", links.COUNTRY),
        (r"(?:why|how) did (.+) die", links.CAUSE_OF_DEATH),
    )
]


def _only_classes(before: list[str], name: Naming) -> bool:
    """ "The film Up" is Up and "kiln RX-210" is RX-210, but "the repeat X-ray" is not just any X-ray."""
    own = " ".join(entity.name for entity in name.entities).lower().split()
    is_code = any(map(str.isdigit, name.text))
    return all(is_plain_word(w) and not is_past(w) and (is_code or w in own or singular(w) in _CLASSES) for w in before)


def _wanted(kind: str) -> Wanted:
    noun = singular(kind.rpartition(" ")[2])
    if kind in ("year", "date", "day"):
        return Wanted.TIME
    if noun in PLACE_NOUNS or noun == "place":
        return Wanted.PLACE
    return Wanted.AGENT if noun in PERSON_NOUNS else Wanted.THING


def _as_thing(wanted: Wanted) -> Wanted:
    """ "Which city hosts X" asks for a subject, not for where something happens."""
    return wanted if wanted is Wanted.AGENT else Wanted.THING
