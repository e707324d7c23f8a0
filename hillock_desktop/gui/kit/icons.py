"""Lucide's icons, by the names on lucide.dev, in the theme's colours."""

from functools import cache
from importlib.resources import files
from zipfile import ZipFile

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QAbstractButton, QLabel

from hillock_desktop.domain.locations import resources
from hillock_desktop.gui.kit.theme import colors


def icon(name: str, color: str = "muted") -> QIcon:
    """`color` names a field of `Colors`."""
    return _icon(name, getattr(colors(), color))


def set_icon(target: QAbstractButton | QAction | QLabel, name: str, color: str = "muted", size: int = 16) -> None:
    """Give a widget an icon that follows the theme."""
    target.setProperty("glyph", f"{name} {color} {size}")
    if isinstance(target, QLabel):
        target.setPixmap(_render(name, getattr(colors(), color), size, target.devicePixelRatioF()))
    else:
        target.setIcon(icon(name, color))


def recolor(root: QObject) -> None:
    """Bring icons up to date with the theme, and any widget that has a `recolor()` of its own."""
    for child in root.findChildren(QObject):
        if own := getattr(child, "recolor", None):
            own()
        if isinstance(child, QAbstractButton | QAction | QLabel) and (glyph := child.property("glyph")):
            name, color, size = glyph.split()
            set_icon(child, name, color, int(size))


def app_icon() -> QIcon:
    return QIcon(str(resources() / "icon.svg"))


@cache
def _icon(name: str, color: str) -> QIcon:
    result = QIcon()
    for ratio in (1, 1.5, 2, 3):
        for mode in (QIcon.Mode.Normal, QIcon.Mode.Selected):
            result.addPixmap(_render(name, color, 16, ratio), mode)
    return result


@cache
def _render(name: str, color: str, size: int, ratio: float) -> QPixmap:
    source = _archive().read(f"{name}.svg").replace(b"currentColor", color.encode())
    pixmap = QPixmap(round(size * ratio), round(size * ratio))
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(source.replace(b'stroke-width="2"', b'stroke-width="1.8"')).render(painter)
    pixmap.setDevicePixelRatio(ratio)
    return pixmap


@cache
def _archive() -> ZipFile:
    return ZipFile(files("lucide").joinpath("lucide.zip").open("rb"))
