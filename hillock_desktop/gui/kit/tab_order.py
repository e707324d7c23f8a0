"""Tab follows the layout. Qt's own order is that of creation, which puts each new reply after everything else."""

import sys
from collections.abc import Iterable, Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget


def follow_layout(panes: Iterable[QWidget]) -> None:
    for first, second in pairwise(stop for pane in panes for stop in _stops(pane)):
        QWidget.setTabOrder(first, second)


def _stops(widget: QWidget) -> Iterator[QWidget]:
    if widget.isHidden() or widget.isWindow():
        return
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy():
        yield widget
    children = widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    layout = widget.layout()
    for child in sorted(children, key=lambda child: _place(layout, child) or (sys.maxsize,)):
        yield from _stops(child)


def _place(layout: QLayout | None, widget: QWidget) -> tuple[int, ...]:
    """The indexes that lead to the widget through nested layouts; none if it floats."""
    if layout is None:
        return ()
    if (index := layout.indexOf(widget)) >= 0:
        return (index,)
    for inner in layout.findChildren(QLayout, options=Qt.FindChildOption.FindDirectChildrenOnly):
        if place := _place(inner, widget):
            return layout.indexOf(inner), *place
    return ()
