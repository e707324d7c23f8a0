"""What became of a file that was handed in."""

from dataclasses import dataclass
from enum import StrEnum

from hillock_desktop.domain.documents import Document

STOPPED = "Stopped before it was finished. Retry it, or add it again."


class Change(StrEnum):
    ADDED = "added"
    UPDATED = "updated"
    UNCHANGED = "unchanged"
    SKIPPED = "skipped"  # found in a folder, and of a kind that Hillock does not read
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class Outcome:
    path: str
    change: Change
    error: str | None = None
    lineage: int = 0  # 0: the vault holds nothing of it
    document: Document | None = None
