"""`hillock llm`: the language model that words answers."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Never

from hillock_desktop.cli.common import Subparsers, can_prompt, show, tell
from hillock_desktop.domain.errors import BadRequest

if TYPE_CHECKING:
    from hillock_desktop.models.download import Progress


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("llm", help="list, set up or choose the language model that words answers")
    parser.set_defaults(run=run_list)
    actions = parser.add_subparsers(title="actions", metavar="ACTION")
    actions.add_parser("list", help="the models to choose from (the default)")
    setup = actions.add_parser("setup", help="install what the balanced and conversational modes need")
    setup.set_defaults(run=run_setup)
    use = actions.add_parser("use", help="choose a model, downloading it if need be")
    use.add_argument("name", metavar="NAME", help="a name from the list, or the path of a GGUF file")
    use.set_defaults(run=run_use)
    for action in (setup, use):
        action.add_argument("--yes", action="store_true", help="agree to compile llama.cpp, without being asked")


def run_list(_args: argparse.Namespace) -> None:
    from hillock_desktop.engine import wording

    current = wording.current()
    for model in wording.choices():
        show(f"{'*' if model == current else ' '} {model.label}" + (f"\n    {model.note}" if model.note else ""))
    if wording.missing():
        tell("Not set up yet. Run `hillock llm setup`, or `hillock llm use NAME` with a name or a GGUF file.")


def run_setup(args: argparse.Namespace) -> None:
    from hillock_desktop.engine import wording

    if not offer_setup(agreed=args.yes) or not (model := wording.current()):
        raise BadRequest("Nothing was compiled or downloaded. To agree, run `hillock llm setup --yes`.")
    show(f"The balanced and conversational modes use {model.label}.")


def run_use(args: argparse.Namespace) -> None:
    from hillock_desktop.engine import wording

    with progress_bars() as progress:
        wording.choose(args.name, progress)
    run_setup(args)


def offer_setup(*, agreed: bool = False) -> bool:
    """Whether a language model is ready afterwards. Without a terminal to ask in, nothing is set up."""
    from hillock_desktop.engine import wording

    if (offer := wording.missing()) is None:
        return True
    if not agreed and can_prompt():
        print(f"{offer} Go ahead? [y/N] ", end="", file=sys.stderr, flush=True)
        agreed = sys.stdin.readline().strip().lower() in ("y", "yes")
    if agreed:
        with progress_bars() as progress:
            wording.set_up(progress)
    return agreed


@contextmanager
def progress_bars() -> Iterator[Progress]:
    from tqdm import tqdm

    bars: dict[str, tqdm[Never]] = {}

    def report(doing: str, done: int, total: int) -> None:
        if doing not in bars:
            shape = None if total else "{desc}: {elapsed}"
            bars[doing] = tqdm(
                desc=doing, total=total, unit="B", unit_scale=True, bar_format=shape, miniters=0, disable=None
            )
        bars[doing].update(done - bars[doing].n)

    try:
        yield report
    finally:
        for bar in bars.values():
            bar.close()
