"""Finding the tables that no grid frames: runs of lines whose cells stand above one another."""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import pairwise

from hillock_desktop.formats.pdf.cells import has_figures, is_bold, is_figure, is_year, reads_on
from hillock_desktop.formats.pdf.lines import Line, step_between
from hillock_desktop.formats.pdf.sheet import Span
from hillock_desktop.formats.tables import is_unit_line

_WIDEST_STEP = 3.6  # ems between two rows
_MOST_LABELS = 4  # lines in a row that hold a label and nothing else


class Shape(Enum):
    TEXT = auto()
    TABLE = auto()
    BLANKS = auto()  # a form's entries, each with its name in brackets under it


def stretches(lines: list[Line]) -> Iterator[tuple[Shape, list[Line]]]:
    done = index = 0
    while index < len(lines):
        if len(lines[index]) < 2:
            index += 1
            continue
        if (end := _end_of_blanks(lines, index)) > index:
            shape, start = Shape.BLANKS, index
        elif _is_table(lines[index : (end := _end(lines, index))]) or _is_lone_column(lines, index, end, done):
            shape, start = Shape.TABLE, _start(lines, index, end, done)
        else:
            index += 1
            continue
        if start > done:
            yield Shape.TEXT, lines[done:start]
        yield shape, lines[start:end]
        done = index = end
    if done < len(lines):
        yield Shape.TEXT, lines[done:]


def _end_of_blanks(lines: list[Line], start: int) -> int:
    names = lines[start + 1] if start + 1 < len(lines) else []
    if not 1 < len(names) <= len(lines[start]) or names[0].base - lines[start][0].base > 2.5 * names[0].size:
        return start
    if not all(span.text[0] == "(" and len(span.text) > 5 and span.text[1].isupper() for span in names):
        return start
    return start + 2 + (start + 2 < len(lines) and not all(span.text.endswith(")") for span in names))


def _is_lone_column(lines: list[Line], index: int, end: int, floor: int) -> bool:
    """One row of figures is a table too, if names stand over it."""
    return has_figures(lines[index]) and len(lines[index]) > 2 and _start(lines, index, end, floor) < index


def _is_table(lines: list[Line]) -> bool:
    rows = [line for line in lines if len(line) > 1]
    if len(rows) < 2 or any(span.alone for line in rows for span in line):
        return False
    aligned = sum(_aligned(above, below) for above, below in pairwise(rows))
    return 2 * aligned >= len(rows) - 1 or sum(map(has_figures, rows)) > len(rows) / 2


def _aligned(above: Line, below: Line) -> bool:
    """Whether a gap of one line lies over a gap of the other, with text beyond it in the same place."""
    return any(
        max(a.right, c.right) < min(b.left, d.left) and b.left < d.right + 2 * d.size and d.left < b.right + 2 * d.size
        for a, b in pairwise(above[:4])
        for c, d in pairwise(below)
    )


def _end(lines: list[Line], start: int) -> int:
    row, end = lines[start], start + 1
    margin, drawn = row[0].left, max(span.order for span in row)
    labels, has_data = 0, has_figures(row)
    for index in range(start + 1, len(lines)):
        line, above, below = lines[index], lines[index - 1], lines[index + 1 : index + 5]
        first, step = line[0], step_between(above, line)
        if step > _WIDEST_STEP:
            break
        if len(line) > 1:
            other_kind = _is_key_and_value(line) != _is_key_and_value(lines[start]) and index > start + 1
            new_header = has_data and _is_new_header(line, row, step, labels) and any(map(has_figures, below))
            if new_header or (other_kind and step > 1.25):
                break
            row, end, labels = line, index + 1, 0
            margin, drawn = min(margin, first.left), max(drawn, *(span.order for span in line))
            has_data = has_data or has_figures(line)
            continue
        in_margin = first.left < margin + 4 * first.size
        if first.size > 1.14 * row[0].size or (in_margin and _crosses(first, row)):
            break
        if has_data and (is_unit_line(first.text) or _introduces_another(line, below, row, step)):
            break
        wraps = step < 1.5 and (not in_margin or reads_on(above[0].text, first.text))
        if end == index and (
            wraps or (first.order < drawn and step < 1.6) or (is_figure(first.text) and not in_margin)
        ):
            end = index + 1
            continue
        labels += 1
        is_sentence = (
            len(first.text) > 30 and first.text.endswith(".") and not (below and below[0][0].text[0].islower())
        )
        if labels > _MOST_LABELS or is_sentence:
            break
    return end


def _introduces_another(line: Line, below: list[Line], row: Line, step: float) -> bool:
    """Whether a line is the sentence before the next table's header, and not the name of a group."""
    leads_in = len(line[0].text) > 50 and line[0].text.endswith(":") and step > 1.8 and not is_bold(line)
    return leads_in and bool(below) and below[0][0].left > row[0].right


def _is_key_and_value(line: Line) -> bool:
    return line[0].text.endswith(":") and len(line) > 1 and not has_figures(line)


def _crosses(span: Span, row: Line) -> bool:
    """Whether a line that begins among the labels runs on under the row's figures, or into its last cell."""
    if any(is_figure(cell.text) and span.right > cell.right for cell in row[1:]):
        return True
    return span.right > row[-1].left + span.size and span.left < row[0].right


def _is_new_header(line: Line, row: Line, step: float, labels: int) -> bool:
    if has_figures(line) or not has_figures(row):
        return False
    set_apart = step > 2 or labels > 0
    if all(is_year(span.text) for span in line[1:]):
        return len(line) > 2 or set_apart
    unlabelled = line[0].left > row[0].right
    return (set_apart and (is_bold(line) or unlabelled)) or (unlabelled and is_bold(line))


def _start(lines: list[Line], first: int, end: int, floor: int) -> int:
    """Takes in the upper lines of the header, which stand over some columns and leave the labels' column empty."""
    rows = [line for line in lines[first:end] if len(line) > 1]
    margin, right = min(line[0].left for line in rows), max(line[-1].right for line in rows)
    labels_end = sorted(line[0].right for line in rows if line[0].left < margin + 4 * line[0].size)
    second = min((line[1].left for line in rows if line[0].left < margin + 4 * line[0].size), default=right)
    top = first
    # The name of the first group may stand between the header and the rows.
    if first - 1 > floor and has_figures(lines[first]) and lines[first - 1][-1].right < second:
        first -= 1
    while first > floor:
        line, below = lines[first - 1], lines[first][0]
        span = line[0]
        over_figures = span.left > labels_end[len(labels_end) // 2] and span.right > second
        is_title = abs(span.middle - (margin + right) / 2) < span.size and span.left < second
        if below.base - span.base > 2.2 * span.size or not over_figures or is_title or span.size > 1.2 * below.size:
            break
        if len(line) == 1 and (is_unit_line(span.text) or (span.text[0].islower() and span.text[-1] == ".")):
            break
        top = first = first - 1
    return top
