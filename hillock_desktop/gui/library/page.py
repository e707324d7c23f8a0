"""The Library view."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QPoint, Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QHeaderView, QMenu, QStackedWidget

from hillock_desktop.domain.documents import Document, Stage
from hillock_desktop.domain.replies import Citation
from hillock_desktop.gui.kit.widgets import (
    STRETCH,
    EmptyState,
    Slot,
    add_action,
    button,
    clear,
    column,
    counted,
    header,
    label,
    panel,
    row,
    search_box,
    table_view,
    tool_button,
)
from hillock_desktop.gui.library import actions
from hillock_desktop.gui.library.search import SearchResults
from hillock_desktop.gui.library.table import (
    FACTS,
    NAME,
    PAGES,
    ROW_HEIGHT,
    SCOPE,
    STATUS,
    DocumentDelegate,
    DocumentsModel,
)
from hillock_desktop.gui.workspace import Page, Workspace


class LibraryPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.model = DocumentsModel()
        self.search = search_box("Search the text")
        self.search.setMaximumWidth(240)
        self.search.textChanged.connect(self.refresh)
        self.results = SearchResults(workspace)
        self.empty = EmptyState(
            "library-big",
            "No documents here yet",
            "Drop files or folders anywhere on this window, or watch a folder and Hillock will keep up with it.",
            button("Add documents", workspace.add_files.emit, icon="plus", role="primary"),
            button("Watch a folder", lambda: actions.watch(self, workspace), icon="folder-sync"),
        )
        self._build_table()
        self._details = column(spacing=6, margins=(20, 8, 14, 8))
        self._shown_details: object = None
        self.listing = panel(
            column(panel(row(self.table, margins=(9, 0, 9, 0))), panel(self._details, "footer"), spacing=0)
        )
        self.stack = QStackedWidget()
        for widget in (self.listing, self.empty, self.results):
            self.stack.addWidget(widget)
        more = tool_button("ellipsis", "More ways to add")
        more.setMenu(menu := QMenu(self))
        add_action(menu, "Add a folder…", lambda: actions.pick_folder(self, workspace), icon="folder-plus")
        add_action(menu, "Watch a folder…", lambda: actions.watch(self, workspace), icon="folder-sync")
        add = button("Add", workspace.add_files.emit, icon="plus", role="primary")
        self.setLayout(column(header("Library", self.search, add, more), self.stack, spacing=0))
        self.first_focus = self.table

    @property
    def selected(self) -> list[Document]:
        ranges = self.table.selectionModel().selection()
        rows = {
            number for n in range(ranges.count()) for number in range(ranges.at(n).top(), ranges.at(n).bottom() + 1)
        }
        return [self.model.documents[number] for number in sorted(rows)]

    def focus_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def refresh(self) -> None:
        engine, view, typed = self.workspace.engine, self.workspace.view, self.search.text().strip()

        def load() -> tuple[list[Document], dict[int, int]]:
            return engine.library.documents(view), engine.graph.counts(view)

        if typed:
            self.workspace.run(self, partial(self.results.look_up, typed, view), self._show_results, key="rows")
        else:
            self.workspace.run(self, load, lambda found: self._show_documents(*found), key="rows")

    def _build_table(self) -> None:
        self.table = table = table_view("Documents")
        table.setModel(self.model)
        table.setItemDelegate(DocumentDelegate(self.model))
        table.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)
        table.horizontalHeader().setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)
        for section, width in ((STATUS, 116), (SCOPE, 110), (PAGES, 72), (FACTS, 72)):
            table.setColumnWidth(section, width)
        table.setSortingEnabled(True)
        table.sortByColumn(NAME, Qt.SortOrder.AscendingOrder)
        table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        table.customContextMenuRequested.connect(self._show_menu)
        table.selectionModel().selectionChanged.connect(self._show_details)
        table.activated.connect(lambda index: self._activate(self.model.documents[index.row()]))
        QShortcut("Del", table, self._remove_selected, context=Qt.ShortcutContext.WidgetShortcut)

    def _show_results(self, citations: list[Citation]) -> None:
        self.results.show_citations(citations)
        self.stack.setCurrentWidget(self.results)

    def _show_documents(self, documents: list[Document], facts: dict[int, int]) -> None:
        lineages, scroll = {document.lineage for document in self.selected}, self.table.verticalScrollBar().value()
        self.model.load(documents, facts)
        if lineages and not self.selected:
            selection = QItemSelection()
            for number in (n for n, document in enumerate(self.model.documents) if document.lineage in lineages):
                selection.select(self.model.index(number, NAME), self.model.index(number, FACTS))
            self.table.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.Select)
        self.table.verticalScrollBar().setValue(scroll)
        self.table.setColumnHidden(SCOPE, not any(document.scope for document in documents))
        self.results.show_citations([])
        self.stack.setCurrentWidget(self.listing if documents else self.empty)
        self._show_details()

    def _show_details(self) -> None:
        chosen, everything = self.selected, self.model.documents
        if self._shown_details == (state := chosen or everything, bool(chosen)):
            return
        self._shown_details = state, bool(chosen)
        clear(self._details)
        if not chosen:
            totals = [
                counted(len(everything), "document"),
                counted(sum(each.pages or 0 for each in everything), "page"),
            ]
            if failed := sum(bool(each.error) for each in everything):
                totals.append(f"{failed:,} not finished")
            summary = label(" · ".join(totals), "caption")
            summary.setMinimumHeight(26)
            self._details.addWidget(summary)
            return
        if len(chosen) == 1:
            self._explain(chosen[0])
        buttons = [button(text, slot, icon=icon, role="quiet") for text, icon, slot in self._actions(chosen)]
        self._details.addLayout(row(*buttons, STRETCH, spacing=2))

    def _explain(self, document: Document) -> None:
        for text in filter(None, (document.error, *document.warnings[:4])):
            self._details.addWidget(label(text, "muted", wrap=True, selectable=True))
        if suggested := document.suggested_scope:
            offer = row(margins=(12, 7, 7, 7))
            offer.addWidget(label(f"This document names the scope “{suggested}”.", wrap=True), 1)
            offer.addWidget(button("Move it there", lambda: actions.move_to(self.workspace, [document], suggested)))
            offer.addWidget(button("Keep it here", lambda: actions.move_to(self.workspace, [document], document.scope)))
            self._details.addWidget(panel(offer, "notice"))

    def _actions(self, chosen: list[Document]) -> Iterator[tuple[str, str, Slot]]:
        workspace, first = self.workspace, chosen[0]
        readable = [each for each in chosen if each.stage > Stage.QUEUED]
        if len(chosen) == 1 and readable:
            yield "Open", "panel-right-open", lambda: self._open(first)
        if readable:
            yield "Ask", "message-square", lambda: workspace.ask_documents.emit(readable)
        if len(chosen) == 1 and first.needs_password:
            yield "Enter password", "key-round", lambda: actions.ask_password(self, workspace, first)
        elif failed := [each for each in chosen if each.error]:
            yield "Retry", "rotate-cw", lambda: actions.retry(workspace, failed)
        if running := [each for each in chosen if each.stage < Stage.FACTS and not each.error]:
            yield "Cancel", "circle-stop", lambda: actions.cancel(workspace, running)
        yield "Move to scope", "folder-input", lambda: actions.move(self, workspace, chosen)
        yield "Remove", "trash-2", self._remove_selected

    def _show_menu(self, point: QPoint) -> None:
        if chosen := self.selected:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            for text, icon, slot in self._actions(chosen):
                add_action(menu, text, slot, icon=icon)
            menu.popup(self.table.viewport().mapToGlobal(point))

    def _activate(self, document: Document) -> None:
        if document.needs_password:
            actions.ask_password(self, self.workspace, document)
        elif document.stage > Stage.QUEUED:
            self._open(document)

    def _open(self, document: Document) -> None:
        self.workspace.open_citation.emit(Citation(document.name, None, None, "", document.id))

    def _remove_selected(self) -> None:
        if chosen := self.selected:
            actions.remove(self, self.workspace, chosen)
