"""Using the window as a person would. Shared by the tests, the benchmarks and the screenshot script."""

import time

from PySide6.QtCore import QEvent, QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog, QLabel, QLineEdit


def until(condition, seconds=60):
    """Runs the event loop until the condition holds, and returns its value."""
    deadline = time.monotonic() + seconds
    while True:
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if value := condition():
            return value
        assert time.monotonic() < deadline, "the window never got there"
        time.sleep(0.002)  # unlike qWait, this lets the workers run


def settle(workspace):
    """Until the views have seen every write and nothing is on its way."""
    for _ in range(2):
        workspace.check_version()
        until(lambda: workspace.bridge.idle)


def finish_ingest(workspace):
    settle(workspace)
    workspace.run(workspace, workspace.engine.library.wait, lane="long")
    settle(workspace)


def drop(window, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    how = (
        Qt.DropAction.CopyAction | Qt.DropAction.MoveAction,
        data,
        Qt.MouseButton.LeftButton,
        Qt.KeyboardModifier.NoModifier,
    )
    QApplication.sendEvent(window, QDragEnterEvent(QPointF(600, 300), *how))
    QApplication.sendEvent(window, event := QDropEvent(QPointF(600, 300), *how))
    return event.dropAction()


def click(widget):
    assert widget.isVisible() and widget.isEnabled()
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton)


def press(root, name):
    """Clicks the visible button of that text or accessible name."""

    def find():
        buttons = [each for each in root.findChildren(QAbstractButton) if each.isVisible()]
        return next((each for each in reversed(buttons) if name in (each.text().strip(), each.accessibleName())), None)

    click(until(find, 20))


def click_row(view, number, modifier=Qt.KeyboardModifier.NoModifier):
    centre = view.visualRect(view.model().index(number, 0)).center()
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, modifier, centre)


def enter(field, text):
    field.setFocus()
    field.setText(text)
    QTest.keyClick(field, Qt.Key.Key_Return)


def ask(window, question):
    """Returns what is shown beneath the question."""
    page = window.desk.ask
    enter(page.composer.edit, question)
    settle(window.desk.workspace)
    return page.transcript.turns[-1].outcome if page.transcript.turns else None


def dialog(window, kind=QDialog):
    """The topmost open dialog."""
    return until(lambda: next((each for each in reversed(window.findChildren(kind)) if each.isVisible()), None), 60)


def pick_path(window, path):
    picker = dialog(window, QFileDialog)
    picker.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    picker.accept()


def shown_text(root):
    """What the visible labels read as."""

    def read(label):
        is_markup = label.textFormat() != Qt.TextFormat.PlainText
        return QTextDocumentFragment.fromHtml(label.text()).toPlainText() if is_markup else label.text()

    return "\n".join(read(label) for label in root.findChildren(QLabel) if label.isVisible())
