"""Decides which stage works on which documents, and when.

Text comes first, on two parser processes, smallest file first, so that no one file holds up the rest. Then vectors
and facts take a core each. Threads start when there is work and end when there is none.
"""

from __future__ import annotations

import heapq
import os
import threading
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from hillock_desktop.domain.documents import Stage
from hillock_desktop.domain.errors import Cancelled, HillockError, ModelError, VaultError, describe
from hillock_desktop.domain.events import DocumentsChanged, Event, Idle, Notice, Progress, Work
from hillock_desktop.formats.sandbox import Sandbox
from hillock_desktop.ingest.batch import Batch
from hillock_desktop.ingest.text import read_texts
from hillock_desktop.store import documents, tasks
from hillock_desktop.store.faults import explained
from hillock_desktop.store.tasks import Claim, Task
from hillock_desktop.store.vault import Vault

if TYPE_CHECKING:
    from hillock_desktop.models.runtime import Models

_RETRY_SECONDS = 0.2  # while another program has claimed the work
_LINGER_SECONDS = 0.5  # a parser process is worth keeping for the next batch of files


@dataclass(slots=True)
class _Queue:
    work: Work
    stage: Stage
    most_threads: int
    batch_documents: int
    batch_size: int  # in the unit of Task.size
    waiting: list[Task] = field(default_factory=list)  # a heap
    open: dict[int, Task] = field(default_factory=dict)  # waiting or running
    threads: int = 0
    running: int = 0
    done: int = 0

    def take(self, alone: Collection[int]) -> list[Task]:
        batch = [heapq.heappop(self.waiting)]
        room = 0 if batch[0].document_id in alone else self.batch_size - batch[0].size
        while self.waiting and len(batch) < self.batch_documents and self.waiting[0].size < room:
            batch.append(heapq.heappop(self.waiting))
            room -= batch[-1].size
        return batch


