"""Reading one document from start to end, a run of sentences at a time."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePath

from hillock_desktop.domain.blocks import Kind, Mark
from hillock_desktop.domain.documents import Document, Passage, Sentence
from hillock_desktop.domain.facts import Alias, Entity, EntityKind, Extraction, Fact, Mention, Qualifier
from hillock_desktop.domain.names import entity_id, name_key
from hillock_desktop.domain.syntax import Word
from hillock_desktop.extraction import clauses, definitions, descriptions, naming, nominals, records, tokens
from hillock_desktop.extraction.ends import Ends
from hillock_desktop.extraction.reading import Reading, Resolver
from hillock_desktop.extraction.referents import Cast, Referent, short_forms, without_honorific
from hillock_desktop.extraction.router import Router
from hillock_desktop.extraction.triples import PARTS_OF_A_WORK, Triples
from hillock_desktop.models.parser import Parser

LONGEST_SENTENCE = 150  # words; a longer one is a list or a run of legal clauses, and parses as noise
_PROSE = (Kind.PARAGRAPH, Kind.ITEM, Kind.ASIDE)
_SUPPOSING = frozenset(("if", "unless", "not", "no", "never", "whether", "may", "could", "would", "provided"))


@dataclass(slots=True)
class Step:
    """A sentence that is ready for the parser. One with no words needs none."""

    passage: Passage
    sentence: Sentence
    words: list[Word]
    field: tuple[str, str] | None = None


class DocumentReader:
    """Take the `steps`, have the parser annotate their words, `read` them in order, then take the `result`."""

    def __init__(
        self, document: Document, parser: Parser, router: Router, resolver: Callable[[Cast], Resolver]
    ) -> None:
        self.document = document
        self._parser, self._router = parser, router
        self.cast = Cast(document.lineage)
        self._resolver = resolver(self.cast)
        self._heading: Sentence | None = None
        self._topic_text = ""
        self._facts: list[Fact] = []
        self._mentions: list[Mention] = []

    def steps(self, passages: Sequence[Passage]) -> Iterator[Step]:
        title, opened, seen = self.document.title, False, set()
        for passage in passages:
            for sentence in (*(s for s in passage.context if s.kind is Kind.HEADING), *passage.sentences):
                if sentence.id in seen or sentence.marks & Mark.STRUCK:
                    continue
                seen.add(sentence.id or -1)
                if sentence.kind not in _PROSE:
                    yield Step(passage, sentence, [])
                    continue
                spans = None
                if not opened:
                    opened = True
                    spans = self._find_topic((*passage.headings[-1:], title), sentence)
                if not spans and (field := records.field_of(sentence.text)):
                    yield Step(passage, sentence, [], field)
                elif words := self._words(sentence.text, spans):
                    yield Step(passage, sentence, words)

    def read(self, step: Step) -> None:
        sentence = step.sentence
        if step.words:
            self._read_prose(step)
        elif step.field:
            self._facts.append(records.from_field(self.cast, self._subject(step), sentence, *step.field))
        elif sentence.kind is Kind.ROW:
            self._facts += records.from_row(self.cast, step.passage, sentence, self._subject(step))
        elif sentence.kind is Kind.HEADING:
            self._heading = sentence
            self._resolver.new_section()
            if person := self._person_in(sentence):
                word = Word(sentence.text, 0, len(sentence.text))
                word.dep = "nsubj"
                self._resolver.resolve(Reading(sentence, [word], {word: person}))

    def result(self) -> Extraction:
        if (topic := self.cast.topic) and topic.kind is EntityKind.PERSON and topic.spoken != topic.name:
            topic.aliases[topic.spoken] = True
        kept = [r for r in self.cast.referents.values() if r.facts or r.kind is not EntityKind.CONCEPT]
        return Extraction(
            tuple(Entity(r.id, r.name, r.kind, r.facts, is_topic=r.is_topic) for r in kept),
            tuple(Alias(r.id, text, joins) for r in kept for text, joins in self._aliases(r).items()),
            tuple(self._facts),
            tuple(self._mentions),
        )

    def _find_topic(self, titles: Sequence[str], sentence: Sentence) -> list[tokens.Span] | None:
        for title in titles:
            if name_key(title) and (span := definitions.topic_span(title, sentence.text)):
                topic = self.cast.topic = self.cast.add(title, sentence.id, entity_id(title))
                topic.is_topic = True
                topic.spoken = self._topic_text = definitions.bare_title(title)
                for name in (
                    topic.spoken,
                    without_honorific(topic.spoken)[1],
                    *_forms(sentence.text[slice(*span)], topic.spoken),
                ):
                    self.cast.alias(topic, name, joins=" " in name_key(name) and entity_id(name) != topic.id)
                return [span]
        return None

    def _words(self, text: str, spans: list[tokens.Span] | None) -> list[Word]:
        """None for what cannot hold a fact: a question, a fragment, a line of figures."""
        if (
            text.count(" ") < 2 - any(map(str.islower, text[-2:]))
            or text.endswith("?")
            or len(text) > 12 * LONGEST_SENTENCE
        ):
            return []
        if spans is None and " " in self._topic_text and (start := text.find(self._topic_text)) >= 0:
            end = start + len(self._topic_text)
            is_whole = not text[end : end + 1].isalnum() and not text[end + 1 : end + 2].isupper()
            spans = [(start, end)] if is_whole and not self._topic_text.istitle() else None
        words = tokens.cut(text, self._parser, spans or ())
        is_prose = 1 < len(words) <= LONGEST_SENTENCE and any(word.stand_in[0].islower() for word in words)
        return words if is_prose else []

    def _read_prose(self, step: Step) -> None:
        reading = Reading(step.sentence, step.words)
        naming.link_names(self.cast, reading, self._parser)
        self._resolver.resolve(reading)
        self._mentions += naming.mentions(reading)
        triples = Triples(Ends(self.cast, reading), self._router, _qualifiers(step))
        for statement in (*clauses.statements(step.words), *nominals.statements(step.words)):
            if descriptions.is_equation(statement):
                descriptions.add_equation(triples, statement)
            else:
                triples.add_clause(statement)
                descriptions.add_capacities(triples, statement)
        for word in step.words:
            if word.is_name and (word.asides or word.within):
                descriptions.add_asides(triples, word)
            elif word.lower in PARTS_OF_A_WORK:
                descriptions.add_credit(triples, word)
        self._facts += triples.facts.values()

    def _person_in(self, heading: Sentence) -> Referent | None:
        words = tokens.cut(heading.text, self._parser) if heading.text.count(" ") < 5 else []
        if len(words) == 1 and words[0].is_name and naming.is_person(self.cast, words[0].text):
            return self.cast.named(words[0].text, heading.id)
        return None

    def _subject(self, step: Step) -> Referent:
        """What a form's fields are about: its heading, the document's topic, or else the document."""
        heading = step.passage.headings[-1] if step.passage.headings else ""
        if self.cast.topic and not self.cast.known(heading):
            return self.cast.topic
        name = heading or self.document.title or PurePath(self.document.name).stem or self.document.name
        source = self._heading.id if self._heading and self._heading.text == heading else 0
        if naming.is_person(self.cast, name) or any(map(tokens.CODE.fullmatch, name.split())):
            return self.cast.named(name, source)
        return self.cast.known(name) or self.cast.concept(name, name_key(name), source)

    def _aliases(self, referent: Referent) -> dict[str, bool]:
        """A question may use a short form that the document never does, if it is not an everyday word."""
        shorts = (
            []
            if referent.kind is EntityKind.CONCEPT or referent.is_title
            else short_forms(referent.spoken, referent.kind)
        )
        if referent.kind is EntityKind.NAME:
            shorts = [short for short in shorts if not self._parser.is_everyday(short)]
        return {
            text: joins for text, joins in (dict.fromkeys(shorts, False) | referent.aliases).items() if name_key(text)
        }


def _forms(lead: str, title: str) -> list[str]:
    return [lead] if " or " in title else lead.split(" or ")


def _qualifiers(step: Step) -> Qualifier:
    """What a sentence owes to its place: a tracked change, a comment, or a list under "if" or "must not"."""
    found = Qualifier.HEDGED if step.sentence.marks & Mark.PROPOSED else Qualifier.NONE
    if step.sentence.marks & Mark.COMMENT:
        found |= Qualifier.ATTRIBUTED
    if step.sentence.kind is Kind.ITEM:
        for other in (*step.passage.context, *step.passage.sentences):
            is_lead_in = other.ordinal < step.sentence.ordinal and other.text.endswith(":")
            if is_lead_in and not _SUPPOSING.isdisjoint(name_key(other.text).split()):
                found |= Qualifier.CONDITIONAL
    return found
