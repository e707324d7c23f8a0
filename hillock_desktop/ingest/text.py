"""Stage 1: a stored file becomes passages that can be asked. OCR is the same stage again, for a new version."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import PurePath

import apsw

from hillock_desktop.domain.blocks import Mark, Parsed
from hillock_desktop.domain.documents import SHARED, Document, Passage, Stage
from hillock_desktop.domain.errors import LimitExceeded, PasswordNeeded, UnreadableFile
from hillock_desktop.domain.events import Work
from hillock_desktop.domain.scopes import ScopeOrigin
from hillock_desktop.formats.sandbox import Sandbox
from hillock_desktop.ingest import scoping
from hillock_desktop.ingest.batch import Batch
from hillock_desktop.ingest.segment import segment
from hillock_desktop.store import documents, erasure, originals, tasks, versions
from hillock_desktop.store.passages import PassageWriter

_PASSAGES_A_WRITE = 256
_UNLOCKED = "The vault holds a copy without the password, which was not kept. Encrypt the vault to protect that copy."


@dataclass(slots=True)
class _Text:
    document: Document
    parsed: Parsed
    passages: list[Passage]
    written: int = 0
    sentence_ids: dict[int, int] = field(default_factory=dict)

    @property
    def indexed_title(self) -> str:
        return self.parsed.title or PurePath(self.document.name).stem


def read_texts(batch: Batch, sandbox: Sandbox, passwords: Mapping[int, str], *, ocr: bool) -> list[int]:
    """Returns the documents that changed besides the batch's own. `passwords` go by lineage."""
    texts = []
    for number, document in enumerate(batch.documents):
        batch.check()
        batch.advance(number / len(batch.documents))
        try:
            data = originals.read(batch.vault, document.id)
            parsed = sandbox.read(document.name, data, passwords.get(document.lineage), ocr, batch.cancel)
        except (UnreadableFile, LimitExceeded) as error:
            _set_aside(batch, document, error)
            continue
        if target := _target_of_ocr(batch, document, parsed) if ocr else document:
            texts.append(_Text(target, parsed, segment(batch.checking(parsed.blocks))))
    changed = _write(batch, texts, ocr)
    erasure.purge(batch.vault)
    return changed


def _set_aside(batch: Batch, document: Document, error: Exception) -> None:
    with batch.vault.write() as db:
        if document.stage >= Stage.TEXT:
            warnings = documents.packed([*document.warnings, f"Its pictured text was not read. {error}"])
            documents.update(db, [document.id], needs_ocr=False, warnings=warnings)
            return
        is_update = any(v.stage >= Stage.TEXT for v in documents.of_lineages(batch.vault, [document.lineage]))
        message = f"{error} Its earlier version is kept." if is_update else str(error)
        documents.update(db, [document.id], error=message, needs_password=isinstance(error, PasswordNeeded))


def _target_of_ocr(batch: Batch, document: Document, parsed: Parsed) -> Document | None:
    """The document to write into, if there is anything to write."""
    if document.stage == Stage.QUEUED:
        return document
    with batch.vault.write() as db:
        if document.id not in {task.document_id for task in tasks.needed(batch.vault, Work.OCR, [document.lineage])}:
            return None  # the file has changed meanwhile, and this must not replace its newer version
        if not any(block.marks & Mark.OCR for block in parsed.blocks):
            warnings = documents.packed(dict.fromkeys(document.warnings + parsed.warnings))
            documents.update(db, [document.id], needs_ocr=False, warnings=warnings)
            return None
        successor = versions.add_successor(db, document.id)
        batch.claim.extend(db, [successor])
    return replace(document, id=successor, stage=Stage.QUEUED)


def _write(batch: Batch, texts: list[_Text], ocr: bool) -> list[int]:
    """In short transactions. A document is published by the one that holds its last passage."""
    erasure.clear_unpublished(batch.vault, [text.document.id for text in texts])
    scopes = tuple(documents.scopes(batch.vault))
    hints = {
        text.document.id: scoping.suggest((block.text for block in text.parsed.blocks), scopes)
        for text in texts
        if text.document.scope == SHARED
    }
    changed: list[int] = []
    while texts:
        batch.check()
        with batch.vault.write() as db:
            held = batch.claim.held(db)
            texts = [text for text in texts if text.document.id in held]
            writer, room = PassageWriter(db), _PASSAGES_A_WRITE
            finished = []
            while texts and room:
                text = texts[0]
                run = text.passages[text.written : text.written + room]
                writer.add(text.document.id, text.indexed_title, run, text.sentence_ids)
                text.written += len(run)
                room -= len(run)
                if text.written == len(text.passages):
                    finished.append(texts.pop(0))
            writer.flush()
            stored = versions.load(db, [text.document.id for text in finished])
            for text in finished:
                _publish(db, text, stored[text.document.id], hints.get(text.document.id), ocr)
            published = [text.document.id for text in finished if text.passages]
            changed += published + versions.replace_others(db, published)
    return changed


def _publish(db: apsw.Connection, text: _Text, stored: versions.Version, hint: str | None, ocr: bool) -> None:
    parsed = text.parsed
    scope, origin = scoping.by_content(parsed.scope, stored.scope, ScopeOrigin(stored.scope_origin))
    overridden = scope != stored.scope  # so what was said of its folder no longer holds
    remarks = [
        *(() if overridden else text.document.warnings),
        scoping.override_notice(scope, origin, stored.given_scope),
        _UNLOCKED if parsed.unlocked else None,
        *parsed.warnings,
    ]
    needs_ocr = bool(parsed.ocr_pages) and not ocr
    documents.update(
        db,
        [stored.id],
        stage=Stage.TEXT if text.passages else Stage.QUEUED,
        error=None if text.passages or needs_ocr else "No text was found in the file.",
        title=parsed.title,
        pages=parsed.pages,
        page_labels=documents.packed(parsed.page_labels),
        warnings=documents.packed(dict.fromkeys(filter(None, remarks))),
        needs_ocr=needs_ocr,
        suggested_scope=hint if (scope, origin) == (SHARED, ScopeOrigin.GIVEN) else None,
        **({"scope": scope, "scope_origin": origin} if origin is ScopeOrigin.FRONT_MATTER else {}),
        **({"original_id": originals.store(db, parsed.unlocked)} if parsed.unlocked else {}),
    )
