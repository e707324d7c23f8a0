"""`hillock chat`."""

import argparse

from hillock_desktop.cli.common import Subparsers, add_view_options, open_engine, view_of


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "chat",
        help="ask in a conversation, with follow-ups and slash commands",
        description="A conversation in the terminal. /help lists the commands, and Ctrl+D leaves.",
    )
    add_view_options(parser)
    parser.add_argument(
        "--mode", choices=("strict", "balanced", "conversational"), default="strict", help="how answers are worded"
    )
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from hillock_desktop.cli.terminal import Chat

    with open_engine(args, create=True) as engine:
        Chat(engine, view_of(args)).run(args.mode)
