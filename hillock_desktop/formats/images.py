"""Scans and photographs in picture files. Each frame of a TIFF is a page."""

import io

from PIL import ExifTags, Image, ImageOps

from hillock_desktop.domain import limits
from hillock_desktop.domain.blocks import Parsed
from hillock_desktop.domain.errors import UnreadableFile
from hillock_desktop.formats.pdf.assembly import blocks_of
from hillock_desktop.formats.pdf.flow import Flow
from hillock_desktop.formats.pdf.margins import without_margins
from hillock_desktop.formats.pdf.scans import scanned, silent_pages
from hillock_desktop.formats.pdf.sheet import Frame, Rect
from hillock_desktop.models.ocr import LONGEST_SIDE

_FORMATS = ("PNG", "JPEG", "TIFF", "BMP", "WEBP")
_PAGE_SIDE = 792  # points: a picture is shown as large as a sheet of paper, whatever resolution it claims

Image.MAX_IMAGE_PIXELS = None  # Hillock's own limit applies, to every frame


class Pictures:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._sizes: list[tuple[float, float]] = []
        try:
            file = self._open()
        except OSError as error:
            raise UnreadableFile("The picture is damaged, or is not a PNG, JPEG, TIFF, BMP or WebP file.") from error
        count = getattr(file, "n_frames", 1) if file.format == "TIFF" else 1
        limits.check_count(count, limits.MAX_PAGES, "pages")
        for index in range(count):
            file.seek(index)
            width, height = file.size
            limits.check_count(width * height, limits.MAX_PIXELS, "pixels in one picture")
            # Pillow gives a TIFF's size with its orientation applied already.
            if file.format != "TIFF" and file.getexif().get(ExifTags.Base.Orientation, 1) > 4:
                width, height = height, width
            self._sizes.append((_PAGE_SIDE * width / max(file.size), _PAGE_SIDE * height / max(file.size)))

    def _open(self) -> Image.Image:
        return Image.open(io.BytesIO(self._data), formats=_FORMATS)

    def sizes(self) -> list[tuple[float, float]]:
        return self._sizes

    def page(self, number: int, scale: float, enlarge: bool = True) -> Image.Image:
        """The page upright and on white, at `scale` pixels a point."""
        width, height = (max(round(side * scale), 1) for side in self._sizes[number - 1])
        picture = self._open()
        picture.seek(number - 1)
        picture.draft("RGB", (max(width, height),) * 2)
        ImageOps.exif_transpose(picture, in_place=True)
        if picture.mode.startswith("I;16"):
            picture = picture.convert("I").point(lambda grey: grey / 256).convert("L")
        picture = picture.convert("RGBA" if picture.has_transparency_data else "L" if picture.mode in "1L" else "RGB")
        if enlarge or picture.width > width:
            picture = picture.resize((width, height), reducing_gap=3)
        paper = Image.new("RGB", picture.size, "white")
        paper.paste(picture, mask=picture if picture.mode == "RGBA" else None)
        return paper


def read_image(data: bytes, ocr: bool = False) -> Parsed:
    """Without `ocr` it only lists the pages, so that recognition can wait its turn."""
    pictures = Pictures(data)
    numbers = range(1, len(pictures.sizes()) + 1)
    if not ocr:
        return Parsed((), pages=len(numbers), ocr_pages=tuple(numbers))
    sheets = [
        scanned(
            pictures.page(number, LONGEST_SIDE / _PAGE_SIDE, enlarge=False), Rect(0, 0, *size), Frame(number, *size)
        )
        for number, size in zip(numbers, pictures.sizes(), strict=True)
    ]
    silent = [sheet.frame.page for sheet in sheets if not sheet.spans]
    flow = Flow()
    for sheet in without_margins(sheets):
        flow.add(sheet)
    blocks, title = blocks_of(flow)
    return Parsed(tuple(blocks), title, len(numbers), warnings=silent_pages(silent))
