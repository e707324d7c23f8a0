"""Garbage collection at moments of the window's choosing.

Left alone, Python collects on whichever thread allocates. That can destroy Qt objects off the GUI thread, and a full
collection with the parser loaded stops every thread for longer than a user overlooks.
"""

import gc

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication

INTERVAL_MS = 100
YOUNG_OBJECTS = 5_000


def take_over_collection(app: QGuiApplication) -> None:
    """Young objects are collected as they pile up, and old ones when the user turns to another program."""
    gc.set_threshold(0)  # gc.disable() would not last: spaCy turns collection back on as it loads
    timer = QTimer(app, interval=INTERVAL_MS)
    timer.timeout.connect(lambda: gc.get_count()[0] > YOUNG_OBJECTS and gc.collect(1))
    timer.start()
    app.applicationStateChanged.connect(lambda state: state != Qt.ApplicationState.ApplicationActive and gc.collect())
