"""`hillock forget`."""

import argparse

from hillock_desktop.cli.common import Subparsers, can_prompt, counted, open_engine, show, tell, view_of
from hillock_desktop.domain.errors import BadRequest, Cancelled


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "forget",
        help="erase a document, a note, a scope or what is old",
        description="Erases from the vault for good, with every version and all that was derived from it. "
        "--scope alone erases that whole scope; with another option it only says where to look.",
    )
    what = parser.add_mutually_exclusive_group()
    what.add_argument("--document", action="append", metavar="NAME", help="a file, by its name, path or number")
    what.add_argument("--id", action="append", metavar="ID", help="a note or an insight, such as n12 or i6")
    what.add_argument(
        "--older-than",
        metavar="AGE",
        help="notes and files older than 90d, 6w, 18mo, 2y or a date; shared ones unless a scope is given",
    )
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--scope", action="append", default=[], metavar="S", help="may be repeated")
    where.add_argument("--all-scopes", action="store_true", help="with --older-than: in every scope")
    parser.add_argument("--yes", action="store_true", help="do not ask before erasing by scope or age")
    parser.set_defaults(run=run, as_of=None)


def run(args: argparse.Namespace) -> None:
    from hillock_desktop.domain import dates
    from hillock_desktop.domain.documents import SHARED, View
    from hillock_desktop.domain.memories import MemoryId

    view = view_of(args) if args.scope else View(all_scopes=True)
    if SHARED in view.scopes or not (args.document or args.id or args.older_than is not None or args.scope):
        raise BadRequest("Say what to forget: --document NAME, --id ID, --scope S or --older-than AGE.")
    with open_engine(args) as engine:
        if args.document:
            show(engine.library.forget([engine.library.named(name, view).id for name in args.document]))
        elif args.id:
            show(engine.memory.forget(map(MemoryId.parse, args.id), view))
        else:
            before = None if args.older_than is None else dates.cutoff(args.older_than)
            if not (ids := engine.memory.matching(None if args.all_scopes else view.scopes or [SHARED], before)):
                tell("Nothing matches, so nothing was erased.")
                return
            if not args.yes and can_prompt():
                tell(f"This erases {counted(len(ids), 'item')}, notes and files alike, for good. Go on? [y/N]")
                if input().strip().lower() not in ("y", "yes"):
                    raise Cancelled("Nothing was erased.")
            show(engine.library.forget(ids))
