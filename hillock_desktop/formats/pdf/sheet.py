"""What stands on a page, measured in points, turned so that its text is upright, with y growing downwards."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from hillock_desktop.domain.blocks import Box

# Each character has a byte of these styles.
BOLD, ITALIC, UNDERLINED, STRUCK, MONOSPACED, RAISED = 1, 2, 4, 8, 16, 32
_EDGES = attrgetter("left", "top", "right", "bottom")
_HAS = {flag: bytes(bool(style & flag) for style in range(256)) for flag in range(64)}


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom


def around(rects: "Iterable[Rect | Span]") -> Rect:
    lefts, tops, rights, bottoms = zip(*map(_EDGES, rects), strict=True)
    return Rect(min(lefts), min(tops), max(rights), max(bottoms))


def turned(rect: Rect, turn: complex) -> Rect:
    """The box around `rect` once it is rotated about the origin."""
    corners = [complex(x, y) * turn for x in (rect.left, rect.right) for y in (rect.top, rect.bottom)]
    xs, ys = [corner.real for corner in corners], [corner.imag for corner in corners]
    return Rect(min(xs), min(ys), max(xs), max(ys))


class Frame(NamedTuple):
    """Leads from upright points back to the page as displayed. `turn` is the direction in which the text runs."""

    page: int
    width: float
    height: float
    turn: complex = 1
    ocr: bool = False

    def upright(self, displayed: Rect) -> Rect:
        return displayed if self.turn == 1 else turned(displayed, self.turn.conjugate())

    @property
    def bounds(self) -> Rect:
        return self.upright(Rect(0, 0, self.width, self.height))

    def box(self, rect: Rect, start: int, end: int) -> Box:
        left, top, right, bottom = rect if self.turn == 1 else turned(rect, self.turn)
        return Box(
            self.page,
            start,
            end,
            max(left / self.width, 0.0),
            max(top / self.height, 0.0),
            min(right / self.width, 1.0),
            min(bottom / self.height, 1.0),
        )


@dataclass(slots=True, eq=False)
class Span:
    """Words on one baseline with no wide gap between them: a line of a column or of a table's cell."""

    text: str
    styles: bytes
    left: float
    right: float
    base: float
    size: float
    order: int  # where the file draws it, which most often is where its author typed it
    frame: Frame
    alone: bool = False  # a form's field, which runs on into no other line
    rise: float = 0  # how far a cell of several lines reaches above and below `base`

    @property
    def top(self) -> float:
        return self.base - 0.85 * self.size - self.rise

    @property
    def bottom(self) -> float:
        return self.base + 0.25 * self.size + self.rise

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2

    @property
    def rect(self) -> Rect:
        return Rect(self.left, self.top, self.right, self.bottom)

    def having(self, style: int) -> bytes:
        """For each character, 1 if it has any of these styles."""
        return self.styles.translate(_HAS[style])

    def wholly(self, style: int) -> bool:
        return self.having(style).count(1) >= 0.85 * len(self.styles)

    def cut(self, start: int, end: int) -> "Span":
        """A piece of the span. Its edges are estimates; highlights find the exact ones again."""
        step = (self.right - self.left) / len(self.text)
        left, right = self.left + start * step, self.left + end * step
        return Span(
            self.text[start:end], self.styles[start:end], left, right, self.base, self.size, self.order, self.frame
        )


def joined(spans: Sequence[Span]) -> Span:
    """The spans of one line, given from left to right, as one."""
    if len(spans) == 1:
        return spans[0]
    text, styles, right = spans[0].text, spans[0].styles, spans[0].right
    for span in spans[1:]:
        if abs(span.left - right) > 0.1 * span.size or span.frame.ocr or styles[-1] & RAISED:
            text, styles = text + " ", styles + styles[-1:]
        text, styles, right = text + span.text, styles + span.styles, max(right, span.right)
    main = max(spans, key=lambda span: len(span.text))
    alone = any(span.alone for span in spans)
    return Span(text, styles, spans[0].left, right, main.base, main.size, main.order, main.frame, alone, main.rise)


def pieces(spans: Iterable[Span], struck: bool) -> list[Span]:
    """The stretches of the spans that are struck out, or those that are not."""
    found = []
    for span in spans:
        for match in re.finditer(b"\1+" if struck else b"\0+", span.having(STRUCK)):
            if (text := span.text[match.start() : match.end()]).strip():
                found.append(span.cut(match.end() - len(text.lstrip()), match.start() + len(text.rstrip())))
    return found


def usual_size(spans: Iterable[Span]) -> float:
    """The type size of most of the characters."""
    sizes: Counter[float] = Counter()
    for span in spans:
        sizes[span.size] += len(span.text)
    return max(sizes, key=sizes.__getitem__, default=10.0)


class Rule(NamedTuple):
    """A drawn line: `at` is y for a horizontal one and x for a vertical one."""

    at: float
    start: float
    end: float


@dataclass(slots=True)
class Drawing:
    """All but the text. Rules are sorted, and the pieces of one line are joined."""

    horizontals: list[Rule] = field(default_factory=list)
    verticals: list[Rule] = field(default_factory=list)
    pictures: list[Rect] = field(default_factory=list)
    dots: list[Rect] = field(default_factory=list)  # shapes the size of a bullet
    shapes: int = 0


@dataclass(slots=True)
class Sheet:
    frame: Frame
    spans: list[Span]
    drawing: Drawing = field(default_factory=Drawing)
    margins: list[Span] = field(default_factory=list)  # running heads, and text that runs in another direction
    comments: list[Span] = field(default_factory=list)
    insets: list[tuple[Rect, "Sheet"]] = field(default_factory=list)  # pictures, with the text recognised in them
    folio: str = ""  # the page number as printed
