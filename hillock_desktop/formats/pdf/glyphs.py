"""A page's characters as arrays, and their grouping into words of one size on one baseline."""

import ctypes
import re
from dataclasses import dataclass
from itertools import repeat
from unicodedata import normalize

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from numpy.typing import NDArray

from hillock_desktop.formats.pdf import native
from hillock_desktop.formats.pdf.native import Floats
from hillock_desktop.formats.pdf.sheet import BOLD, ITALIC, MONOSPACED

Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]

UNKNOWN = 0xFFFD
_BOXES = native.Results(ctypes.c_float, 4, 1)
_MATRICES = native.Results(ctypes.c_float, 6, 1)
_ORIGINS = native.Results(ctypes.c_double, 2, 2)

_BOLD = re.compile(r"bold|black|heavy|demi|[-,.](bd|blk|b|bi|medi(ital)?)(it|cn|ou)*$|^(cm|ec|sf)(ss)?bx|^cmb\d", re.I)
_PLAIN = re.compile(r"regular|roman|book|light|^cm|^sf", re.I)
_ITALIC = re.compile(r"ital|obli|[-,.](bd)?(it|i|bi)$|^(cm|ec|sf)(bx)?(ti|sl)", re.I)
_MONOSPACED = re.compile(r"mono(?!type)|courier|consol|menlo|nimbusmon|^(cm|ec|sf)(sl)?tt", re.I)
_ACCENTS = dict(zip("´`ˆ˜¨¸ˇ˚", "\u0301\u0300\u0302\u0303\u0308\u0327\u030c\u030a", strict=True))
_DOUBLE_QUOTES = {"‘‘": "“", "’’": "”"}
_PIECES = re.compile(f"[{''.join(_ACCENTS)}]|‘‘|’’")
_ITALIC_FLAG, _FORCE_BOLD_FLAG = 1 << 6, 1 << 18


def _readable_codes() -> NDArray[np.uint32]:
    """What each character of the basic plane is read as."""
    codes = np.arange(0x10000, dtype=np.uint32)
    codes[:0x20] = codes[0x7F:0xA0] = codes[0xD800:0xF900] = UNKNOWN
    codes[[0, 9, 10, 13, 0xA0, *range(0x2000, 0x200C), 0x2028, 0x2029, 0x202F, 0x3000, 0xFEFF]] = ord(" ")
    codes[[2, 0xAD, 0x2010, 0x2011, 0xFFFE]] = ord("-")  # 2 and FFFE are PDFium's hyphens at the end of a line
    # TeX's bitmap fonts name no characters, and keep their ligatures, quotes and dashes among the control codes.
    codes[[0x0B, 0x0C, 0x0E, 0x0F, *range(0x1B, 0x20), 0x10, 0x11, 0x15, 0x16]] = [*map(ord, "ﬀﬁﬃﬄﬀﬁﬂﬃﬄ“”–—")]
    # Symbol fonts put their characters in the private area, at an offset from their single-byte codes.
    codes[[0xE020, 0xF020]] = ord(" ")
    for meaning, symbols in {
        "•": "B7 A7 D8 76 6C 6E 75 A1 2D",
        "☐": "A8 6F 71 A3",
        "☒": "FD FE 78 52 54",
        "✓": "FC",
    }.items():
        codes[[0xF000 + int(symbol, 16) for symbol in symbols.split()]] = ord(meaning)
    return codes


_READABLE = _readable_codes()


@dataclass(slots=True)
class Glyphs:
    codes: NDArray[np.uint32]
    corners: Floats  # of each character's box, in the file's own coordinates

    @classmethod
    def of(cls, text_page: pdfium.PdfTextPage) -> "Glyphs":
        owner, count = native.handle(text_page.raw), max(text_page.count_chars(), 0)
        codes = np.frombuffer(text_page.get_text_range().encode("utf-32-le"), "<u4").astype(np.int64)
        if len(codes) != count:  # the plain text leaves out some characters, and so is out of step with their boxes
            codes = np.fromiter(map(native.char_code, repeat(owner), range(count)), np.int64, count)
        astral = (codes > 0xFFFF) & (codes < 0x110000)
        readable = np.where(astral, codes, _READABLE[codes & 0xFFFF]).astype(np.uint32)
        glyphs = cls(readable, _BOXES.of(native.char_box, range(count), owner))
        glyphs._compose()
        return glyphs

    def _compose(self) -> None:
        """Typesetters draw an accent apart from its letter, and a double quote as two single ones."""
        for match in _PIECES.finditer(self.text):
            at = match.start()
            if match[0] in _DOUBLE_QUOTES:
                self.codes[at : at + 2] = ord(_DOUBLE_QUOTES[match[0]]), UNKNOWN
                continue
            middle = (self.corners[at, 0] + self.corners[at, 2]) / 2
            for host in (at - 1, at + 1):
                if 0 <= host < len(self.codes) and self.corners[host, 0] < middle < self.corners[host, 2]:
                    letter = normalize("NFC", chr(self.codes[host]).replace("ı", "i") + _ACCENTS[match[0]])
                    if len(letter) == 1:
                        self.codes[host], self.codes[at] = ord(letter), UNKNOWN
                        self.corners[at] = self.corners[host]
                        break

    @property
    def text(self) -> str:
        return self.codes.tobytes().decode("utf-32-le")


