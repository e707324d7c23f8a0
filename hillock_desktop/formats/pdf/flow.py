"""Sheets into one run of paragraphs and tables, joined across columns and pages."""

import re
from collections import Counter
from collections.abc import Iterator

from hillock_desktop.formats.pdf.cells import cells_of
from hillock_desktop.formats.pdf.columns import Island, in_reading_order
from hillock_desktop.formats.pdf.grids import Grid, grids_of
from hillock_desktop.formats.pdf.lines import Line, lines_of
from hillock_desktop.formats.pdf.margins import pattern
from hillock_desktop.formats.pdf.paragraphs import Paragraph, continues, ends_sentence, paragraphs_of
from hillock_desktop.formats.pdf.sheet import RAISED, Drawing, Rect, Sheet, Span, around, usual_size
from hillock_desktop.formats.pdf.table_finding import stretches
from hillock_desktop.formats.pdf.tables import Table, table_of
from hillock_desktop.formats.pdf.wraps import Vocabulary

_FOOTNOTE = re.compile(r"[*†‡]+ ?[A-Z]|\d{1,3}\.? ?[A-Z]")
_CONTINUED = re.compile(r"\(?cont(?:inued|['’]d|\.)\)?$", re.IGNORECASE)

Element = Paragraph | Table


class Flow:
    def __init__(self) -> None:
        self.elements: list[Element] = []
        self.vocabulary = Vocabulary()
        self.sizes: Counter[float] = Counter()  # characters of each type size
        self.margins: dict[int, str] = {}  # the running heads and watermarks of each page
        self._asides: list[Paragraph] = []  # these wait, so that they part no list, table or heading from its text
        self._seen_margins: set[str] = set()
        self._open: Paragraph | None = None  # the last paragraph of the main text
        self._footnote: Paragraph | None = None

    def add(self, sheet: Sheet) -> None:
        self._read(sheet)
        self.margins[sheet.frame.page] = "\n".join(span.text for span in sheet.margins)
        for span in sheet.margins:
            if pattern(span.text) not in self._seen_margins:
                self._seen_margins.add(pattern(span.text))
                self._asides.append(Paragraph([span], aside=True))
        self._asides += [Paragraph([span], aside=True, comment=True) for span in sheet.comments]

    def finish(self) -> list[Element]:
        self._flush()
        return self.elements

    def _flush(self) -> None:
        self.elements += self._asides
        self._asides = []

    def _read(self, sheet: Sheet) -> None:
        self.vocabulary.learn(sheet.spans)
        body = usual_size(sheet.spans)
        grids, spans = grids_of(sheet.drawing, sheet.spans)
        islands = [Island(grid.rect, grid) for grid in grids]
        islands += [
            Island(picture, None)
            for picture in sheet.drawing.pictures
            if not sheet.insets and not any(picture.holds(span.middle, span.base) for span in sheet.spans)
        ]
        islands += [Island(inset.place, inset) for inset in sheet.insets]
        for piece in in_reading_order([*spans, *islands]):
            if not isinstance(piece, Island):
                self._read_column(piece, sheet.drawing, body)
            elif isinstance(piece.content, Grid):
                self._read_grid(piece.content, body)
            elif piece.content:
                self._read(piece.content)

    def _read_grid(self, grid: Grid, body: float) -> None:
        lines = [cells_of(line) for line in lines_of(grid.spans)]
        while len(lines) > 2 and len(lines[0]) == 1 and lines[0][0].size > 1.3 * body and grid.is_table:
            self._add_paragraph(Paragraph(lines.pop(0), centred=True), False)
            grid.spans = [span for line in lines for span in line]
        filled_in = any(span.alone for span in grid.spans)
        if (
            filled_in
            or not grid.is_table
            or not self._add_table(lines, Drawing(grid.horizontals, grid.verticals), True)
        ):
            for box in grid.boxes():
                self._open = None
                self._read_column(box, Drawing(), body)

    def _read_column(self, spans: list[Span], drawing: Drawing, body: float) -> None:
        column = around(spans)
        at_top = True
        for is_table, lines in stretches([cells_of(line) for line in lines_of(spans)]):
            if not (is_table and self._add_table(lines, drawing, False)):
                for paragraph in self._with_footnotes(paragraphs_of(list(_fields_apart(lines)), column), body, column):
                    self._add_paragraph(paragraph, at_top)
                    at_top = at_top and paragraph.aside
            at_top = False

    def _add_table(self, lines: list[Line], drawing: Drawing, framed: bool) -> bool:
        last = self.elements[-1] if self.elements else None
        notice = isinstance(last, Paragraph) and _CONTINUED.search(last.lines[-1].text)
        if notice and len(self.elements) > 1:
            last = self.elements[-2]
        earlier = last if isinstance(last, Table) and lines[0][0].frame.page - last.page <= 1 else None
        table = table_of(lines, drawing, framed, earlier)
        if table:
            if notice and earlier and table.names is earlier.names:
                self.elements.pop()
            self.elements.append(table)
        return table is not None

    def _with_footnotes(self, paragraphs: list[Paragraph], body: float, column: Rect) -> Iterator[Paragraph]:
        """Marks what opens with a raised mark, and the small print at the foot of a column."""
        foot, largest = len(paragraphs), max(paragraph.size for paragraph in paragraphs)
        while foot and paragraphs[foot - 1].size < 0.93 * min(body, largest):
            foot -= 1
        page = paragraphs[0].lines[0].frame.bounds
        at_foot = column.bottom > page.top + 0.8 * (page.bottom - page.top)
        marked = [index for index, p in enumerate(paragraphs) if p.lines[0].styles[0] & RAISED]
        for index, paragraph in enumerate(paragraphs):
            first = paragraph.lines[0]
            last_of_all = at_foot and index == len(paragraphs) - 1
            small = at_foot and index >= foot
            if (
                small
                and index == foot
                and self._footnote
                and first.text[0].islower()
                and continues(self._footnote, paragraph)
            ):
                self._footnote.lines += paragraph.lines
                continue
            starred = first.text[0] in "*†‡" and (last_of_all or first.text[1:2] != " ")
            in_notes = small and (paragraph.size < 0.8 * body or (index > 0 and paragraphs[index - 1].aside))
            paragraph.aside = index in marked or in_notes or ((small or starred) and bool(_FOOTNOTE.match(first.text)))
            if paragraph.aside:
                self._footnote = paragraph
            yield paragraph

    def _add_paragraph(self, paragraph: Paragraph, at_top: bool) -> None:
        for line in paragraph.lines:
            self.sizes[line.size] += len(line.text)
        if paragraph.aside:
            self._asides.append(paragraph)
            return
        last, first = self._open, paragraph.lines[0]
        if last and first.frame.page - last.lines[-1].frame.page <= 1 and first.frame.ocr == last.lines[-1].frame.ocr:
            adjacent = at_top and self.elements[-1] is last
            # A table or a figure may float between the two halves of a sentence.
            resumes = self.elements[-1] is not last and first.text[0].islower() and last.filled
            if (adjacent or resumes) and continues(last, paragraph):
                last.lines += paragraph.lines
                last.filled = paragraph.filled
                return
        before = self.elements[-1] if self.elements else None
        if isinstance(before, Table) or (before and before.lines[-1].text.endswith(".")):
            if not _CONTINUED.search(paragraph.lines[-1].text):
                self._flush()
        self.elements.append(paragraph)
        is_caption = (
            last
            and last.filled
            and not ends_sentence(last.lines[-1].text)
            and first.text.startswith(("Table ", "Figure ", "Fig. "))
        )
        if not is_caption:
            self._open = paragraph


def _fields_apart(lines: list[Line]) -> Iterator[Line]:
    """Two filled fields on one line are two statements."""
    for line in lines:
        yield from ([[span] for span in line] if any(span.alone for span in line) else [line])
