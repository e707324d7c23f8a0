"""The saved conversations of the current scope, in the sidebar."""

import time

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QMenu, QWidget

from hillock_desktop.domain.conversations import Conversation
from hillock_desktop.gui.kit import dialogs
from hillock_desktop.gui.kit.widgets import (
    STRETCH,
    add_action,
    column,
    label,
    row,
    search_box,
    styled,
    tool_button,
    tooltip,
)
from hillock_desktop.gui.workspace import Workspace


class ConversationList(QWidget):
    chosen = Signal(object)  # a conversation's id, or None for a new one
    deleted = Signal(int)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._current: int | None = None
        self.conversations: list[Conversation] = []
        self.search = search_box("Search conversations")
        self.search.textChanged.connect(self._load)
        QShortcut("Esc", self.search, self._toggle_search, context=Qt.ShortcutContext.WidgetShortcut)
        self.list = styled(QListWidget(), "sidebar")
        self.list.setAccessibleName("Conversations")
        self.list.setUniformItemSizes(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._show_menu)
        for signal in (self.list.clicked, self.list.activated):
            signal.connect(lambda index: self.chosen.emit(self.conversations[index.row()].id))
        QShortcut("Del", self.list, self._delete, context=Qt.ShortcutContext.WidgetShortcut)
        self._hint = label("", "caption", wrap=True)
        self._hint.setContentsMargins(10, 4, 6, 0)
        tools = (
            tool_button("search", "Search conversations", self._toggle_search),
            tool_button("plus", "New conversation", lambda: self.chosen.emit(None)),
        )
        heading = row(10, label("CONVERSATIONS", "eyebrow"), STRETCH, *tools, spacing=0)
        self.setLayout(column(heading, self.search, self._hint, self.list, spacing=3))
        self.search.hide()
        workspace.changed.connect(self._load)
        workspace.scope_changed.connect(self._load)
        self._load()

    def focus_search(self) -> None:
        self.search.show()
        self.search.setFocus()

    def show_current(self, conversation_id: int | None) -> None:
        self._current = conversation_id
        self.list.setCurrentRow(
            next((n for n, each in enumerate(self.conversations) if each.id == conversation_id), -1)
        )

    def _toggle_search(self) -> None:
        if self.search.isVisible():
            self.search.clear()
            self.search.hide()
        else:
            self.focus_search()

    def _load(self) -> None:
        engine, view, words = self._workspace.engine, self._workspace.view, self.search.text()
        self._workspace.run(self, lambda: engine.conversations.listed(view, words), self._show, key="list")

    def _show(self, conversations: list[Conversation]) -> None:
        self._hint.setText(
            "None holds those words." if self.search.text() else "What you ask is kept here, in the vault."
        )
        self._hint.setVisible(not conversations)
        if conversations != self.conversations:
            self.conversations = conversations
            self.list.clear()
            for each in conversations:
                item = QListWidgetItem(" ".join(each.title[:120].split()), self.list)
                when = time.strftime("%d %B %Y, %H:%M", time.localtime(each.updated_at))
                item.setToolTip(tooltip(f"{each.title[:400]}\n{when}"))
            self.show_current(self._current)

    def _show_menu(self, point: QPoint) -> None:
        if self.list.itemAt(point):
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            add_action(menu, "Delete…", self._delete, icon="trash-2")
            menu.popup(self.list.viewport().mapToGlobal(point))

    def _delete(self) -> None:
        if self.list.currentRow() < 0:
            return
        doomed, workspace = self.conversations[self.list.currentRow()], self._workspace

        def erase() -> int:
            workspace.engine.conversations.delete(doomed.id)
            return doomed.id

        def delete() -> None:
            workspace.run(self, erase, self.deleted.emit, lane="write")

        body = f"“{doomed.title[:200]}” and the rest of it will be erased. Your documents stay."
        dialogs.confirm(self, "Delete this conversation?", body, "Delete", delete, danger=True)
