"""Where a question is typed, with the choice of documents and of wording."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QActionGroup, QColor, QKeyEvent, QPainter, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QCompleter, QFrame, QLineEdit, QMenu, QStyledItemDelegate, QStyleOptionViewItem

from hillock_desktop.domain.documents import Document
from hillock_desktop.domain.replies import Mode
from hillock_desktop.gui.kit.icons import set_icon
from hillock_desktop.gui.kit.theme import colors
from hillock_desktop.gui.kit.widgets import STRETCH, button, column, counted, literal, row, styled, tool_button, tooltip

MODES = {
    Mode.STRICT: "the document’s own words",
    Mode.BALANCED: "a sentence or two, checked against the quotes",
    Mode.CONVERSATIONAL: "also tied to this conversation, checked",
}
_PURPOSE = Qt.ItemDataRole.AccessibleDescriptionRole


class _CommandDelegate(QStyledItemDelegate):
    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().paint(painter, option, index)
        painter.setPen(QColor(colors().muted))
        painter.drawText(option.rect.adjusted(110, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, index.data(_PURPOSE))


class QuestionEdit(QLineEdit):
    """Completes slash commands, and brings back earlier questions with the arrow keys."""

    def __init__(self) -> None:
        super().__init__()
        styled(self, "bare").setAccessibleName("Question")
        self.setPlaceholderText("Ask your documents, or type / for commands")
        self.history: list[str] = []
        self._recalled = 0
        self._commands = QStandardItemModel(self)
        self.commands = QCompleter(self._commands, self)
        self.commands.setWidget(self)
        self.commands.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.commands.setMaxVisibleItems(9)
        self.commands.activated[QModelIndex].connect(self._complete)  # type: ignore[index]
        if popup := self.commands.popup():
            self.popup = styled(popup, "popup")
            popup.setAccessibleName("Commands")
            popup.setItemDelegate(_CommandDelegate(popup))

    def offer(self, commands: Sequence[tuple[str, str]]) -> None:
        self._commands.clear()
        for name, purpose in commands:
            item = QStandardItem(name)
            item.setData(purpose, _PURPOSE)
            self._commands.appendRow(item)
        if commands and self.hasFocus():
            self.commands.complete()
            height = self.popup.sizeHintForRow(0) * min(len(commands), self.commands.maxVisibleItems()) + 10
            self.popup.setGeometry(QRect(self.mapToGlobal(QPoint(-14, -height - 18)), QSize(440, height)))
            self.popup.setCurrentIndex(self.commands.completionModel().index(0, 0))
        else:
            self.popup.hide()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """While commands are offered, Tab completes one."""
        return not self.popup.isVisible() and super().focusNextPrevChild(forwards)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if self.popup.isVisible() and key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab):
            self.popup.hide()
            if key == Qt.Key.Key_Tab or self.popup.currentIndex().data() != self.text():
                self._complete(self.popup.currentIndex())
                event.accept()
                return
        if key in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self.text() in ("", *self.history):
            steps = (self._recalled if self.text() else 0) + (1 if key == Qt.Key.Key_Up else -1)
            self._recalled = max(0, min(len(self.history), steps))
            self.setText(self.history[-self._recalled] if self._recalled else "")
        else:
            super().keyPressEvent(event)

    def _complete(self, index: QModelIndex) -> None:
        self.setText(f"{index.data()} ")


class Composer(QFrame):
    submitted = Signal(str)
    mode_chosen = Signal(object)

    def __init__(self, choose_documents: Callable[[], None]) -> None:
        super().__init__()
        self.edit = QuestionEdit()
        self.edit.returnPressed.connect(self._submit)
        self.documents = button("Documents to ask", choose_documents, icon="files", role="quiet")
        self.each = button("Ask each", icon="table-2", role="quiet")
        self.each.setCheckable(True)
        self.each.setToolTip(tooltip("Put the question to each document, and get a table"))
        self.mode = button("Wording", icon="type", role="quiet")
        self.mode.setMenu(self._mode_menu())
        self.send = styled(tool_button("arrow-up", "Ask", self._submit), "send")
        set_icon(self.send, "arrow-up", "on_accent")
        tools = row(self.documents, self.each, self.mode, STRETCH, self.send, spacing=2)
        styled(self, "composer").setLayout(column(row(6, self.edit), tools, spacing=10, margins=(8, 12, 8, 8)))
        self.show_limit([])

    def show_limit(self, documents: Sequence[Document]) -> None:
        text = documents[0].name if len(documents) == 1 else counted(len(documents), "document")
        text = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, 150) if documents else "All documents"
        self.documents.setText(f" {literal(text)}")
        self.documents.setToolTip(tooltip("\n".join(each.name for each in documents[:20]) or "Choose what to ask"))
        set_icon(self.documents, "funnel" if documents else "files", "accent" if documents else "muted")

    def show_mode(self, mode: Mode) -> None:
        self.mode.setText(f" {mode.capitalize()}")
        self.mode_actions[mode].setChecked(True)

    def _mode_menu(self) -> QMenu:
        menu, group = QMenu(self), QActionGroup(self)
        self.mode_actions = {mode: menu.addAction(f"{mode.capitalize()}: {meaning}") for mode, meaning in MODES.items()}
        for mode, action in self.mode_actions.items():
            group.addAction(action).setCheckable(True)
            action.triggered.connect(lambda _=False, mode=mode: self.mode_chosen.emit(mode))
        return menu

    def _submit(self) -> None:
        if text := self.edit.text().strip():
            self.edit.history.append(text)
            self.edit.clear()
            self.submitted.emit(text)
