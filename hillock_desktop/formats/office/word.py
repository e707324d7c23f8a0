"""Word documents, as they read with every tracked change accepted."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace

from docx.opc.package import OpcPackage
from docx.opc.part import Part, XmlPart
from docx.oxml.parser import parse_xml
from lxml import etree

from hillock_desktop.domain.blocks import Block, Kind, Mark, Parsed
from hillock_desktop.formats.archives import open_archive
from hillock_desktop.formats.blocks import tidy
from hillock_desktop.formats.clauses import MARKER
from hillock_desktop.formats.office.word_styles import Element, Format, Numbering, Styles, W, child, switch, value
from hillock_desktop.formats.runs import Runs, Style
from hillock_desktop.formats.tables import Spanned, table_blocks
from hillock_desktop.formats.text import unwrap

_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"  # a second copy, for old readers
_MATH_TEXT = "{http://schemas.openxmlformats.org/officeDocument/2006/math}t"
_DELETED = (f"{W}del", f"{W}moveFrom")
_SIGNS = {f"{W}tab": " ", f"{W}ptab": " ", f"{W}br": "\n", f"{W}cr": "\n", f"{W}noBreakHyphen": "-"}
_NOTES = {f"{W}footnoteReference": "footnotes", f"{W}endnoteReference": "endnotes", f"{W}commentReference": "comments"}
_WINGDINGS = {"FE": "☒", "FD": "☒", "78": "☒", "A8": "☐", "6F": "☐", "FC": "✓", "FB": "✗"}
_PAGE_NUMBER = re.compile(r"(?i)[\W_]*(?:page\s*)?[\divx]*(?:\s*(?:of|/)\s*\d*)?\W*")


def read_word(data: bytes) -> Parsed:
    open_archive(data)
    main = OpcPackage.open(io.BytesIO(data)).main_document_part
    related: dict[str, list[Part]] = {}
    for link in main.rels.values():
        if not link.is_external:
            related.setdefault(link.reltype.rpartition("/")[2], []).append(link.target_part)
    reader = _Reader(related)
    blocks = _mended(reader.flow(_xml(main).findall(f"{W}body")[0]))
    margins = [
        b.text for kind in ("header", "footer") for part in related.get(kind, ()) for b in reader.flow(_xml(part))
    ]
    once = {re.sub(r"\d+", "", text): text for text in reversed(margins) if not _PAGE_NUMBER.fullmatch(text)}
    # They go first, or they would be cited under the document's last heading.
    asides = [Block(Kind.ASIDE, text, place="Header or footer") for text in reversed(once.values())]
    return Parsed((*asides, *blocks), title=reader.title)


def _mended(blocks: list[Block]) -> list[Block]:
    """Rejoin sentences that were broken with the Enter key, as in files converted from PDF."""
    groups: list[list[Block]] = []
    for block in blocks:
        last = groups[-1][-1] if groups else None
        is_open = last and last.kind in (Kind.PARAGRAPH, Kind.ITEM) and last.text[-1] not in ".;:!?"
        runs_on = block.kind is Kind.PARAGRAPH and block.text[:1].islower() and not MARKER.match(block.text)
        if last and is_open and runs_on and len(last.text) > 40 and last.marks == block.marks:
            groups[-1].append(block)
        else:
            groups.append([block])
    return [replace(group[0], text=" ".join(block.text for block in group)) for group in groups]


def _xml(part: Part) -> Element:
    return part.element if isinstance(part, XmlPart) else parse_xml(part.blob)


def _inside(element: Element, *tags: str) -> Iterator[Element]:
    """The nearest descendants with these tags, through content controls and other wrappers."""
    for inner in element:
        if inner.tag in tags:
            yield inner
        elif inner.tag not in _DELETED and not _is_filler(inner):
            yield from _inside(inner, *tags)


def _is_lifted(properties: Element) -> bool:
    return (value(properties, "position") or "0")[:1] in "123456789"


def _is_filler(element: Element) -> bool:
    """A table of contents, or the prompt of a field that nobody filled in."""
    if element.tag != f"{W}sdt":
        return False
    gallery = value(element, "sdtPr/docPartObj/docPartGallery")
    return gallery == "Table of Contents" or switch(element, "sdtPr/showingPlcHdr")


class _Reader:
    def __init__(self, related: dict[str, list[Part]]) -> None:
        def root(kind: str) -> Element:
            return _xml(related[kind][0]) if kind in related else etree.Element(kind)

        self.title = ""
        self._styles = Styles(root("styles"))
        self._numbering = Numbering(root("numbering"))
        self._notes = {(kind, note.get(f"{W}id")): note for kind in _NOTES.values() for note in root(kind)}
        self._note_count = 0
        self._asides: list[Block] = []  # notes and text boxes, until their paragraph or table has ended

    def flow(self, container: Element) -> list[Block]:
        blocks: list[Block] = []
        outer, self._asides = self._asides, []
        for element in _inside(container, f"{W}p", f"{W}tbl"):
            blocks += self._paragraph(element) if element.tag == f"{W}p" else self._table(element)
            blocks += self._asides
            self._asides = []
        self._asides = outer
        return blocks

    def _paragraph(self, paragraph: Element) -> list[Block]:
        properties = child(paragraph, "pPr")
        form = self._styles.get(value(properties, "pStyle")).under(properties)
        if form.name.startswith(("toc ", "table of figures")):
            return []
        runs = Runs()
        self._gather(paragraph, runs, Style(bold=form.bold))
        if not runs.text.strip() and child(properties, "rPr/del") is not None:
            return []
        number = self._numbering.advance(form.list_id, form.list_level)
        if form.name == "title" and not self.title:
            self.title = tidy(runs.text)
        shape = _shape(form, number, runs.text)
        texts = None if shape.kind is Kind.HEADING else unwrap(runs.text)
        return runs.blocks(shape, texts, f"{number} " if number else "")

    def _gather(self, element: Element, runs: Runs, style: Style) -> None:
        for inner in element:
            tag = inner.tag
            if tag in (f"{W}t", _MATH_TEXT):
                runs.add((inner.text or "").replace("\n", " "), style)
            elif tag == f"{W}r":
                self._run(inner, runs, style)
            elif tag in _SIGNS:
                runs.add(_SIGNS[tag], style)
            elif tag in _NOTES:
                self._note(_NOTES[tag], inner.get(f"{W}id"), runs)
            elif tag == f"{W}txbxContent":
                boxed = self.flow(inner)
                self._asides += boxed
            elif tag == f"{W}sym" and "Wingdings" in inner.get(f"{W}font", ""):
                runs.add(_WINGDINGS.get(inner.get(f"{W}char", "")[-2:].upper(), " "), style)
            elif tag == f"{W}checkBox":
                runs.add("☒ " if switch(inner, "checked", switch(inner, "default")) else "☐ ", style)
            elif tag not in (f"{W}pPr", f"{W}rPr", _FALLBACK) and not _is_filler(inner):
                if tag in (f"{W}ins", f"{W}del"):
                    runs.marks |= Mark.PROPOSED
                if tag not in _DELETED:
                    self._gather(inner, runs, style)

    def _run(self, run: Element, runs: Runs, style: Style) -> None:
        properties = child(run, "rPr")
        if properties is not None:
            if switch(properties, "vanish"):
                return
            style = Style(
                bold=switch(properties, "b", style.bold or self._styles.get(value(properties, "rStyle")).bold),
                struck=switch(properties, "strike") or switch(properties, "dstrike"),
                raised=value(properties, "vertAlign") == "superscript" or _is_lifted(properties),
            )
        self._gather(run, runs, style)

    def _note(self, kind: str, note_id: str | None, runs: Runs) -> None:
        note = self._notes.pop((kind, note_id), None)
        if note is None:
            return
        if kind == "comments":
            author = tidy(note.get(f"{W}author", ""))
            label, shape = "", Block(Kind.ASIDE, "", marks=Mark.COMMENT, place=f"Comment by {author or 'a reader'}")
        else:
            self._note_count += 1
            label, shape = f"[{self._note_count}] ", Block(Kind.ASIDE, "", place=f"Note {self._note_count}")
            runs.add(label.strip(), Style())
        if text := " ".join(block.text for block in self.flow(note)):
            self._asides.append(replace(shape, text=label + text))

    def _table(self, table: Element) -> list[Block]:
        rows = [row for row in _inside(table, f"{W}tr") if child(row, "trPr/del") is None]
        cells = [[(cell, self.flow(cell)) for cell in _inside(row, f"{W}tc")] for row in rows]
        held = [block for row in cells for _, blocks in row for block in blocks]
        is_one_row = len(rows) == 1 and sum(len(block.text) for block in held) > 200
        if is_one_row or all(len(row) < 2 for row in cells):  # a frame or columns around ordinary text
            return held
        grid: list[list[str]] = []
        for row, contents in zip(rows, cells, strict=True):
            line = [""] * min(int(value(row, "trPr/gridBefore") or 0), 63)  # Word's widest table
            for cell, blocks in contents:
                text = " ".join(block.text for block in blocks if block.kind is not Kind.ASIDE)
                if value(cell, "tcPr/vMerge") not in (None, "restart") and grid and len(line) < len(grid[-1]):
                    text = grid[-1][len(line)]
                line += [text] + [Spanned(text)] * (min(int(value(cell, "tcPr/gridSpan") or 1), 63) - 1)
            grid.append(line)
        self._asides += [block for block in held if block.kind is Kind.ASIDE]
        marked = [*(switch(row, "trPr/tblHeader") for row in rows), False].index(False)
        changed = [b for b in held if b.marks and b.kind is not Kind.ASIDE]
        bold = [[any(block.bold for block in blocks) for _, blocks in row] for row in cells]
        header_rows = marked if 0 < marked < len(rows) else _bold_header(bold)
        return [_with_marks(block, changed) for block in table_blocks(grid, header_rows)]


def _bold_header(bold: list[list[bool]]) -> int | None:
    """Two columns may be labels down the side or have names on top, and bold type tells which."""
    if all(row == [True, False] for row in bold):
        return 0
    return 1 if bold[:2] == [[True, True], [False, False]] else None


def _with_marks(row: Block, changed: list[Block]) -> Block:
    for paragraph in changed:
        if paragraph.text in row.text:
            row = replace(row, marks=row.marks | paragraph.marks)
    return row


def _shape(form: Format, number: str | None, text: str) -> Block:
    # Contracts set whole clauses in heading styles, for the sake of their numbers.
    words = len(text.split())
    is_clause = words > 25 or (words > 7 and text.rstrip().endswith((".", ";", ":")))
    if (form.heading or form.name == "title") and not is_clause:
        return Block(Kind.HEADING, "", level=form.heading + 1)
    if number is not None:
        return Block(Kind.ITEM, "", level=form.list_level + 1)
    return Block(Kind.PARAGRAPH, "")
