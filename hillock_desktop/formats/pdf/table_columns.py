"""A table's columns, and the whole name of each from a header of several lines."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field

from hillock_desktop.formats.pdf.lines import Line
from hillock_desktop.formats.pdf.sheet import Drawing, Span

_PERIOD_LEAD = re.compile(
    r"(?i:\bend(?:ed|ing)\b|^as (?:of|at)\b|^(?:at )?[a-z]{3,9}\.? \d\d?,?$|^(?:at )?\d\d? [a-z]{3,9}$)"
)
_HAS_YEAR = re.compile(r"\b(?:19|20)\d\d\b")


@dataclass(slots=True, eq=False)
class Column:
    left: float
    right: float
    lines: set[int] = field(default_factory=set)  # those that have a cell in it
    heads: list[Span] = field(default_factory=list)  # from the top down

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2

    def absorb(self, other: "Column") -> None:
        self.left, self.right = min(self.left, other.left), max(self.right, other.right)
        self.lines |= other.lines


def columns_of(lines: list[Line], walls: list[float]) -> list[Column]:
    """Narrow cells are placed first. One that would unite two columns of the same line spans them instead."""
    columns: list[Column] = []
    rights: list[float] = []
    cells = [
        (span.right - span.left, index, span) for index, line in enumerate(lines) if len(line) > 1 for span in line
    ]
    for _, index, span in sorted(cells, key=lambda cell: cell[0]):
        first = last = bisect_left(rights, span.left)
        while last < len(columns) and columns[last].left < span.right:
            last += 1
        if last - first == 1:
            column = columns[first]
            column.left, column.right = min(column.left, span.left), max(column.right, span.right)
            column.lines.add(index)
            rights[first] = column.right
            continue
        touched = columns[first:last]
        if len(set().union(*(column.lines for column in touched))) == sum(len(column.lines) for column in touched):
            whole = Column(span.left, span.right, {index})
            for column in touched:
                whole.absorb(column)
            columns[first:last], rights[first:last] = [whole], [whole.right]
    return _united(columns, walls, lines[0][0].size)


def _united(columns: list[Column], walls: list[float], em: float) -> list[Column]:
    """A heading at the left of its column and figures at the right of it do not overlap, yet are one column."""
    united = columns[:1]
    for index, column in enumerate(columns[1:], 1):
        last = united[-1]
        gap = column.left - last.right
        walled = any(last.right - 1 < wall < column.left + 1 for wall in walls)
        if len(walls) >= len(columns) / 2 and len(walls) > 0:
            is_one = not walled and (
                last.lines.isdisjoint(column.lines) or len(last.lines & column.lines) < 3 < len(column.lines)
            )
        else:
            next_gap = columns[index + 1].left - column.right if index + 1 < len(columns) else 1e9
            head_and_body = (last.lines == {0} and 0 not in column.lines) or (
                column.lines == {0} and 0 not in last.lines and gap < next_gap
            )
            is_one = not walled and last.lines.isdisjoint(column.lines) and (head_and_body or gap < em)
        if is_one:
            last.absorb(column)
        else:
            united.append(column)
    return united


def column_at(columns: list[Column], span: Span) -> int:
    """The first column that the span reaches into, or else the nearest."""
    for index, column in enumerate(columns):
        if column.right > span.left:
            if column.left < span.right or index == 0:
                return index
            return index if column.left - span.right < span.left - columns[index - 1].right else index - 1
    return len(columns) - 1


def assign_heads(columns: list[Column], header: list[Line], drawing: Drawing) -> None:
    """Gives each column the header's spans that stand over it, working upwards from the lowest line."""
    for line in reversed(header):
        for position, span in enumerate(line):
            for column in _covered(columns, span, line, position, drawing, line is header[-1]):
                column.heads.insert(0, span)


def _covered(
    columns: list[Column], span: Span, line: Line, position: int, drawing: Drawing, lowest: bool
) -> list[Column]:
    under = [column for column in columns if column.left < span.right and column.right > span.left]
    own = columns[column_at(columns, span)]
    if own is columns[0] and span.left < own.left + 3 * span.size:
        return [own]
    if lowest:
        return under or [own]
    if ruled := _ruled_off(columns, span, line, drawing):
        return ruled
    if len(under) == 1 and _is_stacked(span, own, columns, line):
        return under
    # Without rules, a spanning head is centred over its columns, or else begins at the first of them.
    start = line[position - 1].right if position else columns[0].right
    end = line[position + 1].left if position + 1 < len(line) else float("inf")
    free = [column for column in columns[1:] if start < column.middle < end]
    nearest = [c for c in free if min(line, key=lambda other: abs(other.middle - c.middle)) is span] or [own]
    if abs(span.left - own.left) < 1 and len(under) <= 1:
        return [column for column in free if column.right > span.left] or [own]
    runs = [nearest[a:b] for a in range(len(nearest)) for b in range(a + 1, len(nearest) + 1) if b - a < 30]
    pitch = (nearest[-1].right - nearest[0].left) / len(nearest)
    centred = [run for run in runs if abs((run[0].left + run[-1].right) / 2 - span.middle) < 0.4 * pitch]
    return max(centred, key=len, default=nearest)


def _ruled_off(columns: list[Column], span: Span, line: Line, drawing: Drawing) -> list[Column]:
    """The columns between the walls on each side of the span, or over the rule that underlines it alone."""
    y = span.base - 0.3 * span.size
    walls = [rule.at for rule in drawing.verticals if rule.start < y < rule.end]
    west = max((wall for wall in walls if wall < span.middle), default=columns[0].left - 1e3)
    east = min((wall for wall in walls if wall > span.middle), default=columns[-1].right + 1e3)
    if any(columns[0].right - 1 < wall < columns[-1].left + 1 for wall in (west, east)):
        return [column for column in columns if west < column.middle < east]
    for at, start, end in drawing.horizontals:
        if span.base < at < span.base + 0.9 * span.size and start < span.middle < end and start > columns[0].right:
            if sum(start < other.middle < end for other in line) == 1:
                return [column for column in columns if start < column.middle < end]
    return []


def _is_stacked(span: Span, column: Column, columns: list[Column], line: Line) -> bool:
    """Whether the span is an upper line of one column's name, and not a name that several share."""
    if not column.heads:
        return True
    below = column.heads[0]
    aligned = min(abs(span.left - below.left), abs(span.right - below.right), abs(span.middle - below.middle))
    twins = [other for other in columns if other.heads and other.heads[0].text == below.text]
    bare = [c for c in columns[1:] if not any(s.left < c.right and s.right > c.left for s in line)]
    repeats = len(twins) > 1 and len(twins) == len(line) - (line[0].left < columns[0].right) and len(bare) >= len(twins)
    return aligned < 0.8 * span.size and not repeats and below.base - span.base < 1.6 * span.size


def with_period(names: list[str]) -> list[str]:
    """ "Years ended December 31," over the labels belongs to each year beside it, not to the labels."""
    corner = names[0]
    if not _PERIOD_LEAD.search(corner) or _HAS_YEAR.search(corner) and any(map(_HAS_YEAR.search, names[1:])):
        return names
    dated = [_HAS_YEAR.search(name) for name in names[1:]]
    if not any(dated):
        return (
            ["", *(f"{name}, {corner}" if name else name for name in names[1:])] if _HAS_YEAR.search(corner) else names
        )
    return [
        "",
        *(f"{n[: y.start()]}{corner} {n[y.start() :]}" if y else n for n, y in zip(names[1:], dated, strict=True)),
    ]
