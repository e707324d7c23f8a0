"""Text that is not in force as it stands: proposed, struck out or amended."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from hillock_desktop.domain.blocks import Block, Kind, Mark
from hillock_desktop.formats.blocks import cut
from hillock_desktop.formats.sentences import split

_PROPOSED = re.compile(
    r"\bDRAFT\b|(?:^|[/|–—-] ?)Draft(?:$| [/|–—(-]| for | v?\d)|\b(?i:proposed) (?i:rule|regulation|amendment)", re.M
)
_CHANGED = re.compile(r"\b(?:amend|supersed|repeal|chang|modif)(?:ed|ied)\b", re.IGNORECASE)
_BRACKETED = re.compile(r"\[[^\[\]]{10,}\] ?[*†]")
_CLOSING = re.compile(r"[^\[\]]*\] ?[*†]")
_STARRED_STOP = re.compile(r"\.\]\*")


def is_proposal(margins: str) -> bool:
    """Whether a page's running head or watermark says that its text is not final."""
    return _PROPOSED.search(margins) is not None


def with_amendments(blocks: list[Block]) -> list[Block]:
    """Marks the sentences in starred brackets, where a starred note says that such text has been changed."""
    if not any(block.text[0] in "*†" and _CHANGED.search(block.text) for block in blocks):
        return blocks
    marked: list[Block] = []
    done = 0
    for index, block in enumerate(blocks):
        if index >= done:
            # The brackets may open in one paragraph and close in the next.
            done = index + 1
            if block.text.rfind("[") > block.text.rfind("]") and done < len(blocks):
                done += _CLOSING.match(blocks[done].text) is not None
            offset, whole = 0, " ".join(block.text for block in blocks[index:done])
            for each in blocks[index:done]:
                brackets = [(match.start() - offset, match.end() - offset) for match in _BRACKETED.finditer(whole)]
                marked += _amended(each, brackets) if brackets and each.kind is Kind.PARAGRAPH else [each]
                offset += len(each.text) + 1
    return marked


def _amended(block: Block, brackets: list[tuple[int, int]]) -> Iterator[Block]:
    sentences = split(_STARRED_STOP.sub(".] ", block.text))
    for inside, run in groupby(sentences, lambda s: any(s[0] < end - 2 and s[1] > start for start, end in brackets)):
        spans = list(run)
        end = spans[-1][1] + block.text.startswith("*", spans[-1][1])
        yield replace(cut(block, spans[0][0], end), marks=block.marks | Mark.AMENDED * inside)
