"""Paints a picture, for the screen and for export alike. Nodes and type keep their size as the ground is zoomed."""

from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QRadialGradient

from hillock_desktop.domain.facts import EntityKind
from hillock_desktop.gui.graph import labels
from hillock_desktop.gui.graph.labels import Label, Room
from hillock_desktop.gui.graph.picture import Picture, Points
from hillock_desktop.gui.graph.terrain import Terrain
from hillock_desktop.gui.kit.theme import colors

_DETAILED_LINKS = 500  # past this many in sight, arrowheads would be specks
_NAMES_PER_MEGAPIXEL = 130
_HUB = 9  # a node with a larger radius is a hub
_DIMMED = 0.38
_NO_PEN, _NO_BRUSH = Qt.PenStyle.NoPen, Qt.BrushStyle.NoBrush


@dataclass(slots=True)
class Emphasis:
    """Nodes and links, by their places in the picture."""

    lit: list[int] = field(default_factory=list)  # an answer's nodes
    lit_links: list[int] = field(default_factory=list)
    chosen: list[int] = field(default_factory=list)  # the selected node, or the ends of the selected link
    links: list[int] = field(default_factory=list)  # at the selection or under the pointer
    pointed: list[int] = field(default_factory=list)
    pulse: float = 1.0  # how far the answer's spark has run, from 0 to 1


def node_radii(picture: Picture, zoom: float) -> Points:
    return picture.radii * min(1.35, max(0.2, min(zoom * 1.9, float(zoom**0.45))))


@lru_cache(maxsize=4096)
def blend(color: str, ground: str, share: float) -> QColor:
    over, under = QColor(color), QColor(ground)
    pairs = ((over.red(), under.red()), (over.green(), under.green()), (over.blue(), under.blue()))
    red, green, blue = (round(a * share + b * (1 - share)) for a, b in pairs)
    return QColor(red, green, blue)


def warmth(weight: float) -> QColor:
    """Amber when a synapse is young, ember when it is strong."""
    young, strong = ("#e9b949", "#ff7a45") if colors().dark else ("#eeb13c", "#dc4a1e")
    return blend(strong, young, round(min(1.0, weight * 1.25), 2))


def thickness(weight: float) -> float:
    return 1.4 + 7 * weight


def _clear(color: QColor | str, opacity: float) -> QColor:
    result = QColor(color)
    result.setAlphaF(opacity)
    return result


def _pen(color: QColor | str, width: float) -> QPen:
    return QPen(QColor(color), width, c=Qt.PenCapStyle.RoundCap if width > 1 else Qt.PenCapStyle.FlatCap)


