"""Grids of cells become rows that know their column names, row group, caption and unit."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import dropwhile, pairwise

from hillock_desktop.domain import limits
from hillock_desktop.domain.blocks import Block, Cell, Kind
from hillock_desktop.formats.blocks import tidy

CELL_BREAK = " | "

_SCALE = re.compile(
    r"\bin\s+(?:\S{1,4}\s)?(?:thousands|millions|billions|percent)\b|[$£€]\s?['’]?000s?\b|\(['’]?000s?\)"
    r"|\b(?:amounts|figures|values|prices)\b.{0,20}\bin\s+(?:(?-i:[A-Z]{3})\b|[$£€]|euros|dollars|pounds)",
    re.IGNORECASE,
)
_CAPTION = re.compile(r"(?:Table|TABLE|Tab\.)\s+[A-Z]?[\dIVX]")
_FIGURE = re.compile(r"[-+−(]?\s?[$£€¥]?\s?[-−(]?\d[\d.,/:'’ -]*\s?[%)$£€]*")
_NO_VALUE = re.compile(r"(?i)\W*|#?n/?a|none|null|nan|nil|tb[acd]|unknown|pending")
_UNIT = re.compile(r"[(\[].{1,12}[)\]]|[^\d\s]{1,5}")
_YEAR = re.compile(r"(?:19|20)\d\d")
_DIGIT = re.compile(r"\d")
_RECORD_ROWS = 30


class Spanned(str):
    """The text of a merged cell, in a position that the merge covers to its right."""


def is_unit_line(text: str) -> bool:
    """Whether a line only gives a table's scale, as "(Dollars in millions, except per share data)" does."""
    return len(text) < 120 and bool(_SCALE.search(text)) and (text.startswith("(") or len(text.split()) <= 8)


def mark_captions(blocks: Iterable[Block]) -> list[Block]:
    """Mark the caption and the unit line among the paragraphs right above each table."""
    marked = list(blocks)
    above_table = False
    for index in reversed(range(len(marked))):
        block = marked[index]
        if above_table and block.kind is Kind.PARAGRAPH:
            if is_unit_line(block.text):
                marked[index] = replace(block, kind=Kind.UNIT)
            elif _CAPTION.match(block.text) and len(block.text) < 300:
                marked[index] = replace(block, kind=Kind.CAPTION)
        above_table = marked[index].kind in (Kind.HEADER, Kind.ROW, Kind.GROUP, Kind.UNIT)
    return marked


def table_blocks(
    rows: Iterable[Sequence[str]], header_rows: int | None = None, place: str = "", numbered: bool = False
) -> list[Block]:
    """The blocks of one grid. `header_rows` is for formats that mark their header; otherwise it is inferred.

    With `numbered`, each block's place ends in its row's number, as a spreadsheet counts it.
    """
    grid: list[list[str]] = []
    places: list[str] = []
    gaps: list[int] = []  # the rows that follow a blank one
    for number, row in enumerate(rows, 1):
        limits.check_count(len(row), limits.MAX_TABLE_COLUMNS, "columns")
        cells = [Spanned(tidy(cell)) if isinstance(cell, Spanned) else tidy(cell) for cell in row]
        if any(cells):
            grid.append(cells)
            limits.check_count(len(grid), limits.MAX_TABLE_ROWS, "rows in one table")
            places.append((f"{place}, row {number}" if place else f"Row {number}") if numbered else place)
        elif grid and gaps[-1:] != [len(grid)]:
            gaps.append(len(grid))
    starts = [gap for gap in gaps if numbered and _opens_table(grid[gap - 1], grid[gap : gap + 5])]
    return [
        block
        for start, end in pairwise([0, *starts, len(grid)])
        for block in _one_table(grid[start:end], places[start:end], header_rows, numbered)
    ]


def _opens_table(last: list[str], rows: list[list[str]]) -> bool:
    """Whether a sheet's next table begins after a blank row: words stand between two rows of figures."""
    rows = list(dropwhile(lambda row: len(_filled(row)) < 2, rows))
    if len(rows) < 2 or not any(map(_is_figure, last)) or any(map(_is_figure, rows[0])):
        return False
    above_figures = [name for name, cell in zip(rows[0], rows[1], strict=False) if _is_figure(cell)]
    return bool(above_figures) and not any(_NO_VALUE.fullmatch(name) for name in above_figures)


def _one_table(grid: list[list[str]], places: list[str], header_rows: int | None, numbered: bool) -> list[Block]:
    sizes = [len(_filled(row)) for row in grid]
    if max(sizes, default=0) < 2:
        return _single_column(grid, places, numbered or bool(header_rows))
    first = _preamble(grid, sizes) if header_rows is None else 0
    # One stray word among a sheet's figures is a typing slip.
    if header_rows is None and _is_record(grid[first:], least=2 if numbered else 1):
        header_rows = 0
    if numbered and len(grid) > first + 2:
        grid[first] = _spread(*grid[first : first + 3])
    body = first + (_header_depth(grid[first : first + 6]) if header_rows is None else header_rows)
    blocks = [_title(_text(row), at) for row, at in zip(grid[:first], places, strict=False)]
    columns = _column_names(grid[first:body])
    if body > first:
        text = CELL_BREAK.join(_text(row) for row in grid[first:body])
        blocks.append(Block(Kind.HEADER, text, cells=tuple(Cell("", n) for n in columns if n), place=places[first]))
    for index in range(body, len(grid)):
        row = grid[index]
        if body > first and row == grid[first]:
            continue
        names_rows = sizes[index] == 1 and _names_rows(row, sizes[index + 1 : index + 3], columns)
        values = tuple(Cell(columns[at] if at < len(columns) else "", row[at]) for at in _filled(row))
        kind = Kind.GROUP if names_rows else Kind.ROW
        blocks.append(Block(kind, _text(row), cells=() if names_rows else values, place=places[index]))
    return blocks


