"""The About box."""

from PySide6.QtWidgets import QTextBrowser, QWidget

from hillock_desktop import __version__
from hillock_desktop.domain.locations import resources
from hillock_desktop.gui.kit.dialogs import Dialog


class AboutDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        self.notices = QTextBrowser()
        self.notices.setAccessibleName("Licences")
        self.notices.setOpenLinks(False)
        self.notices.setMarkdown((resources() / "NOTICES.md").read_text(encoding="utf-8"))
        self.notices.setFixedHeight(340)
        body = (
            "Answers from your documents with the sentence that proves them, or says that it does not know. "
            "It is free software under the MIT licence, and an independent implementation of ideas from "
            "Roan de Jager’s Hillock and from HEBBS."
        )
        super().__init__(
            parent, f"Hillock Desktop {__version__}", body, self.notices, verb="Close", cancel="", width=680
        )
