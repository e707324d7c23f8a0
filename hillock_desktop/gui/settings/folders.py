"""Watched folders."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from hillock_desktop.gui.kit.icons import icon
from hillock_desktop.gui.kit.widgets import STRETCH, button, column, label, row, styled, tooltip
from hillock_desktop.gui.library import actions
from hillock_desktop.gui.workspace import Workspace


class FoldersTab(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._folders: list[str] = []
        self.list = styled(QListWidget(), "boxed")
        self.list.setAccessibleName("Watched folders")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.add = button("Watch a folder…", lambda: actions.watch(self, workspace), icon="folder-sync")
        self.stop = button("Stop watching", self._stop)
        self.list.currentRowChanged.connect(lambda number: self.stop.setEnabled(number >= 0))
        about = (
            "What you add, change, rename or delete in these folders follows into the vault, even if Hillock was "
            "closed at the time. An unplugged drive deletes nothing, and neither does ceasing to watch."
        )
        self.setLayout(
            column(
                label("Watched folders", "strong"),
                label(about, "muted", wrap=True),
                self.list,
                row(self.add, self.stop, STRETCH),
            )
        )
        workspace.changed.connect(self._load)
        self._load()

    def _load(self) -> None:
        self._workspace.run(self, lambda: self._workspace.engine.watching.folders(), self._show, key="folders")

    def _show(self, folders: dict[str, str]) -> None:
        if list(folders) != self._folders:
            self._folders = list(folders)
            self.list.clear()
            for folder, scope in folders.items():
                item = QListWidgetItem(icon("folder"), f"{folder}  ·  {scope or actions.SHARED_NAME}", self.list)
                item.setToolTip(tooltip(folder))
        self.stop.setEnabled(self.list.currentRow() >= 0)

    def _stop(self) -> None:
        folder = self._folders[self.list.currentRow()]
        self._workspace.run(self, lambda: self._workspace.engine.watching.remove(folder), lane="write")
