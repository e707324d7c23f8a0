import io

import pytest
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

from hillock_desktop.formats.read import read

FILLER = (
    "The harbour board met in the old customs house and heard the report of its engineer, who had spent the "
    "winter measuring the tides and sounding the channel with a crew of four and a borrowed boat. "
)


class Pdf:
    """Draws on letter paper, with y measured from the top."""

    filler = FILLER

    def __init__(self, **options):
        self._buffer = io.BytesIO()
        self.canvas = Canvas(self._buffer, pagesize=(612, 792), invariant=True, **options)

    def text(self, x, y, text, size=10, font="Helvetica", align="left"):
        self.canvas.setFont(font, size)
        draw = {"left": self.canvas.drawString, "right": self.canvas.drawRightString}
        draw.get(align, self.canvas.drawCentredString)(x, 792 - y, text)
        return x + self.canvas.stringWidth(text, font, size)

    def bold(self, x, y, text, size=10, align="left"):
        return self.text(x, y, text, size, "Helvetica-Bold", align)

    def wrap(self, text, width=468, size=10):
        return simpleSplit(text, "Helvetica", size, width)

    def lines(self, x, y, lines, size=10):
        """Returns where the next paragraph would start."""
        for index, line in enumerate(lines):
            self.text(x, y + 1.2 * size * index, line, size)
        return y + 1.2 * size * (len(lines) + 1)

    def paragraph(self, y, text=FILLER * 2):
        return self.lines(72, y, self.wrap(text))

    def row(self, y, label, *figures, indent=0, edges=(380, 460, 540)):
        self.text(72 + indent, y, label)
        for edge, figure in zip(edges, figures, strict=False):
            self.text(edge, y, figure, align="right")

    def rule(self, x0, y0, x1, y1):
        self.canvas.line(x0, 792 - y0, x1, 792 - y1)

    def flowable(self, y, flowable):
        flowable.drawOn(self.canvas, 72, 792 - y - flowable.wrapOn(self.canvas, 468, 700)[1])

    def page(self):
        self.canvas.showPage()

    def data(self):
        if not self._buffer.tell():
            self.canvas.save()
        return self._buffer.getvalue()

    def read(self, **options):
        return read("file.pdf", self.data(), **options)

    def texts(self, *kinds):
        return [block.text for block in self.read().blocks if not kinds or block.kind in kinds]

    def rows(self):
        return [[tuple(cell) for cell in block.cells] for block in self.read().blocks if block.kind == "row"]


@pytest.fixture(scope="session")
def new_pdf():
    return Pdf


@pytest.fixture
def pdf():
    return Pdf()
