"""Rules that meet, and so frame a table or the boxes of a form."""

from dataclasses import dataclass

import numpy as np

from hillock_desktop.formats.pdf.sheet import Drawing, Rect, Rule, Span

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
        lengths: dict[int, float] = {}
        for wall in self.walls:
            key = next((key for key in lengths if abs(key - wall.at) < _REACH), round(wall.at))
            lengths[key] = lengths.get(key, 0) + wall.end - wall.start
        long = sum(length > 0.5 * (self.rect.bottom - self.rect.top) for length in lengths.values())
        return long > 0 and 2 * long >= len(lengths)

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
        if len(horizontals) > 1 and len(grid.spans) > 1 and not lone_band and grid.walls:
            grids.append(grid)
            inside = set(grid.spans)
            spans = [span for span in spans if span not in inside]
    return grids, spans
