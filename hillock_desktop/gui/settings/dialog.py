"""The settings. Each takes effect as it is changed."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QRadioButton, QTabWidget, QWidget

from hillock_desktop.gui.kit.dialogs import Dialog
from hillock_desktop.gui.kit.theme import APPEARANCES
from hillock_desktop.gui.kit.widgets import STRETCH, column, label, panel, row
from hillock_desktop.gui.settings.folders import FoldersTab
from hillock_desktop.gui.settings.keeping import VaultTab
from hillock_desktop.gui.settings.wording import WordingTab
from hillock_desktop.gui.workspace import Workspace

_NAMES = ("Follow the system", "Light", "Dark")


class SettingsDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        appearance: str,
        set_appearance: Callable[[str], None],
        restore: Callable[[Path], None],
    ) -> None:
        self.wording, self.folders = WordingTab(workspace), FoldersTab(workspace)
        self.vault = VaultTab(workspace, restore)
        self.appearances = {name: QRadioButton(text) for name, text in zip(APPEARANCES, _NAMES, strict=True)}
        for name, choice in self.appearances.items():
            choice.setChecked(name == appearance)
            choice.clicked.connect(lambda _=False, name=name: set_appearance(name))
        looks = panel(column(label("Colours", "strong"), *self.appearances.values(), STRETCH))
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("Settings")
        for name, tab in (
            ("Answers", self.wording),
            ("Folders", self.folders),
            ("Vault", self.vault),
            ("Appearance", looks),
        ):
            self.tabs.addTab(panel(row(tab, margins=(0, 18, 0, 0))), name)
        self.tabs.setFixedHeight(350)
        super().__init__(parent, "Settings", "", self.tabs, verb="Done", cancel="", width=580)
        workspace.closing.connect(self.accept)

    def show_tab(self, name: str) -> None:
        self.tabs.setCurrentIndex(next((n for n in range(self.tabs.count()) if self.tabs.tabText(n) == name), 0))
