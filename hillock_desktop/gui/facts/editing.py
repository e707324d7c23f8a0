"""The user's edits of facts and entities, from the table and from the canvas. Each can be undone under Edits."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QMenu, QWidget

from hillock_desktop.domain.documents import Document
from hillock_desktop.domain.errors import describe
from hillock_desktop.domain.facts import Edit, Entity, Fact
from hillock_desktop.domain.replies import Citation
from hillock_desktop.gui.facts.choosers import described
from hillock_desktop.gui.kit.dialogs import Dialog, field
from hillock_desktop.gui.kit.widgets import Item, add_action, column, label, literal, search_box, styled
from hillock_desktop.gui.workspace import Workspace


class Editor:
    def __init__(self, owner: QWidget, workspace: Workspace) -> None:
        self._owner, self._workspace = owner, workspace

    def fact_actions(self, menu: QMenu, fact: Fact) -> QMenu:
        add_action(menu, "Correct…", partial(self.correct, fact), icon="pencil")
        add_action(menu, "Reject", partial(self.reject, fact), icon="ban")
        return menu

    def entity_actions(self, menu: QMenu, entity_id: int, name: str) -> QMenu:
        short = literal(name if len(name) < 32 else f"{name[:30]}…")
        add_action(menu, f"Merge “{short}” into…", partial(self.merge, entity_id, name), icon="merge")
        add_action(menu, f"Split “{short}”…", partial(self.split, entity_id), icon="split")
        return menu

    def open_source(self, fact: Fact) -> None:
        workspace = self._workspace

        def show(citations: list[Citation]) -> None:
            if citations:
                workspace.open_citation.emit(citations[0])

        workspace.run(self._owner, partial(workspace.engine.graph.citations, fact, workspace.view), show, key="source")

    def reject(self, fact: Fact) -> None:
        work = partial(self._workspace.engine.graph.reject, fact.id)
        done = partial(_announce, self._workspace, "Rejected. Answers no longer use it; undo this under Facts, Edits.")
        self._workspace.run(self._workspace, work, done, lane="write")

    def correct(self, fact: Fact) -> None:
        CorrectionDialog(self._owner, self._workspace, fact).open()

    def merge(self, entity_id: int, name: str) -> None:
        MergeDialog(self._owner, self._workspace, entity_id, name).open()

    def split(self, entity_id: int) -> None:
        workspace, engine, view = self._workspace, self._workspace.engine, self._workspace.view

        def work() -> tuple[Entity, list[Document]]:
            entity = engine.graph.inspect(entity_id, view, 0).entity
            return entity, [document for document in engine.library.documents(view) if document.id in entity.documents]

        def show(found: tuple[Entity, list[Document]]) -> None:
            if len(found[1]) > 1:
                SplitDialog(self._owner, workspace, *found).open()
            else:
                workspace.notify.emit(f"Only one document names {found[0].name}, so there is nothing to split.")

        workspace.run(self._owner, work, show)


def _announce(workspace: Workspace, message: str, _: object) -> None:
    workspace.notify.emit(message)
    workspace.changed.emit()  # at once, not at the next poll


def _list(name: str) -> QListWidget:
    widget = styled(QListWidget(), "boxed")
    widget.setAccessibleName(name)
    widget.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    widget.setFixedHeight(220)
    return widget


class _EditDialog(Dialog):
    """Stays open until the engine has taken the edit, so that a refused one loses nothing that was typed."""

    def __init__(self, parent: QWidget, workspace: Workspace, title: str, body: str, *fields: Item, verb: str) -> None:
        super().__init__(parent, title, body, *fields, verb=verb, width=480)
        self._workspace, self._graph = workspace, workspace.engine.graph

    def _save(self, work: Callable[[], object], message: str) -> None:
        def done(result: object) -> None:
            _announce(self._workspace, message, result)
            self._saved()

        def failed(error: Exception) -> None:
            self.ok.setEnabled(True)
            self.complain(describe(error))

        self.ok.setEnabled(False)
        self._workspace.run(self, work, done, failed, lane="write")

    def _saved(self) -> None:
        self.accept()


class CorrectionDialog(_EditDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, fact: Fact) -> None:
        self._fact = fact
        parts = (("Subject", fact.subject), ("Predicate", fact.predicate), ("Object", fact.object))
        self.fields = [field(name, text) for name, text in parts]
        rows = [column(label(entry.accessibleName(), "eyebrow"), entry, spacing=4) for entry in self.fields]
        body = "Answers use your version from now on, also after the document is read again."
        super().__init__(parent, workspace, "Correct this fact", body, *rows, verb="Save")
        self.fields[2].setFocus()
        self.fields[2].selectAll()

    def submit(self) -> None:
        subject, predicate, value = (entry.text() for entry in self.fields)
        if (subject, predicate, value) == (self._fact.subject, self._fact.predicate, self._fact.object):
            self.accept()
        else:
            self._save(partial(self._graph.correct, self._fact.id, subject, predicate, value), "Corrected.")


class MergeDialog(_EditDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, entity_id: int, name: str) -> None:
        self._entity_id = entity_id
        self._found: list[Entity] = []
        self.search, self.list = search_box("Find the other entity"), _list("Entities")
        body = "Choose the entity that it is another name for. Their facts then count as one's."
        super().__init__(parent, workspace, f"Merge {name}", body, self.search, self.list, verb="Merge")
        self.search.textChanged.connect(self._find)
        self.search.setText(max(name.split(), key=len, default=""))
        self.search.selectAll()
        self.ok.setEnabled(False)

    def submit(self) -> None:
        into = self._found[self.list.currentRow()]
        work = partial(self._graph.merge, self._entity_id, into.id, self._workspace.view)
        self._save(work, f"Merged into {into.name}.")

    def _find(self, text: str) -> None:
        self._workspace.run(self, partial(self._graph.find, text, self._workspace.view), self._fill, key="find")

    def _fill(self, found: list[Entity]) -> None:
        self._found = [entity for entity in found if entity.id != self._entity_id]
        self.list.clear()
        self.list.addItems([described(entity) for entity in self._found])
        self.list.setCurrentRow(0)
        self.ok.setEnabled(bool(self._found))


class SplitDialog(_EditDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, entity: Entity, documents: list[Document]) -> None:
        self._entity, self._documents = entity, documents
        self.list = _list("Documents")
        for document in documents:
            QListWidgetItem(document.name, self.list).setCheckState(Qt.CheckState.Unchecked)
        body = "Tick the documents in which this name means someone or something else."
        super().__init__(parent, workspace, f"Split {entity.name}", body, self.list, verb="Split")

    def submit(self) -> None:
        ticked = [
            d.id for at, d in enumerate(self._documents) if self.list.item(at).checkState() is Qt.CheckState.Checked
        ]
        work = partial(self._graph.split, self._entity.id, ticked, self._workspace.view)
        self._save(work, f"{self._entity.name} is now two entities.")


class HistoryDialog(_EditDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        self._edits: list[Edit] = []
        self.list = _list("Edits")
        self.list.setWordWrap(True)
        super().__init__(parent, workspace, "Your edits", "Loading…", self.list, verb="Undo")
        self.cancel.setText("Close")
        self.ok.setEnabled(False)
        self._saved()

    def submit(self) -> None:
        self._save(partial(self._graph.undo, self._edits[self.list.currentRow()].id), "Undone.")

    def _saved(self) -> None:
        self._workspace.run(self, partial(self._graph.edits, self._workspace.view), self._fill, key="edits")

    def _fill(self, edits: list[Edit]) -> None:
        self._edits = sorted(edits, key=lambda edit: -edit.id)
        self.body.setText(
            "The newest is first." if edits else "None yet. Correct or reject a fact, and it is listed here."
        )
        self.list.clear()
        self.list.addItems([edit.text[0].upper() + edit.text[1:] for edit in self._edits])
        self.list.setCurrentRow(0)
        self.ok.setEnabled(bool(edits))
