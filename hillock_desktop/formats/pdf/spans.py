"""Words into spans. Gaps are measured, not taken from the file's spaces, which break ligatures and hide cell edges."""

import re
from bisect import bisect_left
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hillock_desktop.formats.pdf.document import Placement
from hillock_desktop.formats.pdf.glyphs import UNKNOWN, Flags, Glyphs, Indices, Words
from hillock_desktop.formats.pdf.native import Floats
from hillock_desktop.formats.pdf.sheet import ITALIC, MONOSPACED, RAISED, STRUCK, UNDERLINED, Drawing, Frame, Span
from hillock_desktop.formats.pdf.superscripts import settle_inside

_LEADER = re.compile(r" ?(?:[.·…] ?){5,}|(?<= )\.{2,4}$")
_SPACED_OUT = re.compile(r"(?:\S ){5}\S(?: |$)|(?:[A-Z] ){3,}[A-Z]$")
_LIGATURES = [ord(first) << 8 | ord(second) for first, second in ("ff", "fi", "fl", "ft", "ti", "tt", "Th")]
_STAND_INS = {chr(UNKNOWN): "", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
_STAND_IN = re.compile(f"[{''.join(_STAND_INS)}]")
_CELL_GAP = 0.75  # in ems, like every gap here: a word space is about 0.3


@dataclass(slots=True)
class _Placed:
    """Words in an upright frame."""

    starts: Indices
    ends: Indices
    left: Floats
    right: Floats
    base: Floats
    size: Floats
    styles: NDArray[np.uint8]


def spans_of(
    glyphs: Glyphs, words: Words, chosen: Flags, frame: Frame, placement: Placement, drawing: Drawing
) -> list[Span]:
    """The spans of the chosen words, which all run in the frame's direction."""
    left, base = placement.points(words.origins[:, 0], words.origins[:, 1])
    first, last = placement.boxes(glyphs.corners[words.starts]), placement.boxes(glyphs.corners[words.ends - 1])
    left, right = np.where(last[:, 0] < first[:, 0], last[:, 0], left), np.maximum(first[:, 2], last[:, 2])
    page = frame.bounds
    chosen = chosen & (right > page.left) & (left < page.right) & (base > page.top) & (base - words.sizes < page.bottom)
    chosen &= _printed_once(glyphs, words, left, base)
    if not chosen.any():
        return []
    measures = left[chosen], right[chosen], base[chosen], words.sizes[chosen]
    placed = _Placed(words.starts[chosen], words.ends[chosen], *measures, words.styles[chosen])
    capitals = _lift_drop_capitals(placed)
    _note_lines_through(placed, drawing)

    em = np.maximum(placed.size[1:], placed.size[:-1])
    gaps = np.maximum(placed.left[1:] - placed.right[:-1], placed.left[:-1] - placed.right[1:]) / em
    backwards = (placed.left[1:] < placed.left[:-1] - 0.5 * em) & ~_right_to_left(glyphs.codes[placed.starts[1:]])
    new_line = (np.abs(np.diff(placed.base)) > 0.55 * em) | backwards
    breaks = new_line | _cell_edges(placed, glyphs, gaps, new_line, drawing)
    spaced = np.where(
        placed.starts[1:] > placed.ends[:-1], (gaps > 0.06) | ~_after_ligature(placed, glyphs), gaps > 0.17
    )
    spaced[capitals] &= np.isin(glyphs.codes[placed.starts[capitals]], (ord("A"), ord("I")))  # words by themselves
    firsts = np.flatnonzero(np.concatenate(([True], breaks)))
    owner = np.concatenate(([0], np.cumsum(breaks)))

    # A span stands on the baseline of its largest word, but a bullet or a bracket does not count.
    initials = glyphs.codes[placed.starts]
    wordy = ((initials >= ord("0")) & (initials < 0x2000)) | (placed.ends - placed.starts > 1)
    mains = np.lexsort((-placed.size * np.where(wordy, 1, 0.01), owner))[firsts]
    size, baseline = placed.size[mains], placed.base[mains]
    raised = (placed.size < 0.9 * size[owner]) & (placed.base < (baseline - 0.15 * size)[owner])
    raised &= not frame.ocr
    placed.styles[raised] |= RAISED

    lengths = placed.ends - placed.starts + np.concatenate((spaced & ~breaks, [False]))
    offsets = np.concatenate(([0], np.cumsum(lengths)))
    sources = np.arange(offsets[-1]) + np.repeat(placed.starts - offsets[:-1], lengths)
    codes = np.where(sources < np.repeat(placed.ends, lengths), glyphs.codes.take(sources, mode="clip"), ord(" "))
    text, styles = codes.astype("<u4").tobytes().decode("utf-32-le"), np.repeat(placed.styles, lengths).tobytes()
    edges = np.append(firsts, len(lengths))
    columns = (
        offsets[firsts],
        offsets[edges[1:]],
        np.minimum.reduceat(placed.left, firsts),
        np.maximum.reduceat(placed.right, firsts),
        baseline,
        size,
        placed.starts[firsts],
    )
    spans = [
        Span(text[start:end], styles[start:end], left, right, base, size, order, frame)
        for start, end, left, right, base, size, order in zip(*(column.tolist() for column in columns), strict=True)
    ]
    for index, span in enumerate(spans):
        if _SPACED_OUT.match(span.text):
            inner = slice(edges[index], edges[index + 1] - 1)
            _close_up(span, gaps[inner][spaced[inner]])
    for index in set(owner[raised].tolist()):
        settle_inside(spans[index])
    if _STAND_IN.search(text) or ".." in text or ". . ." in text or "…" in text or "··" in text:
        return [piece for span in spans for piece in _without_filler(span)]
    return spans


def _printed_once(glyphs: Glyphs, words: Words, left: Floats, base: Floats) -> Flags:
    """False for a word that is printed over its like, to imitate bold type or a shadow."""
    order = np.lexsort((left, np.round(base / 3)))
    reach, initials, lengths = 0.12 * words.sizes[order][1:], glyphs.codes[words.starts], words.ends - words.starts
    close = (np.abs(np.diff(left[order])) < reach) & (np.abs(np.diff(base[order])) < reach)
    again = close & (initials[order][1:] == initials[order][:-1]) & (np.diff(lengths[order]) == 0)
    once = np.ones(len(left), bool)
    once[np.maximum(order[1:], order[:-1])[again]] = False
    return once


def _lift_drop_capitals(words: _Placed) -> Indices:
    """Moves each large initial that hangs down beside several lines up to the first of them."""
    large = (words.ends - words.starts == 1)[:-1] & (words.size[:-1] > 1.8 * words.size[1:])
    drop, gap = words.base[:-1] - words.base[1:], words.left[1:] - words.right[:-1]
    at = np.flatnonzero(
        large & (drop > 0.7 * words.size[1:]) & (drop < words.size[:-1]) & (np.abs(gap) < words.size[1:])
    )
    words.base[at], words.size[at] = words.base[at + 1], words.size[at + 1]
    words.right[at] = words.left[at + 1]
    return at


def _right_to_left(codes: NDArray[np.uint32]) -> Flags:
    return (codes >= 0x590) & (codes < 0x900)


def _after_ligature(words: _Placed, glyphs: Glyphs) -> Flags:
    """Where a space that leaves no gap may be part of a ligature, and not just under the overhang of an "f"."""
    last, before, following = (glyphs.codes[at] for at in (words.ends[:-1] - 1, words.ends[:-1] - 2, words.starts[1:]))
    overhangs = (last == ord("f")) & (words.styles[:-1] & ITALIC > 0)
    in_word = (following >= ord("a")) & (following <= ord("z")) & ~overhangs
    ligature: Flags = np.isin(before << 8 | last, _LIGATURES) & in_word
    return ligature


def _cell_edges(words: _Placed, glyphs: Glyphs, gaps: Floats, new_line: Flags, drawing: Drawing) -> Flags:
    """Which gaps inside a line part two cells or columns, and not two words."""
    fixed_pitch = (words.styles[1:] | words.styles[:-1]) & MONOSPACED > 0
    edges: Flags = ~new_line & (gaps > np.where(fixed_pitch, 1.5, _CELL_GAP))
    line_starts = np.concatenate(([-1], np.flatnonzero(new_line), [len(gaps)]))
    lower_case = (glyphs.codes[words.starts] >= ord("a")) & (glyphs.codes[words.starts] <= ord("z"))
    for index in np.flatnonzero(edges & (gaps < 2.5)).tolist():
        line = np.searchsorted(line_starts, index)
        first, last = line_starts[line - 1] + 1, line_starts[line]
        spaces = sorted(gap for gap in gaps[first:last].tolist() if gap > 0.15)
        # Justified text stretches all of a line's spaces alike, and typists put two after a full stop.
        after_stop = chr(glyphs.codes[words.ends[index] - 1]) in ".:;?!,”" and gaps[index] < 1.5
        stretched = gaps[index] < spaces[0] * 1.3 and len(spaces) > 1 and lower_case[first : last + 1].any()
        if stretched or (after_stop and gaps[index] < 3.2 * spaces[0] and len(spaces) > 3):
            edges[index] = False
    if edges.any():
        # A narrow gap is an edge too, if a cell on a nearby line begins at just the same place.
        doubtful = np.flatnonzero(~new_line & ~edges & ~fixed_pitch & (gaps > 0.36))[:2000]
        ours, cells = doubtful[:, None] + 1, np.flatnonzero(edges)[:2000] + 1
        flush = np.abs(words.left[ours] - words.left[cells]) < 0.05
        edges[doubtful] = (flush & (np.abs(words.base[ours] - words.base[cells]) < 4 * words.size[ours])).any(axis=1)
    if drawing.verticals:
        at, top, bottom = np.array(drawing.verticals[:2000]).T
        open_ = np.flatnonzero(~new_line & ~edges & (gaps > 0.1))
        height = (words.base - 0.3 * words.size)[open_, None]
        between = (at > words.right[open_, None] - 1) & (at < words.left[open_ + 1, None] + 1)
        edges[open_] = (between & (top < height - 2) & (bottom > height + 2)).any(axis=1)
    return edges


def _note_lines_through(words: _Placed, drawing: Drawing) -> None:
    """Turns underlines and strikes into styles. They end where the words do, unlike the rules of a table."""
    if not drawing.horizontals:
        return
    order = np.argsort(words.base)
    bases, reach = words.base[order].tolist(), float(words.size.max())
    left, right, base, size = (a.tolist() for a in (words.left, words.right, words.base, words.size))
    rules = []
    for rule in drawing.horizontals:
        at, start, end = rule
        near = order[bisect_left(bases, at - 0.3 * reach) : bisect_left(bases, at + 0.5 * reach)].tolist()
        on = [i for i in near if start < (left[i] + right[i]) / 2 < end and -0.28 < (base[i] - at) / size[i] < 0.48]
        slack = 0.7 * size[on[0]] if on else 0
        fits = on and min(left[i] for i in on) - start < slack and end - max(right[i] for i in on) < slack
        if fits and sum(right[i] - left[i] for i in on) > 0.6 * (end - start):
            words.styles[on] |= STRUCK if base[on[0]] - at > 0.14 * size[on[0]] else UNDERLINED
        else:
            rules.append(rule)
    drawing.horizontals = rules


def _close_up(span: Span, gaps: Floats) -> None:
    """Takes the spaces out of the words of a letter-spaced title."""
    pieces = span.text.split(" ")
    if max(map(len, pieces)) <= 2 and sum(piece.isalpha() for piece in pieces) > len(pieces) / 2:
        wide = (gaps > max(float(np.median(gaps)), 0) + 0.12).tolist()
        span.text = pieces[0] + "".join(" " * space + piece for space, piece in zip(wide, pieces[1:], strict=True))
        span.styles = span.styles[:1] * len(span.text)


def _without_filler(span: Span) -> list[Span]:
    """Spells out ligatures, drops characters that have no meaning, and parts the span at its dot leaders."""
    if _STAND_IN.search(span.text):
        letters = [_STAND_INS.get(character, character) for character in span.text]
        span.text = "".join(letters)
        span.styles = bytes(style for style, each in zip(span.styles, letters, strict=True) for _ in each)
    pieces, start = [], 0
    for stop, resume in [*(leader.span() for leader in _LEADER.finditer(span.text)), (len(span.text), 0)]:
        piece = span.text[start:stop]
        if piece.strip():
            pieces.append(span.cut(stop - len(piece.lstrip()), start + len(piece.rstrip())))
        start = resume
    return pieces
