"""The user's overlay on the graph. An edit is keyed by its document's lineage and its sentence's hash.

`edits` is the record. Its effect on a document's rows is written by `apply`, after every extraction and every change,
so that reads of facts pay nothing for it.
"""

import json
import time
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

import apsw

from hillock_desktop.domain.documents import Passage, View
from hillock_desktop.domain.facts import Alias, Edit, EditKind, Entity, Fact, Standing, Triple
from hillock_desktop.domain.names import entity_id, hashed, name_key
from hillock_desktop.store import facts, passages
from hillock_desktop.store.rows import id_list, to_json
from hillock_desktop.store.vault import Vault
from hillock_desktop.store.views import visible

BLANK: Triple = ("", "", "")
_COLUMNS = "e.id, e.kind, d.id, e.old, e.new, e.made_at"
_SOURCE = "documents d JOIN edits e ON e.lineage_id = d.lineage_id"
_STANDINGS = {
    EditKind.REJECTED: Standing.REJECTED,
    EditKind.SUPERSEDED: Standing.SUPERSEDED,
    EditKind.CORRECTED: Standing.REPLACED,
}


def on_passages(vault: Vault, found: Sequence[Passage], as_of: float | None = None) -> dict[int, list[Edit]]:
    """The edits on these passages' sentences, by sentence id. One indexed read, which mostly finds nothing.

    What was rejected was never true, but what was superseded still held at an earlier `as_of`.
    """
    by_place: dict[tuple[int, str], list[Edit]] = {}
    for row in vault.db.execute(
        f"""SELECT {_COLUMNS}, e.sentence_hash FROM {_SOURCE}
        WHERE d.id IN (SELECT value FROM json_each(?)) AND e.sentence_hash IS NOT NULL ORDER BY e.id""",
        (id_list({passage.document_id for passage in found}),),
    ):
        edit = _edit(row)
        if edit.kind is not EditKind.SUPERSEDED or as_of is None or edit.made_at <= as_of:
            by_place.setdefault((edit.document_id, row[-1]), []).append(edit)
    edited = {document for document, _ in by_place}
    return {
        sentence.id: [_with_circumstances(vault, edit, sentence.id) for edit in edits]
        for passage in found
        if passage.document_id in edited
        for sentence in passage.context + passage.sentences
        if (edits := by_place.get((passage.document_id, sentence.hash)))
    }


def _with_circumstances(vault: Vault, edit: Edit, sentence_id: int) -> Edit:
    rows = vault.db.execute(
        """SELECT time, detail FROM facts
        WHERE sentence_id = ? AND standing = ? AND (subject, +predicate, object) = (?, ?, ?)""",
        (sentence_id, int(Standing.REJECTED), *edit.old),
    )
    return replace(edit, circumstances=tuple(filter(None, chain.from_iterable(rows))))


def listed(vault: Vault, view: View) -> list[Edit]:
    """Newest first."""
    condition, params = visible(view)
    rows = vault.db.execute(
        f"""SELECT {_COLUMNS} FROM {_SOURCE} WHERE {condition} AND (e.target_lineage_id IS NULL OR EXISTS (
            SELECT 1 FROM documents d WHERE d.lineage_id = e.target_lineage_id AND {condition}))
        ORDER BY e.id DESC""",
        params * 2,
    )
    return [_edit(row) for row in rows]


def edit_sentence(vault: Vault, kind: EditKind, sentence_id: int, old: Triple = BLANK, new: Triple = BLANK) -> int:
    """Records and applies an edit of one fact, or with no `old` of the whole sentence."""
    with vault.write() as db:
        sentence = passages.sentences(vault, [sentence_id])[sentence_id]
        document_id = db.execute("SELECT document_id FROM sentences WHERE id = ?", (sentence_id,)).get
        if any(old):  # editing a correction edits what it corrected
            earlier = db.execute(
                f"SELECT e.id, e.old FROM {_SOURCE} WHERE d.id = ?1 AND e.sentence_hash = ?2 AND ?3 IN (e.old, e.new)",
                (document_id, sentence.hash, to_json(old)),
            )
            for edit_id, original in list(earlier):
                old = tuple(json.loads(original))
                db.execute("DELETE FROM edits WHERE id = ?", (edit_id,))
        edit_id = _record(db, document_id, kind, old, new, sentence_hash=sentence.hash)
        _apply_to_versions(vault, document_id)
        return int(edit_id)


def merge(vault: Vault, entity: Entity, into: Entity) -> int:
    """Holds wherever the chief documents of both are seen, and goes with either."""
    with vault.write() as db:
        lineage = db.execute("SELECT lineage_id FROM documents WHERE id = ?", (into.documents[0],)).get
        return _record(
            db, entity.documents[0], EditKind.MERGED, (entity.name, "", ""), (into.name, "", ""),
            entity_id=entity.id, target_id=into.id, target_lineage_id=lineage,
        )  # fmt: skip


def split(vault: Vault, members: Sequence[int], document_ids: Sequence[int]) -> int:
    """Gives the entity a new id in these documents, and returns it."""
    new_id = hashed(members[0], time.time_ns())
    with vault.write() as db:
        rows = db.execute(
            """SELECT id, document_id, name FROM entities
            WHERE id IN (SELECT value FROM json_each(?)) AND document_id IN (SELECT value FROM json_each(?))""",
            (id_list(members), id_list(document_ids)),
        )
        for old_id, document_id, name in list(rows):
            _record(db, document_id, EditKind.SPLIT, (name, "", ""), BLANK, entity_id=old_id, target_id=new_id)
            _apply_to_versions(vault, document_id)
    return new_id


