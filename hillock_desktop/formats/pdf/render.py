"""Pages of a PDF or a picture for the screen: their images, and where a text stands on them.

Pages count from 1. Points and boxes are fractions of the page as displayed, from its top left corner.
"""

import math
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from hillock_desktop.domain.blocks import Box
from hillock_desktop.domain.errors import BadRequest
from hillock_desktop.formats.images import Pictures
from hillock_desktop.formats.pdf.document import open_pdf, picture_of
from hillock_desktop.formats.pdf.text_layer import TextLayer, letters

_MOST_PIXELS = 40_000_000
_MOST_MATCHES = 2000
_LAYERS_KEPT = 8

Point = tuple[float, float]


class PageImage(NamedTuple):
    width: int
    height: int
    stride: int
    rgb: bytes


class Selection(NamedTuple):
    text: str
    boxes: list[Box]


class Pages:
    """An open file. PDFium is not thread-safe, so use all of these from one thread."""

    def __init__(self, data: bytes) -> None:
        is_pdf = b"%PDF-" in data[:1024]
        self._pdf = open_pdf(data) if is_pdf else None
        self._pictures = None if is_pdf else Pictures(data)
        self._layers: dict[int, TextLayer] = {}
        self._sizes: list[Point] = self._pictures.sizes() if self._pictures else []
        if self._pdf is not None:
            self._sizes = [self._pdf.get_page_size(index) for index in range(len(self._pdf))]

    def close(self) -> None:
        if self._pdf is not None:
            self._pdf.close()

    def sizes(self) -> list[Point]:
        """The width and height of each page, in points."""
        return self._sizes

    def image(self, page: int, scale: float) -> PageImage:
        """At `scale` pixels a point, or fewer if that would be too many to hold."""
        width, height = self._size(page)
        scale = min(max(scale, 1 / min(width, height)), math.sqrt(_MOST_PIXELS / (width * height)))
        if self._pdf is not None:
            loaded = self._pdf[page - 1]
            picture = picture_of(loaded, scale)
            loaded.close()
        elif self._pictures:
            picture = self._pictures.page(page, scale)
        return PageImage(picture.width, picture.height, 3 * picture.width, picture.tobytes())

    def highlight(self, text: str, boxes: Sequence[Box]) -> list[Box]:
        """The exact boxes of a sentence, from the rough ones stored with it. Text read by OCR keeps those."""
        exact: list[Box] = []
        for box in boxes:
            start, end = max(box.start, 0), min(box.end, len(text))
            found = self._layer(box.page).locate(text[start:end], box)
            for each in found or [box]:
                united = _united(exact[-1], each) if exact and found else None
                exact.append((united or each)._replace(start=exact.pop().start if united else start, end=end))
        return exact

    def find(self, needle: str) -> list[list[Box]]:
        """The boxes of each match, whatever its case, spacing and hyphens."""
        matches: list[list[Box]] = []
        if self._pdf is None or not needle.strip():
            return matches
        wanted = letters(needle)
        for page in range(1, len(self._sizes) + 1):
            if len(matches) < _MOST_MATCHES and TextLayer.may_hold(self._pdf, page, wanted):
                matches += self._layer(page).find(needle)
        return matches[:_MOST_MATCHES]

    def select(self, page: int, start: Point, end: Point) -> Selection:
        """What a drag from one point to the other takes in."""
        layer = self._layer(page)
        chosen = layer.between(start, end)
        return Selection(layer.text_of(chosen), layer.boxes_of(chosen))

    def text_in(self, page: int, rect: tuple[float, float, float, float]) -> str:
        layer = self._layer(page)
        runs = groupby(enumerate(layer.inside(rect).tolist()), lambda pair: pair[1] - pair[0])
        return " ".join(layer.text_of(np.array([index for _, index in run])) for _, run in runs)

    def _size(self, page: int) -> Point:
        if not 1 <= page <= len(self._sizes):
            raise BadRequest(f"There is no page {page}: the file has {len(self._sizes)}.")
        return self._sizes[page - 1]

    def _layer(self, page: int) -> TextLayer:
        self._size(page)
        if page not in self._layers:
            if len(self._layers) == _LAYERS_KEPT:
                del self._layers[next(iter(self._layers))]
            self._layers[page] = TextLayer(self._pdf, page)
        return self._layers[page]


def _united(last: Box, box: Box) -> Box | None:
    """One box for two that follow each other along a line, as the words of a turned line do."""
    gap_across = max(last.left, box.left) - min(last.right, box.right)
    gap_down = max(last.top, box.top) - min(last.bottom, box.bottom)
    level = abs(last.top - box.top) + abs(last.bottom - box.bottom) < 0.003 and gap_across < 0.012
    upright = last.right - last.left < 0.04 and abs(last.left - box.left) + abs(last.right - box.right) < 0.003
    if last.page != box.page or not (level or (upright and gap_down < 0.012)):
        return None
    return Box(box.page, 0, 0, *map(min, last[3:5], box[3:5]), *map(max, last[5:], box[5:]))
