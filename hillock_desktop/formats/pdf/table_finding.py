"""Finding the tables that no grid frames: runs of lines whose cells stand above one another."""

from collections.abc import Iterator

from hillock_desktop.formats.pdf.cells import has_figures, is_figure, is_year, reads_on
from hillock_desktop.formats.pdf.lines import Line
from hillock_desktop.formats.pdf.sheet import BOLD
from hillock_desktop.formats.tables import is_unit_line

_WIDEST_STEP = 3.6  # ems between two rows
_MOST_LABELS = 4  # lines in a row that hold a label and nothing else


def stretches(lines: list[Line]) -> Iterator[tuple[bool, list[Line]]]:
    """The lines in order, in stretches, each with whether it is a table."""
    done = index = 0
    while index < len(lines):
        end = _end(lines, index) if len(lines[index]) > 1 else index
        if end - index < 2 or not _is_table(lines[index:end]):
            index += 1
            continue
        start = _start(lines, index, end, done)
        if start > done:
            yield False, lines[done:start]
        yield True, lines[start:end]
        done = index = end
    if done < len(lines):
        yield False, lines[done:]


def _is_table(lines: list[Line]) -> bool:
    rows = [line for line in lines if len(line) > 1]
    if len(rows) < 2 or any(span.alone for line in rows for span in line):
        return False
    aligned = sum(_aligned(above, below) for above, below in zip(rows, rows[1:], strict=False))
    return 2 * aligned >= len(rows) - 1 or sum(map(has_figures, rows)) > len(rows) / 2


def _aligned(above: Line, below: Line) -> bool:
    """Whether a gap of one line lies over a gap of the other, with text beyond it in the same place."""
    return any(
        max(a.right, c.right) < min(b.left, d.left) and b.left < d.right + 2 * d.size and d.left < b.right + 2 * d.size
        for a, b in zip(above, above[1:4], strict=False)
        for c, d in zip(below, below[1:], strict=False)
    )


def _end(lines: list[Line], start: int) -> int:
    row, end = lines[start], start + 1
    margin, drawn = row[0].left, max(span.order for span in row)
    labels, has_data = 0, has_figures(row)
    for index in range(start + 1, len(lines)):
        line, above = lines[index], lines[index - 1]
        first = line[0]
        step = (first.base - above[0].base) / first.size
        if step > _WIDEST_STEP or (has_data and len(line) == 1 and is_unit_line(first.text)):
            break
        if len(line) > 1:
            if has_data and _is_new_header(line, row, step, labels):
                break
            row, end, labels = line, index + 1, 0
            margin, drawn = min(margin, first.left), max(drawn, *(span.order for span in line))
            has_data = has_data or has_figures(line)
            continue
        in_margin = first.left < margin + 4 * first.size
        if first.size > 1.25 * row[0].size or (in_margin and has_data and _crosses(line, row)):
            break
        if in_margin and first.right > row[-1].left + first.size and first.left < row[0].right:
            break
        wraps = step < 1.5 and (not in_margin or reads_on(above[0].text, first.text))
        if end == index and (wraps or (first.order < drawn and step < 1.6) or is_figure(first.text) and not in_margin):
            end = index + 1
        elif (labels := labels + 1) > _MOST_LABELS or (len(first.text) > 30 and first.text.endswith(".")):
            break
    return end


def _crosses(line: Line, row: Line) -> bool:
    figures = [span for span in row[1:] if is_figure(span.text)]
    return bool(figures) and line[0].right > figures[0].right


def _is_new_header(line: Line, row: Line, step: float, labels: int) -> bool:
    if has_figures(line) or not has_figures(row):
        return False
    if all(is_year(span.text) for span in line[1:]) and (len(line) > 2 or step > 2 or labels > 0):
        return True
    set_apart = step > 2 or labels > 0
    return set_apart and (all(span.wholly(BOLD) for span in line) or line[0].left > row[0].right)


def _start(lines: list[Line], first: int, end: int, floor: int) -> int:
    """Takes in the upper lines of the header, which stand over some columns and leave the labels' column empty."""
    rows = [line for line in lines[first:end] if len(line) > 1]
    margin, right = min(line[0].left for line in rows), max(line[-1].right for line in rows)
    labels_end = sorted(line[0].right for line in rows if line[0].left < margin + 4 * line[0].size)
    second = min((line[1].left for line in rows if line[0].left < margin + 4 * line[0].size), default=right)
    while first > floor:
        line, below = lines[first - 1], lines[first][0]
        span = line[0]
        over_figures = span.left > labels_end[len(labels_end) // 2] and span.middle > second
        is_title = abs(span.middle - (margin + right) / 2) < span.size and span.left < second
        if below.base - span.base > 2.2 * span.size or not over_figures or is_title or span.size > 1.2 * below.size:
            break
        if is_unit_line(span.text) and len(line) == 1:
            break
        first -= 1
    return first
