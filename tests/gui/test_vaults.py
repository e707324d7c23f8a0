import json

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from hillock_desktop.engine.engine import Engine
from hillock_desktop.gui.settings.keeping import PassphraseDialog
from hillock_desktop.gui.shell.window import MainWindow
from tests.gui.driving import dialog, enter, finish_ingest, pick_path, press, settle, shown_text, until


def names(window):
    return sorted(each.name for each in window.desk.workspace.engine.library.documents())


def fill(window, opener, **fields):
    press(window, opener)
    form = dialog(window, PassphraseDialog)
    for name, text in fields.items():
        getattr(form, name).setText(text)
    form.ok.click()
    settle(window.desk.workspace)
    return form


def test_a_passphrase_is_set_asked_for_changed_and_removed(stocked, tmp_path):
    stocked.open_settings("Vault")
    for fields, complaint in (
        ({"new": "heron quay", "again": "heron"}, "differ"),
        ({"new": "a", "again": "a"}, "at least"),
    ):
        form = fill(stocked, "Set a passphrase…", **fields)
        assert complaint in form.error.text()
        form.reject()
    fill(stocked, "Set a passphrase…", new="heron quay", again="heron quay")
    press(stocked, "Done")

    stocked.lock()
    assert stocked.desk is None and b"Brasseur" not in stocked.path.read_bytes()
    (tmp_path / "late.txt").write_text("The quay is long.")
    stocked.receive([tmp_path / "late.txt"])
    enter(stocked.centralWidget().passphrase, "wrong")
    assert "not the passphrase" in shown_text(stocked)
    enter(stocked.centralWidget().passphrase, "heron quay")
    finish_ingest(stocked.desk.workspace)
    assert "late.txt" in names(stocked)

    stocked.open_settings("Vault")
    fill(stocked, "Change the passphrase…", current="heron quay", new="petrel sound", again="petrel sound")
    form = fill(stocked, "Remove it…", current="heron quay")
    assert "not the current" in form.error.text()
    form.reject()
    fill(stocked, "Remove it…", current="petrel sound")
    stocked.close()
    assert b"Brasseur" in stocked.path.read_bytes()


def test_back_up_export_and_restore(stocked, tmp_path):
    stocked.open_settings("Vault")
    for opener, name in (("Back up…", "copy.hillock"), ("Export as JSON lines…", "all.jsonl")):
        press(stocked, opener)
        pick_path(stocked, tmp_path / name)
        until(lambda name=name: name in stocked.toast.text.text())
    assert all(map(json.loads, lines := (tmp_path / "all.jsonl").read_text().splitlines()))
    assert "Brasseur" in "".join(lines)

    library = stocked.desk.workspace.engine.library
    library.forget([library.named("lease.md").id])
    press(stocked, "Restore…")
    pick_path(stocked, tmp_path / "copy.hillock")
    press(dialog(stocked), "Restore")
    until(lambda: stocked.desk)
    assert "lease.md" in names(stocked)
    assert "before restore" in shown_text(dialog(stocked))


def test_restoring_asks_for_the_backups_own_passphrase(window, tmp_path, models):
    Engine(tmp_path / "other.hillock", "heron quay", models).close()
    window.restore(tmp_path / "other.hillock")
    until(lambda: window.desk)
    enter(dialog(window).findChild(QLineEdit), "heron quay")
    until(lambda: window.desk)
    assert window.desk.workspace.engine.keeping.is_encrypted


def test_the_vault_chosen_in_the_window_reopens_but_is_never_made_anew(window, tmp_path, qtbot, models):
    window.create_vault()
    pick_path(window, tmp_path / "Cases")
    assert window.windowTitle() == "Cases – Hillock"
    assert [path.name for path in window.preferences.recent_vaults] == ["Cases.hillock", "vault.hillock"]
    window.close()
    (tmp_path / "Cases.hillock").unlink()

    qtbot.addWidget(again := MainWindow(None, models))
    again.show()
    assert "Plug in its drive" in shown_text(again)
    assert not (tmp_path / "Cases.hillock").exists()


def test_a_file_that_is_no_vault_is_named_and_left_alone(open_window, tmp_path):
    (path := tmp_path / "letter.hillock").write_text("Dear reader, this is only a letter to you.")
    window = open_window(path)
    assert "not a Hillock vault" in shown_text(window)
    QTest.keyClick(window, Qt.Key.Key_O, Qt.KeyboardModifier.ControlModifier)
    assert path.read_text().startswith("Dear reader")
