"""A PDF's bytes to blocks in reading order. PDFium is not thread-safe: call this from one thread of a process."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import pypdfium2 as pdfium

from hillock_desktop.domain import limits
from hillock_desktop.domain.blocks import Parsed
from hillock_desktop.formats.pdf.assembly import blocks_of
from hillock_desktop.formats.pdf.document import open_pdf, unlocked_copy
from hillock_desktop.formats.pdf.flow import Flow
from hillock_desktop.formats.pdf.margins import without_margins
from hillock_desktop.formats.pdf.pages import sheet_of
from hillock_desktop.formats.pdf.parts import title_of
from hillock_desktop.formats.pdf.scans import read_pictures, silent_pages
from hillock_desktop.formats.pdf.sheet import Sheet

_PAGES_AN_OPENING = 250  # PDFium keeps all that it has parsed until the document is closed


@dataclass(slots=True)
class _Report:
    pictured: list[int] = field(default_factory=list)
    silent: list[int] = field(default_factory=list)


def read_pdf(data: bytes, password: str | None = None, ocr: bool = False) -> Parsed:
    """Without `ocr`, pages that hold pictures of text are listed in `ocr_pages` and the rest is read at once."""
    unlocked = unlocked_copy(data, password)
    data = unlocked or data
    with open_pdf(data) as document:
        count = len(document)
        limits.check_count(count, limits.MAX_PAGES, "pages")
        stated_title = document.get_metadata_value("Title")
        labels = [document.get_page_label(index) for index in range(count)]

    flow, report, folios = Flow(), _Report(), [""] * count
    for sheet in without_margins(_sheets(data, count, ocr, report)):
        flow.add(sheet)
        folios[sheet.frame.page - 1] = sheet.folio
    blocks, printed_title = blocks_of(flow)
    return Parsed(
        tuple(blocks),
        title=title_of(stated_title, printed_title),
        pages=count,
        page_labels=_differing(labels) or _differing(folios),
        ocr_pages=tuple(report.pictured),
        warnings=silent_pages(report.silent),
        unlocked=unlocked,
    )


def _sheets(data: bytes, count: int, ocr: bool, report: _Report) -> Iterator[Sheet]:
    for first in range(0, count, _PAGES_AN_OPENING):
        with open_pdf(data) as document:
            for number in range(first + 1, min(first + _PAGES_AN_OPENING, count) + 1):
                try:
                    page = document[number - 1]
                    sheet, pictures = sheet_of(page, number)
                    if pictures and ocr:
                        sheet = read_pictures(page, sheet, pictures)
                    page.close()
                except pdfium.PdfiumError:
                    report.silent.append(number)
                    continue
                if pictures and not ocr:
                    report.pictured.append(number)
                elif not (sheet.spans or sheet.insets or sheet.comments):
                    report.silent.append(number)
                yield sheet


def _differing(labels: list[str]) -> tuple[str, ...]:
    """The printed page numbers, a label a page and empty where there is none, unless they only count the pages."""
    printed = [(number, label) for number, label in enumerate(labels, 1) if label]
    differs = 2 * len(printed) >= len(labels) and any(label != str(number) for number, label in printed)
    return tuple(labels) if differs else ()
