"""The card over the canvas that tells of the selected entity or link."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QMenu, QWidget

from hillock_desktop.domain.documents import View
from hillock_desktop.domain.facts import Entity, Fact, FactRow, Profile
from hillock_desktop.domain.replies import Citation
from hillock_desktop.gui.facts.editing import Editor
from hillock_desktop.gui.facts.wording import notes, statement
from hillock_desktop.gui.graph.picture import Link
from hillock_desktop.gui.kit.cards import CitationCard, LinkCard
from hillock_desktop.gui.kit.widgets import (
    STRETCH,
    ElidedLabel,
    button,
    column,
    counted,
    glyph,
    label,
    row,
    scrolling,
    styled,
    tool_button,
)
from hillock_desktop.gui.workspace import Workspace

_FACTS_SHOWN = 20
_QUOTES_SHOWN = 3


class Inspector(QFrame):
    closed = Signal()
    filled = Signal()
    expand = Signal(object)  # an entity's id
    visit = Signal(object)  # an entity's id

    def __init__(self, parent: QWidget, workspace: Workspace, view: Callable[[], View]) -> None:
        super().__init__(parent)
        self._workspace, self._view = workspace, view
        self._editor = Editor(self, workspace)
        self._shown: object = None
        self.title, self.caption = label("", "title", wrap=True, selectable=True), label("", "caption", wrap=True)
        self._top = row(spacing=4, margins=(14, 12, 8, 0))
        self._top.addLayout(column(self.title, self.caption, spacing=2), 1)
        self._top.addLayout(column(tool_button("x", "Close", self.closed.emit), STRETCH))
        self._body = column()
        self._area = scrolling(QWidget(), "Details")
        self._area.setStyleSheet("QScrollArea { background: transparent; }")
        styled(self, "card").setLayout(layout := column(self._top, self._area, spacing=8, margins=1))
        layout.setStretch(1, 1)
        self.setAccessibleName("Selection")
        self.hide()

    def wanted_height(self, width: int) -> int:
        return self._top.heightForWidth(width - 2) + self._body.totalHeightForWidth(width - 14) + 12

    def show_entity(self, entity: Entity) -> None:
        graph, view = self._workspace.engine.graph, self._view()
        work = partial(graph.inspect, entity.id, view, _FACTS_SHOWN)
        # It fails only if the entity has just gone, and the next picture then closes this card.
        self._workspace.run(self, work, self._fill_entity, lambda _: None, key="details")

    def show_link(self, link: Link, first: Entity, second: Entity) -> None:
        graph, view = self._workspace.engine.graph, self._view()

        def work() -> list[list[Citation]]:
            return [graph.citations(fact, view) for fact in link.facts]

        self._workspace.run(self, work, partial(self._fill_link, link, first, second), key="details")

    def dismiss(self) -> None:
        self._workspace.run(self, lambda: None, key="details")  # supersedes a load that is under way
        self._shown = None
        self.hide()

    def _begin(self, shown: object, title: str, caption: str) -> bool:
        """False if the card shows this already: rebuilding it would lose the focus and the scroll position."""
        if shown == self._shown:
            return False
        self._shown = shown
        self.title.setText(title)
        self.caption.setText(caption)
        self._body = column(spacing=6, margins=(14, 2, 14, 14))
        return True

    def _end(self) -> None:
        self._body.addStretch(1)
        content = QWidget()
        content.setLayout(self._body)
        self._area.setWidget(content)
        content.setAutoFillBackground(False)
        self.show()
        self.filled.emit()

    def _fill_entity(self, profile: Profile) -> None:
        entity = profile.entity
        counts = counted(entity.facts, "fact"), counted(len(entity.documents), "document")
        if not self._begin(profile, entity.name, " · ".join((entity.kind.value.capitalize(), *counts))):
            return
        more = tool_button("ellipsis", "Merge or split")
        more.setMenu(self._editor.entity_actions(QMenu(more), entity.id, entity.name))
        question = f"{'Who' if entity.kind == 'person' else 'What'} is {entity.name}?"
        expand = button("Expand", lambda: self.expand.emit(entity.id), icon="git-fork")
        ask = button("Ask", lambda: self._workspace.ask.emit(question), icon="message-square")
        self._body.addLayout(row(expand, ask, STRETCH, more, spacing=6))
        if profile.aliases:
            self._body.addWidget(label(f"Also called {', '.join(profile.aliases[:6])}", "caption", wrap=True))
        if profile.synapses:
            self._heading("Asked about with")
        for partner, weight in profile.synapses[:4]:
            line = row(glyph("zap", "warm", 13), ElidedLabel(partner.name), STRETCH, margins=(10, 6, 10, 6))
            line.addWidget(label(f"{weight:.2f}", "badge-warm"))
            card = LinkCard(line, f"{partner.name}, synapse {weight:.2f}")
            card.pressed.connect(partial(self.visit.emit, partner.id))
            self._body.addWidget(card)
        if profile.facts:
            self._heading("Facts" if entity.facts <= _FACTS_SHOWN else f"First {len(profile.facts)} facts")
        for fact_row in profile.facts:
            self._body.addWidget(self._fact_card(fact_row, entity))
        self._end()

    def _fact_card(self, fact_row: FactRow, entity: Entity) -> LinkCard:
        fact = fact_row.fact
        text = statement(replace(fact, subject="") if fact.subject_id == entity.id else fact)
        source = fact_row.document + (f", p. {fact_row.page}" if fact_row.page else "")
        caption = ElidedLabel(" · ".join(filter(None, (notes(fact), source))), "caption")
        card = LinkCard(column(label(text, wrap=True), caption, spacing=2, margins=(10, 7, 10, 7)), fact.text)
        card.pressed.connect(partial(self._editor.open_source, fact))
        return card

    def _fill_link(self, link: Link, first: Entity, second: Entity, cited: list[list[Citation]]) -> None:
        strength = f"Synapse {link.weight:.2f}" if link.weight else ""
        caption = " · ".join(filter(None, (counted(len(link.facts), "fact") if link.facts else "", strength)))
        if not self._begin((link, cited), f"{first.name} and {second.name}", caption):
            return
        if not link.facts:
            text = "No fact joins them. They came up together in answers, which ranks suggestions and proves nothing."
            self._body.addWidget(label(text, "muted", wrap=True))
        for fact, citations in zip(link.facts, cited, strict=True):
            self._add_evidence(fact, citations)
        self._end()

    def _add_evidence(self, fact: Fact, citations: list[Citation]) -> None:
        more = tool_button("ellipsis", "Correct or reject")
        more.setMenu(self._editor.fact_actions(QMenu(more), fact))
        line = row(margins=(0, 4, 0, 0))
        line.addWidget(label(statement(fact) + (f" ({notes(fact)})" if notes(fact) else ""), "strong", wrap=True), 1)
        line.addWidget(more)
        self._body.addLayout(line)
        for citation in citations[:_QUOTES_SHOWN]:
            card = CitationCard(citation)
            card.pressed.connect(partial(self._workspace.open_citation.emit, citation))
            self._body.addWidget(card)

    def _heading(self, text: str) -> None:
        self._body.addSpacing(6)
        self._body.addWidget(label(text, "eyebrow"))
