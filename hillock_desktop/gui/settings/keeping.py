"""The vault's passphrase, backups and export."""

import hmac
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from hillock_desktop.domain.errors import describe
from hillock_desktop.gui.kit import dialogs
from hillock_desktop.gui.kit.tasks import TaskDialog
from hillock_desktop.gui.kit.widgets import STRETCH, button, column, label, row
from hillock_desktop.gui.workspace import Workspace

VAULT_FILES = "Hillock vaults (*.hillock);;All files (*)"


def _write(
    parent: QWidget, workspace: Workspace, title: str, work: Callable[[Path], object], told: str, path: Path
) -> None:
    message = told.format(path.name)
    TaskDialog(parent, title).run(workspace.bridge, lambda: work(path), lambda _: workspace.notify.emit(message))


def back_up(parent: QWidget, workspace: Workspace) -> None:
    write = partial(
        _write, parent, workspace, "Backing up the vault", workspace.engine.keeping.backup, "Backed up to {}."
    )
    name = f"{workspace.engine.vault.path.stem} {time.strftime('%Y-%m-%d %H.%M')}.hillock"
    dialogs.save_file(parent, "Back up the vault", name, write, replaces=False)


def export(parent: QWidget, workspace: Workspace) -> None:
    told = "Exported to {}. That file is not encrypted."
    write = partial(_write, parent, workspace, "Exporting the vault", workspace.engine.keeping.export, told)

    def pick() -> None:
        name = f"{workspace.engine.vault.path.stem}.jsonl"
        dialogs.save_file(parent, "Export the vault as JSON lines", name, write, replaces=False)

    if workspace.engine.vault.passphrase is None:
        pick()
    else:
        body = "The export holds the text of every scope, and anyone who has the file can read it."
        dialogs.confirm(parent, "Export without encryption?", body, "Export", pick)


def restore(parent: QWidget, then: Callable[[Path], None]) -> None:
    def chosen(backup: Path) -> None:
        body = "The vault becomes a copy of that backup. What it holds now is kept in a file beside it."
        dialogs.confirm(parent, f"Restore “{backup.name}”?", body, "Restore", lambda: then(backup))

    dialogs.open_file(parent, "Restore from a backup", VAULT_FILES, chosen)


class PassphraseDialog(dialogs.Dialog):
    """Sets, changes or removes the passphrase. Whoever finds the window open must still know the present one."""

    def __init__(self, parent: QWidget, workspace: Workspace, *, remove: bool = False) -> None:
        self._workspace, self._remove, self._working = workspace, remove, False
        self._present = workspace.engine.vault.passphrase
        self.current = dialogs.field("Current passphrase", secret=True)
        self.new = dialogs.field("New passphrase", secret=True)
        self.again = dialogs.field("New passphrase, once more", secret=True)
        fields = ([self.current] if self._present else []) + ([] if remove else [self.new, self.again])
        verb = "Remove" if remove else "Change" if self._present else "Set"
        body = (
            "Anyone who can read the vault’s file will then be able to read your documents."
            if remove
            else "The whole vault is encrypted with it. If you forget it, nobody can open the vault. "
            "Earlier backups stay as they were."
        )
        super().__init__(parent, f"{verb} the passphrase", body, *fields, verb=verb)
        fields[0].setFocus()

    def submit(self) -> None:
        if self._present and not hmac.compare_digest(self.current.text().encode(), self._present.encode()):
            self.complain("That is not the current passphrase.")
        elif self.new.text() != self.again.text():
            self.complain("The two new passphrases differ.")
        else:
            engine, passphrase = self._workspace.engine, None if self._remove else self.new.text()
            self._set_working(True)
            self._workspace.run(
                self, lambda: engine.keeping.set_passphrase(passphrase), self._done, self._fail, lane="write"
            )

    def reject(self) -> None:
        if not self._working:
            super().reject()

    def _set_working(self, working: bool) -> None:
        self._working = working
        self._workspace.pause(working)
        self.setEnabled(not working)
        self.complain("")

    def _done(self, _: None) -> None:
        self._set_working(False)
        self._workspace.notify.emit("The vault is no longer encrypted." if self._remove else "The vault is encrypted.")
        self.accept()

    def _fail(self, error: Exception) -> None:
        self._set_working(False)
        self.complain(describe(error))


class VaultTab(QWidget):
    def __init__(self, workspace: Workspace, restore_from: Callable[[Path], None]) -> None:
        super().__init__()
        self._workspace = workspace
        self.state = label("", "muted", wrap=True)
        self.change = button("Passphrase", lambda: self._open_dialog(remove=False), icon="key-round")
        self.remove = button("Remove it…", lambda: self._open_dialog(remove=True))
        self.back_up = button("Back up…", lambda: back_up(self, workspace), icon="archive")
        self.restore = button("Restore…", lambda: restore(self, restore_from), icon="archive-restore")
        self.export = button("Export as JSON lines…", lambda: export(self, workspace), icon="download")
        self.setLayout(
            column(
                label("File", "strong"),
                label(str(workspace.engine.vault.path), "muted", wrap=True, selectable=True),
                12,
                label("Encryption", "strong"),
                self.state,
                row(self.change, self.remove, STRETCH),
                12,
                label("Copies", "strong"),
                label(
                    "A backup is a whole vault, under the same passphrase. An export is plain text.", "muted", wrap=True
                ),
                row(self.back_up, self.restore, self.export, STRETCH),
                STRETCH,
            )
        )
        self._show()

    def _open_dialog(self, *, remove: bool) -> None:
        dialog = PassphraseDialog(self, self._workspace, remove=remove)
        dialog.accepted.connect(self._show)
        dialog.open()

    def _show(self) -> None:
        encrypted = self._workspace.engine.vault.passphrase is not None
        plain = "Not encrypted. Anyone who takes the disk could read it."
        self.state.setText(
            "Encrypted. Hillock asks for the passphrase whenever it opens this vault." if encrypted else plain
        )
        self.change.setText(" Change the passphrase…" if encrypted else " Set a passphrase…")
        self.remove.setVisible(encrypted)
