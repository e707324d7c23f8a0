"""The lines of one column into paragraphs."""

import re
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from hillock_desktop.formats.pdf.cells import reads_on
from hillock_desktop.formats.pdf.lines import BULLETS, TICKS, Line, marker
from hillock_desktop.formats.pdf.sheet import BOLD, ITALIC, MONOSPACED, RAISED, Rect, Span, joined

_STOP = re.compile(r"[.!?:;][\"'”’)\]*]*$")
_LIST_GLUE = re.compile(r"[;,] (?:and|or|and/or)$")
_LABELLED = re.compile(r"[A-Z][\w .'’/#-]{1,30}: \S")


@dataclass(slots=True, eq=False)
class Paragraph:
    lines: list[Span]
    indent: float = 0  # of its first line, from the column's edge
    centred: bool = False
    filled: bool = False  # whether its last line reaches the column's edge
    aside: bool = False
    comment: bool = False
    inset: bool = False  # in a picture, and so no part of the outline

    @property
    def size(self) -> float:
        return self.lines[-1].size

    def wholly(self, style: int) -> bool:
        return sum(line.having(style).count(1) for line in self.lines) >= 0.85 * sum(len(s.text) for s in self.lines)


def ends_sentence(text: str) -> bool:
    return _STOP.search(text[-6:]) is not None


def alike_in_size(a: Span, b: Span) -> bool:
    return abs(a.size - b.size) <= 0.07 * max(a.size, b.size)


def paragraphs_of(rows: list[Line], column: Rect) -> list[Paragraph]:
    lines = [joined(row) for row in rows]
    apart = [len(row) > 1 and _has_wide_gap(row) for row in rows]
    leading = _leading(lines)
    rights = sorted(line.right for line in lines)
    paragraphs: list[Paragraph] = []
    for index, line in enumerate(lines):
        if paragraphs and not apart[index] and not apart[index - 1]:
            last = paragraphs[-1].lines
            edge = _right_edge(last, line, rights, column)
            if _runs_on(last, line, edge, leading.get(line.size, 1.3), column):
                last.append(line)
                continue
        paragraphs.append(Paragraph([line], indent=line.left - column.left))
    for paragraph in paragraphs:
        last_line = paragraph.lines[-1]
        paragraph.centred = all(_is_centred(line, column) for line in paragraph.lines)
        width, em = column.right - column.left, last_line.size
        paragraph.filled = width > 15 * em and column.right - last_line.right < max(6 * em, 0.15 * width)
    return paragraphs


def continues(paragraph: Paragraph, following: Paragraph) -> bool:
    """Whether a paragraph goes on at the top of the next column or page."""
    last, first = paragraph.lines[-1], following.lines[0]
    if last.alone or first.alone or not alike_in_size(last, first) or paragraph.centred:
        return False
    if ends_sentence(last.text):
        return first.text[0].islower() and paragraph.filled and not marker(first.text)
    if marker(first.text) and (not paragraph.filled or not last.text[-1].isalpha() or _LIST_GLUE.search(last.text)):
        return False
    if first.text[0] in BULLETS or first.wholly(BOLD) != last.wholly(BOLD):
        return False
    return first.text[0].islower() or (paragraph.filled and not following.centred and len(last.text) > 20)


def _has_wide_gap(row: Line) -> bool:
    spans = row[1:] if marker(row[0].text) == row[0].text else row
    return any(b.left - a.right > 4 * a.size for a, b in pairwise(spans))


def _is_centred(line: Span, column: Rect) -> bool:
    before, after = line.left - column.left, column.right - line.right
    return before > 2 * line.size and abs(before - after) < 0.12 * (before + after) + line.size


def _leading(lines: list[Span]) -> dict[float, float]:
    """For each type size, the distance in ems between lines that are plainly of one sentence."""
    seen: Counter[tuple[float, float]] = Counter()
    for above, below in pairwise(lines):
        if below.text[0].islower() and alike_in_size(above, below) and not ends_sentence(above.text):
            seen[below.size, round((below.base - above.base) / below.size, 1)] += 1
    return {size: ems for (size, ems), _ in reversed(seen.most_common()) if ems < 2.9}


