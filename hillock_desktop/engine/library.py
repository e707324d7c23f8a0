"""The documents of a vault: adding, listing, moving and forgetting them."""

from __future__ import annotations

import threading
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from hillock_desktop.domain.documents import SHARED, Document, Stage, View
from hillock_desktop.domain.errors import BadRequest
from hillock_desktop.domain.events import DocumentsChanged, Idle, Notice, Progress, Work
from hillock_desktop.domain.ingesting import STOPPED, Change, Outcome
from hillock_desktop.domain.scopes import scope_name
from hillock_desktop.store import documents, erasure

if TYPE_CHECKING:
    from concurrent.futures import Future

    from hillock_desktop.engine.engine import Engine
    from hillock_desktop.ingest.discovery import Found

EVERYTHING = View(all_scopes=True)


class Library:
    def __init__(self, engine: Engine) -> None:
        self._engine, self._vault = engine, engine.vault
        self._stop_adding = threading.Event()

    def close(self) -> None:
        self._stop_adding.set()

    def ingest(
        self, paths: Iterable[Path | str], scope: str = SHARED, until: Stage = Stage.FACTS, password: str | None = None
    ) -> list[Outcome]:
        """Adds files and folders, and returns when each has reached `until` or been set aside."""
        from hillock_desktop.ingest.discovery import discover

        return self.conclude(self.admit(discover(paths), scope, self._stop_adding, until, password))

    def conclude(self, outcomes: list[Outcome]) -> list[Outcome]:
        """Waits for files that have been admitted, and adds how each ended."""
        lineages = [outcome.lineage for outcome in outcomes]
        self._engine.pipeline.wait(lineages)
        self._vault.sync()
        newest = {document.lineage: document for document in documents.of_lineages(self._vault, lineages)}
        return [_concluded(outcome, newest.get(outcome.lineage)) for outcome in outcomes]

    def enqueue(self, paths: Iterable[Path | str], scope: str = SHARED) -> Future[list[Outcome]]:
        """Returns at once. The future is done when the files are queued in the vault; events tell the rest."""
        from hillock_desktop.ingest.discovery import discover

        wanted, stop = list(paths), self._stop_adding

        def add(_: threading.Event) -> list[Outcome]:
            try:
                outcomes = self.admit(discover(wanted), scope, stop)
            finally:
                if not self._engine.pipeline.is_busy:
                    self._engine.events.publish(Idle())
            for notice in notices(outcomes):
                self._engine.events.publish(notice)
            return outcomes

        return self._engine.intake.submit(add)

    def admit(
        self,
        files: Sequence[Found],
        scope: str,
        cancel: threading.Event,
        until: Stage = Stage.FACTS,
        password: str | None = None,
        *,
        by_user: bool = True,
    ) -> list[Outcome]:
        """Copies the files into the vault and starts on them."""
        from hillock_desktop.ingest.admission import admit

        outcomes: list[Outcome] = []
        for some in admit(self._vault, files, scope_name(scope), cancel, by_user=by_user):
            outcomes += some
            if lineages := [outcome.lineage for outcome in some if outcome.lineage]:
                self._engine.events.publish(Progress(Work.COPY, Path(some[-1].path).name, len(outcomes), len(files)))
                self._announce(documents.of_lineages(self._vault, lineages))
                self._engine.pipeline.submit(lineages, until, password)
        return outcomes

    def resume(self) -> None:
        """Takes up, in the background, every document and note that has not reached the last stage."""
        from hillock_desktop.store import tasks

        if not self._vault.read_only:
            erasure.purge(self._vault)
            if lineages := tasks.unfinished_lineages(self._vault):
                self._engine.pipeline.submit(lineages)

    def complete(self, ids: Iterable[int]) -> None:
        """Takes these documents or notes to the last stage, in the background."""
        self._engine.pipeline.submit([document.lineage for document in documents.load(self._vault, ids).values()])

    def wait(self) -> None:
        """Until the background ingest has nothing left to do."""
        self._engine.intake.wait()
        self._engine.pipeline.wait()

    def cancel(self, ids: Iterable[int] | None = None) -> None:
        """Sets these, or all, unfinished files aside. The stages that they have reached stay."""
        if ids is None:
            stop, self._stop_adding = self._stop_adding, threading.Event()
            stop.set()
            self._engine.intake.wait()
        with self._vault.write() as db:
            found = documents.files(self._vault, EVERYTHING) if ids is None else self._load(ids)
            unfinished = [document for document in found if document.stage < Stage.FACTS and not document.error]
            documents.update(db, [document.id for document in unfinished], error=STOPPED)
        self._engine.pipeline.interrupt({document.id for document in unfinished})
        self._announce(unfinished)

    def retry(self, document_id: int, password: str | None = None) -> None:
        """Takes up a document that was set aside, in the background. The password is never stored."""
        (document,) = self._load([document_id])
        with self._vault.write() as db:
            documents.update(db, [document_id], error=None, needs_password=False)
        self._announce([document])
        self._engine.pipeline.submit([document.lineage], password=password)

    def documents(self, view: View = EVERYTHING) -> list[Document]:
        """The files, queued and failed ones too. While a changed file is being read, both versions are listed."""
        return documents.files(self._vault, view)

    def document(self, document_id: int) -> Document:
        return self._load([document_id])[0]

    def named(self, name: str, view: View = EVERYTHING) -> Document:
        """The one file with that path, name or number. If several fit, the error lists them."""
        from hillock_desktop.ingest.naming import choose

        return choose(name, self.documents(view))

    def scopes(self) -> list[str]:
        return documents.scopes(self._vault)

    def move(self, ids: Iterable[int], scope: str) -> None:
        """Moves files or notes with all their versions. Later versions follow. It also settles a suggested scope."""
        from hillock_desktop.store import versions

        with self._vault.write() as db:
            changed = versions.move(db, [document.lineage for document in self._load(ids)], scope_name(scope))
        erasure.purge(self._vault)
        self._engine.events.publish(DocumentsChanged(tuple(changed)))

    def forget(self, ids: Iterable[int], *, deleted: bool = False) -> str:
        """Erases files or notes with all their versions, and returns what to tell the user once no byte is left.

        No watched folder brings them back, unless the reason is that their files were `deleted` from one.
        """
        from hillock_desktop.store import watched

        with self._vault.write() as db:
            lineages = {document.lineage: document for document in self._load(ids)}
            every_version = documents.of_lineages(self._vault, lineages)
            if not deleted:
                watched.Forgotten(db).add(lineages)
            erasure.condemn(db, lineages)
        if any(document.stage < Stage.FACTS for document in every_version):
            self._engine.pipeline.interrupt({document.id for document in every_version})
        self._announce(every_version)
        erasure.finish(self._vault)
        return _farewell(list(lineages.values()), deleted)

    def _load(self, ids: Iterable[int]) -> list[Document]:
        wanted = set(ids)
        found = documents.load(self._vault, wanted)
        if missing := wanted - found.keys():
            raise BadRequest(f"Document {min(missing)} is not in the vault. It may have been replaced or forgotten.")
        return list(found.values())

    def _announce(self, changed: Iterable[Document]) -> None:
        self._engine.events.publish(DocumentsChanged(tuple(document.id for document in changed)))


