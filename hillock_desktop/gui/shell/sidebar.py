"""The left column: vault, scope, views, conversations and the ingest's progress."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QFrame

from hillock_desktop.domain.locations import default_vault
from hillock_desktop.gui.kit.icons import app_icon, set_icon
from hillock_desktop.gui.kit.widgets import ElidedLabel, button, column, label, row, styled, tool_button, tooltip
from hillock_desktop.gui.shell.activity import Activity
from hillock_desktop.gui.shell.conversations import ConversationList
from hillock_desktop.gui.shell.pages import PAGES
from hillock_desktop.gui.shell.scopes import ScopeChooser
from hillock_desktop.gui.workspace import Workspace


class Sidebar(QFrame):
    page_chosen = Signal(str)

    def __init__(self, workspace: Workspace, activity: Activity) -> None:
        super().__init__()
        path = workspace.engine.vault.path
        emblem = label()
        emblem.setPixmap(app_icon().pixmap(24, 24))
        name = ElidedLabel("Hillock" if path == default_vault().resolve() else path.stem, "title", yields=True)
        name.setToolTip(tooltip(str(path)))
        self.settings = tool_button("settings", "Settings")
        top = row(emblem, name, self.settings, margins=(6, 0, 0, 0))
        top.setStretch(1, 1)
        top.addStrut(52)
        self.scopes = ScopeChooser(workspace)
        self.buttons = {title: button(title, icon=entry.icon, role="nav") for title, entry in PAGES.items()}
        group = QButtonGroup(self)
        for title, each in self.buttons.items():
            each.setText(f"  {title}")
            each.setCheckable(True)
            each.clicked.connect(lambda _=False, title=title: self.page_chosen.emit(title))
            group.addButton(each)
        self.conversations, self.activity = ConversationList(workspace), activity
        views = column(*self.buttons.values(), spacing=1)
        layout = column(
            top, self.scopes, 10, views, 14, self.conversations, 4, self.activity, spacing=0, margins=(10, 0, 10, 10)
        )
        layout.setStretchFactor(self.conversations, 1)
        styled(self, "sidebar").setLayout(layout)
        self.setMinimumWidth(196)
        self.setMaximumWidth(360)

    def show_current(self, current: str) -> None:
        self.buttons[current].setChecked(True)
        for title, each in self.buttons.items():
            set_icon(each, PAGES[title].icon, "accent" if title == current else "muted")
