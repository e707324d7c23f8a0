"""Exhibits, annexes and schedules: the documents inside a document."""

import re
from collections.abc import Iterable
from dataclasses import replace

from hillock_desktop.domain.blocks import Block, Kind

_PART_TITLE = re.compile(
    r"(?i:exhibit|annex|appendix|schedule|attachment|addendum|enclosure)\s+"
    r"(?:\d[\d.]*|[IVX]+|[A-Z])(?:-\d+)?(?:\(\w+\))*(?:$|\s?[.:–—-]|\s+[A-Z(])"
)


def is_part_title(text: str) -> bool:
    return len(text) < 120 and bool(_PART_TITLE.match(text))


def mark_parts(blocks: Iterable[Block]) -> list[Block]:
    """Name the part of each block under such a heading, unless the file's reader has named parts itself."""
    marked = list(blocks)
    if any(block.part for block in marked):
        return marked
    part, level = "", 0
    for index, block in enumerate(marked):
        if block.kind is Kind.HEADING and index and is_part_title(block.text):
            part, level = block.text, block.level
        elif block.kind is Kind.HEADING and block.level < level:
            part = ""
        if part:
            marked[index] = replace(block, part=part)
    return marked
