"""Blocks become sentences, and sentences become passages that can be understood alone."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, count

from hillock_desktop.domain.blocks import Block, Cell, Kind
from hillock_desktop.domain.documents import Passage, Sentence
from hillock_desktop.domain.limits import MAX_SENTENCE_WORDS
from hillock_desktop.formats.blocks import cut
from hillock_desktop.formats.clauses import MARKER, is_within
from hillock_desktop.formats.sentences import bounded, split

TARGET_WORDS = 110
MOST_WORDS = 140
SHORT_WORDS = 20  # a paragraph this short says too little alone
_MERGED_WORDS = 60
_PROSE = (Kind.PARAGRAPH, Kind.ITEM, Kind.ASIDE)
_TABLE_TOP = (Kind.CAPTION, Kind.UNIT, Kind.HEADER, Kind.GROUP)

Sentences = tuple[Sentence, ...]


def segment(blocks: Iterable[Block]) -> list[Passage]:
    """Every sentence of every block is in exactly one passage, in the document's order.

    A heading opens the passage that follows it. A rule drawn with dashes is no sentence.
    """
    segmenter = _Segmenter()
    ordinals = count()
    for index, block in enumerate(blocks):
        if block.kind in _PROSE and not block.text.strip("-–—_=* "):
            continue
        if sentences := tuple(_sentences(block, index, ordinals)):
            segmenter.add(block, sentences)
    segmenter.end_section()
    return segmenter.passages


def _sentences(block: Block, index: int, ordinals: Iterator[int]) -> Iterator[Sentence]:
    spans = split(block.text) if block.kind in _PROSE else list(bounded(block.text, 0, len(block.text)))
    for (start, end), cells in zip(spans, _cells_by_span(block, spans), strict=True):
        piece = cut(block, start, end) if block.boxes else block
        text = block.text[start:end]
        yield Sentence(
            next(ordinals), index, block.kind, text, piece.page, cells, piece.boxes, block.marks, block.place
        )


def _cells_by_span(block: Block, spans: list[tuple[int, int]]) -> list[tuple[Cell, ...]]:
    """A row that is too long to quote is cut, and each piece keeps the cells that stand in it."""
    if len(spans) < 2 or not block.cells:
        return [block.cells] * len(spans)
    pieces: list[list[Cell]] = [[] for _ in spans]
    position = at = 0
    for cell in block.cells:
        first = max(position, block.text.find(cell.text, position))
        position = first + len(cell.text)
        while at < len(spans):
            start, end = spans[at]
            if text := block.text[max(start, first) : min(end, position)]:
                pieces[at].append(Cell(cell.column, text))
            if end >= position:
                break
            at += 1
    return [tuple(cells) for cells in pieces]


def _size(sentences: Iterable[Sentence]) -> int:
    return sum(sentence.text.count(" ") + 1 for sentence in sentences)


def _balanced(sentences: Sentences) -> Iterator[Sentences]:
    """A long paragraph in runs of about equal size."""
    ends = [0, *accumulate(_size([sentence]) for sentence in sentences)]
    start = 0
    while (left := ends[-1] - ends[start]) > MOST_WORDS and start < len(sentences) - 1:
        goal = ends[start] + left / -(-left // TARGET_WORDS)
        stop = start + 1
        while (
            stop < len(sentences) - 1
            and ends[stop + 1] - ends[start] <= MOST_WORDS
            and abs(ends[stop + 1] - goal) < abs(ends[stop] - goal)
        ):
            stop += 1
        yield sentences[start:stop]
        start = stop
    yield sentences[start:]


def _title(heading: Block) -> str:
    """A heading as a citation names it: "8.4 Exceptions" for the fourth item of clause 8."""
    text = heading.text[: 2 * MAX_SENTENCE_WORDS].rstrip(".:") or heading.text
    marker = MARKER.match(text)
    if heading.number and marker and heading.number != marker[0].strip().rstrip("."):
        return f"{heading.number} {text[marker.end() :]}"
    return text


class _Segmenter:
    def __init__(self) -> None:
        self.passages: list[Passage] = []
        self._part = ""
        self._headings: list[Block] = []
        self._titles: tuple[str, ...] = ()
        self._waiting: list[Sentence] = []  # headings and table tops, until the text that they head
        self._leads: list[tuple[int, Sentence | None]] = []  # by level, what an item would continue
        self._table: dict[Kind, Sentences] = {}
        self._groups: list[tuple[int, Sentences]] = []  # the open row groups, where a table shows their nesting
        self._previous: Block | None = None
        self._last_size = 0  # of the previous block

    def add(self, block: Block, sentences: Sentences) -> None:
        if block.part != self._part:
            self.end_section()
            self._part = block.part
            self._set_headings([])
        if block.kind is Kind.HEADING:
            self._add_heading(block, sentences)
        elif block.kind in _PROSE:
            self._add_prose(block, sentences)
        else:
            self._add_table_line(block, sentences)
        self._previous, self._last_size = block, _size(sentences)

    def end_section(self) -> None:
        if self._waiting:
            self._emit((), ())
        self._leads.clear()
        self._table.clear()
        self._previous = None

    def _set_headings(self, headings: list[Block]) -> None:
        self._headings, self._titles = headings, tuple(map(_title, headings))

    def _emit(self, sentences: Sentences, context: Sequence[Sentence]) -> None:
        self.passages.append(Passage((*self._waiting, *sentences), self._titles, tuple(context), self._part))
        self._waiting.clear()

    def _add_heading(self, block: Block, sentences: Sentences) -> None:
        # A heading with nothing under it would be lost to search if it waited for the next one's text.
        if self._waiting and self._headings and self._headings[-1].level >= block.level:
            self.end_section()
        self._set_headings([*(outer for outer in self._headings if outer.level < block.level), block])
        self._waiting.extend(sentences)
        self._table.clear()
        # "The tenant must not: (a) Pets. Keep a dog" still needs its lead-in under the run-in heading.
        outer = [lead for lead in self._leads if lead[1] and lead[1].text.endswith(":")][:1]
        is_sub_clause = block.number.endswith(")") and not block.number.startswith("(")
        self._leads = [(-1, outer[0][1])] if outer and is_sub_clause else []

    def _add_prose(self, block: Block, sentences: Sentences) -> None:
        if block.kind is not Kind.ASIDE and self._table:
            if any(sentence.kind in _TABLE_TOP for sentence in self._waiting):
                self._emit((), ())
            self._table.clear()
        self._leave_clauses(block)
        context = self._lead_ins(block, sentences)
        if self._joins(block, _size(sentences), context):
            last = self.passages[-1]
            self.passages[-1] = replace(last, sentences=last.sentences + sentences)
            return
        for run in _balanced(sentences):
            self._emit(run, context)

    def _leave_clauses(self, block: Block) -> None:
        """Clause 3.2 is not under the run-in heading of 3.1."""
        if not block.number or self._waiting:
            return
        kept = list(self._headings)
        while kept and kept[-1].number and not is_within(block.number, kept[-1].number):
            kept.pop()
        if len(kept) < len(self._headings):
            self._set_headings(kept)
            self._leads.clear()

    def _lead_ins(self, block: Block, sentences: Sentences) -> list[Sentence]:
        if block.kind is Kind.ASIDE:
            return []
        last = sentences[-1]
        level = block.level if block.kind is Kind.ITEM else 0
        self._leads = [lead for lead in self._leads if lead[0] < level]
        context = [sentence for _, sentence in self._leads if sentence]
        # A finished sentence above numbered clauses does not lead into them.
        introduces = not last.text.endswith(".") or "follow" in last.text or "below" in last.text
        # "The following codes mark ... Enter one in the box." leads in with its first sentence.
        earlier = next((s for s in reversed(sentences[-3:]) if "following" in s.text), None)
        self._leads.append((level, last if introduces else earlier))
        return context

    def _joins(self, block: Block, size: int, context: list[Sentence]) -> bool:
        previous = self._previous
        if self._waiting or previous is None or previous.kind not in _PROSE:
            return False
        last = self.passages[-1]
        if last.headings != self._titles or (block.place, block.marks) != (previous.place, previous.marks):
            return False
        if (block.kind is Kind.ASIDE) != (previous.kind is Kind.ASIDE):
            return False
        total = _size(last.sentences) + size
        if block.kind is Kind.ITEM and context:
            held = {sentence.ordinal for sentence in last.sentences + last.context}
            return total <= (TARGET_WORDS if last.context else MOST_WORDS) and all(s.ordinal in held for s in context)
        if last.context or (block.kind is Kind.PARAGRAPH and previous.kind is Kind.ITEM):
            return False
        if block.kind is Kind.PARAGRAPH and previous.text.endswith(":"):
            return total <= MOST_WORDS
        is_short = max(size, self._last_size) <= SHORT_WORDS and not block.text.endswith(":")
        return is_short and total <= _MERGED_WORDS

    def _add_table_line(self, block: Block, sentences: Sentences) -> None:
        kind, previous = block.kind, self._previous
        after_rows = Kind.ROW in self._table
        if after_rows and kind in (Kind.CAPTION, Kind.UNIT, Kind.HEADER):
            # The same header again is the same table, running over a page.
            runs_on = [s.text for s in self._table.get(kind, ())] == [s.text for s in sentences]
            if not runs_on:
                self._table.clear()
        elif not self._table and previous and previous.kind in (Kind.PARAGRAPH, Kind.ITEM) and kind is not Kind.CAPTION:
            introduction = self._leads[-1][1] if self._leads else None
            last = self.passages[-1].sentences[-1]
            if introduction or "table" in last.text.lower():
                self._table[Kind.CAPTION] = (introduction or last,)
        self._leads.clear()
        if block.level and kind in (Kind.GROUP, Kind.ROW):
            self._nest(block, sentences)
            if kind is Kind.GROUP:
                self._waiting.extend(sentences)
                return
        if kind is not Kind.ROW:
            stacks = previous is not None and previous.kind is kind and kind is not Kind.GROUP
            self._table[kind] = (self._table.get(kind, ())[-3:] if stacks else ()) + sentences
            self._waiting.extend(sentences)
            return
        self._table[Kind.ROW] = ()
        context = sorted((s for top in _TABLE_TOP for s in self._table.get(top, ())), key=lambda s: s.ordinal)
        # A row's passage holds the row alone, so what stands above the first one gets a passage of its own.
        if any(sentence.kind in _TABLE_TOP for sentence in self._waiting):
            self._emit((), ())
        for sentence in sentences:
            self._emit((sentence,), context)
        if not block.level and sentences[0].text.lower().startswith("total"):
            self._table.pop(Kind.GROUP, None)

    def _nest(self, block: Block, sentences: Sentences) -> None:
        still_open = self._groups if Kind.GROUP in self._table else []
        self._groups = [group for group in still_open if group[0] < block.level]
        if block.kind is Kind.GROUP:
            self._groups.append((block.level, sentences))
        self._table[Kind.GROUP] = tuple(sentence for _, group in self._groups for sentence in group)
