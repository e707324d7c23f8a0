import json
import subprocess
import sys

import pytest

from hillock_desktop.cli import ingest
from hillock_desktop.store import documents
from tests.vault.support import HILLOCK, ROOT, write


def test_ingest_list_move_and_forget(hillock, tmp_path):
    for name in ("x/lease.txt", "y/lease.txt"):
        write(tmp_path / "f" / name, f"This is {name}.")
    write(tmp_path / "f" / "empty.txt", "")
    status, out, err = hillock("ingest", tmp_path / "f", "--until", "text")
    assert (status, out.split()) == (1, ["added", "lease.txt"] * 2) and "empty.txt: The file is empty." in err

    status, _, err = hillock("forget", "--document", "lease.txt")
    assert status == 1 and "fits 2 documents" in err and err.count("lease.txt") == 3
    assert hillock("move", "y/lease.txt", "--to", "acme")[0] == 0
    status, out, _ = hillock("forget", "--document", tmp_path / "f" / "x" / "lease.txt")
    assert status == 0 and "untouched" in out
    listed = [json.loads(line) for line in hillock("documents", "--json")[1].splitlines()]
    assert [(d["name"], d["scope"], d["stage"]) for d in listed] == [
        ("empty.txt", None, "queued"),
        ("lease.txt", "acme", "text"),
    ]


def test_a_second_scope_for_one_file_is_pointed_out(hillock, tmp_path):
    command = ("ingest", write(tmp_path / "a.txt", "Words."), "--until", "text")
    assert hillock(*command)[2] == ""
    assert "also shared with every scope" in hillock(*command, "--scope", "acme")[2]


def test_a_locked_file_is_asked_about_on_a_terminal(hillock, make_pdf, monkeypatch):
    path = make_pdf("Locked away.", password="right")
    assert "--password-file" in hillock("ingest", path, "--until", "text")[2]
    typed = iter(["wrong", "right"])
    monkeypatch.setattr(ingest, "can_prompt", lambda: True)
    monkeypatch.setattr(ingest, "prompt_secret", lambda _: next(typed))
    status, out, err = hillock("ingest", path, "--until", "text")
    assert status == 0 and out.startswith("added") and "without the password" in err


def test_encrypt_back_up_restore_and_export(hillock, tmp_path):
    (tmp_path / "secret").write_bytes("\ufeffopen sesame\r\n".encode())
    unlock = ("--passphrase-file", write(tmp_path / "same", "open sesame"))
    assert hillock("ingest", write(tmp_path / "a.txt", "Words."), "--until", "text")[0] == 0
    assert "is not encrypted" in hillock(*unlock, "documents")[2]
    assert hillock("passphrase", "--new-passphrase-file", tmp_path / "secret")[0] == 0
    assert "--passphrase-file" in hillock("documents")[2]
    for command in (
        ("backup", tmp_path / "copy"),
        ("forget", "--document", "a"),
        ("restore", tmp_path / "copy"),
        ("export", tmp_path / "out"),
        ("passphrase", "--remove"),
    ):
        assert hillock(*unlock, *command)[0] == 0
    assert "a.txt" in hillock("documents")[1] and "Words." in (tmp_path / "out").read_text()


@pytest.mark.parametrize(
    "arguments",
    [
        ["ingest"],
        ["ingest", "no such file.pdf"],
        ["ingest", ""],
        ["ingest", "a.txt", "--until", "never"],
        ["ingset", "a.txt"],
        ["forget"],
        ["forget", "--document", ""],
        ["forget", "--document", "caf\udce9"],
        ["move", "nothing", "--to", " "],
        ["watch", "add", "no such folder"],
        ["watch", "add", ".", "--scope", "caf\udce9"],
        ["watch", "run"],
        ["restore", "no such backup"],
        ["backup", "no such folder/copy"],
        ["passphrase"],
        ["--passphrase-file", "no such file", "documents"],
    ],
)
def test_a_mistake_gets_one_line(hillock, engine, arguments, tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path / "here" / "a.txt", "Words.").parent)
    status, out, err = hillock(*arguments)
    assert status in (1, 2) and not out and engine.library.documents() == []
    assert err.startswith("hillock: ") and err.count("\n") == 1 and "fault of its own" not in err


def test_a_mistyped_vault_is_not_created(hillock, tmp_path):
    assert "There is no vault" in hillock("documents")[2]
    assert list(tmp_path.iterdir()) == []


def test_a_file_name_cannot_steer_the_terminal(hillock, engine):
    with engine.vault.write() as db:
        documents.create(db, "\x1b[2Jbill.txt")
    assert "\ufffd[2Jbill.txt" in hillock("documents")[1]


@pytest.mark.parametrize("arguments", [["--help"], ["documents"]])
def test_quick_commands_load_nothing_heavy(arguments):
    result = subprocess.run(
        [sys.executable, "-X", "importtime", *HILLOCK[1:], *arguments], capture_output=True, text=True
    )
    loaded = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert result.returncode == 0 and "argparse" in loaded
    assert not loaded & {"numpy", "onnxruntime", "spacy", "PySide6", "psutil", "httpx", "networkx"}


def test_the_command_reference_is_current():
    result = subprocess.run([sys.executable, ROOT / "build" / "write_commands.py", "--check"], capture_output=True)
    assert result.returncode == 0, result.stderr.decode()


def test_a_misspelt_scope_is_pointed_out(hillock, tmp_path):
    command = ("ingest", write(tmp_path / "a.txt", "Words."), "--until", "text", "--scope")
    assert hillock(*command, "acme")[2] == ""
    assert "Nothing is in scope acne" in hillock("facts", "--scope", "acne")[2]
    assert "not the existing scope acme" in hillock(*command, "Acme")[2]


def test_the_vault_may_be_named_after_the_command(tmp_path):
    vault = tmp_path / "late.hillock"
    file = write(tmp_path / "-a.txt", "Words.")
    command = [*HILLOCK, "ingest", "--vault", vault, "--until", "text", "--", file.name]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == 0
    assert vault.exists()
