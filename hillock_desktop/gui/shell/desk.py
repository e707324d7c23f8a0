"""One open vault: the sidebar, the current view and the source pane, wired together."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QApplication, QSplitter, QStackedWidget

from hillock_desktop.domain.documents import SHARED, Document
from hillock_desktop.domain.replies import Citation
from hillock_desktop.gui.ask.page import AskPage
from hillock_desktop.gui.kit.tab_order import follow_layout
from hillock_desktop.gui.kit.widgets import column, panel
from hillock_desktop.gui.library import actions
from hillock_desktop.gui.preferences import Panes, Preferences
from hillock_desktop.gui.shell.activity import Activity
from hillock_desktop.gui.shell.arrivals import Arrivals
from hillock_desktop.gui.shell.pages import PAGES
from hillock_desktop.gui.shell.setup import ModelSetup
from hillock_desktop.gui.shell.sidebar import Sidebar
from hillock_desktop.gui.workspace import Page, Workspace

if TYPE_CHECKING:
    from hillock_desktop.engine.engine import Engine
    from hillock_desktop.gui.source.pane import SourcePane

SIDEBAR_WIDTH = 224
SOURCE_SHARE = 0.48


class Desk(QSplitter):
    def __init__(self, engine: Engine) -> None:
        super().__init__()
        self.workspace = workspace = Workspace(engine, self)
        latest = engine.conversations.latest_view()
        workspace.set_scope(min(latest.scopes, default=SHARED), latest.all_scopes)
        self.sidebar = Sidebar(workspace, Activity(workspace, Arrivals(self, workspace).names))
        self.setup, self.stack = ModelSetup(workspace), QStackedWidget()
        self.ask = AskPage(workspace)
        self.pages: dict[str, Page] = {"Ask": self.ask}
        self.current = "Ask"
        self.source_share = SOURCE_SHARE
        self.stack.addWidget(self.ask)
        self.addWidget(self.sidebar)
        self.addWidget(panel(column(self.setup, self.stack, spacing=0)))
        self.setHandleWidth(1)
        self.setChildrenCollapsible(False)
        self.setStretchFactor(1, 1)
        self._connect()
        self.ask.open_latest()

    def start(self) -> None:
        """Takes up the vault's background work and loads the models. Call it once the window shows."""
        engine = self.workspace.engine
        self.workspace.run(self, lambda: engine.watching.start(), lane="long")
        self.setup.check()

    @cached_property
    def source(self) -> SourcePane:
        from hillock_desktop.gui.source.pane import SourcePane

        pane = SourcePane(self.workspace)
        pane.closed.connect(self._hide_source)
        self.addWidget(pane)
        self.setStretchFactor(2, 1)
        pane.hide()
        return pane

    @property
    def shows_source(self) -> bool:
        return self.count() > 2 and not self.source.isHidden()

    def show_page(self, title: str) -> Any:
        if title not in self.pages:
            self.pages[title] = PAGES[title].build(self.workspace)
            self.stack.addWidget(self.pages[title])
        page, self.current = self.pages[title], title
        self.stack.setCurrentWidget(page)
        self.sidebar.show_current(title)
        self._show_current_conversation()
        page.setFocus()
        return page

    def open_conversation(self, conversation_id: int | None) -> None:
        if conversation_id is None or conversation_id != self.ask.dialogue.id:
            self.ask.open_conversation(conversation_id)
        self.show_page("Ask")

    def close_source(self) -> None:
        if self.shows_source:
            self.source.dismiss()

    def focus_search(self) -> None:
        focus = QApplication.focusWidget()
        if self.shows_source and (self.current == "Ask" or (focus and self.source.isAncestorOf(focus))):
            self.source.focus_search()
        elif self.current == "Ask":
            self.search_conversations()
        else:
            self.pages[self.current].focus_search()

    def search_conversations(self) -> None:
        self.sidebar.show()
        self.sidebar.conversations.focus_search()

    def remember_layout(self, preferences: Preferences) -> None:
        preferences.panes = Panes(
            self.sizes()[0] or SIDEBAR_WIDTH, self.source_share, self.sidebar.isHidden(), self.current
        )

    def restore_layout(self, preferences: Preferences) -> None:
        width, self.source_share, hidden, title = preferences.panes or (SIDEBAR_WIDTH, SOURCE_SHARE, False, "Ask")
        self.setSizes([width, self.window().width() - width])
        self.sidebar.setHidden(hidden)
        self.show_page(title if title in PAGES else "Ask")

    def focusNextPrevChild(self, forwards: bool) -> bool:
        follow_layout(filter(None, map(self.widget, range(self.count()))))
        return super().focusNextPrevChild(forwards)

    def _connect(self) -> None:
        workspace, conversations = self.workspace, self.sidebar.conversations
        self.sidebar.page_chosen.connect(self.show_page)
        self.setup.ready.connect(self._use_models)
        self.splitterMoved.connect(self._note_share)
        self.ask.conversation_changed.connect(self._show_current_conversation)
        conversations.chosen.connect(self.open_conversation)
        conversations.deleted.connect(self._leave_deleted)
        workspace.changed.connect(self._show_current_conversation)
        workspace.open_citation.connect(self._open_source)
        workspace.expect_citation.connect(self._prepare_source)
        workspace.ask.connect(lambda question: self.show_page("Ask").ask(question, offered=True))
        workspace.ask_documents.connect(self._ask_documents)
        workspace.show_entities.connect(lambda entities: self.show_page("Graph").light(entities))
        workspace.add_files.connect(lambda: actions.pick_files(self, workspace))
        workspace.add_paths.connect(lambda paths: actions.add(self, workspace, paths))

    def _use_models(self) -> None:
        engine, view = self.workspace.engine, self.workspace.view

        def warm_up() -> None:
            engine.library.resume()
            engine.models.warm_up()
            engine.vectors.warm_up(view)
            if not engine.vault.read_only:
                engine.memory.keep_up()

        self.workspace.run(self, warm_up, lane="long")

    def _open_source(self, citation: Citation) -> None:
        if not self.shows_source:
            sidebar = self.sizes()[0]
            room = self.width() - sidebar
            self.source.show()
            self.setSizes([sidebar, round(room * (1 - self.source_share)), round(room * self.source_share)])
        self.source.open(citation)

    def _prepare_source(self, citation: Citation) -> None:
        """Starts the page renderer on the cited file, so that a click on the citation does not wait for it."""
        engine = self.workspace.engine

        def prepare() -> None:
            if engine.sources.has_pages(citation.document_id):
                engine.sources.page_sizes(citation.document_id)

        if self.source.isHidden():
            self.workspace.run(self, prepare, failed=lambda _: None, key="prepare", lane="pages")

    def _hide_source(self) -> None:
        self.source.hide()
        self.pages[self.current].setFocus()

    def _note_share(self) -> None:
        if self.shows_source:
            self.source_share = self.sizes()[2] / sum(self.sizes()[1:])

    def _ask_documents(self, documents: list[Document]) -> None:
        self.show_page("Ask").limit_to(documents)

    def _leave_deleted(self, conversation_id: int) -> None:
        if conversation_id == self.ask.dialogue.id:
            self.ask.open_conversation(None)

    def _show_current_conversation(self) -> None:
        self.sidebar.conversations.show_current(self.ask.dialogue.id if self.current == "Ask" else None)
