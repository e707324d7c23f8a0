"""Work that the user waits for, behind a dialog with its progress."""

import threading
from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from hillock_desktop.domain.errors import Cancelled, describe
from hillock_desktop.gui.kit.bridge import Bridge
from hillock_desktop.gui.kit.dialogs import Dialog
from hillock_desktop.gui.kit.widgets import ElidedLabel

T = TypeVar("T")


class Task(QObject):
    """The worker's end of a progress bar and a Stop button."""

    progressed = Signal(str, float, float)

    def __init__(self) -> None:
        super().__init__()
        self.cancel = threading.Event()

    def report(self, doing: str, done: float, total: float) -> None:
        if self.cancel.is_set():
            raise Cancelled("Stopped.")
        self.progressed.emit(doing, done, total)


class ProgressBar(QProgressBar):
    def __init__(self) -> None:
        super().__init__(maximum=0, textVisible=False)
        self.setAccessibleName("Progress")

    def show_share(self, done: float, total: float) -> None:
        """Without a total it only shows that work goes on."""
        self.setMaximum(1000 if total else 0)
        self.setValue(round(1000 * done / total) if total else 0)


class TaskDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, task: Task | None = None) -> None:
        self._task = task
        self._running = True
        self.doing, self.bar = ElidedLabel("Working…", "caption"), ProgressBar()
        super().__init__(parent, title, "", self.doing, self.bar, verb="", cancel="Stop" if task else "")
        if task:
            task.progressed.connect(self._show_progress, Qt.ConnectionType.QueuedConnection)

    def run(self, bridge: Bridge, work: Callable[[], T], then: Callable[[T], Any] | None = None) -> None:
        def done(result: T) -> None:
            self.accept()
            if then:
                then(result)

        bridge.closing.connect(self.reject)
        self.open()
        bridge.run(self, work, done, self._fail, lane="long")

    def reject(self) -> None:
        if self._task:
            self._task.cancel.set()
        if self._task or not self._running:
            super().reject()

    def _show_progress(self, doing: str, done: float, total: float) -> None:
        self.doing.setText(f"{doing} · {done / total:.0%}" if total else doing)
        self.bar.show_share(done, total)

    def _fail(self, error: Exception) -> None:
        self._running = False
        self.doing.hide()
        self.bar.hide()
        self.cancel.setText("Close")
        self.cancel.show()
        self.complain(describe(error))
