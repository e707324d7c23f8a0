"""`hillock ingest`."""

from __future__ import annotations

import argparse
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from hillock_desktop.cli.common import (
    Subparsers,
    can_prompt,
    counted,
    open_engine,
    prompt_secret,
    read_secret,
    show,
    tell,
)

if TYPE_CHECKING:
    from hillock_desktop.domain.documents import Document
    from hillock_desktop.domain.ingesting import Outcome


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "ingest",
        help="add files and folders",
        description="Adds files and folders. An unchanged file is left alone, a changed one replaces its old version, "
        "and an interrupted one goes on from where it was. One bad file stops no other, and makes the exit status 1.",
    )
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a file, or a folder with all that is in it")
    parser.add_argument("--scope", default="", metavar="S", help="the client, project or case (default: shared)")
    parser.add_argument(
        "--until", choices=("text", "vectors", "facts"), default="facts", help="the last stage to run (default: facts)"
    )
    parser.add_argument("--password-file", type=Path, metavar="FILE", help="read locked files' password from this file")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from hillock_desktop.cli.progress import progress_line
    from hillock_desktop.domain.documents import Stage

    password = read_secret(args.password_file) if args.password_file else None
    with open_engine(args, create=True) as engine:

        def ingest(paths: list[str], password: str | None) -> list[Outcome]:
            with progress_line(engine.events):
                return engine.library.ingest(paths, args.scope, Stage[args.until.upper()], password)

        outcomes = ingest(args.paths, password)
        for number, outcome in enumerate(outcomes):
            while can_prompt() and (document := outcomes[number].document) and document.needs_password:
                if not (typed := prompt_secret(f"Password of {document.name!r} (Enter skips it): ")):
                    break
                (again,) = ingest([outcome.path], typed)
                outcomes[number] = again
        status = report(outcomes)
        _point_out_copies(outcomes, engine.library.documents())
    return status


def _point_out_copies(outcomes: list[Outcome], documents: list[Document]) -> None:
    """One file under two scopes is two documents, which someone who meant to move it would not expect."""
    added = {outcome.path: outcome.lineage for outcome in outcomes if outcome.change == "added"}
    for other in documents:
        if added.get(other.path, other.lineage) != other.lineage:
            where = f"in scope {other.scope}" if other.scope else "shared with every scope"
            tell(f"{other.name}: it is also {where}, as #{other.id}. `hillock forget --document` erases either.")


def report(outcomes: list[Outcome]) -> int:
    from hillock_desktop.domain.ingesting import Change
    from hillock_desktop.engine.library import notices

    for outcome in outcomes:
        document = outcome.document
        if outcome.error:
            remedy = " Use --password-file." if document and document.needs_password and not can_prompt() else ""
            tell(f"hillock: {outcome.path}: {outcome.error}{remedy}")
        elif document:
            pages = f", {counted(document.pages, 'page')}" if document.pages else ""
            scope = f", scope {document.scope}" if document.scope else ""
            show(f"{outcome.change:<9}  {document.name}{pages}{scope}")
            for warning in document.warnings if outcome.change is not Change.UNCHANGED else ():
                tell(f"{document.name}: {warning}")
            if document.suggested_scope:
                hint = document.suggested_scope
                tell(f"{document.name}: it names the scope {hint}, but is shared. `hillock move` puts it there.")
    for notice in notices([outcome for outcome in outcomes if outcome.change is Change.SKIPPED]):
        tell(notice.text)
    counts = Counter(outcome.change for outcome in outcomes)
    if len(outcomes) > 1:
        tell(", ".join(f"{counts[change]:,} {change}" for change in Change if counts[change]) + ".")
    return int(counts[Change.FAILED] > 0 or counts[Change.SKIPPED] == len(outcomes) > 0)