def undo(vault: Vault, edit_id: int) -> list[int]:
    """Returns the documents that it changed; none if there is no such edit."""
    with vault.write() as db:
        rows = db.execute(f"SELECT d.id, e.kind, e.entity_id, e.target_id FROM {_SOURCE} WHERE e.id = ?", (edit_id,))
        versions: list[tuple[int, str, int, int]] = list(rows)
        db.execute("DELETE FROM edits WHERE id = ?", (edit_id,))
        for document_id, kind, old_id, new_id in versions:
            if kind == EditKind.SPLIT:
                _renumber(db, document_id, new_id, old_id)
            _reset(db, document_id)
            apply(vault, document_id)
        return [row[0] for row in versions]


def apply(vault: Vault, document_id: int) -> None:
    """Writes the lineage's edits onto a document's freshly extracted rows. Call it inside a write."""
    db = vault.db
    found = db.execute(
        f"SELECT {_COLUMNS}, e.sentence_hash, e.entity_id, e.target_id FROM {_SOURCE} WHERE d.id = ? ORDER BY e.id",
        (document_id,),
    )
    rows = list(found)
    if not rows:
        return
    places: dict[str, list[int]] = {}
    for sentence in passages.document_sentences(vault, document_id):
        places.setdefault(sentence.hash, []).append(sentence.id)
    # Whole sentences go last, so that they take the corrections in them along.
    for row in sorted(rows, key=lambda row: not any(_edit(row).old)):
        edit, (sentence_hash, old_id, new_id) = _edit(row), row[-3:]
        if edit.kind is EditKind.SPLIT:
            _renumber(db, document_id, old_id, new_id)
        for sentence_id in places.get(sentence_hash, ()):
            _apply_to_sentence(db, edit, sentence_id)


def _apply_to_sentence(db: apsw.Connection, edit: Edit, sentence_id: int) -> None:
    rows = db.execute(f"SELECT {facts.COLUMNS} FROM facts f WHERE sentence_id = ? AND {facts.IN_FORCE}", (sentence_id,))
    stated = [facts.from_row(row) for row in rows]
    meant = [fact for fact in stated if edit.old in (BLANK, (fact.subject, fact.predicate, fact.object))]
    for fact in meant:
        if fact.standing is Standing.CORRECTED:
            db.execute("DELETE FROM facts WHERE id = ?", (fact.id,))
        else:
            db.execute("UPDATE facts SET standing = ? WHERE id = ?", (int(_STANDINGS[edit.kind]), fact.id))
    if meant and edit.kind is EditKind.CORRECTED:
        facts.insert(db, edit.document_id, [_corrected(db, meant[0], edit.new)])


def _corrected(db: apsw.Connection, fact: Fact, new: Triple) -> Fact:
    subject, predicate, value = new
    ids = {fact.subject: fact.subject_id, fact.object: fact.object_id}
    for name, is_entity in ((subject, True), (value, bool(fact.object_id))):
        if is_entity and not ids.get(name):
            rows = db.execute(
                "SELECT DISTINCT entity_id FROM aliases WHERE key = ? AND document_id = ?",
                (name_key(name), fact.document_id),
            )
            known: list[int] = [known_id for (known_id,) in rows]
            ids[name] = known[0] if len(known) == 1 else entity_id(name)
            facts.insert_entities(db, fact.document_id, [Entity(ids[name], name, facts=1)])
            facts.insert_aliases(db, fact.document_id, [Alias(ids[name], name)])
    return replace(
        fact, subject=subject, predicate=predicate, object=value, subject_id=ids[subject],
        object_id=ids.get(value, 0), standing=Standing.CORRECTED,
    )  # fmt: skip


def _apply_to_versions(vault: Vault, document_id: int) -> None:
    versions = vault.db.execute(
        "SELECT id FROM documents WHERE lineage_id = (SELECT lineage_id FROM documents WHERE id = ?)", (document_id,)
    )
    for (version,) in list(versions):
        _reset(vault.db, version)
        apply(vault, version)


def _reset(db: apsw.Connection, document_id: int) -> None:
    db.execute("DELETE FROM facts WHERE document_id = ? AND standing = ?", (document_id, int(Standing.CORRECTED)))
    db.execute("UPDATE facts SET standing = 0 WHERE document_id = ? AND standing != 0", (document_id,))


def _renumber(db: apsw.Connection, document_id: int, old_id: int, new_id: int) -> None:
    params = (new_id, old_id, document_id)
    db.execute("UPDATE OR IGNORE entities SET id = ? WHERE id = ? AND document_id = ?", params)
    db.execute("UPDATE facts SET subject_id = ? WHERE subject_id = ? AND document_id = ?", params)
    db.execute("UPDATE facts SET object_id = ? WHERE object_id = ? AND document_id = ?", params)


def _record(db: apsw.Connection, document_id: int, kind: EditKind, old: Triple, new: Triple, **more: Any) -> int:
    values = {"kind": kind.value, "old": to_json(old), "new": to_json(new), "made_at": time.time(), **more}
    db.execute(
        f"""INSERT INTO edits (lineage_id, {", ".join(values)})
        SELECT lineage_id, {",".join("?" * len(values))} FROM documents WHERE id = ?""",
        (*values.values(), document_id),
    )
    return db.last_insert_rowid()


def _edit(row: Sequence[Any]) -> Edit:
    return Edit(row[0], EditKind(row[1]), row[2], tuple(json.loads(row[3])), tuple(json.loads(row[4])), row[5])
