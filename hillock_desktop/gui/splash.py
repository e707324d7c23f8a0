"""What the packaged program shows while the window's code loads."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QApplication, QSplashScreen

from hillock_desktop.domain.locations import resources

SIZE = 192


def show(application: QApplication) -> None:
    """It closes when the event loop starts, by which time the window or a dialog is up."""
    icon = QPixmap(str(resources() / "icon.png"))
    splash = QSplashScreen(icon.scaledToWidth(SIZE, Qt.TransformationMode.SmoothTransformation))
    splash.setAttribute(Qt.WidgetAttribute.WA_TranslucentBackground)
    splash.setMask(splash.pixmap().mask())  # for a screen with no compositor
    splash.setWindowTitle("Starting")
    splash.show()
    application.processEvents()
    QTimer.singleShot(0, lambda: splash.close())  # unlike a bound method, this keeps the splash alive
