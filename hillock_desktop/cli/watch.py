"""`hillock watch`."""

from __future__ import annotations

import argparse
import sys
import time
from typing import TYPE_CHECKING

from hillock_desktop.cli.common import Subparsers, open_engine, show, tell
from hillock_desktop.domain.errors import BadRequest

if TYPE_CHECKING:
    from hillock_desktop.engine.engine import Engine


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "watch",
        help="keep the vault in step with folders",
        description="Keeps the vault in step with folders: additions, edits, renames and deletions follow, while the "
        "window or `watch run` is open and when either starts. An unplugged drive deletes nothing.",
    )
    actions = parser.add_subparsers(title="actions", dest="action", metavar="ACTION", required=True)
    action = actions.add_parser("add", help="watch a folder, and add its files now")
    action.add_argument("folder", metavar="FOLDER")
    action.add_argument("--scope", default="", metavar="S", help="the scope of its files (default: shared)")
    action.set_defaults(run=add)
    action = actions.add_parser("remove", help="stop watching a folder; its documents stay")
    action.add_argument("folder", metavar="FOLDER")
    action.set_defaults(run=remove)
    actions.add_parser("list", help="list the watched folders").set_defaults(run=list_folders)
    action = actions.add_parser("run", help="follow the watched folders until Ctrl+C")
    action.add_argument("--once", action="store_true", help="catch up, then exit")
    action.set_defaults(run=run)


def add(args: argparse.Namespace) -> int:
    with open_engine(args, create=True) as engine:
        engine.watching.add(args.folder, args.scope)
        return _follow(engine, once=True)


def remove(args: argparse.Namespace) -> None:
    with open_engine(args) as engine:
        engine.watching.remove(args.folder)
    show(f"{args.folder} is no longer watched. Its documents stay.")


def list_folders(args: argparse.Namespace) -> None:
    with open_engine(args) as engine:
        for path, scope in engine.watching.folders().items():
            show(f"{path}  scope {scope}" if scope else path)


def run(args: argparse.Namespace) -> int:
    with open_engine(args) as engine:
        if not engine.watching.folders():
            raise BadRequest("No folder is watched. Add one with `hillock watch add FOLDER`.")
        return _follow(engine, args.once)


def _follow(engine: Engine, once: bool) -> int:
    from hillock_desktop.cli.ingest import report
    from hillock_desktop.cli.progress import progress_line
    from hillock_desktop.domain.events import Notice
    from hillock_desktop.domain.ingesting import Change

    # Failures are left to the report.
    engine.events.subscribe(
        lambda event: tell(event.text) if isinstance(event, Notice) and not event.is_error else None
    )
    engine.library.resume()
    if not once:
        tell("Watching. Ctrl+C stops.")
    while True:
        if outcomes := engine.watching.sync():
            with progress_line(engine.events):
                outcomes = engine.library.conclude(outcomes)
        status = report([outcome for outcome in outcomes if outcome.change is not Change.UNCHANGED])
        if once:
            engine.library.wait()
            return status
        sys.stdout.flush()
        time.sleep(engine.watching.pause)
