"""Reading order. The page is cut at gutters, again and again, until each piece reads from top to bottom.

The gap between a table's columns looks just like a gutter. What tells them apart is the text on each side, and the
order in which the file draws it: a column at a time for prose, a row at a time for a table.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

import numpy as np

from hillock_desktop.formats.pdf.grids import Grid
from hillock_desktop.formats.pdf.lines import lines_of
from hillock_desktop.formats.pdf.sheet import Rect, Rule, Sheet, Span

_MOST_GUTTERS = 12
_DEEPEST = 24


@dataclass(slots=True, eq=False)
class Island:
    """A grid or a picture: read whole, at its place in the flow."""

    rect: Rect
    content: Grid | Sheet | None


Piece = Span | Island


def in_reading_order(pieces: list[Piece], rules: list[Rule], depth: int = 0) -> Iterator[list[Span] | Island]:
    """Stretches of single-column text, and the islands between them."""
    cut = _best_cut(pieces, rules) if depth < _DEEPEST and len(pieces) > 2 else None
    if cut:
        for side in cut:
            yield from in_reading_order(side, rules, depth + 1)
        return
    spans = [piece for piece in pieces if isinstance(piece, Span)]
    for island in sorted((piece for piece in pieces if isinstance(piece, Island)), key=lambda i: i.rect[1::-1]):
        level = (island.rect.top + island.rect.bottom) / 2
        if above := [span for span in spans if span.base < level]:
            yield above
        yield island
        spans = [span for span in spans if span.base >= level]
    if spans:
        yield spans


def _best_cut(pieces: list[Piece], rules: list[Rule]) -> list[list[Piece]] | None:
    """What is above, left of, right of and below the gutter that has the most text beside it."""
    gutters = _gutters([piece for piece in pieces if isinstance(piece, Span)])
    if not gutters:
        return None
    pieces = sorted(pieces, key=_level)
    extents = [piece if isinstance(piece, Span) else piece.rect for piece in pieces]
    left, right = np.array([(extent.left, extent.right) for extent in extents]).T
    levels = np.array([_level(piece) for piece in pieces])
    best, most = None, 0.0
    for x in gutters:
        crossing = (left < x) & (right > x)
        # What stands level with a piece that crosses the gutter is no part of the columns either.
        barred = np.searchsorted(levels[crossing], levels - 2) < np.searchsorted(levels[crossing], levels + 2)
        stops = [-1, *np.flatnonzero(barred).tolist(), len(pieces)]
        # A lone rule across the gutter ends the columns. Many of them part a table's rows.
        across = [
            rule.at for rule in rules if rule.start < x - 60 and rule.end > x + 60 and levels[0] < rule.at < levels[-1]
        ]
        if len(across) <= 2:
            stops = sorted([*stops, *(np.searchsorted(levels, across) - 0.5).tolist()])
        for before, after in ((math.floor(a), math.ceil(b)) for a, b in pairwise(stops)):
            if after - before < 3:
                continue
            if (left[before + 1 : after] >= x).all() or (left[before + 1 : after] < x).all():
                continue
            start, end = _trimmed(pieces, before + 1, after, x)
            sides = [[pieces[i] for i in range(start, end) if (left[i] >= x) == is_right] for is_right in (False, True)]
            west, east = ([piece for piece in side if isinstance(piece, Span)] for side in sides)
            weight = min(sum(len(span.text) for span in side) for side in (west, east))
            if weight > most and _are_columns(west, east):
                best, most = [pieces[:start], *sides, pieces[end:]], weight
    return best


def _level(piece: Piece) -> float:
    return piece.base if isinstance(piece, Span) else piece.rect.top + 3


def _gutters(spans: list[Span]) -> list[float]:
    """Just left of where many words begin, well inside the text."""
    if not spans:
        return []
    margin = min(span.left for span in spans)
    edges: list[list[float]] = []  # of x, characters and type size
    for span in sorted((span for span in spans if span.left > margin + 7 * span.size), key=lambda span: span.left):
        if not edges or span.left - edges[-1][0] > 0.8 * span.size:
            edges.append([span.left, 0, span.size])
        if len(span.text) > 11:
            edges[-1][1] += len(span.text)
    return [x - 0.4 * size for x, weight, size in sorted(edges, key=lambda edge: -edge[1])[:_MOST_GUTTERS] if weight]


def _trimmed(pieces: list[Piece], start: int, end: int, x: float) -> tuple[int, int]:
    """Leaves out the last line of a wide paragraph above the columns, and what stands well below them both."""
    first_east = next((piece.rect.top for piece in pieces[start:end] if piece.rect.left >= x), None)
    if first_east is None:
        return start, start
    while pieces[start].rect.bottom < first_east - 2:
        start += 1
    floor = pieces[start].rect.bottom
    for index in range(start + 1, end):
        piece = pieces[index]
        if isinstance(piece, Span) and piece.top - floor > 1.5 * piece.size and piece.top > first_east:
            above = [other for other in pieces[start:index] if isinstance(other, Span)]
            below = [other for other in pieces[index:end] if isinstance(other, Span)]
            west_below = [other.order for other in below if other.left < x]
            east_above = [other.order for other in above if other.left >= x]
            # Below a gap across both columns, a file that has finished the right one has begun something new.
            if west_below and len(east_above) > 1 and min(west_below) > max(east_above) and _is_prose(above, 0.4):
                return start, index
        floor = max(floor, piece.rect.bottom)
    east = [piece for piece in pieces[start:end] if isinstance(piece, Span) and piece.left >= x]
    if east and not east[0].frame.ocr:
        # So has one that comes back to the left, under the end of the right column, once it has drawn that.
        drawn, lowest = max(span.order for span in east), east[-1].bottom
        for index, piece in enumerate(pieces[start:end], start):
            if isinstance(piece, Span) and piece.order > drawn and piece.top > lowest:
                west = [other for other in pieces[start:index] if isinstance(other, Span) and other.left < x]
                is_wide = west and median(len(span.text) for span in west) > 40  # unlike the cells of a header
                if is_wide and max(span.order for span in west) < min(span.order for span in east):
                    return start, index
                break
    if start + 2 < end < len(pieces):
        before, last, wide = (_level(piece) for piece in pieces[end - 2 : end + 1])
        # A short heading stands nearer to the wide text under it than to the columns above.
        if pieces[end - 1].rect.right < x and last - before > 1.2 * (wide - last):
            return start, end - 1
    return start, end


def _are_columns(west: list[Span], east: list[Span]) -> bool:
    if _switches(west, east) > 2 + len(west) // 6 and not _is_prose(east, 0.5):
        return False
    if min(span.left for span in east) - max(span.right for span in west) < 0.5 * east[0].size and len(east) < 8:
        return False
    if min(span.base for span in west) > max(span.bottom for span in east) or len(west) + len(east) < 3:
        return False
    switches, lines, gutter = _switches(west, east), lines_of(west + east), min(span.left for span in east)
    shared = sum(line[0].left < gutter <= line[-1].left for line in lines)
    fewer = min(len(lines_of(west)), len(lines_of(east)))
    prose = _is_prose(west, 0.5), _is_prose(east, 0.5)
    if switches <= 1 + fewer // 6 and not east[0].frame.ocr:
        if shared < 0.8 * fewer:
            return any(prose) or fewer >= 4
        # A table may be drawn a column at a time too, but its lines do not run on into one another.
        return (all(prose) and len(lines) > 2) or any(_is_prose(side, 0.5, alike=False) for side in (west, east))
    # Drawn a line at a time across the page, or recognised so: only running text on both sides will do.
    return all(prose) and fewer >= 4 and switches > 0.8 * fewer and _is_prose(west + east, 0.55, alike=False)


def _switches(west: list[Span], east: list[Span]) -> int:
    """How often the file crosses the gutter as it draws."""
    sides = sorted([(span.order, 0) for span in west] + [(span.order, 1) for span in east])
    return sum(a[1] != b[1] for a, b in pairwise(sides))


def _is_prose(spans: list[Span], share: float, alike: bool = True) -> bool:
    """Whether that share of the spans are lines of words: of a like length, or else running on from the last."""
    long = [span for span in spans if span.text.count(" ") >= 3 and len(span.text) > 19]
    if not long or len(long) < share * len(spans):
        return False
    if not alike:
        return sum(span.text[0].islower() for span in long) >= 0.3 * len(long)
    width = median(span.right - span.left for span in long)
    margin = median(span.left for span in long)
    flush = [span for span in long if span.right - span.left > 0.75 * width and abs(span.left - margin) < 2 * span.size]
    return len(flush) >= 0.8 * share * len(spans)
