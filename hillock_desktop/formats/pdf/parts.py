"""The documents inside one file, and the title of the whole."""

import re
from collections import Counter
from dataclasses import replace
from itertools import groupby

from hillock_desktop.domain.blocks import Block, Kind
from hillock_desktop.formats.parts import is_part_title

_MASTHEAD = 4  # headings in a row
_NO_TITLE = re.compile(
    r"untitled|^microsoft |^document ?\d*$|^(?:slide|layout|page) ?\d|\.\w{2,4}$|^about:|_|[\\/].*[\\/]", re.I
)


def with_parts(blocks: list[Block]) -> list[Block]:
    starts = _exhibits(blocks) | _notices(blocks)
    part = ""
    for index, block in enumerate(blocks):
        part = starts.get(index, part)
        if part:
            blocks[index] = replace(block, part=part)
    return blocks


def _exhibits(blocks: list[Block]) -> dict[int, str]:
    """A page that opens with "Exhibit 10.1" or "Annex B", named with the title under it."""
    starts: dict[int, str] = {}
    page, place, label, exhibit = 1, 0, "", ""
    for index, block in enumerate(blocks):
        if block.kind is Kind.ASIDE:
            continue
        place, page = 0 if (block.page or 0) > page else place + 1, block.boxes[-1].page
        opens_page = place == 0 or (place < 3 and page > 1 and len(block.text.split()) == 2)  # under a legend
        is_label = block.kind is Kind.HEADING or (block.kind is Kind.PARAGRAPH and len(block.text.split()) == 2)
        if is_label and opens_page and is_part_title(block.text) and block.text != label:
            label, titles = block.text, []
            for following in blocks[index + 1 : index + 4] if len(label.split()) == 2 else ():
                if following.kind is not Kind.HEADING or following.page != block.page:
                    break
                titles.append(following.text)
            name = f"{label}: {' '.join(titles)}"[:160] if titles else label
            # An exhibit may have appendices of its own.
            exhibit = name if label.lower().startswith("exhibit") else exhibit
            starts[index] = f"{exhibit}, {name}" if exhibit not in ("", name) and label[:2].lower() == "ap" else name
    return starts


def _notices(blocks: list[Block]) -> dict[int, str]:
    """A gazette prints notices one after another, each under a stack of headings that begins alike."""
    main = [index for index, block in enumerate(blocks) if block.kind is not Kind.ASIDE]
    runs = [list(run) for is_heading, run in groupby(main, lambda i: blocks[i].kind is Kind.HEADING) if is_heading]
    mastheads = [[blocks[i].text for i in run] for run in runs if len(run) >= _MASTHEAD]
    counts = Counter(text for masthead in mastheads for text in set(masthead))
    starts = {}
    for run in runs:
        shared = [index for index in run if counts[blocks[index].text] > 1]
        own = [blocks[index].text for index in run if counts[blocks[index].text] == 1 and shared and index > shared[0]]
        if len(run) >= _MASTHEAD and shared and own:
            starts[shared[0]] = max(own, key=lambda text: sum(map(str.islower, text)))
    return starts if len(starts) > 1 else {}


def title_of(stated: str, printed: str) -> str:
    """`stated` is the file's own field, which is often a leftover. `printed` is the first page's largest type."""
    stated, printed = " ".join(stated.split()), printed[:200]
    words = re.findall(r"[^\W\d_]{2,}", stated.lower())
    if _NO_TITLE.search(stated) or not words:
        return printed
    if not printed or printed.lower() in stated.lower() or (len(words) > 2 and printed.startswith(stated)):
        return stated
    return printed
