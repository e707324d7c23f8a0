"""The window's side of wording. A gate stands in for the language model, so that the test decides when it ends."""

import threading
from dataclasses import replace

import pytest

from hillock_desktop.domain.replies import Mode
from tests.gui.driving import ask, dialog, enter, pick_path, press, settle, shown_text, until

QUESTION = "Who keeps the spare key?"
WORDING = "The spare key is with Odile Brasseur."


@pytest.fixture
def gate(stocked, monkeypatch):
    opened = threading.Event()

    def word(question, reply, mode, history, cancel):
        while not (opened.wait(0.01) or cancel.is_set()):
            pass
        return replace(reply, text=WORDING, worded=True)

    wording = stocked.desk.workspace.engine.wording
    monkeypatch.setattr(wording, "word", word)
    monkeypatch.setattr(wording, "missing", lambda: None)
    stocked.desk.ask.composer.mode_actions[Mode.BALANCED].trigger()
    settle(stocked.desk.workspace)
    yield opened
    opened.set()


def strict_reply(window):
    enter(window.desk.ask.composer.edit, QUESTION)
    turn = window.desk.ask.transcript.turns[-1]
    until(lambda: getattr(turn.outcome, "cards", None) and turn.outcome.stop.isVisible())
    assert "Brasseur" in turn.outcome.text.text() and not turn.outcome.reply.worded
    return turn


def test_the_wording_follows_the_verified_answer_and_is_saved(stocked, gate, open_window):
    turn = strict_reply(stocked)
    gate.set()
    settle(stocked.desk.workspace)
    assert turn.outcome.text.text() == WORDING and "language model" in shown_text(turn)
    stocked.close()

    again = open_window()
    assert again.desk.workspace.mode is Mode.BALANCED
    assert again.desk.ask.transcript.turns[0].outcome.text.text() == WORDING


def test_stopping_leaves_the_strict_answer(stocked, gate):
    turn = strict_reply(stocked)
    press(turn, "Stop wording")
    settle(stocked.desk.workspace)
    assert not turn.outcome.reply.worded and not turn.outcome.stop.isVisible()


def test_with_no_language_model_a_mode_offers_one_and_no_means_strict(window):
    composer = window.desk.ask.composer
    for choose in (composer.mode_actions[Mode.CONVERSATIONAL].trigger, lambda: ask(window, "/mode balanced")):
        choose()
        offer = dialog(window)
        assert "download" in shown_text(offer)
        press(offer, "Cancel")
        assert window.desk.workspace.mode is Mode.STRICT and composer.mode_actions[Mode.STRICT].isChecked()


def test_the_settings_list_models_and_explain_a_file_that_is_none(window, tmp_path):
    window.open_settings("Answers")
    tab = dialog(window).wording
    until(tab.models.count)
    assert "GB" in tab.models.itemText(0) or "MB" in tab.models.itemText(0)

    (tmp_path / "notes.gguf").write_text("Only some notes.")
    press(tab, "GGUF file…")
    pick_path(window, tmp_path / "notes.gguf")
    assert "GGUF" in until(lambda: dialog(window).error.text())
