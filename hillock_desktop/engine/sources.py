"""A document as it was written: its text, its pages, and search through them. All of it comes from the vault's copy."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from hillock_desktop.domain.blocks import Box
from hillock_desktop.domain.documents import Sentence, View
from hillock_desktop.domain.events import DocumentsChanged
from hillock_desktop.domain.replies import Citation
from hillock_desktop.formats.viewer import Viewer
from hillock_desktop.store import documents, fulltext, originals, passages

if TYPE_CHECKING:
    from hillock_desktop.engine.engine import Engine
    from hillock_desktop.formats.pdf.render import PageImage, Selection

Point = tuple[float, float]


class Sources:
    """Pages count from 1, and positions are fractions of the page as displayed."""

    def __init__(self, engine: Engine) -> None:
        self._vault = engine.vault
        self._viewer = Viewer()
        self._shown: int | None = None
        engine.events.subscribe(self._drop_if_erased)

    def close(self) -> None:
        self._viewer.close()

    def search(self, typed: str, view: View, limit: int = 50) -> list[Citation]:
        """The best sentence of each passage that holds all the words. The last word may be unfinished."""
        from hillock_desktop.answering.citing import cite

        with self._vault.snapshot():
            hits = dict(fulltext.find(self._vault, typed, view, limit))
            found = passages.load(self._vault, hits)
            owners = documents.load(self._vault, {passage.document_id for passage in found})
        citations = []
        for passage in found:
            words = "|".join(r"\s*".join(map(re.escape, word.split())) for word in hits[passage.id])
            pattern = re.compile(rf"(?<![a-z0-9])(?:{words})(?![a-z0-9])", re.IGNORECASE)
            best = max(passage.sentences, key=lambda sentence: len(set(pattern.findall(sentence.text))))
            citation = cite(owners[passage.document_id], passage, [best])
            match = pattern.search(citation.quote)
            citations.append(replace(citation, span=match.span() if match else None))
        return citations

    def sentences(self, document_id: int) -> list[Sentence]:
        """The whole text in reading order, without boxes."""
        return passages.document_sentences(self._vault, document_id)

    def original(self, document_id: int) -> bytes:
        return originals.read(self._vault, document_id)

    def has_pages(self, document_id: int) -> bool:
        """Whether it can be shown as pictures of pages. Otherwise show its `sentences`."""
        from hillock_desktop.formats.read import PICTURE_SUFFIXES

        found = documents.load(self._vault, [document_id]).values()
        return any(not d.is_note and d.name.lower().endswith((".pdf", *PICTURE_SUFFIXES)) for d in found)

    def page_labels(self, document_id: int) -> tuple[str, ...]:
        return documents.page_labels(self._vault, document_id)

    def page_sizes(self, document_id: int) -> list[Point]:
        """Width and height in points."""
        return list(self._pages(document_id, "sizes"))

    def page_image(self, document_id: int, page: int, scale: float) -> PageImage:
        image: PageImage = self._pages(document_id, "image", page, scale)
        return image

    def highlight(self, document_id: int, sentence_ids: Iterable[int]) -> list[Box]:
        """Where exactly those sentences stand."""
        found = passages.sentences(self._vault, sentence_ids)
        lines = passages.boxes(self._vault, found)
        return [box for n in sorted(lines) for box in self._pages(document_id, "highlight", found[n].text, lines[n])]

    def find(self, document_id: int, needle: str) -> list[list[Box]]:
        """The boxes of each match."""
        return list(self._pages(document_id, "find", needle))

    def select(self, document_id: int, page: int, start: Point, end: Point) -> Selection:
        selection: Selection = self._pages(document_id, "select", page, start, end)
        return selection

    def _pages(self, document_id: int, method: str, *arguments: object) -> Any:
        self._shown = document_id
        return self._viewer.call(document_id, lambda: self.original(document_id), method, *arguments)

    def _drop_if_erased(self, event: object) -> None:
        shown = self._shown
        if isinstance(event, DocumentsChanged) and shown in event.ids and not documents.load(self._vault, [shown]):
            self._viewer.close()
