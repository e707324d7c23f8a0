"""`hillock remember`, `revise` and `notes`."""

from __future__ import annotations

import argparse
import sys
from typing import TYPE_CHECKING

from hillock_desktop.cli.common import Subparsers, add_view_options, open_engine, show, show_json, tell, view_of
from hillock_desktop.cli.memory_output import show_memory

if TYPE_CHECKING:
    from hillock_desktop.domain.memories import Memory
    from hillock_desktop.engine.engine import Engine


def register(subparsers: Subparsers) -> None:
    remember = subparsers.add_parser("remember", help="store a note, which can be asked at once")
    remember.add_argument("text", nargs="+", metavar="TEXT", help="the note, or - to read it from standard input")
    remember.add_argument("--scope", default="", metavar="S", help="the client, project or case (default: shared)")
    _add_details(remember, "when it happened, or began to hold (default: a date in the text, or now)")
    remember.set_defaults(run=run_remember)

    revise = subparsers.add_parser(
        "revise",
        help="replace a note with a new version, and keep the old one",
        description="Answers use the new version, and --as-of the one that held then. What is left out stays.",
    )
    revise.add_argument("id", metavar="ID", help="the note, such as n12")
    revise.add_argument("text", nargs="?", metavar="TEXT", help="the new text, or - to read it from standard input")
    _add_details(revise, "from when the new version holds (default: now)")
    revise.set_defaults(run=run_revise)

    notes = subparsers.add_parser("notes", help="list the notes, or the versions of one")
    notes.add_argument("id", nargs="?", metavar="ID", help="show this note's history")
    notes.add_argument("--containing", default="", metavar="WORDS", help="only notes with these words or #tags")
    add_view_options(notes)
    notes.add_argument("--json", action="store_true", help="one JSON object a line")
    notes.set_defaults(run=run_notes)


def _add_details(parser: argparse.ArgumentParser, time_help: str) -> None:
    parser.add_argument("--time", metavar="DATE", help=time_help)
    parser.add_argument("--importance", type=float, metavar="0..1", help="its weight in recall (default: 0.5)")
    parser.add_argument("--tag", action="append", metavar="TAG", help="may be repeated")
    for link in ("caused-by", "follows", "relates-to"):
        parser.add_argument(f"--{link}", action="append", metavar="ID", help="link it to a note or passage")
    parser.add_argument(
        "--no-facts",
        action="store_true",
        help="return sooner, and leave its facts to the window or to analogical recall",
    )
    parser.add_argument("--json", action="store_true", help="print the note as JSON")


def _text(argument: str) -> str:
    from hillock_desktop.domain.memories import MAX_NOTE_CHARACTERS
    from hillock_desktop.formats.text import decode

    # Four bytes a character at most, so whatever is cut off here is refused as too long.
    return decode(sys.stdin.buffer.read(4 * MAX_NOTE_CHARACTERS + 8)) if argument == "-" else argument


def run_remember(args: argparse.Namespace) -> None:
    from hillock_desktop.domain import dates
    from hillock_desktop.domain.memories import parse_links

    time = None if args.time is None else dates.parse(args.time)
    links = parse_links(args.caused_by, args.follows, args.relates_to)
    with open_engine(args, create=True) as engine:
        text = _text(" ".join(args.text))
        note = engine.memory.remember(text, args.scope, time, args.importance, args.tag or (), links)
        _report(engine, args, note, f"Remembered as {note.id}" + (f", in scope {note.scope}." if note.scope else "."))


def run_revise(args: argparse.Namespace) -> None:
    from hillock_desktop.domain import dates
    from hillock_desktop.domain.documents import View
    from hillock_desktop.domain.memories import MemoryId, parse_links

    time, everything = None if args.time is None else dates.parse(args.time), View(all_scopes=True)
    text = None if args.text is None else _text(args.text)
    with open_engine(args) as engine:
        old = engine.memory.get(MemoryId.parse(args.id), everything)
        links = parse_links(args.caused_by, args.follows, args.relates_to, old.links)
        note = engine.memory.revise(old.id, everything, text, time, args.importance, args.tag, links)
        _report(engine, args, note, f"{note.id} is unchanged." if note == old else f"Revised {note.id}.")


def _report(engine: Engine, args: argparse.Namespace, note: Memory, message: str) -> None:
    if args.json:
        show_json(note.to_json())
    else:
        show(message)
    sys.stdout.flush()
    if not args.no_facts:
        engine.memory.extract_facts()


def run_notes(args: argparse.Namespace) -> None:
    from hillock_desktop.domain.documents import View
    from hillock_desktop.domain.memories import MemoryId

    with open_engine(args) as engine:
        if args.id:
            found = engine.memory.history(MemoryId.parse(args.id), View(all_scopes=True))
        else:
            found = engine.memory.notes(view_of(args), args.containing)
    if not found:
        tell("No notes here. Write one with `hillock remember TEXT`, or look in a scope with --scope.")
    for note in found:
        if args.json:
            show_json(note.to_json())
        else:
            show_memory(note, note.validity if args.id else "")
