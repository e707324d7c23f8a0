"""The source pane: a citation's document, beside the view that cited it."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QIntValidator, QKeyEvent, QShortcut
from PySide6.QtWidgets import QStackedWidget, QWidget

from hillock_desktop.domain.blocks import Box
from hillock_desktop.domain.documents import Sentence
from hillock_desktop.domain.errors import BadRequest, describe
from hillock_desktop.domain.replies import Citation
from hillock_desktop.gui.kit.dialogs import field
from hillock_desktop.gui.kit.widgets import (
    STRETCH,
    ElidedLabel,
    EmptyState,
    column,
    glyph,
    label,
    panel,
    row,
    search_box,
    styled,
    tool_button,
    tooltip,
)
from hillock_desktop.gui.source import text
from hillock_desktop.gui.source.pages import PagesView
from hillock_desktop.gui.workspace import Workspace

ZOOM_STEP = 1.25


@dataclass(frozen=True, slots=True)
class _Loaded:
    sizes: Sequence[tuple[float, float]] = ()
    labels: Sequence[str] = ()
    boxes: Sequence[Box] = ()
    sentences: Sequence[Sentence] = ()


class SourcePane(QWidget):
    closed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._labels: Sequence[str] = ()
        self._page_matches: list[list[Box]] = []
        self._text_matches: list[int] = []
        self._match = 0
        self.citation: Citation | None = None
        self.pages, self.text = PagesView(workspace), text.TextView()
        self.trouble = EmptyState("file-x", "This document cannot be shown", "")
        self.stack = QStackedWidget()
        for widget in (QWidget(), self.pages, self.text, self.trouble):
            self.stack.addWidget(widget)
        self.setLayout(column(self._header(), self._find_bar(), self.stack, spacing=0))
        self.setMinimumWidth(380)
        self.find_bar.hide()
        self._pager.hide()
        self.pages.moved.connect(self._show_page_number)
        for keys, factor in (("Ctrl++", ZOOM_STEP), ("Ctrl+=", ZOOM_STEP), ("Ctrl+-", 1 / ZOOM_STEP), ("Ctrl+0", 0)):
            QShortcut(keys, self, lambda factor=factor: self.zoom_by(factor))
        workspace.changed.connect(self._close_if_gone)
        workspace.scope_changed.connect(self.dismiss)

    def open(self, citation: Citation) -> None:
        engine, document_id = self._workspace.engine, citation.document_id

        def load() -> _Loaded:
            sources = engine.sources
            if not sources.has_pages(document_id):
                return _Loaded(sentences=sources.sentences(document_id))
            boxes = sources.highlight(document_id, citation.sentence_ids)
            return _Loaded(sources.page_sizes(document_id), sources.page_labels(document_id), boxes)

        if self.citation is None or self.citation.document_id != document_id:
            self.stack.setCurrentIndex(0)
        self.citation = citation
        self.name.setText(citation.document)
        self.name.setToolTip(tooltip(citation.document))
        self._end_find()
        self._workspace.run(self, load, self._show, self._show_trouble, key="open", lane="pages")

    def dismiss(self) -> None:
        self.citation = None
        self.pages.load(0, ())
        self.text.load((), ())
        self.name.clear()
        self.closed.emit()

    def zoom_by(self, factor: float) -> None:
        """A factor of 0 goes back to fitting the width."""
        view = self.pages if self._has_pages else self.text
        view.set_zoom(view.zoom * factor or 1)

    def focus_search(self) -> None:
        self.find_bar.show()
        self.needle.setFocus()
        self.needle.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
        elif self.find_bar.isVisible():
            self._end_find()
            (self.pages if self._has_pages else self.text).setFocus()
        else:
            self.dismiss()

    @property
    def _has_pages(self) -> bool:
        return self.stack.currentWidget() is self.pages

    def _header(self) -> QWidget:
        self.name = ElidedLabel("", "strong", yields=True)
        self.page_number = styled(field("Page"), "compact")
        self.page_number.setPlaceholderText("")
        self.page_number.setValidator(QIntValidator(1, 999_999, self))
        self.page_number.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.page_number.setFixedWidth(42)
        self.page_number.returnPressed.connect(
            lambda: self.pages.go_to(self.locale().toInt(self.page_number.text())[0])
        )
        self.page_count = label("", "caption")
        self._pager = panel(row(self.page_number, self.page_count, spacing=5, margins=(6, 0, 6, 0)))
        tools = (
            tool_button("zoom-out", "Zoom out", lambda: self.zoom_by(1 / ZOOM_STEP)),
            tool_button("zoom-in", "Zoom in", lambda: self.zoom_by(ZOOM_STEP)),
            tool_button("search", "Find in this document", self.focus_search),
            tool_button("x", "Close the source", self.dismiss),
        )
        layout = row(glyph("file-text", "accent"), 6, self.name, self._pager, *tools, spacing=1, margins=(14, 0, 10, 0))
        layout.setStretchFactor(self.name, 1)
        bar = panel(layout, "bar")
        bar.setFixedHeight(52)
        return bar

    def _find_bar(self) -> QWidget:
        self.needle, self.found = search_box("Find in this document"), label("", "caption")
        self._typing = QTimer(self, singleShot=True, interval=200)
        self._typing.timeout.connect(self._find)
        self.needle.textEdited.connect(lambda: self._typing.start())
        self.needle.returnPressed.connect(lambda: self._step(1))
        QShortcut("Shift+Return", self.needle, lambda: self._step(-1), context=Qt.ShortcutContext.WidgetShortcut)
        previous = tool_button("chevron-up", "Previous match", lambda: self._step(-1))
        following = tool_button("chevron-down", "Next match", lambda: self._step(1))
        layout = row(self.needle, 6, self.found, STRETCH, previous, following, spacing=2, margins=(12, 7, 10, 7))
        layout.setStretchFactor(self.needle, 20)
        self.find_bar = panel(layout, "bar")
        return self.find_bar

    def _show(self, loaded: _Loaded) -> None:
        if (citation := self.citation) is None:
            return
        self._labels = loaded.labels
        self._pager.setVisible(bool(loaded.sizes))
        self.stack.setCurrentWidget(self.pages if loaded.sizes else self.text)
        if not loaded.sizes:
            self.text.load(loaded.sentences, frozenset(citation.sentence_ids))
            return
        self.pages.load(citation.document_id, loaded.sizes)
        self.pages.mark("sentence", loaded.boxes)
        self.pages.zoom_to_read(loaded.boxes)
        if loaded.boxes:
            self.pages.reveal(loaded.boxes)
        else:
            self.pages.go_to(citation.page or 1)

    def _show_trouble(self, error: Exception) -> None:
        self._pager.hide()
        self.trouble.body.setText(describe(error))
        self.stack.setCurrentWidget(self.trouble)

    def _show_page_number(self) -> None:
        page = self.pages.page
        printed = self._labels[page - 1] if page <= len(self._labels) else ""
        self.page_number.setText(str(page))
        self.page_number.setToolTip(tooltip(f"Printed as page {printed}" if printed else "Go to a page"))
        self.page_count.setText(f"of {self.pages.page_count:,}")

    def _close_if_gone(self) -> None:
        if (citation := self.citation) is None:
            return
        engine, workspace = self._workspace.engine, self._workspace

        def is_visible() -> bool:
            try:
                return workspace.sees(engine.library.document(citation.document_id))
            except BadRequest:
                return False

        def close_unless(visible: bool) -> None:
            if not visible and self.citation is citation:
                self.dismiss()

        workspace.run(self, is_visible, close_unless, key="gone")

    def _find(self) -> None:
        engine, citation, needle = self._workspace.engine, self.citation, self.needle.text().strip()
        sentences = self.text.sentences

        def find() -> list[list[Box]]:
            return engine.sources.find(citation.document_id, needle) if citation and needle else []

        def on_pages(matches: list[list[Box]]) -> None:
            if citation is self.citation:
                self._page_matches = matches = [boxes for boxes in matches if boxes]
                self.pages.mark("matches", [box for boxes in matches for box in boxes])
                self._match = next((n for n, boxes in enumerate(matches) if boxes[0].page >= self.pages.page), 0)
                self._step(0)

        def in_text(matches: list[int]) -> None:
            if citation is self.citation:
                self._text_matches, self._match = matches, 0
                self._step(0)

        if citation and self._has_pages:
            self.found.setText("Finding…")
            self._workspace.run(self, find, on_pages, key="find", lane="pages")
        elif citation:
            self._workspace.run(self, lambda: text.matches(sentences, needle), in_text, key="find")

    def _step(self, by: int) -> None:
        count, needle = len(self._page_matches if self._has_pages else self._text_matches), self.needle.text().strip()
        self._match = (self._match + by) % count if count else 0
        self.found.setText(f"{self._match + 1:,} of {count:,}" if count else "No matches" if needle else "")
        if not self._has_pages:
            self.text.show_match(needle, self._text_matches[self._match] if count else None)
            return
        self.pages.mark("match", self._page_matches[self._match] if count else ())
        if count:
            self.pages.reveal(self._page_matches[self._match])

    def _end_find(self) -> None:
        self._typing.stop()
        self._page_matches, self._text_matches = [], []
        self.needle.clear()
        self.found.clear()
        self.find_bar.hide()
        for ink in ("matches", "match"):
            self.pages.mark(ink, ())
        self.text.clear_matches()
