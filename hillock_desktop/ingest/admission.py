"""Copying files into the vault as queued documents. From then on the ingest needs nothing from the disk."""

import stat
import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePath

import apsw

from hillock_desktop.domain import limits
from hillock_desktop.domain.documents import Stage
from hillock_desktop.domain.errors import Cancelled, HillockError, UnreadableFile
from hillock_desktop.domain.ingesting import STOPPED, Change, Outcome
from hillock_desktop.domain.scopes import ScopeOrigin
from hillock_desktop.ingest import scoping
from hillock_desktop.ingest.discovery import Found, Stamp
from hillock_desktop.store import documents, erasure, originals, versions, watched
from hillock_desktop.store.vault import Vault
from hillock_desktop.store.versions import Version

_FILES_A_WRITE = 128
_COPYING = "It is not fully copied into the vault yet. If nothing is copying it, add it again."


@dataclass(frozen=True, slots=True)
class _File:
    found: Found
    key: str
    data: bytes
    hash: bytes
    stamp: str | None  # only a watched file has one


def admit(
    vault: Vault, files: Sequence[Found], scope: str, cancel: threading.Event, *, by_user: bool = True
) -> Iterator[list[Outcome]]:
    """Yields after each commit. A watched folder is not `by_user`: it retries nothing and revives nothing."""
    batch: list[_File] = []
    for found in files:
        if cancel.is_set():
            raise Cancelled("Adding files was stopped.")
        if not (found.is_supported or found.is_named or found.error):
            yield [Outcome(found.key, Change.SKIPPED)]
            continue
        try:
            batch.append(_read(found, by_user))
        except HillockError as error:
            yield [Outcome(found.key, Change.FAILED, str(error))]
        if len(batch) == _FILES_A_WRITE or sum(len(file.data) for file in batch) > originals.CHUNK_BYTES:
            yield _store(vault, batch, scope, by_user)
            batch = []
    if batch:
        yield _store(vault, batch, scope, by_user)


def _read(found: Found, by_user: bool) -> _File:
    if found.error:
        raise UnreadableFile(found.error)
    try:
        status = found.path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise UnreadableFile("It is not an ordinary file. Save its content as one.")
        if not found.is_supported:
            kind = f"{found.path.suffix.lower()} files" if found.path.suffix else "files without a suffix"
            raise UnreadableFile(f"Hillock does not read {kind}. Save it as PDF, DOCX, XLSX or .txt.")
        limits.check_file_size(status.st_size)
        stamp = None if by_user else str(Stamp.of(found.path))
        data = found.path.read_bytes()
    except FileNotFoundError:
        raise UnreadableFile("There is no such file or folder. Check the path.") from None
    except OSError as error:
        raise UnreadableFile(f"It cannot be opened: {error.strerror}.") from error
    return _File(found, found.key, data, originals.digest(data), stamp)


def _store(vault: Vault, batch: list[_File], scope: str, by_user: bool) -> list[Outcome]:
    outcomes = []
    large: list[tuple[_File, int, int]] = []
    with vault.write() as db:
        known: defaultdict[str, list[Version]] = defaultdict(list)
        for version in versions.at_paths(db, [file.key for file in batch]):
            known[version.path].append(version)
        forgotten = watched.Forgotten(db)
        for file in batch:
            own = own_versions(known[file.key], scope)
            if by_user:
                forgotten.lift(file.key)
            elif not own and forgotten.keeps_out(file.key, file.hash):
                continue
            if same := _keep_if_unchanged(db, file, own, by_user):
                change = Change.UNCHANGED if same.stage >= Stage.TEXT else _change(own)
                outcomes.append(Outcome(file.key, change, lineage=same.lineage))
                continue
            original_id = originals.register(db, file.hash, len(file.data))
            lineage = own[-1].lineage if own else documents.new_lineage(db)
            document_id = _queue(db, file, own, scope, lineage, original_id)
            if len(file.data) > originals.CHUNK_BYTES:
                documents.update(db, [document_id], error=_COPYING)
                large.append((file, document_id, original_id))
            else:
                originals.add_chunk(db, original_id, 0, memoryview(file.data))
            outcomes.append(Outcome(file.key, _change(own), lineage=lineage))
    for file, document_id, original_id in large:
        for ordinal, chunk in originals.chunks(file.data):
            with vault.write() as db:
                originals.add_chunk(db, original_id, ordinal, chunk)
        with vault.write() as db:
            documents.update(db, [document_id], error=None)
    erasure.purge(vault)
    return outcomes


def _change(own: list[Version]) -> Change:
    return Change.UPDATED if any(version.stage >= Stage.TEXT for version in own) else Change.ADDED


def own_versions(at_path: list[Version], given: str) -> list[Version]:
    """Of the documents from one path, those that the file is when handed in for this scope."""
    if not at_path:
        return []
    scope, _ = scoping.by_path(at_path[0].path, given)
    fitting = [version for version in at_path if version.answers_to(scope)]
    best = max(fitting, key=lambda version: (version.scope == scope, version.id), default=None)
    return [version for version in at_path if best and version.lineage == best.lineage]


def _keep_if_unchanged(db: apsw.Connection, file: _File, own: list[Version], by_user: bool) -> Version | None:
    same = next((v for v in reversed(own) if v.file_hash == file.hash.hex() and v.error != _COPYING), None)
    if same is None:
        return None
    if undone := [version.id for version in own if version.id > same.id]:
        erasure.hide(db, undone)
    if file.stamp not in (None, same.file_stamp):
        documents.update(db, [same.id], file_stamp=file.stamp)
    # A file that hung its parser would do so again, so only naming it retries it.
    if same.error and by_user and (file.found.is_named or same.needs_password or same.error == STOPPED):
        documents.update(db, [same.id], error=None, needs_password=False)
    return same


def _queue(db: apsw.Connection, file: _File, own: list[Version], given: str, lineage: int, original_id: int) -> int:
    scope, origin = scoping.by_path(file.key, given)
    if own:
        erasure.hide(db, [version.id for version in own if version.stage == Stage.QUEUED])
    asked = scope
    if own and own[-1].scope_origin == ScopeOrigin.MOVED:
        scope, origin, asked = own[-1].scope, ScopeOrigin.MOVED, own[-1].given_scope
    elif own and own[-1].scope_origin == ScopeOrigin.FRONT_MATTER and not scope:
        # Until the new text is read, and if it names no scope, it must not become everyone's.
        scope, origin = own[-1].scope, ScopeOrigin.FRONT_MATTER
    notice = scoping.override_notice(scope, origin, given)
    return documents.create(
        db,
        PurePath(file.key).name,
        lineage=lineage,
        path=file.key,
        scope=scope,
        scope_origin=origin,
        given_scope=asked,
        file_hash=file.hash,
        file_stamp=file.stamp,
        original_id=original_id,
        warnings=documents.packed([notice] if notice else []),
    )
