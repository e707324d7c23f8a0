"""The Notes view: write a note, list and revise them, and recall from notes and documents alike."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMenu, QWidget

from hillock_desktop.domain.memories import MAX_RECALLED, Memory, MemoryKind, Recalled, Strategy
from hillock_desktop.gui.kit.widgets import (
    EmptyState,
    add_action,
    centred,
    column,
    combo_box,
    header,
    search_box,
    tool_button,
    tooltip,
)
from hillock_desktop.gui.memory import actions
from hillock_desktop.gui.memory.cards import WIDTH, CardColumn, MemoryCard
from hillock_desktop.gui.memory.editor import NoteEditor
from hillock_desktop.gui.workspace import Page, Workspace

Entry = tuple[Memory, str]  # with how it was reached

_WAYS: dict[str, Strategy | None] = {
    "By words": None,
    "By meaning": Strategy.SIMILARITY,
    "By time": Strategy.TEMPORAL,
    "By cause": Strategy.CAUSAL,
    "By analogy": Strategy.ANALOGICAL,
}
_HINTS = {
    None: "No note has these words. Recall by meaning also searches your documents.",
    Strategy.SIMILARITY: "Describe it in other words, or look in another scope.",
    Strategy.TEMPORAL: "Name a time, a subject or both, such as “the roof since 2022”.",
    Strategy.CAUSAL: "Describe an event, to see what led to it and what came of it.",
    Strategy.ANALOGICAL: "State a pattern, such as “Acme bought Birch, which supplies Cole”.",
}
_FROM_A_MEMORY = {"Similar memories": "By meaning", "Causes and effects": "By cause", "Analogies": "By analogy"}


class NotesPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.search, self.way = search_box("Find or recall"), combo_box("How to search")
        self.search.setFixedWidth(210)
        self.way.setMinimumContentsLength(8)
        self.way.addItems(list(_WAYS))
        self.prime = tool_button("sunrise", "Catch up", self._search_changed)
        self.prime.setToolTip(tooltip("Catch up: the recent and the relevant, for starting work"))
        self.prime.setCheckable(True)
        more = tool_button("ellipsis", "More")
        more.setMenu(menu := QMenu(more))
        add_action(menu, "Forget what is old…", partial(actions.forget_older, self), icon="calendar-x")
        self._forget_scope = add_action(menu, "Forget this scope…", partial(actions.forget_scope, self), icon="trash-2")
        self.editor = NoteEditor(workspace)
        self.first_focus = self.editor.text
        self.cards: CardColumn[Entry] = CardColumn(workspace, "Notes", self._build, EmptyState("notebook-pen", "", ""))
        top = header("Notes", self.search, self.way, self.prime, more)
        layout = column(top, centred(self.editor, WIDTH, (20, 16, 20, 2)), self.cards, spacing=0)
        layout.setStretchFactor(self.cards, 1)
        self.setLayout(layout)
        self._pause = QTimer(self, interval=200, singleShot=True)
        self._pause.timeout.connect(self._search_changed)
        self.search.textChanged.connect(lambda: self._pause.start())
        self.search.returnPressed.connect(self._search_submitted)
        self.way.currentIndexChanged.connect(lambda: self._search_changed())
        workspace.scope_changed.connect(self._leave_scope)

    def focus_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def refresh(self) -> None:
        self._load(reinforce=False)
        self.editor.suggest()

    def _load(self, reinforce: bool) -> None:
        engine, view, cue = self.workspace.engine, self.workspace.view, self.search.text().strip()
        strategy, is_priming = _WAYS[self.way.currentText()], self.prime.isChecked()
        self._forget_scope.setEnabled(bool(self.workspace.scope))
        self.cards.empty.title.setText("Nothing comes to mind" if cue else "No notes yet")
        hint = "Write down what no document says: a decision, a preference, what happened on a call."
        self.cards.empty.body.setText(_HINTS[strategy] if cue else hint)

        def query(limit: int) -> Sequence[Entry]:
            if is_priming:
                return _entries(engine.memory.prime(view, cue or None))
            if cue and strategy:
                return _entries(
                    engine.memory.recall(cue, view, strategy, min(limit - 1, MAX_RECALLED), reinforce=reinforce)
                )
            return [(note, "") for note in engine.memory.notes(view, cue, limit=limit)]

        self.cards.load(query)

    def _search_changed(self, reinforce: bool = False) -> None:
        self._pause.stop()
        self.cards.start_over()
        self._load(reinforce)

    def _search_submitted(self) -> None:
        """Only a cue that is entered counts as a recall, and not each pause in typing it."""
        self._search_changed(reinforce=True)

    def _leave_scope(self) -> None:
        self.search.clear()
        self.cards.blank()

    def _recall_from(self, memory: Memory, way: str) -> None:
        self.prime.setChecked(False)
        self.search.setText(str(memory.id))
        self.way.setCurrentText(way)
        self._search_changed()

    def _build(self, entries: Sequence[Entry]) -> list[QWidget]:
        return [MemoryCard(self.workspace, memory, *self._tools(memory), remark=why) for memory, why in entries]

    def _tools(self, memory: Memory) -> list[QWidget]:
        more = tool_button("ellipsis", f"More for {memory.id}")
        more.setMenu(menu := QMenu(more))
        menu.aboutToShow.connect(partial(self._fill_menu, menu, memory))
        if memory.id.kind is not MemoryKind.NOTE:
            return [more]
        return [tool_button("pencil", f"Revise {memory.id}", partial(self.editor.revise, memory)), more]

    def _fill_menu(self, menu: QMenu, memory: Memory) -> None:
        if not menu.isEmpty():
            return
        for title, way in _FROM_A_MEMORY.items():
            add_action(menu, title, partial(self._recall_from, memory, way))
        if memory.id.kind is not MemoryKind.INSIGHT:
            self.editor.add_link_actions(menu.addMenu("Link the note being written"), memory)
        menu.addSeparator()
        if memory.id.kind is MemoryKind.NOTE:
            add_action(menu, "History", partial(actions.show_history, self, memory), icon="history")
            add_action(menu, "Move to a scope…", partial(actions.move, self, memory), icon="folder-input")
        if memory.id.kind is not MemoryKind.PASSAGE:
            add_action(menu, "Forget…", partial(actions.forget, self, memory), icon="trash-2")


def _entries(found: list[Recalled]) -> list[Entry]:
    return [(one.memory, "" if one.memory.sources else one.why[:1].upper() + one.why[1:]) for one in found]
