"""Markdown, with tables, front matter and embedded HTML. No markup reaches the text."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from markdown_it import MarkdownIt
from markdown_it.token import Token

from hillock_desktop.domain.blocks import Block, Kind, Parsed
from hillock_desktop.formats.clauses import MARKER
from hillock_desktop.formats.front_matter import front_matter
from hillock_desktop.formats.runs import Runs, Style
from hillock_desktop.formats.tables import table_blocks
from hillock_desktop.formats.text import decode, unwrap

# Indented code is off: people indent prose and sub-clauses far more often than they leave code unfenced.
_PARSER = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"]).disable("code")

_TAG = re.compile(r"<([A-Za-z][\w-]*)(\s[^=]*\w\s*>)?")
_BARE_TAGS = frozenset({"br", "hr", "p", "li", "td", "th", "tr", "wbr"})
_STYLED = {"strong": "bold", "b": "bold", "s": "struck", "del": "struck", "strike": "struck", "sup": "raised"}
_SWITCHES = {
    form.format(name): (field, is_on)
    for name, field in _STYLED.items()
    for form, is_on in (("<{}>", True), ("</{}>", False), ("{}_open", True), ("{}_close", False))
}
_ADDRESS = re.compile(r"[/#:]|\.\w|^$")
_FOOTNOTE = re.compile(r"\[\^([^\]\s]{1,40})\](:?)")
_WIKI_LINK = re.compile(r"!?\[\[(?:[^\[\]|]*\|)?([^\[\]]+)\]\]")
_TICKS = {"[ ] ": "☐ ", "[x] ": "☒ ", "[X] ": "☒ "}


def read_markdown(data: bytes) -> Parsed:
    text = decode(data)
    front = front_matter(text)
    # A footnote's definition would otherwise be taken for a link's, and vanish.
    text = _FOOTNOTE.sub(lambda note: f"\n\n\\[{note[1]}\\] " if note[2] else f"\\[{note[1]}\\]", text[front.end :])
    blocks = tuple(_blocks(iter(_PARSER.parse(text))))
    return Parsed(blocks, title=front.title, scope=front.scope)


def _blocks(tokens: Iterator[Token]) -> Iterator[Block]:
    depth = heading = 0
    marker = ""
    for token in tokens:
        match token.type:
            case "heading_open":
                heading = int(token.tag[1])
            case "heading_close":
                heading = 0
            case "bullet_list_open" | "ordered_list_open":
                depth += 1
            case "bullet_list_close" | "ordered_list_close":
                depth -= 1
            case "list_item_open":
                marker += f"{token.info}{token.markup} " if token.info else ""
            case "list_item_close" if marker:
                yield Block(Kind.PARAGRAPH, marker.strip())
                marker = ""
            case "table_open":
                yield from _table(takewhile(lambda inner: inner.type != "table_close", tokens))
            case "fence":
                yield from (Block(Kind.PARAGRAPH, line) for line in unwrap(token.content))
            case "html_block":
                from hillock_desktop.formats.html import html_blocks

                yield from html_blocks(token.content)
            case "inline":
                kind = Kind.HEADING if heading else Kind.ITEM if depth else Kind.PARAGRAPH
                yield from _paragraphs(token, marker, Block(kind, "", level=heading or depth))
                marker = ""


def _paragraphs(token: Token, marker: str, shape: Block) -> Iterator[Block]:
    runs = _inline(token)
    text = runs.text
    if shape.kind is Kind.ITEM and text[:4] in _TICKS:
        text = _TICKS[text[:4]] + text[4:]
    texts = None if shape.kind is Kind.HEADING else unwrap(text)
    for index, block in enumerate(runs.blocks(shape, texts, marker)):
        # Markdown has no lettered lists, so "(a)" and "a." arrive as further lines of the item above them.
        is_sub_clause = block.kind is Kind.ITEM and (index or not marker) and MARKER.match(block.text)
        yield replace(block, kind=Kind.PARAGRAPH, level=0) if is_sub_clause else block


def _table(tokens: Iterator[Token]) -> list[Block]:
    rows: list[list[str]] = []
    for token in tokens:
        if token.type == "tr_open":
            rows.append([])
        elif token.type == "inline":
            rows[-1].append(_inline(token).text)
    return table_blocks(rows, header_rows=int(any(rows[0])))


def _inline(token: Token) -> Runs:
    runs, style = Runs(), Style()
    before = target = ""
    in_word = False
    closed = set(re.findall(r"</([\w-]+)", token.content))
    for child in token.children or ():
        text = ""
        if switch := _SWITCHES.get(child.content.lower() if child.type == "html_inline" else child.type):
            style = style._replace(**{switch[0]: switch[1]})
        match child.type:
            case "text":
                text = _WIKI_LINK.sub(r"\1", child.content)
            case "code_inline" | "image":
                text = child.content
            case "softbreak" | "hardbreak":
                text = "\n"
            case "em_open" if before[-1:].isalnum():  # 2*3*4 is a product, not emphasis
                text, in_word = child.markup, True
            case "em_close" if in_word:
                text, in_word = child.markup, False
            case "link_open":
                target = str(child.attrs["href"])
                text = "" if _ADDRESS.search(target) else "["  # [Ca2+](i) only looks like a link
            case "link_close" if not _ADDRESS.search(target):
                text = f"]({_PARSER.normalizeLinkText(target)})"
            case "html_inline" if not switch or child.content.strip("</>") not in closed:
                text, style = _tag_text(child.content, closed), Style() if switch else style
        if text:
            runs.add(text, style)
            before = text
    return runs


def _tag_text(tag: str, closed: set[str]) -> str:
    """Nothing for markup. Angle brackets in prose, as in "<Your name>" or "a<b and c>d", stay."""
    opening = _TAG.match(tag)
    if opening is None:
        return ""
    name = opening[1].lower()
    if name in _BARE_TAGS and not opening[2]:
        return "" if name == "wbr" else " "
    return "" if opening[1] in closed or "=" in tag or tag.endswith("/>") else tag
