"""A table's lines into its header, row groups and rows."""

from bisect import bisect_right
from dataclasses import dataclass, field

from hillock_desktop.domain.blocks import Box, Kind
from hillock_desktop.formats.pdf.cells import has_figures, is_figure, is_year, reads_on
from hillock_desktop.formats.pdf.lines import Line
from hillock_desktop.formats.pdf.sheet import BOLD, STRUCK, Drawing, Frame, Rect, Span, around
from hillock_desktop.formats.pdf.table_columns import Column, assign_heads, column_at, columns_of, with_period
from hillock_desktop.formats.pdf.wraps import unwrapped
from hillock_desktop.formats.tables import is_unit_line

_DEEPEST_HEADER = 8  # lines

_Cells = dict[int, list[Span]]  # by column


@dataclass(frozen=True, slots=True)
class Row:
    kind: Kind
    cells: list[tuple[int, str]]  # by column
    box: Box
    ocr: bool
    struck: bool = False


@dataclass(slots=True, eq=False)
class Table:
    names: list[str]
    rows: list[Row]
    edges: list[tuple[float, float]] = field(default_factory=list)
    page: int = 0

    def lines_up_with(self, columns: list[Column]) -> bool:
        shift = columns[0].left - self.edges[0][0]
        return len(columns) == len(self.edges) and all(
            column.left - shift < right + 20 and column.right - shift > left - 20
            for column, (left, right) in zip(columns, self.edges, strict=True)
        )


def table_of(lines: list[Line], drawing: Drawing, framed: bool, earlier: Table | None) -> Table | None:
    """`earlier` is the table that ended the last column or page, which this one may carry on."""
    frame = lines[0][0].frame
    bounds = around(span for line in lines for span in line)
    drawing = _within(drawing, bounds)
    walls = sorted({round(rule.at) for rule in drawing.verticals if bounds.left < rule.at < bounds.right})
    bands = _bands(lines, drawing, bounds)

    tops = []
    while len(lines) > 2 and len(lines[0]) == 1 and _is_title(lines[0][0], bounds):
        tops.append(_row(Kind.UNIT if is_unit_line(lines[0][0].text) else Kind.CAPTION, {0: lines[0]}, frame))
        lines, bands = lines[1:], bands[1:]
    depth, certain = _header_depth(lines, bands, bounds)
    columns = columns_of(lines[max(depth - 1, 0) :], [float(wall) for wall in walls])
    if len(columns) < 2:
        return None
    carried = earlier if earlier and earlier.lines_up_with(columns) else None
    if carried and not certain and [span.text for span in lines[0]] != carried.names:
        depth = 0

    header = [
        [span for span in line if not (is_unit_line(span.text) and span.text[0] == "(")] for line in lines[:depth]
    ]
    for line, kept in zip(lines, header, strict=False):
        tops += [_row(Kind.UNIT, {0: [span]}, frame) for span in line if span not in kept][:1]
    header = [line for line in header if line]
    assign_heads(columns, header, drawing)
    names = with_period([unwrapped(column.heads)[0] for column in columns])
    if header:
        firsts = {span: index for index, column in reversed(list(enumerate(columns))) for span in column.heads}
        printed: _Cells = {}
        for span in (span for line in header for span in line):
            printed.setdefault(firsts.get(span, 0), []).append(span)
        tops.append(_row(Kind.HEADER, printed, frame))
    if carried and (not header or names == carried.names):
        names, tops = carried.names, []

    body = _rows(lines[depth:], bands[depth:], columns, framed)
    rows = [_row(_kind(cells, body[index + 1 : index + 2]), cells, frame) for index, cells in enumerate(body)]
    return Table(names, tops + rows, [(column.left, column.right) for column in columns], frame.page)


def _within(drawing: Drawing, bounds: Rect) -> Drawing:
    left, top, right, bottom = bounds
    return Drawing(
        [r for r in drawing.horizontals if top < r.at < bottom and r.start < right and r.end > left],
        [r for r in drawing.verticals if left - 20 < r.at < right + 20 and r.start < bottom and r.end > top],
    )


def _bands(lines: list[Line], drawing: Drawing, bounds: Rect) -> list[int]:
    """For each line, how many rules across the table lie above it."""
    lengths: dict[float, float] = {}
    for at, start, end in drawing.horizontals:
        lengths[round(at)] = lengths.get(round(at), 0) + end - start
    rules = sorted(at for at, length in lengths.items() if length > 0.6 * (bounds.right - bounds.left))
    return [bisect_right(rules, line[0].base - 0.3 * line[0].size) for line in lines]


def _is_title(span: Span, bounds: Rect) -> bool:
    centred = abs(span.middle - (bounds.left + bounds.right) / 2) < 0.08 * (bounds.right - bounds.left)
    return centred or is_unit_line(span.text)


