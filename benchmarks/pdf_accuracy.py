"""How much of a Word file's own structure comes back from its PDF export. The Word file's markup is the reference."""

import argparse
import re
from pathlib import Path

from hillock_desktop.domain.blocks import Block, Kind
from hillock_desktop.formats.clauses import MARKER
from hillock_desktop.formats.read import read
from hillock_desktop.formats.sentences import split


def key(text: str) -> str:
    """Letters and digits alone, without a clause's number, which Word and its exporters count apart."""
    marker = MARKER.match(text)
    return re.sub(r"\W", "", text[marker.end() if marker else 0 :].lower())


def sentences(blocks: tuple[Block, ...]) -> set[str]:
    return {key(block.text[start:end]) for block in blocks for start, end in split(block.text)}


def headings(blocks: tuple[Block, ...]) -> set[str]:
    return {key(block.text) for block in blocks if block.kind is Kind.HEADING}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("original", type=Path)
    parser.add_argument("export", type=Path, help="made by `soffice --headless --convert-to pdf`, or by Word")
    arguments = parser.parse_args()
    original, export = (read(path.name, path.read_bytes()).blocks for path in (arguments.original, arguments.export))
    print("| Distinct | In the original | Found whole in the PDF | Only in the PDF |\n|---|---|---|---|")
    for units in (sentences, headings):
        wanted, found = units(original), units(export)
        print(f"| {units.__name__} | {len(wanted):,} | {len(wanted & found):,} | {len(found - wanted):,} |")


if __name__ == "__main__":
    main()
