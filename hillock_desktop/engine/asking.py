"""Asking, and learning from each answered turn of a conversation."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from hillock_desktop.answering.pipeline import Answerer
from hillock_desktop.answering.session import Session
from hillock_desktop.domain.documents import Document, View
from hillock_desktop.domain.questions import tidied
from hillock_desktop.domain.replies import Reply
from hillock_desktop.engine.lane import Lane
from hillock_desktop.store import documents

if TYPE_CHECKING:
    from hillock_desktop.engine.engine import Engine


class Asking:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._answerer = Answerer(engine.vault, engine.models, engine.vectors)
        self.lookup = self._answerer.lookup
        self._learning = Lane("synapses", engine.events)

    def close(self) -> None:
        self._learning.wait()
        self._learning.close()

    def ask(self, question: str, view: View, session: Session | None) -> Reply:
        with self._engine.foreground:
            reply = self._answerer.answer(question, view, session)
        if session and reply.has_answer:
            graph = self._engine.graph
            self._learning.submit(lambda _: graph.strengthen(view, reply.entities))  # an answer never waits for a write
        return reply

    def wait(self) -> None:
        """Until the synapses reflect every turn so far."""
        self._learning.wait()

    def ask_each(self, question: str, view: View) -> Iterator[tuple[Document, Reply]]:
        question = tidied(question)
        for document in documents.listed(self._engine.vault, view, notes=False):
            yield document, self.ask(question, replace(view, documents=frozenset([document.id])), None)
