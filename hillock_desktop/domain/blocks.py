"""What a file's parser produces: blocks in reading order."""

from dataclasses import dataclass
from enum import IntFlag, StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    HEADING = "heading"
    PARAGRAPH = "paragraph"
    ITEM = "item"  # a list item or sub-clause; its lead-in is the block before it at a lower level
    ASIDE = "aside"  # a footnote, a comment, or the first occurrence of a running head
    CAPTION = "caption"  # the title of the table that follows
    UNIT = "unit"  # the scale line of the table that follows, such as "(Dollars in millions)"
    HEADER = "header"  # a table's column names
    GROUP = "group"  # a row that only names the rows under it
    ROW = "row"


class Mark(IntFlag):
    """What a reader must be told about a piece of text."""

    NONE = 0
    OCR = 1
    PROPOSED = 2
    STRUCK = 4
    AMENDED = 8
    COMMENT = 16


class Box(NamedTuple):
    """Where `text[start:end]` stands: fractions of the page as displayed, from its top left corner."""

    page: int
    start: int
    end: int
    left: float
    top: float
    right: float
    bottom: float


class Cell(NamedTuple):
    """A cell that is not blank. `column` is its whole column name, all header lines joined; it may be empty."""

    column: str
    text: str


@dataclass(frozen=True, slots=True)
class Block:
    """One unbroken stretch of a document, unwrapped and free of markup. A row's text is its cells alone."""

    kind: Kind
    text: str
    page: int | None = None  # where it starts, counted from 1
    level: int = 0  # a heading's or an item's depth, from 1
    cells: tuple[Cell, ...] = ()
    boxes: tuple[Box, ...] = ()  # one a line
    marks: Mark = Mark.NONE
    place: str = ""  # where a format has no pages: "Slide 3", "Costs, row 4"
    part: str = ""  # the exhibit, notice or attachment, where a file holds several documents
    number: str = ""  # a clause's number in full, such as "8.4(a)", where its text shows only "(a)"
    bold: int = 0  # the length of the bold run that opens the text


@dataclass(frozen=True, slots=True)
class Parsed:
    blocks: tuple[Block, ...]
    title: str = ""
    pages: int | None = None
    page_labels: tuple[str, ...] = ()  # printed numbers, where they differ from the count
    ocr_pages: tuple[int, ...] = ()  # pages that hold pictured text which has not been read yet
    warnings: tuple[str, ...] = ()
    scope: str | None = None  # `entity_id` in front matter
    unlocked: bytes | None = None  # the file without its password, to be stored in its place
