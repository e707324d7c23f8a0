"""`hillock recall`, `prime` and `subscribe`."""

import argparse
import sys

from hillock_desktop.cli.common import Subparsers, add_view_options, open_engine, view_of
from hillock_desktop.cli.memory_output import show_recalled
from hillock_desktop.domain.errors import BadRequest


def register(subparsers: Subparsers) -> None:
    recall = subparsers.add_parser("recall", help="find memories by meaning, time, cause or analogy")
    recall.add_argument("cue", metavar="CUE", help="text, or the id of a memory to start from")
    strategies = ("similarity", "temporal", "causal", "analogical")
    recall.add_argument("--strategy", choices=strategies, default=strategies[0], help="default: similarity")
    recall.add_argument("--depth", type=int, metavar="N", help="how many causes or links to follow (default: 3)")
    recall.add_argument(
        "--weights", metavar="R,T,I,F", help="of relevance, recency, importance and reinforcement (default: 5,2,2,1)"
    )
    add_view_options(recall)
    _add_output_options(recall, 10)
    recall.set_defaults(run=run_recall)

    prime = subparsers.add_parser("prime", help="a scope's recent and relevant memories, for starting work")
    prime.add_argument("scope", nargs="*", metavar="SCOPE", help="default: shared knowledge")
    prime.add_argument("--about", metavar="TEXT", help="the work at hand (default: whatever the recent ones are about)")
    _add_output_options(prime, 10)
    prime.set_defaults(run=run_prime, all_scopes=False, as_of=None)

    subscribe = subparsers.add_parser("subscribe", help="print related memories as lines arrive on standard input")
    add_view_options(subscribe)
    _add_output_options(subscribe, 5)
    subscribe.set_defaults(run=run_subscribe)


def _add_output_options(parser: argparse.ArgumentParser, count: int) -> None:
    parser.add_argument(
        "-k", "--limit", type=int, default=count, metavar="N", help=f"at most this many (default: {count})"
    )
    parser.add_argument("--json", action="store_true", help="one JSON object a line")


def run_recall(args: argparse.Namespace) -> None:
    from hillock_desktop.domain.memories import DEFAULT_DEPTH, Strategy, Weights

    try:
        relevance, recency, importance, reinforcement = map(float, (args.weights or "5,2,2,1").split(","))
    except ValueError:
        raise BadRequest("--weights takes four numbers, such as 5,2,2,1.") from None
    weights = Weights(relevance, recency, importance, reinforcement)
    depth = DEFAULT_DEPTH if args.depth is None else args.depth
    with open_engine(args) as engine:
        found = engine.memory.recall(
            args.cue, view_of(args), Strategy(args.strategy), args.limit, weights=weights, depth=depth
        )
        hint = "" if args.scope or args.all_scopes else " Without --scope, only shared knowledge is searched."
        show_recalled(found, args.json, f"Nothing comes to mind.{hint}")


def run_prime(args: argparse.Namespace) -> None:
    with open_engine(args) as engine:
        found = engine.memory.prime(view_of(args), args.about, args.limit)
        show_recalled(found, args.json, "There is nothing in that scope yet. Check its spelling.")


def run_subscribe(args: argparse.Namespace) -> None:
    with open_engine(args) as engine:
        subscription = engine.memory.subscribe(view_of(args), k=args.limit)
        while line := sys.stdin.buffer.readline(1 << 16):
            show_recalled(subscription.feed(line.decode(errors="replace")), args.json)
            sys.stdout.flush()
