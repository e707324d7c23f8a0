"""Passages with their sentences, boxes and vectors."""

import struct
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any

import apsw

from hillock_desktop.domain.blocks import Box, Cell, Kind, Mark
from hillock_desktop.domain.documents import Passage, PassageVectors, Sentence
from hillock_desktop.store.fulltext import normalised
from hillock_desktop.store.fulltext import search as search
from hillock_desktop.store.rows import id_list, insert_rows, next_id, select_rows, to_json
from hillock_desktop.store.vault import Vault

_BOX = struct.Struct("<3i4f")
_KINDS = {kind.value: kind for kind in Kind}
_marks = cache(Mark)
_SENTENCE = "id, passage_id, ordinal, block, kind, text, page, json(cells), marks, place"
_IN = "IN (SELECT value FROM json_each(?))"


def load(vault: Vault, ids: Iterable[int]) -> list[Passage]:
    """In the order asked for, less those that are gone. Sentences come without boxes: see `boxes`."""
    wanted = list(ids)
    found = _load(vault, f"id {_IN}", f"passage_id {_IN}", id_list(wanted))
    return [found[number] for number in wanted if number in found]


def of_document(vault: Vault, document_id: int) -> list[Passage]:
    return of_documents(vault, [document_id])


def of_documents(vault: Vault, document_ids: Iterable[int]) -> list[Passage]:
    """Document by document, in reading order."""
    found = _load(vault, f"document_id {_IN}", f"document_id {_IN}", id_list(document_ids))
    return sorted(found.values(), key=lambda passage: (passage.document_id, passage.id))


def _load(vault: Vault, passage_filter: str, sentence_filter: str, ids: str) -> dict[int, Passage]:
    with vault.snapshot() as db:
        columns = "id, document_id, json(headings), json(context), part"
        rows = select_rows(db, columns, f"passages WHERE {passage_filter}", (ids,))
        by_id: dict[int, Sentence] = {}
        own: dict[int, list[Sentence]] = {}
        for row in sorted(select_rows(db, _SENTENCE, f"sentences WHERE {sentence_filter}", (ids,))):
            sentence = by_id[row[0]] = _sentence(*row)
            own.setdefault(row[1], []).append(sentence)
        if missing := {number for row in rows for number in row[3] if number not in by_id}:
            by_id |= sentences(vault, missing)
    return {
        number: Passage(
            tuple(own[number]), tuple(headings), tuple([by_id[n] for n in context if n in by_id]), part, number, owner
        )
        for number, owner, headings, context, part in rows
        if number in own
    }


def _sentence(
    number: int, _: int, ordinal: int, block: int, kind: str, text: str, page: int, cells: Any, marks: int, place: str
) -> Sentence:
    row = tuple(map(Cell._make, cells)) if cells else ()
    return Sentence(ordinal, block, _KINDS[kind], text, page, row, (), _marks(marks), place, number)


def sentences(vault: Vault, ids: Iterable[int]) -> dict[int, Sentence]:
    rows = select_rows(vault.db, _SENTENCE, f"sentences WHERE id {_IN}", (id_list(ids),))
    return {row[0]: _sentence(*row) for row in rows}


def document_sentences(vault: Vault, document_id: int) -> list[Sentence]:
    """The whole text in reading order, headings included."""
    rows = select_rows(vault.db, _SENTENCE, "sentences WHERE document_id = ?", (document_id,))
    return sorted((_sentence(*row) for row in rows), key=lambda sentence: sentence.ordinal)


def boxes(vault: Vault, sentence_ids: Iterable[int]) -> dict[int, tuple[Box, ...]]:
    rows = vault.db.execute(f"SELECT * FROM sentence_boxes WHERE sentence_id {_IN}", (id_list(sentence_ids),))
    return {number: tuple(map(Box._make, _BOX.iter_unpack(packed))) for number, packed in rows}


def vectors(vault: Vault, ids: Iterable[int]) -> dict[int, PassageVectors]:
    """Of those passages that have theirs yet."""
    rows = vault.db.execute(f"SELECT * FROM passage_vectors WHERE passage_id {_IN}", (id_list(ids),))
    return {number: PassageVectors(embedding, words) for number, embedding, words in rows}


def without_vectors(vault: Vault, document_ids: Iterable[int]) -> list[int]:
    source = (
        f"passages p WHERE document_id {_IN} AND NOT EXISTS (SELECT 1 FROM passage_vectors WHERE passage_id = p.id)"
    )
    return sorted(number for (number,) in select_rows(vault.db, "id", source, (id_list(document_ids),)))


def insert_vectors(db: apsw.Connection, found: Mapping[int, PassageVectors]) -> None:
    rows = [(number, both.embedding, both.words) for number, both in found.items()]
    insert_rows(db, "passage_vectors", rows, verb="INSERT OR IGNORE")


def insert(db: apsw.Connection, document_id: int, title: str, passages: Sequence[Passage]) -> list[int]:
    """Stores and indexes all of a short document's passages, and returns their ids."""
    writer = PassageWriter(db)
    ids = writer.add(document_id, title, passages, {})
    writer.flush()
    return ids


class PassageWriter:
    """Gathers passages of any number of documents and stores them together. Lives within one transaction."""

    def __init__(self, db: apsw.Connection) -> None:
        self._db = db
        self._first_passage = next_id(db, "passages")
        self._first_sentence = next_id(db, "sentences")
        self._passages: list[tuple[Any, ...]] = []
        self._sentences: list[tuple[Any, ...]] = []
        self._boxes: list[tuple[int, bytes]] = []
        self._indexed: list[tuple[int, str, str]] = []

    def add(self, document_id: int, title: str, passages: Sequence[Passage], stored: dict[int, int]) -> list[int]:
        """`stored` maps the document's ordinals to sentence ids; pass the same one with each run of its passages."""
        ids = []
        for passage in passages:
            number = self._first_passage + len(self._passages)
            for sentence in passage.context:
                if sentence.ordinal not in stored:
                    stored[sentence.ordinal] = self._add_sentence(document_id, None, sentence)
            for sentence in passage.sentences:
                stored[sentence.ordinal] = self._add_sentence(document_id, number, sentence)
            context = id_list(stored[sentence.ordinal] for sentence in passage.context)
            self._passages.append((number, document_id, to_json(passage.headings), context, passage.part))
            self._indexed.append((number, normalised(passage.search_text), normalised(title)))
            ids.append(number)
        return ids

    def _add_sentence(self, document_id: int, passage_id: int | None, s: Sentence) -> int:
        number = self._first_sentence + len(self._sentences)
        cells = to_json(s.cells) if s.cells else None
        self._sentences.append(
            (
                number,
                document_id,
                passage_id,
                s.ordinal,
                s.block,
                s.kind.value,
                s.page,
                int(s.marks),
                s.place,
                s.text,
                cells,
            )
        )
        if s.boxes:
            self._boxes.append((number, b"".join([_BOX.pack(*box) for box in s.boxes])))
        return number

    def flush(self) -> None:
        """Call once, last."""
        insert_rows(self._db, "passages", self._passages)
        insert_rows(self._db, "sentences", self._sentences)
        insert_rows(self._db, "sentence_boxes", self._boxes)
        insert_rows(self._db, "passage_index (rowid, text, title)", self._indexed)
