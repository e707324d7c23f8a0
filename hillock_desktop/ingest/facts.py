"""Stage 3: facts, entities, resolved mentions and paths. Nothing shows until the pipeline publishes the stage."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import apsw

from hillock_desktop.domain.documents import Document, Passage
from hillock_desktop.domain.errors import Cancelled
from hillock_desktop.domain.facts import Extraction
from hillock_desktop.extraction.extractor import extract
from hillock_desktop.ingest.paths import add_paths
from hillock_desktop.models.runtime import Models
from hillock_desktop.store import documents as stored_documents
from hillock_desktop.store import edits, facts, mentions, passages
from hillock_desktop.store.vault import Vault

_ROWS_PER_WRITE = 1500

Write = tuple[int, int, Callable[[apsw.Connection], None]]  # a document, a number of rows, and what writes them


def extract_facts(
    vault: Vault,
    models: Models,
    documents: Sequence[Document],
    cancel: threading.Event | None = None,
    progress: Callable[[float], None] = lambda fraction: None,
) -> None:
    """Replaces whatever an earlier run left of these documents. One that is erased meanwhile is skipped."""
    own: dict[int, list[Passage]] = defaultdict(list)
    for passage in passages.of_documents(vault, [document.id for document in documents]):
        own[passage.document_id].append(passage)
    total, done = sum(len(passage.sentences) for found in own.values() for passage in found), 0

    def advance(sentences: int) -> None:
        nonlocal done
        if cancel and cancel.is_set():
            raise Cancelled("Stopped.")
        done += sentences
        progress(min(0.99, done / (total or 1)))

    pending: list[Write] = []
    rows = 0
    for document, extraction in extract(models, ((one, own[one.id]) for one in documents), advance):
        for write in _writes(vault, document.id, extraction):
            pending.append(write)
            if (rows := rows + write[1]) >= _ROWS_PER_WRITE:
                _commit(vault, pending)
                pending, rows = [], 0
                advance(0)
    _commit(vault, pending)
    for scope in {document.scope for document in documents}:
        add_paths(vault, scope, [document.id for document in documents if document.scope == scope])


def _writes(vault: Vault, document_id: int, found: Extraction) -> Iterator[Write]:
    yield document_id, 1, partial(facts.clear, document_id=document_id)
    for start in range(0, len(found.entities), _ROWS_PER_WRITE):
        entities = found.entities[start : start + _ROWS_PER_WRITE]
        yield document_id, len(entities), partial(facts.insert_entities, document_id=document_id, entities=entities)
    for start in range(0, len(found.aliases), _ROWS_PER_WRITE):
        aliases = found.aliases[start : start + _ROWS_PER_WRITE]
        yield document_id, len(aliases), partial(facts.insert_aliases, document_id=document_id, aliases=aliases)
    for start in range(0, len(found.facts), _ROWS_PER_WRITE):
        some = found.facts[start : start + _ROWS_PER_WRITE]
        yield document_id, len(some), partial(facts.insert, document_id=document_id, facts=some)
    for start in range(0, len(found.mentions), _ROWS_PER_WRITE):
        resolved = found.mentions[start : start + _ROWS_PER_WRITE]
        yield document_id, len(resolved), partial(mentions.insert, mentions=resolved)
    yield document_id, 1, lambda _: edits.apply(vault, document_id)


def _commit(vault: Vault, writes: Sequence[Write]) -> None:
    with vault.write() as db:
        alive = stored_documents.load(vault, {document_id for document_id, _, _ in writes})
        for document_id, _, write in writes:
            if document_id in alive:
                write(db)
