import subprocess
import sys
import threading
from contextlib import closing
from itertools import product

import pytest
from PySide6.QtCore import QObject, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QApplication, QComboBox, QLineEdit, QWidget

from hillock_desktop.domain.documents import Stage
from hillock_desktop.domain.errors import BadRequest
from hillock_desktop.domain.locations import models_folder
from hillock_desktop.gui.kit import theme
from hillock_desktop.gui.shell.instance import Instance
from hillock_desktop.gui.shell.pages import PAGES
from tests.gui.driving import ask, dialog, drop, finish_ingest, pick_path, press, settle, shown_text, until

CONTROL = Qt.KeyboardModifier.ControlModifier


def test_every_view_has_a_shortcut_fits_and_names_its_controls(stocked):
    ask(stocked, "Who designed the Petrel turbine?").cards[0].pressed.emit()
    for number, title in enumerate(PAGES, 1):
        QTest.keyClick(stocked, str(number), CONTROL)
        settle(stocked.desk.workspace)
        assert stocked.desk.current == title
        assert stocked.desk.minimumSizeHint().width() <= 1280 and stocked.desk.minimumSizeHint().height() <= 690, title
        for widget in stocked.findChildren(QWidget):
            is_control = isinstance(widget, QAbstractButton | QAbstractItemView | QComboBox | QLineEdit)
            if is_control and widget.isVisible() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
                named = widget.accessibleName() or (isinstance(widget, QAbstractButton) and widget.text())
                assert named or widget.parentWidget().accessibleName(), (title, widget)


def test_tab_leads_out_of_every_view_in_both_directions(stocked):
    for title, key in product(PAGES, (Qt.Key.Key_Tab, Qt.Key.Key_Backtab)):
        stocked.desk.show_page(title)
        settle(stocked.desk.workspace)
        for _ in range(60):
            if stocked.desk.sidebar.isAncestorOf(QApplication.focusWidget()):
                break
            QTest.keyClick(QApplication.focusWidget(), key)
        else:
            pytest.fail(f"{key.name} is trapped in {title}")


def test_a_citation_opens_by_keyboard_alone(stocked):
    card = ask(stocked, "Who designed the Petrel turbine?").cards[0]
    for _ in range(40):
        if card.hasFocus():
            break
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Backtab)
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    assert stocked.desk.shows_source
    QTest.keyClick(stocked, Qt.Key.Key_W, CONTROL)
    assert not stocked.desk.shows_source


def test_appearance_and_layout_are_remembered(window, open_window):
    window.open_settings("Appearance")
    dialog(window).appearances["dark"].click()
    press(window, "Done")
    window.desk.setSizes([300, 979])
    window.desk.show_page("Library")
    window.close()

    again = open_window()
    assert theme.colors().dark and again.grab().toImage().pixelColor(700, 600).lightness() < 60
    assert again.desk.current == "Library" and again.desk.sizes()[0] == pytest.approx(300, abs=2)


def test_about_shows_the_licences(window):
    (about,) = (each for each in window.menuBar().actions()[-1].menu().actions() if "About" in each.text())
    about.trigger()
    assert "PySide6" in dialog(window).notices.toPlainText()


def test_a_second_launch_hands_over_its_files(window, tmp_path, pytestconfig):
    (tmp_path / "late.txt").write_text("The quay is long.")
    with closing(Instance()) as instance:
        assert not instance.hand_over([], None)
        instance.summoned.connect(window.receive)
        second = subprocess.Popen([sys.executable, pytestconfig.rootpath / "main.py", "late.txt"], cwd=tmp_path)
        until(lambda: second.poll() is not None)
    assert second.returncode == 0
    finish_ingest(window.desk.workspace)
    assert [each.name for each in window.desk.workspace.engine.library.documents()] == ["late.txt"]


def test_closing_during_an_ingest_loses_nothing(window, open_window, make_pdf):
    drop(window, make_pdf(*(f"Berth {number} is held by the pilot boat." for number in range(20))))
    until(window.desk.workspace.engine.library.documents)
    window.close()

    library = open_window().desk.workspace.engine.library
    until(lambda: [each.stage for each in library.documents()] == [Stage.FACTS])


def test_missing_models_are_offered_and_can_be_imported(open_window, tmp_path, monkeypatch):
    installed = models_folder()
    monkeypatch.setenv("HILLOCK_MODELS", str(tmp_path / "models"))
    window = open_window()
    setup = window.desk.setup
    until(setup.isVisible)
    assert "MB" in shown_text(setup) and setup.download.isVisible()

    press(setup, "Import…")
    pick_path(window, tmp_path)
    until(lambda: "no intact" in shown_text(setup))
    press(setup, "Import…")
    pick_path(window, installed)
    until(setup.isHidden)


def test_the_bridge_reports_on_the_gui_thread_and_only_the_newest(workspace):
    results, failures, gate = [], [], threading.Event()
    workspace.bridge.failed.connect(failures.append)

    def refuse():
        raise BadRequest("No.")

    def note(value):
        results.append((value, threading.current_thread()))

    workspace.run(workspace, gate.wait, note, key="rows")
    workspace.run(workspace, lambda: "newest", note, key="rows")
    workspace.run(gone := QObject(workspace), gate.wait, note)
    workspace.run(workspace, refuse)
    gone.deleteLater()
    until(lambda: results)
    gate.set()
    settle(workspace)
    assert results == [("newest", threading.main_thread())] and failures == ["No."]
