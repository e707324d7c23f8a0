"""How a watched folder differs from what the vault holds of it, and following its renames."""

import os
import threading
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from hillock_desktop.domain.errors import Cancelled
from hillock_desktop.domain.scopes import ScopeOrigin
from hillock_desktop.ingest import scoping
from hillock_desktop.ingest.admission import own_versions
from hillock_desktop.ingest.discovery import Found, Stamp, path_key, walk
from hillock_desktop.store import documents, originals, versions
from hillock_desktop.store.vault import Vault
from hillock_desktop.store.versions import Version
from hillock_desktop.store.watched import Folder


@dataclass(slots=True)
class Difference:
    changed: dict[Found, Stamp] = field(default_factory=dict)  # new or edited
    renamed: dict[Version, Found] = field(default_factory=dict)
    deleted: set[Version] = field(default_factory=set)
    identity: str | None = None  # the folder's; None if it is away, or seems to be another under the same name

    def __bool__(self) -> bool:
        return bool(self.changed or self.renamed or self.deleted)

    def confirmed_by(self, later: "Difference") -> "Difference":
        """Leaves out a file that is still being written, or that an editor took away for a moment."""
        changed, renamed = self.changed.items() & later.changed.items(), self.renamed.items() & later.renamed.items()
        return Difference(dict(changed), dict(renamed), self.deleted & later.deleted, later.identity)


def compare(vault: Vault, folder: Folder, inner: tuple[str, ...], cancel: threading.Event) -> Difference:
    """`inner` are the prefixes of folders that are watched in their own right."""
    root = Path(folder.path)
    try:
        identity = str(root.stat().st_ino)
    except OSError:
        return Difference()
    unseen = {path: version for path, version in _held(vault, folder).items() if not path.startswith(inner)}
    known = len(unseen)
    difference, added = Difference(), []
    for found in walk(root):
        if cancel.is_set():
            raise Cancelled("Watching was stopped.")
        if found.error or not found.is_supported or (key := found.key).startswith(inner):
            continue
        version = unseen.pop(key, None)
        with suppress(OSError):  # it went while we looked
            stamp = Stamp.of(found.path)
            if version is None or version.file_stamp != str(stamp):
                difference.changed[found] = stamp
                added += [] if version else [found]

    missing = [version for version in unseen.values() if _was_deleted(version)]
    difference.renamed = _renames(missing, added, difference.changed)
    for found in difference.renamed.values():
        del difference.changed[found]
    # When every file has gone at once, the folder may be another one, such as a second drive in the first one's place.
    is_same = identity == folder.identity and not os.path.ismount(root)
    if is_same or difference.renamed or len(unseen) < known or not any(v.file_stamp for v in unseen.values()):
        difference.identity = identity
        difference.deleted = set(missing) - difference.renamed.keys()
    return difference


def prefix(folder: Folder) -> str:
    return os.path.join(path_key(Path(folder.path)), "")


def _held(vault: Vault, folder: Folder) -> dict[str, Version]:
    at_paths: defaultdict[str, list[Version]] = defaultdict(list)
    for version in versions.under(vault.db, prefix(folder)):
        at_paths[version.path].append(version)
    return {path: own[-1] for path, there in at_paths.items() if (own := own_versions(there, folder.scope))}


def _was_deleted(version: Version) -> bool:
    """While it was watched, and from a drive that is still there."""
    if not version.file_stamp:
        return False
    try:
        os.lstat(version.path)
    except (FileNotFoundError, NotADirectoryError):
        return os.path.ismount(Path(*PurePath(version.path).parts[: Stamp.parse(version.file_stamp).drive_depth]))
    except OSError:
        pass
    return False


def _renames(missing: list[Version], added: list[Found], stamps: dict[Found, Stamp]) -> dict[Version, Found]:
    candidates: defaultdict[tuple[str, str], list[Version]] = defaultdict(list)
    for version in missing:
        candidates[version.file_hash, PurePath(version.path).suffix.lower()].append(version)
    sizes = {Stamp.parse(version.file_stamp).size for version in missing if version.file_stamp}
    renames = {}
    for found in added:
        with suppress(OSError):
            if stamps[found].size in sizes and found.path.is_file():
                same = candidates[originals.digest(found.path.read_bytes()).hex(), found.path.suffix.lower()]
                if same:
                    renames[same.pop()] = found
    return renames


def rename(vault: Vault, folder: Folder, renamed: dict[Version, Found]) -> None:
    """Keeps the document and all that hangs on it. Its scope follows only a change of `entities/NAME/`."""
    for version, found in renamed.items():
        scope, origin = scoping.by_path(found.key, folder.scope)
        with vault.write() as db:
            versions.rename(db, version.lineage, found.key)
            if scope != version.given_scope and version.scope_origin in (ScopeOrigin.GIVEN, ScopeOrigin.FOLDER):
                versions.move(db, [version.lineage], scope, origin)
            documents.update(db, versions.ids_of(db, [version.lineage]), given_scope=scope)
