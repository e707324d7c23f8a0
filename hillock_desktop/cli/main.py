"""The argument parser, and the one place where failures become a line on standard error."""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from hillock_desktop import __version__

# Modules of this package, each with `register(subparsers)`, in the order of the help.
COMMANDS = [
    "ingest",
    "ask",
    "chat",
    "documents",
    "facts",
    "inspect",
    "move",
    "notes",
    "recall",
    "reflect",
    "forget",
    "serve",
    "watch",
    "keeping",
    "models",
    "llm",
    "doctor",
]


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"hillock: {message}. See `{self.prog} --help`.\n")


def build_parser() -> argparse.ArgumentParser:
    parser = Parser(
        prog="hillock",
        description="Answers from your documents with the sentence that proves them, or says that it does not know. "
        "With no command, or with files, it opens the window.",
    )
    parser.add_argument("--version", action="version", version=f"hillock {__version__}")
    add_vault_options(parser)
    _add_commands(parser)
    return parser


def command_names() -> list[str]:
    return _add_commands(Parser())


def _add_commands(parser: argparse.ArgumentParser) -> list[str]:
    subparsers = parser.add_subparsers(title="commands", dest="command", metavar="COMMAND", required=True)
    for name in COMMANDS:
        import_module(f"hillock_desktop.cli.{name}").register(subparsers)
    return list(subparsers.choices)


def add_vault_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--vault", type=Path, metavar="FILE", help="the vault (default: the one in your data folder)")
    parser.add_argument(
        "--passphrase-file", type=Path, metavar="FILE", help="read the vault's passphrase from this file's first line"
    )


def main(
    argv: Sequence[str], start_server: Callable[..., None] | None = None, options: argparse.Namespace | None = None
) -> int:
    args = build_parser().parse_args(argv, options)
    args.start_server = start_server
    try:
        status: int | None = args.run(args)
        sys.stdout.flush()
    except KeyboardInterrupt:
        print("hillock: stopped. Nothing was lost.", file=sys.stderr)
        return 130
    except BrokenPipeError:
        # Whoever read our output has left; keep the interpreter's last flush from complaining.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except Exception as error:
        if os.environ.get("HILLOCK_DEBUG"):
            raise
        from hillock_desktop.cli.common import tell
        from hillock_desktop.domain.errors import describe

        tell(f"hillock: {describe(error)}")
        return 1
    return status or 0
