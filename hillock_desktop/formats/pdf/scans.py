"""Pictures of text into sheets, which are then laid out like any other."""

import math

import numpy as np
import pypdfium2 as pdfium
from PIL import Image

from hillock_desktop.formats.pdf.document import picture_of
from hillock_desktop.formats.pdf.glyphs import evened
from hillock_desktop.formats.pdf.sheet import Frame, Rect, Sheet, Span
from hillock_desktop.models.ocr import LONGEST_SIDE, recognise

_SHARPEST = 3.0  # pixels a point
_FEWEST_LETTERS = 20  # fewer, in a picture on a page of text, are a logo or a photograph's noise


def read_pictures(page: pdfium.PdfPage, sheet: Sheet, areas: list[Rect]) -> Sheet:
    """The sheet with the text of its pictures, but for what it holds as text already."""
    for area in areas:
        scale = min(_SHARPEST, LONGEST_SIDE / max(area.right - area.left, area.bottom - area.top))
        inset = scanned(picture_of(page, scale, area), area, sheet.frame)
        known = [span.frame.box(span.rect, 0, 0) for span in sheet.spans + sheet.margins if span.frame.turn**4 == 1]
        boxes = {span: span.frame.box(span.rect, 0, 0) for span in inset.spans}
        inset.spans = [
            span
            for span, box in boxes.items()
            if not any(Rect(*k[3:]).holds((box.left + box.right) / 2, (box.top + box.bottom) / 2) for k in known)
        ]
        if not sheet.spans and len(areas) == 1:
            inset.margins, inset.comments = sheet.margins, sheet.comments
            return inset
        if sum(len(span.text) for span in inset.spans) >= _FEWEST_LETTERS or not sheet.spans:
            sheet.insets.append((sheet.frame.upright(area), inset))
    return sheet


def scanned(picture: Image.Image, area: Rect, page: Frame) -> Sheet:
    """The text of a picture that fills `area` of the page, in a frame that undoes its skew."""
    lines = recognise(picture)
    if not lines:
        return Sheet(page, [])
    scale, origin = (area.right - area.left) / picture.width, complex(area.left, area.top)
    # Long lines show the direction best, and short ones hardly at all.
    runs = [line.corners[1] - line.corners[0] for line in lines]
    direction = sum(run * abs(run) for run in runs)
    turn = direction / abs(direction) if direction else 1 + 0j
    frame = page._replace(turn=turn, ocr=True)
    spans = []
    for line in lines:
        a, b, c, d = ((corner * scale + origin) * turn.conjugate() for corner in line.corners)
        height, middle = (abs(d - a) + abs(c - b)) / 2, (a + b + c + d).imag / 4
        left, right = min(a.real, b.real, c.real, d.real), max(a.real, b.real, c.real, d.real)
        breadth = len(line.text) + 0.4 * sum(map(str.isupper, line.text))
        # The detector pads its boxes unevenly, so the width of the letters is a second witness of their size.
        size = math.sqrt(0.75 * height * 2.1 * (right - left) / breadth) if len(line.text) > 5 else 0.7 * height
        pad = min(0.15 * height, (right - left) / 4)
        spans.append(Span(line.text, bytes(len(line.text)), left + pad, right - pad, middle, size, 0, frame))
    sizes = evened(np.array([span.size for span in spans]), np.array([len(span.text) for span in spans]))
    for span, size in zip(spans, sizes.tolist(), strict=True):
        span.size, span.base = size, span.base + 0.3 * size
    for order, span in enumerate(sorted(spans, key=lambda span: span.base)):
        span.order = order
    return Sheet(frame, spans)


def silent_pages(numbers: list[int]) -> tuple[str, ...]:
    """The warning about pages that gave no text."""
    if not numbers:
        return ()
    named = ", ".join(map(str, numbers[:20])) + (f" and {len(numbers) - 20:,} more" if len(numbers) > 20 else "")
    return (f"No text was found on {'page' if len(numbers) == 1 else 'pages'} {named}.",)
