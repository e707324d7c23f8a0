"""Saved conversations. Erasure reaches them through the triggers in 40_conversations.sql."""

import json
import time
from collections import defaultdict
from dataclasses import asdict
from typing import Any

import apsw

from hillock_desktop.domain.blocks import Mark
from hillock_desktop.domain.conversations import Conversation, Notes, Response, Turn
from hillock_desktop.domain.documents import SHARED, View
from hillock_desktop.domain.replies import Citation, Reply, Status, Step
from hillock_desktop.store import erasure, views
from hillock_desktop.store.rows import id_list, select_rows
from hillock_desktop.store.vault import Vault

_CITED_FIELDS = ("status", "text", "answer", "confidence", "citations", "closest", "elapsed_ms")
_AMBIGUOUS = "The question could be read in more than one way."

# A reply is hidden while a source is being erased, and while one is in a scope that its conversation cannot see.
_REPLIES = """replies r JOIN turns t ON t.id = r.turn_id JOIN conversations c ON c.id = t.conversation_id
    LEFT JOIN reply_details x ON x.reply_id = r.id LEFT JOIN documents asked ON asked.id = r.document_id
    WHERE NOT EXISTS (
        SELECT 1 FROM reply_sources s JOIN documents d ON d.id = s.document_id
        WHERE s.reply_id = r.id AND (d.stage < 0 OR NOT (c.all_scopes OR d.scope IN ('', c.scope))))"""


def _owner(view: View) -> tuple[str, bool]:
    """The scope under which a view's conversations are filed."""
    return (SHARED if view.all_scopes else min(view.scopes, default=SHARED)), view.all_scopes


def listed(vault: Vault, view: View, containing: str = "") -> list[Conversation]:
    """Newest first. `containing` keeps those whose questions, answers and quotes hold each of its words."""
    rows = select_rows(
        vault.db,
        "c.id, (SELECT question FROM turns WHERE conversation_id = c.id ORDER BY offered, id LIMIT 1), c.updated_at",
        "conversations c WHERE c.scope = ? AND c.all_scopes = ?",
        _owner(view),
    )
    found = sorted((Conversation(*row) for row in rows), key=lambda each: (each.updated_at, each.id), reverse=True)
    words = containing.casefold().split()
    return [each for each in found if not words or _holds(turns(vault, each.id), words)]


def _holds(conversation: list[Turn], words: list[str]) -> bool:
    replies = [response.reply for turn in conversation for response in turn.responses]
    texts = [turn.question for turn in conversation] + [reply.text for reply in replies]
    whole = " ".join(texts + [citation.quote for reply in replies for citation in reply.citations]).casefold()
    return all(word in whole for word in words)


def latest_view(vault: Vault) -> View:
    row = vault.db.execute("SELECT scope, all_scopes FROM conversations ORDER BY updated_at DESC LIMIT 1").get
    return View(frozenset({row[0]} - {SHARED}), bool(row[1])) if row else View()


def notes(vault: Vault, view: View, up_to: int) -> Notes:
    visible, params = views.visible(view)
    sql = f"SELECT count(*), coalesce(max(d.id), 0) FROM documents d WHERE d.is_note AND {visible} AND d.id <= ?"
    return Notes(*vault.db.execute(sql, (*params, up_to)).get)


def turns(vault: Vault, conversation_id: int) -> list[Turn]:
    columns = "r.id, r.turn_id, json(r.body), json(x.body), asked.name, asked.id"
    with vault.snapshot() as db:
        replies = select_rows(db, columns, f"{_REPLIES} AND c.id = ?", (conversation_id,))
        questions = select_rows(db, "id, question, offered", "turns WHERE conversation_id = ?", (conversation_id,))
    responses = defaultdict(list)
    for _, turn_id, cited, details, name, document_id in sorted(replies):
        responses[turn_id].append(Response(_reply(cited | (details or {})), name or "", document_id or 0))
    return [
        Turn(question, tuple(responses[number]), number)
        for number, question, offered in sorted(questions)
        if responses[number] or not offered
    ]


