"""`hillock serve` and `hillock mcp`. The servers are another front, which `launch` hands in as `start_server`."""

import argparse

from hillock_desktop.cli.common import Subparsers, open_engine, show, tell
from hillock_desktop.domain.errors import BadRequest

DEFAULT_PORT = 8457


def register(subparsers: Subparsers) -> None:
    serve = subparsers.add_parser(
        "serve",
        help="offer the vault to programs on this machine, over HTTP",
        description="Serves the memory operations and an OpenAI-compatible chat on 127.0.0.1. Every request needs a "
        "key; a vault that has none gets one, printed once.",
    )
    serve.add_argument("--port", type=int, default=DEFAULT_PORT, help=f"default {DEFAULT_PORT}; 0 takes a free one")
    keys = serve.add_mutually_exclusive_group()
    keys.add_argument("--new-key", metavar="NAME", help="print a new key and exit")
    keys.add_argument("--list-keys", action="store_true", help="list the keys and exit")
    keys.add_argument("--revoke-key", metavar="NAME", help="withdraw a key, also from a running server, and exit")
    serve.add_argument("--scope", action="append", metavar="S", help="limit the new key to this scope; may be repeated")
    serve.set_defaults(run=run_serve)

    mcp = subparsers.add_parser(
        "mcp", help="offer the vault to an assistant, as an MCP server on standard input and output"
    )
    mcp.add_argument(
        "--scope", action="append", metavar="S", help="read only this scope and what is shared, and write only to it"
    )
    mcp.add_argument("--allow-forget", action="store_true", help="let it erase memories and settle contradictions")
    mcp.add_argument("--allow-files", action="store_true", help="let it ingest any file that you can read")
    mcp.set_defaults(run=run_mcp)


def run_serve(args: argparse.Namespace) -> None:
    if args.scope and args.new_key is None:
        raise BadRequest("Scopes limit a key, not the server. Use --scope with --new-key NAME.")
    with open_engine(args, create=not args.list_keys and args.revoke_key is None) as engine:
        if args.new_key is not None:
            show(engine.keys.create(args.new_key, args.scope))
            tell("Copy the key now: the vault keeps only its hash.")
        elif args.revoke_key is not None:
            engine.keys.revoke(args.revoke_key)
            show(f"Revoked {args.revoke_key}.")
        elif args.list_keys:
            for key in engine.keys.listed():
                show(f"{key.name}  {'scope ' + ', '.join(key.scopes) if key.scopes else 'whole vault'}")
        else:
            if not engine.keys.listed():
                tell("This vault had no key, so here is one for all of it, named `default`. Copy it now:")
                print(engine.keys.create("default"), flush=True)
            args.start_server(engine, args, tell)


def run_mcp(args: argparse.Namespace) -> None:
    with open_engine(args, create=True) as engine:
        args.start_server(engine, args, tell)