@dataclass(slots=True)
class Words:
    """Parallel arrays, in the file's own coordinates. A word also ends where its size or baseline changes."""

    starts: Indices
    ends: Indices
    origins: Floats
    directions: NDArray[np.complex128]
    sizes: Floats
    styles: NDArray[np.uint8]


def words_of(text_page: pdfium.PdfTextPage, glyphs: Glyphs) -> Words:
    owner = native.handle(text_page.raw)
    inked = glyphs.codes != ord(" ")
    runs_on = inked[1:] & inked[:-1] & _touching(glyphs.corners)
    starts = np.flatnonzero(inked & np.concatenate(([True], ~runs_on)))
    ends = np.flatnonzero(inked & np.concatenate((~runs_on, [True]))) + 1
    firsts = starts.tolist()

    matrices = _MATRICES.of(native.char_matrix, firsts, owner)
    nominal = np.fromiter(map(native.char_size, repeat(owner), firsts), np.float64, len(firsts))
    along = (matrices[:, 0] - 1j * matrices[:, 1]) * np.where(nominal < 0, -1, 1)
    stretch = np.maximum(np.abs(along), 1e-9)
    sizes = np.abs(nominal * (matrices[:, 0] * matrices[:, 3] - matrices[:, 1] * matrices[:, 2])) / stretch
    styles = np.zeros(len(firsts), np.uint8)

    corners = glyphs.corners[starts]
    extents = np.maximum(np.abs(corners[:, 2] - corners[:, 0]), np.abs(corners[:, 3] - corners[:, 1]))
    objects = map(native.char_object, repeat(owner), firsts)
    fonts = np.fromiter(map(native.object_font, objects), np.uint64, len(firsts))
    for font in set(fonts.tolist()):
        users = np.flatnonzero(fonts == font)
        styles[users] = _style(text_page, firsts[users[0]])
        # A bitmap font has a scale of its own, which PDFium leaves out of the size.
        if not 0.2 * sizes[users[0]] < extents[users[0]] < 4 * sizes[users[0]]:
            sizes[users] = 1.3 * np.median(extents[users])
    origins = _ORIGINS.of(native.char_origin, firsts, owner)
    return Words(starts, ends, origins, along / stretch, np.maximum(sizes.round(1), 0.1), styles)


def is_hidden(text_page: pdfium.PdfTextPage, words: Words) -> bool:
    """Whether the text is the invisible layer that a scanner's own OCR lays over its picture."""
    samples = words.starts[:: max(len(words.starts) // 8, 1)].tolist()
    modes = [raw.FPDFTextObj_GetTextRenderMode(raw.FPDFText_GetTextObject(text_page, index)) for index in samples]
    return 2 * modes.count(raw.FPDF_TEXTRENDERMODE_INVISIBLE) > len(modes)


def evened(sizes: Floats, lengths: Indices) -> Floats:
    """OCR measures type sizes roughly, so those near the usual one are taken to be it."""
    usual = np.median(np.repeat(sizes, lengths))
    return np.maximum(np.where(np.abs(sizes / usual - 1) < 0.3, usual, sizes).round(1), 0.1)


def _touching(corners: Floats) -> Flags:
    """Whether each character goes straight on from the one before it, across the page or down it."""
    x0, y1, x1, y0 = corners.T
    width, height = np.abs(x1 - x0)[1:], np.abs(y1 - y0)[1:]
    level = (np.abs(np.diff(y0)) < 0.12 * height) & (np.abs(np.diff(y1)) < 0.25 * height)
    plumb = (np.abs(np.diff(x0)) < 0.02 * width) & (np.abs(np.diff(x1)) < 0.02 * width)
    across = np.maximum(x0[1:] - x1[:-1], x0[:-1] - x1[1:]) < 0.2 * height
    down = np.maximum(y0[1:] - y1[:-1], y0[:-1] - y1[1:]) < 0.2 * width
    touching: Flags = (level & across) | (plumb & down & (width > height))
    return touching


def _style(text_page: pdfium.PdfTextPage, index: int) -> int:
    buffer, flags = ctypes.create_string_buffer(256), ctypes.c_int()
    raw.FPDFText_GetFontInfo(text_page, index, buffer, len(buffer), flags)
    name = buffer.value.decode("latin-1").rpartition("+")[2]
    # The weight is a guess from the width of the stems, so a name that says otherwise wins.
    heavy = raw.FPDFText_GetFontWeight(text_page, index) >= 640 or flags.value & _FORCE_BOLD_FLAG
    bold = _BOLD.search(name) or (heavy and not _PLAIN.search(name))
    italic = _ITALIC.search(name) or flags.value & _ITALIC_FLAG
    return BOLD * bool(bold) | ITALIC * bool(italic) | MONOSPACED * bool(_MONOSPACED.search(name))
