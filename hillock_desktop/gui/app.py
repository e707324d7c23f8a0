"""Starts the window."""

import signal
import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import cast

from PySide6.QtCore import QEvent, QObject, QSettings, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from hillock_desktop.domain.locations import data_folder
from hillock_desktop.gui.shell.collector import take_over_collection
from hillock_desktop.gui.shell.instance import Instance


class _OpenWith(QObject):
    """macOS sends the files of "Open with" as events, not as arguments."""

    opened = Signal(object)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.opened.emit([Path(event.file())])
        return False


def run(vault_path: Path | None = None, files: Sequence[Path] = ()) -> int:
    app = cast(QApplication, QApplication.instance() or QApplication(["hillock"]))
    take_over_collection(app)
    app.setApplicationName("Hillock")
    app.setDesktopFileName("hillock")
    with suppress(OSError):  # the window then says why its vault cannot be opened
        data_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    # Qt's file dialogs remember the folders that were visited. That belongs with the rest, such as on a USB stick.
    QSettings.setPath(QSettings.Format.NativeFormat, QSettings.Scope.UserScope, str(data_folder()))
    with closing(Instance()) as instance:
        if instance.hand_over(list(files), vault_path):
            return 0
        if getattr(sys, "frozen", False):
            from hillock_desktop.gui import splash

            splash.show(app)
        from hillock_desktop.gui.shell.window import MainWindow

        window = MainWindow(vault_path)
        window.show()
        window.receive(files)
        if sys.platform == "darwin":
            app.installEventFilter(open_with := _OpenWith(app))
            open_with.opened.connect(window.receive)
        instance.summoned.connect(window.receive)
        instance.summoned.connect(window.come_forward)
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: window.close())
        return app.exec()
