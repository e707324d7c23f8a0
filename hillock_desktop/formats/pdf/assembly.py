"""Paragraphs and tables into blocks, once the whole document has been seen."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice

from hillock_desktop.domain.blocks import Block, Cell, Kind, Mark
from hillock_desktop.formats.pdf.flow import Element, Flow
from hillock_desktop.formats.pdf.headings import heading_levels, join_titles
from hillock_desktop.formats.pdf.lines import marker
from hillock_desktop.formats.pdf.lists import item_depths
from hillock_desktop.formats.pdf.marks import is_proposal, with_amendments
from hillock_desktop.formats.pdf.paragraphs import Paragraph
from hillock_desktop.formats.pdf.parts import with_parts
from hillock_desktop.formats.pdf.sheet import BOLD, ITALIC, STRUCK, UNDERLINED, Span, pieces
from hillock_desktop.formats.pdf.tables import Table
from hillock_desktop.formats.pdf.wraps import Unwrapped, Vocabulary, unwrapped

_TABLE_CAPTION = re.compile(r"(?:Table|TABLE) [A-Z]?[\dIVX][\d.IVX]*(?:[:.—–]| [A-Z—–-])")


def blocks_of(flow: Flow) -> tuple[list[Block], str]:
    """The blocks, and the title that the first page shows."""
    elements = flow.finish()
    _captions_first(elements)
    levels = heading_levels(elements, max(flow.sizes, key=flow.sizes.__getitem__, default=10))
    join_titles(elements, levels)
    texts = {element: unwrapped(element.lines) for element in elements if isinstance(element, Paragraph)}
    flow.vocabulary.close(text for text, _ in texts.values())
    marks = {page: Mark.PROPOSED if is_proposal(text) else Mark.NONE for page, text in flow.margins.items()}
    depths = item_depths([element for element in elements if element not in levels])
    blocks: list[Block] = []
    for element in elements:
        if isinstance(element, Table):
            blocks += _table_blocks(element, flow.vocabulary, marks[element.page])
        else:
            kind = Kind.HEADING if element in levels else Kind.ITEM if element in depths else Kind.PARAGRAPH
            blank = Block(
                Kind.ASIDE if element.aside else kind,
                "",
                level=0 if element.aside else levels.get(element) or depths.get(element, 0),
                marks=marks[element.lines[0].frame.page],
            )
            blocks += _paragraph_blocks(element, texts.pop(element), blank, flow.vocabulary)
    title = " ".join(_title(levels))
    # A periodical's running head holds the title of its section, with its own name and date.
    heads = (line for text in islice(flow.margins.values(), 3) for line in text.split("\n"))
    title = next((head for head in heads if title and head.endswith(title)), title)
    return with_parts(with_amendments(blocks)), title


def _captions_first(elements: list[Element]) -> None:
    """Papers print a caption under its table, and rows need it above them."""

    def is_caption(index: int) -> bool:
        element = elements[index] if 0 <= index < len(elements) else None
        return isinstance(element, Paragraph) and _TABLE_CAPTION.match(element.lines[0].text) is not None

    moved = -1
    for index, element in enumerate(elements[:-1]):
        captioned = is_caption(index - 1) and moved != index
        if isinstance(element, Table) and not captioned and is_caption(index + 1):
            elements[index : index + 2] = elements[index + 1], element
            moved = index + 2


def _title(levels: dict[Paragraph, int]) -> list[str]:
    """The largest heading of the first page, with the lines centred above and under it that complete it."""
    page = min((heading.lines[0].frame.page for heading in levels), default=0)
    opening = [heading for heading in levels if heading.lines[0].frame.page == page <= 2][:12]
    opening = [heading for heading in opening if heading.lines[0].base < 0.7 * heading.lines[0].frame.height]
    if not opening:
        return []
    main = max(opening, key=lambda heading: heading.size)
    axis = main.lines[0]

    def completes(heading: Paragraph) -> bool:
        line = heading.lines[0]
        near = abs(line.base - axis.base) < 1.5 * main.size and heading.size > 0.45 * main.size
        centred = abs(line.middle - axis.middle) < main.size and abs(line.left - axis.left) > 1
        return centred and not marker(line.text) and (near or heading.size > 0.75 * main.size)

    return [line.text for heading in opening if heading is main or completes(heading) for line in heading.lines][:4]


def _table_blocks(table: Table, vocabulary: Vocabulary, mark: Mark) -> Iterator[Block]:
    names = [vocabulary.settled(name)[0] for name in table.names]
    for row in table.rows:
        cells = tuple(Cell(names[at], vocabulary.settled(text)[0]) for at, text in row.cells)
        text = " ".join(cell.text for cell, (at, _) in zip(cells, row.cells, strict=True) if at not in row.borrowed)
        if row.kind is not Kind.ROW:
            cells = tuple(Cell("", name) for name in names if name and row.kind is Kind.HEADER)
        marks = mark | row.marks if row.marks else mark
        yield Block(
            row.kind, text, row.box.page, row.level, cells=cells, boxes=(row.box._replace(end=len(text)),), marks=marks
        )


def _paragraph_blocks(paragraph: Paragraph, whole: Unwrapped, blank: Block, vocabulary: Vocabulary) -> Iterator[Block]:
    """`blank` has the kind, the level and the page's marks."""
    lines = paragraph.lines

    def block(kind: Kind, lines: list[Span], whole: Unwrapped, marks: Mark) -> Block:
        text, dropped = vocabulary.settled(whole[0])
        starts = [start - bisect_left(dropped, start) for start in whole[1]] if dropped else whole[1]
        boxes = tuple(
            line.frame.box(piece.rect, start + at, min(start + at + len(piece.text), end))
            for line, start, end in zip(lines, starts, [*starts[1:], len(text)], strict=True)
            for at, piece in _boxed(line)
        )
        level = blank.level if kind is blank.kind else 0
        return Block(
            kind, text, boxes[0].page, level, boxes=boxes, marks=marks, bold=_stressed(lines, starts, len(text))
        )

    marks = blank.marks
    if lines[0].frame.ocr:
        marks |= Mark.OCR
    if paragraph.comment:
        marks |= Mark.COMMENT
    if not any(1 in line.having(STRUCK) for line in lines):
        yield block(blank.kind, lines, whole, marks)
        return
    # Struck words must not stand in a sentence beside those that replace them.
    kept, struck = pieces(lines, struck=False), pieces(lines, struck=True)
    if struck and sum(len(piece.text) for piece in kept) > len(marker(lines[0].text)) + 1:
        yield block(blank.kind, kept, unwrapped(kept), marks | Mark.AMENDED)
        yield block(Kind.ASIDE, struck, unwrapped(struck), marks | Mark.STRUCK)
    else:
        yield block(blank.kind, lines, whole, marks | Mark.STRUCK)


def _boxed(line: Span) -> list[tuple[int, Span]]:
    """A sentence gets its share of a line's box from left to right, so a turned line needs a box for each word."""
    if abs(line.frame.turn - 1) < 0.015:
        return [(0, line)]
    return [(word.start(), line.cut(*word.span())) for word in re.finditer(r"\S+ ?", line.text)]


def _stressed(lines: list[Span], starts: list[int], length: int) -> int:
    """The length of the run in bold, italic or underlined type that opens a paragraph, after any number."""
    skip = len(marker(lines[0].text))
    skip += skip > 0
    opening = lines[0].styles[skip : skip + 1]
    style = next((style for style in (BOLD, ITALIC, UNDERLINED) if opening and opening[0] & style), 0)
    if not style:
        return 0
    for line, start in zip(lines, starts, strict=True):
        if (end := line.having(style).find(0, skip)) >= 0:
            return min(start + end, length)
        skip = 0
    return 0  # stressed throughout, and found to be no heading