def _filled(row: Sequence[str]) -> list[int]:
    return [at for at, cell in enumerate(row) if cell and not isinstance(cell, Spanned)]


def _text(row: Sequence[str]) -> str:
    return CELL_BREAK.join(row[at] for at in _filled(row))


def _title(text: str, place: str) -> Block:
    return Block(Kind.UNIT if is_unit_line(text) else Kind.CAPTION, text, place=place)


def _single_column(grid: list[list[str]], places: list[str], has_header: bool) -> list[Block]:
    """One column is a list under its first line, or a frame around paragraphs."""
    return [
        Block(Kind.ITEM, _text(row), level=1, place=place)
        if has_header and index
        else Block(Kind.PARAGRAPH, _text(row), place=place)
        for index, (row, place) in enumerate(zip(grid, places, strict=True))
    ]


def _preamble(grid: list[list[str]], sizes: list[int]) -> int:
    """How many rows stand above the header: titles, and short notes such as "Exported | 3 May"."""
    usual = sorted(size for size in sizes if size > 1)
    width = usual[len(usual) // 2]
    for index, (row, size) in enumerate(zip(grid[:20], sizes, strict=False)):
        merged = any(isinstance(cell, Spanned) for cell in row)
        starts_late = not row[0] and index + 1 < len(grid) and bool(grid[index + 1][0]) and (merged or width == 2)
        is_note = size == 1 or (size == 2 < width and not merged and _is_label_and_value(row, width))
        if not is_note or starts_late:
            return index
    return 0


def _is_label_and_value(row: list[str], width: int) -> bool:
    return bool(row[0] and row[1]) and (width > 3 or row[0].endswith(":") or any(map(str.isdigit, row[1])))


def _is_figure(cell: str) -> bool:
    return bool(_FIGURE.fullmatch(cell)) and not _YEAR.fullmatch(cell)


def _spread(top: list[str], names: list[str], values: list[str]) -> list[str]:
    """CSV saves a merged column name as the name and then blanks. Give such a line its merges back."""
    gaps = [at for at in range(len(names)) if names[at] and (at >= len(top) or not top[at])]
    if not any(gaps) or any(map(_is_figure, names)) or not any(map(_is_figure, values)):
        return top
    spread = top + [""] * (len(names) - len(top))
    for at in filter(None, gaps):
        spread[at] = Spanned(spread[at - 1])
    return spread


def _is_units(row: list[str]) -> bool:
    return not row[0] and all(_UNIT.fullmatch(row[at]) for at in _filled(row))


def _is_record(grid: list[list[str]], least: int) -> bool:
    """Whether two columns are labels and their values: under a column's name, figures and words would not mix."""
    if len(grid) > _RECORD_ROWS:
        return False
    pairs = [[row[at] for at in _filled(row)] for row in grid]
    if len(pairs[0]) != 2 or any(len(pair) > 2 or _DIGIT.search(pair[0]) for pair in pairs if pair):
        return False
    values = [pair[1] for pair in pairs[1:] if len(pair) == 2 and not _NO_VALUE.fullmatch(pair[1])]
    figures = sum(_DIGIT.search(value) is not None and len(value) < 25 for value in values)
    words = sum(_DIGIT.search(value) is None for value in values)
    return min(figures, words) >= max(least, len(values) / 5)


def _header_depth(grid: list[list[str]]) -> int:
    """None for a table of labels and values, and more than one under merged column names."""
    top = [grid[0][at] for at in _filled(grid[0])]
    if len(grid) == 1 or (top[0].endswith(":") and grid[0][0]):
        return 0
    figures = [cell for cell in top if _is_figure(cell)]
    # Dates and sizes name columns too, so only a row with amounts, or with a figure in front, is data.
    if figures and grid[0][0] and (len(top) == 2 or _is_figure(top[0]) or 2 * len(figures) <= len(top)):
        return 0
    depth = 1
    while depth < min(4, len(grid) - 1) and not any(map(_is_figure, grid[depth])):
        pairs = zip(grid[depth - 1], grid[depth], strict=False)
        divides = any(above and isinstance(above, Spanned) and not isinstance(below, Spanned) for above, below in pairs)
        if not divides and not _is_units(grid[depth]):
            break
        depth += 1
    return depth


def _column_names(header: list[list[str]]) -> list[str]:
    width = max(map(len, header), default=0)
    return [" ".join(dict.fromkeys(row[at] for row in header if at < len(row) and row[at])) for at in range(width)]


def _names_rows(row: list[str], next_sizes: list[int], columns: list[str]) -> bool:
    """Whether a row's one cell is a group's name. It may as well be a record whose other cells are blank."""
    if not row[0] or not next_sizes or max(next_sizes) < 2 or _is_figure(row[0]):
        return False
    if (len(row) > 1 and isinstance(row[1], Spanned)) or row[0].endswith(":"):
        return True
    return len(columns) > 2 and not any(map(str.isdigit, row[0]))
