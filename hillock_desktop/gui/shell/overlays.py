"""What floats above the views: a passing message, and the target of a drag."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QFrame, QWidget

from hillock_desktop.gui.kit.icons import set_icon
from hillock_desktop.gui.kit.widgets import EmptyState, glyph, label, row, styled, tool_button

TEXT_WIDTH = 460
LONGEST_MESSAGE = 900


class Toast(QFrame):
    """An error stays until it is dismissed, and what comes meanwhile waits its turn."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._parent = parent
        self._shows_error = False
        self._waiting: list[tuple[str, bool]] = []
        self._icon, self.text = glyph("info"), label("", wrap=True, selectable=True)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.dismiss)
        close = tool_button("x", "Dismiss", self.dismiss)
        styled(self, "toast").setLayout(row(self._icon, self.text, close, spacing=10, margins=(14, 8, 8, 8)))
        parent.installEventFilter(self)
        self.hide()

    def tell(self, text: str, is_error: bool = False) -> None:
        text = text if len(text) <= LONGEST_MESSAGE else f"{text[:LONGEST_MESSAGE]}…"
        if not text or self._shows_error:
            if text and text != self.text.text() and (text, is_error) not in self._waiting:
                self._waiting = [*(each for each in self._waiting if each[1]), (text, is_error)]
            return
        self._shows_error = is_error
        set_icon(self._icon, *(("circle-alert", "danger") if is_error else ("info", "accent")))
        self.text.setText(text)
        self.text.setFixedWidth(min(self.text.fontMetrics().horizontalAdvance(text) + 4, TEXT_WIDTH))
        self.show()
        self._place()
        self._timer.stop()
        if not is_error:
            self._timer.start(3000 + 60 * len(text))
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))

    def dismiss(self) -> None:
        self._shows_error = False
        self.hide()
        if self._waiting:
            self.tell(*self._waiting.pop(0))

    def clear(self) -> None:
        self._waiting.clear()
        self.dismiss()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _place(self) -> None:
        self.resize(self.text.width() + 84, max(self.text.heightForWidth(self.text.width()), 26) + 18)
        self.move((self._parent.width() - self.width()) // 2, self._parent.height() - self.height() - 116)
        self.raise_()


class DropTarget(QFrame):
    """It covers the window during a drag, so no text field takes a file for its path."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._message = EmptyState("file-plus", "Drop to add", "")
        styled(self, "drop").setLayout(row(self._message))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.hide()

    def cover(self, widget: QWidget, destination: str) -> None:
        self._message.body.setText(destination)
        self.setGeometry(widget.geometry().adjusted(12, 12, -12, -12))
        self.show()
        self.raise_()
