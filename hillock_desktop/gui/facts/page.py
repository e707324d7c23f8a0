"""The Facts view: every fact with its source, to sort, filter, correct and export."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QHeaderView, QMenu, QStackedWidget, QTableView

from hillock_desktop.domain.documents import View
from hillock_desktop.domain.facts import Fact, FactQuery, Standing
from hillock_desktop.domain.replies import Citation
from hillock_desktop.gui.facts.choosers import DocumentFilter
from hillock_desktop.gui.facts.editing import Editor, HistoryDialog
from hillock_desktop.gui.facts.table import COLUMNS, FactTable
from hillock_desktop.gui.facts.wording import statement
from hillock_desktop.gui.kit import dialogs
from hillock_desktop.gui.kit.cards import CitationCard
from hillock_desktop.gui.kit.widgets import (
    STRETCH,
    ElidedLabel,
    EmptyState,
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
from hillock_desktop.gui.workspace import Page, Workspace

_SHARES = (0.22, 0.17, 0.29, 0.13, 0.19)  # of the width that the page column leaves
_PAGE_WIDTH = 66


class FactsPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.editor = Editor(self, workspace)
        self.model = FactTable(self, workspace)
        self.fact: Fact | None = None  # the selected one
        self.search, self.documents = search_box("Filter facts"), DocumentFilter(workspace)
        self.search.setMaximumWidth(260)
        self.count = label("", "caption")
        self.table = self._build_table()
        self.empty = EmptyState(
            "table-2",
            "No facts yet",
            "Hillock lists here what your documents state, each fact with the sentence that it came from.",
            button("Add documents", workspace.add_files.emit, icon="plus", role="primary"),
        )
        self.no_match = EmptyState("search", "No facts match", "Try fewer words, or all documents.")
        self._stack = QStackedWidget()
        for widget in (self.table, self.empty, self.no_match):
            self._stack.addWidget(widget)

        more = tool_button("ellipsis", "Edits and export")
        more.setMenu(menu := QMenu(more))
        self.withdrawn = add_action(menu, "Show rejected facts", self.invalidate)
        self.withdrawn.setCheckable(True)
        add_action(menu, "Edits…", lambda: HistoryDialog(self, workspace).open(), icon="history")
        menu.addSeparator()
        for kind in ("CSV", "JSON"):
            save = partial(dialogs.save_file, self, "Export these facts", f"facts.{kind.lower()}", self.export)
            add_action(menu, f"Export as {kind}…", save, icon="download")
        self._build_details()
        body = column(header("Facts", self.count, 4, self.search, self.documents, more), spacing=0)
        body.addLayout(column(self._stack, margins=(9, 0, 0, 8)), 1)
        body.addLayout(column(self.details, margins=(14, 0, 14, 0)))
        body.addSpacing(8)
        self.setLayout(body)

        pause = QTimer(self, singleShot=True, interval=120)
        pause.timeout.connect(self.invalidate)
        self.search.textChanged.connect(lambda: pause.start())
        self.documents.changed.connect(self.invalidate)
        self.model.loaded.connect(self._loaded)

    @property
    def view(self) -> View:
        return self.documents.narrow(self.workspace.view)

    @property
    def query(self) -> FactQuery:
        titles = self.table.horizontalHeader()
        section = titles.sortIndicatorSection()
        descending = section >= 0 and titles.sortIndicatorOrder() is Qt.SortOrder.DescendingOrder
        order = COLUMNS[section][1] if section >= 0 else "id"
        text = self.search.text().strip()
        return FactQuery(text, withdrawn=self.withdrawn.isChecked(), order=order, descending=descending)

    def refresh(self) -> None:
        self.documents.reload()
        self.model.load(self.view, self.query)

    def focus_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def export(self, path: Path) -> None:
        def done(count: int) -> None:
            self.workspace.notify.emit(f"Saved {counted(count, 'fact')} to {path.name}.")

        work = partial(self.workspace.engine.graph.export, path, self.view, self.query)
        self.workspace.run(self, work, done, lane="long")

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_narrow = self.width() < 720
        self.count.setVisible(not is_narrow)
        shares = [0.0 if is_narrow and at == 4 else share for at, share in enumerate(_SHARES)]
        for at, share in enumerate(shares):
            self.table.setColumnHidden(at, not share)
            self.table.setColumnWidth(at, int((self.width() - 22 - _PAGE_WIDTH) * share / sum(shares)))

    def _build_table(self) -> QTableView:
        table = table_view("Facts")
        table.setModel(self.model)
        table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        table.setColumnWidth(len(COLUMNS) - 1, _PAGE_WIDTH)
        titles = table.horizontalHeader()
        titles.setStretchLastSection(True)
        titles.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        titles.setSortIndicatorShown(True)
        titles.setSortIndicatorClearable(True)
        titles.sortIndicatorChanged.connect(lambda: self.invalidate())
        table.selectionModel().selectionChanged.connect(lambda: self._follow_selection())
        table.activated.connect(lambda: self._open())
        table.customContextMenuRequested.connect(self._show_menu)
        for key, slot in (("Del", self._reject), ("F2", self._correct)):
            QShortcut(QKeySequence(key), table, context=Qt.ShortcutContext.WidgetShortcut).activated.connect(slot)
        return table

    def _build_details(self) -> None:
        self._statement = ElidedLabel("", "strong", yields=True)
        self.correct_button = button("Correct", self._correct, icon="pencil", role="quiet")
        self.reject_button = button("Reject", self._reject, icon="ban", role="quiet")
        more = tool_button("ellipsis", "More for this fact")
        more.setMenu(menu := QMenu(more))
        menu.aboutToShow.connect(lambda: self._fill_menu(menu))
        top = row(spacing=2, margins=(4, 0, 0, 0))
        top.addWidget(self._statement, 1)
        top.addLayout(row(STRETCH, self.correct_button, self.reject_button, more, spacing=2))
        self._quote = column()
        self.details = panel(column(top, self._quote, spacing=6, margins=(10, 8, 10, 10)), "well")
        self.details.hide()

    def _fill_menu(self, menu: QMenu) -> None:
        menu.clear()
        if (fact := self.fact) is None:
            return
        ends = {id_: name for id_, name in ((fact.subject_id, fact.subject), (fact.object_id, fact.object)) if id_}
        add_action(menu, "Open the source", partial(self.editor.open_source, fact), icon="file-text")
        add_action(menu, "Show in the graph", partial(self.workspace.show_entities.emit, tuple(ends)), icon="waypoints")
        if fact.standing <= Standing.CORRECTED:
            self.editor.fact_actions(menu, fact)
        for entity_id, name in ends.items():
            menu.addSeparator()
            self.editor.entity_actions(menu, entity_id, name)

    def _show_menu(self, position: QPoint) -> None:
        if self.fact:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            self._fill_menu(menu)
            menu.popup(self.table.viewport().mapToGlobal(position))

    def _open(self) -> None:
        if self.fact:
            self.editor.open_source(self.fact)

    def _correct(self) -> None:
        if self.fact and self.correct_button.isEnabled():
            self.editor.correct(self.fact)

    def _reject(self) -> None:
        if self.fact and self.reject_button.isEnabled():
            self.editor.reject(self.fact)

    def _loaded(self) -> None:
        total = self.model.rowCount()
        is_filtered = bool(self.query.text) or self.view.documents is not None
        self._stack.setCurrentWidget(self.table if total else self.no_match if is_filtered else self.empty)
        self.count.setText(counted(total, "fact") if total else "")
        self._follow_selection()

    def _follow_selection(self) -> None:
        selected = self.table.selectionModel().selectedRows()
        found = self.model.row(selected[0].row()) if selected else None
        fact = found.fact if found else None
        if fact == self.fact:
            return
        self.fact = fact
        self.details.setVisible(fact is not None)
        if fact:
            self._statement.setText(statement(fact) + (f"  ({fact.detail})" if fact.detail else ""))
            for widget in (self.correct_button, self.reject_button):
                widget.setEnabled(fact.standing <= Standing.CORRECTED)
            work = partial(self.workspace.engine.graph.citations, fact, self.view)
            self.workspace.run(self, work, self._show_quote, key="quote")

    def _show_quote(self, citations: list[Citation]) -> None:
        clear(self._quote)
        for citation in citations[:1]:
            card = CitationCard(citation)
            card.pressed.connect(partial(self.workspace.open_citation.emit, citation))
            self._quote.addWidget(card)
