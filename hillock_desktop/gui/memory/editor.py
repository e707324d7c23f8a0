"""Writing a note, with related memories surfacing as it is typed."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QPlainTextEdit, QSlider, QWidget

from hillock_desktop.domain import dates
from hillock_desktop.domain.errors import describe
from hillock_desktop.domain.memories import DEFAULT_IMPORTANCE, Link, LinkKind, Memory, MemoryKind, Period, Recalled
from hillock_desktop.gui.kit.dialogs import field
from hillock_desktop.gui.kit.widgets import (
    STRETCH,
    add_action,
    button,
    clear,
    column,
    label,
    panel,
    row,
    styled,
    tool_button,
    tooltip,
)
from hillock_desktop.gui.memory.cards import MemoryCard
from hillock_desktop.gui.workspace import Workspace

_PAUSE_MS = 250
_RELATED = 3
_LINK_NAMES = {LinkKind.CAUSED_BY: "Caused by", LinkKind.FOLLOWS: "Follows", LinkKind.RELATES_TO: "Relates to"}


class Typed(NamedTuple):
    """What the editor holds. With `revising`, it is the next version of that note."""

    text: str = ""
    when: str = ""
    tags: str = ""
    importance: float = DEFAULT_IMPORTANCE
    links: tuple[Link, ...] = ()
    revising: Memory | None = None


class NoteEditor(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._held = Typed()
        self._set_aside = Typed()  # a new note in the making, while another is revised
        self._drafts: dict[str, tuple[Typed, Typed]] = {}
        self._scope = workspace.scope
        self.text = styled(QPlainTextEdit(), "bare")
        self.text.setAccessibleName("Note")
        self.text.setTabChangesFocus(True)
        self.text.setFixedHeight(62)
        self.when, self.tags = (styled(field(name), "compact") for name in ("When", "Tags, with commas"))
        self.when.setToolTip(tooltip("When it happened or began to hold: 2024-03-01, March 2024, yesterday"))
        self.when.setMaximumWidth(130)
        for entry in (self.when, self.tags):
            entry.setTextMargins(6, 1, 6, 1)
        self.importance = QSlider(Qt.Orientation.Horizontal)
        self.importance.setMaximum(100)
        self.importance.setSingleStep(10)
        self.importance.setAccessibleName("Importance")
        self.importance.setFixedWidth(70)
        self.cancel = button("Cancel", self._finish, role="quiet")
        self.save = button("Remember", self._save, role="primary")
        self.save.setToolTip(tooltip("Ctrl+Enter"))
        self.heading, self.error = label("", "eyebrow"), label("", "error", wrap=True)
        self._links, self._related = row(spacing=4), column(spacing=6, margins=10)
        self._well = panel(self._related, "well")
        self._well.hide()
        details = row(self.when, self.tags, label("Importance", "caption"), self.importance, 4, self.cancel, self.save)
        box = column(self.heading, self.text, self._links, details, self.error, spacing=6, margins=(14, 12, 10, 10))
        self.setLayout(column(panel(box, "composer"), self._well))
        self._pause = QTimer(self, interval=_PAUSE_MS, singleShot=True)
        self._pause.timeout.connect(self.suggest)
        self.text.textChanged.connect(self._typed)
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(keys), self, self._save, context=Qt.ShortcutContext.WidgetWithChildrenShortcut)
        workspace.scope_changed.connect(self._switch_scope)
        self._related_shown: list[Memory] = []
        self._fill(Typed())

    def revise(self, note: Memory) -> None:
        if not self._held.revising:
            self._set_aside = self._read()
        self._fill(Typed(note.text, "", ", ".join(note.tags), note.importance, note.links, note))
        self.text.setFocus()

    def suggest(self) -> None:
        engine, view, revising = self._workspace.engine, self._workspace.view, self._held.revising
        text = self.text.toPlainText()[: self.text.textCursor().position() + 200][-400:]
        own = [revising.id] if revising else []

        def related() -> list[Recalled]:
            return engine.memory.subscribe(view, own, _RELATED + 1).feed(text)[:_RELATED] if text.strip() else []

        self._workspace.run(self, related, self._show_related, lambda _: None, key="related")

    def _read(self) -> Typed:
        importance = self.importance.value() / 100
        if importance == round(self._held.importance, 2):  # untouched, so it keeps its decimals
            importance = self._held.importance
        text, when, tags = self.text.toPlainText(), self.when.text(), self.tags.text()
        return self._held._replace(text=text, when=when, tags=tags, importance=importance)

    def _fill(self, typed: Typed) -> None:
        self._held = typed
        self.text.setPlainText(typed.text)
        where = f"in {self._scope}" if self._scope else "for every scope"
        self.text.setPlaceholderText(f"Write a note {where}. It can be asked at once.")
        self.when.setText(typed.when)
        self.tags.setText(typed.tags)
        self.importance.setValue(round(100 * typed.importance))
        self.heading.setText(f"Revising {typed.revising.id}. The old version is kept." if typed.revising else "")
        self.save.setText("Revise" if typed.revising else "Remember")
        self.save.setAccessibleName(self.save.text())
        for widget in (self.heading, self.cancel):
            widget.setVisible(bool(typed.revising))
        self._set_links(typed.links)
        self._show_related([])
        self._typed()

    def _typed(self) -> None:
        self.save.setEnabled(bool(self.text.toPlainText().strip()))
        self.error.hide()
        self._pause.start()

    def _switch_scope(self) -> None:
        """What was begun for one client is neither lost nor shown under another."""
        self._drafts[self._scope] = self._read(), self._set_aside
        self._scope = self._workspace.scope
        typed, self._set_aside = self._drafts.pop(self._scope, (Typed(), Typed()))
        self._fill(typed)

    def _set_links(self, links: tuple[Link, ...]) -> None:
        self._held = self._held._replace(links=links)
        clear(self._links)
        for link in links[:4]:
            others = tuple(other for other in links if other != link)
            chip = button(
                f"{_LINK_NAMES[link.kind]} {link.target}", partial(self._set_links, others), icon="x", role="quiet"
            )
            chip.setToolTip(tooltip("Remove this link"))
            self._links.addWidget(chip)
        if links:
            self._links.addLayout(row(label(f"and {len(links) - 4} more" * (len(links) > 4), "caption"), STRETCH), 1)

    def link(self, kind: LinkKind, memory: Memory) -> None:
        self._set_links(tuple(dict.fromkeys((*self._held.links, Link(kind, memory.id)))))
        self.text.setFocus()

    def add_link_actions(self, menu: QMenu, memory: Memory) -> None:
        for kind, name in _LINK_NAMES.items():
            add_action(menu, f"{name} this", partial(self.link, kind, memory))

    def _show_related(self, found: list[Recalled]) -> None:
        if (memories := [one.memory for one in found]) == self._related_shown:
            return
        self._related_shown = memories
        clear(self._related)
        self._well.setVisible(bool(memories))
        self._related.addWidget(label("Related memories", "eyebrow"))
        for memory in memories:
            tools = []
            if memory.id.kind is not MemoryKind.INSIGHT:
                tools = [tool_button("link", f"Link the note to {memory.id}")]
                tools[0].setMenu(menu := QMenu(tools[0]))
                self.add_link_actions(menu, memory)
            brief = memory._replace(text=" ".join(memory.text.split())[:170] + " …" * (len(memory.text) > 170))
            self._related.addWidget(MemoryCard(self._workspace, brief, *tools))

    def _save(self) -> None:
        if not self.save.isEnabled():
            return
        typed, scope = self._read(), self._scope
        self.save.setEnabled(False)
        self._workspace.run(self, self._writing(typed), partial(self._saved, typed, scope), self._failed, lane="write")

    def _writing(self, typed: Typed) -> Callable[[], Memory]:
        engine, view, scope = self._workspace.engine, self._workspace.view, self._scope

        def write() -> Memory:
            when: Period | None = dates.parse(typed.when) if typed.when.strip() else None
            details = when, typed.importance, typed.tags.split(","), typed.links
            if typed.revising:
                return engine.memory.revise(typed.revising.id, view, typed.text, *details)
            return engine.memory.remember(typed.text, scope, *details)

        return write

    def _saved(self, typed: Typed, scope: str, note: Memory) -> None:
        self._workspace.notify.emit(f"Revised {note.id}." if typed.revising else f"Remembered as {note.id}.")
        if scope != self._scope:
            self._drafts[scope] = self._drafts.get(scope, (typed, Typed()))[1], Typed()
        elif self._read() == typed:  # or the user has typed on in the meantime
            self._finish()

    def _finish(self) -> None:
        typed, self._set_aside = self._set_aside, Typed()
        self._fill(typed)

    def _failed(self, error: Exception) -> None:
        self.save.setEnabled(True)
        self.error.setText(describe(error))
        self.error.show()
