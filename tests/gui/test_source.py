from dataclasses import replace
from functools import reduce

import pytest
from pypdf import PdfWriter
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from reportlab.pdfgen.canvas import Canvas

from hillock_desktop.gui.source.pages import INKS
from hillock_desktop.gui.source.text import REACH
from tests.gui.driving import click, drop, enter, finish_ingest, press, settle, until


def cite(window, words):
    """Clicks the first search result for the words."""
    library = window.desk.show_page("Library")
    library.search.setText(words)
    settle(window.desk.workspace)
    click(library.results.cards[0])
    settle(window.desk.workspace)
    return window.desk.source


def ink_in(pages, rect):
    image = pages.viewport().grab(rect.toRect()).toImage()
    return [image.pixelColor(x, y) for x in range(image.width()) for y in range(image.height())]


def lit_boxes(pages):
    boxes = [box for on_page in pages.marks["sentence"].values() for box in on_page]
    until(lambda: pages.viewport().grab() and all(box.page in pages.images for box in boxes))
    return boxes


@pytest.mark.parametrize("rotation", [0, 90])
def test_the_sentence_is_lit_on_its_page_after_the_original_has_gone(window, make_pdf, rotation):
    pdf = make_pdf(*["Nothing to see."] * 5, "The gate is red. Heron Quay floods in March. The wall is old.", "End.")
    writer = PdfWriter(clone_from=pdf)
    writer.pages[5].rotate(rotation)
    writer.write(pdf)
    drop(window, pdf)
    finish_ingest(window.desk.workspace)
    pdf.unlink()

    pages = cite(window, "Heron").pages

    boxes = lit_boxes(pages)
    rect = reduce(QRectF.united, map(pages.rect_of, boxes))
    assert {box.page for box in boxes} == {6} and QRectF(pages.viewport().rect()).contains(rect)
    assert (rect.height() > rect.width()) == bool(rotation)
    pixels = ink_in(pages, rect)
    assert any(pixel.name() == INKS["sentence"] for pixel in pixels)
    assert any(pixel.lightness() < 140 for pixel in pixels), "the highlight lies on printed words"


def test_a_sentence_is_lit_on_both_sides_of_a_page_break(window, tmp_path):
    canvas = Canvas(str(tmp_path / "split.pdf"), pagesize=(420, 200))
    canvas.drawString(40, 54, "The harbour was dredged in spring and opened to ships in June.")
    canvas.drawString(40, 40, "The lighthouse keeper at Heron Quay was paid each quarter by")
    canvas.showPage()
    canvas.drawString(40, 160, "the guild of pilots. Nobody else was paid.")
    canvas.save()
    drop(window, tmp_path / "split.pdf")
    finish_ingest(window.desk.workspace)

    assert [box.page for box in lit_boxes(cite(window, "lighthouse").pages)] == [1, 2]


def test_select_zoom_find_and_close(stocked):
    source = cite(stocked, "Meridian")
    pages = source.pages
    box = lit_boxes(pages)[0]
    rect = pages.rect_of(box)
    start, end = (rect.center().toPoint() for _ in range(2))
    start.setX(round(rect.left()))
    end.setX(round(rect.right()))
    QTest.mousePress(pages.viewport(), Qt.MouseButton.LeftButton, pos=start)
    QTest.mouseMove(pages.viewport(), end)
    QTest.mouseRelease(pages.viewport(), Qt.MouseButton.LeftButton, pos=end)
    settle(stocked.desk.workspace)
    QTest.keyClick(pages, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    copied = QGuiApplication.clipboard().text().strip()
    assert copied.startswith("Meridian") and copied in source.citation.quote

    press(source, "Zoom in")
    assert pages.rect_of(box).width() == pytest.approx(rect.width() * 1.25, rel=0.02)

    QTest.keyClick(pages, Qt.Key.Key_F, Qt.KeyboardModifier.ControlModifier)
    QTest.keyClicks(source.needle, "warranty")
    until(lambda: source.found.text() == "1 of 2")
    QTest.keyClick(source.needle, Qt.Key.Key_Return)
    assert source.found.text() == "2 of 2" and list(pages.marks["match"]) == [2]

    enter(source.page_number, "1")
    assert pages.page == 1
    for _ in range(2):
        QTest.keyClick(pages, Qt.Key.Key_Escape)
    assert not stocked.desk.shows_source


def test_a_text_document_is_lit_too_and_scrolls_past_what_was_typeset(stocked):
    source = cite(stocked, "Odile")
    assert source.text.document().find("Odile").charFormat().background().style() != Qt.BrushStyle.NoBrush
    assert source.text.document().find("monthly").charFormat().background().style() == Qt.BrushStyle.NoBrush

    view, template = source.text, source.text.sentences[-1]
    view.load([replace(template, id=n, block=n, text=f"Line {n}.") for n in range(4 * REACH)], {2 * REACH})
    lit = view.cursorRect(view.document().find(f"Line {2 * REACH}."))
    assert view.viewport().rect().contains(lit)
    assert "Line 0." not in view.toPlainText()
    for _ in range(2):
        view.verticalScrollBar().triggerAction(view.verticalScrollBar().SliderAction.SliderToMinimum)
    assert "Line 0." in view.toPlainText()

    press(source, "Find in this document")
    QTest.keyClicks(source.needle, f"line {4 * REACH - 1}")
    until(lambda: source.found.text() == "1 of 1")
    assert view.viewport().rect().contains(view.cursorRect(view.document().find(f"Line {4 * REACH - 1}")))
