"""Writing a document's facts, and listing facts for a table."""

from collections.abc import Iterable, Sequence
from typing import Any

import apsw

from hillock_desktop.domain.blocks import Mark
from hillock_desktop.domain.documents import View
from hillock_desktop.domain.errors import BadRequest
from hillock_desktop.domain.facts import Alias, Entity, Fact, FactQuery, FactRow, Qualifier, Standing
from hillock_desktop.domain.names import entity_id, name_key
from hillock_desktop.domain.replies import Citation
from hillock_desktop.store.identities import Identities, seen
from hillock_desktop.store.rows import id_list, insert_rows
from hillock_desktop.store.vault import Vault

COLUMNS = """f.subject, f.predicate, f.object, f.subject_id, f.object_id, f.qualifiers, f.time, f.detail,
    f.sentence_id, f.naming_ids, f.document_id, f.standing, f.id"""
IN_FORCE = f"f.standing <= {Standing.CORRECTED:d}"
ORDERS = {
    "id": "f.id",
    "subject": "f.subject COLLATE NOCASE",
    "predicate": "f.predicate COLLATE NOCASE",
    "object": "f.object COLLATE NOCASE",
    "time": "f.time",
    "qualifiers": "f.qualifiers",
    "document": "d.name COLLATE NOCASE",
    "page": "(SELECT page FROM sentences WHERE id = f.sentence_id)",
}


def from_row(row: Sequence[Any]) -> Fact:
    """`row` starts with COLUMNS."""
    subject, predicate, value, subject_id, object_id, flags, time, detail, sentence, naming, document = row[:11]
    return Fact(
        subject, predicate, value, subject_id, object_id, Qualifier(flags), time, detail, sentence,
        tuple(map(int, naming.split())), document, Standing(row[11]), row[12],
    )  # fmt: skip


def insert_entities(db: apsw.Connection, document_id: int, entities: Iterable[Entity]) -> None:
    rows = [(e.id, document_id, e.name, e.kind.value, e.is_topic, e.facts) for e in entities]
    insert_rows(db, "entities", rows, verb="INSERT OR IGNORE")


def insert_aliases(db: apsw.Connection, document_id: int, aliases: Iterable[Alias]) -> None:
    rows = [
        (document_id, a.entity_id, name_key(a.text), a.text, entity_id(a.text) if a.joins else None) for a in aliases
    ]
    insert_rows(db, "aliases", rows, verb="INSERT OR IGNORE")


def insert(db: apsw.Connection, document_id: int, facts: Iterable[Fact]) -> None:
    rows = [
        (None, document_id, f.sentence_id, f.subject, f.predicate, f.object, f.subject_id, f.object_id,
         int(f.qualifiers), f.time, f.detail, " ".join(map(str, f.naming_ids)), int(f.standing))
        for f in facts
    ]  # fmt: skip
    insert_rows(db, "facts", rows)


def clear(db: apsw.Connection, document_id: int) -> None:
    """Removes what an unfinished stage 3 left. The user's edits stay."""
    db.execute("DELETE FROM facts WHERE document_id = ?", (document_id,))
    db.execute("DELETE FROM entities WHERE document_id = ?", (document_id,))


def load(vault: Vault, view: View, ids: Sequence[int]) -> list[FactRow]:
    """The facts that the view still holds, in the order asked."""
    visible, params = seen(view)
    rows = vault.db.execute(
        f"""SELECT {COLUMNS}, d.name, s.page, s.text FROM json_each(?) wanted
        CROSS JOIN facts f ON f.id = wanted.value
        CROSS JOIN documents d ON d.id = f.document_id CROSS JOIN sentences s ON s.id = f.sentence_id
        WHERE {visible}""",
        [id_list(ids), *params],
    )
    return [FactRow(from_row(row), *row[-3:]) for row in rows]


def citations(vault: Vault, sentence_ids: Iterable[int]) -> dict[int, Citation]:
    rows = vault.db.execute(
        """SELECT s.id, d.id, d.name, s.page, p.part, p.headings ->> '$[#-1]', s.text, s.marks, s.place
        FROM sentences s JOIN documents d ON d.id = s.document_id LEFT JOIN passages p ON p.id = s.passage_id
        WHERE s.id IN (SELECT value FROM json_each(?))""",
        (id_list(sentence_ids),),
    )
    return {
        id_: Citation(
            name,
            page,
            ", ".join(filter(None, dict.fromkeys(section))) or None,
            quote,
            document_id,
            (id_,),
            marks=Mark(marks),
            place=place,
        )
        for id_, document_id, name, page, *section, quote, marks, place in rows
    }


def matching(vault: Vault, view: View, query: FactQuery) -> list[int]:
    """The ids of every fact that the query lists, in its order. Sorted once, they make each page cheap."""
    if query.order not in ORDERS:
        raise BadRequest(f"Facts cannot be sorted by {query.order!r}; choose from {', '.join(ORDERS)}.")
    visible, params = seen(view)
    conditions = [visible, f"f.standing < {Standing.REPLACED:d}" if query.withdrawn else IN_FORCE]
    if query.predicate is not None:
        conditions.append("f.predicate = ?")
        params.append(query.predicate)
    if query.entity is not None:
        members = id_list(Identities(vault, view).members(query.entity))
        conditions.append(
            """(f.subject_id IN (SELECT value FROM json_each(?))
            OR f.object_id != 0 AND f.object_id IN (SELECT value FROM json_each(?)))"""
        )
        params += [members, members]
    for word in query.text.split()[:16]:
        conditions.append("(f.subject || ' ' || f.predicate || ' ' || f.object || ' ' || d.name) GLOB ?")
        params.append(_in_any_case(word))
    direction = "DESC" if query.descending else "ASC"
    rows = vault.db.execute(
        f"""SELECT f.id FROM facts f JOIN documents d ON d.id = f.document_id WHERE {" AND ".join(conditions)}
        ORDER BY {ORDERS[query.order]} {direction}, f.id {direction}""",
        params,
    )
    return [fact_id for (fact_id,) in rows]


def counts(vault: Vault, view: View) -> dict[int, int]:
    visible, params = seen(view)
    return dict(
        vault.db.execute(
            f"""SELECT d.id, (SELECT count(*) FROM facts f WHERE f.document_id = d.id AND {IN_FORCE})
            FROM documents d WHERE {visible}""",
            params,
        )
    )


def _in_any_case(word: str) -> str:
    """A GLOB pattern, because LIKE folds the case of ASCII alone."""

    def either(letter: str) -> str:
        if letter.lower() != letter.upper():
            return f"[{letter}{letter.lower()}{letter.upper()}]"
        return f"[{letter}]" if letter in "*?[" else letter

    return f"*{''.join(map(either, word[:100]))}*"
