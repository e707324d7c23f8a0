"""What a conversation shows before its first question."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from hillock_desktop.domain.documents import Document, Stage
from hillock_desktop.domain.locations import resources
from hillock_desktop.gui.kit.cards import QuestionCard
from hillock_desktop.gui.kit.icons import app_icon
from hillock_desktop.gui.kit.widgets import STRETCH, button, centred, column, label, panel, row
from hillock_desktop.gui.workspace import Workspace

SAMPLE = resources() / "sample" / "Larkspur briefing.pdf"
ANSWERED = (
    "Who designed the Petrel turbine?",
    "How soon must invoices be paid?",
    "Where was the founder of Larkspur Tidal born?",
)
REFUSED = "Who acquired Larkspur Tidal?"


class SampleQuestions(QWidget):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.cards = [*map(QuestionCard, ANSWERED), QuestionCard(REFUSED, "will be refused")]
        for card in self.cards:
            card.pressed.connect(lambda card=card: self.chosen.emit(card.question))
        self.setLayout(column(label("QUESTIONS TO TRY", "eyebrow"), *self.cards, spacing=6))

    def show_rest(self, asked: Sequence[str]) -> None:
        """Those still to try, for as long as the user has asked nothing else."""
        offered = {card.question for card in self.cards}
        self.setVisible(bool(asked) and set(asked) < offered)
        for card in self.cards:
            card.setHidden(card.question in asked)


class Welcome(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        emblem = label()
        emblem.setPixmap(app_icon().pixmap(52, 52))
        self.title, self.body = label("", "hero"), label("", "muted", wrap=True)
        for widget in (emblem, self.title, self.body):
            widget.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.add = button("Add documents", workspace.add_files.emit, icon="plus", role="primary")
        self.sample = button("Try the sample", lambda: workspace.add_paths.emit([SAMPLE]), icon="sparkles")
        self._start = panel(row(STRETCH, self.add, self.sample, STRETCH))
        self.to_try = SampleQuestions()
        content = panel(column(emblem, 4, self.title, self.body, 12, self._start, self.to_try))
        self.setLayout(column(STRETCH, centred(content, 440), STRETCH, margins=20))
        self._start.hide()
        self.to_try.hide()

    def show_documents(self, files: Sequence[Document], has_notes: bool) -> None:
        promise = "Every answer comes with the sentence that proves it. Where there is none, Hillock says so."
        readable = [each.name for each in files if each.stage > Stage.QUEUED]
        reading = any(each.stage is Stage.QUEUED and not each.error for each in files)
        if readable or has_notes:
            self.title.setText("Ask your documents")
            self.body.setText(promise)
        elif reading:
            self.title.setText("Reading…")
            self.body.setText("You can ask a document as soon as its text is in.")
        else:
            self.title.setText("Drop your documents here")
            self.body.setText(f"PDFs, scans, Office files or whole folders. They stay on this computer. {promise}")
        self._start.setVisible(not (readable or has_notes or reading))
        self.to_try.setVisible(SAMPLE.name in readable)
