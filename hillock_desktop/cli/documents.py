"""`hillock documents`."""

import argparse

from hillock_desktop.cli.common import Subparsers, counted, open_engine, show, show_json, tell


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("documents", help="list the documents, with their stage and any problem")
    parser.add_argument("--scope", action="append", metavar="S", help="only this scope and what is shared")
    parser.add_argument("--json", action="store_true", help="one JSON object a line")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from hillock_desktop.domain.documents import View
    from hillock_desktop.domain.scopes import scope_name

    view = View(frozenset(map(scope_name, args.scope or ())), all_scopes=not args.scope)
    with open_engine(args) as engine:
        documents = engine.library.documents(view)
    if args.json:
        for document in documents:
            show_json(document.to_json())
        return
    if not documents:
        tell("No documents yet. Add some with `hillock ingest PATH`.")
    width = min(60, max((len(document.name) for document in documents), default=0))
    for document in documents:
        state = "failed" if document.error else document.stage.name.lower()
        pages = counted(document.pages, "page") if document.pages else ""
        scope = f"scope {document.scope}" if document.scope else ""
        show(f"{document.id:>5}  {document.name:<{width}}  {state:<7}  {pages:>11}  {scope}".rstrip())
        for remark in filter(None, (document.error, *document.warnings)):
            show(f"       {remark}")
        if document.suggested_scope:
            show(f"       It names the scope {document.suggested_scope}. `hillock move` puts it there.")
