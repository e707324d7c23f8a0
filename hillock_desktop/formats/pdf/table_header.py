"""Where a table's header ends, and the whole name of each column from a header of several lines."""

import re

from hillock_desktop.formats.pdf.cells import has_figures, is_bold, is_figure, is_year
from hillock_desktop.formats.pdf.lines import Line
from hillock_desktop.formats.pdf.sheet import Drawing, Span
from hillock_desktop.formats.pdf.table_columns import Column, column_at
from hillock_desktop.formats.tables import is_unit_line

_DEEPEST = 12  # lines
_PERIOD = re.compile(r"\bend(?:ed|ing)\b|^as (?:of|at)\b|^(?:at )?(?:[a-z]{3,9}\.? \d\d?,?|\d\d? [a-z]{3,9})$", re.I)
_AMOUNT = re.compile(r"\(?[$£€]?\d{1,3}(?:,\d{3})+\)?")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")


def header_depth(lines: list[Line], bands: list[int]) -> tuple[int, bool]:
    """How many lines name the columns, and whether anything but their being first says so."""
    margin = min(line[0].left for line in lines)
    second = min((line[1].left for line in lines if len(line) > 1 and line[0].left < margin + 4), default=1e9)
    labelled = [line[0].left < min(margin + 4 * line[0].size, second - 1) for line in lines]
    # Numbers name columns too, on a line that leaves the corner empty.
    body = labelled.index(True) if True in labelled[:_DEEPEST] else 0
    body = next((at for at in range(body) if any(_AMOUNT.fullmatch(span.text) for span in lines[at])), body)
    data = next((index for index in range(body, len(lines)) if has_figures(lines[index])), len(lines))
    widest = max(map(len, lines))
    if data == 0:
        set_apart = is_bold(lines[0]) and len(lines) > 2 and widest > 2 and not any(map(is_bold, lines[1:-1]))
        return int(set_apart), set_apart
    if lines[0][0].text.endswith(":") and len(lines[0]) > 1 and not (is_bold(lines[0]) or _is_dated(lines[0])):
        return 0, False
    numeric = data <= _DEEPEST and 2 * sum(map(has_figures, lines)) >= sum(len(line) > 1 for line in lines[data:]) > 0

    for depth in range(1, min(data, _DEEPEST, len(lines) - 1) + 1):
        above, line, width = lines[depth - 1], lines[depth], max(map(len, lines[:depth]))
        more_names = depth < data and (is_unit_line(line[0].text) or (numeric and len(line) > width + 1))
        more_names = more_names or (
            numeric and any(len(lines[at]) > 1 and not labelled[at] for at in range(depth, data))
        )
        if (width < 2 and labelled[0]) or not labelled[depth] or more_names or (numeric and _is_dated(line)):
            continue
        styled = (is_bold(above) and not is_bold(line)) or (numeric and _is_dated(above)) or not labelled[0]
        ruled = bands[depth] > bands[depth - 1] and not (is_bold(line) and len(line) > 1 and depth < data)
        lone_rule = len(set(bands)) <= 3 and len(lines) > 3
        if styled and (labelled[0] or depth == data or len(line) == 1 or ruled or not numeric):
            return depth, True
        if ruled and (widest > 2 or lone_rule or is_bold(lines[0]) or _figures_follow(lines[depth:])):
            return depth, is_bold(lines[0]) or (numeric and depth == data)
    if numeric:
        while data and len(lines[data - 1]) == 1 and labelled[data - 1]:
            data -= 1
        records = sum(
            len(line) == widest and has_label for line, has_label in zip(lines[:data], labelled, strict=False)
        )
        if records < 2 and (widest > 2 or _figures_follow(lines[data:])):
            return data, True
    plain = (
        len(lines[0]) == widest > 2 and len(lines) > 2 and not any(map(str.isdigit, "".join(s.text for s in lines[0])))
    )
    return int(plain and all(len(span.text) < 30 for span in lines[0])), False


def _figures_follow(lines: list[Line]) -> bool:
    rows = [line for line in lines if len(line) > 1]
    return len(rows) > 1 and all(map(has_figures, rows))


def _is_dated(line: Line) -> bool:
    return len(line) > 1 and any(is_year(span.text) for span in line[1:]) and not any(is_figure(s.text) for s in line)


def assign_heads(columns: list[Column], header: list[Line], drawing: Drawing) -> None:
    """Gives each column the header's spans that stand over it, working upwards from the lowest line."""
    if header:
        header[-1] = [piece for span in header[-1] for piece in _parted(span, columns)]
    for line in reversed(header):
        covered = _in_turn(columns, line) or [
            _covered(columns, span, line, drawing, line is header[-1]) for span in line
        ]
        for span, under in zip(line, covered, strict=True):
            for column in under:
                column.heads.insert(0, span)


def _in_turn(columns: list[Column], line: Line) -> list[list[Column]]:
    """Where names such as "Amount" and "Rate" come round once for each span of the line, each span takes a round."""
    names = [column.heads[-1].text if column.heads else "" for column in columns[1:]]
    period, rest = divmod(len(names), len(line))
    if len(line) < 2 or period < 2 or rest or line[0].left < columns[0].right or len(set(names)) < 2:
        return []
    rounds = [columns[1 + at : 1 + at + period] for at in range(0, len(names), period)]
    return rounds if names == names[:period] * len(line) else []


