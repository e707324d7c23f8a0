"""Rows whose cells are centred from top to bottom, as browsers and slides set them, so that no line is shared."""

from dataclasses import replace

from hillock_desktop.formats.pdf.sheet import Span
from hillock_desktop.formats.pdf.wraps import unwrapped


def levelled(spans: list[Span]) -> list[Span]:
    """Makes each cell of such a row one span, on the row's middle. The order of drawing shows what a cell is."""
    if spans[0].frame.ocr:
        return spans
    stacks: list[list[Span]] = []
    for span in sorted(spans, key=lambda span: span.order):
        last = stacks[-1][-1] if stacks else None
        under = (
            last
            and 0.8 < (span.base - last.base) / span.size < 1.65
            and span.left < last.right
            and last.left < span.right
        )
        if under:
            stacks[-1].append(span)
        else:
            stacks.append([span])
    result: list[Span] = []
    start = 0
    for end in range(1, len(stacks) + 1):
        if end < len(stacks) and _is_next_cell(stacks[end - 1], stacks[end]):
            continue
        row, start = stacks[start:end], end
        heights = {len(stack) for stack in row}
        result += map(_as_one, row) if len(heights) > 1 else (span for stack in row for span in stack)
    return result


def _middle(stack: list[Span]) -> float:
    return (stack[0].base + stack[-1].base) / 2


def _is_next_cell(cell: list[Span], other: list[Span]) -> bool:
    level = abs(_middle(cell) - _middle(other)) < 0.2 * cell[0].size
    return level and max(span.right for span in cell) < min(span.left for span in other)


def _as_one(stack: list[Span]) -> Span:
    text = unwrapped(stack)[0]
    return replace(
        stack[0],
        text=text,
        styles=stack[0].styles[-1:] * len(text),
        left=min(span.left for span in stack),
        right=max(span.right for span in stack),
        base=_middle(stack),
        rise=_middle(stack) - stack[0].base,
    )
