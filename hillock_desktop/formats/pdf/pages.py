"""One page of a PDF to a sheet, and the areas of it whose text is only a picture."""

import cmath
import math

import numpy as np
import pypdfium2 as pdfium

from hillock_desktop.formats.pdf.annotations import annotations_of, fill_in
from hillock_desktop.formats.pdf.document import Placement
from hillock_desktop.formats.pdf.drawings import drawing_of
from hillock_desktop.formats.pdf.glyphs import UNKNOWN, Glyphs, evened, is_hidden, words_of
from hillock_desktop.formats.pdf.sheet import Drawing, Frame, Rect, Sheet, Span, around, turned
from hillock_desktop.formats.pdf.spans import spans_of
from hillock_desktop.formats.pdf.superscripts import settle_loose

_LARGE_PICTURE = 0.04  # of the page's area; logos and signatures are smaller
_SCANT_TEXT = 200  # characters: no more than a stamp or a running head


def sheet_of(page: pdfium.PdfPage, number: int) -> tuple[Sheet, list[Rect]]:
    """The sheet, and the areas that need OCR, in points of the page as displayed."""
    width, height = page.get_size()
    displayed = Placement.displayed(page)
    text_page = page.get_textpage()
    glyphs = Glyphs.of(text_page)
    words = words_of(text_page, glyphs)
    recognised = is_hidden(text_page, words)
    text_page.close()
    if recognised:
        words.sizes, words.styles = evened(words.sizes, words.ends - words.starts), np.zeros_like(words.styles)

    # Text that is within a few degrees of an axis, as a scanner's own text layer is, counts as on it.
    degrees = np.round(np.angle(words.directions * displayed.turn, deg=True) / 15).astype(int) * 15 % 360
    lengths = np.bincount(degrees, words.ends - words.starts, 360)
    main = 90 * int(lengths[::90].argmax())
    frame = Frame(number, width, height, _turn(main), recognised)
    placement = displayed.upright(frame)
    added = annotations_of(page, frame, placement)
    drawing = drawing_of(page, placement, added.strikes)
    whole_page = [Rect(0, 0, width, height)]

    garbled = np.count_nonzero(glyphs.codes == UNKNOWN) > 0.2 * lengths.sum() > 10
    if garbled:
        return Sheet(frame, [], comments=added.comments), whole_page
    spans = spans_of(glyphs, words, degrees == main, frame, placement, drawing)
    spans = spans if recognised else settle_loose(spans)
    _write_bullets(spans, drawing.dots)
    fill_in(spans, added.fields, frame)
    sheet = Sheet(frame, spans, drawing, comments=added.comments)
    for angle in np.flatnonzero(lengths).tolist():
        if angle != main:
            aslant = frame._replace(turn=_turn(angle))
            found = spans_of(glyphs, words, degrees == angle, aslant, displayed.upright(aslant), Drawing())
            sheet.margins += [span for span in found if len(span.text) > (7 if angle % 90 else 3) or span.size > 20]

    drawing.pictures = _large_pictures(sheet)
    scant = lengths.sum() < _SCANT_TEXT
    # Some printers and fonts turn letters into outlines, which leaves shapes and no text.
    if (scant and drawing.shapes > 300) or (not spans and drawing.shapes > 20):
        return sheet, whole_page
    return sheet, [turned(picture, frame.turn) for picture in drawing.pictures]


def _turn(degrees: int) -> complex:
    return (1 + 0j, 1j, -1 + 0j, -1j)[degrees // 90] if degrees % 90 == 0 else cmath.rect(1, math.radians(degrees))


def _write_bullets(spans: list[Span], dots: list[Rect]) -> None:
    """Browsers draw a bullet as a shape."""
    for dot in dots:
        level = [span for span in spans if span.base - 0.75 * span.size < dot.top and dot.bottom < span.base]
        span = min(level, key=lambda span: abs(span.left - dot.right), default=None)
        if span and 0.2 * span.size < span.left - dot.right < 1.5 * span.size and span.text[0].isalnum():
            span.text, span.styles, span.left = f"• {span.text}", bytes(2) + span.styles, dot.left


def _large_pictures(sheet: Sheet) -> list[Rect]:
    """Pictures that could hold text, but for backgrounds and scans that have their text already."""
    page = sheet.frame.bounds
    wholes: list[Rect] = []
    # Scanners and printer drivers cut one picture into strips or layers.
    for piece in sorted(sheet.drawing.pictures, key=lambda rect: rect.top)[:2000]:
        touched = [whole for whole in wholes if _touch(whole, piece)]
        wholes = [whole for whole in wholes if whole not in touched] + [around([piece, *touched])]
    large = []
    for whole in wholes:
        shown = Rect(*map(max, whole[:2], page[:2]), *map(min, whole[2:], page[2:]))
        area = max(shown.right - shown.left, 0) * max(shown.bottom - shown.top, 0)
        if area > _LARGE_PICTURE * sheet.frame.width * sheet.frame.height:
            covering = sum(len(span.text) for span in sheet.spans if shown.holds(span.middle, span.base))
            if covering < _SCANT_TEXT:
                large.append(shown)
    return large


def _touch(a: Rect, b: Rect) -> bool:
    return a.left - 1 < b.right and b.left - 1 < a.right and a.top - 1 < b.bottom and b.top - 1 < a.bottom
