"""Stages 2 and 3. Neither reads the other's rows, so they run side by side."""

from collections.abc import Callable

from hillock_desktop.domain.documents import PassageVectors
from hillock_desktop.ingest.batch import Batch
from hillock_desktop.models.runtime import Models
from hillock_desktop.retrieval.encoding import encode_passages
from hillock_desktop.store import passages, tasks

_PASSAGES_A_WRITE = 64
_PASSAGES_A_CALL = 8


def add_vectors(batch: Batch, models: Models, has_every_core: Callable[[], bool]) -> None:
    """Resumes at the first passage that has none."""
    missing = passages.without_vectors(batch.vault, batch.claim.ids)
    for start in range(0, len(missing), _PASSAGES_A_WRITE):
        batch.advance(start / len(missing))
        run = passages.load(batch.vault, missing[start : start + _PASSAGES_A_WRITE])
        vectors: list[PassageVectors] = []
        while len(vectors) < len(run):
            batch.check()
            # One passage is encoded on this thread, several on all cores.
            count = _PASSAGES_A_CALL if has_every_core() else 1
            vectors += encode_passages(models, run[len(vectors) : len(vectors) + count])
        with batch.vault.write() as db:
            held = batch.claim.held(db)
            found = {p.id: vector for p, vector in zip(run, vectors, strict=True) if p.document_id in held}
            passages.insert_vectors(db, found)
    with batch.vault.write() as db:
        held = batch.claim.held(db)
        # A document that was stopped and retried meanwhile has gaps, and comes round again.
        if not passages.without_vectors(batch.vault, held):
            tasks.publish_vectors(db, held)


def add_facts(batch: Batch, models: Models) -> None:
    from hillock_desktop.ingest.facts import extract_facts

    batch.advance(0)
    extract_facts(batch.vault, models, batch.documents, batch.cancel, batch.advance)
    with batch.vault.write() as db:
        tasks.publish_facts(db, batch.claim.held(db))