def _right_edge(paragraph: list[Span], line: Span, rights: list[float], column: Rect) -> float:
    """How far the last line could have run. A quotation or an abstract is narrower than its column."""
    if len(paragraph) > 1 and len(paragraph[-2].text) > 25:
        return max(line.right, *(earlier.right for earlier in paragraph[-4:]))
    last = paragraph[-1]
    flush = bisect_left(rights, last.right + 0.5) - bisect_left(rights, last.right - 0.5)
    return last.right if flush > 2 and len(last.text) > 30 else column.right


def _runs_on(paragraph: list[Span], line: Span, edge: float, leading: float, column: Rect) -> bool:
    last = paragraph[-1]
    em = max(last.size, line.size)
    step = (line.base - last.base) / em
    stopped = ends_sentence(last.text)
    label = marker(line.text)
    mid_sentence = not stopped and line.text[0].islower() and not label
    slack = 0.5 if line.frame.ocr or mid_sentence else 0.2
    if last.alone or line.alone or step > leading + slack or line.left > last.right or line.right < last.left:
        return False
    if not alike_in_size(last, line) and not (mid_sentence and abs(last.size - line.size) < 0.25 * em):
        small_capitals = last.text.isupper() and last.text.endswith(":") and last.size < line.size
        return small_capitals and edge - last.right < 3 * em
    if (
        line.styles[0] & RAISED
        or line.text[0] in TICKS
        or (label and label in BULLETS and (label not in "–—-*" or stopped or marker(paragraph[0].text)))
    ):
        return False
    if last.wholly(MONOSPACED) and line.wholly(MONOSPACED) and not stopped:
        return not label

    first_word = len(line.text.partition(" ")[0]) + 1
    needed = first_word * (line.right - line.left) / len(line.text)
    centred = (
        abs(last.middle - line.middle) < (0.5 if line.frame.ocr else 0.2) * em
        and abs(last.left - line.left) > 0.5 * em
        and not marker(last.text)
    )
    room = edge - last.right + (last.left - column.left if centred else 0)
    short = room > 1.25 * needed + 1.5 * em
    # In a column of names or addresses, the longest line shows no margin.
    short = short or (
        not centred
        and last.text.count(" ") < 3
        and last.text[-1].isalpha()
        and len(last.text) < 28
        and column.right - column.left < 16 * em
    )
    if mid_sentence:
        return not short or room < 0.6 * (column.right - column.left) or len(last.text) > 25
    if label:
        is_sibling = marker(paragraph[0].text) and abs(line.left - paragraph[0].left) < em
        outdented = len(paragraph) > 1 and abs(line.left - last.left) > 0.5 * em
        if (
            short
            or stopped
            or outdented
            or _LIST_GLUE.search(last.text)
            or (is_sibling and not last.text.endswith(","))
        ):
            # A full line that happens to be followed by "(b)" is still in the middle of its sentence.
            in_line = label[0] == "(" and not (short or outdented or is_sibling) and step < leading + 0.08
            return in_line and abs(line.left - last.left) < 0.5 * em and len(paragraph) > 1
    if _changes_weight(paragraph, line, stopped, short):
        return False
    if centred and _is_centred(last, column):
        return not stopped and (not short or last.size > 13 or reads_on(last.text.lower(), line.text))
    if short or (_LABELLED.match(line.text) and (stopped or _LABELLED.match(last.text)) and room > needed / 2):
        return False
    shift = (line.left - last.left) / em
    if len(paragraph) > 1:
        return abs(shift) < 0.6 or (not stopped and (shift < 0 or line.frame.ocr))
    return shift < 0.6 or not stopped or bool(marker(last.text))


def _changes_weight(paragraph: list[Span], line: Span, stopped: bool, short: bool) -> bool:
    """A heading may fill its line, and a run-in heading may follow a full one."""
    last = paragraph[-1]
    was, now = last.styles[-1] & BOLD, line.styles[0] & BOLD
    if was and not now:
        return all(span.wholly(BOLD) for span in paragraph) and not stopped and not last.text.endswith(",")
    if now and not was:
        return stopped or (line.wholly(BOLD) and not last.text[-1].isalpha())
    return short and last.wholly(ITALIC) != line.wholly(ITALIC)
