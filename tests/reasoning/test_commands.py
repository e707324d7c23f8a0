import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

from hillock_desktop.commands.registry import COMMANDS, Action, Context, complete, is_command, run
from hillock_desktop.domain.documents import View
from hillock_desktop.domain.replies import Mode


def test_help_and_completion_know_every_command(engine):
    assert all(name in run("/help", Context(engine)).text for name in COMMANDS)
    assert [name for name, _ in complete("/IN")] == ["/ingest", "/inspect"]
    assert is_command(" /help") and not is_command("/etc/hosts is for what?")
    assert run("/exit", Context(engine)).action is Action.QUIT


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("/inspct x", "Did you mean /inspect?"),
        ("/ingest", "/ingest PATH"),
        ("/ingest no-such-file.pdf", "no such file"),
        ("/inspect Nobody", "Nothing is named"),
        ("/mode loud", "strict, balanced"),
        ("/why", "no reply yet"),
        ("/forget nothing.pdf", "nothing.pdf"),
    ],
)
def test_a_mistake_is_explained(engine, line, says):
    output = run(line, Context(engine))
    assert output.is_error
    assert says in output.text


def test_ingest_takes_a_path_with_spaces_or_several_quoted(engine, tmp_path):
    first, second = tmp_path / "owner's notes.txt", tmp_path / "b c.txt"
    first.write_text("Kite Labs was founded by Oona Brandt.")
    second.write_text("Oona Brandt was born in Turku.")
    assert run(f"/ingest {first}", Context(engine)).text == "added owner's notes.txt"
    assert run(f'/ingest "{first}" "{second}"', Context(engine)).text == "unchanged owner's notes.txt\nadded b c.txt"
    assert "born in | Turku" in run("/inspect oona brandt", Context(engine)).text


def test_nothing_is_erased_until_the_user_agrees(engine, add):
    add(firm="Kite Labs was founded by Oona Brandt.")
    asking = run("/forget firm.txt", Context(engine))
    assert engine.library.documents()
    assert asking.proceed().erased
    assert not engine.library.documents()


def test_a_note_goes_to_the_open_scope_and_can_be_erased(engine):
    client = Context(engine, view=run("/scope Acme", Context(engine)).view)
    note = run("/remember The key is in drawer 4.", client).text.split()[3]
    assert "drawer 4" in run("/recall key", client).text
    assert "drawer 4" not in run("/recall key", Context(engine)).text
    assert run("/remember Another.", Context(engine, view=View(all_scopes=True))).is_error
    run(f"/forget {note}", client).proceed()
    assert "drawer 4" not in run("/recall key", client).text


def test_a_mode_that_needs_a_model_asks_first(engine):
    assert run("/mode strict", Context(engine)).mode is Mode.STRICT
    output = run("/mode balanced", Context(engine))
    assert output.mode is None
    assert "huggingface.co" in output.text and output.proceed


def test_chat_reads_a_pipe(hillock, add, monkeypatch):
    add(firm="Kite Labs was founded by Oona Brandt. She was born in Turku.")
    lines = "Who founded Kite Labs?\n\n/nonsense\n/debug\nWhere was she born?\n/quit\nWho is left?\n"
    monkeypatch.setattr(sys, "stdin", io.StringIO(lines))
    status, shown, told = hillock("chat")
    assert status == 0
    assert "Read as: Where was Oona Brandt born?" in shown
    assert "facts: Where was Oona Brandt born?" in shown
    assert "no command /nonsense" in told
    assert "verified information" not in shown


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_chat_edits_lines_and_recalls_them_in_a_terminal(tmp_path):
    ours, theirs = os.openpty()
    command = [sys.executable, Path(__file__).parents[2] / "main.py", "--vault", tmp_path / "v.hillock", "chat"]
    environment = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment) as chat:

        def read_until(*texts):
            shown = b""
            for text in texts:
                while text not in shown:
                    shown += os.read(ours, 4096)
                shown = shown.partition(text)[2]

        try:
            read_until(b">")
            os.write(ours, b"/dbug\x1b[D\x1b[D\x1b[De\r")
            read_until(b"Debug is on", b">")
            os.write(ours, b"\x1b[A")
            read_until(b"/debug")
            os.write(ours, b"\r")
            read_until(b"Debug is off", b">")
            os.write(ours, b"\x04")
            assert chat.wait(60) == 0
        finally:
            chat.kill()
            os.close(ours)
            os.close(theirs)
