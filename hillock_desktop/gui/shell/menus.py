"""The menu bar, which also holds every shortcut."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from hillock_desktop.gui.ask.welcome import SAMPLE
from hillock_desktop.gui.kit.widgets import add_action, literal
from hillock_desktop.gui.library import actions
from hillock_desktop.gui.settings import keeping
from hillock_desktop.gui.shell.about import AboutDialog
from hillock_desktop.gui.shell.desk import Desk
from hillock_desktop.gui.shell.pages import PAGES

if TYPE_CHECKING:
    from hillock_desktop.gui.shell.window import MainWindow


class Menus:
    def __init__(self, window: MainWindow) -> None:
        self._window = window
        self._need_vault: list[QAction] = []
        bar = window.menuBar()
        self._file(bar.addMenu("&File"))
        self._vault(bar.addMenu("V&ault"))
        self._view(bar.addMenu("&View"))
        self._help(bar.addMenu("&Help"))

    def update(self) -> None:
        desk = self._window.desk
        for action in self._need_vault:
            action.setEnabled(desk is not None)
        self._lock.setEnabled(desk is not None and desk.workspace.engine.vault.passphrase is not None)

    def _file(self, menu: QMenu) -> None:
        self._add(menu, "&Add documents…", lambda desk: desk.workspace.add_files.emit(), "Ctrl+O")
        self._add(menu, "Add a &folder…", lambda desk: actions.pick_folder(desk, desk.workspace), "Ctrl+Shift+O")
        self._add(menu, "&Watch a folder…", lambda desk: actions.watch(desk, desk.workspace))
        menu.addSeparator()
        self._add(menu, "&New conversation", lambda desk: desk.open_conversation(None), "Ctrl+N")
        self._add(menu, "&Export the conversation…", lambda desk: desk.ask.export(), "Ctrl+E")
        menu.addSeparator()
        settings = self._add(menu, "&Settings…", lambda _: self._window.open_settings(), "Ctrl+,")
        settings.setMenuRole(QAction.MenuRole.PreferencesRole)
        add_action(menu, "&Quit", self._window.close, shortcut="Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _vault(self, menu: QMenu) -> None:
        add_action(menu, "&New vault…", self._window.create_vault)
        add_action(menu, "&Open a vault…", self._window.pick_vault)
        self._recent = menu.addMenu("Re&cent vaults")
        self._recent.aboutToShow.connect(self._list_recent)
        menu.addSeparator()
        self._add(menu, "&Passphrase…", lambda _: self._window.open_settings("Vault"))
        self._lock = add_action(menu, "&Lock", self._window.lock, shortcut="Ctrl+Shift+L")
        menu.addSeparator()
        self._add(menu, "&Back up…", lambda desk: keeping.back_up(desk, desk.workspace))
        add_action(menu, "&Restore from a backup…", lambda: keeping.restore(self._window, self._window.restore))
        self._add(menu, "&Export as JSON lines…", lambda desk: keeping.export(desk, desk.workspace))

    def _view(self, menu: QMenu) -> None:
        for number, title in enumerate(PAGES, 1):
            self._add(menu, title, partial(Desk.show_page, title=title), f"Ctrl+{number}")
        menu.addSeparator()
        self._add(menu, "&Find", Desk.focus_search, "Ctrl+F")
        self._add(menu, "Search &conversations", Desk.search_conversations, "Ctrl+Shift+F")
        self._add(menu, "Change the &scope", lambda desk: desk.sidebar.scopes.box.showPopup(), "Ctrl+K")
        menu.addSeparator()
        self._add(
            menu, "Show or hide the side&bar", lambda desk: desk.sidebar.setHidden(desk.sidebar.isVisible()), "Ctrl+B"
        )
        self._add(menu, "Close the s&ource", Desk.close_source, "Ctrl+W")

    def _help(self, menu: QMenu) -> None:
        self._add(menu, "Add the &sample document", lambda desk: desk.workspace.add_paths.emit([SAMPLE]))
        about = add_action(menu, "&About Hillock", lambda: AboutDialog(self._window).open())
        about.setMenuRole(QAction.MenuRole.AboutRole)

    def _add(self, menu: QMenu, text: str, act: Callable[[Desk], Any], shortcut: str = "") -> QAction:
        action = add_action(menu, text, lambda: self._window.desk and act(self._window.desk), shortcut=shortcut)
        self._need_vault.append(action)
        return action

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in self._window.preferences.recent_vaults:
            add_action(self._recent, literal(f"{path.stem}  ·  {path.parent}"), partial(self._window.switch_to, path))
