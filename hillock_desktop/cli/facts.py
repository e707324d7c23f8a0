"""`hillock facts`: listing and exporting facts, and the user's edits."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from hillock_desktop.cli.common import (
    Subparsers,
    add_view_options,
    counted,
    open_engine,
    show,
    show_json,
    tell,
    view_of,
)

if TYPE_CHECKING:
    from hillock_desktop.domain.documents import View
    from hillock_desktop.engine.graph import GraphFacade


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("facts", help="list, export or edit the facts found in the documents")
    parser.add_argument("words", nargs="*", metavar="WORD", help="only facts that hold every word")
    add_view_options(parser)
    parser.add_argument("--withdrawn", action="store_true", help="also list rejected and superseded facts")
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--json", action="store_true", help="one JSON object a line")
    action.add_argument("--export", type=Path, metavar="FILE", help="write a .csv, .json or .graphml file")
    action.add_argument("--reject", type=number, metavar="ID", help="withdraw a fact")
    action.add_argument("--correct", nargs=4, metavar=("ID", "SUBJECT", "PREDICATE", "OBJECT"), help="replace a fact")
    action.add_argument("--merge", nargs=2, metavar=("ENTITY", "INTO"), help="make two entities one")
    action.add_argument("--edits", action="store_true", help="list your edits")
    action.add_argument("--undo", type=number, metavar="EDIT", help="take back an edit")
    parser.set_defaults(run=run)


def number(text: str) -> int:
    if not text.isdecimal() or len(text) > 18:
        raise ValueError(text)
    return int(text)


def run(args: argparse.Namespace) -> None:
    from hillock_desktop.domain.facts import FactQuery

    view, query = view_of(args), FactQuery(" ".join(args.words), withdrawn=args.withdrawn)
    with open_engine(args) as engine:
        graph = engine.graph
        if args.export:
            tell(f"Wrote {counted(graph.export(args.export, view, query), 'fact')} to {args.export}.")
        elif args.edits:
            for edit in graph.edits(view):
                show(f"{edit.id:>5}  {edit.text}")
        elif args.undo is not None:
            graph.undo(args.undo)
            tell("Undone.")
        elif args.reject is not None or args.correct or args.merge:
            tell(f"Done. `hillock facts --undo {_edit(graph, view, args)}` takes it back.")
        else:
            listed = 0
            for fact, citations in graph.claims(view, query):
                listed += 1
                if args.json:
                    show_json(fact.to_json(citations))
                else:
                    sources = dict.fromkeys(c.document + (f" p. {c.page}" if c.page else "") for c in citations)
                    standing = f" [{fact.standing.name.lower()}]" if fact.standing else ""
                    show(f"{fact.id:>6}  {fact.text}{standing}  — {', '.join(list(sources)[:3])}")
            if not listed and not args.json:
                tell("No facts here. Without --scope or --all-scopes, only shared documents are listed.")


def _edit(graph: GraphFacade, view: View, args: argparse.Namespace) -> int:
    from hillock_desktop.domain.errors import BadRequest

    if args.merge:
        entity, into = (graph.inspect(name, view, limit=0).entity for name in args.merge)
        return graph.merge(entity.id, into.id, view)
    if not args.correct:
        return graph.reject(args.reject)
    try:
        fact_id = number(args.correct[0])
    except ValueError:
        raise BadRequest(f"{args.correct[0]!r} is not a fact's number. `hillock facts` lists them.") from None
    return graph.correct(fact_id, *args.correct[1:])
