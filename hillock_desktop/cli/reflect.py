"""`hillock reflect` and `review`."""

import argparse

from hillock_desktop.cli.common import (
    Subparsers,
    add_view_options,
    counted,
    open_engine,
    show,
    show_json,
    tell,
    view_of,
)
from hillock_desktop.cli.memory_output import show_contradiction, show_memory
from hillock_desktop.domain.errors import BadRequest


def register(subparsers: Subparsers) -> None:
    reflect = subparsers.add_parser(
        "reflect",
        help="derive insights and find contradictions",
        description="Works through what is new, then prints every insight and open contradiction. Each scope is taken "
        "by itself; only --all-scopes lets an insight or a contradiction span several.",
    )
    group = reflect.add_mutually_exclusive_group()
    group.add_argument("--scope", action="append", default=[], metavar="S", help="also this scope; may be repeated")
    group.add_argument("--all-scopes", action="store_true", help="across all scopes")
    reflect.add_argument("--json", action="store_true", help="print one JSON object")
    reflect.set_defaults(run=run_reflect, as_of=None)

    review = subparsers.add_parser("review", help="list the contradictions that reflection found, or settle one")
    review.add_argument("number", nargs="?", type=int, metavar="NUMBER", help="the contradiction to settle")
    decision = review.add_mutually_exclusive_group()
    decision.add_argument("--keep", choices=("first", "second", "both"), help="a side that is not kept was never true")
    decision.add_argument("--superseded", choices=("first", "second"), help="this side held once, and no longer does")
    add_view_options(review)
    review.add_argument("--json", action="store_true", help="one JSON object a line")
    review.set_defaults(run=run_review)


def run_reflect(args: argparse.Namespace) -> None:
    from tqdm import tqdm

    from hillock_desktop.domain.documents import SHARED
    from hillock_desktop.domain.memories import Reflection

    view = view_of(args)
    with (
        open_engine(args) as engine,
        tqdm(desc="Reflecting", unit=" memories", leave=False, disable=None, delay=1) as bar,
    ):

        def advance(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        added = engine.memory.reflect(None if view.all_scopes else sorted(view.scopes | {SHARED}), progress=advance)
        known = Reflection(tuple(engine.memory.insights(view)), tuple(engine.memory.contradictions(view)))
    if args.json:
        show_json(known.to_json())
        return
    for insight in known.insights:
        show_memory(insight)
    for contradiction in known.contradictions:
        show_contradiction(contradiction)
    advice = " `hillock review NUMBER --keep first` settles one." if known.contradictions else ""
    new = counted(len(added.insights), "new insight"), counted(len(added.contradictions), "new contradiction")
    tell(f"{', '.join(new)}.{advice}")


def run_review(args: argparse.Namespace) -> None:
    from hillock_desktop.domain.documents import View
    from hillock_desktop.domain.memories import Resolution

    if (args.number is None) != (not args.keep and not args.superseded):
        raise BadRequest("To settle a contradiction, give its number and --keep or --superseded.")
    with open_engine(args) as engine:
        if args.number is not None:
            resolution = Resolution(f"keep_{args.keep}" if args.keep else f"{args.superseded}_superseded")
            engine.memory.resolve(args.number, resolution, View(all_scopes=True))
            show(f"Settled contradiction {args.number}.")
            return
        found = engine.memory.contradictions(view_of(args))
    if not found:
        tell("Nothing waits for review. `hillock reflect` looks for contradictions.")
    for contradiction in found:
        if args.json:
            show_json(contradiction.to_json())
        else:
            show_contradiction(contradiction)
