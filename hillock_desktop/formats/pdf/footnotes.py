"""Footnotes and the small print at the foot of a column."""

import re
from collections.abc import Iterator

from hillock_desktop.formats.pdf.lines import BULLETS
from hillock_desktop.formats.pdf.paragraphs import Paragraph, continues
from hillock_desktop.formats.pdf.sheet import RAISED, Rect

_OPENING = re.compile(r"(?:[*†‡]+|\d{1,3}\.?) ?[A-Z]")


def mark_footnotes(
    paragraphs: list[Paragraph], body: float, column: Rect, last: Paragraph | None
) -> Iterator[Paragraph]:
    """The paragraphs with `aside` set, but for one that only goes on with `last`, the footnote before."""
    foot, largest = len(paragraphs), max(paragraph.size for paragraph in paragraphs)
    page = paragraphs[0].lines[0].frame.bounds
    at_foot = column.bottom > page.top + 0.8 * (page.bottom - page.top)
    while at_foot and foot and paragraphs[foot - 1].size < 0.93 * min(body, largest):
        foot -= 1
    for index, paragraph in enumerate(paragraphs):
        first, small = paragraph.lines[0], index >= foot
        if (
            index == foot
            and last
            and not first.styles[0] & RAISED
            and not _OPENING.match(first.text)
            and continues(last, paragraph)
        ):
            last.lines += paragraph.lines
            continue
        # A star with a space after it is a bullet, except on the column's last line.
        starred = first.text[0] in "†‡" or (
            first.text[0] == "*" and (first.text[1:2] != " " or (at_foot and paragraph is paragraphs[-1]))
        )
        among_notes = small and (paragraph.size < 0.8 * body or (index > 0 and paragraphs[index - 1].aside))
        opens_note = (small or starred) and _OPENING.match(first.text) is not None
        paragraph.aside = (
            bool(first.styles[0] & RAISED and first.text[0] not in BULLETS[:-2]) or among_notes or opens_note
        )
        yield paragraph
