"""Opening a PDF, and the way from its own coordinates to the page as displayed."""

import io
import logging
from typing import NamedTuple

import numpy as np
import pypdfium2 as pdfium
from PIL import Image

from hillock_desktop.domain.errors import PasswordNeeded, UnreadableFile
from hillock_desktop.formats.pdf.native import Floats
from hillock_desktop.formats.pdf.sheet import Frame, Rect


def open_pdf(data: bytes, password: str | None = None) -> pdfium.PdfDocument:
    try:
        document = pdfium.PdfDocument(data, password=password)
    except pdfium.PdfiumError as error:
        if error.err_code == pdfium.raw.FPDF_ERR_PASSWORD:
            problem = "That password does not open this PDF." if password else "This PDF is locked."
            raise PasswordNeeded(f"{problem} Give its password.") from error
        if error.err_code == pdfium.raw.FPDF_ERR_SECURITY:
            raise UnreadableFile("This PDF is locked by a certificate or DRM. Save an unprotected copy.") from error
        raise UnreadableFile("This PDF is damaged or incomplete. Save or download it again.") from error
    # Its warning about XFA is idle: such forms hold their values in ordinary fields as well.
    logging.getLogger("pypdfium2").setLevel(logging.ERROR)
    document.init_forms()
    return document


def unlocked_copy(data: bytes, password: str | None) -> bytes | None:
    """The file without its password, or None if it opens without one."""
    try:
        open_pdf(data).close()
    except PasswordNeeded:
        copy = io.BytesIO()
        with open_pdf(data, password) as document:
            document.save(copy, flags=pdfium.raw.FPDF_REMOVE_SECURITY)
        return copy.getvalue()
    return None


def picture_of(page: pdfium.PdfPage, scale: float, area: Rect | None = None) -> Image.Image:
    """The page as displayed, or an area of it given in points, at `scale` pixels a point."""
    width, height = page.get_size()
    crop = (area.left, height - area.bottom, width - area.right, area.top) if area else (0, 0, 0, 0)
    picture: Image.Image = page.render(scale, crop=crop, rev_byteorder=True).to_pil().convert("RGB")
    return picture


class Placement(NamedTuple):
    """Takes points of the file, whose y grows upwards, to a frame: `x + iy` goes to `(x - iy) * turn + shift`."""

    turn: complex
    shift: complex

    @classmethod
    def displayed(cls, page: pdfium.PdfPage) -> "Placement":
        left, bottom, right, top = page.get_bbox()
        quarters = page.get_rotation() // 90
        x, y = ((left, top), (left, bottom), (right, bottom), (right, top))[quarters]
        turn = (1 + 0j, 1j, -1 + 0j, -1j)[quarters]
        return cls(turn, -complex(x, -y) * turn)

    def upright(self, frame: Frame) -> "Placement":
        back = frame.turn.conjugate()
        return Placement(self.turn * back, self.shift * back)

    def points(self, xs: Floats, ys: Floats) -> tuple[Floats, Floats]:
        cos, sin = self.turn.real, self.turn.imag
        return xs * cos + ys * sin + self.shift.real, xs * sin - ys * cos + self.shift.imag

    def boxes(self, corners: Floats) -> Floats:
        """Rows of two opposite corners, as rows of left, top, right and bottom."""
        x0, y0 = self.points(corners[:, 0], corners[:, 1])
        x1, y1 = self.points(corners[:, 2], corners[:, 3])
        return np.stack((np.minimum(x0, x1), np.minimum(y0, y1), np.maximum(x0, x1), np.maximum(y0, y1)), axis=1)

    def rect(self, x0: float, y0: float, x1: float, y1: float) -> Rect:
        return Rect(*self.boxes(np.array([[x0, y0, x1, y1]]))[0].tolist())
