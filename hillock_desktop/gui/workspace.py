"""What the views of one open vault share. A view talks to this, never to another view or to the window."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from hillock_desktop.domain.documents import SHARED, Document, View
from hillock_desktop.domain.replies import Mode
from hillock_desktop.gui.kit.bridge import Bridge
from hillock_desktop.gui.kit.cards import CitationCard

if TYPE_CHECKING:
    from hillock_desktop.engine.engine import Engine

POLL_MS = 500


class Workspace(QObject):
    # What happened.
    changed = Signal()  # the vault was written, here or by another program
    scope_changed = Signal()
    theme_changed = Signal()
    mode_changed = Signal()
    closing = Signal()
    engine_event = Signal(object)
    answered = Signal(object)  # a Reply

    # What a view asks of the window.
    open_citation = Signal(object)  # a Citation; one without sentences opens its document at the start
    expect_citation = Signal(object)  # a Citation that is likely to be opened next
    ask = Signal(str)  # a question made of a document's words, so it is erased with its answer
    ask_documents = Signal(object)  # limit the next questions to these Documents
    show_entities = Signal(object)  # a tuple of entity ids, to be lit in the graph
    add_files = Signal()  # through a dialog
    add_paths = Signal(object)  # a list of files and folders
    notify = Signal(str)

    def __init__(self, engine: Engine, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.engine = engine
        self.bridge = Bridge(self)
        self.run = self.bridge.run
        self.scope = SHARED  # where new documents, notes and conversations go
        self.all_scopes = False
        self.mode = Mode.STRICT
        self.lacks_models = False
        self.last_path: tuple[int, ...] = ()  # the entities of the latest answer
        self._version = engine.vault.version()
        self._poll = QTimer(self, interval=POLL_MS)
        self._poll.timeout.connect(self._check_if_free)
        self._poll.start()
        self.bridge.closing.connect(self.closing)
        self.bridge.wrote.connect(self.check_version)
        engine.events.subscribe(lambda event: self.bridge.post(partial(self.engine_event.emit, event)))

    @property
    def view(self) -> View:
        return View(frozenset({self.scope} - {SHARED}), self.all_scopes)

    def explain(self, message: str) -> str:
        """The engine names a command as the remedy for a missing model; here there is a button."""
        return (
            message.replace("Run `hillock models download`", "Press Download above") if self.lacks_models else message
        )

    def sees(self, document: Document) -> bool:
        return self.all_scopes or document.scope in (SHARED, self.scope)

    def linked(self, card: CitationCard) -> CitationCard:
        """Has the card open its citation."""
        citation = card.citation
        card.pressed.connect(lambda: self.open_citation.emit(citation))
        card.hovered.connect(lambda: self.expect_citation.emit(citation))
        return card

    def set_scope(self, scope: str, all_scopes: bool = False) -> None:
        if (scope, all_scopes) != (self.scope, self.all_scopes):
            self.scope, self.all_scopes, self.last_path = scope, all_scopes, ()
            self.scope_changed.emit()

    def set_mode(self, mode: Mode) -> None:
        self.mode = mode
        self.mode_changed.emit()

    def close(self) -> None:
        self._poll.stop()
        self.bridge.close()

    def pause(self, paused: bool) -> None:
        """Stop looking at the vault, while its file is being replaced."""
        if paused:
            self._poll.stop()
        else:
            self._poll.start()

    def check_version(self) -> None:
        self.run(self, self.engine.vault.version, self._compare_version, lambda _: None, key="version")

    def _check_if_free(self) -> None:
        """Or a busy ingest would restart slow reads before any of them ended."""
        if not self.bridge.pending["read"]:
            self.check_version()

    def _compare_version(self, version: int) -> None:
        previous, self._version = self._version, version
        if previous != version:
            self.changed.emit()


class Page(QWidget):
    """A view in the sidebar. It is built when first shown, and reads the vault only while it is visible."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.first_focus: QWidget | None = None  # takes the focus when the view is shown
        self._stale = True
        workspace.changed.connect(self.invalidate)
        workspace.scope_changed.connect(self.invalidate)

    def refresh(self) -> None:
        """Load what `workspace.view` sees, through `workspace.run` with a key."""

    def focus_search(self) -> None:
        """Ctrl+F."""

    def invalidate(self) -> None:
        self._stale = not self.isVisible()
        if not self._stale:
            self.refresh()

    def setFocusProxy(self, widget: QWidget | None) -> None:
        """A real proxy would trap Tab inside the view."""
        self.first_focus = widget

    def focusInEvent(self, event: QFocusEvent) -> None:
        if self.first_focus:
            self.first_focus.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._stale:
            self.invalidate()
