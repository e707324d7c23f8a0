"""The depth of list items that their markers cannot tell. All others are nested later, as in every format."""

from itertools import groupby

from hillock_desktop.formats.pdf.flow import Element
from hillock_desktop.formats.pdf.lines import TICKS, marker_shape
from hillock_desktop.formats.pdf.paragraphs import Paragraph

_RARE_MARKERS = TICKS + "—□►▶➢➤✓✔"


def item_depths(elements: list[Element]) -> dict[Paragraph, int]:
    depths: dict[Paragraph, int] = {}
    paragraphs = [element for element in elements if isinstance(element, Paragraph) and not element.aside]
    for listed, run in groupby(paragraphs, lambda paragraph: bool(marker_shape(paragraph.lines[0].text))):
        if not listed:
            continue
        shapes = {item: marker_shape(item.lines[0].text) for item in run}
        by_indent = _by_indent(list(shapes))
        # "1." under "1." is a sub-clause only by its indent.
        if len({(shapes[item], depth) for item, depth in by_indent.items()}) > len(set(shapes.values())):
            depths |= by_indent
        else:
            depths |= {item: depth for item, depth in by_indent.items() if shapes[item][-1] in _RARE_MARKERS}
    return depths


def _by_indent(items: list[Paragraph]) -> dict[Paragraph, int]:
    depths, open_edges, last = {}, [items[0].lines[0].left], items[0].lines[0]
    for item in items:
        line = item.lines[0]
        moved = line.frame.page != last.frame.page or line.base < last.base + 1
        if moved and not open_edges[0] - line.size < line.left < open_edges[-1] + 4 * line.size:
            open_edges = [
                edge + line.left - last.left for edge in open_edges
            ]  # a new column, or the next box of a line
        while len(open_edges) > 1 and line.left < open_edges[-1] - 1.2 * line.size:
            open_edges.pop()
        if line.left > open_edges[-1] + 1.2 * line.size:
            open_edges.append(line.left)
        open_edges[0] = min(open_edges[0], line.left)
        depths[item], last = len(open_edges), line
    return depths
