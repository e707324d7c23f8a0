"""One question put to each document, as a table that fills as the replies come."""

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QColor, QGuiApplication, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QWidget

from hillock_desktop.domain.conversations import Response, Turn, position, to_markdown
from hillock_desktop.gui.kit.theme import colors
from hillock_desktop.gui.kit.widgets import STRETCH, button, column, counted, label, row, styled, table_view, tooltip
from hillock_desktop.gui.workspace import Workspace

VISIBLE_ROWS = 10
HEADER_HEIGHT = 34


class EachTable(QWidget):
    def __init__(self, workspace: Workspace, question: str) -> None:
        super().__init__()
        self._workspace = workspace
        self._question = question
        self._answered = 0
        self.responses: list[Response] = []
        self.model = QStandardItemModel(0, 3, self)
        self.model.setHorizontalHeaderLabels(["Document", "Answer", "Where"])
        self.table = styled(table_view("Each document’s answer"), "boxed")
        self.table.setModel(self.model)
        self.table.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.horizontalHeader().setSectionResizeMode(2, QHeaderView.ResizeMode.Fixed)
        self.table.horizontalHeader().setFixedHeight(HEADER_HEIGHT)
        self.table.setColumnWidth(2, 150)
        self.table.clicked.connect(self._open)
        self.table.activated.connect(self._open)
        self.summary = label("", "eyebrow")
        self.stop = button("Stop", icon="circle-stop", role="quiet")
        self.copy = button("Copy with citations", self._copy, icon="copy", role="quiet")
        self.setLayout(column(self.summary, self.table, row(self.copy, self.stop, STRETCH, spacing=2)))
        self.stop.hide()
        self._fit()

    def add(self, response: Response) -> None:
        """Answers go above refusals."""
        reply = response.reply
        source = reply.citations[0] if reply.citations else None
        cells = (
            (response.document, response.document),
            (reply.answer or "No verified answer", source.quote if source else reply.reason or reply.text),
            (position(source) if source else "",) * 2,
        )
        items = [QStandardItem(text) for text, _ in cells]
        for item, (_, tip) in zip(items, cells, strict=True):
            item.setToolTip(tooltip(tip))
            if not reply.has_answer:
                item.setData(QColor(colors().faint), Qt.ItemDataRole.ForegroundRole)
        place = self._answered if reply.has_answer else len(self.responses)
        self._answered += reply.has_answer
        self.responses.insert(place, response)
        self.model.insertRow(place, items)
        self._fit()

    def _fit(self) -> None:
        rows = min(len(self.responses), VISIBLE_ROWS)
        self.table.setFixedHeight(HEADER_HEIGHT + 12 + rows * self.table.verticalHeader().defaultSectionSize())
        self.summary.setText(f"ANSWERED IN {self._answered} OF {counted(len(self.responses), 'document').upper()}")

    def _open(self, index: QModelIndex) -> None:
        if citations := self.responses[index.row()].reply.citations:
            self._workspace.open_citation.emit(citations[0])

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(to_markdown([Turn(self._question, tuple(self.responses))]))
        self._workspace.notify.emit("Copied, with citations.")
