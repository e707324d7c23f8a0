"""What the window remembers between launches. It holds nothing from inside a vault, which may be encrypted."""

import json
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QByteArray, QSettings

from hillock_desktop.domain.locations import data_folder, default_vault
from hillock_desktop.domain.replies import Mode

RECENT_VAULTS = 8


class Panes(NamedTuple):
    sidebar_width: int
    source_share: float  # of the room beside the sidebar
    sidebar_hidden: bool
    view: str


class Preferences:
    def __init__(self) -> None:
        self._file = QSettings(str(data_folder() / "window.ini"), QSettings.Format.IniFormat)

    @property
    def appearance(self) -> str:
        return str(self._file.value("appearance", "system"))

    @appearance.setter
    def appearance(self, name: str) -> None:
        self._file.setValue("appearance", name)

    @property
    def mode(self) -> Mode:
        saved = self._file.value("mode")
        return next((mode for mode in Mode if mode == saved), Mode.STRICT)

    @mode.setter
    def mode(self, mode: Mode) -> None:
        self._file.setValue("mode", mode.value)

    @property
    def last_vault(self) -> Path:
        """The one last chosen in the window. A `--vault` argument is for one launch only."""
        return Path(str(self._file.value("vault") or default_vault()))

    @last_vault.setter
    def last_vault(self, path: Path) -> None:
        self._file.setValue("vault", "" if path == default_vault().resolve() else str(path))

    @property
    def recent_vaults(self) -> list[Path]:
        saved = (self._file.value(f"recent/{number}") for number in range(RECENT_VAULTS))
        return [Path(str(name)) for name in saved if name]

    def remember_vault(self, path: Path) -> None:
        for number, each in enumerate(
            [path, *(other for other in self.recent_vaults if other != path)][:RECENT_VAULTS]
        ):
            self._file.setValue(f"recent/{number}", str(each))

    @property
    def geometry(self) -> QByteArray:
        saved = self._file.value("geometry")
        return saved if isinstance(saved, QByteArray) else QByteArray()

    @geometry.setter
    def geometry(self, state: QByteArray) -> None:
        self._file.setValue("geometry", state)

    @property
    def panes(self) -> Panes | None:
        try:
            width, share, hidden, view = json.loads(str(self._file.value("panes")))
            return Panes(int(width), float(share), bool(hidden), str(view))
        except (TypeError, ValueError):
            return None

    @panes.setter
    def panes(self, panes: Panes) -> None:
        self._file.setValue("panes", json.dumps(panes))

    def save(self) -> None:
        self._file.sync()
