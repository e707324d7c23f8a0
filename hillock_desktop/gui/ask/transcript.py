"""The scrolling column of questions and what came of them."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressBar, QScrollArea, QWidget

from hillock_desktop.domain.conversations import WITHDRAWN, Turn
from hillock_desktop.gui.ask.each import EachTable
from hillock_desktop.gui.ask.reply import ReplyView
from hillock_desktop.gui.ask.welcome import SampleQuestions
from hillock_desktop.gui.kit.widgets import STRETCH, button, centred, clear, column, glyph, label, panel, row
from hillock_desktop.gui.workspace import Workspace

COLUMN_WIDTH = 700
BUBBLE_WIDTH = 400
TURNS_AT_ONCE = 8


class TurnView(QWidget):
    """A question, and beneath it one `outcome`: first a sign of work, then a reply, a table or a message."""

    def __init__(self, question: str) -> None:
        super().__init__()
        self.question = question
        text = label(question, "question", wrap=True, selectable=True)
        text.ensurePolished()
        text.setFixedWidth(min(text.fontMetrics().horizontalAdvance(question[:200]) + 4, BUBBLE_WIDTH))
        self._body = column()
        self.setLayout(column(row(STRETCH, panel(row(text, margins=(14, 9, 12, 9)), "bubble")), self._body, spacing=14))
        self.outcome: QWidget | None = None

    def show_outcome(self, widget: QWidget) -> None:
        clear(self._body)
        self.outcome = widget
        self._body.addWidget(widget)

    def show_waiting(self) -> None:
        bar = QProgressBar(maximum=0, textVisible=False)
        bar.setAccessibleName("Working")
        bar.setFixedWidth(48)
        self.show_outcome(panel(row(bar, label("Looking for evidence…", "muted"), STRETCH, spacing=10)))

    def show_message(self, text: str, icon: str = "info", role: str = "muted") -> None:
        layout = row(spacing=9, margins=12)
        layout.addWidget(glyph(icon, "danger" if role == "error" else "muted"), 0, Qt.AlignmentFlag.AlignTop)
        layout.addWidget(label(text, role, wrap=True, selectable=True), 1)
        self.show_outcome(panel(layout, "well"))


class Transcript(QScrollArea):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._unshown: list[Turn] = []
        self._followed: TurnView | None = None
        self.turns: list[TurnView] = []
        self.earlier = button("Show earlier questions", self._show_earlier, icon="history", role="quiet")
        self._column = column(spacing=26)
        self.to_try = SampleQuestions()
        self.to_try.setContentsMargins(0, 20, 0, 0)
        self._content = panel(
            column(row(STRETCH, self.earlier, STRETCH), self._column, self.to_try, STRETCH, spacing=0)
        )
        self.earlier.hide()
        self._page = centred(self._content, COLUMN_WIDTH)
        self.setWidget(panel(self._page))
        self.setWidgetResizable(True)
        self.setAccessibleName("Conversation")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        bar = self.verticalScrollBar()
        bar.rangeChanged.connect(self._make_room_for_bar)
        bar.rangeChanged.connect(self._follow)
        self._make_room_for_bar()
        bar.actionTriggered.connect(self.let_go)

    def add(self, question: str) -> TurnView:
        turn = self._followed = TurnView(question)
        self.turns.append(turn)
        self._column.addWidget(turn)
        return turn

    def show_saved(self, turns: list[Turn], keep: list[TurnView]) -> None:
        """Replace what is shown, but for the questions in `keep`, which are still being answered."""
        for view in keep:
            self._column.removeWidget(view)
        clear(self._column)
        self.turns, self._unshown = list(keep), list(turns)
        for view in keep:
            self._column.addWidget(view)
        self._show_earlier()
        self._followed = self.turns[-1] if self.turns else None

    def let_go(self) -> None:
        self._followed = None

    def _make_room_for_bar(self) -> None:
        """The scroll bar takes its width from the margin, so the column stays in line with the question box."""
        bar = self.verticalScrollBar()
        self._page.setContentsMargins(24, 20, 24 - (bar.sizeHint().width() if bar.maximum() else 0), 16)

    def _follow(self) -> None:
        """Keep the newest question in sight, with as much of its reply as fits, until the user scrolls."""
        if self._followed:
            self._page.activate()
            self.verticalScrollBar().setValue(self._content.y() + self._followed.y() - 16)

    def _show_earlier(self) -> None:
        self.let_go()
        self._unshown, shown = self._unshown[:-TURNS_AT_ONCE], self._unshown[-TURNS_AT_ONCE:]
        for place, turn in enumerate(shown):
            view = TurnView(turn.question)
            if not turn.responses:
                view.show_message(WITHDRAWN, "eraser")
            elif turn.responses[0].document:
                table = EachTable(self._workspace, turn.question)
                for response in turn.responses:
                    table.add(response)
                view.show_outcome(table)
            else:
                view.show_outcome(ReplyView(self._workspace, turn.responses[0].reply))
            self.turns.insert(place, view)
            self._column.insertWidget(place, view)
        self.earlier.setVisible(bool(self._unshown))
