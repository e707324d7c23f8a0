import io

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader

from hillock_desktop.domain import limits
from hillock_desktop.domain.blocks import Mark
from hillock_desktop.domain.errors import LimitExceeded, UnreadableFile
from hillock_desktop.formats.pdf.render import Pages
from hillock_desktop.formats.read import read

TEXT = "The lighthouse keeper must trim the lamp every four hours and write the weather in the log."


@pytest.fixture(scope="module")
def scan(new_pdf):
    pdf = new_pdf()
    pdf.lines(30, 40, pdf.wrap(TEXT, 200))
    image = Pages(pdf.data()).image(1, 2.5)
    return Image.frombytes("RGB", image[:2], image.rgb).crop((0, 0, 640, 240))


def saved(picture, kind, **options):
    output = io.BytesIO()
    picture.save(output, kind, **options)
    return output.getvalue()


@pytest.mark.parametrize("degrees", [3, 90, 180, 270])
def test_a_scanned_page_is_read_whichever_way_up(scan, degrees):
    data = saved(scan.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor="white"), "PDF", resolution=200)
    assert read("scan.pdf", data).ocr_pages == (1,)
    [block] = read("scan.pdf", data, ocr=True).blocks
    assert (block.text, block.marks) == (TEXT, Mark.OCR)
    first, *_, last = Pages(data).highlight(block.text, block.boxes)
    assert {3: first.top < last.top, 90: first.left < last.left, 180: first.top > last.top}.get(
        degrees, first.left > last.left
    )


def test_a_picture_of_text_takes_its_place_among_the_text_and_holds_none_of_it_up(pdf, scan):
    pdf.text(72, 100, "The rule is shown below.")
    pdf.canvas.drawImage(ImageReader(scan), 72, 540, 320, 120)
    pdf.text(72, 280, "It still applies.")
    assert (pdf.texts(), pdf.read().ocr_pages) == (["The rule is shown below.", "It still applies."], (1,))
    assert [block.text for block in pdf.read(ocr=True).blocks] == [
        "The rule is shown below.",
        TEXT,
        "It still applies.",
    ]


def test_a_scan_with_its_own_text_layer_needs_no_recognition(pdf, scan):
    pdf.canvas.drawImage(ImageReader(scan), 0, 0, 612, 792)
    pdf.paragraph(100)
    assert pdf.read().ocr_pages == ()


def test_a_photo_is_turned_as_its_camera_says(scan):
    exif = Image.Exif()
    exif[0x0112] = 6
    data = saved(scan.rotate(90, expand=True), "JPEG", exif=exif, quality=90)
    assert [block.text for block in read("photo.JPG", data, ocr=True).blocks] == [TEXT]
    assert Pages(data).sizes() == [(792, 297)]
    assert Pages(data).image(1, 1)[:2] == (792, 297)


def test_a_tiff_has_a_page_a_frame_and_names_the_blank_ones(scan):
    data = saved(Image.new("L", (200, 200), 255), "TIFF", save_all=True, append_images=[scan.convert("L")])
    parsed = read("fax.tif", data, ocr=True)
    assert [(block.page, block.text) for block in parsed.blocks] == [(2, TEXT)]
    assert parsed.warnings == ("No text was found on page 1.",)


def test_bad_pictures_are_refused(scan, monkeypatch):
    with pytest.raises(UnreadableFile):
        read("a.png", b"no picture")
    monkeypatch.setattr(limits, "MAX_PIXELS", 1000)
    with pytest.raises(LimitExceeded):
        read("a.png", saved(scan, "PNG"))


def test_a_hidden_text_layer_is_marked_and_its_uneven_sizes_mean_nothing(pdf):
    for at, (line, size) in enumerate(zip(pdf.wrap(TEXT, 160), (10, 12, 9), strict=True)):
        layer = pdf.canvas.beginText(72, 700 - 13 * at)
        layer.setTextRenderMode(3)
        layer.setFont("Helvetica", size)
        layer.textOut(line)
        pdf.canvas.drawText(layer)
    assert [(block.text, block.marks) for block in pdf.read().blocks] == [(TEXT, Mark.OCR)]
