"""What the two kinds of line mean."""

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from hillock_desktop.gui.graph.drawing import warmth
from hillock_desktop.gui.kit.theme import colors, font
from hillock_desktop.gui.kit.widgets import tooltip

_MEANING = (
    "An arrow is a fact; a dashed one is negated, hedged or otherwise qualified.\n"
    "A synapse grows thicker and warmer each time that two entities come up in one answer.\n"
    "Filled nodes are names, hollow ones are common nouns, and colours are communities."
)


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._widths = {name: QFontMetrics(font(12)).horizontalAdvance(name) + 44 for name in ("Fact", "Synapse")}
        self.setFixedSize(sum(self._widths.values()) - 10, 26)
        self.setToolTip(tooltip(_MEANING))
        self.setAccessibleName("Legend")
        self.setAccessibleDescription(_MEANING)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font(12))
            for name, width in self._widths.items():
                for step in range(22):
                    pen = QPen(warmth(step / 24), 1.5 + step / 6) if name == "Synapse" else QPen(QColor(colors().faint))
                    pen.setCapStyle(Qt.PenCapStyle.RoundCap)
                    painter.setPen(pen)
                    painter.drawLine(QLineF(2 + step, 13.5, 3 + step, 13.5))
                painter.setPen(QColor(colors().muted))
                painter.drawText(QRectF(32, 0, width, 26), Qt.AlignmentFlag.AlignVCenter, name)
                painter.translate(width, 0)
