"""What can be done to memories from any of the three views. Each erasure is confirmed first."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from hillock_desktop.domain import dates
from hillock_desktop.domain.memories import Memory, MemoryKind
from hillock_desktop.gui.kit import dialogs
from hillock_desktop.gui.kit.tasks import TaskDialog
from hillock_desktop.gui.kit.widgets import STRETCH, column, counted, label, panel, scrolling
from hillock_desktop.gui.workspace import Page


def forget(page: Page, memory: Memory) -> None:
    engine, view = page.workspace.engine, page.workspace.view
    if memory.id.kind is MemoryKind.INSIGHT:
        body = "The memories that it rests on stay."
    else:
        body = "Every version of it is erased, with the insights and saved answers that rest on it."
    _confirm_erasure(page, f"Forget {memory.id}?", body, lambda: engine.memory.forget([memory.id], view))


def forget_older(page: Page) -> None:
    def chosen(age: str) -> None:
        _forget_matching(page, lambda: dates.cutoff(age))

    body = "An age such as 90d, 18mo or 2y, or a date. You will see how much that is before anything is erased."
    dialogs.ask_text(page, "Forget what is older than", body, dialogs.field("Age or date"), "Next", chosen)


def forget_scope(page: Page) -> None:
    _forget_matching(page, lambda: None)


def _forget_matching(page: Page, before: Callable[[], float | None]) -> None:
    engine, scope = page.workspace.engine, page.workspace.scope
    where = f"scope {scope}" if scope else "shared knowledge"

    def found(ids: list[int]) -> None:
        if ids:
            title = f"Forget {counted(len(ids), 'item')} of {where}?"
            _confirm_erasure(page, title, "Notes and files alike are erased.", lambda: engine.library.forget(ids))
        else:
            page.workspace.notify.emit(f"Nothing in {where} matches, so nothing was erased.")

    page.workspace.run(page, lambda: engine.memory.matching([scope], before()), found)


def _confirm_erasure(page: Page, title: str, body: str, erase: Callable[[], str]) -> None:
    def confirmed() -> None:
        TaskDialog(page, "Erasing").run(page.workspace.bridge, erase, done)

    def done(message: str) -> None:
        page.workspace.notify.emit(message)
        page.workspace.check_version()

    dialogs.confirm(page, title, f"{body} This cannot be undone.", "Forget", confirmed, danger=True)


def move(page: Page, note: Memory) -> None:
    workspace = page.workspace

    def offer(scopes: list[str]) -> None:
        def chosen(index: int) -> None:
            workspace.run(
                page, lambda: workspace.engine.library.move([note.document_id], ["", *scopes][index]), lane="write"
            )

        dialogs.choose(page, f"Move {note.id}", "Its earlier versions go with it.", ["Shared", *scopes], "Move", chosen)

    workspace.run(page, lambda: workspace.engine.library.scopes(), offer)


def show_history(page: Page, note: Memory) -> None:
    engine, view = page.workspace.engine, page.workspace.view

    def show(versions: list[Memory]) -> None:
        cards = (
            panel(
                column(
                    label(one.validity.capitalize(), "eyebrow"), label(one.text, wrap=True, selectable=True), margins=12
                ),
                "card",
            )
            for one in reversed(versions[-100:])
        )
        content = QWidget()
        content.setLayout(column(*cards, STRETCH))
        area = scrolling(content, "Versions")
        area.setFixedHeight(min(360, 84 * len(versions) + 10))
        dialogs.Dialog(page, f"History of {note.id}", "", area, verb="Close", cancel="", width=540).open()

    page.workspace.run(page, lambda: engine.memory.history(note.id, view), show)
