"""The graph under the pointer and the keyboard: hovering, selecting, dragging, panning and zooming."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QInputDevice,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication

from hillock_desktop.gui.graph.drawing import Emphasis, node_radii
from hillock_desktop.gui.graph.picture import Picture
from hillock_desktop.gui.graph.stage import Stage
from hillock_desktop.gui.graph.terrain import Terrain
from hillock_desktop.gui.kit.widgets import tooltip

Target = frozenset[int]  # an entity's id, the ids at the two ends of a link, or nothing
NOTHING: Target = frozenset()
ZOOM_STEP = 1.25

_REACH = 6  # pixels by which a click may miss
_Key = Qt.Key
_DIRECTIONS: dict[int, tuple[int, int]] = {
    _Key.Key_Left: (-1, 0),
    _Key.Key_Right: (1, 0),
    _Key.Key_Up: (0, -1),
    _Key.Key_Down: (0, 1),
}
_ZOOMS: dict[int, float] = {_Key.Key_Plus: ZOOM_STEP, _Key.Key_Equal: ZOOM_STEP, _Key.Key_Minus: 1 / ZOOM_STEP}


class Canvas(Stage):
    selection_changed = Signal()
    expand = Signal(object)  # an entity's id
    dismissed = Signal()  # Escape, or a click on the ground, with nothing selected

    def __init__(self) -> None:
        super().__init__()
        self.selection = NOTHING
        self.lit: tuple[int, ...] = ()
        self._pointed = NOTHING
        self._grip: tuple[QPointF, Target] | None = None
        self._is_dragging = False
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Knowledge graph")
        self.setAccessibleDescription(
            "Arrow keys choose an entity, Enter expands it, plus and minus zoom, 0 shows all."
        )

    def present(self, picture: Picture, terrain: Terrain | None = None) -> None:
        super().present(picture, terrain)
        if self.selection and not self._exists(self.selection):
            self.select(NOTHING)
        self._emphasise()

    def select(self, target: Target) -> None:
        if target != self.selection:
            self.selection = target
            self._emphasise()
            self.selection_changed.emit()

    def light(self, entity_ids: tuple[int, ...]) -> None:
        self.lit = entity_ids
        self._emphasise()

    def target_at(self, position: QPointF) -> Target:
        """A node wins over a name, and a name over a link."""
        picture = self.picture
        if not picture.entities:
            return NOTHING
        at = position + self.sight().topLeft()
        points = picture.points * self.zoom - (at.x(), at.y())
        misses = np.linalg.norm(points, axis=1) - node_radii(picture, self.zoom)
        if misses.min() < _REACH:
            return frozenset({picture.entities[misses.argmin()].id})
        for node, label in self.drawing.names.items() if self.drawing else ():
            if abs(label.x - at.x()) < label.width / 2 and abs(label.y - at.y()) < label.height / 2:
                return frozenset({picture.entities[node].id})
        if not picture.links:
            return NOTHING
        starts, spans = points[picture.ends[:, 0]], points[picture.ends[:, 1]] - points[picture.ends[:, 0]]
        shares = (-(starts * spans).sum(axis=1) / ((spans**2).sum(axis=1) + 1e-9)).clip(0, 1)
        misses = np.linalg.norm(starts + spans * shares[:, None], axis=1)
        if misses.min() < _REACH:
            return picture.pair(int(misses.argmin()))
        for link, label in self.drawing.predicates.items() if self.drawing else ():
            if misses[link] < 3 * _REACH and np.hypot(label.x - at.x(), label.y - at.y()) < label.width / 2:
                return picture.pair(link)
        return NOTHING

    def mousePressEvent(self, event: QMouseEvent) -> None:
        is_left = event.button() is Qt.MouseButton.LeftButton
        self._grip = event.position(), self.target_at(event.position()) if is_left else NOTHING
        self._is_dragging = False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is None:
            self._point_at(self.target_at(event.position()))
            return
        start, target = self._grip
        offset = event.position() - start
        if self._is_dragging or offset.manhattanLength() >= QApplication.startDragDistance():
            self._grip, self._is_dragging = (event.position(), target), True
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
            if len(target) == 1 and (nodes := self.picture.nodes(target)):
                self.move_node(nodes[0], offset)
            else:
                self.pan(offset)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        grip, self._grip = self._grip, None
        self.unsetCursor()
        if grip and self._is_dragging:
            if len(grip[1]) == 1:
                self.redraw(ground=True)
        elif grip and event.button() is Qt.MouseButton.LeftButton:
            self._choose(grip[1])

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # The first click has selected the node, and the camera may have moved it from under the pointer since.
        if len(self.selection) == 1:
            self.expand.emit(*self.selection)
        elif not self.selection:
            self.zoom_by(ZOOM_STEP**2, event.position())

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(NOTHING)

    def wheelEvent(self, event: QWheelEvent) -> None:
        is_touchpad = event.deviceType() is QInputDevice.DeviceType.TouchPad and not event.pixelDelta().isNull()
        if is_touchpad and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.pan(QPointF(event.pixelDelta()))
        else:
            self.zoom_by(ZOOM_STEP ** (event.angleDelta().y() / 120), event.position())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() is Qt.NativeGestureType.ZoomNativeGesture:
            self.zoom_by(1 + event.value(), event.position())
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in _DIRECTIONS and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.pan(QPointF(*_DIRECTIONS[key]) * -80)
        elif key in _DIRECTIONS:
            self._step(_DIRECTIONS[key])
        elif key in _ZOOMS:
            self.zoom_by(_ZOOMS[key])
        elif key == _Key.Key_0:
            self.frame()
        elif key in (_Key.Key_Return, _Key.Key_Enter) and len(self.selection) == 1:
            self.expand.emit(*self.selection)
        elif key == _Key.Key_Escape and (self.selection or self.lit):
            self._choose(NOTHING)
        else:
            super().keyPressEvent(event)

    def _choose(self, target: Target) -> None:
        if not target and not self.selection:
            self.dismissed.emit()
        self.select(target if self._exists(target) else NOTHING)
        if len(self.selection) == 1:
            self.reveal(self.picture.nodes(target)[0])

    def _step(self, direction: tuple[int, int]) -> None:
        """Choose the nearest entity that lies this way; at first, the best connected one."""
        picture, node = self.picture, 0
        if not picture.entities:
            return
        if here := picture.nodes(self.selection):
            offsets = picture.points - picture.points[here[0]]
            ahead, aside = offsets @ direction, np.abs(offsets @ direction[::-1])
            if not (ahead > 0).any():
                return
            node = int(np.where(ahead > 0, ahead + 2 * aside, np.inf).argmin())
        self._choose(frozenset({picture.entities[node].id}))
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, picture.entities[node].name))

    def _point_at(self, target: Target) -> None:
        if target == self._pointed:
            return
        self._pointed = target
        self.setCursor(Qt.CursorShape.PointingHandCursor if target else Qt.CursorShape.ArrowCursor)
        picture, nodes = self.picture, self.picture.nodes(target)
        lines = [picture.entities[nodes[0]].name] if len(nodes) == 1 else []
        lines += [fact.text for link in picture.links_among(nodes) for fact in picture.links[link].facts]
        self.setToolTip(tooltip("\n".join(lines)))
        self._emphasise()

    def _exists(self, target: Target) -> bool:
        nodes = self.picture.nodes(target)
        return len(nodes) == len(target) and (len(nodes) < 2 or bool(self.picture.links_among(nodes)))

    def _emphasise(self) -> None:
        picture = self.picture
        lit, chosen, pointed = (picture.nodes(ids) for ids in (self.lit, self.selection, self._pointed))
        links = [
            link
            for nodes in (chosen, pointed)
            for link in (picture.links_at(nodes[0]) if len(nodes) == 1 else picture.links_among(nodes))
        ]
        self.emphasis = Emphasis(lit, picture.links_among(lit), chosen, links, pointed, self.emphasis.pulse)
        self.redraw()
