"""Small operations on blocks and their text, for every format."""

import re
from dataclasses import replace

from hillock_desktop.domain.blocks import Block, Box

# Soft hyphens, zero-width marks and control codes show nothing, but would split a word for search.
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u2060\ufeff\ud800-\udfff]")


def tidy(text: str) -> str:
    """The text on one line, with single spaces."""
    return " ".join(_INVISIBLE.sub("", text).split())


def cut(block: Block, start: int, end: int) -> Block:
    """The stretch `block.text[start:end]`, with its own boxes and the page on which it starts."""
    if start == 0 and end == len(block.text):
        return block
    boxes = tuple(_cut_box(box, start, end) for box in block.boxes if box.start < end and box.end > start)
    page = boxes[0].page if boxes else block.page
    return replace(block, text=block.text[start:end], boxes=boxes, page=page, bold=max(0, block.bold - start))


def _cut_box(box: Box, start: int, end: int) -> Box:
    """A line's box is shared out evenly among its characters."""
    first, last = max(box.start, start), min(box.end, end)
    step = (box.right - box.left) / max(1, box.end - box.start)
    left, right = box.left + step * (first - box.start), box.right - step * (box.end - last)
    return Box(box.page, first - start, last - start, left, box.top, right, box.bottom)


def listed(noun: str, numbers: list[int]) -> str:
    """For messages: "slide 3", "slides 3, 4 and 9"."""
    names = [str(number) for number in numbers[:8]] + ([f"{len(numbers) - 8} more"] if len(numbers) > 8 else [])
    return f"{noun} {names[0]}" if len(names) == 1 else f"{noun}s {', '.join(names[:-1])} and {names[-1]}"
