"""Text that is not in force as it stands: proposed, struck out or amended."""

import re
from collections.abc import Iterator
from dataclasses import replace

from hillock_desktop.domain.blocks import Block, Kind, Mark
from hillock_desktop.formats.blocks import cut
from hillock_desktop.formats.sentences import split

_PROPOSED = re.compile(
    r"\bDRAFT\b|(?:^|[/|–—-] ?)Draft(?:$| [/|–—(-]| for | v?\d)|\b(?i:proposed) (?i:rule|regulation|amendment)", re.M
)
_CHANGED = re.compile(r"\b(?:amend|supersed|repeal|chang|modif)(?:ed|ied)\b", re.IGNORECASE)
_BRACKETED = re.compile(r"\[[^\[\]]{10,}\] ?[*†]")


def is_proposal(margins: str) -> bool:
    """Whether a page's running head or watermark says that its text is not final."""
    return _PROPOSED.search(margins) is not None


def with_amendments(blocks: list[Block]) -> list[Block]:
    """Marks the sentences in starred brackets, where a starred note says that such text has been changed."""
    if not any(block.text[0] in "*†" and _CHANGED.search(block.text) for block in blocks):
        return blocks
    return [piece for block in blocks for piece in _amended(block)]


def _amended(block: Block) -> Iterator[Block]:
    brackets = [match.span() for match in _BRACKETED.finditer(block.text)] if block.kind is Kind.PARAGRAPH else []
    if not brackets:
        yield block
        return
    for start, end in split(block.text):
        inside = any(start < close - 2 and end > open_ for open_, close in brackets)
        yield replace(cut(block, start, end), marks=block.marks | Mark.AMENDED * inside)
