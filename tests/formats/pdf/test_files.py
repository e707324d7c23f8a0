import contextlib
import io
import random

import pytest
from pypdf import PdfWriter
from pypdf.annotations import Text

from hillock_desktop.domain import limits
from hillock_desktop.domain.blocks import Mark
from hillock_desktop.domain.errors import BadRequest, LimitExceeded, PasswordNeeded, UnreadableFile
from hillock_desktop.formats.pdf.reader import read_pdf
from hillock_desktop.formats.pdf.render import Pages
from hillock_desktop.ingest.segment import segment


def edited(pdf, change):
    writer, output = PdfWriter(clone_from=io.BytesIO(pdf.data())), io.BytesIO()
    change(writer)
    writer.write(output)
    return output.getvalue()


def test_a_password_is_needed_once_and_the_copy_has_none(new_pdf):
    pdf = new_pdf(encrypt="sesame")
    pdf.text(72, 100, "The safe is in the cellar.")
    for wrong in (None, "barley"):
        with pytest.raises(PasswordNeeded):
            pdf.read(password=wrong)
    copy = read_pdf(pdf.read(password="sesame").unlocked)
    assert (copy.blocks[0].text, copy.unlocked) == ("The safe is in the cellar.", None)


def test_field_values_stand_with_their_labels(pdf):
    form = pdf.canvas.acroForm
    pdf.text(72, 100, "Vessel")
    form.textfield(name="f1", value="Marigold", x=110, y=688, width=100, height=16)
    pdf.text(250, 100, "Home port:")
    form.choice(name="f2", value="2", options=[("Leith", "1"), ("Oban", "2")], x=310, y=688, width=100, height=16)
    for x, label in ((72, "Sail"), (172, "Steam")):
        form.checkbox(name=label, checked=label == "Steam", x=x, y=650, size=10)
        pdf.text(x + 16, 141, label)
    assert pdf.texts() == ["Vessel: Marigold", "Home port: Oban", "☐ Sail", "☒ Steam"]


def test_comments_labels_and_silent_pages_are_reported(pdf):
    pdf.text(72, 100, "The fee is due in May.")
    pdf.page()
    pdf.page()

    def change(writer):
        writer.add_annotation(0, Text(rect=(300, 680, 320, 700), text="Ask for June."))
        writer.set_page_label(0, 1, "/r")

    parsed = read_pdf(edited(pdf, change))
    assert (parsed.blocks[1].text, parsed.blocks[1].marks) == ("Ask for June.", Mark.COMMENT)
    assert (parsed.page_labels, parsed.warnings) == (("i", "ii"), ("No text was found on page 2.",))


def test_too_many_pages_are_refused(pdf, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PAGES", 1)
    pdf.page()
    pdf.page()
    with pytest.raises(LimitExceeded):
        pdf.read()


def test_a_damaged_file_is_read_or_named(new_pdf):
    pdf, chance = new_pdf(pageCompression=0), random.Random(1)
    for at in range(4):
        pdf.row(300 + 14 * at, "Leith", "10", "(4)")
        pdf.rule(72, 304 + 14 * at, 540, 304 + 14 * at)
    pdf.paragraph(100)
    with pytest.raises(UnreadableFile):
        read_pdf(pdf.data()[:200])
    for _ in range(100):
        data = bytearray(pdf.data())
        for _ in range(12):
            data[chance.randrange(len(data))] = chance.choice(b"0123456789 -.(")
        with contextlib.suppress(UnreadableFile):
            assert all(0 <= box.end <= len(block.text) for block in read_pdf(bytes(data)).blocks for box in block.boxes)


@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
def test_a_highlight_covers_just_its_sentence_however_the_page_is_turned(pdf, degrees):
    sentence = "Will the little illicit mill fill its till while William wilts in the warm summer meadow?"
    pdf.lines(72, 100, pdf.wrap(f"WWW MMM began it. {sentence} Nobody knew.", 300))

    def change(writer):
        writer.pages[0].cropbox.lower_left = (30, 200)
        writer.pages[0].rotate(degrees)

    data = edited(pdf, change)
    stored = segment(read_pdf(data).blocks)[0].sentences[1]
    pages = Pages(data)
    boxes = pages.highlight(stored.text, stored.boxes)
    assert " ".join(pages.text_in(1, box[3:]) for box in boxes) == stored.text == sentence
    assert len(boxes) == 2
    image = pages.image(1, 1)
    assert (image.width, image.height) == pages.sizes()[0] == ((582, 592) if degrees % 180 == 0 else (592, 582))
    left, top, right, bottom = boxes[0][3:]
    rows = range(int(top * image.height), int(bottom * image.height))
    start, end = 3 * int(left * image.width), 3 * int(right * image.width)
    assert min(min(image.rgb[row * image.stride + start : row * image.stride + end]) for row in rows) < 128


def test_find_and_select(pdf):
    pdf.text(72, 100, "Nothing here.")
    pdf.page()
    pdf.lines(72, 100, ["The board took a new measure-", "ment of the Channel."])
    pages = Pages(pdf.data())
    [match] = pages.find("MEASUREMENT of")
    assert [pages.text_in(box.page, box[3:]) for box in match] == ["measure-", "ment of"]
    assert pages.find("anchor") == pages.find(" ") == []
    selection = pages.select(2, (0.9, 110 / 792), (0.05, 97 / 792))
    assert (selection.text, len(selection.boxes)) == ("The board took a new measure-ment of the Channel.", 2)
    with pytest.raises(BadRequest):
        pages.image(3, 1)
