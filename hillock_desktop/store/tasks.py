"""What each document still needs, and who is at it. The vault is the queue, so a kill loses no work to be done."""

import os
import uuid
from collections.abc import Iterable
from typing import NamedTuple

import apsw
import psutil

from hillock_desktop.domain.events import Work
from hillock_desktop.store.rows import id_list, insert_rows, select_rows
from hillock_desktop.store.vault import Vault

_IN = "IN (SELECT value FROM json_each(?))"
_NEEDS = {
    Work.TEXT: "d.stage = 0 AND NOT d.needs_ocr AND NOT d.is_note",
    Work.OCR: """d.stage >= 0 AND d.needs_ocr AND NOT EXISTS (SELECT 1 FROM documents later WHERE
        later.lineage_id = d.lineage_id AND later.id > d.id AND later.stage >= 0 AND later.error IS NULL)""",
    # OCR makes a new version, so the later stages wait for it rather than run twice.
    Work.VECTORS: "d.stage = 1 AND NOT d.needs_ocr",
    Work.FACTS: "d.stage IN (1, 2) AND NOT d.facts_written AND NOT d.needs_ocr",
}
_BYTES = "coalesce((SELECT size FROM originals WHERE id = d.original_id), 0)"
_PASSAGES = "(SELECT count(*) FROM passages WHERE document_id = d.id)"


class Task(NamedTuple):
    size: int  # in bytes before the text is read, in passages after
    document_id: int
    lineage: int
    name: str


def needed(vault: Vault, work: Work, lineages: Iterable[int]) -> list[Task]:
    size = _BYTES if work in (Work.TEXT, Work.OCR) else _PASSAGES
    source = f"documents d WHERE d.lineage_id {_IN} AND d.error IS NULL AND {_NEEDS[work]}"
    return list(map(Task._make, select_rows(vault.db, f"{size}, id, lineage_id, name", source, (id_list(lineages),))))


def unfinished_lineages(vault: Vault) -> list[int]:
    return [n for (n,) in select_rows(vault.db, "lineage_id", "documents WHERE stage IN (0, 1, 2) AND error IS NULL")]


def publish_vectors(db: apsw.Connection, ids: Iterable[int]) -> None:
    db.execute(f"UPDATE documents SET stage = 2 + facts_written WHERE stage = 1 AND id {_IN}", (id_list(ids),))


def publish_facts(db: apsw.Connection, ids: Iterable[int]) -> None:
    sql = f"UPDATE documents SET facts_written = 1, stage = iif(stage = 2, 3, stage) WHERE stage > 0 AND id {_IN}"
    db.execute(sql, (id_list(ids),))


class Claim:
    """The sole right, among all programs on a vault, to do one kind of work on some documents."""

    def __init__(self, vault: Vault, work: Work, ids: Iterable[int]) -> None:
        self._vault, self._work = vault, work
        self._owner = f"{_process_key(os.getpid())} {uuid.uuid4().hex}"
        with vault.write() as db:
            rows = select_rows(
                db,
                "d.id, c.owner",
                f"""documents d LEFT JOIN claims c ON c.document_id = d.id AND c.work = ?
                WHERE d.id {_IN} AND d.error IS NULL AND {_NEEDS[work]}""",
                (work, id_list(ids)),
            )
            busy = {owner for owner in {owner for _, owner in rows} if owner and _is_alive(owner)}
            self.ids: list[int] = sorted(number for number, owner in rows if owner not in busy)
            self.contested = bool(busy)
            _live.add(self._owner)
            self.extend(db, self.ids)

    def extend(self, db: apsw.Connection, ids: Iterable[int]) -> None:
        insert_rows(db, "claims", [(number, self._work, self._owner) for number in ids], verb="REPLACE")

    def held(self, db: apsw.Connection) -> set[int]:
        """The documents that have not been forgotten, replaced or stopped since. Ask in the transaction that writes."""
        source = (
            "claims c CROSS JOIN documents d ON d.id = c.document_id WHERE owner = ? AND stage >= 0 AND error IS NULL"
        )
        return {number for (number,) in select_rows(db, "d.id", source, (self._owner,))}

    def release(self) -> None:
        _live.discard(self._owner)
        with self._vault.write() as db:
            db.execute("DELETE FROM claims WHERE owner = ?", (self._owner,))


# This process's own claims. On a full disk a claim's row cannot be deleted, and must not block the next attempt.
_live: set[str] = set()


def _process_key(pid: int) -> str | None:
    """The time of its start tells a process from a later one that has the same number."""
    try:
        process = psutil.Process(pid)
        return None if process.status() == psutil.STATUS_ZOMBIE else f"{pid} {process.create_time():.0f}"
    except psutil.Error:
        return None


def _is_alive(owner: str) -> bool:
    pid = int(owner.split()[0])
    return owner in _live if pid == os.getpid() else owner.startswith(f"{_process_key(pid)} ")
