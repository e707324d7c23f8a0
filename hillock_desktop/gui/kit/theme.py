"""Colours and type, light and dark. Widgets choose a look with the `role` property that style.qss matches."""

from dataclasses import asdict, dataclass
from string import Template

import fontpkg_inter
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from hillock_desktop.domain.locations import resources

APPEARANCES = ("system", "light", "dark")


@dataclass(frozen=True, slots=True)
class Colors:
    dark: bool
    sidebar: str
    surface: str  # behind a view
    raised: str  # cards, fields and menus
    sunken: str  # behind pages and quotes
    hover: str
    border: str
    strong_border: str
    text: str
    muted: str
    faint: str
    accent: str
    accent_soft: str
    on_accent: str
    warm: str  # synapses, conflicts and warnings
    warm_soft: str
    danger: str
    danger_soft: str
    mark: str  # behind the answering words
    series: tuple[str, ...]  # for telling groups apart


LIGHT = Colors(
    dark=False,
    sidebar="#f4f4f1",
    surface="#fdfdfc",
    raised="#ffffff",
    sunken="#f3f3f0",
    hover="#eaeae6",
    border="#e4e4df",
    strong_border="#cdcdc6",
    text="#1e2321",
    muted="#5d6561",
    faint="#868d89",
    accent="#1d7457",
    accent_soft="#dfeee7",
    on_accent="#ffffff",
    warm="#a85a0a",
    warm_soft="#fbf0de",
    danger="#b8362c",
    danger_soft="#fbe8e5",
    mark="#fde9a2",
    series=("#2f8f6f", "#4279c4", "#9562c4", "#c4587f", "#2a93a6", "#7f8f2a", "#6b6fd0", "#8c7355"),
)
DARK = Colors(
    dark=True,
    sidebar="#161918",
    surface="#1c201f",
    raised="#252a28",
    sunken="#151817",
    hover="#2b312f",
    border="#2f3533",
    strong_border="#454d4a",
    text="#e6e9e7",
    muted="#a3aca7",
    faint="#7b8480",
    accent="#5fc7a0",
    accent_soft="#203a31",
    on_accent="#0c2219",
    warm="#f0ad5a",
    warm_soft="#3a2e1c",
    danger="#f2897f",
    danger_soft="#412523",
    mark="#5f4f17",
    series=("#5fc7a0", "#78aaf0", "#bd96e8", "#ec8fb0", "#5fc4d6", "#b5c45f", "#9da1f2", "#c4a886"),
)

_current = LIGHT


def colors() -> Colors:
    """Read this when painting rather than keeping it: it changes with the system's appearance."""
    return _current


def font(pixels: int = 13, weight: QFont.Weight = QFont.Weight.Normal) -> QFont:
    face = QFont(fontpkg_inter.FAMILY)
    face.setPixelSize(pixels)
    face.setWeight(weight)
    face.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return face


def apply(app: QApplication, appearance: str = "system") -> None:
    global _current
    # So that title bars and the system's dialogs match.
    chosen = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}.get(appearance, Qt.ColorScheme.Unknown)
    QGuiApplication.styleHints().setColorScheme(chosen)
    system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    _current = DARK if appearance == "dark" or (appearance == "system" and system_is_dark) else LIGHT
    if not app.styleSheet():
        for file in (fontpkg_inter.ROOT / "files").glob("*.ttf"):
            QFontDatabase.addApplicationFont(str(file))
        app.setStyle("Fusion")
        app.setFont(font())
    folder = resources() / "window"
    sheet = Template((folder / "style.qss").read_text(encoding="utf-8"))
    rules = sheet.substitute(asdict(_current), folder=folder.as_posix(), veil=f"#e6{_current.accent_soft[1:]}")
    if rules != app.styleSheet():
        app.setPalette(_palette(_current))
        app.setStyleSheet(rules)


def _palette(scheme: Colors) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(scheme.raised), QColor(scheme.surface))
    for roles, color in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText), scheme.text),
        ((role.Base, role.Button, role.ToolTipBase), scheme.raised),
        ((role.AlternateBase,), scheme.sunken),
        ((role.Highlight,), scheme.accent_soft),
        ((role.Link, role.LinkVisited, role.Accent), scheme.accent),
        ((role.PlaceholderText,), scheme.faint),
    ):
        for each in roles:
            palette.setColor(each, QColor(color))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(scheme.faint))
    return palette
