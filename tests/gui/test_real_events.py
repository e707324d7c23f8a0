"""The whole program under Xvfb, driven by the X server's own mouse and key events."""

import json
import os
import shutil
import subprocess
import sys
import time

import pytest

pytestmark = pytest.mark.skipif(not all(map(shutil.which, ("Xvfb", "xdotool"))), reason="needs Xvfb and xdotool")

# The program as `hillock` starts it, and a timer that only looks: it writes down what is on the screen, and where.
WATCHED = """
import json, os, sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QWidget
from hillock_desktop.gui import app
from tests.gui.driving import shown_text

def look():
    window = next(each for each in QApplication.topLevelWidgets() if hasattr(each, "desk"))
    if desk := window.desk:
        shown = [each for each in window.findChildren(QWidget) if each.accessibleName() and each.isVisible()]
        places = {each.accessibleName(): each.mapToGlobal(each.rect().center()).toTuple() for each in shown}
        lit = list(desk.source.pages.marks.get("sentence", ())) if desk.shows_source else []
        state = {"places": places, "text": shown_text(window), "lit": lit, "view": desk.current}
        with open(sys.argv[1] + "~", "w") as file:
            json.dump(state, file)
        os.replace(sys.argv[1] + "~", sys.argv[1])

application = QApplication([])
timer = QTimer(interval=100, timeout=look)
timer.start()
sys.exit(app.run())
"""


@pytest.fixture
def display():
    server = subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x720x24"], stdout=subprocess.PIPE
    )
    with server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()


def test_first_five_minutes(display, tmp_path, pytestconfig):
    environment = os.environ | {"DISPLAY": display, "QT_QPA_PLATFORM": "xcb"}
    screen = tmp_path / "screen.json"
    program = subprocess.Popen([sys.executable, "-c", WATCHED, screen], env=environment, cwd=pytestconfig.rootpath)

    def xdotool(*words):
        subprocess.run(["xdotool", *map(str, words)], env=environment, check=True)

    def submit(line):
        xdotool("type", line)
        xdotool("key", "Return")

    def seen(condition):
        deadline = time.monotonic() + 60
        while not (found := screen.exists() and condition(json.loads(screen.read_text()))):
            assert program.poll() is None and time.monotonic() < deadline, screen.read_text()
            time.sleep(0.05)
        return found

    def click(words):
        def place(state):
            return next((point for name, point in state["places"].items() if words in name), None)

        seen(place)
        time.sleep(0.3)  # for the layout to come to rest
        xdotool("mousemove", *seen(place), "click", 1)

    try:
        click("Try the sample")
        seen(lambda state: "QUESTIONS TO TRY" in state["text"])
        xdotool("search", "--onlyvisible", "--name", "^Hillock$", "windowfocus", "--sync")  # no window manager does it
        click("Question")
        submit("How soon must invoices be paid?")
        click("Invoices must be paid within 45 days")
        assert seen(lambda state: state["lit"]) == [2]

        xdotool("key", "ctrl+w")
        seen(lambda state: not state["lit"])
        submit("Who acquired Larkspur Tidal?")
        seen(lambda state: "I do not have verified information about that." in state["text"])

        xdotool("type", "/doc")
        xdotool("key", "Tab", "Return")
        seen(lambda state: "/documents" in state["text"])

        xdotool("key", "ctrl+2")
        seen(lambda state: state["view"] == "Library")
        xdotool("key", "ctrl+f", "type", "anchors")
        seen(lambda state: "The warranty does not cover" in state["text"])
        xdotool("key", "ctrl+q")
        assert program.wait(60) == 0
    finally:
        program.kill()
        program.wait()
