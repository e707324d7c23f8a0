"""Real kills, a real full disk, a real read-only one, and two programs on one vault."""

import os
import random
import shlex
import shutil
import signal
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest

from hillock_desktop.domain.documents import Stage, View
from hillock_desktop.engine.engine import Engine
from hillock_desktop.store import documents, passages
from tests.vault.support import HILLOCK, ROOT, bytes_on_disk, content, found, prose, write

# Runs a command, and is killed after that many hundred steps of SQLite. If it survives, it prints how many it took.
DOOMED = """
import itertools, os, signal, sys, apsw
from hillock_desktop.launch import main
steps = itertools.count()
def step():
    if next(steps) == int(sys.argv[1]):
        os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
    return False
apsw.connection_hooks.append(lambda db: db.set_progress_handler(step, 100))
status = main(sys.argv[2:])
print(next(steps))
sys.exit(status)
"""


def run_doomed(steps, vault, *arguments):
    command = [sys.executable, "-c", DOOMED, str(steps), "--vault", str(vault), *map(str, arguments)]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode != 1, result.stderr
    return result


def steps_of(vault, *arguments):
    return int(run_doomed(-1, vault, *arguments).stdout.split()[-1])


def needs_mounts(test):
    works = shutil.which("unshare") and not subprocess.run(["unshare", "-rm", "true"], capture_output=True).returncode
    return pytest.mark.skipif(not works, reason="needs a private mount namespace")(test)


def with_own_mounts(script, folder):
    prelude = f'h() {{ {shlex.join(HILLOCK)} --vault disk/v "$@" 2>&1; echo "status $?"; }}; mkdir -p disk'
    return subprocess.check_output(["unshare", "-rm", "sh", "-c", f"{prelude}\n{script}"], cwd=folder, text=True)


@pytest.fixture
def folder(tmp_path):
    write(tmp_path / "files" / "long.txt", prose("harbour", 280))
    for number in range(8):
        write(tmp_path / "files" / f"{number}.txt", f"Person {number} Okonjo founded Brightwater Labs.")
    return tmp_path / "files"


def test_kills_at_random_moments_lose_nothing(tmp_path, folder, models):
    total = steps_of(tmp_path / "calm", "ingest", folder)
    with Engine(tmp_path / "calm") as calm:
        expected = content(calm.vault)
        lengths = {d.name: len(passages.of_document(calm.vault, d.id)) for d in calm.library.documents()}
    rng, kills = random.Random(7), 0
    # Each run starts from what the last one left, so the kills spread over all the stages.
    for share in (0.02, 0.1, 0.2, 0.2, 0.2, 0.2):
        kills += run_doomed(int(total * share * rng.uniform(0.5, 1)), tmp_path / "v", "ingest", folder).returncode != 0
        with Engine(tmp_path / "v") as engine:
            assert engine.vault.problems() == []
            for document in documents.listed(engine.vault, View()):
                assert len(passages.of_document(engine.vault, document.id)) == lengths[document.name]
                assert document.stage < Stage.VECTORS or not passages.without_vectors(engine.vault, [document.id])
    with Engine(tmp_path / "v", models=models) as engine:
        engine.library.resume()
        engine.library.wait()
        assert kills >= 4 and expected["facts"] and content(engine.vault) == expected


