"""One reply: the answer first, then what proves it."""

from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QBoxLayout, QLayout, QWidget

from hillock_desktop.domain.conversations import NOT_AN_ANSWER, with_citations
from hillock_desktop.domain.replies import Citation, Reply, Status
from hillock_desktop.gui.ask.why import WhyPanel
from hillock_desktop.gui.kit.cards import CitationCard, QuestionCard
from hillock_desktop.gui.kit.widgets import STRETCH, button, column, glyph, label, panel, row, scroll_into_view
from hillock_desktop.gui.workspace import Workspace

VERDICTS = {
    Status.ANSWERED: ("badge-check", "accent", "VERIFIED"),
    Status.CONFLICT: ("git-compare-arrows", "warm", "SOURCES DISAGREE"),
    Status.AMBIGUOUS: ("split", "warm", "WHICH ONE?"),
    Status.REFUSED: ("circle-slash", "muted", "NO ANSWER"),
}
# The roles of citations that belong with the one before.
SUPPORTING = ("", "name", "header", "scale", "exception", "related")
SHORT_ANSWER = 170  # characters; longer ones are set as prose
WORDED = "Worded by the local language model, and checked against the quotes."


class ReplyView(QWidget):
    def __init__(self, workspace: Workspace, reply: Reply) -> None:
        super().__init__()
        self._workspace = workspace
        self.reply = reply
        self.cards: list[CitationCard] = []
        self.offers: list[QuestionCard] = []
        self.why_panel: WhyPanel | None = None
        icon, color, verdict = VERDICTS[reply.status]
        text = headline(reply)
        is_short = len(text) <= SHORT_ANSWER and reply.status is not Status.CONFLICT
        self.text = label(text, "answer" if is_short else "prose", wrap=True, selectable=True)
        self.stop = button("Stop wording", icon="circle-stop", role="quiet")
        self._layout = column(row(glyph(icon, color, 14), label(verdict, "eyebrow"), STRETCH, spacing=5), self.text)
        self.setLayout(self._layout)
        for remark, role in (
            (reply.reason, "muted"),
            (reply.read_as and f"Read as: {reply.read_as}", "caption"),
            (WORDED if reply.worded else reply.notice, "caption"),
        ):
            if remark:
                self._layout.addWidget(label(remark, role, wrap=True, selectable=True))
        self._layout.addSpacing(3)
        self._layout.addLayout(self._sides() if reply.status is Status.CONFLICT else self._evidence())
        if reply.closest:
            self._layout.addSpacing(5)
            self._layout.addWidget(label(NOT_AN_ANSWER.upper(), "eyebrow"))
            self._layout.addLayout(column(*(self._card(each, near=True) for each in reply.closest), spacing=6))
        self._layout.addLayout(self._offers(reply.choices))
        self._why_slot = column()
        self._layout.addLayout(self._actions())
        self._layout.addLayout(self._why_slot)
        self._layout.addLayout(self._offers(reply.suggestions))
        self.stop.hide()
        if self.cards:
            workspace.expect_citation.emit(self.cards[0].citation)

    def _evidence(self) -> QLayout:
        hops = _grouped(self.reply.citations)
        if len(hops) < 2:
            return column(*map(self._card, self.reply.citations), spacing=6)
        layout = column(spacing=6, margins=(0, 4, 0, 0))
        for number, (name, citations) in enumerate(hops, 1):
            step = row(label(str(number), "badge-accent"))
            step.addWidget(label(name, "muted", wrap=True), 1)
            layout.addLayout(step)
            layout.addLayout(column(*map(self._card, citations), spacing=6, margins=(28, 0, 0, 4)))
        return layout

    def _sides(self) -> QLayout:
        sides = _grouped(self.reply.citations)
        layout = row(margins=(0, 4, 0, 0)) if len(sides) == 2 else column()
        for value, citations in sides:
            side = column(label(value, "strong", wrap=True), *map(self._card, citations), spacing=6, margins=8)
            side.setAlignment(Qt.AlignmentFlag.AlignTop)
            layout.addWidget(panel(side, "notice-warm"), 1)
        return layout

    def _card(self, citation: Citation, near: bool = False) -> CitationCard:
        note = citation.role if citation.role in SUPPORTING else ""
        previous = self.cards[-1].citation if self.cards else None
        brief = note in ("header", "scale") and previous is not None and previous.document_id == citation.document_id
        card = self._workspace.linked(CitationCard(citation, near=near, note=note, brief=brief))
        self.cards.append(card)
        return card

    def _offers(self, questions: tuple[str, ...]) -> QBoxLayout:
        cards = [QuestionCard(question) for question in questions]
        for card in cards:
            card.pressed.connect(lambda card=card: self._workspace.ask.emit(card.question))
        self.offers += cards
        return column(*cards, spacing=4)

    def _actions(self) -> QBoxLayout:
        self.copy = button("Copy with citation", self._copy, icon="copy", role="quiet")
        self.why = button("Why?", self._toggle_why, icon="gauge", role="quiet")
        self.why.setCheckable(True)
        entities = self.reply.entities
        graph = button(
            "Show in graph", lambda: self._workspace.show_entities.emit(entities), icon="waypoints", role="quiet"
        )
        layout = row(self.copy, self.why, graph, self.stop, STRETCH, spacing=2)
        for widget, wanted in ((self.copy, self.reply.has_answer), (graph, entities)):
            if not wanted:
                widget.hide()
        return layout

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(with_citations(self.reply))
        self._workspace.notify.emit("Copied, with its citation.")

    def _toggle_why(self) -> None:
        if self.why_panel is None:
            self.why_panel = WhyPanel(self.reply)
            self._why_slot.addWidget(self.why_panel)
        self.why_panel.setVisible(self.why.isChecked())
        if self.why.isChecked():
            scroll_into_view(self.why_panel)


def headline(reply: Reply) -> str:
    """Where the text only repeats the quotes and hops that stand beneath it, the answering words alone."""
    if reply.status is not Status.ANSWERED or reply.worded or not reply.answer:
        return reply.text
    rest = reply.text
    beneath = [text for each in reply.citations for text in (each.quote, each.role) if text not in SUPPORTING]
    for text in sorted(beneath, key=len, reverse=True):
        rest = rest.replace(text, "")
    if rest.strip(" .:\n“”").casefold() not in ("", reply.answer.casefold()):
        return reply.text
    return reply.answer.capitalize() if reply.answer in ("yes", "no") else reply.answer


def _grouped(citations: tuple[Citation, ...]) -> list[tuple[str, list[Citation]]]:
    """The hops of a chain or the sides of a conflict, each under its role."""
    named, role = [], next((each.role for each in citations if each.role not in SUPPORTING), "")
    for citation in citations:
        role = role if citation.role in SUPPORTING else citation.role
        named.append((role, citation))
    return [(role, [citation for _, citation in group]) for role, group in groupby(named, key=lambda pair: pair[0])]
