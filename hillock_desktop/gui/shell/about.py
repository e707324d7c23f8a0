"""The About box."""

from PySide6.QtWidgets import QTextBrowser, QWidget

from hillock_desktop import __version__
from hillock_desktop.domain.locations import resources
from hillock_desktop.gui.kit.dialogs import Dialog
from hillock_desktop.gui.kit.theme import colors
from hillock_desktop.gui.kit.widgets import panel, row


def _rendered(markdown: str) -> str:
    """Qt's own Markdown takes no style sheet."""
    from markdown_it import MarkdownIt

    return str(MarkdownIt().enable("table").render(markdown))


class AboutDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        self.notices = QTextBrowser()
        self.notices.setAccessibleName("Licences")
        self.notices.setOpenLinks(False)
        self.notices.document().setDocumentMargin(8)
        self.notices.document().setDefaultStyleSheet(
            f"h1, h2 {{ font-size: medium; font-weight: 600; }} p, td, th, li {{ font-size: 12px; }}"
            f"td, th {{ padding: 3px 12px 3px 0; text-align: left; }} p, td, li {{ color: {colors().muted}; }}"
        )
        self.notices.setHtml(_rendered((resources() / "NOTICES.md").read_text(encoding="utf-8")))
        frame = panel(row(self.notices))
        frame.setFixedHeight(360)
        body = (
            "Answers from your documents with the sentence that proves them, or says that it does not know. "
            "It is free software under the MIT licence, and an independent implementation of ideas from "
            "Roan de Jager’s Hillock and from HEBBS."
        )
        super().__init__(parent, f"Hillock Desktop {__version__}", body, frame, verb="Close", cancel="", width=680)
