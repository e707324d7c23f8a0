"""Sentences of a document that another of its sentences depends on."""

from collections.abc import Iterable
from typing import NamedTuple

from hillock_desktop.domain.documents import Passage, View
from hillock_desktop.store import fulltext, passages
from hillock_desktop.store.rows import id_list, select_rows
from hillock_desktop.store.vault import Vault


def holding(vault: Vault, document_id: int, query: str, limit: int = 12) -> list[Passage]:
    """The document's passages that best match an FTS5 query."""
    view = View(all_scopes=True, documents=frozenset([document_id]))
    return passages.load(vault, [hit for hit, _ in fulltext.matching(vault, query, view, limit)])


def section(vault: Vault, passage: Passage, number: str) -> Passage | None:
    """The start of the section with this number, in the same document and part."""
    found = vault.db.execute(
        """SELECT id FROM passages p WHERE document_id = ?1 AND part = ?2 AND EXISTS (
            SELECT 1 FROM json_each(p.headings) WHERE value GLOB ?3 || ' *' OR value GLOB ?3 || '. *'
            OR value GLOB '[A-Z]*[a-zA-Z] ' || ?3 OR value GLOB '[A-Z]*[a-zA-Z] ' || ?3 || '[ .:]*')
        ORDER BY id LIMIT 1""",
        (passage.document_id, passage.part, number),
    ).get
    return next(iter(passages.load(vault, [found] if found else [])), None)


def scale_lines(vault: Vault, passage: Passage) -> list[Passage]:
    """Earlier passages with a line such as "(Dollars in millions)" that belongs to no one table, nearest first."""
    rows = vault.db.execute(
        """SELECT passage_id FROM sentences WHERE document_id = ? AND passage_id <= ?
        AND kind IN ('paragraph', 'heading') AND length(text) < 120
        AND (text LIKE '(%in _illions%' OR text LIKE '(%in thousands%') ORDER BY id DESC LIMIT 8""",
        (passage.document_id, passage.id),
    )
    return passages.load(vault, [number for (number,) in rows])


def openings(vault: Vault, document_ids: Iterable[int]) -> dict[int, str]:
    """Each document's first few sentences, one a line."""
    rows = vault.db.execute(
        """SELECT value, (SELECT group_concat(text, char(10)) FROM (
            SELECT text FROM sentences WHERE document_id = value ORDER BY id LIMIT 8)) FROM json_each(?)""",
        (id_list(document_ids),),
    )
    return {number: text or "" for number, text in rows}


class Place(NamedTuple):
    document_id: int
    headings: str  # the part's name too
    label: str  # a row's first cell


def places(vault: Vault, passage_ids: Iterable[int]) -> dict[int, Place]:
    label = "(SELECT cells ->> '$[0][1]' FROM sentences WHERE passage_id = p.id AND kind = 'row')"
    source = "passages p WHERE id IN (SELECT value FROM json_each(?))"
    rows = select_rows(vault.db, f"id, document_id, part, json(headings), {label}", source, (id_list(passage_ids),))
    return {row[0]: Place(row[1], " ".join((row[2], *row[3])), row[4] or "") for row in rows}
