"""Which paragraphs are headings, and how deep each is. Only their type and their numbering can tell."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest

from hillock_desktop.formats.clauses import is_title
from hillock_desktop.formats.parts import is_part_title
from hillock_desktop.formats.pdf.flow import CAPTION, Element
from hillock_desktop.formats.pdf.lines import BULLETS, TICKS, marker, marker_shape
from hillock_desktop.formats.pdf.paragraphs import Paragraph
from hillock_desktop.formats.pdf.sheet import BOLD, ITALIC, MONOSPACED, STRUCK, UNDERLINED
from hillock_desktop.formats.pdf.tables import Table
from hillock_desktop.formats.tables import is_unit_line

# Words that number a division, by how large a division it usually is.
_RANKS = {"book": 50, "title": 50, "part": 45, "chapter": 40, "article": 35, "amendment": 35}
_RANKS |= {"item": 30, "section": 30, "clause": 25, "§": 25, "note": 20, "rule": 20}
_DIVISION = re.compile(rf"((?i:{'|'.join(_RANKS)}))\.? ?(?:\d+((?:\.\d+)*)[A-Z]?|[IVXLC]+|[A-Z])\b[.:]?")
_DECIMAL = re.compile(r"(?:\d{1,2}|[A-Z](?=\.\d))((?:\.\d{1,2})*)\.? +(?![A-Z]{2,4} [A-Z][a-z]+ \d)\D")
_WORD = re.compile(r"[^\W\d_]{2}")
_NO_OPENING = BULLETS + TICKS


@dataclass(frozen=True, slots=True)
class _Style:
    size: float
    numbering: str  # "division", "decimal", the shape of a marker such as "(a)", or nothing
    rank: int
    looks: tuple[bool, ...]  # centred, capitals, bold, underlined, upright: the order in which they stand out

    def is_like(self, other: "_Style") -> bool:
        if (self.numbering, self.rank) != (other.numbering, other.rank):
            return False
        if self.numbering:
            return self.numbering == "division" or abs(self.size - other.size) < 0.2 * self.size
        return self.looks == other.looks and self._as_large(other)

    def outranks(self, other: "_Style") -> bool:
        if self.numbering and self.numbering == other.numbering and self.rank != other.rank:
            return self.rank > other.rank
        if not self._as_large(other):
            return self.size > other.size
        if self.numbering or other.numbering:
            return (self.rank, self.looks) > (other.rank, other.looks)
        return (self.looks, self.rank) > (other.looks, other.rank)

    def _as_large(self, other: "_Style") -> bool:
        return abs(self.size - other.size) < 0.06 * self.size


def heading_levels(elements: list[Element], body: float) -> dict[Paragraph, int]:
    main = [element for element in elements if isinstance(element, Table) or not element.aside]
    styles = {
        element: style
        for index, (element, following) in enumerate(zip_longest(main, main[1:]))
        if isinstance(element, Paragraph)
        and not element.inset
        and (style := _heading_style(element, following, body))
        and not _has_run_in_siblings(element, main[max(index - 8, 0) : index + 9], body)
    }
    _promote_parents(main, styles)
    opening = [element for element in main[:16] if isinstance(element, Paragraph) and element.lines[0].frame.page == 1]
    on_cover = sum(len(paragraph.lines) for paragraph in opening) < 15
    levels: dict[Paragraph, int] = {}
    stack: list[_Style] = []
    for heading, style in styles.items():
        if on_cover and heading.lines[0].frame.page > 1:
            del stack[1:]  # the author and the edition head nothing
            on_cover = False
        if is_part_title(heading.lines[0].text) and not style.numbering:
            stack.clear()
        del stack[next((depth for depth, outer in enumerate(stack) if style.is_like(outer)), len(stack)) :]
        while stack and style.outranks(stack[-1]):
            stack.pop()
        stack.append(style)
        levels[heading] = len(stack)
    return levels


def _promote_parents(main: list[Element], styles: dict[Paragraph, _Style]) -> None:
    """Of two headings in the same type with nothing between them, the first is the parent.

    That is not so if it comes again and again, as "Results" does under each division of a company.
    """
    counts = Counter(heading.lines[0].text for heading in styles)
    for upper, lower in pairwise(main):
        if isinstance(upper, Paragraph) and isinstance(lower, Paragraph) and upper in styles and lower in styles:
            style = styles[upper]
            if not style.numbering and style.is_like(styles[lower]) and counts[upper.lines[0].text] < 3:
                styles[upper] = replace(style, rank=1)


def join_titles(elements: list[Element], levels: dict[Paragraph, int]) -> None:
    """Makes one heading of "ARTICLE IV" and the title on the line under it."""
    joined = set()
    for upper, lower in pairwise(elements):
        if isinstance(upper, Paragraph) and isinstance(lower, Paragraph) and upper in levels and lower in levels:
            number, title = upper.lines[-1], lower.lines[0]
            is_numbered = _DIVISION.match(title.text) or _DECIMAL.match(title.text) or marker(title.text)
            if _DIVISION.fullmatch(number.text) and not is_numbered and 0 < title.base - number.base < 4 * title.size:
                upper.lines += lower.lines
                joined.add(lower)
                del levels[lower]
    elements[:] = [element for element in elements if element not in joined]


def _has_run_in_siblings(heading: Paragraph, nearby: list[Element], body: float) -> bool:
    """A clause's title on a line of its own ranks with the run-in titles around it, which are found later."""
    shape = marker_shape(heading.lines[0].text)
    return (
        bool(shape)
        and heading.size < 1.12 * body
        and any(
            isinstance(other, Paragraph)
            and len(other.lines) > 1
            and abs(other.indent - heading.indent) < 2
            and marker_shape(other.lines[0].text) == shape
            and other.lines[0].styles[0] & BOLD
            and not other.wholly(BOLD)
            for other in nearby
        )
    )


