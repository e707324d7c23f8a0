"""Full-text search results."""

from PySide6.QtWidgets import QStackedWidget

from hillock_desktop.domain.documents import View
from hillock_desktop.domain.replies import Citation
from hillock_desktop.gui.kit.cards import CitationCard
from hillock_desktop.gui.kit.widgets import (
    STRETCH,
    EmptyState,
    centred,
    clear,
    column,
    counted,
    label,
    panel,
    scrolling,
)
from hillock_desktop.gui.workspace import Workspace

MOST_RESULTS = 200
AT_ONCE = 10  # cards are built as the user scrolls, so that typing never waits for them


class SearchResults(QStackedWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.citations: list[Citation] = []
        self.cards: list[CitationCard] = []
        self.summary, self._column = label("", "eyebrow"), column(spacing=6)
        content = centred(panel(column(self.summary, self._column, STRETCH)), 760, margins=(20, 16, 20, 16))
        self.area = scrolling(panel(content), "Search results")
        self.nothing = EmptyState(
            "search-x", "Nothing holds all those words", "Try fewer words, or look in another scope."
        )
        self.addWidget(self.nothing)
        self.addWidget(self.area)
        self.area.verticalScrollBar().valueChanged.connect(self._add_if_near_end)

    def look_up(self, typed: str, view: View) -> list[Citation]:
        """Call on a worker."""
        return self._workspace.engine.sources.search(typed, view, MOST_RESULTS)

    def show_citations(self, citations: list[Citation]) -> None:
        if citations == self.citations:
            return
        self.citations, self.cards = citations, []
        clear(self._column)
        best = "THE BEST " if len(citations) == MOST_RESULTS else ""
        self.summary.setText(best + counted(len(citations), "passage").upper())
        self.setCurrentWidget(self.area if citations else self.nothing)
        self._add(AT_ONCE * max(1, self.height() // 500))
        self.area.verticalScrollBar().setValue(0)
        if citations:
            self._workspace.expect_citation.emit(citations[0])

    def _add_if_near_end(self, value: int) -> None:
        if value and value > self.area.verticalScrollBar().maximum() - 120:
            self._add(AT_ONCE)

    def _add(self, count: int) -> None:
        for citation in self.citations[len(self.cards) : len(self.cards) + count]:
            card = self._workspace.linked(CitationCard(citation))
            self.cards.append(card)
            self._column.addWidget(card)
