"""One conversation as it runs: it asks the engine, shows what comes back, and saves it."""

from __future__ import annotations

import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject
from shiboken6 import isValid

from hillock_desktop.domain.conversations import Response, Turn
from hillock_desktop.domain.errors import describe
from hillock_desktop.domain.replies import Mode, Reply
from hillock_desktop.gui.ask.each import EachTable
from hillock_desktop.gui.ask.reply import ReplyView
from hillock_desktop.gui.ask.transcript import TurnView
from hillock_desktop.gui.workspace import Workspace

if TYPE_CHECKING:
    from hillock_desktop.answering.session import Session

T = TypeVar("T")


class Dialogue(QObject):
    """A question that is under way is still answered and saved after the user has turned to another conversation."""

    def __init__(self, workspace: Workspace, conversation_id: int | None = None) -> None:
        super().__init__()
        self._workspace = workspace
        self._engine = workspace.engine
        self._view = workspace.view
        self._session: Session | None = None
        self._earlier: list[tuple[str, Reply]] = []  # what a new session starts from
        self._stop = threading.Event()
        self.id = conversation_id  # set on the write lane
        self.history: list[tuple[str, Reply]] = []
        self.waiting: list[TurnView] = []
        self.saves = 0  # turns handed to the write lane
        self.explains = False  # open "Why?" on every reply

    def start_over(self, turns: list[Turn]) -> None:
        """Know these turns and nothing else, such as after an erasure."""
        replies = [(turn.question, response) for turn in turns for response in turn.responses]
        self.history = self._earlier = [(question, each.reply) for question, each in replies if not each.document]
        self._session = None

    def session(self) -> Session:
        """Call on the ask lane."""
        if (session := self._session) is None:
            session = self._session = self._engine.session(self._view)
            session.replay(self._earlier)
        return session

    def stop(self) -> None:
        self._stop.set()

    def ask(self, turn: TurnView, documents: frozenset[int] | None, offered: bool) -> None:
        view = replace(self._view, documents=documents)
        self.stop()
        self.work(
            turn, lambda: self._engine.ask(turn.question, view, self.session()), partial(self._show, turn, offered)
        )

    def ask_each(self, turn: TurnView, documents: frozenset[int] | None) -> None:
        view, stop = replace(self._view, documents=documents), self._new_stop()
        table = EachTable(self._workspace, turn.question)

        def ask() -> list[Response]:
            responses = []
            for document, reply in self._engine.ask_each(turn.question, view):
                responses.append(Response(reply, document.name, document.id))
                self._workspace.bridge.post(partial(add, responses[-1]))
                if stop.is_set():
                    break
            return responses

        def add(response: Response) -> None:
            if isValid(table):
                table.add(response)

        def finish(responses: list[Response]) -> None:
            if isValid(table):
                table.stop.hide()
            if responses:
                self._save(Turn(turn.question, tuple(responses)), offered=False)

        self.work(turn, ask, finish)
        table.stop.clicked.connect(stop.set)
        turn.show_outcome(table)
        table.stop.show()

    def work(self, turn: TurnView, work: Callable[[], T], then: Callable[[T], None]) -> None:
        def done(result: T) -> None:
            self.waiting.remove(turn)
            then(result)

        def failed(error: Exception) -> None:
            self.waiting.remove(turn)
            if isValid(turn):
                turn.show_message(self._workspace.explain(describe(error)), "circle-alert", "error")

        turn.show_waiting()
        self.waiting.append(turn)
        self._workspace.run(self, work, done, failed, lane="ask")

    def _new_stop(self) -> threading.Event:
        """Only the newest question's wording or table is worth the wait."""
        self.stop()
        self._stop = threading.Event()
        return self._stop

    def _show(self, turn: TurnView, offered: bool, reply: Reply) -> None:
        earlier, self.history = self.history, [*self.history, (turn.question, reply)]
        saved = self._save(Turn(turn.question, (Response(reply),)), offered)
        if not isValid(turn):
            return
        shown = self._show_reply(turn, reply)
        if reply.has_answer:
            self._workspace.last_path = reply.entities
            self._workspace.answered.emit(reply)
            if self._workspace.mode is not Mode.STRICT:
                self._word(turn, shown, earlier, saved)

    def _show_reply(self, turn: TurnView, reply: Reply) -> ReplyView:
        shown = ReplyView(self._workspace, reply)
        turn.show_outcome(shown)
        if self.explains:
            shown.why.click()
        return shown

    def _word(self, turn: TurnView, shown: ReplyView, history: list[tuple[str, Reply]], saved: list[int]) -> None:
        mode, stop = self._workspace.mode, self._new_stop()

        def word() -> Reply:
            return self._engine.wording.word(turn.question, shown.reply, mode, history, stop)

        def keep(worded: Reply) -> None:
            for turn_id in saved:
                self._engine.conversations.reword(turn_id, worded)

        def done(worded: Reply) -> None:
            shown.stop.hide()
            if not stop.is_set():
                self._show_reply(turn, worded)
                if worded.worded:
                    self._workspace.run(self, partial(keep, worded), lane="write")

        shown.stop.clicked.connect(stop.set)
        shown.stop.clicked.connect(shown.stop.hide)
        shown.stop.show()
        self._workspace.run(shown, word, done, lane="long")

    def _save(self, turn: Turn, offered: bool) -> list[int]:
        """The list holds the turn's id by the time that any later write runs."""
        saved: list[int] = []

        def save() -> None:
            if ids := self._engine.conversations.add(self._view, self.id, turn, offered):
                self.id = ids[0]
                saved.append(ids[1])

        self.saves += 1
        self._workspace.run(self, save, lane="write")
        return saved
