"""The Ask view."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from hillock_desktop.domain.conversations import Notes, Turn, to_markdown
from hillock_desktop.domain.documents import Document, Stage
from hillock_desktop.gui.ask.composer import Composer
from hillock_desktop.gui.ask.dialogue import Dialogue
from hillock_desktop.gui.ask.picker import DocumentPicker
from hillock_desktop.gui.ask.transcript import COLUMN_WIDTH, Transcript
from hillock_desktop.gui.ask.welcome import Welcome
from hillock_desktop.gui.kit import dialogs
from hillock_desktop.gui.kit.bridge import Lane
from hillock_desktop.gui.kit.widgets import centred, column, header, tool_button
from hillock_desktop.gui.settings.wording import choose_mode
from hillock_desktop.gui.workspace import Page, Workspace


class AskPage(Page):
    conversation_changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.dialogue = Dialogue(workspace)
        self.documents: list[Document] = []
        self._notes = Notes()
        self.limit: list[Document] = []
        self.welcome, self.transcript = Welcome(workspace), Transcript(workspace)
        self.composer = Composer(self._pick_documents)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.welcome)
        self._stack.addWidget(self.transcript)
        self._export = tool_button("download", "Export to Markdown", self.export)
        new = tool_button("square-pen", "New conversation", lambda: self.open_conversation(None))
        composer = centred(self.composer, COLUMN_WIDTH, margins=(24, 4, 24, 18))
        self.setLayout(column(header("Ask", self._export, new), self._stack, composer, spacing=0))
        self.first_focus = self.composer.edit

        for questions in (self.welcome.to_try, self.transcript.to_try):
            questions.chosen.connect(lambda question: self.ask(question))
        self.composer.submitted.connect(self._submitted)
        self.composer.mode_chosen.connect(lambda mode: choose_mode(self, workspace, mode))
        self.composer.edit.textEdited.connect(self._offer_commands)
        workspace.mode_changed.connect(self._show_mode)
        workspace.scope_changed.connect(self._enter_scope)
        workspace.closing.connect(lambda: self.dialogue.stop())
        self._show_mode()
        self._show_turns()

    def ask(self, question: str, *, offered: bool = False) -> None:
        turn = self.transcript.add(question)
        self._show_turns()
        # A file's id changes with its version.
        lineages = {document.lineage for document in self.limit}
        ids = frozenset(each.id for each in self.documents if each.lineage in lineages) if lineages else None
        if self.composer.each.isChecked() and not offered:
            self.dialogue.ask_each(turn, ids)
        else:
            self.dialogue.ask(turn, ids, offered)
        self.composer.edit.setFocus()

    def limit_to(self, documents: list[Document]) -> None:
        self.limit = documents
        self.composer.show_limit(documents)

    def open_conversation(self, conversation_id: int | None) -> None:
        self.dialogue.stop()
        self.dialogue = Dialogue(self.workspace, conversation_id)
        self.transcript.show_saved([], keep=[])
        if conversation_id is None:
            self._show_turns()
        else:
            self._reload()
        self.conversation_changed.emit()

    def open_latest(self) -> None:
        engine, view, dialogue = self.workspace.engine, self.workspace.view, self.dialogue

        def open_first(ids: list[int]) -> None:
            if ids and self.dialogue is dialogue and not self.transcript.turns:
                self.open_conversation(ids[0])

        self.workspace.run(self, lambda: [each.id for each in engine.conversations.listed(view)], open_first)

    def export(self) -> None:
        engine, dialogue = self.workspace.engine, self.dialogue

        def write(path: Path) -> str:
            path.write_text(to_markdown(engine.conversations.turns(dialogue.id or 0)), encoding="utf-8")
            return f"Exported to {path.name}."

        def chosen(path: Path) -> None:
            self.workspace.run(self, lambda: write(path), self.workspace.notify.emit, lane="write")

        if self.transcript.turns:
            dialogs.save_file(self, "Export the conversation", "conversation.md", chosen)
        else:
            self.workspace.notify.emit("Ask something first; there is nothing to export yet.")

    def refresh(self) -> None:
        engine, view, known = self.workspace.engine, self.workspace.view, self._notes

        def load() -> tuple[list[Document], int, Notes]:
            still_there = engine.conversations.notes(view, up_to=known.last_id).number
            return engine.library.documents(view), known.number - still_there, engine.conversations.notes(view)

        self.workspace.run(self, load, lambda found: self._show_documents(*found), key="documents")

    def _show_documents(self, files: list[Document], lost_notes: int, notes: Notes) -> None:
        readable = [each for each in files if each.stage > Stage.QUEUED]
        lost_files = {each.id for each in self.documents} - {each.id for each in readable}
        self.documents, self._notes = readable, notes
        self.welcome.show_documents(files, notes.number > 0)
        if lost_files or lost_notes:
            lineages = {each.lineage for each in readable}
            self.limit_to([each for each in self.limit if each.lineage in lineages])
            self._reload()
        elif self.transcript.turns:
            self._show_turns()

    def _reload(self) -> None:
        """Show what the vault has kept, so that nothing erased stays on the screen."""
        engine, dialogue, saves = self.workspace.engine, self.dialogue, self.dialogue.saves

        def show(turns: list[Turn]) -> None:
            if dialogue is not self.dialogue:
                return
            if dialogue.saves != saves:  # a reply came in meanwhile, and these turns lack it
                self._reload()
                return
            dialogue.start_over(turns)
            self.transcript.show_saved(turns, keep=dialogue.waiting)
            self._show_turns()

        # Behind any turn that is still being saved.
        lane: Lane = "write" if self.transcript.turns else "read"
        self.workspace.run(self, lambda: engine.conversations.turns(dialogue.id or 0), show, key="turns", lane=lane)

    def _enter_scope(self) -> None:
        self.documents, self._notes = [], Notes()
        self.composer.edit.history.clear()
        self.limit_to([])
        self.open_conversation(None)

    def _show_turns(self) -> None:
        self._stack.setCurrentWidget(self.transcript if self.transcript.turns else self.welcome)
        asked = [turn.question for turn in self.transcript.turns]
        self.transcript.to_try.show_rest([] if self.welcome.to_try.isHidden() else asked)
        self._export.setVisible(bool(self.transcript.turns))

    def _show_mode(self) -> None:
        self.composer.show_mode(self.workspace.mode)

    def _submitted(self, line: str) -> None:
        from hillock_desktop.commands.registry import is_command
        from hillock_desktop.gui.ask.slash import run_command

        if is_command(line):
            run_command(self, self.transcript.add(line))
            self._show_turns()
        else:
            self.ask(line)

    def _offer_commands(self, typed: str) -> None:
        from hillock_desktop.commands.registry import complete

        self.composer.edit.offer(complete(typed))

    def _pick_documents(self) -> None:
        DocumentPicker(self, self.documents, self.limit, self.limit_to).open()
