"""Watched folders.

They are compared with the vault every few seconds. Notifications from the system would miss network shares, drives
that come back and whatever happened while Hillock was closed, so this comparison is needed anyway.
"""

from __future__ import annotations

import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from hillock_desktop.domain.documents import SHARED
from hillock_desktop.domain.errors import BadRequest, Cancelled, describe
from hillock_desktop.domain.events import DocumentsChanged, Notice
from hillock_desktop.domain.ingesting import Outcome
from hillock_desktop.domain.scopes import scope_name
from hillock_desktop.engine.library import notices
from hillock_desktop.ingest import comparison
from hillock_desktop.ingest.discovery import Found, Stamp, absolute, path_key
from hillock_desktop.store import watched
from hillock_desktop.store.faults import explained
from hillock_desktop.store.watched import Folder

if TYPE_CHECKING:
    from hillock_desktop.engine.engine import Engine

_SETTLE_SECONDS = 0.5
_SHORTEST_PAUSE = 2.0
_PAUSE_PER_SECOND_OF_WORK = 50  # so that watching takes 2% of a core at most


class Watching:
    def __init__(self, engine: Engine) -> None:
        self._engine, self._vault = engine, engine.vault
        self._thread = threading.Thread(target=self._run, name="watching", daemon=True)
        self._wake, self._closing = threading.Event(), threading.Event()
        self._syncing = threading.Lock()
        self._starting = threading.Lock()
        self._refused: dict[Found, Stamp] = {}  # forgotten or unreadable: not read again until they change
        self._away: set[str] = set()
        self._comparing_seconds = 0.0

    @property
    def pause(self) -> float:
        """The seconds to leave between one `sync` and the next."""
        return max(_SHORTEST_PAUSE, _PAUSE_PER_SECOND_OF_WORK * self._comparing_seconds)

    def folders(self) -> dict[str, str]:
        """Each folder's scope."""
        return {folder.path: folder.scope for folder in watched.folders(self._vault)}

    def add(self, folder: Path | str, scope: str = SHARED) -> None:
        """Its files come in at the next `sync`, which is at once if watching has been started."""
        path, scope = absolute(folder), scope_name(scope)
        if not path.is_dir() or path_key(path) != str(path):
            raise BadRequest(f"{path} is not a folder that can be watched. Check the path.")
        if self.folders().get(str(path), scope) != scope:
            raise BadRequest(f"{path} is watched for another scope. Stop watching it first.")
        with self._vault.write() as db:
            watched.add(db, str(path), scope)
        self._wake.set()

    def remove(self, folder: Path | str) -> None:
        """Its documents stay."""
        path = path_key(absolute(folder))
        found = next((folder for folder in watched.folders(self._vault) if folder.path == path), None)
        if found is None:
            raise BadRequest(f"{path} is not watched. `hillock watch list` shows the folders that are.")
        with self._vault.write() as db:
            watched.remove(db, path, comparison.prefix(found))

    def start(self) -> None:
        """Follows the folders in the background until the engine closes."""
        with self._starting:
            if self._thread.ident is None and not self._vault.read_only:
                self._thread.start()

    def close(self) -> None:
        self._closing.set()
        self._wake.set()
        if self._thread.ident is not None:
            self._thread.join()

    def sync(self) -> list[Outcome]:
        """Follows renames and deletions, and queues what is new or edited. `library.wait` waits for those."""
        with self._syncing, explained(self._vault.path):
            folders = watched.folders(self._vault)
            self._comparing_seconds = 0.0
            return [outcome for folder in folders for outcome in self._sync(folder, folders)]

    def _sync(self, folder: Folder, folders: list[Folder]) -> list[Outcome]:
        own = comparison.prefix(folder)
        inner = tuple(other for other in map(comparison.prefix, folders) if other != own and other.startswith(own))
        began = time.thread_time()
        difference = comparison.compare(self._vault, folder, inner, self._closing)
        self._comparing_seconds += time.thread_time() - began
        difference.changed = dict(difference.changed.items() - self._refused.items())
        if difference:
            self._closing.wait(_SETTLE_SECONDS)
            difference = difference.confirmed_by(comparison.compare(self._vault, folder, inner, self._closing))
        self._note_presence(folder, difference.identity)

        library, events = self._engine.library, self._engine.events
        if difference.renamed:
            comparison.rename(self._vault, folder, difference.renamed)
            events.publish(DocumentsChanged(tuple(version.id for version in difference.renamed)))
        if difference.deleted:
            with suppress(BadRequest):  # another program on this vault was quicker
                events.publish(Notice(library.forget([version.id for version in difference.deleted], deleted=True)))
        files = sorted(difference.changed, key=lambda found: found.path)
        outcomes = library.admit(files, folder.scope, self._closing, by_user=False)
        taken = {outcome.path for outcome in outcomes if outcome.lineage}
        self._refused |= {found: stamp for found, stamp in difference.changed.items() if found.key not in taken}
        for notice in notices(outcomes):
            events.publish(notice)
        return outcomes

    def _note_presence(self, folder: Folder, identity: str | None) -> None:
        if identity is None:
            if folder.path not in self._away:
                self._away.add(folder.path)
                text = (
                    f"The files of {folder.path} are not there. Their documents are kept, in case a drive is unplugged."
                )
                self._engine.events.publish(Notice(text))
            return
        self._away.discard(folder.path)
        if identity != folder.identity:
            with self._vault.write() as db:
                watched.identify(db, folder.path, identity)

    def _run(self) -> None:
        last_problem = None
        while not self._closing.is_set():
            self._wake.clear()
            try:
                self.sync()
                last_problem = None
            except Cancelled:
                pass
            except Exception as error:
                if (problem := describe(error)) != last_problem:
                    self._engine.events.publish(Notice(problem, is_error=True))
                last_problem = problem
            if not self._closing.is_set():
                self._wake.wait(self.pause)
