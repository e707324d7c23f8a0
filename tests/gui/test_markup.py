"""A document, a file name, a scope or a question full of HTML shows as text everywhere."""

import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import QAbstractItemView, QLabel, QTextEdit, QWidget

from hillock_desktop.gui.shell.pages import PAGES
from tests.gui.driving import ask, click, click_row, dialog, drop, finish_ingest, press, settle, shown_text

TAG = "<u>canary"  # file names cannot hold a closing tag's slash
SENTENCE = f'The {TAG} lamp <img src="x.png"> & its wick were made by Odile Brasseur.'


def markup_in(root):
    """Every string that Qt would interpret."""
    for widget in root.findChildren(QWidget):
        yield widget.toolTip()
        if isinstance(widget, QLabel) and widget.textFormat() != Qt.TextFormat.PlainText:
            yield widget.text()
        if isinstance(widget, QTextEdit):
            yield widget.toHtml()
        if isinstance(widget, QAbstractItemView) and (model := widget.model()):
            cells = (model.index(row, column) for row in range(50) for column in range(8))
            yield from (cell.data(Qt.ItemDataRole.ToolTipRole) or "" for cell in cells if cell.isValid())


def check(window):
    settle(window.desk.workspace)
    for markup in markup_in(window):
        assert "<img" not in markup
        shown = QTextDocumentFragment.fromHtml(markup).toPlainText()
        assert shown.count(TAG) == len(re.findall(r"(?:<u>|&lt;u&gt;)(?:<span[^>]*>)?canary", markup)), markup


def test_html_stays_text(window, tmp_path):
    (tmp_path / "plain.txt").write_text(SENTENCE)
    workspace = window.desk.workspace
    workspace.set_scope(TAG)
    drop(window, tmp_path / "plain.txt")
    finish_ingest(workspace)
    with workspace.engine.vault.write() as db:  # Windows allows no such file name, but a vault can come from elsewhere
        db.execute("UPDATE documents SET name = ?1, title = ?1 || ' title', path = ?1", (f"{TAG}.txt",))
    workspace.engine.memory.remember(f"The {TAG} lamp was lit on 3 May 2021.", TAG)
    settle(workspace)

    shown = ask(window, f"Who made the {TAG} lamp?")
    press(shown, "Why?")
    click(next(card for card in shown.cards if card.citation.document == f"{TAG}.txt"))
    check(window)
    assert SENTENCE in shown_text(shown) and f"{TAG}.txt" in shown_text(window.desk.source)
    assert window.desk.source.text.toPlainText().strip() == SENTENCE

    ask(window, "/documents")
    press(window, "Ask each")
    ask(window, "Who made the lamp?")
    for title in PAGES:
        window.desk.show_page(title)
        check(window)

    library = window.desk.show_page("Library")
    click_row(library.table, 0)
    press(library, "Remove")
    assert f"{TAG}.txt" in shown_text(dialog(window))
    check(window)
    press(dialog(window), "Cancel")
    library.search.setText("wick")
    check(window)
    assert SENTENCE in shown_text(library)
