"""A passage as the models read it, and the way back from their offsets to the document's sentences."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from hillock_desktop.domain.blocks import Cell, Kind
from hillock_desktop.domain.documents import Document, Passage, Sentence
from hillock_desktop.domain.facts import Mention
from hillock_desktop.domain.questions import YEAR, Question
from hillock_desktop.domain.words import content_words
from hillock_desktop.verification import tables

HEADINGS_READ = 3
LONGEST_LEAD_IN = 240  # characters; its end says the most
_STAND_IN = re.compile(r"\b(?:[Tt]he )?(?P<word>we|our|your?|[A-Z][a-z]+)\b")
_POSSESSIVES = {"our": "we", "your": "you"}


@dataclass(frozen=True, slots=True)
class Piece:
    """`Reading.text[start:end]` stands for `sentence.text[source_start:source_end]`."""

    start: int
    end: int
    sentence: Sentence
    source_start: int
    source_end: int
    mention: Mention | None = None  # the reading holds its name, and the sentence a pronoun
    cell: Cell | None = None

    def source(self, offset: int, *, closing: bool = False) -> int:
        if self.mention:
            return self.source_end if closing else self.source_start
        return min(self.source_end, self.source_start + max(0, offset - self.start))


@dataclass(frozen=True, slots=True)
class Reading:
    passage: Passage
    document: Document
    text: str
    skip: int  # the title, headings and caption that open the text hold no answer
    pieces: tuple[Piece, ...]
    cell: tuple[int, int] | None = None  # where the cell stands that the question's own words pick

    def pieces_in(self, start: int, end: int) -> list[Piece]:
        """Within one sentence, and for a row one cell: whichever holds the most of the stretch."""
        touched = [piece for piece in self.pieces if piece.start < end and start < piece.end]
        if not touched:
            return []
        main = max(touched, key=lambda piece: min(end, piece.end) - max(start, piece.start))
        return [main] if main.cell else [piece for piece in touched if piece.sentence is main.sentence]

    def around(self, sentence: Sentence) -> str:
        own = [piece for piece in self.pieces if piece.sentence is sentence]
        if sentence.kind is Kind.ROW:
            return self.text[self.skip :]
        # "No." means nothing without the question that it answers.
        asking = [
            p for p in self.pieces if p.sentence.ordinal == sentence.ordinal - 1 and p.sentence.text.endswith("?")
        ]
        return self.text[(asking or own)[0].start : own[-1].end]

    def narrowed(self, sentence: Sentence) -> str:
        """The background and one sentence."""
        return self.text[: self.skip] + self.around(sentence)


class _Writer:
    def __init__(self, background: str) -> None:
        self.text = background
        self.pieces: list[Piece] = []

    def quote(self, sentence: Sentence, start: int, end: int, cell: Cell | None = None) -> None:
        if start < end:
            self.pieces.append(Piece(len(self.text), len(self.text) + end - start, sentence, start, end, cell=cell))
            self.text += sentence.text[start:end]

    def name(self, sentence: Sentence, mention: Mention) -> None:
        end = len(self.text) + len(mention.name)
        self.pieces.append(Piece(len(self.text), end, sentence, mention.start, mention.end, mention))
        self.text += mention.name + "'s" * mention.possessive


def reading(
    question: Question,
    passage: Passage,
    document: Document,
    mentions: Mapping[int, Sequence[Mention]],
    roles: Mapping[str, str],
) -> Reading | None:
    """None where the passage cannot hold the answer: a table's frame alone, or a row of other years.

    `roles` holds the question's people and parties, by what the document calls them.
    """
    absent = {role: name for role, name in roles.items() if name not in passage.text}
    background = "".join(f"{name} ({role}): " for role, name in absent.items()) + _background(passage, document)
    writer = _Writer(background)
    if passage.is_row and passage.sentences[-1].cells:
        return _row(question, passage, document, writer)
    if all(sentence.kind in (Kind.HEADER, Kind.GROUP, Kind.UNIT) for sentence in passage.sentences):
        return None
    stand_ins = {role.lower().removeprefix("the "): name for role, name in absent.items()}
    if author := _author(question, document):
        stand_ins["we"] = author
    for sentence in passage.context[-2:] + passage.sentences:
        is_lead_in = sentence.ordinal < passage.sentences[0].ordinal and len(sentence.text) > LONGEST_LEAD_IN
        done = sentence.text.find(" ", -LONGEST_LEAD_IN) + 1 if is_lead_in else 0
        for mention in _names_behind_pronouns(sentence, mentions.get(sentence.id, ()), stand_ins):
            if mention.start >= done:
                writer.quote(sentence, done, mention.start)
                writer.name(sentence, mention)
                done = mention.end
        writer.quote(sentence, done, len(sentence.text))
        writer.text += ": " if sentence.kind is Kind.HEADING and sentence.text[-1:].isalnum() else " "
    return Reading(passage, document, writer.text.rstrip(), len(background), tuple(writer.pieces))


def _background(passage: Passage, document: Document) -> str:
    own = {tuple(content_words(s.text)[-2:]) for s in passage.sentences if s.kind is Kind.HEADING}
    titles = [document.title, passage.part, *passage.headings[-HEADINGS_READ:]]
    lines = [_calm(" ".join(title.split()[:14])) for title in dict.fromkeys(titles) if title]
    lines = [line for line in lines if tuple(content_words(line)[-2:]) not in own]
    if passage.is_row:
        frame = (s for s in passage.context if s.kind not in (Kind.HEADER, Kind.UNIT))
        lines += [sentence.text[-LONGEST_LEAD_IN:] for sentence in frame]
    return "".join(f"{line.rstrip('.: ')}: " for line in lines)


def _calm(title: str) -> str:
    """The reader splits a word in capitals into many meaningless tokens."""
    return re.sub(r"\b(?:THE|[A-Z]{5,})\b", lambda word: word[0].title(), title) if title.isupper() else title


def _author(question: Question, document: Document) -> str:
    """Whom a document's "we" stands for, where the question uses a name from its title."""
    titled = set(content_words(document.title))
    owners = re.findall(r"(\w+)'s\b", question.ask)
    named = [word for word in dict.fromkeys(question.names + owners) if word.lower() in titled and word.isalpha()]
    return (
        " ".join(named)
        if re.search(r"(?i)\b(?:company|corporation|inc|ltd|plc|group|report)\b", document.title)
        else ""
    )


