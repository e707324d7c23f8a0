"""The list of documents: its rows, and how each is drawn."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import PurePath
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QRect, Qt
from PySide6.QtGui import QColor, QFont, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from hillock_desktop.domain.documents import Document, Stage
from hillock_desktop.domain.ingesting import STOPPED
from hillock_desktop.gui.kit.icons import icon
from hillock_desktop.gui.kit.theme import colors, font
from hillock_desktop.gui.kit.widgets import tooltip

Index = QModelIndex | QPersistentModelIndex
COLUMNS = ("Name", "Status", "Scope", "Pages", "Facts")
NAME, STATUS, SCOPE, PAGES, FACTS = range(5)
ROW_HEIGHT = 48

_STAGES = {Stage.QUEUED: "Reading", Stage.TEXT: "Indexing", Stage.VECTORS: "Finding facts", Stage.FACTS: "Ready"}
_ICONS = {
    "file-spreadsheet": (".xlsx", ".csv", ".tsv"),
    "presentation": (".pptx",),
    "mail": (".eml",),
    "book-open": (".epub",),
    "image": (".png", ".jpg", ".jpeg", ".tif", ".tiff", ".webp", ".bmp"),
}


def status(document: Document) -> tuple[str, str]:
    """In a word or two, and the name of its colour."""
    if document.needs_password:
        return "Locked", "warm"
    if document.error:
        return ("Stopped", "warm") if document.error == STOPPED else ("Failed", "danger")
    if document.needs_ocr:
        return "Reading scans", "faint"
    return _STAGES[document.stage], "accent" if document.stage is Stage.FACTS else "faint"


def remark(document: Document) -> tuple[str, str]:
    """The line under the name, and the name of its colour."""
    if document.error:
        return document.error, status(document)[1]
    if document.suggested_scope:
        return f"May belong to “{document.suggested_scope}”", "accent"
    if document.warnings:
        return " ".join(document.warnings), "warm"
    return ("" if document.title in (document.name, PurePath(document.name).stem) else document.title), "muted"


class DocumentsModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.documents: list[Document] = []
        self._facts: Mapping[int, int] = {}
        self._order = NAME, Qt.SortOrder.AscendingOrder

    def load(self, documents: Sequence[Document], facts: Mapping[int, int]) -> None:
        """A selection stays on its documents, through new versions too."""
        column, order = self._order
        self._facts = facts
        rows = sorted(documents, key=self._key(column), reverse=order == Qt.SortOrder.DescendingOrder)
        if len(rows) != len(self.documents):
            self.beginResetModel()
            self.documents = rows
            self.endResetModel()
            return
        self.layoutAboutToBeChanged.emit()
        places = {document.lineage: number for number, document in enumerate(rows)}
        for old in self.persistentIndexList():
            self.changePersistentIndex(old, self.index(places.get(self.documents[old.row()].lineage, -1), old.column()))
        self.documents = rows
        self.layoutChanged.emit()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._order = column, order
        self.load(self.documents, self._facts)

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.documents)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return COLUMNS[section] if role == Qt.ItemDataRole.DisplayRole and orientation.value == 1 else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        document = self.documents[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            value = self._value(document, index.column())
            return value if isinstance(value, str) else f"{value:,}" if value else "–"
        if role == Qt.ItemDataRole.ToolTipRole:
            return tooltip("\n".join(filter(None, (document.path or document.name, remark(document)[0]))))
        return None

    def _value(self, document: Document, column: int) -> str | int:
        if column == STATUS:
            return status(document)[0]
        return (document.name, "", document.scope or "Shared", document.pages or 0, self._facts.get(document.id, 0))[
            column
        ]

    def _key(self, column: int) -> Callable[[Document], Any]:
        def key(document: Document) -> Any:
            value = self._value(document, column)
            return value.casefold() if isinstance(value, str) else value, document.id

        return key


class DocumentDelegate(QStyledItemDelegate):
    def __init__(self, model: DocumentsModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        document, cell = self._model.documents[index.row()], option.rect
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(cell, QColor(colors().accent_soft))
        painter.fillRect(cell.left(), cell.bottom(), cell.width(), 1, QColor(colors().border))
        cell = cell.adjusted(11, 0, -6, -1)
        if index.column() == NAME:
            self._paint_name(painter, cell, document)
        elif index.column() == STATUS:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(getattr(colors(), status(document)[1])))
            painter.drawEllipse(cell.left(), cell.center().y() - 3, 7, 7)
            _write(painter, cell.adjusted(14, 0, 0, 0), index.data(), "muted", font(12))
        else:
            _write(painter, cell, index.data(), "muted", font(12))
        painter.restore()

    def _paint_name(self, painter: QPainter, cell: QRect, document: Document) -> None:
        kind = next((name for name, ends in _ICONS.items() if document.name.lower().endswith(ends)), "file-text")
        icon("lock" if document.needs_password else kind).paint(painter, cell.left(), cell.center().y() - 8, 16, 16)
        cell = cell.adjusted(27, 0, 0, 0)
        line, color = remark(document)
        _write(
            painter, cell.adjusted(0, 0, 0, -17 if line else 0), document.name, "text", font(13, QFont.Weight.Medium)
        )
        _write(painter, cell.adjusted(0, 19, 0, 0), line, color, font(12))


def _write(painter: QPainter, rect: QRect, text: str, color: str, face: QFont) -> None:
    painter.setFont(face)
    painter.setPen(QColor(getattr(colors(), color)))
    shown = painter.fontMetrics().elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, rect.width())
    painter.drawText(rect, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, shown)
