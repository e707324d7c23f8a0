"""The child process of `Sandbox`: it runs the calls that arrive on its standard input."""

import os
import pickle
import signal
import threading
import time
from pkgutil import resolve_name

from hillock_desktop.domain.errors import HillockError, LimitExceeded, UnreadableFile

FLAG = "--parser-worker"  # makes the packaged program run `serve`


def serve() -> int:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # Whatever a library prints must not land among the replies.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    threading.Thread(target=_follow, args=(os.getppid(),), daemon=True).start()
    # On Windows a launcher stands between parent and child, so the parent cannot know which process to watch.
    reply: object = os.getpid()
    while True:
        pickle.dump(reply, replies, pickle.HIGHEST_PROTOCOL)
        replies.flush()
        try:
            reply = _run(*pickle.load(requests))
        except EOFError:
            return 0


def _run(function: str, arguments: tuple[object, ...]) -> object:
    try:
        return resolve_name(function)(*arguments)
    except HillockError as error:
        return error
    except MemoryError:
        return LimitExceeded("Reading the file took too much memory, so it was set aside.")
    except Exception as error:
        return UnreadableFile(f"The file could not be read ({type(error).__name__}).")


def _follow(parent: int) -> None:
    """A parser that hangs must not outlive a parent that was killed."""
    time.sleep(1)
    import psutil

    while os.getppid() == parent and psutil.pid_exists(parent):
        time.sleep(1)
    os._exit(1)


if __name__ == "__main__":
    serve()
