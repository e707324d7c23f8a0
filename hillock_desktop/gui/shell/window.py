"""The main window. It opens and closes vaults; everything inside one belongs to the desk."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QMimeData, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDragLeaveEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from hillock_desktop.domain.errors import HillockError, PassphraseNeeded, describe
from hillock_desktop.domain.events import Notice
from hillock_desktop.domain.locations import default_vault
from hillock_desktop.engine.engine import Engine
from hillock_desktop.gui.kit import dialogs, icons, theme
from hillock_desktop.gui.kit.bridge import Bridge
from hillock_desktop.gui.kit.tasks import TaskDialog
from hillock_desktop.gui.preferences import Preferences
from hillock_desktop.gui.settings.keeping import VAULT_FILES
from hillock_desktop.gui.shell.desk import Desk
from hillock_desktop.gui.shell.door import Door
from hillock_desktop.gui.shell.menus import Menus
from hillock_desktop.gui.shell.overlays import DropTarget, Toast

if TYPE_CHECKING:
    from hillock_desktop.models.runtime import Models

START_DELAY_MS = 50  # background work waits for the first paint


class MainWindow(QMainWindow):
    def __init__(self, vault: Path | None = None, models: Models | None = None) -> None:
        super().__init__()
        self.preferences = Preferences()
        self.desk: Desk | None = None
        self.path = vault or self.preferences.last_vault
        self._models = models
        self._bridge = Bridge(self)
        self._unopened: list[Path] = []  # files that wait for the vault to be unlocked
        self._apply_theme()
        self.menus, self.toast, self._drop_target = Menus(self), Toast(self), DropTarget(self)
        self.setWindowIcon(icons.app_icon())
        self.setAcceptDrops(True)
        self.setMinimumSize(760, 520)
        self.resize(self.screen().availableSize().boundedTo(QSize(1280, 820)))
        self.restoreGeometry(self.preferences.geometry)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        self.open_vault(self.path, create=vault is not None)

    def open_vault(self, path: Path, passphrase: str | None = None, *, create: bool = False) -> None:
        """Only the default vault appears unasked: a missing one may be on a drive that is unplugged."""
        self._close_vault()
        self.path = path = path.expanduser().resolve()
        is_default = path == default_vault().resolve()
        self.setWindowTitle("Hillock" if is_default else f"{path.stem} – Hillock")
        try:
            if not (create or is_default or path.exists()):
                raise HillockError(f"{path} is not there. Plug in its drive, or open another vault.")
            engine = Engine(path, passphrase, self._models)
        except PassphraseNeeded:
            self._show_door("That is not the passphrase. Try again." if passphrase else "", locked=True)
        except (HillockError, OSError) as error:
            self._show_door(describe(error), locked=False)
        else:
            self._show_desk(engine)

    def switch_to(self, path: Path, *, create: bool = False) -> None:
        self._unopened.clear()
        self.open_vault(path, create=create)
        self.preferences.last_vault = self.path

    def pick_vault(self) -> None:
        dialogs.open_file(self, "Open a vault", VAULT_FILES, self.switch_to)

    def create_vault(self) -> None:
        dialogs.save_file(
            self, "New vault", "My vault.hillock", lambda path: self.switch_to(path, create=True), replaces=False
        )

    def lock(self) -> None:
        self.open_vault(self.path)

    def restore(self, backup: Path, passphrase: str | None = None) -> None:
        from hillock_desktop.engine.keeping import restore

        own = self.desk.workspace.engine.vault.passphrase if self.desk else None

        def work() -> Path | Exception | None:
            try:
                return restore(backup, self.path, passphrase or own)
            except (HillockError, OSError) as error:
                return error

        def done(result: Path | Exception | None) -> None:
            self.open_vault(self.path, own if isinstance(result, Exception) else passphrase or own)
            if isinstance(result, PassphraseNeeded):
                body = "That is not its passphrase." if passphrase else "It has a passphrase of its own."
                entry = dialogs.field("Passphrase of the backup", secret=True)
                dialogs.ask_text(
                    self, f"Unlock “{backup.name}”", body, entry, "Restore", lambda text: self.restore(backup, text)
                )
            elif isinstance(result, Exception):
                self.toast.tell(describe(result), is_error=True)
            else:
                former = result and f"What it held before is in “{result.name}”, beside it, until you delete that."
                dialogs.inform(self, "The vault is restored", former or "")

        self._close_vault()
        TaskDialog(self, "Restoring the vault").run(self._bridge, work, done)

    def receive(self, paths: Sequence[Path], vault: Path | None = None) -> None:
        """Files from a drop, the command line or a second launch. A vault among them is opened."""
        vaults = [path for path in paths if path.suffix.lower() == ".hillock"]
        if (wanted := vault or next(iter(vaults), None)) and wanted.resolve() != self.path:
            self._unopened.clear()
            self.open_vault(wanted, create=vault is not None)
        self._unopened += [path for path in paths if path not in vaults]
        if self.desk and self._unopened:
            files, self._unopened = self._unopened, []
            self.desk.workspace.add_paths.emit(files)

    def come_forward(self) -> None:
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.raise_()
        self.activateWindow()

    def open_settings(self, tab: str = "") -> None:
        from hillock_desktop.gui.settings.dialog import SettingsDialog

        if self.desk:
            dialog = SettingsDialog(
                self, self.desk.workspace, self.preferences.appearance, self.set_appearance, self.restore
            )
            dialog.show_tab(tab)
            dialog.finished.connect(self.menus.update)
            dialog.open()

    def set_appearance(self, appearance: str) -> None:
        self.preferences.appearance = appearance
        self._apply_theme()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if self.desk and _files(event.mimeData()):
            # Never a move: a file manager would delete the original.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            scope = self.desk.workspace.scope
            where = f"They go into the scope “{scope}”." if scope else "They stay on this computer."
            self._drop_target.cover(self.desk, where)

    def dragMoveEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._drop_target.hide()

    def dropEvent(self, event: QDropEvent) -> None:
        self._drop_target.hide()
        self.dragMoveEvent(event)
        self.receive(_files(event.mimeData()))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.preferences.geometry = self.saveGeometry()
        self.hide()
        self._close_vault()
        self._bridge.close()
        self.preferences.save()

    def _show_desk(self, engine: Engine) -> None:
        self.desk = desk = Desk(engine)
        workspace = desk.workspace
        workspace.set_mode(self.preferences.mode)
        workspace.mode_changed.connect(lambda: setattr(self.preferences, "mode", workspace.mode))
        workspace.notify.connect(self.toast.tell)
        workspace.bridge.failed.connect(lambda message: self.toast.tell(message, is_error=True))
        workspace.engine_event.connect(self._show_notice)
        workspace.scope_changed.connect(self.toast.clear)
        desk.setup.download.clicked.connect(self.toast.clear)
        desk.sidebar.settings.clicked.connect(lambda: self.open_settings())
        self.preferences.remember_vault(self.path)
        self._show(desk)
        desk.restore_layout(self.preferences)
        QTimer.singleShot(START_DELAY_MS, desk, desk.start)
        self.receive([])

    def _show_door(self, trouble: str, *, locked: bool) -> None:
        door = Door(self.path, trouble, self.pick_vault, self.create_vault, locked=locked)
        door.unlock.connect(lambda passphrase: self.open_vault(self.path, passphrase or None))
        self._show(door)
        door.first_focus.setFocus()

    def _show(self, content: QWidget) -> None:
        if former := self.centralWidget():
            former.hide()
        self.setCentralWidget(content)
        content.show()
        self.menus.update()

    def _close_vault(self) -> None:
        if desk := self.desk:
            self.desk = None
            desk.remember_layout(self.preferences)
            desk.workspace.close()
            desk.workspace.engine.close()
            self.toast.clear()
            self._show(QWidget())

    def _show_notice(self, event: object) -> None:
        if self.desk and isinstance(event, Notice):
            self.toast.tell(self.desk.workspace.explain(event.text), event.is_error)

    def _apply_theme(self) -> None:
        theme.apply(cast(QApplication, QApplication.instance()), self.preferences.appearance)
        icons.recolor(self)
        if self.desk:
            self.desk.workspace.theme_changed.emit()


def _files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
