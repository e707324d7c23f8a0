"""What a vault holds: documents, their passages and sentences, and the view that every read takes."""

import hashlib
from dataclasses import dataclass
from enum import IntEnum

from hillock_desktop.domain.blocks import Box, Cell, Kind, Mark

SHARED = ""  # the scope of what every scope sees


class Stage(IntEnum):
    QUEUED = 0
    TEXT = 1
    VECTORS = 2
    FACTS = 3


@dataclass(frozen=True, slots=True)
class View:
    """What a read may see. Shared knowledge is in every view."""

    scopes: frozenset[str] = frozenset()
    all_scopes: bool = False
    documents: frozenset[int] | None = None  # None: every document in those scopes
    as_of: float | None = None  # seconds since the epoch; None: now


@dataclass(frozen=True, slots=True)
class Document:
    id: int
    name: str
    title: str = ""
    scope: str = SHARED
    path: str = ""
    is_note: bool = False
    stage: Stage = Stage.QUEUED
    pages: int | None = None
    error: str | None = None
    warnings: tuple[str, ...] = ()
    added_at: float = 0.0
    lineage: int = 0  # shared by all versions of a file or note; `id` names one version
    needs_password: bool = False
    needs_ocr: bool = False  # pictured text is still to be read
    suggested_scope: str | None = None

    def to_json(self) -> dict[str, object]:
        return {
            "id": self.id,
            "name": self.name,
            "title": self.title,
            "scope": self.scope or None,
            "path": self.path,
            "stage": self.stage.name.lower(),
            "pages": self.pages,
            "error": self.error,
            "warnings": list(self.warnings),
            "suggested_scope": self.suggested_scope,
            "added_at": self.added_at,
        }


@dataclass(frozen=True, slots=True)
class Sentence:
    """The unit of evidence: a sentence, a heading or a table row. `id` is 0 until it is stored."""

    ordinal: int  # position in the document
    block: int  # sentences of one paragraph share it
    kind: Kind
    text: str
    page: int | None = None
    cells: tuple[Cell, ...] = ()
    boxes: tuple[Box, ...] = ()
    marks: Mark = Mark.NONE
    place: str = ""
    id: int = 0

    @property
    def hash(self) -> str:
        """What a user's edits are keyed by, so that they outlive a new version of the file."""
        return hashlib.blake2b(self.text.encode(), digest_size=12).hexdigest()

    @property
    def spelled_out(self) -> str:
        """The text, with each cell of a row after its column's name."""
        if self.kind is not Kind.ROW or not self.cells:
            return self.text
        return "; ".join(f"{cell.column}: {cell.text}" if cell.column else cell.text for cell in self.cells)


@dataclass(frozen=True, slots=True)
class Passage:
    """The unit of search: a few consecutive sentences under one heading, or one table row."""

    sentences: tuple[Sentence, ...]
    headings: tuple[str, ...] = ()  # outermost first
    context: tuple[Sentence, ...] = ()  # from earlier passages: lead-ins, or a row's caption, unit, header and group
    part: str = ""
    id: int = 0
    document_id: int = 0

    @property
    def is_row(self) -> bool:
        return self.sentences[-1].kind is Kind.ROW

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)

    @property
    def search_text(self) -> str:
        """The passage with what it takes to be understood alone. This is what is indexed and embedded."""
        body = (s.spelled_out for s in self.context + self.sentences if s.kind not in (Kind.HEADING, Kind.HEADER))
        return " ".join((*(f"{heading.rstrip('.:')}." for heading in self.headings[-2:]), *body))


@dataclass(frozen=True, slots=True)
class PassageVectors:
    """Stage 2's product for one passage."""

    embedding: bytes  # 384 little-endian float16, of unit length
    words: bytes  # 48 bytes for each content word: the compact form of its hypervector
