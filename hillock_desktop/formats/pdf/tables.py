"""A table's lines into its caption, header and rows."""

from bisect import bisect_right
from collections.abc import Collection
from dataclasses import dataclass

from hillock_desktop.domain.blocks import Box, Kind, Mark
from hillock_desktop.formats.pdf.lines import TICKS, Line
from hillock_desktop.formats.pdf.sheet import STRUCK, Drawing, Rect, Span, around, pieces
from hillock_desktop.formats.pdf.table_columns import Column, columns_of
from hillock_desktop.formats.pdf.table_header import assign_heads, header_depth, with_period
from hillock_desktop.formats.pdf.table_rows import Cells, grouped, rows_of, share_merged_cells
from hillock_desktop.formats.pdf.wraps import unwrapped
from hillock_desktop.formats.tables import is_unit_line


@dataclass(frozen=True, slots=True)
class Row:
    kind: Kind
    level: int
    cells: list[tuple[int, str]]  # by column
    borrowed: Collection[int]  # the columns whose cell is merged with another row's, and printed there
    box: Box
    marks: Mark


@dataclass(slots=True, eq=False)
class Table:
    names: list[str]
    rows: list[Row]
    edges: list[tuple[float, float]]
    page: int

    def lines_up_with(self, columns: list[Column]) -> bool:
        if len(columns) != len(self.edges):
            return False
        shift = columns[0].left - self.edges[0][0]  # the table may go on in the page's next column
        return all(
            column.left - shift < right + 20 and column.right - shift > left - 20
            for column, (left, right) in zip(columns, self.edges, strict=True)
        )


def table_of(lines: list[Line], drawing: Drawing, framed: bool, earlier: Table | None) -> Table | None:
    """`earlier` is the table just before, which this one may carry on. If it does, the two share their `names`."""
    bounds = around(span for line in lines for span in line)
    drawing = _within(drawing, bounds)
    lines, tops = _with_stray_labels(lines), []
    while len(lines) > 2 and len(lines[0]) == 1 and (kind := _title_kind(lines[0][0], bounds, drawing, framed)):
        tops.append(_row(kind, {0: lines[0]}))
        lines = lines[1:]
    bands = _bands(lines, drawing, (0.35 if framed else 0.6) * (bounds.right - bounds.left))
    depth, certain = header_depth(lines, bands)
    walls = sorted({float(round(rule.at)) for rule in drawing.verticals if bounds.left < rule.at < bounds.right})
    columns = columns_of(lines[max(depth - 1, 0) :], walls)
    if len(columns) < 2:
        return None
    carried = earlier if earlier and earlier.lines_up_with(columns) else None
    if carried and not certain and [span.text for span in lines[0]] != carried.names:
        depth = 0

    units = [span for line in lines[:depth] for span in line if span.text[0] == "(" and is_unit_line(span.text)]
    tops += [_row(Kind.UNIT, {0: [span]}) for span in units[:1]]
    header = [kept for line in lines[:depth] if (kept := [span for span in line if span not in units])]
    assign_heads(columns, header, drawing)
    names = with_period([unwrapped(column.heads)[0] for column in columns])
    if carried and (not header or names == carried.names):
        names, tops = carried.names, []
    elif header:
        tops.append(_row(Kind.HEADER, _as_printed(columns)))
    body = rows_of(lines[depth:], bands[depth:], columns, framed)
    if not any(names):
        body = [choice for cells in body for choice in _choices(cells)]
    borrowed = share_merged_cells(body, columns, drawing) if framed else [set() for _ in body]
    rows = [_row(kind, cells, level, lent) for (kind, level, cells), lent in zip(grouped(body), borrowed, strict=True)]
    return Table(names, tops + rows, [(column.left, column.right) for column in columns], lines[0][0].frame.page)


def blanks_of(lines: list[Line]) -> Table:
    """A line of a form's entries, each named in brackets on the lines under it."""
    values, labels = lines[0], [[span] for span in lines[1]]
    cells: Cells = {}
    for span in (*values, *(span for line in lines[2:] for span in line)):
        nearest = min(range(len(labels)), key=lambda at: abs(labels[at][0].middle - span.middle))
        (cells.setdefault(nearest, []) if span in values else labels[nearest]).append(span)
    names = [unwrapped(label)[0][1:].removesuffix(")") for label in labels]
    return Table(names, [_row(Kind.HEADER, dict(enumerate(labels))), _row(Kind.ROW, cells)], [], values[0].frame.page)


def _with_stray_labels(lines: list[Line]) -> list[Line]:
    """A label set half a line below the cells beside it still opens their line."""
    mended = lines[:1]
    for line in lines[1:]:
        label, above = line[0], mended[-1]
        if len(line) == 1 and label.right < above[0].left and label.base - above[0].base < 0.7 * label.size:
            mended[-1] = [label, *above]
        else:
            mended.append(line)
    return mended


def _choices(cells: Cells) -> list[Cells]:
    """A row of labels that each have a tick box after them is a row for each."""
    items = sorted(cells.items())
    if len(items) % 2 or not all(lines[0].text in TICKS for _, lines in items[1::2]):
        return [cells]
    return [{0: items[at][1], 1: items[at + 1][1]} for at in range(0, len(items), 2)]


def _within(drawing: Drawing, bounds: Rect) -> Drawing:
    left, top, right, bottom = bounds
    return Drawing(
        [rule for rule in drawing.horizontals if top < rule.at < bottom and rule.start < right and rule.end > left],
        [
            rule
            for rule in drawing.verticals
            if left - 20 < rule.at < right + 20 and rule.start < bottom and rule.end > top
        ],
    )


def _bands(lines: list[Line], drawing: Drawing, least: float) -> list[int]:
    """For each line, how many rules of at least that length lie above it."""
    lengths: dict[int, float] = {}
    for at, start, end in drawing.horizontals:
        lengths[round(at)] = lengths.get(round(at), 0) + end - start
    rules = sorted(at for at, length in lengths.items() if length > least)
    return [bisect_right(rules, line[0].base - 0.3 * line[0].size) for line in lines]


def _title_kind(span: Span, bounds: Rect, drawing: Drawing, framed: bool) -> Kind | None:
    if is_unit_line(span.text):
        return Kind.UNIT
    walled = any(
        bounds.left < at < bounds.right and start < span.base - 2 < end for at, start, end in drawing.verticals
    )
    return Kind.CAPTION if framed and not walled else None


def _as_printed(columns: list[Column]) -> Cells:
    """The header a column at a time, with a name that several share only before the first."""
    seen: set[Span] = set()
    printed: Cells = {}
    for index, column in enumerate(columns):
        if fresh := [span for span in column.heads if span not in seen]:
            printed[index] = fresh
            seen.update(fresh)
    return printed


def _row(kind: Kind, cells: Cells, level: int = 0, borrowed: Collection[int] = ()) -> Row:
    spans = [span for at, lines in cells.items() if at not in borrowed for span in lines]
    frame = spans[0].frame
    marks = Mark.OCR if frame.ocr else Mark.NONE
    if any(1 in span.having(STRUCK) for span in spans):
        kept = {at: left for at, lines in cells.items() if (left := pieces(lines, struck=False))}
        stands = len(kept) > 1 and not kept.keys().isdisjoint(cells.keys() - set(borrowed))
        cells, marks = (kept, marks | Mark.AMENDED) if stands else (cells, marks | Mark.STRUCK)
    texts = [(at, lines[0].text if len(lines) == 1 else unwrapped(lines)[0]) for at, lines in sorted(cells.items())]
    return Row(kind, level, texts, borrowed, frame.box(around(spans), 0, 0), marks)
