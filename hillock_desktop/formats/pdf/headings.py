"""Which paragraphs are headings, and how deep each is. Only their type and their numbering can tell."""

import re
from dataclasses import dataclass

from hillock_desktop.formats.clauses import is_title
from hillock_desktop.formats.pdf.flow import Element
from hillock_desktop.formats.pdf.lines import BULLETS, marker
from hillock_desktop.formats.pdf.paragraphs import Paragraph
from hillock_desktop.formats.pdf.sheet import BOLD, ITALIC, MONOSPACED, STRUCK, UNDERLINED
from hillock_desktop.formats.pdf.tables import Table
from hillock_desktop.formats.tables import is_unit_line

# Words that number a division, by how large a division it usually is.
_RANKS = {"book": 5, "title": 5, "part": 4, "chapter": 3, "article": 3, "amendment": 3, "item": 2, "section": 2}
_RANKS |= {"clause": 2, "§": 2, "note": 1, "rule": 1, "step": 1}
_DIVISION = re.compile(rf"((?i:{'|'.join(_RANKS)}))\.? ?(?:\d+(?:\.\d+)*[A-Z]?|[IVXLC]+|[A-Z])\b[.:]?")
_DECIMAL = re.compile(r"(\d{1,2}|[A-Z](?=\.\d))((?:\.\d{1,2})*)\.? +\D")
_CAPTION = re.compile(r"(?:Table|Figure|Fig\.|Chart) [A-Z]?[\dIVX]", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]{2}")


@dataclass(frozen=True, slots=True)
class _Style:
    size: float
    numbering: str  # "chapter", "decimal", "(a)" or nothing
    rank: int
    looks: tuple[bool, ...]  # centred, capitals, bold, underlined, upright: the order in which they stand out

    def is_like(self, other: "_Style") -> bool:
        if self.numbering and (self.numbering, self.rank) == (other.numbering, other.rank):
            return abs(self.size - other.size) < 0.2 * self.size
        return self.numbering == other.numbering == "" and self.looks == other.looks and self._as_large(other)

    def outranks(self, other: "_Style") -> bool:
        if self.numbering == other.numbering == "decimal":
            return self.rank > other.rank
        if not self._as_large(other):
            return self.size > other.size
        return (self.rank, self.looks) > (other.rank, other.looks)

    def _as_large(self, other: "_Style") -> bool:
        return abs(self.size - other.size) < 0.06 * self.size


def heading_levels(elements: list[Element], body: float) -> dict[Paragraph, int]:
    levels: dict[Paragraph, int] = {}
    stack: list[_Style] = []
    main = [element for element in elements if isinstance(element, Table) or not element.aside]
    for index, element in enumerate(main):
        following = main[index + 1] if index + 1 < len(main) else None
        if isinstance(element, Table) or not (style := _heading_style(element, following, body)):
            continue
        sibling = next((depth for depth, outer in enumerate(stack) if style.is_like(outer)), None)
        # Titles on consecutive lines are one masthead, so the lower must not push out the upper.
        stacked = index and main[index - 1] in levels and not style.numbering and sibling == len(stack) - 1
        if sibling is not None and not (stacked and len(stack) < 6):
            del stack[sibling:]
        while stack and style.outranks(stack[-1]):
            stack.pop()
        stack.append(style)
        levels[element] = len(stack)
    return levels


def _heading_style(paragraph: Paragraph, following: Element | None, body: float) -> _Style | None:
    lines = paragraph.lines
    if len(lines) > 4 or lines[0].alone:
        return None
    text = " ".join(line.text for line in lines)
    if (
        len(text) > 170
        or not _WORD.search(text)
        or text[0] in BULLETS + "☐☒☑"
        or text[-1] in ",;"
        or is_unit_line(text)
    ):
        return None
    if _CAPTION.match(text) or paragraph.wholly(STRUCK):
        return None
    bold, italic, underlined = (paragraph.wholly(style) for style in (BOLD, ITALIC, UNDERLINED))
    division, decimal, label = _DIVISION.match(text), _DECIMAL.match(text), marker(text)
    title = text[division.end() if division else len(label) :].strip(" -–—")
    beside = following.size if isinstance(following, Paragraph) else body
    large = (
        paragraph.size > 1.12 * body
        and (paragraph.size > 1.3 * body or len(lines) < 3)
        and not (len(text) > 60 and beside >= paragraph.size and not bold)
    )
    sentence = text.endswith((".", "!", ".”")) and bool(title) and not is_title(title)
    words = len(title.split())
    if sentence and not (large and words < 6):
        return None
    if not large:
        labelled = ": " in title and not (division or is_title(title.replace(":", "")) and bold)
        leads = following is not None and not text[0].islower() and not text.startswith("(" * (not label) or "\0")
        if (
            labelled
            or not leads
            or paragraph.size < 0.93 * min(body, beside)
            or paragraph.wholly(MONOSPACED)
            and not text.isupper()
        ):
            return None
        plain_body = isinstance(following, Table) or (
            following is not None and (len(following.lines) > 1 or following.lines[0].text[-1] in ".:")
        )
        brief = len(lines) == 1 and words <= 10 and not text.endswith(":")
        capitals = (
            text.isupper()
            and brief
            and sum(map(str.isalpha, text)) > 0.6 * len(text) > 2
            and (plain_body or paragraph.centred)
        )
        numbered = bool(division) and len(lines) == 1 and (not title or is_title(title))
        slanted = (italic or underlined) and brief and plain_body and "/" not in text
        if not (bold and (not text.endswith(":") or words <= 5)) and not (capitals or numbered or slanted):
            return None
    looks = (paragraph.centred, text.isupper(), bold, underlined, not italic)
    if division:
        return _Style(
            paragraph.size,
            division[1].lower(),
            20 + _RANKS[division[1].lower()] - division[0].rstrip(".").count(".") * (division[0][-2].isdigit()),
            looks,
        )
    if decimal:
        return _Style(paragraph.size, "decimal", 10 - decimal[2].count("."), looks)
    shape = re.sub(r"[a-z]+", "a", re.sub(r"[A-Z]+", "A", re.sub(r"\d+", "1", label)))
    return _Style(paragraph.size, shape, 0, looks)
