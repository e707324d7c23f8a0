"""A table's columns, from how its cells stand above one another."""

from bisect import bisect_left
from dataclasses import dataclass, field

from hillock_desktop.formats.pdf.lines import Line
from hillock_desktop.formats.pdf.sheet import Span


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
        if bisect_left(walls, span.left + 2) < bisect_left(walls, span.right - 2):
            continue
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
