"""The characters of one page with their boxes, for highlighting, finding and selecting."""

import re
from unicodedata import normalize

import numpy as np
import pypdfium2 as pdfium
from rapidfuzz.fuzz import partial_ratio_alignment

from hillock_desktop.domain.blocks import Box
from hillock_desktop.formats.pdf.document import Placement
from hillock_desktop.formats.pdf.glyphs import UNKNOWN, Glyphs, Indices

_IGNORED = re.compile(f"[\\s\\-{chr(UNKNOWN)}]")
_PLAIN_MARKS = str.maketrans("“”‘’–—İ", "\"\"''--I")
_LEAST_LIKENESS = 75


def letters(text: str) -> str:
    """The ASCII letters and digits alone: what no clean-up of a page's text can change."""
    return re.sub("[^a-z0-9]", "", normalize("NFKD", text).lower())


def _folded(text: str) -> str:
    """Of the same length as the text."""
    return text.translate(_PLAIN_MARKS).lower()


class TextLayer:
    """Indices count the page's characters in the order in which the file draws them. A picture has none."""

    def __init__(self, document: pdfium.PdfDocument | None, number: int) -> None:
        self._page, self._text, self._boxes, self._size = number, "", np.empty((0, 4)), np.ones(4)
        if document is not None:
            page = document[number - 1]
            glyphs = Glyphs.of(page.get_textpage())
            self._size = np.array(page.get_size() * 2)
            self._text, self._boxes = glyphs.text, Placement.displayed(page).boxes(glyphs.corners) / self._size
            page.close()
        self._inked = np.array([character not in (" ", chr(UNKNOWN)) for character in self._text], bool)
        self._middles = (self._boxes[:, :2] + self._boxes[:, 2:]) / 2

    @staticmethod
    def may_hold(document: pdfium.PdfDocument, number: int, wanted: str) -> bool:
        """A quick test on the page's plain text, for the `letters` of a needle."""
        page = document[number - 1]
        text = page.get_textpage().get_text_range()
        page.close()
        return wanted in letters(text)

    def inside(self, rect: tuple[float, ...]) -> Indices:
        return np.flatnonzero(((self._middles >= rect[:2]) & (self._middles <= rect[2:])).all(axis=1))

    def locate(self, text: str, rough: Box) -> list[Box]:
        """Where the text stands along the line that the rough box marks."""
        area = np.array(rough[3:])
        wanted = _IGNORED.sub("", _folded(text))
        runs: list[Indices] = []
        alike: list[Indices] = []
        for along in (0, 1):
            reach = np.eye(2)[along] * 45 / self._size[:2]
            near = self._searchable(self.inside((*(area[:2] - reach), *(area[2:] + reach))))
            there = _folded("".join(self._text[index] for index in near.tolist()))
            if not wanted or len(there) < 0.6 * len(wanted):
                continue
            runs += [near[match.start() : match.end()] for match in re.finditer(re.escape(wanted), there)]
            if not runs and (match := partial_ratio_alignment(wanted, there, score_cutoff=_LEAST_LIKENESS)):
                alike.append(near[match.dest_start : match.dest_end])
        middle = (area[:2] + area[2:]) / 2
        nearest = min(runs or alike, key=lambda run: abs(self._middles[run].mean(axis=0) - middle).sum(), default=None)
        return [] if nearest is None else self.boxes_of(nearest)

    def find(self, needle: str) -> list[list[Box]]:
        wanted = _IGNORED.sub("", _folded(needle))
        everything = self._searchable(np.arange(len(self._text)))
        matches = re.finditer(re.escape(wanted), _IGNORED.sub("", _folded(self._text))) if wanted else ()
        return [self.boxes_of(np.arange(everything[m.start()], everything[m.end() - 1] + 1)) for m in matches]

    def _searchable(self, indices: Indices) -> Indices:
        return np.array([i for i in indices.tolist() if not _IGNORED.match(_folded(self._text[i]))], np.intp)

    def between(self, start: tuple[float, float], end: tuple[float, float]) -> Indices:
        inked = np.flatnonzero(self._inked)
        if not len(inked) or start == end:
            return inked[:0]
        boxes, ends = self._boxes[inked], []
        for point in (start, end):
            away = np.maximum(np.maximum(boxes[:, :2] - point, point - boxes[:, 2:]), 0)
            # Past the end of a line, its last character is meant, and not a nearer one on another line.
            ends.append(
                inked[(away[:, 0] + 20 * away[:, 1] + 1e-3 * np.abs(self._middles[inked] - point).sum(1)).argmin()]
            )
        return np.arange(min(ends), max(ends) + 1)

    def text_of(self, indices: Indices) -> str:
        return " ".join("".join(self._text[index] for index in indices.tolist()).replace(chr(UNKNOWN), "").split())

    def boxes_of(self, indices: Indices) -> list[Box]:
        """One box for each line of the characters."""
        lines: list[list[float]] = []
        last = None
        for box in (self._boxes[indices[self._inked[indices]]] * self._size).tolist():
            if last and _same_line(last, box, lines[-1]):
                lines[-1] = [*map(min, lines[-1][:2], box[:2]), *map(max, lines[-1][2:], box[2:])]
            else:
                lines.append(box)
            last = box
        return [Box(self._page, 0, 0, *(np.array(line) / self._size).clip(0, 1).tolist()) for line in lines]


def _same_line(last: list[float], box: list[float], line: list[float]) -> bool:
    """Lines run across the page or, on a turned page, down it."""
    width, height = box[2] - box[0], box[3] - box[1]
    if min(last[3], box[3]) - max(last[1], box[1]) > 0.5 * min(height, last[3] - last[1]):
        return True
    is_upright = line[2] - line[0] > 1.5 * width
    return not is_upright and abs(last[0] - box[0]) + abs(last[2] - box[2]) < 0.5 * width