def _under(span: Span, columns: list[Column]) -> list[Column]:
    return [column for column in columns if column.left < span.right and column.right > span.left]


def _parted(span: Span, columns: list[Column]) -> list[Span]:
    """Two names that all but touch were taken for one."""
    under = _under(span, columns)
    spaces = [index for index, character in enumerate(span.text) if character == " "]
    if len(under) < 2 or not spaces or under[0] is columns[0]:
        return [span]
    at = min(spaces, key=lambda index: abs(span.cut(0, index).right - under[0].right))
    first, rest = span.cut(0, at), span.cut(at + 1, len(span.text))
    if not under[0].right - span.size < first.right < under[1].left + span.size:
        return [span]
    first.right, rest.left = min(first.right, under[1].left), max(rest.left, under[0].right)
    return [first, *_parted(rest, columns)]


def _covered(columns: list[Column], span: Span, line: Line, drawing: Drawing, lowest: bool) -> list[Column]:
    under, own = _under(span, columns), columns[column_at(columns, span)]
    if own is columns[0] and span.left < own.left + 3 * span.size:
        return [own]
    if lowest:
        return under or [own]
    if walled := _between_walls(columns, span, drawing):
        return walled
    if len(ruled := _over_rule(columns, span, line, drawing)) > 1:
        return ruled
    if own.heads and _is_stacked(span, own.heads[0]) and not _heads_repeat(own, columns, line):
        sharing = [column for column in columns if own.heads[0] in column.heads]
        if len(under) <= len(sharing) or abs(span.right - own.heads[0].right) < 1:
            return sharing
    if len(under) == 2 and under[1].heads and abs(span.right - under[1].heads[0].right) < 1:
        return under[1:]
    if len(under) == 1 and not own.heads:
        return under
    return _spanned(columns, span, line, own)


def _between_walls(columns: list[Column], span: Span, drawing: Drawing) -> list[Column]:
    y = span.base - 0.3 * span.size
    walls = [rule.at for rule in drawing.verticals if rule.start < y < rule.end]
    west = max((wall for wall in walls if wall < span.middle), default=-1e9)
    east = min((wall for wall in walls if wall > span.middle), default=1e9)
    if not any(columns[0].right - 1 < wall < columns[-1].left + 1 for wall in (west, east)):
        return []
    return [column for column in columns if west < column.middle < east]


def _over_rule(columns: list[Column], span: Span, line: Line, drawing: Drawing) -> list[Column]:
    """The columns under a rule that underlines this span and no other."""
    for at, start, end in drawing.horizontals:
        underlines = span.base < at < span.base + 0.9 * span.size and columns[0].right < start < span.left + 2
        if underlines and span.right < end + 2 and sum(start < other.middle < end for other in line) == 1:
            centred = abs(span.middle - (start + end) / 2) < 0.15 * (end - start)
            return [column for column in columns if start < column.middle < end and centred]
    return []


def _is_stacked(span: Span, below: Span) -> bool:
    """Whether two spans are lines of one name."""
    offset = min(abs(span.left - below.left), abs(span.right - below.right), abs(span.middle - below.middle))
    return offset < 0.6 * span.size and below.base - span.base < 1.5 * span.size


def _heads_repeat(column: Column, columns: list[Column], line: Line) -> bool:
    """Whether names such as "Amount" and "Rate" come once under each span of the line, which must then span them."""
    twins = sum(bool(other.heads) and other.heads[0].text == column.heads[0].text for other in columns)
    bare = sum(not any(_under(span, [other]) for span in line) for other in columns[1:])
    distinct = len(
        {id(other.heads[0]) for other in columns if other.heads and other.heads[0].text == column.heads[0].text}
    )
    return distinct > 1 and twins == sum(span.left > columns[0].right for span in line) <= bare


def _spanned(columns: list[Column], span: Span, line: Line, own: Column) -> list[Column]:
    """Without rules, a name that several columns share is centred over them, or else begins at the first."""
    others = [other for other in line if other.left > columns[0].right or other is span]
    end = min((other.left for other in others if other.left > span.left), default=1e9)
    if abs(span.left - own.left) < 1:
        return [column for column in columns if span.left < column.right and column.middle < end] or [own]
    nearest = [c for c in columns[1:] if min(others, key=lambda other: abs(other.middle - c.middle)) is span] or [own]
    pitch = (nearest[-1].right - nearest[0].left) / len(nearest)
    runs = [nearest[a:b] for a in range(len(nearest)) for b in range(a + 1, min(len(nearest), a + 30) + 1)]
    centred = [run for run in runs if abs((run[0].left + run[-1].right) / 2 - span.middle) < 0.45 * pitch]
    best = max(centred, key=len, default=nearest)
    over_years = all(column.heads and is_year(column.heads[0].text) for column in nearest)
    return nearest if over_years or (len(others) == 1 and len(best) > 0.7 * len(nearest) > 3) else best


def with_period(names: list[str]) -> list[str]:
    """The corner's "Years ended December 31," belongs to each year beside it, not to the labels under it."""
    corner, years = names[0], [_YEAR.search(name) for name in names[1:]]
    if not _PERIOD.search(corner) or bool(_YEAR.search(corner)) == any(years):
        return names
    if not any(years):
        return ["", *(f"{name}, {corner}" if name else name for name in names[1:])]
    pairs = zip(names[1:], years, strict=True)
    return ["", *(f"{name[: y.start()]}{corner} {name[y.start() :]}" if y else name for name, y in pairs)]
