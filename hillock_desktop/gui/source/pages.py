"""A PDF or a picture as one scrolling strip of pages. Only the pages in sight are drawn."""

from bisect import bisect_right
from collections import OrderedDict, defaultdict
from collections.abc import Sequence
from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QGuiApplication,
    QImage,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QMenu

from hillock_desktop.domain.blocks import Box
from hillock_desktop.gui.kit.theme import colors
from hillock_desktop.gui.kit.widgets import add_action
from hillock_desktop.gui.workspace import Workspace

GAP = 12
LEGIBLE_LINE = 13  # pixels
KEPT_PAGES = 6
LONGEST_SIDE = 4000  # pixels of one page's image
ZOOM_RANGE = (0.5, 5.0)

# Pages are white in both themes, and these multiply with them, so the ink stays black.
INKS = {"sentence": "#ffeea3", "matches": "#cfe9ff", "match": "#ffc98a", "selection": "#b5d5fb"}


class PagesView(QAbstractScrollArea):
    """At a zoom of 1 each page fits the width."""

    moved = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.document_id = 0
        self.zoom = 1.0
        self.selected_text = ""
        self.marks: dict[str, dict[int, list[Box]]] = {}
        self.images: OrderedDict[int, tuple[float, QImage]] = OrderedDict()
        self._sizes: Sequence[tuple[float, float]] = ()
        self._tops = [0.0]
        self._width = 1.0
        self._rendering = False
        self._zoom_is_chosen = False
        self._broken: set[int] = set()
        self._drag: tuple[int, tuple[float, float]] | None = None
        self.setAccessibleName("Pages")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # or fitting the width would oscillate
        self.viewport().setCursor(Qt.CursorShape.IBeamCursor)
        for bar in (self.verticalScrollBar(), self.horizontalScrollBar()):
            bar.setSingleStep(36)

    @property
    def page_count(self) -> int:
        return len(self._sizes)

    @property
    def page(self) -> int:
        return self._page_at(self.viewport().height() / 3)

    def load(self, document_id: int, sizes: Sequence[tuple[float, float]]) -> None:
        if document_id != self.document_id:
            self.images.clear()
            self._broken.clear()
            self._zoom_is_chosen = False
        self.document_id, self._sizes, self.selected_text, self.marks = document_id, sizes, "", {}
        self._lay_out()

    def mark(self, ink: str, boxes: Sequence[Box]) -> None:
        pages = self.marks[ink] = defaultdict(list)
        for box in boxes:
            pages[box.page].append(box)
        self.viewport().update()

    def reveal(self, boxes: Sequence[Box]) -> None:
        """Bring the boxes into sight, a little above the middle; if they do not fit, the first of them."""
        whole = QRectF()
        for box in boxes:
            whole |= self.rect_of(box)
        if whole.height() > self.viewport().height() - 2 * GAP:
            whole = self.rect_of(boxes[0])
        if whole.width() > self.viewport().width():
            whole.setWidth(self.viewport().width() - 4 * GAP)
        self._scroll_by(whole.center().x() - self.viewport().width() / 2, 0)
        self._scroll_by(0, whole.top() - (self.viewport().height() - whole.height()) * 0.4)

    def zoom_to_read(self, boxes: Sequence[Box]) -> None:
        """Enlarge small print as far as its column still fits, unless the user has chosen a zoom."""
        if self._zoom_is_chosen:
            return
        zoom = 1.0
        if len(boxes) > 1:  # one line does not show how wide its column is
            width, height = self._sizes[boxes[0].page - 1]
            line = self._width / self.zoom * max(box.bottom - box.top for box in boxes) * height / width
            column = max(box.right for box in boxes) - min(box.left for box in boxes)
            zoom = max(1, min(LEGIBLE_LINE / max(line, 1), 0.92 / max(column, 0.01), 2))
        self.zoom = zoom
        self._lay_out()

    def go_to(self, page: int) -> None:
        self._scroll_by(0, self.page_rect(max(1, min(page, self.page_count))).top() - GAP)

    def set_zoom(self, zoom: float) -> None:
        self.zoom = max(ZOOM_RANGE[0], min(zoom, ZOOM_RANGE[1]))
        self._zoom_is_chosen = True
        self._lay_out()

    def page_rect(self, page: int) -> QRectF:
        """In the viewport's coordinates, as is `rect_of`."""
        left = max(GAP, (self.viewport().width() - self._width) / 2) - self.horizontalScrollBar().value()
        top = self._tops[page - 1] + GAP - self.verticalScrollBar().value()
        return QRectF(round(left), top, self._width, self._tops[page] - self._tops[page - 1] - GAP)

    def rect_of(self, box: Box) -> QRectF:
        page = self.page_rect(box.page)
        left, top = page.left() + box.left * page.width(), page.top() + box.top * page.height()
        return QRectF(left, top, (box.right - box.left) * page.width(), (box.bottom - box.top) * page.height())

    def copy(self) -> None:
        if self.selected_text:
            QGuiApplication.clipboard().setText(self.selected_text)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(colors().sunken))
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            for page in self._pages_in_sight():
                self._paint_page(painter, page)
        self._render_next()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self.viewport().update()
        self.moved.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.set_zoom(self.zoom * 1.0015 ** event.angleDelta().y())
        else:
            super().wheelEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.matches(QKeySequence.StandardKey.SelectAll):
            self._select(self.page, (0, 0), (1, 1))
        elif event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            self.go_to(1 if event.key() == Qt.Key.Key_Home else self.page_count)
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        add_action(menu, "Copy", self.copy, icon="copy").setEnabled(bool(self.selected_text))
        menu.popup(event.globalPos())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self._sizes:
            page = self._page_at(event.position().y())
            self._drag, self.selected_text = (page, self._on_page(page, event.position())), ""
            self.mark("selection", ())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag:
            page, start = self._drag
            self._select(page, start, self._on_page(page, event.position()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._drag = None

    def _select(self, page: int, start: tuple[float, float], end: tuple[float, float]) -> None:
        document_id = self.document_id

        def show(selection: tuple[str, Sequence[Box]]) -> None:
            if document_id == self.document_id:
                self.selected_text = selection[0]
                self.mark("selection", selection[1])

        engine = self._workspace.engine
        self._workspace.run(
            self, lambda: engine.sources.select(document_id, page, start, end), show, key="select", lane="pages"
        )

    def _on_page(self, page: int, point: QPointF) -> tuple[float, float]:
        rect = self.page_rect(page)
        return (point.x() - rect.left()) / rect.width(), (point.y() - rect.top()) / rect.height()

    def _page_at(self, y: float) -> int:
        return max(1, min(bisect_right(self._tops, y + self.verticalScrollBar().value()), self.page_count))

    def _pages_in_sight(self) -> range:
        return range(self._page_at(0), min(self._page_at(self.viewport().height()), self.page_count) + 1)

    def _scroll_by(self, x: float, y: float) -> None:
        for bar, distance in ((self.horizontalScrollBar(), x), (self.verticalScrollBar(), y)):
            bar.setValue(bar.value() + round(distance))

    def _lay_out(self) -> None:
        """Keeps what is in the middle of the view where it is."""
        across, down, view = self.horizontalScrollBar(), self.verticalScrollBar(), self.viewport().size()
        middle_y = (down.value() + view.height() / 2) / max(self._tops[-1], 1) if down.value() else 0
        middle_x = (across.value() + view.width() / 2) / max(self._width + 2 * GAP, view.width())
        self._width = max(1, round((view.width() - 2 * GAP) * self.zoom))
        heights = (max(1, round(self._width * height / width)) + GAP for width, height in self._sizes)
        self._tops = list(accumulate(heights, initial=0.0))
        for bar, length, room, middle in (
            (across, self._width + 2 * GAP, view.width(), middle_x),
            (down, self._tops[-1] + GAP, view.height(), middle_y),
        ):
            bar.setPageStep(room)
            bar.setRange(0, max(0, round(length - room)))
            bar.setValue(round(middle * length - room / 2))
        self.scrollContentsBy(0, 0)

    def _paint_page(self, painter: QPainter, page: int) -> None:
        rect = self.page_rect(page)
        painter.fillRect(rect.adjusted(-1, -1, 1, 1), QColor(colors().border))
        painter.fillRect(rect, Qt.GlobalColor.white)
        if page in self.images:
            painter.drawImage(rect, self.images[page][1])
            self.images.move_to_end(page)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Multiply)
        for ink, pages in self.marks.items():
            outline = QPainterPath()
            outline.setFillRule(Qt.FillRule.WindingFill)  # so that lines which overlap are not darker there
            for box in pages.get(page, ()):
                outline.addRoundedRect(self.rect_of(box).adjusted(-1.5, -1, 1.5, 1), 2, 2)
            painter.fillPath(outline, QColor(INKS[ink]))
        painter.restore()

    def _scale(self, page: int) -> float:
        size = self._sizes[page - 1]
        return min(self._width * self.devicePixelRatioF() / size[0], LONGEST_SIDE / max(size))

    def _render_next(self) -> None:
        """One page at a time, so that a fast scroll leaves no queue behind."""
        in_sight = self._pages_in_sight()
        wanted = [page for page in in_sight if self.images.get(page, (0,))[0] != self._scale(page)]
        wanted = [page for page in wanted if page not in self._broken]
        if self._rendering or not wanted:
            return
        page = min(wanted, key=lambda each: (each not in self.marks.get("sentence", ()), abs(each - self.page)))
        engine, document_id, scale = self._workspace.engine, self.document_id, self._scale(page)

        def render() -> QImage:
            drawn = engine.sources.page_image(document_id, page, scale)
            image = QImage(drawn.rgb, drawn.width, drawn.height, drawn.stride, QImage.Format.Format_RGB888)
            return image.convertToFormat(QImage.Format.Format_RGB32)

        def arrived(result: QImage | Exception) -> None:
            self._rendering = False
            self.viewport().update()
            if document_id != self.document_id:
                return
            if isinstance(result, Exception):
                self._broken.add(page)
                self._workspace.bridge.report_failure(result)
                return
            self.images[page] = scale, result
            self.images.move_to_end(page)
            while len(self.images) > len(in_sight) + KEPT_PAGES / self.zoom:
                self.images.popitem(last=False)

        self._rendering = True
        self._workspace.run(self, render, arrived, arrived, lane="pages")
