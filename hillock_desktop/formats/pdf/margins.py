"""Running heads, footers and page numbers: what comes back at the same height on nearby pages."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from hillock_desktop.formats.parts import is_part_title
from hillock_desktop.formats.pdf.cells import has_figures
from hillock_desktop.formats.pdf.lines import Line, lines_of
from hillock_desktop.formats.pdf.sheet import Sheet, Span, joined, usual_size

_NEARBY = 4  # pages each way
_DEPTH = 4  # lines from each edge
_ZONE = 0.13  # of the page's height
_NUMBER = re.compile(r"\d{1,9}")
_FOLIO = re.compile(
    r"(?:[Pp]age |[-–—] ?)?((?:[A-Z]-)?\d{1,5}|(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3}))(?: ?[-–—]| ?(?:of|/) ?\d+)?"
)


def pattern(text: str) -> str:
    """What a running head has in common from page to page."""
    return text.encode().translate(None, b"0123456789 ").decode()


@dataclass(slots=True)
class _Edges:
    sheet: Sheet
    top: list[Line]  # each from the edge inwards
    bottom: list[Line]
    seen: dict[str, list[Span]]

    @classmethod
    def of(cls, sheet: Sheet) -> "_Edges":
        lines = lines_of(sheet.spans)
        edges = cls(sheet, lines[: _DEPTH + 1], lines[: -_DEPTH - 2 : -1], {})
        for line in edges.top + edges.bottom:
            for span in line:
                edges.seen.setdefault(pattern(span.text), []).append(span)
        return edges


def without_margins(sheets: Iterable[Sheet]) -> Iterator[Sheet]:
    """Moves each sheet's running heads to its margins, holding only a few sheets at a time."""
    window: deque[_Edges] = deque(maxlen=2 * _NEARBY + 1)
    waiting: deque[_Edges] = deque()
    for sheet in sheets:
        window.append(_Edges.of(sheet))
        waiting.append(window[-1])
        if len(waiting) > _NEARBY:
            yield _stripped(waiting.popleft(), window)
    for edges in waiting:
        yield _stripped(edges, window)


def _stripped(edges: _Edges, window: Iterable[_Edges]) -> Sheet:
    sheet, others = edges.sheet, [other for other in window if other is not edges]
    if all(len(each.top) <= 1 for each in window):
        return sheet
    taken: set[Span] = set()
    for lines in (edges.top, edges.bottom):
        for line in lines[: _running(lines, sheet, others)]:
            if line[0] in taken:
                continue
            taken.update(line)
            folios = {span: match[1] for span in line if (match := _FOLIO.fullmatch(span.text))}
            sheet.folio = next(iter(folios.values()), sheet.folio)
            if words := [span for span in line if span not in folios]:
                sheet.margins.append(joined(words))
    if taken:
        sheet.spans = [span for span in sheet.spans if span not in taken]
    return sheet


def _running(lines: list[Line], sheet: Sheet, others: list[_Edges]) -> int:
    """How many lines, from an edge inwards, are not the page's own text."""
    page, count = sheet.frame.bounds, 0
    for index, line in enumerate(lines[:_DEPTH]):
        first = line[0]
        depth = min(first.base - page.top, page.bottom - first.base) / (page.bottom - page.top)
        inner = lines[index + 1] if index + 1 < len(lines) else None
        gap = abs(inner[0].base - first.base) / min(first.size, inner[0].size) if inner else 99
        bare_number = len(line) == 1 and _FOLIO.fullmatch(first.text) and not count and gap > 1.9
        if bare_number and (depth < 2 * _ZONE or (gap > 2.5 and _counts_pages(first, others))):
            count = index + 1
            continue
        if depth > _ZONE or (len(line) == 1 and is_part_title(first.text)):
            break
        numbered = any(_FOLIO.fullmatch(span.text) and _counts_pages(span, others) for span in (first, line[-1]))
        if not (numbered and index == 0) and sum(_recurs(span, sheet, others) for span in line) < 0.7 * len(line):
            break
        # A table's repeated header stands close above its rows, and a running head apart from the text.
        rows = [other for other in lines[index + 1 : index + 4] if len(other) >= max(len(line) - 1, 2)]
        in_table = len(line) > 1 and gap < 3.2 and not numbered and any(abs(r[0].size - first.size) < 1.1 for r in rows)
        if (gap > 1.6 or numbered) and not in_table:
            count = index + 1
    return count or int(_is_ruled_off(lines, sheet))


def _is_ruled_off(lines: list[Line], sheet: Sheet) -> bool:
    """Whether the last line of a page is a footer of its own, under a rule across the page."""
    page = sheet.frame.bounds
    if len(lines) < 2 or lines[0][0].base < page.bottom - 0.07 * (page.bottom - page.top) or len(lines[0]) > 3:
        return False
    between = [rule for rule in sheet.drawing.horizontals if lines[1][0].base < rule.at < lines[0][0].base]
    return any(rule.end - rule.start > 0.7 * (page.right - page.left) for rule in between) and not has_figures(lines[0])


def _counts_pages(span: Span, others: list[_Edges]) -> bool:
    return any(
        _steps(span, twin) == {twin.frame.page - span.frame.page}
        for other in others
        for twin in other.seen.get(pattern(span.text), ())
    )


def _steps(span: Span, twin: Span) -> set[int]:
    """By how much the numbers in two like spans differ, where they do."""
    pairs = zip(_NUMBER.findall(span.text), _NUMBER.findall(twin.text), strict=False)
    return {int(theirs) - int(ours) for ours, theirs in pairs} - {0}


def _recurs(span: Span, sheet: Sheet, others: list[_Edges]) -> bool:
    for other in others:
        for twin in other.seen.get(pattern(span.text), ()):
            if abs(twin.base - span.base) < 1.2 * span.size:
                steps = _steps(span, twin)
                # "Chapter 2" on the page after "Chapter 1" counts pages too, but in larger type.
                counting = steps == {twin.frame.page - span.frame.page}
                if not steps or (counting and span.size < 1.3 * usual_size(sheet.spans)):
                    return True
    return False
