"""Fields that choose an entity or a document."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QModelIndex, QStringListModel, Signal
from PySide6.QtWidgets import QComboBox, QCompleter, QLineEdit, QListView, QStyledItemDelegate

from hillock_desktop.domain.documents import Document, View
from hillock_desktop.domain.facts import Entity
from hillock_desktop.gui.kit.icons import set_icon
from hillock_desktop.gui.kit.widgets import counted, styled
from hillock_desktop.gui.workspace import Workspace


def described(entity: Entity) -> str:
    return f"{entity.name}  ·  {counted(entity.facts, 'fact')}"


class EntitySearch(QLineEdit):
    """Suggests entities as the user types. Enter takes the best one."""

    chosen = Signal(object)  # an entity's id

    def __init__(self, workspace: Workspace, view: Callable[[], View]) -> None:
        super().__init__()
        self._workspace, self._view = workspace, view
        self._found: list[Entity] = []
        self._names = QStringListModel(self)
        self.popup = styled(QListView(), "popup")
        self._completer = QCompleter(self._names, self)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._completer.setWidget(self)
        self._completer.setPopup(self.popup)
        self.popup.setItemDelegate(QStyledItemDelegate(self.popup))
        self.setPlaceholderText("Find an entity")
        self.setAccessibleName("Find an entity")
        self.setClearButtonEnabled(True)
        self.setMaximumWidth(260)
        set_icon(self.addAction(self.windowIcon(), QLineEdit.ActionPosition.LeadingPosition), "search", "faint")
        self._completer.activated[QModelIndex].connect(self._picked)  # type: ignore[index]
        self.textEdited.connect(lambda: self._find(self._suggest))
        self.returnPressed.connect(self._entered)

    def _find(self, then: Callable[[list[Entity]], None]) -> None:
        engine, text, view = self._workspace.engine, self.text().strip(), self._view()
        self._workspace.run(self, lambda: engine.graph.find(text, view, 12) if text else [], then, key="find")

    def _suggest(self, found: list[Entity]) -> None:
        self._found = found
        self._names.setStringList([described(entity) for entity in found])
        if found:
            self._completer.complete()
        else:
            self.popup.hide()

    def _entered(self) -> None:
        is_picking = self.popup.isVisible() and self.popup.selectionModel().hasSelection()
        if self.text().strip() and not is_picking:
            self._find(self._take)

    def _picked(self, index: QModelIndex) -> None:
        self._take(self._found[index.row() :])

    def _take(self, found: list[Entity]) -> None:
        self.popup.hide()
        if found:
            self.clear()
            self.chosen.emit(found[0].id)
        else:
            self._workspace.notify.emit(f"Nothing here is named “{self.text().strip()}”.")


class DocumentFilter(QComboBox):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._listed: list[tuple[int, str]] = []
        self.setAccessibleName("Filter by document")
        self.setItemDelegate(QStyledItemDelegate(self))  # the default delegate ignores the style sheet
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(11)
        self.setMaxVisibleItems(16)
        self.addItem("All documents")
        self.activated.connect(lambda: self.changed.emit())

    def narrow(self, view: View) -> View:
        index = self.currentIndex()
        return replace(view, documents=frozenset({self._listed[index - 1][0]})) if index > 0 else view

    def show_all(self) -> None:
        self.setCurrentIndex(0)

    def reload(self) -> None:
        engine, view = self._workspace.engine, self._workspace.view
        self._workspace.run(self, lambda: engine.library.documents(view), self._fill, key="documents")

    def _fill(self, documents: list[Document]) -> None:
        listed = sorted(((d.id, d.name) for d in documents if not d.error), key=lambda pair: pair[1].casefold())
        if listed == self._listed:
            return
        chosen = self._listed[self.currentIndex() - 1] if self.currentIndex() > 0 else None
        self._listed = listed
        self.clear()
        self.addItems(["All documents", *(name for _, name in listed)])
        self.view().setMinimumWidth(min(420, self.view().sizeHintForColumn(0) + 24))
        if chosen in listed:
            self.setCurrentIndex(listed.index(chosen) + 1)
        elif chosen:
            self.changed.emit()