def _names_behind_pronouns(
    sentence: Sentence, mentions: Sequence[Mention], stand_ins: Mapping[str, str]
) -> list[Mention]:
    """At most one: a name reads badly when it is repeated."""
    found = [mention for mention in mentions if mention.is_pronoun and mention.naming_id != sentence.id][:1]
    if stand_ins and not found:
        for word in _STAND_IN.finditer(sentence.text):
            plain = _POSSESSIVES.get(word["word"].lower())
            if name := stand_ins.get(plain or word["word"].lower()):
                return [Mention(sentence.id, *word.span(), name, 0, bool(plain), is_pronoun=True)]
    return found


def _row(question: Question, passage: Passage, document: Document, writer: _Writer) -> Reading | None:
    """Models read sentences far better than rows, so each cell that may be meant becomes one."""
    row, skip = passage.sentences[-1], len(writer.text)
    choice = tables.choose(question, row.cells)
    if choice is None:
        return None
    places, done = [], 0
    for cell in row.cells:
        start = max(row.text.find(cell.text, done), 0)
        done = start + len(cell.text) if row.text.startswith(cell.text, start) else done
        places.append((start, max(start, done)))
    label, picked = row.cells[0], None
    writer.text += f"{label.column}: " if label.column and not YEAR.search(label.column) else ""
    writer.quote(row, *places[0], label)
    if choice.best == 0:
        picked = (writer.pieces[-1].start, len(writer.text)) if writer.pieces else None
    short_label = label.text if len(label.text) < 50 else "it"
    for index in choice.columns:
        cell = row.cells[index]
        if years := YEAR.findall(cell.column):
            column = tables.PERIOD.sub("", YEAR.sub("", cell.column)).strip(" ,")
            writer.text += f". {column} {short_label} in {' to '.join(years)} was ".replace("  ", " ")
        else:
            writer.text += f". The {cell.column} for {short_label} is " if cell.column else f". {short_label} is "
        start = len(writer.text)
        writer.quote(row, *places[index], cell)
        picked = (start, len(writer.text)) if index == choice.best and start < len(writer.text) else picked
    return Reading(passage, document, writer.text + ".", skip, tuple(writer.pieces), picked)
