"""What a user can do to documents, each with the question that it must ask first."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QWidget

from hillock_desktop.domain.documents import SHARED, Document
from hillock_desktop.domain.scopes import scope_name
from hillock_desktop.gui.kit import dialogs
from hillock_desktop.gui.kit.widgets import combo_box, counted
from hillock_desktop.gui.workspace import Workspace

SHARED_NAME = "Shared"


def named(documents: Sequence[Document]) -> str:
    return f"“{documents[0].name}”" if len(documents) == 1 else counted(len(documents), "document")


def pick_files(parent: QWidget, workspace: Workspace) -> None:
    from hillock_desktop.formats.read import SUFFIXES

    kinds = f"Documents ({' '.join(f'*{suffix}' for suffix in sorted(SUFFIXES))});;All files (*)"
    dialogs.open_files(parent, "Add documents", kinds, workspace.add_paths.emit)


def pick_folder(parent: QWidget, workspace: Workspace) -> None:
    dialogs.open_folder(parent, "Add a folder", lambda folder: workspace.add_paths.emit([folder]))


def add(parent: QWidget, workspace: Workspace, paths: Sequence[Path]) -> None:
    def enqueue(scope: str) -> None:
        workspace.run(parent, lambda: workspace.engine.library.enqueue(paths, scope), lane="write")

    _in_current_scope(parent, workspace, enqueue)


def watch(parent: QWidget, workspace: Workspace) -> None:
    def start(folder: Path, scope: str) -> None:
        told = f"Watching {folder.name}. What you add, change or delete there will follow."
        _write(workspace, lambda: workspace.engine.watching.add(folder, scope), told)

    def chosen(folder: Path) -> None:
        _in_current_scope(parent, workspace, lambda scope: start(folder, scope))

    dialogs.open_folder(parent, "Watch a folder", chosen)


def remove(parent: QWidget, workspace: Workspace, documents: Sequence[Document]) -> None:
    def erase() -> None:
        ids = [document.id for document in documents]
        workspace.run(workspace, lambda: workspace.engine.library.forget(ids), workspace.notify.emit, lane="write")

    body = (
        "The text, the stored copy, the facts and every saved answer drawn from there will be erased from this vault. "
        "This cannot be undone. Backups, the originals and the questions that you typed are not touched."
    )
    dialogs.confirm(parent, f"Remove {named(documents)}?", body, "Remove", erase, danger=True)


def move(parent: QWidget, workspace: Workspace, documents: Sequence[Document]) -> None:
    _ask_scope(
        parent, workspace, f"Move {named(documents)}", "Move", lambda scope: move_to(workspace, documents, scope)
    )


def move_to(workspace: Workspace, documents: Sequence[Document], scope: str) -> None:
    ids, told = [document.id for document in documents], f"Now in {scope or SHARED_NAME}: {named(documents)}."
    _write(workspace, lambda: workspace.engine.library.move(ids, scope), told)


def cancel(workspace: Workspace, documents: Sequence[Document] | None = None) -> None:
    ids = None if documents is None else [document.id for document in documents]
    workspace.run(workspace, lambda: workspace.engine.library.cancel(ids), lane="write")


def retry(workspace: Workspace, documents: Sequence[Document], password: str | None = None) -> None:
    def work() -> None:
        for document in documents:
            workspace.engine.library.retry(document.id, password)

    workspace.run(workspace, work, lane="write")


def ask_password(parent: QWidget, workspace: Workspace, document: Document) -> dialogs.Dialog:
    entry = dialogs.field("Password", secret=True)
    body = (
        f"{document.error}\n\nThe password is not kept. The vault will hold an unlocked copy, "
        "so give the vault a passphrase if others can read your files."
    )
    dialog = dialogs.Dialog(parent, f"Unlock {named([document])}", body, entry, verb="Unlock", cancel="Later")
    dialog.accepted.connect(lambda: retry(workspace, [document], entry.text()))
    dialog.open()
    entry.setFocus()
    return dialog


def _write(workspace: Workspace, work: Callable[[], object], told: str) -> None:
    workspace.run(workspace, work, lambda _: workspace.notify.emit(told), lane="write")


def _in_current_scope(parent: QWidget, workspace: Workspace, then: Callable[[str], None]) -> None:
    """With every scope open there is no current one, and guessing Shared would show the files to all."""
    if workspace.all_scopes:
        _ask_scope(parent, workspace, "Add to which scope?", "Add", then)
    else:
        then(workspace.scope)


def _ask_scope(parent: QWidget, workspace: Workspace, title: str, verb: str, then: Callable[[str], None]) -> None:
    def show(scopes: list[str]) -> None:
        box = combo_box("Scope")
        box.setEditable(True)
        box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        box.addItems([SHARED_NAME, *scopes])
        box.setCurrentIndex(-1)
        body = "Choose a scope, or type a new name. What is in Shared can be seen from every scope."
        dialog = dialogs.Dialog(parent, title, body, box, verb=verb)
        dialog.ok.setEnabled(False)
        box.currentTextChanged.connect(lambda text: dialog.ok.setEnabled(bool(text.strip())))
        dialog.accepted.connect(lambda: then(typed_scope(box.currentText(), scopes)))
        dialog.open()
        box.setFocus()

    workspace.run(parent, lambda: workspace.engine.library.scopes(), show)


def typed_scope(typed: str, known: Sequence[str]) -> str:
    """A name in other capitals means the scope that exists."""
    name = scope_name(typed)
    spellings = {SHARED_NAME.casefold(): SHARED} | {scope.casefold(): scope for scope in known}
    return name if name in known else spellings.get(name.casefold(), name)
