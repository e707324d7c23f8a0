"""Sheets into one run of paragraphs and tables, joined across columns and pages."""

import re
from collections import Counter
from collections.abc import Iterator

from hillock_desktop.formats.pdf.cells import cells_of
from hillock_desktop.formats.pdf.centred_cells import levelled
from hillock_desktop.formats.pdf.columns import Island, in_reading_order
from hillock_desktop.formats.pdf.footnotes import mark_footnotes
from hillock_desktop.formats.pdf.grids import Grid, grids_of
from hillock_desktop.formats.pdf.lines import TICKS, Line, lines_of
from hillock_desktop.formats.pdf.margins import pattern
from hillock_desktop.formats.pdf.paragraphs import Paragraph, alike_in_size, continues, ends_sentence, paragraphs_of
from hillock_desktop.formats.pdf.sheet import Drawing, Sheet, Span, around, usual_size
from hillock_desktop.formats.pdf.table_finding import Shape, stretches
from hillock_desktop.formats.pdf.tables import Table, blanks_of, table_of
from hillock_desktop.formats.pdf.wraps import Vocabulary

CAPTION = re.compile(r"(?:Table|Figure|Fig\.|Chart) [A-Z]?[\dIVX][\d.IVX]*(?:$|[:.—–]| [A-Z—–-]| to )", re.IGNORECASE)
_CONTINUED = re.compile(r"\bcont(?:inued|['’]d|\.)\)?$", re.IGNORECASE)

Element = Paragraph | Table


class Flow:
    def __init__(self) -> None:
        self.vocabulary = Vocabulary()
        self.sizes: Counter[float] = Counter()  # characters of each type size
        self.margins: dict[int, str] = {}  # the running heads and watermarks of each page
        self._elements: list[Element] = []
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
        return self._elements

    def _flush(self) -> None:
        self._elements += self._asides
        self._asides = []

    def _read(self, sheet: Sheet) -> None:
        self.vocabulary.learn(sheet.spans)
        body = usual_size(sheet.spans)
        grids, spans = grids_of(sheet.drawing, sheet.spans)
        islands = [Island(around(grid.spans), grid) for grid in grids]
        islands += [Island(place, inset) for place, inset in sheet.insets]
        islands += [
            Island(picture, None)
            for picture in sheet.drawing.pictures
            if not sheet.insets and not any(picture.holds(span.middle, span.base) for span in sheet.spans)
        ]
        for piece in in_reading_order([*spans, *islands], sheet.drawing.horizontals):
            if not isinstance(piece, Island):
                self._read_column(piece, sheet.drawing, body)
            elif isinstance(piece.content, Grid):
                self._read_grid(piece.content, body)
            elif piece.content:
                start = len(self._elements)
                self._read(piece.content)
                for element in self._elements[start:]:
                    if isinstance(element, Paragraph):
                        element.inset = len(sheet.spans) > 0

    def _read_grid(self, grid: Grid, body: float) -> None:
        if not grid.is_table:
            for box in grid.boxes():
                self._open = None
                for piece in in_reading_order([*box], []):
                    if not isinstance(piece, Island):
                        self._read_column(piece, Drawing(), body)
            return
        for lines in grid.tables():
            while len(lines) > 2 and len(lines[0]) == 1 and lines[0][0].size > 1.3 * body:
                self._add_paragraph(Paragraph(lines.pop(0), centred=True), at_top=False)
            if not self._add_table(lines, Drawing(grid.horizontals, grid.verticals), framed=True):
                self._read_column([span for line in lines for span in line], Drawing(), body)

    def _read_column(self, spans: list[Span], drawing: Drawing, body: float) -> None:
        column, at_top = around(spans), True
        for shape, lines in stretches([cells_of(line) for line in lines_of(levelled(spans))]):
            if shape is Shape.BLANKS:
                self._elements.append(blanks_of(lines))
            elif shape is Shape.TEXT or not self._add_table(lines, drawing, framed=False):
                paragraphs = paragraphs_of(list(_fields_apart(lines)), column)
                for paragraph in mark_footnotes(paragraphs, body, column, self._footnote):
                    self._add_paragraph(paragraph, at_top)
                    at_top = at_top and paragraph.aside
            at_top = False

    def _add_table(self, lines: list[Line], drawing: Drawing, framed: bool) -> bool:
        *_, before, last = None, None, *self._elements[-2:]
        notice = isinstance(last, Paragraph) and _CONTINUED.search(last.lines[-1].text)
        earlier = before if notice else last
        if not isinstance(earlier, Table) or lines[0][0].frame.page - earlier.page > 1:
            earlier = None
        table = table_of(lines, drawing, framed, earlier)
        if table:
            if notice and earlier and table.names is earlier.names:
                self._elements.pop()
            self._elements.append(table)
        return table is not None

    def _add_paragraph(self, paragraph: Paragraph, at_top: bool) -> None:
        for line in paragraph.lines:
            self.sizes[line.size] += len(line.text)
        if paragraph.aside:
            self._asides.append(paragraph)
            self._footnote = paragraph
        elif self._open and self._resumes(self._open, paragraph, at_top):
            self._open.lines += paragraph.lines
            self._open.filled = paragraph.filled
        elif broken := self._interrupted(paragraph):
            broken.lines += paragraph.lines
            broken.filled = paragraph.filled
            if self._open:
                self._open.aside = True
            self._open = broken
        else:
            before = self._elements[-1] if self._elements else None
            at_rest = isinstance(before, Table) or (before and before.lines[-1].text.endswith("."))
            if at_rest and not _CONTINUED.search(paragraph.lines[-1].text):
                self._flush()
            self._elements.append(paragraph)
            if not CAPTION.match(paragraph.lines[0].text):
                self._open = paragraph

    def _resumes(self, last: Paragraph, paragraph: Paragraph, at_top: bool) -> bool:
        here, there = paragraph.lines[0].frame, last.lines[-1].frame
        if here.page - there.page > 1 or here.ocr != there.ocr or CAPTION.match(paragraph.lines[0].text):
            return False
        # A table or a figure may float between the two halves of a sentence.
        floated = last.filled and paragraph.lines[0].text[0].islower()
        return (at_top if self._elements[-1] is last else floated) and continues(last, paragraph)

    def _interrupted(self, paragraph: Paragraph) -> Paragraph | None:
        """The paragraph that this one finishes, if a picture's title or a stray line has come between them."""
        *_, broken, stray = None, None, *self._elements[-2:]
        if not isinstance(broken, Paragraph) or self._open is None or stray is not self._open or broken.aside:
            return None
        unfinished = len(broken.lines) > 1 and broken.filled and not ends_sentence(broken.lines[-1].text)
        goes_on = paragraph.lines[0].text[0].islower() and len(paragraph.lines) > 1 and continues(broken, paragraph)
        differs = self._open.lines[0].text.isupper() or not alike_in_size(self._open.lines[0], paragraph.lines[0])
        return broken if unfinished and goes_on and differs and len(self._open.lines) == 1 else None


def _fields_apart(lines: list[Line]) -> Iterator[Line]:
    """Two filled fields or two tick boxes on one line are two statements."""
    taken: Line = []
    for line, below in zip(lines, [*lines[1:], []], strict=True):
        line = [span for span in line if span not in taken] if taken else line
        if len(line) > 1 and any(span.alone or span.text[0] in TICKS for span in line):
            taken = [span for span in below if span.text[0].islower()]
            for span, end in zip(line, [*(other.left for other in line[1:]), 1e9], strict=True):
                yield [span]
                yield from ([more] for more in taken if (span is line[0] or span.left <= more.left) and more.left < end)
        elif line:
            yield line