def notices(outcomes: Collection[Outcome]) -> list[Notice]:
    """About the files that never reached the vault, and so are in no list."""
    failed = [f"{Path(outcome.path).name}: {outcome.error}" for outcome in outcomes if outcome.error]
    skipped = [Path(outcome.path).name for outcome in outcomes if outcome.change is Change.SKIPPED]
    found = [Notice(_abridged(failed, " "), is_error=True)] if failed else []
    if skipped:
        found.append(Notice(f"Passed over, since Hillock does not read their kind: {_abridged(skipped, ', ')}"))
    return found


def _abridged(items: list[str], separator: str, most: int = 5) -> str:
    return separator.join(items[:most]) + (f" (and {len(items) - most:,} more)" if len(items) > most else "")


def _concluded(outcome: Outcome, document: Document | None) -> Outcome:
    if document and document.error:
        return replace(outcome, change=Change.FAILED, error=document.error, document=document)
    return replace(outcome, document=document)


def _farewell(erased: list[Document], deleted: bool) -> str:
    files = [document for document in erased if not document.is_note]
    if len(erased) == 1:
        what = files[0].name if files else "the note"
    else:
        what = f"{len(erased):,} {'documents' if len(files) == len(erased) else 'memories'}"
    if deleted:
        return f"Erased {what} from the vault, following a deletion in a watched folder. Backups are untouched."
    originals = "" if not files else " and the original file" if len(files) == 1 else " and the original files"
    return f"Erased {what} from the vault. Backups{originals} are untouched."
