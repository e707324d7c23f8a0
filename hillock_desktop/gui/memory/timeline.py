"""The Timeline view: notes and the dated sentences of documents, by when things happened."""

from collections.abc import Sequence
from datetime import timedelta

from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from hillock_desktop.domain.memories import Memory, MemoryKind, Period
from hillock_desktop.gui.kit.theme import colors
from hillock_desktop.gui.kit.widgets import STRETCH, EmptyState, column, header, label, row, search_box
from hillock_desktop.gui.memory.cards import CardColumn, MemoryCard
from hillock_desktop.gui.workspace import Page, Workspace

Entry = tuple[Memory, int | None]  # with the sentence that holds the date

_DATE_WIDTH = 56
_RAIL = _DATE_WIDTH + 15
_INDENT = _RAIL + 15


class TimelinePage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.search = search_box("A time or a subject: the roof since 2022")
        self.search.setFixedWidth(320)
        self.first_focus = self.search
        self.cards: CardColumn[Entry] = CardColumn(
            workspace, "Timeline", self._build, EmptyState("calendar-clock", "", "")
        )
        self.setLayout(column(header("Timeline", self.search), self.cards, spacing=0))
        self._pause = QTimer(self, interval=200, singleShot=True)
        self._pause.timeout.connect(self._search_changed)
        self.search.textChanged.connect(lambda: self._pause.start())
        self.search.returnPressed.connect(self._search_changed)
        workspace.scope_changed.connect(self.search.clear)
        workspace.scope_changed.connect(self.cards.blank)

    def focus_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def refresh(self) -> None:
        engine, view, cue = self.workspace.engine, self.workspace.view, self.search.text().strip()
        self.cards.empty.title.setText("Nothing from that time" if cue else "Nothing is dated yet")
        invitation = "Write a note or add a document. Whatever has a date appears here, at the time that it happened."
        self.cards.empty.body.setText("Try a longer period, or leave out the subject." if cue else invitation)
        self.cards.load(lambda limit: engine.memory.timeline(view, cue, limit=limit))

    def _search_changed(self) -> None:
        self._pause.stop()
        self.cards.start_over()
        self.refresh()

    def _build(self, entries: Sequence[Entry]) -> list[QWidget]:
        years: dict[int, list[QWidget]] = {}
        for memory, sentence_id in entries:
            if when := memory.happened:
                card = MemoryCard(self.workspace, memory._replace(happened=None), sentence_id=sentence_id)
                years.setdefault(when.start.year, []).append(_Stop(when, card))
        return [_Year(year, stops) for year, stops in years.items()]


class _Stop(QWidget):
    """A date, a dot on the rail, and a card. A note's dot is filled."""

    def __init__(self, when: Period, card: MemoryCard) -> None:
        super().__init__()
        self._is_note = card.memory.id.kind is MemoryKind.NOTE
        date = label(_short(when), "caption")
        date.setFixedWidth(_DATE_WIDTH)
        date.setAlignment(Qt.AlignmentFlag.AlignRight)
        card.setAccessibleName(f"{when}, {card.accessibleName()}")
        layout = row(column(11, date, STRETCH, spacing=0), card, spacing=_INDENT - _DATE_WIDTH, margins=(0, 4, 0, 4))
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def paintEvent(self, event: QPaintEvent) -> None:
        scheme = colors()
        with QPainter(self) as painter:
            painter.fillRect(_RAIL - 1, 0, 2, self.height(), QColor(scheme.border))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(scheme.accent), 1.6))
            painter.setBrush(QColor(scheme.accent if self._is_note else scheme.surface))
            painter.drawEllipse(QPointF(_RAIL, 23), 4, 4)


class _Year(QWidget):
    def __init__(self, year: int, stops: list[QWidget]) -> None:
        super().__init__()
        title = label(str(year), "heading")
        title.setFixedWidth(_DATE_WIDTH)
        title.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.setLayout(column(title, 4, *stops, spacing=0, margins=(0, 4, 0, 0)))


def _short(when: Period) -> str:
    """Within its year's heading."""
    length = when.end - when.start
    if length >= timedelta(days=365):
        return ""
    if length > timedelta(days=31):
        return f"{when.start:%b}–{when.end - timedelta(days=1):%b}"
    return f"{when.start:%b}" if length >= timedelta(days=28) else f"{when.start.day} {when.start:%b}"
