"""Excel workbooks: each sheet a table, and each value as the sheet shows it."""

import datetime
import io
import re
from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Any

import openpyxl
from openpyxl.utils import range_boundaries

from hillock_desktop.domain import limits
from hillock_desktop.domain.blocks import Block, Kind, Parsed
from hillock_desktop.formats.archives import open_archive
from hillock_desktop.formats.blocks import tidy
from hillock_desktop.formats.tables import Spanned, table_blocks

_MERGE = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_UNCALCULATED = re.compile(rb'<c (?:(?!t="str")[^>])*><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
_LITERAL = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].')
_DIGITS = re.compile(r"([#0?,]*[#0?])(?:\.([#0?]*))?(,*)")
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)  # as Excel rounds, with room for any float


def read_sheets(data: bytes) -> Parsed:
    archive = open_archive(data)
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    blocks: list[Block] = []
    warnings: list[str] = []
    sheet: Any
    for sheet in book.worksheets:
        name = tidy(sheet.title)
        # Streaming keeps memory small, but tells nothing of merged cells or formulas.
        source = archive.read(sheet._worksheet_path)
        merges = [merge.decode() for merge in _MERGE.findall(source)]
        if _UNCALCULATED.search(source):
            warnings.append(f"Formulas on the sheet {name} have no saved results. Open the file in Excel and save it.")
        del source
        if table := table_blocks(_merged(list(_rows(sheet)), merges), place=name, numbered=True):
            blocks += [Block(Kind.HEADING, name, level=1, place=name), *table]
    return Parsed(tuple(blocks), warnings=tuple(warnings))


def _rows(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # many programs declare a wrong size
    filled = 0
    for row in sheet.iter_rows():
        cells = ["" if cell.value is None else shown(cell.value, cell.number_format or "") for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        filled += bool(cells)
        limits.check_count(filled, limits.MAX_TABLE_ROWS, "rows in one table")
        yield cells


def _merged(grid: list[list[str]], merges: list[str]) -> list[list[str]]:
    width = max(map(len, grid), default=0)
    for merge in merges:
        left, top, right, bottom = (edge or 1 for edge in range_boundaries(merge))
        if top <= len(grid) and left <= len(grid[top - 1]):
            text, right = grid[top - 1][left - 1], min(right, width)
            for row in filter(None, grid[top - 1 : bottom]):
                row += [""] * (right - len(row))
                row[left - 1 : right] = [text] + [Spanned(text)] * (right - left)
    return grid


def shown(value: object, pattern: str) -> str:
    """A cell's text under its number format. Dates are spelled out, since 01/02 has two readings."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number(Decimal(f"{value:.15g}"), pattern)
    if isinstance(value, datetime.date):
        day = f"{value.day} " if "d" in _LITERAL.sub("", pattern).lower() else ""
        return f"{day}{value:%B %Y %H:%M}".removesuffix(" 00:00")
    if isinstance(value, datetime.time):
        return value.isoformat("seconds").removesuffix(":00")
    return str(value)


def _number(value: Decimal, pattern: str) -> str:
    sections = pattern.split(";")
    has_own_sign = value < 0 and len(sections) > 1 and bool(re.search(r"[-(]", _literal(sections[1])))
    section = sections[1] if has_own_sign else sections[0]
    bare = _LITERAL.sub(lambda literal: " " * len(literal[0]), section)
    digits = _DIGITS.search(bare)
    if digits is None or re.search(r"[#0?]", bare[digits.end() :]):  # general, scientific, a fraction, a phone number
        return f"{value:f}"
    whole, decimals, thousands = digits[1], digits[2] or "", digits[3]
    size = abs(value) * (100 if "%" in bare else 1) / 1000 ** len(thousands)
    size = _ROUNDING.quantize(size, Decimal(1).scaleb(-len(decimals)))
    figure = f"{size:,f}" if "," in whole else f"{size:f}".zfill(whole.count("0"))
    sign = "-" if value < 0 and not has_own_sign else ""
    return tidy(sign + _literal(section[: digits.start()]) + figure + _literal(section[digits.end() :]))


def _literal(pattern: str) -> str:
    return _LITERAL.sub(lambda literal: literal[1] or literal[2] or literal[3] or "", pattern)
