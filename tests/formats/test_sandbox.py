import os
import threading

import psutil
import pytest

from hillock_desktop.domain import limits
from hillock_desktop.domain.errors import Cancelled, LimitExceeded, UnreadableFile
from hillock_desktop.formats.sandbox import Sandbox


@pytest.fixture
def sandbox():
    with Sandbox(memory=200 * limits.MEGABYTE) as box:
        yield box


def test_one_child_reads_file_after_file_whatever_they_hold_or_print(sandbox):
    child = sandbox.call("os:getpid")
    with pytest.raises(UnreadableFile, match="damaged"):
        sandbox.read("a.docx", b"not a document")
    sandbox.call("os:write", 1, b"noise")
    assert sandbox.read("a.txt", b"It works.").blocks[0].text == "It works."
    assert sandbox.call("os:getpid") == child != os.getpid()


@pytest.mark.parametrize(
    ("code", "seconds", "error", "message"),
    [
        ("while True: pass", 0.2, LimitExceeded, "too long"),
        ("import time; time.sleep(99)", 0.1, LimitExceeded, "too long"),
        ("import time; kept = b'x' * 300_000_000; time.sleep(99)", 30, LimitExceeded, "too much memory"),
        ("import os; os._exit(3)", 30, UnreadableFile, "crashed"),
    ],
)
def test_a_faulty_parser_is_stopped_and_the_next_file_is_read(sandbox, code, seconds, error, message):
    child = psutil.Process(sandbox.call("os:getpid"))
    with pytest.raises(error, match=message):
        sandbox.call("builtins:exec", code, seconds=seconds)
    child.wait(5)
    assert sandbox.read("a.txt", b"It works.").blocks


@pytest.mark.parametrize("by_closing", [False, True])
def test_a_read_can_be_stopped_from_another_thread(sandbox, by_closing):
    cancel = threading.Event()
    sandbox.call("os:getpid")
    threading.Timer(0.3, sandbox.close if by_closing else cancel.set).start()
    with pytest.raises(Cancelled):
        sandbox.call("time:sleep", 99, cancel=cancel)
