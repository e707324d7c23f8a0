"""Writes docs/commands.md from the program's own argument parser. With --check, fails if that page is out of date."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from hillock_desktop.cli.main import build_parser  # noqa: E402

PAGE = ROOT / "docs" / "commands.md"
INTRODUCTION = """<!-- Written by `python build/write_commands.py`. Change the help texts in cli/ instead. -->
# Commands

From a checkout, `./run.sh` stands for `hillock`. Results go to standard output; progress and errors go to standard
error. The exit status is 0 for success and for a refusal, 1 for a failure, 2 for a mistake in the arguments and 130
after Ctrl+C. A failure is one line; set `HILLOCK_DEBUG=1` for its traceback.
"""


def spelling(action: argparse.Action) -> str:
    """Built here, since argparse's own layout changes between versions of Python."""
    choices = "|".join(map(str, action.choices)) if action.choices else None
    value = str(action.metavar or choices or action.dest.upper())
    shapes = {0: "", "?": f"[{value}]", "*": f"[{value}...]", "+": f"{value}..."}
    return " ".join(filter(None, [*action.option_strings[-1:], shapes.get(action.nargs, value)]))


def row(name: str, meaning: str) -> str:
    return "| {} | {} |".format(*(cell.replace("|", r"\|") for cell in (name, meaning)))


def section(parser: argparse.ArgumentParser, summary: str = "") -> Iterator[str]:
    shown = [action for action in parser._actions if action.dest != "help" and action.help != argparse.SUPPRESS]
    commands = next((action for action in shown if isinstance(action, argparse._SubParsersAction)), None)
    arguments = [action for action in shown if action is not commands]
    usage = [f"[{spelling(a)}]" if a.option_strings and not a.required else spelling(a) for a in arguments]
    yield f"## {parser.prog}"
    yield f"```\n{' '.join([parser.prog, *usage, *([str(commands.metavar or 'ACTION')] if commands else [])])}\n```"
    yield parser.description or f"{summary[:1].upper()}{summary[1:]}."
    if rows := [row(f"`{spelling(action)}`", action.help % vars(action)) for action in arguments if action.help]:
        yield "\n".join(["| Argument | Meaning |", "|---|---|", *rows])
    if commands:
        summaries = {choice.dest: choice.help or "" for choice in commands._choices_actions}
        links = [row(f"[{n}](#{commands.choices[n].prog.replace(' ', '-')})", text) for n, text in summaries.items()]
        yield "\n".join(["| Command | Does |", "|---|---|", *links])
        for name, text in summaries.items():
            yield from section(commands.choices[name], text)


def main() -> None:
    page = INTRODUCTION + "\n" + "\n\n".join(section(build_parser())) + "\n"
    if sys.argv[1:] != ["--check"]:
        PAGE.write_text(page, encoding="utf-8", newline="\n")
    elif PAGE.read_text(encoding="utf-8") != page:
        sys.exit("docs/commands.md is out of date. Run `python build/write_commands.py`.")


if __name__ == "__main__":
    main()
