"""Time and memory of reading PDFs: the shared annual report, a long made-up manual, and a scanned page."""

import argparse
import io
import resource
import time
from collections.abc import Callable
from pathlib import Path

import pypdfium2 as pdfium
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

from hillock_desktop.formats.pdf.reader import read_pdf

SENTENCE = "Valve {} is closed by turning its wheel to the right until the gauge on the panel reads below {} bar. "


def manual(pages: int) -> bytes:
    """Each page has a running head, a heading, three paragraphs and a table."""
    output = io.BytesIO()
    canvas = Canvas(output)
    for page in range(1, pages + 1):
        canvas.setFont("Helvetica-Bold", 13)
        canvas.drawString(72, 720, f"{page // 50 + 1}.{page % 50} Closing line {page}")
        canvas.setFont("Helvetica", 10)
        canvas.drawString(72, 810, "Plant manual, third edition")
        canvas.drawString(300, 40, str(page))
        text = canvas.beginText(72, 695)
        for paragraph in range(3):
            words = "".join(SENTENCE.format(page * 30 + paragraph * 10 + at, at + 2) for at in range(9))
            text.textLines([*simpleSplit(words, "Helvetica", 10, 450), ""])
        canvas.drawText(text)
        for row in range(8):
            cells = (f"Pump {chr(64 + row)}", str(page + row), f"{row}.5") if row else ("Part", "Hours", "Pressure")
            for x, cell in zip((72, 250, 400), cells, strict=True):
                canvas.drawString(x, 260 - 15 * row, cell)
        canvas.showPage()
    canvas.save()
    return output.getvalue()


def load_only(data: bytes) -> None:
    for page in pdfium.PdfDocument(data):
        page.get_textpage().close()
        page.close()


def report(name: str, work: Callable[[], object]) -> None:
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"| {name} | {time.perf_counter() - wall:.2f} | {time.process_time() - cpu:.2f} | {peak:.0f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--full", action="store_true", help="5,000 pages as well as 500")
    arguments = parser.parse_args()
    documents = arguments.shared / "eval" / "documents"
    annual, scan = ((documents / name).read_bytes() for name in ("annual-report.pdf", "scan-skewed.pdf"))
    print("| Work | Seconds | CPU seconds | Peak MB so far |\n|---|---|---|---|")
    report("annual-report.pdf, PDFium's own parsing alone", lambda: load_only(annual))
    report("annual-report.pdf, 190 pages", lambda: read_pdf(annual))
    for pages in (500, 5000) if arguments.full else (500,):
        data = manual(pages)
        report(f"made-up manual, {pages:,} pages", lambda data=data: read_pdf(data))
    report("scan-skewed.pdf by OCR, loading the models", lambda: read_pdf(scan, ocr=True))
    report("scan-skewed.pdf by OCR", lambda: read_pdf(scan, ocr=True))


if __name__ == "__main__":
    main()
