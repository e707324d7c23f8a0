"""Follows the ingest, whichever view is showing: asks for passwords, and says what needs the user's eye."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from hillock_desktop.domain.documents import Document, View
from hillock_desktop.domain.events import DocumentsChanged, Idle, Progress
from hillock_desktop.domain.ingesting import STOPPED
from hillock_desktop.gui.library import actions
from hillock_desktop.gui.workspace import Workspace

MOST_REMARKS = 3


class Arrivals(QObject):
    """It speaks only of the current scope's files, and of those that the user has just handed in."""

    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent)
        self._parent, self._workspace = parent, workspace
        self._handed_in: set[Path] = set()
        self._remarks: dict[int, str] | None = None  # by lineage, while an ingest runs
        self._locked: dict[int, Document] = {}
        self._asking: int | None = None
        self.names: set[str] = set()  # of the files that may be mentioned
        workspace.engine_event.connect(self._follow)
        workspace.add_paths.connect(lambda paths: self._handed_in.update(path.resolve() for path in paths))
        workspace.scope_changed.connect(self._leave_scope)

    def _leave_scope(self) -> None:
        self._handed_in.clear()
        self.names.clear()
        self._remarks = None

    def _follow(self, event: object) -> None:
        if isinstance(event, Progress) and self._remarks is None:
            self._remarks = {}
        elif isinstance(event, Idle):
            self._remarks = None
        elif isinstance(event, DocumentsChanged):
            engine, view = self._workspace.engine, View(all_scopes=True, documents=frozenset(event.ids))
            self._workspace.run(self, lambda: engine.library.documents(view), partial(self._look_at, self._remarks))

    def _look_at(self, remarks: dict[int, str] | None, changed: list[Document]) -> None:
        own = [each for each in changed if self._workspace.sees(each) or self._was_handed_in(each)]
        self.names.update(each.name for each in own)
        self._locked |= {each.id: each for each in own if each.needs_password and each.id != self._asking}
        self._ask_password()
        found = {each.lineage: f"{each.name}: {remark}" for each in own if (remark := self._remark(each))}
        if remarks is not None and not found.items() <= remarks.items():
            remarks |= found
            lines = list(remarks.values())
            more = [f"The Library lists {len(lines) - MOST_REMARKS:,} more."] if len(lines) > MOST_REMARKS else []
            self._workspace.notify.emit("\n".join(lines[:MOST_REMARKS] + more))

    def _was_handed_in(self, document: Document) -> bool:
        path = Path(document.path)
        return not self._handed_in.isdisjoint((path, *path.parents))

    def _remark(self, document: Document) -> str:
        if document.needs_password or document.error == STOPPED:
            return ""
        if document.error:
            return document.error
        if not self._workspace.sees(document):
            return f"It is in the scope “{document.scope}”, so it cannot be asked from here."
        if document.suggested_scope:
            return f"It may belong to the scope “{document.suggested_scope}”. The Library can move it there."
        return next(iter(document.warnings), "")

    def _ask_password(self) -> None:
        if self._locked and self._asking is None:
            self._asking = next(iter(self._locked))
            dialog = actions.ask_password(self._parent, self._workspace, self._locked.pop(self._asking))
            dialog.finished.connect(self._answered)

    def _answered(self, accepted: int) -> None:
        """Putting one off puts off the whole queue; the Library still offers each."""
        self._asking = None
        if not accepted:
            self._locked.clear()
        self._ask_password()
