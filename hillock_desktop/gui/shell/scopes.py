"""The chooser of the current scope."""

from PySide6.QtWidgets import QWidget

from hillock_desktop.domain.documents import SHARED
from hillock_desktop.gui.kit import dialogs
from hillock_desktop.gui.kit.icons import icon
from hillock_desktop.gui.kit.widgets import combo_box, row, tooltip
from hillock_desktop.gui.library.actions import SHARED_NAME, typed_scope
from hillock_desktop.gui.workspace import Workspace

ABOUT = "A scope is a client, a project or a case. It sees its own documents and the shared ones, and no others."


class ScopeChooser(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._known: list[str] = []
        self._listed: list[str] = []
        self.box = combo_box("Scope")
        self.box.setToolTip(tooltip(ABOUT))
        self.box.setMaxVisibleItems(16)
        self.box.activated.connect(self._choose)
        self.setLayout(row(self.box))
        workspace.changed.connect(self._load)
        workspace.scope_changed.connect(self.recolor)
        self.recolor()
        self._load()

    def recolor(self) -> None:
        """A new scope holds nothing yet, so the vault does not know it."""
        self._listed = [SHARED, *sorted({*self._known, self._workspace.scope} - {SHARED}, key=str.casefold)]
        self.box.clear()
        for scope in self._listed:
            self.box.addItem(icon("briefcase" if scope else "users"), scope or SHARED_NAME)
        self.box.addItem(icon("layers"), "All scopes")
        self.box.addItem(icon("plus"), "New scope…")
        everything = self._workspace.all_scopes
        self.box.setCurrentIndex(len(self._listed) if everything else self._listed.index(self._workspace.scope))

    def _load(self) -> None:
        self._workspace.run(self, lambda: self._workspace.engine.library.scopes(), self._show, key="scopes")

    def _show(self, scopes: list[str]) -> None:
        if scopes != self._known:
            self._known = scopes
            self.recolor()

    def _choose(self, number: int) -> None:
        if number < len(self._listed):
            self._workspace.set_scope(self._listed[number])
        elif number == len(self._listed):
            self._workspace.set_scope(SHARED, all_scopes=True)
        else:
            self.recolor()
            body = f"{ABOUT} What you add next goes there."
            dialogs.ask_text(self, "New scope", body, dialogs.field("Name"), "Create", self._enter)

    def _enter(self, typed: str) -> None:
        self._workspace.set_scope(typed_scope(typed, self._known))
