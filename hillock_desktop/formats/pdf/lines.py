"""Spans that stand level with each other, and the labels that open list items."""

import re
from collections.abc import Iterable

from hillock_desktop.formats.pdf.sheet import Span

Line = list[Span]  # from left to right

TICKS = "☐☒☑"
BULLETS = "•◦▪▫■□●○‣⁃∙·►▶➢➤✓✔–—*-"
_COUNTER = r"(?:\d{1,3}|[a-zA-Z]|([a-z])\1|[ivxl]{2,6}|[IVXL]{2,6})"
_MARKER = re.compile(
    rf"[{BULLETS}](?= |$)|o(?= [A-Z]|$)|[•▪■●◦]|[{TICKS}]|(?:\d{{1,2}}(?:\.\d{{1,2}})+\.?(?= [^a-z%]|$))"
    rf"|(?:\(?{_COUNTER}[.)](?= |$|\())"
    r"|(?:\d{1,2}|[A-Z])—"
)


def marker(text: str) -> str:
    """The bullet or number that the text opens with, if any."""
    match = _MARKER.match(text)
    return match.group() if match else ""


def marker_shape(text: str) -> str:
    """What the markers of one list have in common: "(a)" for "(c)" and "1." for "12."."""
    return re.sub(r"[a-z]+", "a", re.sub(r"[A-Z]+", "A", re.sub(r"\d+", "1", marker(text))))


def step_between(above: Line, below: Line) -> float:
    """In ems, from the last baseline of one line to the first of the next."""
    rises = max(span.rise for span in above) + max(span.rise for span in below)
    return (below[0].base - above[0].base - rises) / below[0].size


def lines_of(spans: Iterable[Span]) -> list[Line]:
    lines: list[Line] = []
    anchor = None
    for span in sorted(spans, key=lambda span: span.base):
        if anchor and span.base - anchor.base < 0.45 * min(span.size, anchor.size):
            lines[-1].append(span)
        else:
            lines.append([span])
            anchor = span
    for line in lines:
        if len(line) > 1:
            line.sort(key=lambda span: span.left)
    return lines