def _heading_style(paragraph: Paragraph, following: Element | None, body: float) -> _Style | None:
    if len(paragraph.lines) > 4 or paragraph.lines[0].alone:
        return None
    text = " ".join(line.text for line in paragraph.lines)
    if len(text) > 170 or not _WORD.search(text) or text[0] in _NO_OPENING or text[-1] in ",;":
        return None
    if is_unit_line(text) or CAPTION.match(text) or paragraph.wholly(STRUCK):
        return None
    division = _DIVISION.match(text)
    title = text[division.end() if division else len(marker(text)) :].strip(" -–—")
    is_sentence = title.endswith((".", "!", ".”")) and not is_title(title)
    beside = following.size if isinstance(following, Paragraph) else body
    if _is_large(paragraph, text, beside, body):
        if is_sentence and title.count(" ") > 4:
            return None
    elif (
        is_sentence
        or paragraph.size < max(0.87 * min(body, beside), 0.75 * body)
        or following is None
        or not _is_set_apart(paragraph, text, title, bool(division), following)
    ):
        return None

    bold, underlined, italic = (paragraph.wholly(style) for style in (BOLD, UNDERLINED, ITALIC))
    looks = (paragraph.centred, text.isupper(), bold, underlined, not italic)
    if division:
        return _Style(paragraph.size, "division", _RANKS[division[1].lower()] - (division[2] or "").count("."), looks)
    if decimal := _DECIMAL.match(text):
        return _Style(paragraph.size, "decimal", 10 - decimal[1].count("."), looks)
    return _Style(paragraph.size, marker_shape(text), 0, looks)


def _is_large(paragraph: Paragraph, text: str, beside: float, body: float) -> bool:
    if paragraph.lines[0].frame.ocr and text[-1] in ".:" and not is_title(text):
        return False  # OCR measures sizes too roughly to overrule the punctuation
    like_the_next = len(text) > 60 and beside >= paragraph.size and not paragraph.wholly(BOLD)
    return paragraph.size > (1.12 if len(paragraph.lines) < 3 else 1.3) * body and not like_the_next


def _is_set_apart(paragraph: Paragraph, text: str, title: str, numbered: bool, following: Element) -> bool:
    """Whether a line in the type size of the text is a heading all the same."""
    bold = (paragraph.lines[0].styles[0] & BOLD and paragraph.wholly(BOLD | MONOSPACED)) or paragraph.wholly(BOLD)
    is_statement = ": " in title and not numbered and not (bold and is_title(title) and not title[-1].isdigit())
    if is_statement or text[0].islower() or (text[0] == "(" and not marker(text)):
        return False
    if bold:
        return not text.endswith(":") or title.count(" ") < 5
    if len(paragraph.lines) > 1 or title.count(" ") > 9 or (text.endswith(":") and title):
        return False
    if numbered:
        return not title or is_title(title)
    heads_text = isinstance(following, Table) or len(following.lines) > 1 or following.lines[0].text[-1] in ".:"
    if text.isupper():
        return sum(map(str.isalpha, text)) > 0.6 * len(text) > 2 and (heads_text or paragraph.centred)
    if paragraph.lines[0].frame.ocr:  # which cannot see bold type
        return heads_text and is_title(title) and title[-1].isalnum() and not marker(text)
    stressed = paragraph.wholly(ITALIC) or paragraph.wholly(UNDERLINED)
    return stressed and heads_text and text[-1] != "." and "/" not in text[:12] and not paragraph.wholly(MONOSPACED)
