"""Take the README's screenshots of the real window, from the sample document.

python build/screenshots.py
"""

import os
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))
os.environ |= {"QT_QPA_PLATFORM": "offscreen", "QT_SCALE_FACTOR": "1.25"}

from PySide6.QtWidgets import QApplication  # noqa: E402

from hillock_desktop.domain.locations import models_folder  # noqa: E402
from hillock_desktop.gui.ask.welcome import ANSWERED  # noqa: E402
from hillock_desktop.gui.shell.window import MainWindow  # noqa: E402
from tests.gui.driving import ask, click, finish_ingest, press, settle, until  # noqa: E402

IMAGES = ROOT / "docs" / "images"


def save(window: MainWindow, name: str) -> None:
    rested = time.monotonic() + 0.5
    until(lambda: time.monotonic() > rested)
    settle(window.desk.workspace)
    window.grab().save(str(IMAGES / f"{name}.png"), quality=0)  # for PNG, the tightest compression


def take(window: MainWindow) -> None:
    desk = window.desk
    window.set_appearance("light")
    press(window, "Try the sample")
    finish_ingest(desk.workspace)
    for question in ANSWERED[:2]:
        ask(window, question)
        press(window, "New conversation")
    ask(window, "Who acquired Larkspur Tidal in 2021?")
    save(window, "refusal")

    press(window, "New conversation")
    chain = ask(window, "In which city was the founder of Larkspur Tidal born?")
    click(chain.cards[-1])
    save(window, "answer")

    desk.close_source()
    window.set_appearance("dark")
    press(chain, "Show in graph")
    settle(desk.workspace)
    until(lambda: not desk.pages["Graph"].canvas.is_moving)
    save(window, "graph")


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"HILLOCK_MODELS": str(models_folder()), "HILLOCK_HOME": home}
        application = QApplication([])
        window = MainWindow()
        window.resize(1280, 720)
        window.show()
        try:
            take(window)
        finally:
            window.close()
            application.quit()


if __name__ == "__main__":
    main()
