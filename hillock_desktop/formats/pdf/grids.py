"""Rules that meet, and so frame a table or the boxes of a form."""

from dataclasses import dataclass

import numpy as np

from hillock_desktop.formats.pdf.cells import cells_of, has_figures, is_bold, is_figure
from hillock_desktop.formats.pdf.centred_cells import levelled
from hillock_desktop.formats.pdf.lines import Line, lines_of
from hillock_desktop.formats.pdf.sheet import BOLD, Drawing, Rect, Rule, Span, joined

_REACH = 3.0  # points by which two rules may miss and still meet
_MOST_RULES = 2000  # more is graph paper or a drawing


@dataclass(slots=True)
class Grid:
    rect: Rect
    horizontals: list[Rule]
    verticals: list[Rule]
    spans: list[Span]

    @property
    def walls(self) -> list[Rule]:
        """The verticals that have text on both sides."""
        first, last = min(span.middle for span in self.spans), max(span.middle for span in self.spans)
        return [rule for rule in self.verticals if first < rule.at < last]

    @property
    def is_table(self) -> bool:
        """A table's columns run most of its height; a form has other boxes in each band."""
        if any(span.alone for span in self.spans):
            return False
        lengths: dict[int, float] = {}
        for wall in self.walls:
            key = next((key for key in lengths if abs(key - wall.at) < _REACH), round(wall.at))
            lengths[key] = lengths.get(key, 0) + wall.end - wall.start
        long = sum(length > 0.5 * (self.rect.bottom - self.rect.top) for length in lengths.values())
        return long > 0 and 2 * long >= len(lengths)

    def tables(self) -> list[list[Line]]:
        """The lines of cells, parted where a header like the first begins another table."""
        walls = self.walls
        tables: list[list[Line]] = [[]]
        for line in lines_of(levelled(self.spans)):
            cells = line[:1]
            for span in line[1:]:
                last = cells[-1]
                # The words of a justified cell may stand as far apart as cells do.
                if (
                    span.left - last.right < 1.2 * span.size
                    and not (is_figure(last.text) and is_figure(span.text))
                    and not any(last.right - 2 < wall.at < span.left + 2 for wall in walls)
                ):
                    cells[-1] = joined([last, span])
                else:
                    cells.append(span)
            if (
                len(tables[-1]) > 2
                and is_bold(cells)
                and not has_figures(cells)
                and cells[0].text == tables[-1][0][0].text
            ):
                tables.append([])
            tables[-1].append(cells_of(cells))
        return tables

    def boxes(self) -> list[list[Span]]:
        """The spans of each box, in reading order."""
        boxes: dict[tuple[int, int], list[Span]] = {}
        for span in self.spans:
            x, y = span.middle, span.base - 0.3 * span.size
            top = max((r.at for r in self.horizontals if r.at < y and r.start < x < r.end), default=self.rect.top)
            left = max((r.at for r in self.verticals if r.at < x and r.start < y < r.end), default=self.rect.left)
            boxes.setdefault((round(top / _REACH), round(left / _REACH)), []).append(span)
        return [boxes[key] for key in sorted(boxes)]


def grids_of(drawing: Drawing, spans: list[Span]) -> tuple[list[Grid], list[Span]]:
    """The grids that part some text into columns, and the spans outside them."""
    across, down = drawing.horizontals, drawing.verticals
    if not (2 <= len(across) <= _MOST_RULES and 1 <= len(down) <= _MOST_RULES):
        return [], spans
    (y, left, right), (x, top, bottom) = np.array(across).T[:, :, None], np.array(down).T
    meets = (x > left - _REACH) & (x < right + _REACH) & (y > top - _REACH) & (y < bottom + _REACH)
    grids, unseen = [], meets.any(axis=1)
    while unseen.any():
        rows = np.arange(len(across)) == unseen.argmax()
        while (wider := meets[:, meets[rows].any(axis=0)].any(axis=1)).sum() > rows.sum():
            rows = wider
        unseen &= ~rows
        horizontals = [across[index] for index in np.flatnonzero(rows)]
        verticals = [down[index] for index in np.flatnonzero(meets[rows].any(axis=0))]
        rect = Rect(
            min(rule.start for rule in horizontals),
            min(horizontals[0].at, *(rule.start for rule in verticals)),
            max(rule.end for rule in horizontals),
            max(horizontals[-1].at, *(rule.end for rule in verticals)),
        )
        grid = Grid(rect, horizontals, verticals, [s for s in spans if rect.holds(s.middle, s.base - 0.3 * s.size)])
        # One tall band with a line down it is a page's border around its columns.
        lone_band = len(horizontals) < 3 and len(grid.spans) > 40 and len(verticals) < 5
        framed = sum(rule.end - rule.start > 0.8 * (rect.right - rect.left) for rule in horizontals) > 1
        if framed and len(grid.spans) > 1 and not lone_band and grid.walls:
            grids.append(grid)
            grid.spans += _caption(grid, spans)
            inside = set(grid.spans)
            spans = [span for span in spans if span not in inside]
    return grids, spans


def _caption(grid: Grid, spans: list[Span]) -> list[Span]:
    """A title centred just above a wide table must go with it, or it would be read as part of the middle column."""
    left, top, right, _ = grid.rect
    above = [span for span in spans if top - 1.6 * span.size < span.base < top and left < span.middle < right]
    is_centred = len(above) == 1 and abs(above[0].middle - (left + right) / 2) < above[0].size < above[0].left - left
    return above if is_centred and grid.is_table and not above[0].wholly(BOLD) and above[0].text[0].isupper() else []
