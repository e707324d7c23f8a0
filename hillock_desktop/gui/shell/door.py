"""What the window shows while no vault is open."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from hillock_desktop.gui.kit.dialogs import field
from hillock_desktop.gui.kit.icons import app_icon
from hillock_desktop.gui.kit.widgets import STRETCH, Slot, button, centred, column, label, panel, row


class Door(QWidget):
    """Asks for the passphrase of a `locked` vault; otherwise says what is wrong."""

    unlock = Signal(str)

    def __init__(self, path: Path, trouble: str, open_other: Slot, create: Slot, *, locked: bool) -> None:
        super().__init__()
        emblem = label()
        emblem.setPixmap(app_icon().pixmap(52, 52))
        title = label(f"“{path.stem}” is locked" if locked else "The vault cannot be opened", "hero", wrap=True)
        self.message = label(
            trouble or "Type its passphrase to open it.", "error" if locked and trouble else "muted", wrap=True
        )
        for widget in (emblem, title, self.message):
            widget.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.passphrase = field("Passphrase", secret=True)
        self.passphrase.returnPressed.connect(self._submit)
        self.open = button("Unlock" if locked else "Try again", self._submit, role="primary")
        others = row(
            STRETCH,
            button("Open another vault…", open_other, role="quiet"),
            button("New vault…", create, role="quiet"),
            STRETCH,
        )
        content = panel(column(emblem, 4, title, self.message, 10, self.passphrase, self.open, 6, others))
        self.setLayout(column(STRETCH, centred(content, 360), STRETCH, margins=(20, 20, 20, 60)))
        self.passphrase.setVisible(locked)
        self.first_focus = self.passphrase if locked else self.open

    def _submit(self) -> None:
        self.unlock.emit(self.passphrase.text())
