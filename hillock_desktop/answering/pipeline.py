"""Every question's way from what was typed to a reply."""

import os
import time
from dataclasses import replace

from hillock_desktop.answering.conversation.followups import FollowUps
from hillock_desktop.answering.conversation.suggestions import suggest
from hillock_desktop.answering.lookup import Lookup
from hillock_desktop.answering.reasoning.reasoner import Reasoner
from hillock_desktop.answering.session import Session
from hillock_desktop.domain.documents import View
from hillock_desktop.domain.questions import tidied
from hillock_desktop.domain.replies import Reply
from hillock_desktop.models.runtime import Models
from hillock_desktop.retrieval.vectors import VectorIndex
from hillock_desktop.store import documents
from hillock_desktop.store.vault import Vault
from hillock_desktop.store.views import visible


class Answerer:
    def __init__(self, vault: Vault, models: Models, vectors: VectorIndex) -> None:
        self._vault = vault
        self.lookup = Lookup(vault, models, vectors)
        self._reasoner = Reasoner(vault, models, self.lookup, use_graph=os.environ.get("HILLOCK_GRAPH") != "off")

    def answer(self, typed: str, view: View, session: Session | None = None) -> Reply:
        started = time.perf_counter()
        question = tidied(typed)
        reply = self._in_turn(question, view, session) if session else self._reasoner.answer(question, view)
        return replace(reply, elapsed_ms=(time.perf_counter() - started) * 1000)

    def _in_turn(self, question: str, view: View, session: Session) -> Reply:
        """History only ever changes the question, and the reply shows how."""
        if self._has_lost_sight(session, view):
            session.clear()
        session.view = view
        whole = FollowUps(self._reasoner.graph(view), session).whole(question)
        reply = self._reasoner.answer(whole, view)
        reply = replace(reply, read_as=reply.read_as or (whole if whole != question else None))
        session.replay([(question, reply)])
        return replace(reply, suggestions=suggest(self._reasoner, session, reply)) if reply.has_answer else reply

    def _has_lost_sight(self, session: Session, view: View) -> bool:
        """What was said must neither follow the user into another scope nor outlive the document that said it."""
        if (view.scopes, view.all_scopes) != (session.view.scopes, session.view.all_scopes):
            return True
        condition, params = visible(replace(view, documents=frozenset(session.sources)))
        return bool(session.sources) and len(documents.where(self._vault, condition, params)) < len(session.sources)
