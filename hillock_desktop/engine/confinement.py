"""Adding files for a caller who may write to some scopes only, although a file can name its own."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from hillock_desktop.domain import limits
from hillock_desktop.domain.errors import LimitExceeded, NotAllowed, UnreadableFile
from hillock_desktop.engine.engine import Engine
from hillock_desktop.formats.sandbox import Sandbox
from hillock_desktop.ingest import scoping
from hillock_desktop.ingest.admission import own_versions
from hillock_desktop.ingest.discovery import discover
from hillock_desktop.store import versions

_WITH_FRONT_MATTER = (".md", ".markdown", ".txt")


def check_confined(engine: Engine, paths: Iterable[Path | str], scope: str, allowed: Collection[str]) -> None:
    """Raises NotAllowed if ingesting any of the files would write outside the allowed scopes."""
    with Sandbox() as sandbox:
        for found in discover(paths):
            placed, origin = scoping.by_path(found.key, scope)
            reached = {placed, *(v.scope for v in own_versions(versions.at_paths(engine.vault.db, [found.key]), scope))}
            if found.path.suffix.lower() in _WITH_FRONT_MATTER and found.path.is_file():
                with suppress(OSError, UnreadableFile, LimitExceeded):  # the ingest will say why
                    limits.check_file_size(found.path.stat().st_size)
                    declared = sandbox.read(found.path.name, found.path.read_bytes()).scope
                    reached.add(scoping.by_content(declared, placed, origin)[0])
            if not reached.issubset(allowed):
                raise NotAllowed(f"{found.path.name} belongs to a scope outside this access. Nothing was added.")
