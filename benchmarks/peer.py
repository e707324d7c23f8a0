"""Hillock and Haystack side by side, through their command lines. Prints the tables of docs/benchmarks.md.

Run: python -m benchmarks.peer --peer-python PYTHON [SUITE...]
PYTHON belongs to an environment with what shared/eval/peer_haystack.py needs. Without it only Hillock runs.
"""

import argparse
import json
import sys
from pathlib import Path

import numpy as np

from benchmarks.suites import load_scorer, suite_path

ROOT = Path(__file__).resolve().parents[1]
COMPARED = ("everyday", "wiki", "articles", "papers")
OTHERS = ("2wiki", "hotpot", "yesno", "pitfalls", "aside")


def measure(scorer, path: Path, command: list[str]) -> dict:
    """The scorer's figures, with the outcome of each question of the same run."""
    run, outcomes = scorer.run, []

    def recorded(command, suite, questions):
        result = run(command, suite, questions)
        for question, reply in zip(questions, result[2], strict=True):
            given = reply["status"] in ("answered", "conflict")
            right = given and question["kind"] == "answerable" and scorer.is_right(question, reply)
            outcomes.append({"given": given, "right": right, "topic": question.get("topic"), "reply": reply})
        return result

    scorer.run = recorded
    try:
        return scorer.score(path, command, False, False) | {"outcomes": outcomes}
    finally:
        scorer.run = run


def counts(result: dict) -> tuple[int, int]:
    right = sum(outcome["right"] for outcome in result["outcomes"])
    return right, sum(outcome["given"] for outcome in result["outcomes"]) - right


def print_tables(results: dict[str, dict[str, dict]]) -> None:
    figures = ("right", "blocked", "precision", "grounded", "found", "page")
    print(f"| Suite | System | {' | '.join(figures)} | right answers | wrong answers |\n" + "|---" * 10 + "|")
    for suite, systems in results.items():
        for system, result in systems.items():
            cells = ["" if result[name] is None else f"{result[name]:.2f}" for name in figures]
            print("|", " | ".join(map(str, (suite, system, *cells, *counts(result)))), "|")
    times = ("p50_ms", "p95_ms", "ingest_s")
    print(
        "\n| Suite | Median, ms | Peer | Ratio | p95, ms | Peer | Ratio | Ingest, s | Peer | Ratio |\n"
        + "|---" * 10
        + "|"
    )
    for suite, systems in results.items():
        ours, theirs = systems["Hillock"], systems.get("Haystack")
        cells = [f"{ours[t]} | {theirs[t]} | {theirs[t] / ours[t]:.1f}" if theirs else f"{ours[t]} | |" for t in times]
        print("|", " | ".join((suite, *cells)), "|")


def plot(results: dict[str, dict[str, dict]], target: Path) -> None:
    from matplotlib.figure import Figure

    def given(system: str) -> list[dict]:
        runs = [results[suite][system] for suite in COMPARED if system in results.get(suite, {})]
        return [outcome for run in runs for outcome in run["outcomes"] if outcome["given"]]

    ours = sorted(given("Hillock"), key=lambda outcome: -outcome["reply"]["confidence"])
    right = np.array([outcome["right"] for outcome in ours])
    confidence = np.array([outcome["reply"]["confidence"] for outcome in ours])
    figure = Figure(figsize=(9, 3.6), layout="constrained")
    errors, reliability = figure.subplots(1, 2)
    errors.plot(np.arange(1, len(ours) + 1), np.cumsum(~right), label="Hillock, most confident first")
    if theirs := given("Haystack"):
        errors.plot(len(theirs), sum(not outcome["right"] for outcome in theirs), "o", label="Haystack")
    errors.set(xlabel="Answers given", ylabel="Wrong answers")
    errors.legend()
    bins = np.array_split(np.arange(len(ours)), 6)
    reliability.plot([0.5, 1], [0.5, 1], ":", color="grey")
    reliability.plot([confidence[own].mean() for own in bins], [right[own].mean() for own in bins], "o-")
    reliability.set(xlabel="Stated confidence (six equal bins)", ylabel="Share that is right")
    figure.savefig(target, dpi=100)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", default=COMPARED + OTHERS)
    parser.add_argument("--shared", type=Path, default=ROOT.parent / "shared")
    parser.add_argument("--peer-python")
    parser.add_argument("--plot", type=Path, default=ROOT / "docs" / "images" / "answers.png")
    args = parser.parse_args()
    scorer, results = load_scorer(args.shared), {}
    (ROOT / ".work").mkdir(exist_ok=True)
    for suite in args.suites:
        commands = {"Hillock": [sys.executable, str(ROOT / "main.py")]}
        if args.peer_python and suite in COMPARED:
            commands["Haystack"] = [args.peer_python, str(args.shared / "eval" / "peer_haystack.py")]
        path = suite_path(args.shared, suite)
        results[suite] = {system: measure(scorer, path, command) for system, command in commands.items()}
        (ROOT / ".work" / f"peer-{suite}.json").write_text(json.dumps(results[suite]))
    print_tables(results)
    if args.peer_python:
        plot(results, args.plot)


if __name__ == "__main__":
    main()
