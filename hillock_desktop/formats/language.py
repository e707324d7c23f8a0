"""Tells English from everything else, since the models read only English."""

import re
from collections.abc import Sequence

from hillock_desktop.domain.blocks import Block

NOT_ENGLISH = "This document is not in English. Search finds it, but questions about it may be refused."

# Frequent in any English prose, and rare in its neighbours: "a", "in", "is" and "was" are words of theirs too.
_ENGLISH = re.compile(
    r"the|and|of|to|that|with|for|by|from|are|were|be|been|this|it|its|not|or|at|as|has|have|had|must|shall|"
    r"you|your|our|they|their|she|his|which|who|if|any|each|when"
)
_SAMPLE_BLOCKS = 300


def is_english(blocks: Sequence[Block]) -> bool:
    """True as well where there is too little prose to tell, as in a table of names."""
    texts = [block.text[:1000] for block in blocks[:: len(blocks) // _SAMPLE_BLOCKS + 1]]
    letters = "".join(re.findall(r"[^\W\d_]+", " ".join(texts)))
    if 2 * len(re.sub(r"[A-ɏ]+", "", letters)) > len(letters):
        return False
    prose = " ".join(text for text in texts if text.count(" ") >= 7 and "." in text and " | " not in text)
    words = [word for word in re.findall(r"[^\W\d_]+", prose) if word.islower()]
    return len(words) < 15 or sum(map(bool, map(_ENGLISH.fullmatch, words))) >= 0.05 * len(words)
