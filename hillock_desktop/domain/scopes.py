"""Names of scopes."""

import unicodedata
from enum import StrEnum


class ScopeOrigin(StrEnum):
    """What decided a document's scope."""

    GIVEN = "given"
    FOLDER = "folder"
    FRONT_MATTER = "front matter"
    MOVED = "moved"


def scope_name(typed: str) -> str:
    """One spelling for a name, whether it was typed or is a folder's (macOS decomposes accents)."""
    return " ".join(unicodedata.normalize("NFC", typed).split())
