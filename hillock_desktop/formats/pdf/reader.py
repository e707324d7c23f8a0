"""A PDF's bytes to blocks in reading order."""

import re

import pypdfium2 as pdfium

from hillock_desktop.domain.blocks import Block, Kind, Parsed
from hillock_desktop.domain.errors import PasswordNeeded, UnreadableFile


def read_pdf(data: bytes, password: str | None = None, ocr: bool = False) -> Parsed:
    try:
        document = pdfium.PdfDocument(data, password=password)
    except pdfium.PdfiumError as error:
        if error.err_code == pdfium.raw.FPDF_ERR_PASSWORD:
            raise PasswordNeeded("This PDF is locked. Give its password.") from error
        raise UnreadableFile("This PDF is damaged or incomplete. Save or download it again.") from error
    with document:
        blocks = [
            Block(Kind.PARAGRAPH, " ".join(paragraph.replace("\ufffe", "").split()), number)
            for number, page in enumerate(document, 1)
            for paragraph in re.split(r"(?<=[.:])\s*\r\n", page.get_textpage().get_text_range())
            if paragraph.strip()
        ]
        return Parsed(tuple(blocks), pages=len(document))
