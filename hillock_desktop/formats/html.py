"""Web pages: their content, without menus, scripts and hidden text."""

import re
import sys
from collections.abc import Iterator
from dataclasses import replace

from lxml import etree

from hillock_desktop.domain import limits
from hillock_desktop.domain.blocks import Block, Kind, Mark, Parsed
from hillock_desktop.domain.errors import LimitExceeded
from hillock_desktop.formats.blocks import tidy
from hillock_desktop.formats.numerals import numeral
from hillock_desktop.formats.runs import Runs, Style
from hillock_desktop.formats.tables import Spanned, table_blocks
from hillock_desktop.formats.text import decode, unwrap

Element = etree._Element

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_NOT_CONTENT = re.compile("head|title|script|style|noscript|template|nav|menu|svg|iframe|button|select|dialog|rt")
_BLOCKS = re.compile(
    "address|article|aside|blockquote|body|caption|center|d[dlt]|details|div|fieldset|figcaption|figure|footer|form|"
    "h[1-6r]|header|legend|li|main|[ou]l|p|pre|section|summary|t[dhr]|table"
)
_FURNITURE_ROLES = re.compile(r"\b(?:navigation|menu|menubar|search|doc-pagebreak|pagebreak|doc-toc)\b")
_MENU_NAMES = re.compile(r"(?i)(?<![a-z])(?:nav|navbar|navigation|menu|breadcrumbs?|sidebar|toc|footer|skip)(?![a-z])")
_NOISE_NAMES = re.compile(r"(?i)\b(?:page-?num(?:ber)?|pageno|headerlink|cookie-?(?:banner|consent|notice))\b")
_HIDDEN = re.compile(r"(?i)display\s*:\s*none|visibility\s*:\s*hidden")
_BOLD = re.compile(r"(?i)font-weight\s*:\s*(?:bold|[6-9]00)")
_PARAGRAPH = Block(Kind.PARAGRAPH, "")


def read_html(data: bytes) -> Parsed:
    root = _parse(decode(data))
    main = root.findall(".//main") or root.findall(".//*[@role='main']") or [root]
    return Parsed(tuple(_Walker().read(main)), title=tidy(root.findtext(".//head/title") or ""))


def html_blocks(markup: str) -> list[Block]:
    """For HTML inside another format: a chapter, a mail's body, a stretch of Markdown."""
    return _Walker().read([_parse(markup)])


def _parse(markup: str) -> Element:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(markup.encode(errors="replace") or b" ", parser)
    # The parser drops the rest of such a page without raising.
    if any("depth" in error.message for error in parser.error_log):
        raise LimitExceeded("The page nests its elements more than 2,000 deep. Print it to PDF and add that.")
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 10_000))  # old pages never close their tags
    return etree.Element("html") if root is None else root


def _is_content(element: Element) -> bool:
    if _NOT_CONTENT.fullmatch(str(element.tag)):
        return False
    if not element.attrib:
        return True
    get = element.get
    names = f"{get('class', '')} {get('id', '')}"
    if get("hidden") is not None or _HIDDEN.search(get("style", "")) or _NOISE_NAMES.search(names):
        return False
    if _FURNITURE_ROLES.search(f"{get('role', '')} {get('epub:type', '')}"):
        return False
    # A name is not enough: "has-sidebar" wraps whole pages, and a restaurant's menu is content.
    return not (_MENU_NAMES.search(names) and 2 * sum(map(_length, element.iter("a"))) > _length(element))


def _length(element: Element) -> int:
    return sum(len(text.strip()) for text in element.itertext())


def _whole(value: str | None, default: int) -> int:
    return int(value) if value and value.isascii() and value.isdigit() and len(value) < 10 else default


