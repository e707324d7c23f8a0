"""Cards that are pressed like buttons but hold wrapped text."""

import html

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QEnterEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QLayout

from hillock_desktop.domain.conversations import MARK_NAMES, position, reference
from hillock_desktop.domain.replies import Citation
from hillock_desktop.gui.kit.theme import colors
from hillock_desktop.gui.kit.widgets import STRETCH, ElidedLabel, column, glyph, label, row, styled, tooltip


class LinkCard(QFrame):
    pressed = Signal()
    hovered = Signal()

    def __init__(self, layout: QLayout, name: str, role: str = "link-card") -> None:
        super().__init__()
        styled(self, role).setLayout(layout)
        self.setAccessibleName(name)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def enterEvent(self, event: QEnterEvent) -> None:
        self.hovered.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.rect().contains(event.position().toPoint()):
            self.pressed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.pressed.emit()
        else:
            super().keyPressEvent(event)


class QuestionCard(LinkCard):
    """A question that can be asked with one click."""

    def __init__(self, question: str, note: str = "") -> None:
        layout = row(glyph("corner-down-right", "faint", 14), spacing=9, margins=(12, 8, 12, 8))
        layout.addWidget(label(question, wrap=True), 1)
        if note:
            layout.addWidget(label(note, "badge"))
        super().__init__(layout, question)
        self.question = question


class CitationCard(LinkCard):
    """A quote under the name of its source. One that is `near` is not evidence, and looks it.

    A `brief` one, such as a table's header after its row, leaves out the source that the card above has named.
    """

    def __init__(self, citation: Citation, *, near: bool = False, note: str = "", brief: bool = False) -> None:
        self.citation = citation
        self._near = near
        self.quote = label("", "muted" if near or brief else "", wrap=True)
        self.quote.setTextFormat(Qt.TextFormat.RichText)
        self.quote.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        if brief:
            body = row(label(note, "badge"), self.quote, margins=(10, 6, 12, 6))
        else:
            body = column(self._heading(note), self.quote, STRETCH, spacing=5, margins=(12, 10, 12, 9))
        super().__init__(body, f"{reference(citation)}: {citation.quote}", "near-card" if near else "link-card")
        self.recolor()

    def _heading(self, note: str) -> QLayout:
        name = ElidedLabel(self.citation.document, "source")
        place = ElidedLabel(position(self.citation), "caption", yields=True)
        heading = row(glyph("file-text", "faint" if self._near else "accent", 14), name, place, spacing=6)
        heading.setStretchFactor(place, 1)
        for widget in (name, place):
            widget.setToolTip(tooltip(reference(self.citation)))
        for mark in self.citation.marks:
            heading.addWidget(label(MARK_NAMES[mark], "badge-warm"))
        if note:
            heading.addWidget(label(note, "badge"))
        return heading

    def recolor(self) -> None:
        text = marked(self.citation.quote, self.citation.span, 220 if self._near else 520)
        self.quote.setText(f'<p style="line-height: 118%">{text}</p>')


def marked(text: str, span: tuple[int, int] | None, limit: int) -> str:
    """Markup for about `limit` characters of the text around the span, with the span marked."""
    start, end = span or (0, 0)
    room = max(limit - (end - start), 80)
    first = max(0, min(start - room // 2, len(text) - room - (end - start)))
    last = min(len(text), first + room + end - start)
    before, after = text[first:start], text[end:last]
    if first:
        before = "…" + before.partition(" ")[2]
    if last < len(text):
        after = (after.rpartition(" ")[0] or after) + "…"
    words = f'<span style="background-color: {colors().mark}">{html.escape(text[start:end])}</span>' if span else ""
    return html.escape(before) + words + html.escape(after)
