"""Markdown, with tables, front matter and embedded HTML. No markup reaches the text."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from markdown_it import MarkdownIt
from markdown_it.token import Token

from hillock_desktop.domain.blocks import Block, Kind, Mark, Parsed
from hillock_desktop.formats.blocks import tidy
from hillock_desktop.formats.tables import table_blocks
from hillock_desktop.formats.text import decode, unwrap

# Indented code is off: people indent prose and sub-clauses far more often than they leave code unfenced.
_PARSER = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"]).disable("code")

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n((?:#.*\n)*[\w\"' -]+:.*\n(?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)")
_TAG = re.compile(r"<([A-Za-z][\w-]*)(\s[^=]*\w\s*>)?")
_BARE_TAGS = frozenset({"br", "hr", "p", "li", "td", "th", "tr", "wbr"})
_BOLD_TAGS = {"<b>": "strong_open", "<strong>": "strong_open", "</b>": "strong_close", "</strong>": "strong_close"}
_ADDRESS = re.compile(r"[/#:]|\.\w|^$")
_FOOTNOTE = re.compile(r"\[\^([^\]\s]+)\](:?)")
_WIKI_LINK = re.compile(r"!?\[\[(?:[^\[\]|]*\|)?([^\[\]]+)\]\]")
_TICKS = {"[ ] ": "☐ ", "[x] ": "☒ ", "[X] ": "☒ "}


def read_markdown(data: bytes) -> Parsed:
    text, fields = decode(data), {}
    if front := _FRONT_MATTER.match(text):
        text, fields = text[front.end() :], _fields(front[1])
    # A footnote's definition would otherwise be taken for a link's, and vanish.
    text = _FOOTNOTE.sub(lambda note: f"\n\n\\[{note[1]}\\] " if note[2] else f"\\[{note[1]}\\]", text)
    blocks = tuple(_blocks(iter(_PARSER.parse(text))))
    return Parsed(blocks, title=fields.get("title", ""), scope=fields.get("entity_id") or None)


def _fields(front_matter: str) -> dict[str, str]:
    import yaml

    try:
        fields = yaml.load(front_matter, yaml.BaseLoader)  # every value stays text: "007" is not 7
    except yaml.YAMLError:
        # Titles with a bare colon are common, and a lost `entity_id` would share the file with every scope.
        fields = {key: value.strip("\"' ") for key, value in re.findall(r"(?m)^(\w+):(.*)$", front_matter)}
    pairs = fields.items() if isinstance(fields, dict) else ()
    return {key.lower(): tidy(value) for key, value in pairs if isinstance(value, str)}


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
    text, bold, marks = _inline(token)
    if shape.kind is Kind.ITEM and text[:4] in _TICKS:
        text = _TICKS[text[:4]] + text[4:]
    texts = [tidy(marker + text)] if shape.kind is Kind.HEADING else unwrap(marker + text)
    for index, paragraph in enumerate(texts):
        opening = len(tidy(marker + bold)) if bold and not index else 0
        yield replace(shape, text=paragraph, bold=min(opening, len(paragraph)), marks=marks)


def _table(tokens: Iterator[Token]) -> list[Block]:
    rows: list[list[str]] = []
    for token in tokens:
        if token.type == "tr_open":
            rows.append([])
        elif token.type == "inline":
            rows[-1].append(_inline(token)[0])
    return table_blocks(rows, header_rows=int(any(rows[0])))


def _inline(token: Token) -> tuple[str, str, Mark]:
    """A paragraph's text, the bold words that open it, and its marks."""
    pieces: list[str] = []
    bold, marks = "", Mark.NONE
    opens_bold = in_word = False
    target = ""
    closed = set(re.findall(r"</([\w-]+)", token.content))
    for child in token.children or ():
        match _BOLD_TAGS.get(child.content, child.type) if child.type == "html_inline" else child.type:
            case "text" | "code_inline" | "image" if child.content:
                pieces.append(child.content)
            case "softbreak" | "hardbreak":
                pieces.append("\n")
            case "strong_open":
                opens_bold = not pieces
            case "strong_close" if opens_bold:
                bold, opens_bold = "".join(pieces), False
            case "em_open" if pieces and pieces[-1][-1:].isalnum():  # 2*3*4 is a product, not emphasis
                pieces.append(child.markup)
                in_word = True
            case "em_close" if in_word:
                pieces.append(child.markup)
                in_word = False
            case "s_open":
                marks |= Mark.STRUCK
            case "link_open":
                target = str(child.attrs["href"])
            case "link_close" if not _ADDRESS.search(target):  # [Ca2+](i) only looks like a link
                pieces.append(f"({_PARSER.normalizeLinkText(target)})")
            case "html_inline":
                pieces.extend(filter(None, [_tag_text(child.content, closed)]))
                if child.content in ("<del>", "<s>", "<strike>"):
                    marks |= Mark.STRUCK
    return _WIKI_LINK.sub(r"\1", "".join(pieces)), bold, marks


def _tag_text(tag: str, closed: set[str]) -> str:
    """Nothing for markup. Angle brackets in prose, as in "<Your name>" or "a<b and c>d", stay."""
    opening = _TAG.match(tag)
    if opening is None:
        return ""
    name = opening[1].lower()
    if name in _BARE_TAGS and not opening[2]:
        return "" if name == "wbr" else " "
    if name == "sup":
        return "^"
    return "" if opening[1] in closed or "=" in tag or tag.endswith("/>") else tag
