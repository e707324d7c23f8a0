"""Slash commands in the window: running one, and acting on what it gives back."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from hillock_desktop.commands.context import Action, Context, Output
from hillock_desktop.domain.documents import SHARED
from hillock_desktop.gui.ask.transcript import TurnView
from hillock_desktop.gui.kit.cards import CitationCard
from hillock_desktop.gui.kit.dialogs import Dialog
from hillock_desktop.gui.kit.tasks import Task, TaskDialog
from hillock_desktop.gui.kit.widgets import STRETCH, button, column, label, panel, row
from hillock_desktop.gui.workspace import Workspace

if TYPE_CHECKING:
    from hillock_desktop.gui.ask.page import AskPage

MOST_LINES = 200
MOST_CITATIONS = 20


def run_command(page: AskPage, turn: TurnView) -> None:
    from hillock_desktop.commands import registry

    workspace, dialogue, task = page.workspace, page.dialogue, Task()
    view, mode = workspace.view, workspace.mode
    last = dialogue.history[-1][1] if dialogue.history else None

    def run() -> Output:
        context = Context(
            workspace.engine, dialogue.session(), view, mode, last, dialogue.explains,
            background=True, progress=task.report, cancel=task.cancel,
        )  # fmt: skip
        return registry.run(turn.question, context)

    def done(output: Output) -> None:
        if output.erased or not isValid(turn):
            workspace.notify.emit(output.text)  # an erasure redraws the conversation from the vault
            workspace.check_version()
            if isValid(turn):
                turn.show_message("Erased.", "eraser")
        elif proceed := output.proceed:
            turn.show_message("Nothing was changed.")
            dialog = Dialog(page, turn.question, output.text, verb="Go ahead")
            dialog.accepted.connect(lambda: TaskDialog(page, turn.question, task).run(workspace.bridge, proceed, done))
            dialog.open()
        elif output.is_error:
            turn.show_message(output.text, "circle-alert", "error")
        else:
            turn.show_outcome(_shown(workspace, output))
            _obey(page, output)

    dialogue.work(turn, run, done)


def _obey(page: AskPage, output: Output) -> None:
    page.workspace.check_version()
    if output.mode is not None:
        page.workspace.set_mode(output.mode)
    if output.debug is not None:
        page.dialogue.explains = output.debug
    if output.view is not None:
        page.workspace.set_scope(min(output.view.scopes, default=SHARED), output.view.all_scopes)
        page.workspace.notify.emit(output.text)
    if output.action is Action.NEW_CONVERSATION:
        page.open_conversation(None)
    elif output.action is Action.QUIT:
        page.window().close()


def _shown(workspace: Workspace, output: Output) -> QWidget:
    lines = output.text.splitlines()
    shown = lines[:MOST_LINES] + [f"… and {len(lines) - MOST_LINES:,} more lines"] * (len(lines) > MOST_LINES)
    text = label("\n".join(shown), "code" if lines[1:] else "", wrap=True, selectable=True)
    text.setAlignment(Qt.AlignmentFlag.AlignTop)
    layout = column(panel(row(text, margins=12), "well"), spacing=6)
    for citation in output.citations[:MOST_CITATIONS]:
        layout.addWidget(workspace.linked(CitationCard(citation)))
    if output.entities:
        show = button(
            "Show in graph", lambda: workspace.show_entities.emit(output.entities), icon="waypoints", role="quiet"
        )
        layout.addLayout(row(show, STRETCH))
    return panel(layout)
