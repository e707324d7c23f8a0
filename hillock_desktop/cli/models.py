"""`hillock models`."""

import argparse
from pathlib import Path

from hillock_desktop.cli.common import Subparsers, show, tell


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("models", help="list or download the models, or carry them to an offline machine")
    parser.set_defaults(run=run_list)
    actions = parser.add_subparsers(title="actions", metavar="ACTION")
    actions.add_parser("list", help="each model with its source and licence (the default)")
    actions.add_parser("download", help="fetch what is missing or damaged; resumes").set_defaults(run=run_download)
    for name, purpose, run in (
        ("export", "copy the models to a folder", run_export),
        ("import", "install the models from such a folder", run_import),
    ):
        action = actions.add_parser(name, help=purpose)
        action.add_argument("folder", type=Path, metavar="FOLDER")
        action.set_defaults(run=run)


def run_list(_args: argparse.Namespace) -> None:
    from hillock_desktop.models import library
    from hillock_desktop.models.manifest import manifest

    missing = library.missing()
    for model in manifest().values():
        state = "missing" if model in missing else "installed"
        show(f"{model.name:11}{state:10}{model.source} ({model.licence}): {model.purpose}")
    if missing:
        tell("Run `hillock models download`, or `hillock models import FOLDER`.")


def run_download(_args: argparse.Namespace) -> None:
    from tqdm import tqdm

    from hillock_desktop.models import library

    with tqdm(unit="B", unit_scale=True, miniters=0, disable=None) as bar:
        steps: set[str] = set()

        def report(doing: str, done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)
            if doing not in steps:
                steps.add(doing)
                bar.set_description(doing)
                if bar.disable:  # no terminal to draw in
                    tell(doing)

        library.download(report)
    tell("The models are ready.")


def run_export(args: argparse.Namespace) -> None:
    from hillock_desktop.models import library

    library.export_to(args.folder)
    tell(f"On the other machine, run `hillock models import` on a copy of {args.folder}.")


def run_import(args: argparse.Namespace) -> None:
    from hillock_desktop.models import library

    library.import_from(args.folder)
    tell("The models are ready.")