def _header_depth(lines: list[Line], bands: list[int], bounds: Rect) -> tuple[int, bool]:
    """How many lines name the columns, and whether anything but their being first says so."""

    def labelled(line: Line) -> bool:
        return line[0].left < bounds.left + 4 * line[0].size

    def bold(line: Line) -> bool:
        return all(span.wholly(BOLD) for span in line)

    def dated(line: Line) -> bool:
        return (
            len(line) > 1
            and all(is_year(span.text) or not is_figure(span.text) for span in line)
            and is_year(line[-1].text)
            and (len(line) > 2 or not labelled(line) or line[0].text.endswith(","))
        )

    data = next((index for index, line in enumerate(lines) if has_figures(line)), len(lines))
    widest = max(map(len, lines))
    if data == 0:
        # Sizes, grades and months may name columns too, if the type sets them apart.
        return (
            (1, True)
            if bold(lines[0]) and len(lines) > 2 and not any(map(bold, lines[1:-1])) and widest > 2
            else (0, False)
        )
    if lines[0][0].text.endswith(":") and len(lines[0]) > 1 and not bold(lines[0]):
        return 0, False
    numeric = (
        data <= _DEEPEST_HEADER and 2 * sum(map(has_figures, lines)) >= sum(len(line) > 1 for line in lines[data:]) > 0
    )
    for depth in range(1, min(data, _DEEPEST_HEADER, len(lines) - 1) + 1):
        above, line = lines[depth - 1], lines[depth]
        if (
            max(map(len, lines[:depth])) < 2
            or not labelled(line)
            or dated(line)
            or (numeric and is_unit_line(line[0].text))
        ):
            continue
        if numeric and depth < data and len(line) > len(above):
            continue
        lighter = bold(above) and not bold(line)
        ruled = bands[depth] > bands[depth - 1] and not (bold(line) and len(line) > 1 and depth < data)
        only_rule = len(set(bands)) <= 3 and len(lines) > 3
        if lighter or dated(above) or (ruled and (widest > 2 or numeric or only_rule or bold(lines[0]))):
            return depth, lighter or dated(above) or bold(lines[0]) or (numeric and depth == data)
    if numeric and data < len(lines):
        while data and len(lines[data - 1]) == 1 and labelled(lines[data - 1]):
            data -= 1
        full = [line for line in lines[:data] if len(line) == widest and labelled(line)]
        if len(full) < 2 and (widest > 2 or sum(map(has_figures, lines)) >= len(lines) - data > 1):
            return data, True
    is_plain_header = len(lines[0]) == widest > 2 and all(len(span.text) < 30 for span in lines[0])
    return int(is_plain_header and len(lines) > 2), False


def _rows(lines: list[Line], bands: list[int], columns: list[Column], framed: bool) -> list[_Cells]:
    placed: list[_Cells] = []
    for line in lines:
        placed.append({})
        for span in line:
            placed[-1].setdefault(column_at(columns, span), []).append(span)
    records = [
        band
        for band, line, cells in zip(bands, lines, placed, strict=True)
        if 0 in cells and len(cells) > 1 and not line[0].text[0].islower()
    ]
    figures = [band for band, line in zip(bands, lines, strict=True) if has_figures(line)]
    # Where rules part every row, they settle the matter. Some tables have a rule only every few rows.
    ruled = (
        len(set(bands)) > (1 if framed else 2)
        and len(set(figures)) == len(figures)
        and len(set(records)) >= (0.4 if framed else 0.75) * len(records)
    )
    orders = [line[0].order for line in lines if len(line) > 1]
    ends = [line[-1].order for line in lines if len(line) > 1]
    by_rows = not lines or (not lines[0][0].frame.ocr and (len(orders) < 3 or min(ends) < max(orders)))
    rows: list[_Cells] = []
    for index, cells in enumerate(placed):
        if index and bands[index] == bands[index - 1] and (ruled or _wraps(rows[-1], cells, columns, by_rows)):
            for column, spans in cells.items():
                rows[-1].setdefault(column, []).extend(spans)
        else:
            rows.append(cells)
    return rows


def _wraps(row: _Cells, line: _Cells, columns: list[Column], drawn_by_rows: bool) -> bool:
    """Whether a line is more of the row above it."""
    first = next(iter(line.values()))[0]
    step = (first.base - max(spans[-1].base for spans in row.values())) / first.size
    shared = row.keys() & line.keys()
    if step > 1.75 or any(is_figure(row[at][-1].text) and is_figure(line[at][0].text) for at in shared):
        return False
    if step < 0.8 and not shared:
        return True
    if (
        drawn_by_rows
        and shared
        and first.order < max(spans[0].order for spans in row.values())
        and len(line) <= len(row)
    ):
        return True
    if 0 not in line:
        return not shared or not any(is_figure(spans[0].text) for spans in line.values())
    if 0 not in row:
        return False
    label, more = row[0][-1], line[0][0]
    if len(row) > 1:
        wordy = all(reads_on(row[at][-1].text, line[at][0].text) for at in shared)
        return wordy and (len(line) == 1 or not row[0][0].text[0].islower()) and shared == line.keys()
    if label.text.endswith(":") or label.wholly(BOLD) != more.wholly(BOLD):
        return False
    next_word = (len(more.text.partition(" ")[0]) + 1) * 0.5 * more.size
    return reads_on(label.text, more.text) or (
        len(label.text) > 30 and label.right + next_word > columns[0].right and step < 1.25
    )


def _kind(cells: _Cells, following: list[_Cells]) -> Kind:
    is_group = len(cells) == 1 and 0 in cells and following and not is_figure(cells[0][0].text)
    return Kind.GROUP if is_group else Kind.ROW


def _row(kind: Kind, cells: _Cells, frame: Frame) -> Row:
    spans = [span for column in cells.values() for span in column]
    texts = [(at, column[0].text if len(column) == 1 else unwrapped(column)[0]) for at, column in sorted(cells.items())]
    struck = all(span.wholly(STRUCK) for span in spans)
    return Row(kind, texts, frame.box(around(spans), 0, 0), frame.ocr, struck)
