"""The lines of a table's body into rows, and the groups that those rows are in."""

from collections.abc import Iterator
from itertools import pairwise

from hillock_desktop.domain.blocks import Kind
from hillock_desktop.formats.pdf.cells import has_figures, is_figure, reads_on
from hillock_desktop.formats.pdf.lines import Line, marker
from hillock_desktop.formats.pdf.sheet import BOLD, ITALIC, UNDERLINED, Drawing, Span
from hillock_desktop.formats.pdf.table_columns import Column, column_at

Cells = dict[int, list[Span]]  # the lines of each cell, by column


def rows_of(lines: list[Line], bands: list[int], columns: list[Column], framed: bool) -> list[Cells]:
    """`bands` counts the rules above each line."""
    placed: list[Cells] = []
    for line in lines:
        placed.append({})
        for span in line:
            placed[-1].setdefault(column_at(columns, span), []).append(span)
    ruled, by_rows = _has_rule_a_row(placed, lines, bands, framed), _is_drawn_by_rows(lines)
    rows: list[Cells] = []
    for index, cells in enumerate(placed):
        if index and bands[index] == bands[index - 1] and (ruled or _wraps(rows[-1], cells, columns, by_rows)):
            for column, spans in cells.items():
                rows[-1].setdefault(column, []).extend(spans)
        else:
            rows.append(cells)
    return rows


def _has_rule_a_row(placed: list[Cells], lines: list[Line], bands: list[int], framed: bool) -> bool:
    """Some tables have a rule only above a total, or every few rows."""
    figures = [band for band, line in zip(bands, lines, strict=True) if has_figures(line)]
    records = [
        band
        for band, cells in zip(bands, placed, strict=True)
        if 0 in cells and len(cells) > 1 and not cells[0][0].text[0].islower()
    ]
    if len(set(figures)) < len(figures) or len(set(bands)) < (2 if framed else 3):
        return False
    return len(set(records)) >= (0.4 if framed else 0.9) * len(records)


def _is_drawn_by_rows(lines: list[Line]) -> bool:
    """If so, a line that was drawn before the end of the row above it belongs to that row."""
    rows = [line for line in lines if len(line) > 1]
    if not rows or rows[0][0].frame.ocr:
        return False
    return len(rows) < 3 or min(row[-1].order for row in rows) < max(row[0].order for row in rows)


def _wraps(row: Cells, line: Cells, columns: list[Column], drawn_by_rows: bool) -> bool:
    """Whether a line is more of the row above it."""
    first = next(iter(line.values()))[0]
    step = (first.base - max(spans[-1].base for spans in row.values())) / first.size
    shared = row.keys() & line.keys()
    if any(spans[-1].rise for spans in (*row.values(), *line.values())):
        return False
    if step > 1.75 or any(is_figure(row[at][-1].text) and is_figure(line[at][0].text) for at in shared):
        return False
    if step < 0.8 and not shared:
        return True
    if drawn_by_rows and shared and len(line) <= len(row) and first.order < max(s[0].order for s in row.values()):
        return not (marker(first.text) and len(line) > 1)
    if 0 not in line:
        return all(len(row[at][-1].text) > 20 or not is_figure(line[at][0].text) for at in shared)
    if 0 not in row:
        return False
    label, more = row[0][-1], line[0][0]
    if len(row) > 1:
        goes_on = shared == line.keys() and all(reads_on(row[at][-1].text, line[at][0].text) for at in shared)
        return goes_on and (len(line) == 1 or not row[0][0].text[0].islower())
    if label.text.endswith(":") or label.wholly(BOLD) != more.wholly(BOLD):
        return False
    next_word = (len(more.text.partition(" ")[0]) + 1) * 0.5 * more.size
    was_full = len(label.text) > 30 and label.right + next_word > columns[0].right and step < 1.25
    return was_full or reads_on(label.text, more.text)


def share_merged_cells(rows: list[Cells], columns: list[Column], drawing: Drawing) -> list[set[int]]:
    """Gives a cell that spans several rows to each of them. Returns, for each row, the columns that it was lent."""
    borrowed: list[set[int]] = [set() for _ in rows]
    bases = [[span.base - 0.3 * span.size for spans in row.values() for span in spans] for row in rows]
    between = [[r for r in drawing.horizontals if min(a) < r.at < max(b)] for a, b in pairwise(bases)]
    for at, column in enumerate(columns):
        # A rule that parts two rows but leaves out this column runs up to a merged cell.
        merged = [bool(rules) and not any(r.start < column.middle < r.end for r in rules) for rules in between]
        starts = [0, *(index + 1 for index, is_merged in enumerate(merged) if not is_merged), len(rows)]
        for start, end in pairwise(starts):
            filled = [index for index in range(start, end) if at in rows[index]]
            if len(filled) == 1 and not (at and is_figure(rows[filled[0]][at][0].text)):
                for index in set(range(start, end)) - {filled[0]}:
                    rows[index][at] = rows[filled[0]][at]
                    borrowed[index].add(at)
    return borrowed


def grouped(rows: list[Cells]) -> Iterator[tuple[Kind, int, Cells]]:
    """Each row with its kind, and its level: one more than the number of groups that it is in."""
    groups: list[tuple[float, bool]] = []  # the indent of each open group, and whether its rows are indented further
    for index, cells in enumerate(rows):
        if 0 not in cells:
            yield Kind.ROW, len(groups) + 1, cells
            continue
        label = cells[0][0]
        below = rows[index + 1].get(0) if index + 1 < len(rows) else None
        indents = below is not None and below[0].left > label.left + 2
        is_group = len(cells) == 1 and below is not None and (indents or _stands_out(cells[0], below[0], rows, index))
        is_total = label.text.lower().startswith(("total", "subtotal"))
        while groups and (
            label.left < groups[-1][0] - 2 or (label.left < groups[-1][0] + 2 and (groups[-1][1] or is_group))
        ):
            if is_total and len(label.text) < 9 and label.left > groups[-1][0] - 2 and index + 1 < len(rows):
                break
            groups.pop()
        if (
            len(groups) > 1
            and label.wholly(BOLD)
            and not is_group
            and 0 in rows[index - 1]
            and not rows[index - 1][0][0].wholly(BOLD)
        ):
            del groups[1:]  # a subtotal in bold sums the outer group, however far it is indented
        yield (Kind.GROUP if is_group else Kind.ROW), len(groups) + 1, cells
        if is_group:
            groups.append((label.left, indents))
        elif is_total and groups and not groups[-1][1]:
            groups.pop()


def _stands_out(label: list[Span], below: Span, rows: list[Cells], index: int) -> bool:
    """Whether a label with no figures heads the rows under it. It may just be a row whose cells are all blank."""
    first, emphasis = label[0], BOLD | ITALIC | UNDERLINED
    if index == 0 or label[-1].text[-1] in ":–—" or first.text.isupper() or is_figure(first.text):
        return True
    above = max(spans[-1].base for spans in rows[index - 1].values())
    spaced = first.base - above > 1.25 * (below.base - label[-1].base)
    after_total = 0 in rows[index - 1] and rows[index - 1][0][0].text.lower().startswith("total")
    return spaced or after_total or first.styles[0] & emphasis != below.styles[0] & emphasis
