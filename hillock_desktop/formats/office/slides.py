"""PowerPoint decks: each slide under its title, with its tables, chart data and speaker's notes."""

import io
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from pptx import Presentation
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.oxml import parse_xml
from pptx.oxml.ns import qn
from pptx.shapes.group import GroupShape

from hillock_desktop.domain.blocks import Block, Kind, Parsed
from hillock_desktop.formats.archives import open_archive
from hillock_desktop.formats.blocks import listed, tidy
from hillock_desktop.formats.runs import Runs, Style
from hillock_desktop.formats.tables import Spanned, table_blocks

_FURNITURE = (PP_PLACEHOLDER.SLIDE_NUMBER, PP_PLACEHOLDER.DATE, PP_PLACEHOLDER.FOOTER)
_BULLETED = (PP_PLACEHOLDER.BODY, PP_PLACEHOLDER.OBJECT)
_BAND = 180_000  # half a centimetre: shapes whose tops are this close stand side by side


def read_slides(data: bytes) -> Parsed:
    open_archive(data)
    blocks: list[Block] = []
    blank: list[int] = []
    title = ""
    for number, slide in enumerate(Presentation(io.BytesIO(data)).slides, 1):
        place, head = f"Slide {number}", slide.shapes.title
        heading = tidy(head.text_frame.text) if head is not None and head.has_text_frame else ""
        body = list(_shapes(shape for shape in slide.shapes if shape != head))
        if slide.has_notes_slide and (notes := slide.notes_slide.notes_text_frame) is not None:
            lines = filter(None, (tidy(paragraph.text) for paragraph in notes.paragraphs))
            body += [Block(Kind.ASIDE, line, place=f"{place}, notes") for line in lines]
        if not heading and not body:
            blank.append(number)
            continue
        title = heading if number == 1 else title
        # Without a heading of its own, a slide would be filed under the one before it.
        blocks.append(Block(Kind.HEADING, heading or place, level=1, place=place))
        blocks += [replace(block, place=block.place or place) for block in body]
    warnings = (f"No text was found on {listed('slide', blank)}.",) if blank else ()
    return Parsed(tuple(blocks), title, warnings=warnings)


def _shapes(shapes: Iterable[Any]) -> Iterator[Block]:
    for shape in sorted(shapes, key=lambda shape: (round((shape.top or 0) / _BAND), shape.left or 0)):
        role = shape.placeholder_format.type if shape.is_placeholder else None
        if isinstance(shape, GroupShape):
            yield from _shapes(shape.shapes)
        elif shape.has_text_frame and role not in _FURNITURE:
            yield from _paragraphs(shape.text_frame._txBody, role in _BULLETED)
        elif getattr(shape, "has_table", False):
            yield from table_blocks(_grid(shape.table))
        elif getattr(shape, "has_chart", False):
            yield from _chart(shape.chart)
        else:
            for diagram in shape.element.xpath(".//*[local-name()='relIds']/@r:dm"):  # SmartArt
                yield from _paragraphs(parse_xml(shape.part.related_part(diagram).blob), bulleted=True)


def _paragraphs(body: Any, bulleted: bool) -> Iterator[Block]:
    for paragraph in body.iter(qn("a:p")):
        runs = Runs()
        for run in paragraph.iterchildren(qn("a:r"), qn("a:br"), qn("a:fld")):
            look = {} if (properties := run.find(qn("a:rPr"))) is None else properties.attrib
            raised = not look.get("baseline", "0").startswith(("0", "-"))
            style = Style(struck=look.get("strike", "noStrike") != "noStrike", raised=raised)
            runs.add(run.findtext(qn("a:t"), " "), style)
        depth = int(next(iter(paragraph.xpath("a:pPr/@lvl")), 0))
        is_item = depth or paragraph.xpath("a:pPr/a:buChar | a:pPr/a:buAutoNum")
        is_item = is_item or (bulleted and not paragraph.xpath("a:pPr/a:buNone"))
        yield from runs.blocks(Block(Kind.ITEM, "", level=depth + 1) if is_item else Block(Kind.PARAGRAPH, ""))


def _grid(table: Any) -> list[list[str]]:
    cells = [list(row.cells) for row in table.rows]
    grid = [[cell.text for cell in row] for row in cells]
    for top, row in enumerate(cells):
        for left, cell in enumerate(row):
            if cell.is_merge_origin:
                for line in grid[top : top + cell.span_height]:
                    line[left : left + cell.span_width] = [cell.text] + [Spanned(cell.text)] * (cell.span_width - 1)
    return grid


def _chart(chart: Any) -> Iterator[Block]:
    """The figures behind a chart with categories, as a table."""
    if chart.has_title and chart.chart_title.has_text_frame:
        yield Block(Kind.CAPTION, tidy(chart.chart_title.text_frame.text))
    for series_group in chart.element.xpath(".//c:plotArea/*[c:ser/c:cat]"):
        series = series_group.xpath("c:ser")
        columns = [_points(series[0], "c:cat"), *(_points(one, "c:val") for one in series)]
        header = ["", *("".join(one.xpath("c:tx//c:v/text()")) for one in series)]
        yield from table_blocks([header, *([c.get(at, "") for c in columns] for at in columns[0])], int(any(header)))


def _points(series: Any, axis: str) -> dict[str, str]:
    return {point.get("idx"): point.findtext(qn("c:v"), "") for point in series.xpath(f"{axis}//c:pt")}