def add(vault: Vault, view: View, conversation_id: int | None, turn: Turn, offered: bool) -> tuple[int, int] | None:
    """Returns the ids of the conversation, which is started if need be, and of the turn, if it is kept."""
    with vault.write() as db:
        responses = [response for response in turn.responses if _sources_exist(db, response)]
        if offered and not any(_sources(response) for response in responses):
            return None
        now = time.time()
        kept = db.execute("UPDATE conversations SET updated_at = ? WHERE id = ? RETURNING id", (now, conversation_id))
        start = "INSERT INTO conversations (scope, all_scopes, updated_at) VALUES (?, ?, ?) RETURNING id"
        conversation: int = kept.get or db.execute(start, (*_owner(view), now)).get
        insert = "INSERT INTO turns (conversation_id, question, offered) VALUES (?, ?, ?) RETURNING id"
        turn_id: int = db.execute(insert, (conversation, turn.question, offered)).get
        for response in responses:
            _add_reply(db, turn_id, response)
        return conversation, turn_id


def reword(vault: Vault, turn_id: int, worded: Reply) -> None:
    """A wording is a detail: if an erasure has taken the details since the answer, it is not kept."""
    with vault.write() as db:
        db.execute(
            "UPDATE reply_details SET body = ? WHERE reply_id IN (SELECT id FROM replies WHERE turn_id = ?)",
            (json.dumps(asdict(worded)), turn_id),
        )


def delete(vault: Vault, conversation_id: int) -> None:
    with vault.write() as db:
        db.execute("DELETE FROM conversations WHERE id = ?", (conversation_id,))
        erasure.promise(db)
    erasure.finish(vault)


def _add_reply(db: apsw.Connection, turn_id: int, response: Response) -> None:
    details = asdict(response.reply)
    cited = {name: details.pop(name) for name in _CITED_FIELDS}
    if response.reply.status is Status.AMBIGUOUS:
        details["text"], cited["text"] = cited["text"], _AMBIGUOUS
    insert = "INSERT INTO replies (turn_id, document_id, body) VALUES (?, ?, ?) RETURNING id"
    reply_id = db.execute(insert, (turn_id, response.document_id or None, json.dumps(cited))).get
    db.execute("INSERT INTO reply_details VALUES (?, ?)", (reply_id, json.dumps(details)))
    db.executemany("INSERT INTO reply_sources VALUES (?, ?, ?)", [(reply_id, *each) for each in _sources(response)])


def _sources(response: Response) -> set[tuple[int, int | None]]:
    """Pairs of a document and a sentence."""
    citations = response.reply.citations + response.reply.closest
    asked = {(response.document_id, None)} if response.document_id else set()
    return asked | {(each.document_id, sentence) for each in citations for sentence in each.sentence_ids or (None,)}


def _sources_exist(db: apsw.Connection, response: Response) -> bool:
    """A document can be forgotten between the answer and its saving."""
    documents = {document for document, _ in _sources(response)}
    count = "SELECT count(*) FROM documents WHERE stage >= 0 AND id IN (SELECT value FROM json_each(?))"
    return bool(db.execute(count, (id_list(documents),)).get == len(documents))


def _reply(fields: dict[str, Any]) -> Reply:
    fields = {name: _frozen(value) for name, value in fields.items()}
    for name in ("citations", "closest"):
        fields[name] = tuple(Citation(**each | {"marks": Mark(each["marks"])}) for each in fields[name])
    fields["trace"] = tuple(Step(**step) for step in fields.get("trace", ()))
    fields["status"] = Status(fields["status"])
    return Reply(**fields)


def _frozen(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _frozen(each) for name, each in value.items()}
    return tuple(_frozen(each) for each in value) if isinstance(value, list) else value
