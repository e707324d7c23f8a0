"""The widget that shows a picture: its camera, its animations and its exports. `canvas` adds the pointer and keys."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QBuffer, QEasingCurve, QMarginsF, QPointF, QRectF, QSizeF, QVariantAnimation
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QWidget

from hillock_desktop.gui.graph.drawing import Drawing, Emphasis
from hillock_desktop.gui.graph.picture import Picture
from hillock_desktop.gui.graph.terrain import Terrain
from hillock_desktop.gui.kit.theme import colors

LEAST_ZOOM, MOST_ZOOM = 0.02, 3.0
_SPARE = 260  # painted beyond each side while panning, so that most frames are one copy
_ANIMATED_NODES = 400
_EXPORT_PIXELS = 3000


class Motion(QVariantAnimation):
    """Calls a function with 0 to 1."""

    def __init__(self, parent: QWidget, milliseconds: int) -> None:
        super().__init__(parent)
        self._step: Callable[[float], None] = lambda _: None
        self.setDuration(milliseconds)
        self.setStartValue(0.0)
        self.setEndValue(1.0)
        self.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self.valueChanged.connect(self._advance)

    @property
    def is_running(self) -> bool:
        return self.state() is QVariantAnimation.State.Running

    def play(self, step: Callable[[float], None], animated: bool = True) -> None:
        self.stop()
        self._step = step
        step(0.0 if animated else 1.0)
        if animated:
            self.start()

    def finish(self) -> None:
        if self.is_running:
            self.setCurrentTime(self.duration())

    def _advance(self, share: float) -> None:
        self._step(share)


class Stage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.picture = Picture()
        self.emphasis = Emphasis()
        self.zoom = 1.0
        self.centre = QPointF()  # the point of the picture that is in the middle of the widget
        self.covered = QPointF()  # pixels at the right and at the bottom that a panel hides
        self.drawing: Drawing | None = None  # the last one painted
        self._framed: tuple[int, ...] | None = ()  # what the camera follows until the user moves it; () is everything
        self._goal = self.picture.points
        self._terrain: Terrain | None = None
        self._sheet: tuple[QPixmap, QRectF] | None = None
        self._is_panning = False
        self._flight, self._shift, self._growth = Motion(self, 450), Motion(self, 450), Motion(self, 1500)
        self.motions = self._flight, self._shift, self._growth

    @property
    def is_moving(self) -> bool:
        return any(motion.is_running for motion in self.motions)

    def memory(self) -> dict[int, tuple[float, float, int]]:
        self._shift.finish()
        return self.picture.memory()

    def present(self, picture: Picture, terrain: Terrain | None = None) -> None:
        """Nodes glide to their places, and synapses grow from what they were. A worker may bring the terrain."""
        old, self.picture, self.drawing = self.picture, picture, None
        goal = self._goal = picture.points.copy()
        start = goal.copy()
        kept = {node: old.index[entity.id] for node, entity in enumerate(picture.entities) if entity.id in old.index}
        for source, target in (*picture.ends.tolist(), *picture.ends[:, ::-1].tolist()):
            if source in kept and target not in kept:
                start[target] = old.points[kept[source]]
        start[list(kept)] = old.points[list(kept.values())]

        def glide(share: float) -> None:
            picture.points = start + (goal - start) * share
            self.redraw(ground=True)

        self._shift.play(glide, self._animates() and not np.array_equal(start, goal))
        if terrain and terrain.scheme is colors() and not self._shift.is_running:
            self._terrain = terrain
        before = {old.pair(link): old.weights[link] for link in np.flatnonzero(old.weights).tolist()}
        full, young = picture.weights.copy(), picture.weights.copy()
        for link in np.flatnonzero(full).tolist():
            young[link] = before.get(picture.pair(link), 1e-6)

        def grow(share: float) -> None:
            picture.weights = young + (full - young) * share
            self.emphasis.pulse = share
            self.redraw()

        self._growth.play(grow, self._animates() and bool((full > young).any()))
        if self._framed is not None:
            self.frame(self._framed, animated=bool(old.entities))

    def frame(self, entity_ids: tuple[int, ...] = (), animated: bool = True) -> None:
        """Bring these entities, or all of them, into view, and keep them there until the user moves the camera."""
        self._framed = entity_ids
        points = self._goal if self._shift.is_running else self.picture.points
        if nodes := self.picture.nodes(entity_ids):
            points = points[nodes]
        if not len(points):
            return
        low, high = points.min(axis=0), points.max(axis=0)
        room = np.array([self.width() - self.covered.x() - 170, self.height() - self.covered.y() - 150]).clip(60)
        zoom = float(np.clip((room / np.maximum(high - low, 1)).min(), LEAST_ZOOM, 1.15))
        self._fly(QPointF(*((low + high) / 2).tolist()) + (self.covered / 2 + QPointF(0, 18)) / zoom, zoom, animated)

    def reveal(self, node: int) -> None:
        """Pan to a node, if it is out of sight."""
        clear = QRectF(self.rect()).adjusted(40, 40, -self.covered.x() - 40, -self.covered.y() - 60)
        if not clear.contains(self.position(node)):
            self._framed = None
            self._fly(QPointF(*self.picture.points[node].tolist()) + self.covered / 2 / self.zoom, self.zoom)

    def pan(self, offset: QPointF) -> None:
        self._take_over()
        self.centre -= offset / self.zoom
        self._is_panning = True
        self.update()

    def zoom_by(self, factor: float, anchor: QPointF | None = None) -> None:
        """What is under `anchor` stays there."""
        self._take_over()
        offset = QPointF() if anchor is None else anchor - QRectF(self.rect()).center()
        zoom = min(MOST_ZOOM, max(LEAST_ZOOM, self.zoom * factor))
        self.centre += offset / self.zoom - offset / zoom
        self.zoom = zoom
        self.redraw()

    def move_node(self, node: int, offset: QPointF) -> None:
        self._take_over()
        self._shift.finish()
        self.picture.points[node] += np.array([offset.x(), offset.y()]) / self.zoom
        self.redraw(ground=len(self.picture.entities) <= _ANIMATED_NODES)

    def sight(self) -> QRectF:
        """What the widget shows, in a drawing's coordinates. On whole pixels, so that type stays sharp."""
        corner = self.centre * self.zoom - QRectF(self.rect()).center()
        return QRectF(QPointF(corner.toPoint()), QSizeF(self.size()))

    def position(self, node: int) -> QPointF:
        return QPointF(*self.picture.points[node].tolist()) * self.zoom - self.sight().topLeft()

    def redraw(self, ground: bool = False) -> None:
        self._sheet, self._is_panning = None, False
        if ground:
            self._terrain = None
        self.update()

    def recolor(self) -> None:
        self.redraw(ground=True)

    def image(self) -> QImage:
        """The whole picture, at twice the screen's resolution."""
        area, zoom = self._whole()
        image = QImage((area.size() * 2).toSize(), QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(2)
        with QPainter(image) as painter:
            self._paint(painter, Drawing(self.picture, zoom, area, self.emphasis), area)
        return image

    def svg(self) -> bytes:
        area, zoom = self._whole()
        buffer, generator = QBuffer(), QSvgGenerator()
        generator.setOutputDevice(buffer)
        generator.setSize(area.size().toSize())
        generator.setViewBox(QRectF(QPointF(), area.size()))
        generator.setTitle("Knowledge graph")
        with QPainter(generator) as painter:
            self._paint(painter, Drawing(self.picture, zoom, area, self.emphasis), area)
        return bytes(buffer.data().data())

    def paintEvent(self, event: QPaintEvent) -> None:
        sight, ratio = self.sight(), self.devicePixelRatioF()
        if self._sheet is None or not self._sheet[1].contains(sight) or self._sheet[0].devicePixelRatio() != ratio:
            wide = sight.marginsAdded(QMarginsF(_SPARE, _SPARE, _SPARE, _SPARE))
            area = wide if self._is_panning else sight
            sheet = QPixmap((area.size() * ratio).toSize())
            sheet.setDevicePixelRatio(ratio)
            sheet.fill(QColor(colors().surface))
            self.drawing = Drawing(self.picture, self.zoom, area, self.emphasis)
            with QPainter(sheet) as painter:
                self._paint(painter, self.drawing, area)
            self._sheet = sheet, area
        with QPainter(self) as painter:
            painter.drawPixmap(self._sheet[1].topLeft() - sight.topLeft(), self._sheet[0])

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._framed is not None:
            self.frame(self._framed, animated=False)

    def _paint(self, painter: QPainter, drawing: Drawing, area: QRectF) -> None:
        painter.translate(-area.topLeft())
        painter.fillRect(area, QColor(colors().surface))
        if self._terrain is None and self.picture.entities:
            self._terrain = Terrain(self.picture, colors())
        drawing.paint(painter, self._terrain)

    def _whole(self) -> tuple[QRectF, float]:
        self._shift.finish()
        points = self.picture.points if self.picture.entities else np.zeros((1, 2))
        zoom = min(1.0, _EXPORT_PIXELS / max(1.0, float(np.ptp(points, axis=0).max())))
        low, high = (points.min(axis=0) * zoom - 190).round(), (points.max(axis=0) * zoom + 190).round()
        return QRectF(QPointF(*low.tolist()), QPointF(*high.tolist())), zoom

    def _animates(self) -> bool:
        return self.isVisible() and len(self.picture.entities) <= _ANIMATED_NODES

    def _take_over(self) -> None:
        self._flight.stop()
        self._framed = None

    def _fly(self, centre: QPointF, zoom: float, animated: bool = True) -> None:
        start, start_zoom = QPointF(self.centre), self.zoom

        def step(share: float) -> None:
            self.centre = start + (centre - start) * share
            self.zoom = start_zoom * (zoom / start_zoom) ** share
            self.redraw()

        self._flight.play(step, animated and self._animates() and (centre, zoom) != (start, start_zoom))
