"""The facts of a query as a table of any length. Rows are fetched a page at a time, as they come into sight."""

from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QFont

from hillock_desktop.domain.documents import View
from hillock_desktop.domain.facts import FactQuery, FactRow, Standing
from hillock_desktop.gui.facts.wording import notes
from hillock_desktop.gui.kit.theme import colors, font
from hillock_desktop.gui.kit.widgets import tooltip
from hillock_desktop.gui.workspace import Workspace

Index = QModelIndex | QPersistentModelIndex
Listing = tuple[View, FactQuery]

# Each column's title, and the order that sorts by it.
COLUMNS = (
    ("Subject", "subject"),
    ("Predicate", "predicate"),
    ("Object", "object"),
    ("Notes", "qualifiers"),
    ("Document", "document"),
    ("Page", "page"),
)
_PAGE = 100
_PAGES_KEPT = 50
_ROOT = QModelIndex()
_Role = Qt.ItemDataRole
_TEXT, _TIP, _INK, _FONT = map(int, (_Role.DisplayRole, _Role.ToolTipRole, _Role.ForegroundRole, _Role.FontRole))
_ROLES = frozenset({_TEXT, _TIP, _INK, _FONT})


class FactTable(QAbstractTableModel):
    loaded = Signal()

    def __init__(self, parent: QObject, workspace: Workspace) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._listing: Listing | None = None
        self._total = 0
        self._pages: dict[int, list[FactRow]] = {}
        self._fresh: set[int] = set()  # the other pages are shown only until their new rows arrive
        self._wanted: dict[int, None] = {}
        self._is_busy = False
        self._edition = 0
        self._shown: Listing | None = None
        self._strong, self._struck = font(13, QFont.Weight.Medium), font()
        self._struck.setStrikeOut(True)

    def load(self, view: View, query: FactQuery) -> None:
        """The same listing again is brought up to date in place, which keeps the selection and the scroll position."""
        self._listing = view, query
        self._edition += 1
        self._fresh.clear()
        self._wanted = {0: None}
        self._fetch()

    def row(self, number: int) -> FactRow | None:
        page, at = divmod(number, _PAGE)
        if page not in self._fresh and self._shown == self._listing:
            self._wanted.pop(page, None)
            self._wanted[page] = None
            self._fetch()
        rows = self._pages.get(page, ())
        return rows[at] if at < len(rows) else None

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._total

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _TEXT) -> Any:
        return COLUMNS[section][0] if role == _TEXT and orientation is Qt.Orientation.Horizontal else None

    def data(self, index: Index, role: int = _TEXT) -> Any:
        if role not in _ROLES or (found := self.row(index.row())) is None:
            return None
        fact, column = found.fact, index.column()
        is_withdrawn = fact.standing > Standing.CORRECTED
        if role == _INK:
            scheme = colors()
            inks = (scheme.text, scheme.accent, scheme.text, scheme.muted, scheme.muted, scheme.muted)
            return QColor(
                scheme.faint if is_withdrawn else scheme.warm if column == 1 and fact.qualifiers else inks[column]
            )
        if role == _FONT:
            return self._struck if is_withdrawn and column < 3 else self._strong if column == 0 else None
        text = (fact.subject, fact.label, fact.object, notes(fact), found.document, str(found.page or ""))[column]
        return text if role == _TEXT else tooltip(text)

    def _fetch(self) -> None:
        """One at a time and the latest first, so that a dragged scroll bar leaves no queue behind it."""
        if self._is_busy or not self._wanted or self._listing is None:
            return
        page, self._wanted, self._is_busy = self._wanted.popitem()[0], {}, True
        work = partial(self._workspace.engine.graph.facts, *self._listing, page * _PAGE, _PAGE)
        self._workspace.run(
            self, work, partial(self._arrived, self._listing, self._edition, page), partial(self._failed, page)
        )

    def _failed(self, page: int, error: Exception) -> None:
        self._is_busy = False
        self._fresh.add(page)  # or each repaint would fail again
        self._workspace.bridge.report_failure(error)

    def _arrived(self, listing: Listing, edition: int, page: int, result: tuple[int, list[FactRow]]) -> None:
        if listing == self._listing:
            if edition == self._edition:
                self._fresh.add(page)
                self._wanted.pop(page, None)
            self._take(listing, page, *result)
        self._is_busy = False
        self._fetch()

    def _take(self, listing: Listing, page: int, total: int, rows: list[FactRow]) -> None:
        if listing != self._shown:
            self.beginResetModel()
            self._shown, self._total, self._pages = listing, total, {page: rows}
            self.endResetModel()
        else:
            self._pages.pop(page, None)
            self._pages[page] = rows
            self._resize(total)
        if len(self._pages) > _PAGES_KEPT:
            oldest = next(iter(self._pages))
            del self._pages[oldest]
            self._fresh.discard(oldest)
        self.loaded.emit()

    def _resize(self, total: int) -> None:
        if total > self._total:
            self.beginInsertRows(_ROOT, self._total, total - 1)
            self._total = total
            self.endInsertRows()
        elif total < self._total:
            self.beginRemoveRows(_ROOT, total, self._total - 1)
            self._total = total
            self.endRemoveRows()
        if total:
            # The repaint asks again for whatever is still in sight and missing.
            self.dataChanged.emit(self.index(0, 0), self.index(total - 1, len(COLUMNS) - 1))
