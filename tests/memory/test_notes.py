import subprocess
import sys

import pytest

from hillock_desktop import Hillock
from hillock_desktop.domain.documents import View
from hillock_desktop.domain.errors import BadRequest, HillockError, NotFound
from hillock_desktop.domain.replies import REFUSAL


def test_a_note_answers_at_once_and_is_cited_as_a_note(api):
    note = api.remember("Odile Brasseur keeps the spare key to the boathouse.", tags=["#keys", "keys"], importance=0.9)
    reply = api.ask("Who keeps the spare key to the boathouse?")
    assert "Odile Brasseur" in reply.answer
    assert (reply.citations[0].document, reply.citations[0].quote) == (f"Note {note.id}", note.text)
    assert api.get(note.id).tags == ("keys",)


def test_answers_use_the_version_that_held(api):
    note = api.remember("The monthly rent for the studio is 900 euros.", time="2023-01-01", tags=["rent"])
    revised = api.revise(note.id, "The monthly rent for the studio is 1,050 euros.", time="2024-07-01")
    question = "What is the monthly rent for the studio?"
    assert (revised.id, revised.tags) == (note.id, ("rent",))
    assert "1,050" in api.ask(question).answer
    assert "900" in api.ask(question, as_of="2024-06-30").answer
    assert api.ask(question, as_of="2022").text == REFUSAL
    assert [one.memory.text for one in api.recall("studio rent", as_of="2023-05")] == [note.text]
    assert [version.text for version in api.history(note.id)] == [note.text, revised.text]


def test_a_revision_that_changes_nothing_adds_no_version(api):
    note = api.remember("We met the auditors yesterday.")
    assert api.revise(note.id, note.text).document_id == note.document_id
    assert api.revise(note.id, importance=1).happened == note.happened


@pytest.mark.parametrize(
    "arguments",
    [
        {"text": " \n"},
        {"text": "Where is the key?"},
        {"text": "x " * 60_000},
        {"text": "a\0b"},
        {"text": "Fine.", "importance": float("nan")},
        {"text": "Fine.", "time": "whenever"},
        {"text": "Fine.", "caused_by": ["n99"]},
    ],
)
def test_a_bad_note_is_refused_and_stores_nothing(api, engine, arguments):
    with pytest.raises(HillockError):
        api.remember(**arguments)
    assert engine.memory.notes(View(all_scopes=True)) == []


def test_a_long_note_is_one_memory(api):
    text = "\n\n".join(f"Paragraph {n} is about the harbour cranes and their upkeep. " * 9 for n in range(4)).strip()
    note = api.remember(text)
    assert [(one.memory.id, one.memory.text) for one in api.recall("crane upkeep")] == [(note.id, text)]


def test_forgetting_leaves_no_byte_of_any_version(api, engine, vault_bytes):
    note = api.remember("Zorblatt owns the quexil.", tags=["vumtag"])
    api.revise(note.id, "Zorblatt sold the frandle.")
    other = api.remember("The sale upset everyone.", caused_by=[note.id])
    engine.memory.extract_facts()
    api.recall("Zorblatt", "causal")
    assert b"zorblatt" in vault_bytes()
    api.forget(note.id)
    assert not [word for word in (b"zorblatt", b"quexil", b"frandl", b"vumtag") if word in vault_bytes()]
    assert api.get(other.id).links == ()
    assert engine.vault.problems() == []
    with pytest.raises(NotFound):
        api.history(note.id)


def test_forgetting_by_scope_and_age_takes_only_that(api, engine):
    kept = [api.remember("An old shared note.", time="2020"), api.remember("A new note of Acme.", "acme")]
    api.remember("An old note of Acme.", "acme", time="2020")
    api.remember("A note of Birch.", "birch")
    api.forget(scope="acme", older_than="1y")
    api.forget(scope="birch")
    assert {note.id for note in engine.memory.notes(View(all_scopes=True))} == {note.id for note in kept}
    for nothing in ({}, {"scope": " "}):
        with pytest.raises(BadRequest, match="Say what"):
            api.forget(**nothing)


def test_a_note_survives_a_kill_and_the_api_needs_no_qt(tmp_path):
    script = """if True:
        import os, sys
        from hillock_desktop import Hillock
        Hillock(sys.argv[1]).remember("The gate code is on the fridge.")
        os._exit(7 + any(name.startswith(("PySide", "faiss")) for name in sys.modules))"""
    assert subprocess.run([sys.executable, "-c", script, str(tmp_path / "v")], check=False).returncode == 7
    with Hillock(tmp_path / "v") as reopened:
        assert reopened.get("n1").text == "The gate code is on the fridge."


def test_a_question_without_its_mark_is_no_note_either(api):
    with pytest.raises(BadRequest, match="question"):
        api.remember("what is the wifi password")
    for statement in ("What is needed is a new pump", "Who is coming: Ann and Bob"):
        assert api.remember(statement).text == statement


def test_weights_of_the_wrong_kind_are_explained(api):
    with pytest.raises(BadRequest, match="Weights"):
        api.recall("pump", weights=[1, 0, 0, 0])
