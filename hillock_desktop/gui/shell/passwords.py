"""Asks for the password of each locked file as the ingest meets it, one at a time."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from hillock_desktop.domain.documents import Document, View
from hillock_desktop.domain.events import DocumentsChanged
from hillock_desktop.gui.library import actions
from hillock_desktop.gui.workspace import Workspace


class PasswordPrompts(QObject):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent)
        self._parent, self._workspace = parent, workspace
        self._locked: dict[int, Document] = {}
        self._asking: int | None = None
        workspace.engine_event.connect(self._follow)

    def _follow(self, event: object) -> None:
        if isinstance(event, DocumentsChanged):
            workspace = self._workspace
            view = View(workspace.view.scopes, workspace.all_scopes, frozenset(event.ids))
            workspace.run(self, lambda: workspace.engine.library.documents(view), self._queue)

    def _queue(self, documents: list[Document]) -> None:
        self._locked |= {each.id: each for each in documents if each.needs_password and each.id != self._asking}
        if self._locked and self._asking is None:
            self._asking = next(iter(self._locked))
            dialog = actions.ask_password(self._parent, self._workspace, self._locked.pop(self._asking))
            dialog.finished.connect(self._answered)

    def _answered(self, accepted: int) -> None:
        """ "Later" holds for the whole queue; the Library still offers each."""
        self._asking = None
        if not accepted:
            self._locked.clear()
        self._queue([])
