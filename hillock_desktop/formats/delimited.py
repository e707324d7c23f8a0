"""CSV and TSV."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from hillock_desktop.domain import limits
from hillock_desktop.domain.blocks import Parsed
from hillock_desktop.domain.errors import UnreadableFile
from hillock_desktop.formats.tables import table_blocks
from hillock_desktop.formats.text import decode

_DELIMITERS = "\t;,|"  # on a tie the rarer sign wins, since commas also stand in numbers and prose
_DECLARED = re.compile(r'"?sep=(.)"?\n')  # Excel's own first line


def read_delimited(data: bytes) -> Parsed:
    text = decode(data)
    csv.field_size_limit(limits.MAX_TEXT_CHARACTERS)
    if declared := _DECLARED.match(text):
        text, delimiter = text[declared.end() :], declared[1]
    else:
        delimiter = max(_DELIMITERS, key=lambda sign: _regularity(text[:100_000], sign))
    rows = list(islice(_rows(text + "\n\0", delimiter), 2 * limits.MAX_TABLE_ROWS))
    limits.check_count(len(rows) - 1, limits.MAX_TABLE_ROWS, "rows in one table")
    # The added last line is a row of its own unless an open quote has swallowed it, and the rows before it.
    if rows.pop() != ["\0"]:
        raise UnreadableFile(f"Row {len(rows) + 1} opens a quotation mark that is never closed.")
    return Parsed(tuple(table_blocks(rows, numbered=True)))


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)


def _regularity(sample: str, delimiter: str) -> int:
    """How many rows agree on one width. `csv.Sniffer` is misled by a title above the header."""
    widths = Counter(len(row) for row in islice(_rows(sample, delimiter), 200) if len(row) > 1)
    return max(widths.values(), default=0)
