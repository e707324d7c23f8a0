"""Dialogs. None blocks: each calls back when the user accepts, so the event loop is never nested."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QLineEdit, QWidget

from hillock_desktop.gui.kit.widgets import STRETCH, Item, Slot, button, column, combo_box, label, row


class Dialog(QDialog):
    """A heading, an explanation, any fields, a line for an error, and the buttons."""

    def __init__(
        self,
        parent: QWidget | None,
        title: str,
        body: str = "",
        *fields: Item,
        verb: str = "OK",
        cancel: str = "Cancel",
        danger: bool = False,
        width: int = 440,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Hillock")
        self.setAccessibleName(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.heading = label(title, "heading", wrap=True)
        self.body = label(body, "muted", wrap=True, selectable=True)
        self.error = label("", "error", wrap=True)
        self.ok = button(verb, self.submit, role="danger" if danger else "primary")
        self.cancel = button(cancel, self.reject)
        buttons = row(STRETCH, self.cancel, self.ok)
        self.setLayout(column(self.heading, self.body, *fields, self.error, 6, buttons, spacing=10, margins=22))
        for widget, text in ((self.body, body), (self.error, ""), (self.cancel, cancel), (self.ok, verb)):
            widget.setVisible(bool(text))
        (self.cancel if danger else self.ok).setDefault(True)
        self.setFixedWidth(width)
        self._fit()

    def submit(self) -> None:
        """Override this to check the fields first."""
        self.accept()

    def complain(self, message: str) -> None:
        self.error.setText(message)
        self.error.setVisible(bool(message))
        self._fit()

    def _fit(self) -> None:
        self.ensurePolished()
        self.resize(self.width(), max(self.heightForWidth(self.width()), self.minimumSizeHint().height() // 2))


def inform(parent: QWidget, title: str, body: str) -> None:
    Dialog(parent, title, body, cancel="").open()


def confirm(parent: QWidget, title: str, body: str, verb: str, then: Slot, *, danger: bool = False) -> None:
    dialog = Dialog(parent, title, body, verb=verb, danger=danger)
    dialog.accepted.connect(then)
    dialog.open()


def field(name: str, text: str = "", *, secret: bool = False) -> QLineEdit:
    widget = QLineEdit(text)
    widget.setPlaceholderText(name)
    widget.setAccessibleName(name)
    if secret:
        widget.setEchoMode(QLineEdit.EchoMode.Password)
    return widget


def ask_text(parent: QWidget, title: str, body: str, entry: QLineEdit, verb: str, then: Callable[[str], Any]) -> None:
    dialog = Dialog(parent, title, body, entry, verb=verb)
    dialog.ok.setEnabled(bool(entry.text()))
    entry.textChanged.connect(lambda text: dialog.ok.setEnabled(bool(text.strip())))
    dialog.accepted.connect(lambda: then(entry.text()))
    dialog.open()
    entry.setFocus()


def choose(
    parent: QWidget, title: str, body: str, options: Sequence[str], verb: str, then: Callable[[int], Any]
) -> None:
    box = combo_box(title)
    box.addItems(list(options))
    dialog = Dialog(parent, title, body, box, verb=verb)
    dialog.accepted.connect(lambda: then(box.currentIndex()))
    dialog.open()


def open_files(parent: QWidget, title: str, kinds: str, then: Callable[[list[Path]], Any]) -> None:
    _file_dialog(parent, title, kinds, QFileDialog.FileMode.ExistingFiles, then).open()


def open_file(parent: QWidget, title: str, kinds: str, then: Callable[[Path], Any]) -> None:
    _file_dialog(parent, title, kinds, QFileDialog.FileMode.ExistingFile, lambda paths: then(paths[0])).open()


def open_folder(parent: QWidget, title: str, then: Callable[[Path], Any]) -> None:
    dialog = _file_dialog(parent, title, "", QFileDialog.FileMode.Directory, lambda paths: then(paths[0]))
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    dialog.open()


def save_file(parent: QWidget, title: str, name: str, then: Callable[[Path], Any], *, replaces: bool = True) -> None:
    """Suggest `name`; its suffix is added to a name typed without one."""
    suffix = Path(name).suffix
    dialog = _file_dialog(parent, title, f"*{suffix}", QFileDialog.FileMode.AnyFile, lambda paths: then(paths[0]))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, not replaces)
    dialog.selectFile(name)
    dialog.open()


def _file_dialog(
    parent: QWidget, title: str, kinds: str, mode: QFileDialog.FileMode, then: Callable[[list[Path]], Any]
) -> QFileDialog:
    dialog = QFileDialog(parent, title, "", kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setFileMode(mode)
    dialog.accepted.connect(lambda: then([Path(name) for name in dialog.selectedFiles()]))
    return dialog
