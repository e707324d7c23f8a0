"""Scores each recall strategy and reflection on 30 cases. All notes of all recall cases share one vault.

python -m benchmarks.memory_quality [--only causal] [--show]
"""

import argparse
import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from hillock_desktop import Hillock
from hillock_desktop.domain.memories import Weights

CASES = Path(__file__).parent / "memory_cases"
# How many results a strategy gets. The causal cue's own note takes one place; temporal gets as many as are wanted.
PLACES = {"similarity": 3, "temporal": 0, "causal": 4, "analogical": 1}


def load(name: str) -> dict[str, Any]:
    cases: dict[str, Any] = json.loads((CASES / f"{name}.json").read_text(encoding="utf-8"))
    return cases


@contextmanager
def fresh_vault() -> Iterator[Hillock]:
    with tempfile.TemporaryDirectory() as folder, Hillock(Path(folder, "vault.hillock")) as hillock:
        yield hillock


def fill(hillock: Hillock) -> int:
    notes = list(load("temporal")["notes"])
    for name in ("similarity", "causal", "analogical"):
        for case in load(name)["cases"]:
            own = [*filter(None, [case.get("start")]), *case["wanted"]]
            if case.get("linked"):
                cause: list[str] = []
                for text in reversed(own):
                    cause = [str(hillock.remember(text, caused_by=cause).id)]
            notes += case["distractors"] + ([] if case.get("linked") else own)
    for text in notes:
        hillock.remember(text)
    return len(notes) + 3 * sum(bool(case.get("linked")) for case in load("causal")["cases"])


def score_recall(hillock: Hillock, name: str, strategy: str, show: bool) -> int:
    right = 0
    for case in load(name)["cases"]:
        wanted = case["wanted"]
        # Reinforcement is off, or one case's recalls would change the next one's order.
        found = hillock.recall(case["cue"], strategy, PLACES[name] or len(wanted), weights=Weights(reinforcement=0))
        texts = [one.memory.text for one in found]
        is_right = texts == wanted if name == "temporal" else set(wanted) <= set(texts)
        right += is_right
        if show and not is_right and strategy == name:
            print(f"{name}: {case['cue']}\n  wanted {wanted}\n  got    {texts}")
    return right


def score_reflection(show: bool) -> Iterator[str]:
    cases = load("reflection")
    with fresh_vault() as hillock:
        groups = [{hillock.remember(text).id for text in case["notes"]} for case in cases["insights"]]
        pairs = [{hillock.remember(text).id for text in case["notes"]} for case in cases["contradictions"]]
        found = hillock.reflect()
    made = [(insight.text, set(insight.sources)) for insight in found.insights]
    listed = [{one.first.memory.id, one.second.memory.id} for one in found.contradictions]
    outcomes = {
        "insights": [
            (bool(case["word"]), any(ids == group and (case["word"] or "") in text for text, ids in made), case)
            for case, group in zip(cases["insights"], groups, strict=True)
        ],
        "contradictions": [
            (case["contradict"], pair in listed, case)
            for case, pair in zip(cases["contradictions"], pairs, strict=True)
        ],
    }
    strays = {
        "insights": sum(ids not in groups for _, ids in made),
        "contradictions": sum(p not in pairs for p in listed),
    }
    if show:
        print(*(f"insight: {text}" for text, _ in made), sep="\n")
        print(*(f"contradiction: {one.first.quote} / {one.second.quote}" for one in found.contradictions), sep="\n")
    for name, results in outcomes.items():
        if show:
            print(*(f"missed in {name}: {case}" for due, got, case in results if due != got), sep="\n")
        due, none = ([got for is_due, got, _ in results if is_due == side] for side in (True, False))
        yield f"| {name} | {sum(due)} of {len(due)} | {sum(none)} of {len(none)} | {strays[name]} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=[*PLACES, "reflection"])
    parser.add_argument("--show", action="store_true", help="print the misses")
    args = parser.parse_args()
    if names := [name for name in PLACES if name in (args.only or PLACES)]:
        with fresh_vault() as hillock:
            count = fill(hillock)
            scores = {
                name: [score_recall(hillock, name, way, args.show) for way in (name, "similarity")] for name in names
            }
        rows = [f"| {name} | {own} | {plain} |" for name, (own, plain) in scores.items()]
        print(
            f"| Cases (30 each, among {count} notes) | Right, own strategy | Right, similarity |\n|---|---|---|",
            *rows,
            sep="\n",
        )
    if "reflection" in (args.only or ["reflection"]):
        rows = list(score_reflection(args.show))
        print("\n| Reflection | Found where due | Raised where not due | Others |\n|---|---|---|---|", *rows, sep="\n")


if __name__ == "__main__":
    main()
