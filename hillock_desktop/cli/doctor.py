"""`hillock doctor`."""

import argparse

from hillock_desktop.cli.common import Subparsers, open_engine, show


def register(subparsers: Subparsers) -> None:
    subparsers.add_parser("doctor", help="check the vault, the models and the algebra").set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from hillock_desktop.engine.doctor import checks

    healthy = True
    with open_engine(args) as engine:
        for name, problem in checks(engine):
            show(f"FAILED  {name}: {problem}" if problem else f"ok      {name}")
            healthy &= not problem
    return 0 if healthy else 1
