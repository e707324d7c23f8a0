"""`hillock move`."""

import argparse

from hillock_desktop.cli.common import Subparsers, open_engine, show


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "move",
        help="move documents to another scope",
        description="Moves documents to another scope. Their later versions follow them there.",
    )
    parser.add_argument("names", nargs="+", metavar="NAME", help="a document's name, path or number")
    target = parser.add_mutually_exclusive_group(required=True)
    target.add_argument("--to", metavar="S", help="the scope")
    target.add_argument("--shared", action="store_true", help="no scope: every scope sees them")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from hillock_desktop.domain.errors import BadRequest
    from hillock_desktop.domain.scopes import scope_name

    scope = scope_name(args.to or "")
    if not scope and not args.shared:
        raise BadRequest("The scope is empty. Name one, or use --shared.")
    with open_engine(args) as engine:
        documents = [engine.library.named(name) for name in args.names]
        engine.library.move([document.id for document in documents], scope)
    for document in documents:
        show(f"{document.name} is now {f'in scope {scope}' if scope else 'shared'}.")