class Drawing:
    """One frame. Its coordinates are the picture's times `zoom`, so that panning is a mere translation."""

    def __init__(self, picture: Picture, zoom: float, area: QRectF, emphasis: Emphasis) -> None:
        self._picture, self._zoom, self._area, self._emphasis = picture, zoom, area, emphasis
        self._scheme = colors()
        points, radii = picture.points * zoom, node_radii(picture, zoom)
        self._points: list[list[float]] = points.tolist()
        self._radii: list[float] = radii.tolist()
        self._scale = min(1.2, max(0.45, float(zoom**0.45)))

        low, high = np.array([area.left(), area.top()]) - 24, np.array([area.right(), area.bottom()]) + 24
        self._nodes: list[int] = np.flatnonzero(((points > low) & (points < high)).all(axis=1)).tolist()
        starts, stops = points[picture.ends[:, 0]], points[picture.ends[:, 1]]
        in_sight = ((np.maximum(starts, stops) > low) & (np.minimum(starts, stops) < high)).all(axis=1)
        lengths = np.linalg.norm(stops - starts, axis=1) + 1e-9
        heading = (stops - starts) / lengths[:, None]
        self._pulls = np.zeros_like(points)
        pulls = heading * (1 + 3 * (picture.weights[:, None] > 0))
        np.add.at(self._pulls, picture.ends[:, 0], pulls)
        np.add.at(self._pulls, picture.ends[:, 1], -pulls)
        gaps = radii[picture.ends] + 2.5 * self._scale
        self._links: list[int] = np.flatnonzero(in_sight & (lengths > gaps.sum(axis=1))).tolist()
        self._lines: list[list[float]] = np.c_[starts + heading * gaps[:, :1], stops - heading * gaps[:, 1:]].tolist()

        self._strong_links = dict.fromkeys(emphasis.lit_links + emphasis.links)
        around = [int(node) for link in self._strong_links for node in picture.ends[link]]
        self._strong = dict.fromkeys(emphasis.pointed + emphasis.chosen + emphasis.lit + around)
        self._dims = bool(emphasis.lit or emphasis.chosen)
        self.names: dict[int, Label] = {}
        self.predicates: dict[int, Label] = {}
        self._place_labels()

    def paint(self, painter: QPainter, terrain: Terrain | None) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if terrain:
            painter.save()
            painter.scale(self._zoom, self._zoom)
            painter.setOpacity(0.55 if self._dims else 1)
            terrain.paint(painter)
            painter.restore()
        self._paint_links(painter)
        self._paint_glows(painter)
        for node in reversed(self._nodes):
            self._paint_node(painter, node)
        self._paint_labels(painter)

    def _place_labels(self) -> None:
        room, picture = Room(self._area), self._picture
        nodes, links = set(self._nodes), set(self._links)
        strong = [node for node in self._strong if node in nodes]

        def keep_clear(of: list[int]) -> None:
            for node in of:
                x, y = self._points[node]
                room.take(x, y, 2 * self._radii[node], 2 * self._radii[node])

        def name(of: list[int]) -> None:
            for node in of:
                x, y = self._points[node]
                is_marked = node in self._emphasis.chosen or node in self._emphasis.lit
                face = labels.MAJOR if is_marked or picture.radii[node] > _HUB else labels.MINOR
                radius, pull = self._radii[node] + 3 * is_marked, self._pulls[node].tolist()
                if label := room.beside(picture.entities[node].name, face, x, y, radius, pull):
                    self.names[node] = label

        def describe(of: list[int], face: labels.Face) -> None:
            for link in of:
                lift = thickness(picture.weights[link]) * self._scale / 2 + 1
                fits = (room.along(text, face, self._lines[link], lift) for text in picture.links[link].labels)
                if label := next(filter(None, fits), None):
                    self.predicates[link] = label

        # What is emphasised may cover the rest of the graph, though never another label.
        keep_clear(strong)
        name(strong)
        describe([link for link in self._strong_links if link in links], labels.STRONG_EDGE)
        most = int(self._area.width() * self._area.height() / 1e6 * _NAMES_PER_MEGAPIXEL * min(1, 0.3 + 2 * self._zoom))
        leaders = {picture.groups[node]: node for node in reversed(self._nodes) if picture.radii[node] > _HUB}
        named = [node for node in dict.fromkeys(sorted(leaders.values()) + self._nodes) if node not in self._strong]
        plain = [link for link in self._links if link not in self._strong_links]
        if self._dims or len(links) > _DETAILED_LINKS:
            plain = []
        # A hub's name may cover a leaf: the leaves around it would otherwise leave it nameless.
        keep_clear([node for node in self._nodes if picture.radii[node] > _HUB and self._radii[node] > 4])
        name([node for node in named[:most] if picture.radii[node] > _HUB])
        keep_clear([node for node in self._nodes if self._radii[node] > 4])
        name([node for node in named[:most] if picture.radii[node] <= _HUB])
        describe([link for link in plain if picture.weights[link]], labels.STRONG_EDGE)
        describe([link for link in plain if not picture.weights[link]], labels.EDGE)

    def _paint_links(self, painter: QPainter) -> None:
        picture, scheme = self._picture, self._scheme
        fade = 0.4 if self._dims else 1.0
        is_detailed = len(self._links) <= _DETAILED_LINKS
        weights: list[float] = picture.weights.tolist()
        plain = [link for link in self._links if not weights[link] and link not in self._strong_links]
        if is_detailed:
            for link in plain:
                self._paint_fact(painter, link, blend(scheme.muted, scheme.surface, 0.58 * fade), 1)
        else:
            painter.setPen(QPen(_clear(scheme.muted, 0.22 * fade), 0))
            painter.drawLines([QLineF(*self._lines[link]) for link in plain])
        marked = [link for link in self._links if weights[link] or link in self._strong_links]
        for link in sorted(marked, key=self._strong_links.__contains__):
            is_strong = link in self._strong_links
            if weights[link]:
                painter.setOpacity(1 if is_strong else 0.6 * fade if self._dims else 0.9)
                self._paint_synapse(painter, link, weights[link])
                painter.setOpacity(1)
            else:
                self._paint_fact(painter, link, QColor(scheme.accent), 1.6)

    def _paint_synapse(self, painter: QPainter, link: int, weight: float) -> None:
        color, width, line = warmth(weight), thickness(weight) * self._scale, QLineF(*self._lines[link])
        has_facts = bool(self._picture.links[link].facts)
        for spread, opacity in ((9, 0.07), (4, 0.13)) if has_facts else ():
            painter.setPen(_pen(_clear(color, opacity), width + spread * self._scale))
            painter.drawLine(line)
        if has_facts:
            self._paint_fact(painter, link, color, width)
        else:  # asked about together, with no fact between them
            pen = _pen(_clear(color, 0.75), max(1.6, 0.8 * width))
            pen.setDashPattern([0.01, 2.2])
            painter.setPen(pen)
            painter.drawLine(line)

    def _paint_fact(self, painter: QPainter, link: int, color: QColor, width: float) -> None:
        line, facts = QLineF(*self._lines[link]), self._picture.links[link].facts
        pen, length, head = _pen(color, width), line.length(), 5.5 * self._scale + 1.5 * width
        if facts and not facts[0].is_asserted:
            pen.setDashPattern([4, 3] if width < 2 else [2, 2])
        if facts and length > 2 * head:
            tip, along = line.p2(), QPointF(line.dx(), line.dy()) * (head / length)
            base, side = tip - along, QPointF(-along.y(), along.x()) * 0.42
            painter.setPen(_NO_PEN)
            painter.setBrush(color)
            painter.drawConvexPolygon([tip, base + side, base - side])
            line.setP2(base)
        painter.setPen(pen)
        painter.drawLine(line)

    def _paint_glows(self, painter: QPainter) -> None:
        pulse = self._emphasis.pulse
        spots = [(QPointF(*self._points[node]), self._radii[node] + 22, 0.5) for node in self._emphasis.lit]
        if pulse < 1:
            spots += [(QLineF(*self._lines[link]).pointAt(pulse * 2 % 1), 13, 1) for link in self._emphasis.lit_links]
        painter.setPen(_NO_PEN)
        for centre, radius, opacity in spots:
            glow = QRadialGradient(centre, radius)
            for stop, share in ((0.25, 1), (0.6, 0.3), (1, 0)):
                glow.setColorAt(stop, _clear(warmth(0.25), opacity * share))
            painter.setBrush(glow)
            painter.drawEllipse(centre, radius, radius)

    def _paint_node(self, painter: QPainter, node: int) -> None:
        scheme, emphasis = self._scheme, self._emphasis
        centre, radius = QPointF(*self._points[node]), self._radii[node]
        ink = scheme.series[self._picture.groups[node] % len(scheme.series)]
        share = _DIMMED if self._dims and node not in self._strong else 1.0
        if self._picture.entities[node].kind is EntityKind.CONCEPT and radius > 3.5:
            painter.setPen(_pen(blend(ink, scheme.surface, share), 1.5))
            painter.setBrush(blend(ink, scheme.surface, 0.2 * share))
            painter.drawEllipse(centre, radius - 1, radius - 1)
        else:
            painter.setPen(_NO_PEN)
            painter.setBrush(blend(ink, scheme.surface, share))
            painter.drawEllipse(centre, radius, radius)
        if node in emphasis.chosen or node in emphasis.lit or node in emphasis.pointed:
            ring = scheme.text if node in emphasis.chosen else warmth(0.4) if node in emphasis.lit else ink
            painter.setPen(_pen(ring, 1.6))
            painter.setBrush(_NO_BRUSH)
            painter.drawEllipse(centre, radius + 3, radius + 3)

    def _paint_labels(self, painter: QPainter) -> None:
        scheme = self._scheme
        for link, label in self.predicates.items():
            is_strong = link in self._strong_links
            ink = scheme.warm if self._picture.weights[link] else scheme.accent if is_strong else scheme.faint
            painter.save()
            painter.translate(label.x, label.y)
            painter.rotate(label.angle)
            _write(painter, label, QRectF(-label.width / 2, -label.height / 2, label.width, label.height), QColor(ink))
            painter.restore()
        for node, label in self.names.items():
            box = QRectF(label.x - label.width / 2, label.y - label.height / 2, label.width, label.height)
            is_strong = node in self._strong
            is_dim = self._dims and not is_strong
            if not is_dim:
                painter.setPen(_NO_PEN)
                painter.setBrush(
                    _clear(scheme.surface, 0.85 if is_strong else 0.65 if label.face == labels.MAJOR else 0.35)
                )
                painter.drawRoundedRect(box, 5, 5)
            ink = scheme.text if is_strong or label.face == labels.MAJOR else scheme.muted
            _write(painter, label, box, blend(scheme.muted, scheme.surface, 0.55) if is_dim else QColor(ink))


def _write(painter: QPainter, label: Label, box: QRectF, ink: QColor) -> None:
    painter.setFont(labels.typeface(label.face))
    painter.setPen(ink)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, label.text)
