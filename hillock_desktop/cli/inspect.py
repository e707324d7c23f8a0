"""`hillock inspect`."""

import argparse

from hillock_desktop.cli.common import Subparsers, add_view_options, open_engine, show, show_json, view_of


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("inspect", help="show an entity's facts, aliases and synapse weights")
    parser.add_argument("entity", nargs="+", metavar="ENTITY", help="a name or an alias")
    add_view_options(parser)
    parser.add_argument("--json", action="store_true", help="one JSON object")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    view = view_of(args)
    with open_engine(args) as engine:
        profile = engine.graph.inspect(" ".join(args.entity), view)
        if not args.json:
            show(profile.text)
            return
        show_json(
            {
                "id": profile.entity.id,
                "name": profile.entity.name,
                "kind": profile.entity.kind.value,
                "aliases": list(profile.aliases),
                "facts": [row.fact.to_json(engine.graph.citations(row.fact, view)) for row in profile.facts],
                "synapses": [{"entity": other.name, "weight": round(weight, 4)} for other, weight in profile.synapses],
            }
        )
