"""Which labels are shown, and where. Those that matter most go first, and one that finds no free room is left out."""

import math
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF

from hillock_desktop.gui.kit.theme import font

_CELL = 3
_WIDEST = 168.0

Face = tuple[int, QFont.Weight]
MAJOR: Face = 13, QFont.Weight.DemiBold
MINOR: Face = 12, QFont.Weight.Normal
EDGE: Face = 11, QFont.Weight.Normal
STRONG_EDGE: Face = 11, QFont.Weight.Medium


@dataclass(frozen=True, slots=True)
class Label:
    text: str
    face: Face
    x: float  # of its centre
    y: float
    width: float
    height: float
    angle: float = 0.0  # in degrees


@cache
def typeface(face: Face) -> QFont:
    return font(*face)


@lru_cache(maxsize=8192)
def _measured(text: str, face: Face) -> tuple[str, float]:
    metrics = QFontMetricsF(typeface(face))
    shown = metrics.elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, _WIDEST)
    return shown, metrics.horizontalAdvance(shown) + 8


class Room:
    """A map of what is taken in an area of the screen."""

    def __init__(self, area: QRectF) -> None:
        self._left, self._top = area.left(), area.top()
        self._taken = np.zeros((int(area.height()) // _CELL + 1, int(area.width()) // _CELL + 1), dtype=np.bool_)
        self._taken[[0, -1]] = self._taken[:, [0, -1]] = True  # so that no label is cut by the edge

    def take(self, x: float, y: float, width: float, height: float) -> None:
        self._taken[self._cells(x, y, width, height)] = True

    def beside(self, text: str, face: Face, x: float, y: float, radius: float, pull: list[float]) -> Label | None:
        """On the side of a node that its edges, which `pull` sums, leave most free."""
        shown, width = _measured(text, face)
        height = face[0] + 5
        down, across = radius + height / 2 + _CELL, radius + width / 2 + _CELL
        crowding = (pull[1] - 0.2, -pull[1], pull[0] + 0.35, -pull[0] + 0.4)
        sides = ((0, down), (0, -down), (across, 0), (-across, 0))
        for _, (dx, dy) in sorted(zip(crowding, sides, strict=True)):
            if self._claim([self._cells(x + dx, y + dy, width, height)]):
                return Label(shown, face, x + dx, y + dy, width, height)
        return None

    def along(self, text: str, face: Face, line: list[float], lift: float) -> Label | None:
        """On the upper side of a line, or else its lower, turned with it and never upside down."""
        x1, y1, x2, y2 = line if line[0] <= line[2] else line[2:] + line[:2]
        shown, width = _measured(text, face)
        length, height = math.hypot(x2 - x1, y2 - y1), face[0] + 2
        if length < width + 6:
            return None
        ux, uy = (x2 - x1) / length, (y2 - y1) / length
        count, slack = math.ceil(width / height), (length - width) / 3
        step = width / count
        box = abs(ux) * step + abs(uy) * height, abs(uy) * step + abs(ux) * height
        for shift, side in ((0.0, 1), (0.0, -1), (slack, 1), (-slack, 1)):
            rise = side * (lift + height / 2)
            x, y = (x1 + x2) / 2 + ux * shift + uy * rise, (y1 + y2) / 2 + uy * shift - ux * rise
            offsets = ((piece + 0.5) * step - width / 2 for piece in range(count))
            if self._claim([self._cells(x + ux * offset, y + uy * offset, *box) for offset in offsets]):
                return Label(shown, face, x, y, width, height, math.degrees(math.atan2(uy, ux)))
        return None

    def _claim(self, boxes: list[tuple[slice, slice]]) -> bool:
        if any(cells.any() or not cells.size for cells in map(self._taken.__getitem__, boxes)):
            return False
        for box in boxes:
            self._taken[box] = True
        return True

    def _cells(self, x: float, y: float, width: float, height: float) -> tuple[slice, slice]:
        left, top = (x - width / 2 - self._left) / _CELL, (y - height / 2 - self._top) / _CELL
        right, bottom = left + width / _CELL + 1, top + height / _CELL + 1
        return slice(max(0, int(top)), max(1, int(bottom))), slice(max(0, int(left)), max(1, int(right)))