def test_an_erasure_that_is_killed_finishes_at_the_next_opening(tmp_path, folder):
    with Engine(tmp_path / "full") as engine:
        engine.library.ingest([folder], until=Stage.TEXT)
    command = ("forget", "--document", "long.txt")
    total = steps_of(shutil.copy(tmp_path / "full", tmp_path / "calm"), *command)
    for steps in random.Random(7).sample(range(total // 10, total), 3):
        vault = shutil.copy(tmp_path / "full", tmp_path / f"killed at {steps}")
        assert run_doomed(steps, vault, *command).returncode != 0
        with Engine(vault) as engine:
            assert b"harbour" not in bytes_on_disk(vault)
            assert len(engine.library.documents()) == 8 and engine.vault.problems() == []


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_ctrl_c_blames_no_file(tmp_path, request):
    command = [*HILLOCK, "--vault", tmp_path / "v", "ingest", write(tmp_path / "a.md", prose("*slow*", 30_000))]
    # A shell's background job ignores Ctrl+C, and so would its children.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    program = psutil.Popen(command, start_new_session=True, preexec_fn=heed, stderr=subprocess.PIPE, text=True)
    request.addfinalizer(lambda: program.poll() is None and program.kill())
    while program.poll() is None and not any(child.cpu_times().user > 0.3 for child in program.children()):
        time.sleep(0.02)
    os.killpg(program.pid, signal.SIGINT)  # as a terminal does, to the parser too
    assert program.communicate()[1] == "hillock: stopped. Nothing was lost.\n"
    with Engine(tmp_path / "v") as engine:
        assert [(document.stage, document.error) for document in engine.library.documents()] == [(Stage.QUEUED, None)]


def test_a_kill_while_encrypting_leaves_the_vault_whole_and_no_stray_copy(tmp_path, folder):
    with Engine(tmp_path / "v") as engine:
        engine.library.ingest([folder], until=Stage.TEXT)
        before = content(engine.vault)
    command = ("passphrase", "--new-passphrase-file", write(tmp_path / "secret", "open sesame"))
    total = steps_of(shutil.copy(tmp_path / "v", tmp_path / "calm"), *command)
    assert run_doomed(total // 2, tmp_path / "v", *command).returncode != 0
    with Engine(tmp_path / "v") as engine:
        assert content(engine.vault) == before
    assert [file.name for file in tmp_path.glob("v*")] == ["v"]


@needs_mounts
def test_a_full_disk_is_named_and_the_ingest_goes_on_once_there_is_room(tmp_path):
    write(tmp_path / "small.txt", "The lighthouse is red.")
    write(tmp_path / "large.txt", prose("harbour", 4000))
    output = with_own_mounts(
        """mount -t tmpfs -o size=2m none disk
        h ingest small.txt --until text
        h ingest large.txt --until text
        h backup disk/copy
        cp -r disk while-full
        mount -o remount,size=64m disk
        h ingest large.txt --until text
        cp -r disk afterwards""",
        tmp_path,
    )
    _, second, third, *_ = output.split("status ")
    assert [line for line in output.splitlines() if line.startswith("status")] == [f"status {n}" for n in (0, 1, 1, 0)]
    assert "is full" in second and "is full" in third and second.count("\n") == 2, output
    assert not list(tmp_path.glob("while-full/copy*"))
    with Engine(tmp_path / "while-full" / "v") as engine:
        assert found(engine, "lighthouse") and not found(engine, "harbour") and engine.vault.problems() == []
    with Engine(tmp_path / "afterwards" / "v") as engine, Engine(tmp_path / "calm") as calm:
        calm.library.ingest([tmp_path / "small.txt", tmp_path / "large.txt"], until=Stage.TEXT)
        assert content(engine.vault) == content(calm.vault)


@needs_mounts
def test_a_read_only_vault_can_be_read_and_refuses_changes(tmp_path):
    with Engine(tmp_path / "disk" / "v") as engine:
        engine.library.ingest([write(tmp_path / "a.txt", "The lighthouse is red.")], until=Stage.TEXT)
    write(tmp_path / "b.txt", "More.")
    before = (tmp_path / "disk" / "v").read_bytes()
    script = "mount --bind -o ro disk disk; h documents; h backup copy; h ingest b.txt; h forget --document a.txt"
    output = with_own_mounts(script, tmp_path)
    assert [line for line in output.splitlines() if line.startswith("status")] == [f"status {n}" for n in (0, 0, 1, 1)]
    assert "a.txt" in output.splitlines()[0] and output.count("is read-only") == 2, output
    assert (tmp_path / "disk" / "v").read_bytes() == before


@needs_mounts
def test_a_drive_that_is_unplugged_from_a_watched_folder_deletes_nothing(tmp_path):
    write(tmp_path / "watched" / "stays.txt", "On the main disk.")
    script = """mkdir watched/drive; mount -t tmpfs none watched/drive; echo 'On the drive.' > watched/drive/away.txt
        h watch add watched; umount watched/drive; h watch run --once"""
    assert with_own_mounts(script, tmp_path).count("status 0") == 2
    with Engine(tmp_path / "disk" / "v") as engine:
        assert found(engine, "drive")


def test_two_programs_can_ingest_the_same_files_into_one_new_vault(tmp_path, folder):
    command = [*HILLOCK, "--vault", tmp_path / "v", "ingest", folder, "--until", "text"]
    programs = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(2)]
    assert [program.wait() for program in programs] == [0, 0]
    with Engine(tmp_path / "v") as engine, Engine(tmp_path / "calm") as calm:
        calm.library.ingest([folder], until=Stage.TEXT)
        assert content(engine.vault) == content(calm.vault)
        subprocess.run([*HILLOCK, "--vault", tmp_path / "v", "forget", "--document", "long"], check=True)
        assert not found(engine, "harbour") and b"harbour" not in bytes_on_disk(tmp_path / "v")
