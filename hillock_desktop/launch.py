"""Picks a front: the window when there is no command, otherwise the command line."""

import io
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from hillock_desktop.cli import main as cli


def main(argv: Sequence[str] | None = None) -> int:
    if getattr(sys, "frozen", False) and sys.argv[1:] == ["--parser-worker"]:
        from hillock_desktop.formats.worker import serve

        serve()
        return 0
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # SQLite and the window queue for the interpreter's lock at every step, 5 ms each by default while an ingest runs.
    sys.setswitchinterval(0.0005)
    arguments = list(sys.argv[1:] if argv is None else argv)

    parser = cli.Parser(prog="hillock", add_help=False, allow_abbrev=False)
    cli.add_vault_options(parser)
    options, rest = parser.parse_known_args(arguments)
    if rest and not _are_files(rest):
        return cli.main(rest, _start_server, options)  # so the vault's options may also follow the command

    from hillock_desktop.gui.system_libraries import problem

    if why := problem():
        print(f"hillock: {why}", file=sys.stderr)
        return 1
    from hillock_desktop.gui.app import run

    return run(options.vault, [Path(name) for name in rest])


def _start_server(*arguments: Any) -> None:
    from hillock_desktop.api.start import start

    start(*arguments)


def _are_files(words: list[str]) -> bool:
    """As "Open with" passes them. A command wins over a folder of the same name."""
    return all(Path(word).exists() for word in words) and words[0] not in cli.command_names()
