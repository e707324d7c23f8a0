"""`hillock forget`."""

import argparse

from hillock_desktop.cli.common import Subparsers, open_engine, show


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("forget", help="erase a document from the vault")
    parser.add_argument("--document", action="append", required=True, metavar="NAME", help="its name, path or number")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    with open_engine(args) as engine:
        show(engine.library.forget([engine.library.named(name).id for name in args.document]))
