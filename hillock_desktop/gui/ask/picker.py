"""The dialog that limits questions to some documents."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from hillock_desktop.domain.documents import Document
from hillock_desktop.gui.kit.dialogs import Dialog
from hillock_desktop.gui.kit.widgets import button, counted, row, search_box, styled


class DocumentPicker(Dialog):
    def __init__(
        self,
        parent: QWidget,
        documents: Sequence[Document],
        chosen: Sequence[Document],
        then: Callable[[list[Document]], None],
    ) -> None:
        self._documents = sorted(documents, key=lambda document: document.name.casefold())
        self.filter = search_box("Filter by name")
        self.list = styled(QListWidget(), "boxed")
        self.list.setAccessibleName("Documents")
        self.list.setUniformItemSizes(True)
        self.list.setSelectionMode(QListWidget.SelectionMode.MultiSelection)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setFixedHeight(300)
        tools = row(self.filter, button("Clear", self.list.clearSelection))
        super().__init__(parent, "Choose documents", "Answers will come only from those you tick.", tools, self.list)
        ticked = {document.id for document in chosen}
        for document in self._documents:
            item = QListWidgetItem(document.name, self.list)
            item.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable)
            item.setSelected(document.id in ticked)
        self._show_ticks()
        self.list.itemSelectionChanged.connect(self._show_ticks)
        self.filter.textChanged.connect(self._narrow)
        self.accepted.connect(lambda: then([self._documents[index.row()] for index in self.list.selectedIndexes()]))

    def _show_ticks(self) -> None:
        """The ticks mirror the selection, so that a click anywhere on a row counts."""
        for number in range(self.list.count()):
            item = self.list.item(number)
            item.setCheckState(Qt.CheckState.Checked if item.isSelected() else Qt.CheckState.Unchecked)
        ticked = len(self.list.selectedIndexes())
        self.ok.setText(f"Ask {counted(ticked, 'document')}" if ticked else "Ask all documents")

    def _narrow(self, text: str) -> None:
        for number, document in enumerate(self._documents):
            self.list.setRowHidden(number, text.strip().casefold() not in document.name.casefold())
