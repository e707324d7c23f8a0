"""Which document a user means by a name."""

import unicodedata
from collections.abc import Callable, Sequence
from pathlib import PurePath

from hillock_desktop.domain.documents import Document
from hillock_desktop.domain.errors import BadRequest
from hillock_desktop.ingest.discovery import absolute, path_key


def choose(name: str, documents: Sequence[Document]) -> Document:
    """Never guesses, since what follows may be an erasure: a part of a name fits nothing."""
    wanted = _folded(name)
    path = path_key(absolute(name)) if PurePath(name).name != name else None
    readings: list[Callable[[Document], bool]] = [
        lambda d: _folded(d.name) == wanted or d.path == path,
        lambda d: _folded(PurePath(d.name).stem) == wanted or wanted in (str(d.id), f"#{d.id}"),
        lambda d: path is not None and _folded(PurePath(d.path).as_posix()).endswith(f"/{wanted}"),
    ]
    for fits in readings:
        found = list({document.lineage: document for document in documents if fits(document)}.values())
        if len(found) == 1:
            return found[0]
        if found:
            lines = "".join(f"\n  #{d.id}  {d.path}" + (f"  (scope {d.scope})" if d.scope else "") for d in found)
            raise BadRequest(f"{name} fits {len(found)} documents, so nothing was changed. Name one as '#ID':{lines}")
    raise BadRequest(f"No document is named {name!r}. `hillock documents` lists them.")


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
