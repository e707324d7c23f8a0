"""Small widgets in the theme's look. Whatever text they are given stays text."""

import html
from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QPoint, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QStyledItemDelegate,
    QTableView,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from hillock_desktop.gui.kit.icons import set_icon

W = TypeVar("W", bound=QWidget)
Slot = Callable[[], Any]
STRETCH = None  # in a row or a column: the space that is left


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is markup, so make it markup that shows the text as it is."""
    return f'<p style="white-space: pre-wrap">{html.escape(text)}</p>' if text else ""


def literal(text: str) -> str:
    """For buttons and menus, which read & as a mnemonic."""
    return text.replace("&", "&&")


def styled(widget: W, role: str) -> W:
    widget.setProperty("role", role)
    if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
        widget.style().unpolish(widget)
        widget.style().polish(widget)
    return widget


def label(text: str = "", role: str = "", *, wrap: bool = False, selectable: bool = False) -> QLabel:
    """Roles: title, heading, strong, muted, caption, eyebrow, error, badge, badge-accent, badge-warm, badge-danger."""
    widget = styled(QLabel(), role)
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setWordWrap(wrap)
    if wrap:
        widget.setMinimumWidth(1)  # or one long word widens the whole window
    if selectable:
        widget.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    if role.startswith("badge"):
        widget.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    return widget


def glyph(name: str, color: str = "muted", size: int = 16) -> QLabel:
    widget = label()
    set_icon(widget, name, color, size)
    widget.setFixedSize(size, size)
    return widget


class ElidedLabel(QLabel):
    """One line that shortens itself rather than widen its parent. One that `yields` takes only the room left over."""

    def __init__(self, text: str = "", role: str = "", *, yields: bool = False) -> None:
        super().__init__()
        styled(self, role).setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        if yields:
            self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def minimumSizeHint(self) -> QSize:
        return QSize(16, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() + 1)
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, text)


def button(text: str, slot: Slot | None = None, *, icon: str = "", role: str = "") -> QPushButton:
    """Roles: primary, danger, quiet."""
    widget = styled(QPushButton(f" {literal(text)}" if icon else literal(text)), role)
    widget.setAccessibleName(text)
    widget.setAutoDefault(False)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if icon:
        set_icon(widget, icon, "on_accent" if role == "primary" else "muted")
    if slot:
        widget.clicked.connect(lambda: slot())
    return widget


def tool_button(icon: str, name: str, slot: Slot | None = None) -> QToolButton:
    widget = QToolButton()
    set_icon(widget, icon)
    widget.setAccessibleName(name)
    widget.setToolTip(tooltip(name))
    widget.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    if slot:
        widget.clicked.connect(lambda: slot())
    return widget


def add_action(menu: QMenu, text: str, slot: Slot, *, icon: str = "", shortcut: str = "") -> QAction:
    action = menu.addAction(text)
    action.triggered.connect(lambda: slot())
    action.setShortcut(shortcut)
    if icon:
        set_icon(action, icon)
    return action


def search_box(placeholder: str) -> QLineEdit:
    widget = QLineEdit()
    widget.setPlaceholderText(placeholder)
    widget.setAccessibleName(placeholder)
    widget.setClearButtonEnabled(True)
    set_icon(widget.addAction(widget.windowIcon(), QLineEdit.ActionPosition.LeadingPosition), "search", "faint")
    return widget


def combo_box(name: str) -> QComboBox:
    widget = QComboBox()
    widget.setAccessibleName(name)
    widget.setItemDelegate(QStyledItemDelegate(widget))  # the default delegate ignores the style sheet
    widget.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    widget.setMinimumContentsLength(12)
    return widget


def table_view(name: str) -> QTableView:
    """Rows of one fixed height, so that a table of any length scrolls alike."""
    table = QTableView()
    table.setAccessibleName(name)
    table.setShowGrid(False)
    table.setWordWrap(False)
    table.setTabKeyNavigation(False)
    table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
    table.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
    table.verticalHeader().hide()
    table.verticalHeader().setDefaultSectionSize(36)
    table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
    table.horizontalHeader().setHighlightSections(False)
    return table


def scrolling(content: QWidget, name: str) -> QScrollArea:
    area = QScrollArea()
    area.setAccessibleName(name)
    area.setWidgetResizable(True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(content)
    return area


def scroll_into_view(widget: QWidget) -> None:
    """Once the layout has made room for it. Of a tall widget, the top shows."""

    def scroll() -> None:
        area = widget.parentWidget()
        while area and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        if isinstance(area, QScrollArea) and (content := area.widget()):
            half = min(widget.height(), area.height() * 2 // 3) // 2
            area.ensureVisible(0, widget.mapTo(content, QPoint()).y() + half, 0, half + 12)

    QTimer.singleShot(40, widget, scroll)


Item = QWidget | QLayout | int | None  # a number is that much space
Margins = int | tuple[int, int, int, int]


def row(*items: Item, spacing: int = 8, margins: Margins = 0) -> QBoxLayout:
    return _fill(QHBoxLayout(), items, spacing, margins)


def column(*items: Item, spacing: int = 8, margins: Margins = 0) -> QBoxLayout:
    return _fill(QVBoxLayout(), items, spacing, margins)


def panel(layout: QLayout, role: str = "") -> QFrame:
    """Roles: card, well, notice, notice-warm, bar (a rule beneath it)."""
    frame = styled(QFrame(), role)
    frame.setLayout(layout)
    return frame


def header(title: str, *tools: Item) -> QFrame:
    """The strip at the top of every view."""
    bar = panel(row(label(title, "title"), 8, STRETCH, *tools, margins=(20, 0, 14, 0)), "bar")
    bar.setFixedHeight(52)
    return bar


def centred(content: QWidget, width: int, margins: Margins = 0) -> QBoxLayout:
    """A column of readable width in the middle of whatever room there is."""
    content.setMaximumWidth(width)
    layout = row(STRETCH, content, STRETCH, spacing=0, margins=margins)
    layout.setStretch(1, 1000)
    return layout


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)


class EmptyState(QWidget):
    """What a view shows when it has nothing: what it is for, and what to do next."""

    def __init__(self, icon: str, title: str, body: str, *buttons: QWidget) -> None:
        super().__init__()
        self.title, self.body = label(title, "heading"), label(body, "muted", wrap=True)
        self.title.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.body.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.body.setFixedWidth(340)
        emblem = panel(row(glyph(icon, "accent", 24), margins=14), "emblem")
        centred = [row(STRETCH, *items, STRETCH) for items in ([emblem], [self.title], [self.body], buttons)]
        self.setLayout(column(STRETCH, centred[0], 6, *centred[1:3], 8, centred[3], STRETCH, margins=(12, 12, 12, 48)))


def _fill(layout: QBoxLayout, items: tuple[Item, ...], spacing: int, margins: Margins) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(*(margins if isinstance(margins, tuple) else (margins,) * 4))
    for item in items:
        if item is STRETCH:
            layout.addStretch(1)
        elif isinstance(item, int):
            layout.addSpacing(item)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        elif item is not None:
            layout.addWidget(item)
    return layout
