"""Keeping a vault safe: backups, exports and its passphrase."""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING

from hillock_desktop.domain.errors import BadRequest
from hillock_desktop.store import copies, erasure, export

if TYPE_CHECKING:
    from hillock_desktop.engine.engine import Engine

SHORTEST_PASSPHRASE = 8


class Keeping:
    """None of these overwrites a file, and each leaves a whole result or none."""

    def __init__(self, engine: Engine) -> None:
        self._engine, self._vault = engine, engine.vault

    @property
    def is_encrypted(self) -> bool:
        return self._vault.passphrase is not None

    def backup(self, path: Path | str) -> None:
        """A checked copy under the same passphrase, taken while the vault stays in use. It is a vault itself."""
        if not self._vault.read_only:
            erasure.purge(self._vault)
        with copies.appearing_whole(_resolved(path)) as draft:
            copies.copy_into(self._vault.db, draft, self._vault.passphrase)

    def export(self, path: Path | str) -> int:
        """Writes JSON lines, never encrypted, and returns how many."""
        with copies.appearing_whole(_resolved(path)) as draft, draft.open("w", encoding="utf-8", newline="\n") as file:
            return sum(bool(file.write(json.dumps(record) + "\n")) for record in export.records(self._vault))

    def set_passphrase(self, passphrase: str | None) -> None:
        """Sets, changes or, with None, removes it. The vault stays open, but must not be open elsewhere."""
        if passphrase is not None and len(passphrase) < SHORTEST_PASSPHRASE:
            raise BadRequest(f"A passphrase needs at least {SHORTEST_PASSPHRASE} characters. A few words work well.")
        with self._engine.pipeline.paused():
            self._vault.set_passphrase(passphrase)

    def restore(self, backup: Path | str, passphrase: str | None = None) -> Path | None:
        """Closes the engine and replaces its vault. Open a new engine afterwards, even on failure."""
        self._engine.close()
        return restore(backup, self._vault.path, passphrase or self._vault.passphrase)


def restore(backup: Path | str, vault: Path | str, passphrase: str | None = None) -> Path | None:
    """Makes a vault that nobody has open a copy of the backup. Returns where the former vault now is."""
    return copies.restore(_resolved(backup), _resolved(vault), passphrase)


def _resolved(path: Path | str) -> Path:
    return Path(path).expanduser().resolve()
