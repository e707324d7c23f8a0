"""A memory as a card, and a scrolling column of cards that grows a page at a time."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QStackedWidget, QWidget

from hillock_desktop.domain.memories import Memory, MemoryId, MemoryKind
from hillock_desktop.gui.kit.cards import LinkCard
from hillock_desktop.gui.kit.widgets import (
    STRETCH,
    ElidedLabel,
    EmptyState,
    button,
    centred,
    clear,
    column,
    glyph,
    label,
    row,
    scrolling,
    tooltip,
)
from hillock_desktop.gui.workspace import Workspace

T = TypeVar("T")

PAGE_LENGTH = 30
WIDTH = 760
_SCROLL_BAR = 11
_SHOWN_CHARACTERS = 600
_ICONS = {MemoryKind.NOTE: "sticky-note", MemoryKind.PASSAGE: "file-text", MemoryKind.INSIGHT: "lightbulb"}


class MemoryCard(LinkCard):
    """Pressing it opens its source. An insight has none, so it looks unlike evidence and is marked as derived."""

    def __init__(
        self, workspace: Workspace, memory: Memory, *tools: QWidget, remark: str = "", sentence_id: int | None = None
    ) -> None:
        self.memory = memory
        is_derived = memory.id.kind is MemoryKind.INSIGHT
        details = "  ·  ".join(phrase for phrase in memory.details if phrase != memory.document)
        caption = ElidedLabel(details, "caption", yields=True)
        caption.setToolTip(tooltip(f"{memory.id}  {details}"))
        icon = glyph(_ICONS[memory.id.kind], "warm" if is_derived else "accent", 14)
        heading = row(icon, ElidedLabel(memory.document or "Insight", "source"), spacing=6)
        heading.addWidget(caption, 1)
        if is_derived:
            heading.addWidget(label("Derived", "badge-warm"))
        elif memory.importance > 0.7:
            heading.addWidget(label("Important", "badge-accent"))
        for tool in tools:
            heading.addWidget(tool)
        heading.addStrut(24)
        text = memory.text if len(memory.text) <= _SHOWN_CHARACTERS else f"{memory.text[:_SHOWN_CHARACTERS]} …"
        body = column(
            heading, label(text, "muted" if memory.withdrawn else "", wrap=True), spacing=3, margins=(12, 6, 8, 11)
        )
        if remark:
            body.addSpacing(2)
            body.addWidget(label(remark, "eyebrow", wrap=True))
        body.addStretch(1)
        self._body = body
        super().__init__(body, f"{memory.document or 'Insight'}: {text}", "near-card" if is_derived else "link-card")
        self.pressed.connect(lambda: open_source(workspace, memory.sources[0] if is_derived else memory, sentence_id))

    def add_line(self, line: QLayout) -> None:
        self._body.insertLayout(self._body.count() - 1, line)


def open_source(workspace: Workspace, memory: Memory | MemoryId, sentence_id: int | None = None) -> None:
    engine, view = workspace.engine, workspace.view

    def cite() -> object:
        return engine.memory.citation(
            engine.memory.get(memory, view) if isinstance(memory, MemoryId) else memory, sentence_id
        )

    workspace.run(workspace, cite, workspace.open_citation.emit, key="memory source")


class CardColumn(QStackedWidget, Generic[T]):
    """Shows what a query returns, or its empty state. Cards are rebuilt only when the items have changed."""

    def __init__(
        self, workspace: Workspace, name: str, build: Callable[[Sequence[T]], list[QWidget]], empty: EmptyState
    ) -> None:
        super().__init__()
        self._workspace, self._build, self.empty = workspace, build, empty
        self._query: Callable[[int], Sequence[T]] = lambda _: ()
        self._limit = PAGE_LENGTH
        self.items: Sequence[T] = ()
        self._cards = column()
        self.more = button("Show more", self._show_more, role="quiet")
        content, frame = QWidget(), QWidget()
        content.setLayout(column(self._cards, row(STRETCH, self.more, STRETCH), STRETCH))
        frame.setLayout(centred(content, WIDTH, (20, 14, 20 - _SCROLL_BAR, 20)))
        self._area = scrolling(frame, name)
        # Always there, so that the cards stay in line with what stands above them.
        self._area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        bar = self._area.verticalScrollBar()
        bar.setStyleSheet("QScrollBar::handle:disabled { background: transparent; }")
        bar.setEnabled(False)
        bar.rangeChanged.connect(lambda _, most: bar.setEnabled(most > 0))
        self.addWidget(self._area)
        self.addWidget(empty)
        self.more.hide()

    def load(self, query: Callable[[int], Sequence[T]], failed: Callable[[Exception], None] | None = None) -> None:
        """`query` runs on a worker, and is told how many items are wanted."""
        self._query, wanted = query, self._limit + 1
        self._workspace.run(self, lambda: query(wanted), self._show, failed, key="cards")

    def start_over(self) -> None:
        """For another scope or search, whose first page should not wait behind the cards of the last."""
        self._limit = PAGE_LENGTH
        self._area.verticalScrollBar().setValue(0)

    def blank(self) -> None:
        self.start_over()
        self._show(())
        self.setCurrentWidget(self._area)

    def _show_more(self) -> None:
        self._limit += PAGE_LENGTH
        self.load(self._query)

    def _show(self, found: Sequence[T]) -> None:
        self.more.setVisible(len(found) > self._limit)
        self.setCurrentWidget(self._area if found else self.empty)
        if (items := list(found[: self._limit])) != self.items:
            self.items = items
            clear(self._cards)
            for card in self._build(items):
                self._cards.addWidget(card)