class Pipeline:
    """Any thread may call it."""

    def __init__(self, vault: Vault, models: Callable[[], Models], publish: Callable[[Event], None]) -> None:
        self._vault, self._models, self._publish = vault, models, publish
        self._queues = {
            Work.TEXT: _Queue(Work.TEXT, Stage.TEXT, 2, 64, 200_000),
            Work.OCR: _Queue(Work.OCR, Stage.TEXT, 1, 1, 0),
            Work.VECTORS: _Queue(Work.VECTORS, Stage.VECTORS, 1, 200, 512),
            Work.FACTS: _Queue(Work.FACTS, Stage.FACTS, 1, 200, 512),
        }
        self._changed = threading.Condition()
        self._goals: dict[int, Stage] = {}  # by lineage, as are the next three
        self._open_tasks: Counter[int] = Counter()
        self._passwords: dict[int, str] = {}
        self._halted: dict[int, HillockError] = {}
        self._suspects: set[int] = set()  # documents of a batch that failed, to be tried one by one
        self._running: dict[threading.Event, set[int]] = {}
        self._pauses = 0
        self._closing = threading.Event()

    def submit(self, lineages: Collection[int], until: Stage = Stage.FACTS, password: str | None = None) -> None:
        with self._changed:
            for lineage in lineages:
                self._goals[lineage] = max(until, self._goals.get(lineage, until))
                self._halted.pop(lineage, None)
                if password:
                    self._passwords[lineage] = password
            self._route(lineages)

    def wait(self, lineages: Collection[int] | None = None) -> None:
        """Until these, or all, have reached their stage or been set aside. Raises what halted the work, if anything."""
        wanted = None if lineages is None else set(lineages)
        with self._changed:
            while self._goals and (wanted is None or not wanted.isdisjoint(self._goals.keys())):
                if self._closing.is_set():
                    raise Cancelled("The ingest was stopped.")
                self._changed.wait(0.5)  # Windows delivers Ctrl+C only between waits
            for lineage, error in self._halted.items():
                if wanted is None or lineage in wanted:
                    raise error

    @property
    def is_busy(self) -> bool:
        return bool(self._goals)

    def interrupt(self, document_ids: Collection[int]) -> None:
        """Stops the batches that hold these documents. Whatever the vault still asks for is taken up again."""
        with self._changed:
            for cancel, ids in self._running.items():
                if not ids.isdisjoint(document_ids):
                    cancel.set()

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Nothing of the pipeline touches the vault inside the block."""
        with self._changed:
            self._pauses += 1
            for cancel in self._running:
                cancel.set()
            self._changed.wait_for(lambda: not self._running)
            self._pauses -= 1
            self._changed.notify_all()
            yield

    def close(self) -> None:
        with self._changed:
            self._closing.set()
            for cancel in self._running:
                cancel.set()
            self._changed.notify_all()
            self._changed.wait_for(lambda: not any(queue.threads for queue in self._queues.values()))

    def _route(self, lineages: Collection[int]) -> None:
        """Queues what the vault says that these lineages need. Holds the lock."""
        live = [] if self._closing.is_set() else [lineage for lineage in lineages if lineage not in self._halted]
        for queue in self._queues.values():
            for task in tasks.needed(self._vault, queue.work, [n for n in live if self._goals[n] >= queue.stage]):
                if task.document_id not in queue.open:
                    queue.open[task.document_id] = task
                    self._open_tasks[task.lineage] += 1
                    heapq.heappush(queue.waiting, task)
            while queue.threads < min(queue.most_threads, queue.running + len(queue.waiting)):
                queue.threads += 1
                threading.Thread(target=self._serve, args=(queue,), name=f"ingest {queue.work}", daemon=True).start()
        self._retire(lineages)

    def _retire(self, lineages: Collection[int]) -> None:
        for lineage in lineages:
            if not self._open_tasks[lineage]:
                for table in (self._goals, self._passwords, self._open_tasks):
                    table.pop(lineage, None)
        if not self._goals:
            for queue in self._queues.values():
                queue.done = 0
        self._changed.notify_all()

    def _serve(self, queue: _Queue) -> None:
        with Sandbox() as sandbox:
            while taken := self._next(queue):
                cancel, batch = taken
                halt = None
                try:
                    with explained(self._vault.path):
                        self._attempt(queue, batch, sandbox, cancel)
                except Cancelled:
                    pass
                except Exception as error:
                    halt = error if isinstance(error, HillockError) else HillockError(describe(error))
                self._finish(queue, batch, cancel, halt)

    def _next(self, queue: _Queue) -> tuple[threading.Event, list[Task]] | None:
        text = self._queues[Work.TEXT]
        with self._changed:
            if queue is text:
                self._changed.wait_for(lambda: queue.waiting or self._closing.is_set(), _LINGER_SECONDS)
            else:
                self._changed.wait_for(lambda: not text.waiting or self._closing.is_set())
            self._changed.wait_for(lambda: not self._pauses)
            self._changed.notify_all()
            if self._closing.is_set() or not queue.waiting:
                queue.threads -= 1
                return None
            batch, cancel = queue.take(self._suspects), threading.Event()
            queue.running += 1
            self._running[cancel] = {task.document_id for task in batch}
            return cancel, batch

    def _attempt(self, queue: _Queue, taken: list[Task], sandbox: Sandbox, cancel: threading.Event) -> None:
        claim = Claim(self._vault, queue.work, [task.document_id for task in taken])
        if not claim.ids:
            cancel.wait(_RETRY_SECONDS if claim.contested else 0)
            return

        def advance(share: float) -> None:
            name = taken[min(int(share * len(taken)), len(taken) - 1)].name
            self._publish(Progress(queue.work, name, queue.done + share * len(taken), queue.done + len(queue.open)))

        changed = list(claim.ids)
        try:
            batch = Batch(self._vault, list(documents.load(self._vault, claim.ids).values()), claim, cancel, advance)
            with explained(self._vault.path):
                changed += self._run(queue.work, batch, sandbox)
            advance(1)
            with self._changed:
                queue.done += len(claim.ids)
        except (Cancelled, VaultError, ModelError):
            raise
        except Exception as error:
            if os.environ.get("HILLOCK_DEBUG"):
                import traceback

                traceback.print_exc()
            self._blame(claim, error)
        finally:
            with suppress(VaultError):
                claim.release()
        self._publish(DocumentsChanged(tuple(dict.fromkeys(changed))))

    def _run(self, work: Work, batch: Batch, sandbox: Sandbox) -> list[int]:
        if work in (Work.TEXT, Work.OCR):
            return read_texts(batch, sandbox, self._passwords, ocr=work is Work.OCR)
        from hillock_desktop.ingest import enrichment

        if work is Work.VECTORS:
            others = [queue for queue in self._queues.values() if queue.work is not work]
            enrichment.add_vectors(batch, self._models(), lambda: not any(queue.open for queue in others))
        else:
            enrichment.add_facts(batch, self._models())
        return []

    def _blame(self, claim: Claim, error: Exception) -> None:
        """An unforeseen failure sets aside the one document that causes it, and no other."""
        if len(claim.ids) > 1:
            with self._changed:
                self._suspects.update(claim.ids)
            return
        with self._vault.write() as db:
            documents.update(db, claim.held(db), error=describe(error))

    def _finish(self, queue: _Queue, batch: list[Task], cancel: threading.Event, halt: HillockError | None) -> None:
        with self._changed:
            del self._running[cancel]
            queue.running -= 1
            if halt:
                # A full disk or a missing model would stop the rest too. They stay unfinished in the vault.
                batch, queue.waiting = batch + queue.waiting, []
            lineages = {task.lineage for task in batch}
            for task in batch:
                del queue.open[task.document_id]
                self._open_tasks[task.lineage] -= 1
            if not halt:
                try:
                    with explained(self._vault.path):
                        self._route(lineages)
                except VaultError as error:
                    halt = error
            if halt:
                self._halted |= dict.fromkeys(lineages, halt)
                self._retire(lineages)
            is_idle = not self._goals
        if halt:
            self._publish(Notice(str(halt), is_error=True))
        if is_idle:
            self._publish(Idle())
