"""The ground under the graph: where entities crowd it rises into hills, tinted by community and ringed by contours."""

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from hillock_desktop.gui.graph.picture import Picture, Points
from hillock_desktop.gui.kit.theme import Colors

_SPREAD = 62.0  # of one node's hill
_CELL = 12.0
_MOST_CELLS = 240
_LEVELS = (0.15, 0.45, 0.8, 1.25, 1.8, 2.5)


class Terrain:
    def __init__(self, picture: Picture, scheme: Colors) -> None:
        self.scheme, points = scheme, picture.points
        cell = max(_CELL, float(np.ptp(points, axis=0).max()) / _MOST_CELLS)
        spread = max(_SPREAD, 3.5 * cell)
        low = np.floor((points.min(axis=0) - 3.5 * spread) / cell) * cell
        xs, ys = (np.arange(low[axis], points[:, axis].max() + 3.5 * spread, cell) for axis in (0, 1))
        # A Gaussian is the product of its two axes, so all the hills add up in one matrix product.
        across = np.exp(-0.5 * np.minimum(((xs - points[:, :1]) / spread) ** 2, 40)).astype(np.float32)
        down = np.exp(-0.5 * np.minimum(((ys - points[:, 1:]) / spread) ** 2, 40)).astype(np.float32)
        down *= (picture.radii[:, None] / 9 * (_SPREAD / spread) ** 2).astype(np.float32)
        height = down.T @ across

        palette = np.array([[c.red(), c.green(), c.blue()] for c in map(QColor, scheme.series)], dtype=np.float32)
        inks = palette[np.array(picture.groups) % len(palette)]
        channels = [(down * inks[:, at : at + 1]).T @ across / height for at in range(3)]
        opacity = (30 if scheme.dark else 34) * np.tanh(height / 1.25)
        pixels = np.dstack([*channels, opacity]).round().astype(np.uint8)
        image = QImage(pixels.tobytes(), len(xs), len(ys), QImage.Format.Format_RGBA8888)
        self._tint = image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
        self._area = QRectF(low[0] - cell / 2, low[1] - cell / 2, len(xs) * cell, len(ys) * cell)

        segments = np.concatenate([_contour(height.astype(np.float64), level) for level in _LEVELS])
        self._contours = [QLineF(*line) for line in (segments * cell + np.tile(low, 2)).tolist()]
        self._ink = QColor(scheme.text)
        self._ink.setAlphaF(0.055 if scheme.dark else 0.065)

    def paint(self, painter: QPainter) -> None:
        """The painter is in the picture's coordinates."""
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(self._area, self._tint)
        pen = QPen(self._ink, 1, c=Qt.PenCapStyle.FlatCap)
        pen.setCosmetic(True)
        painter.setPen(pen)
        painter.drawLines(self._contours)


def _contour(height: Points, level: float) -> Points:
    """Marching squares: rows of (x1, y1, x2, y2) in cells."""
    above = height > level
    inside = above[:-1, :-1].astype(np.int8) + above[:-1, 1:] + above[1:, 1:] + above[1:, :-1]
    rows, columns = np.nonzero(inside % 4)
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    starts = height[rows[:, None] + corners[:, 1], columns[:, None] + corners[:, 0]] - level
    stops = np.roll(starts, -1, axis=1)
    cells, sides = np.nonzero((starts > 0) != (stops > 0))  # two sides of a cell, or all four
    share = starts[cells, sides] / (starts[cells, sides] - stops[cells, sides])
    along = (np.roll(corners, -1, axis=0) - corners)[sides] * share[:, None]
    crossings: Points = np.c_[columns[cells], rows[cells]] + corners[sides] + along
    return crossings.reshape(-1, 4)