class _Walker:
    def __init__(self) -> None:
        self._blocks: list[Block] = []
        self._runs = Runs()
        self._marker = ""
        self._keeps_lines = False

    def read(self, elements: list[Element]) -> list[Block]:
        for element in elements:
            self._children(element, _PARAGRAPH, Style())
            self._flush(_PARAGRAPH)
        return self._blocks

    def _flush(self, shape: Block) -> None:
        stretches = re.split(r"\n\s*\n", self._runs.text)
        texts = None if shape.kind is Kind.HEADING else [text for stretch in stretches for text in unwrap(stretch)]
        if blocks := self._runs.blocks(shape, texts, self._marker):
            self._blocks += blocks
            self._marker = ""
        self._runs = Runs()

    def _text(self, text: str | None, style: Style) -> None:
        if text:
            self._runs.add(text if self._keeps_lines else text.replace("\n", " "), style)

    def _children(self, element: Element, shape: Block, style: Style) -> None:
        self._text(element.text, style)
        position = _whole(element.get("start"), 1)
        for child in element:
            if isinstance(child.tag, str) and _is_content(child):
                if child.tag == "li" and element.tag == "ol":
                    self._flush(shape)
                    position = _whole(child.get("value"), position)
                    self._marker = f"{numeral(position, element.get('type', '1'))}. "
                    position += 1
                self._element(child, shape, style)
            self._text(child.tail, style)

    def _element(self, element: Element, shape: Block, style: Style) -> None:
        tag, css = str(element.tag), element.get("style", "")
        style = Style(
            bold=style.bold or tag in ("b", "strong") or bool(_BOLD.search(css)),
            struck=style.struck or tag in ("del", "s", "strike") or "line-through" in css,
            raised=style.raised or tag == "sup",
        )
        if tag == "br":
            self._runs.add("\n", style)
        elif tag == "input" and element.get("type") in ("checkbox", "radio"):
            self._text("☐ " if element.get("checked") is None else "☒ ", style)
        elif tag == "table" and _holds_data(element):
            self._flush(shape)
            self._blocks += _table(element)
        elif _BLOCKS.fullmatch(tag):
            self._flush(shape)
            inner, kept_lines = _shape(element, shape), self._keeps_lines
            self._keeps_lines |= tag == "pre"
            self._children(element, inner, style)
            self._flush(inner)
            self._keeps_lines = kept_lines
            self._marker = "" if tag == "li" else self._marker
        else:
            if tag == "ins":
                self._runs.marks |= Mark.AMENDED
            self._children(element, shape, style)


def _shape(element: Element, outer: Block) -> Block:
    if element.tag in _HEADINGS:
        return Block(Kind.HEADING, "", level=_HEADINGS[element.tag])
    if element.tag in ("li", "dd"):
        return Block(Kind.ITEM, "", level=outer.level + 1 if outer.kind is Kind.ITEM else 1)
    if element.tag == "footer" or "footnote" in element.get("epub:type", ""):
        return Block(Kind.ASIDE, "")
    return outer


def _rows(table: Element) -> list[Element]:
    paths = ("thead/tr", "tr", "tbody/tr", "tfoot/tr")
    return [row for path in paths for row in table.iterfind(path) if _is_content(row)]


def _holds_data(table: Element) -> bool:
    """Mail and old pages also use tables to lay out their text."""
    if table.get("role") == "presentation" or next(table.iterdescendants("table", "h1", "h2"), None) is not None:
        return False
    rows = _rows(table)
    return sum(len(row) > 1 for row in rows) > 1 or (len(rows) == 1 and len(rows[0]) > 1 and _length(table) < 200)


def _cell_text(cell: Element) -> str:
    return " ".join(block.text for block in _Walker().read([cell]))


def _table(table: Element) -> list[Block]:
    rows = _rows(table)
    heads = [len(row) > 1 and all(cell.tag == "th" or not _length(cell) for cell in row) for row in rows]
    header_rows: int | None = len(table.findall("thead/tr")) or [*heads, False].index(False) or None
    if header_rows is None and all(len(row) and row[0].tag == "th" for row in rows):
        header_rows = 0
    captions = [replace(_PARAGRAPH, kind=Kind.CAPTION, text=_cell_text(c)) for c in table.iterfind("caption")]
    return captions + table_blocks(_grid(rows), header_rows)


def _grid(rows: list[Element]) -> Iterator[list[str]]:
    hanging: dict[int, tuple[int, str]] = {}  # by column: the last row that a merged cell reaches, and its text
    for index, row in enumerate(rows):
        line = {column: text for column, (last, text) in hanging.items() if last >= index}
        column = 0
        for cell in filter(_is_content, row.iterchildren("td", "th")):
            while column in line:
                column += 1
            text = _cell_text(cell)
            for offset in range(min(_whole(cell.get("colspan"), 1) or 1, 100)):
                line[column] = Spanned(text) if offset else text
                hanging[column] = (index + _whole(cell.get("rowspan"), 1) - 1, line[column])
                column += 1
            limits.check_count(column, limits.MAX_TABLE_COLUMNS, "columns")
        yield [line.get(column, "") for column in range(max(line, default=-1) + 1)]
