"""`hillock ask`."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from hillock_desktop.cli.common import Subparsers, add_view_options, open_engine, show, show_json, tell, view_of
from hillock_desktop.domain.errors import BadRequest, LimitExceeded

if TYPE_CHECKING:
    from collections.abc import Iterator

    from hillock_desktop.domain.documents import View
    from hillock_desktop.domain.replies import Reply
    from hillock_desktop.engine.engine import Engine


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("ask", help="answer a question with its evidence, or refuse")
    parser.add_argument("question", nargs="*", metavar="QUESTION")
    add_view_options(parser)
    parser.add_argument("--document", action="append", metavar="NAME", help="use only this document; may be repeated")
    parser.add_argument(
        "--mode",
        choices=("strict", "balanced", "conversational"),
        default="strict",
        help="strict (the default) keeps the evidence's own words; the others let a local language model word it",
    )
    parser.add_argument("--json", action="store_true", help="print each reply as one line of JSON")
    several = parser.add_mutually_exclusive_group()
    several.add_argument("--batch", type=Path, metavar="FILE", help="answer each line of the file; changes nothing")
    several.add_argument("--each", action="store_true", help="put the question to each document in turn")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from dataclasses import replace

    from hillock_desktop.commands.rendering import render_reply
    from hillock_desktop.domain.replies import Mode

    if args.batch and args.question:
        raise BadRequest("Give either a question or --batch FILE, not both.")
    question, mode = " ".join(args.question), Mode(args.mode)
    if mode is not Mode.STRICT and not args.json:
        from hillock_desktop.cli.llm import offer_setup

        offer_setup()
    with open_engine(args) as engine:
        view = view_of(args)
        if args.document:
            view = replace(view, documents=frozenset(engine.library.named(name, view).id for name in args.document))
        if args.each:
            _each(engine, question, view, args.json)
            return
        asked = _batch(engine, args.batch, view) if args.batch else _one(engine, question, view)
        for typed, strict in asked:
            if args.json:
                show_json((strict if mode is Mode.STRICT else engine.wording.word(typed, strict, mode)).to_json())
                continue
            show(f"> {typed}\n{render_reply(strict)}\n" if args.batch else render_reply(strict))
            if mode is not Mode.STRICT:
                sys.stdout.flush()  # the verified answer does not wait for its wording
                reply = engine.wording.word(typed, strict, mode)
                if reply.worded:
                    show(f"\n{reply.text}")
                elif reply.notice:
                    tell(reply.notice)


def _one(engine: Engine, question: str, view: View) -> Iterator[tuple[str, Reply]]:
    yield question, engine.ask(question, view, engine.session(view))


def _batch(engine: Engine, path: Path, view: View) -> Iterator[tuple[str, Reply]]:
    """A line that is no question is refused in its place, so that replies keep the order of the lines."""
    from hillock_desktop.domain.replies import refusal
    from hillock_desktop.formats.text import decode

    lines = decode(path.read_bytes()).replace("\r\n", "\n").rstrip().split("\n")
    engine.models.warm_up()
    for line in lines:
        try:
            yield line, engine.ask(line, view)
        except (BadRequest, LimitExceeded) as error:
            yield line, refusal(str(error))


def _each(engine: Engine, question: str, view: View, as_json: bool) -> None:
    documents = engine.library.documents(view)
    if not documents:
        tell("There are no documents here yet. Add some with `hillock ingest`.")
    width = max((len(document.name) for document in documents), default=0)
    for document, reply in engine.ask_each(question, view):
        if as_json:
            show_json({"document": document.name} | reply.to_json())
        elif reply.has_answer:
            page = reply.citations[0].page
            show(f"{document.name:{width}}  {reply.answer}" + (f"  (page {page})" if page else ""))
        else:
            show(f"{document.name:{width}}  -  {reply.reason or reply.text}")
