"""What the text of a table's cell is: a figure, a period, or words."""

import re
from functools import lru_cache

from hillock_desktop.formats.pdf.lines import Line, marker
from hillock_desktop.formats.pdf.sheet import BOLD, Span, joined

_CURRENCY = "$£€¥₹"
_FIGURE = re.compile(
    rf"[-+−–(<>~ ]*(?:[A-Z]{{0,3}}[{_CURRENCY}])?[-−( ]*\.?\d[\d.,'’ ]*[%){_CURRENCY}x* ]*"
    r"(?:bn|[kKmMB]|pts?|[A-Z]{{3}})?"
    rf"|[{_CURRENCY}]? ?[-–—]+ ?%?|[Nn]/?[AaMm]|[☐☒☑✓✔✗✘Xx]"
)
_YEARS = re.compile(r"(?:19|20)\d\d(?: ?[-–/] ?(?:19|20)?\d\d)?\*?")
_BROKEN_OFF = re.compile(r"(?:\b(?:and|or|of|the|to|for|in|on|by|from|with|at|a|an|per)|[,&/(-])$")


@lru_cache(maxsize=4096)
def is_figure(text: str) -> bool:
    """An amount, or what stands in for one. A year is not, since years name columns."""
    return _FIGURE.fullmatch(text) is not None and not is_year(text)


def is_year(text: str) -> bool:
    return _YEARS.fullmatch(text) is not None


def has_figures(line: Line) -> bool:
    return any(is_figure(span.text) for span in line[1:])


def is_bold(line: Line) -> bool:
    return all(span.wholly(BOLD) for span in line)


def reads_on(above: str, below: str) -> bool:
    """Whether the words alone show that one line of a cell goes on in the next."""
    opens_low = (below[0].islower() or below[0] == "(") and not marker(below)
    return opens_low or bool(_BROKEN_OFF.search(above[-6:])) or above.count("(") > above.count(")")


def cells_of(line: Line) -> Line:
    """Gives each figure its currency sign and closing bracket, and each list item its bullet."""
    if len(line) == 1:
        return line
    cells: Line = []
    for span in line:
        if not cells:
            cells.append(span)
        elif cells[-1].text.strip("( ") in (*_CURRENCY, "") or (
            span.text[0] in ")%" and not span.text.strip(")% ") and is_figure(cells[-1].text)
        ):
            cells[-1] = _fused(cells[-1], span)
        elif cells[-1].text[-1] in _CURRENCY and is_figure(cells[-1].text) and is_figure(span.text):
            # The sign of the next column stands nearer to this figure than to its own.
            last = cells[-1]
            cells[-1:] = [
                last.cut(0, len(last.text[:-1].rstrip())),
                _fused(last.cut(len(last.text) - 1, len(last.text)), span),
            ]
        elif _is_marker(cells[-1], span, len(line)):
            cells[-1] = joined([cells[-1], span])
        else:
            cells.append(span)
    return cells


def _fused(first: Span, second: Span) -> Span:
    whole = joined([first, second])
    whole.text, whole.styles = first.text + second.text, first.styles + second.styles
    return whole


def _is_marker(span: Span, following: Span, count: int) -> bool:
    text = span.text
    if (
        len(text) > 9
        or marker(text) != text
        or is_figure(following.text)
        or following.left - span.right > 5 * span.size
    ):
        return False
    return (
        text in "•◦▪■●○☐☒☑"
        or (count == 2 and not is_figure(text))
        or (count == 2 and not text.startswith("-") and len(following.text) > 3)
        or text[-1] == "."
    )
