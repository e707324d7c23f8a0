"""What the graph adds: accuracy and processor time on chains, with it, without it, and by lookup alone."""

import argparse
import json
import os
import tempfile
import time
from pathlib import Path

from benchmarks.suites import load_scorer
from hillock_desktop.answering.pipeline import Answerer
from hillock_desktop.domain.documents import View
from hillock_desktop.engine.engine import Engine

SAMPLE = 20


def ways(engine: Engine) -> dict:
    found = {}
    for label, switch in (("graph", "on"), ("graph off", "off")):
        os.environ["HILLOCK_GRAPH"] = switch
        answerer = Answerer(engine.vault, engine.models, engine.vectors)
        found[label] = answerer.answer
    return found | {"lookup alone": answerer.lookup.answer}


def figures(scorer, results: list) -> str:
    answerable = [(q, reply) for q, reply in results if q["kind"] == "answerable"]
    others = [reply for q, reply in results if q["kind"] != "answerable"]
    right = sum(scorer.is_right(q, reply.to_json()) for q, reply in answerable)
    shares = (
        (right, len(answerable)),
        (sum(not reply.has_answer for reply in others), len(others)),
        (right, sum(reply.has_answer for _, reply in results)),
    )
    return " / ".join(f"{part / max(whole, 1):.2f}" for part, whole in shares)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", default=["2wiki"], help="2wiki (the default) or hotpot")
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--full", action="store_true", help=f"every question, not the first {SAMPLE}")
    parser.add_argument("--work", type=Path, help="keep the vaults in this folder, and use them again")
    args = parser.parse_args()
    scorer = load_scorer(args.shared)
    print("| Suite | Way | All | Even questions | Odd questions | Processor ms a question | By path vectors |")
    print("|---|---|---|---|---|---|---|")
    for name in args.suites:
        suite = json.loads((args.shared / "eval" / "suites" / f"{name}.json").read_text(encoding="utf-8"))
        questions = suite["questions"] if args.full else suite["questions"][:SAMPLE]
        with (
            tempfile.TemporaryDirectory() as scratch,
            Engine((args.work or Path(scratch)) / f"{name}.hillock") as engine,
        ):
            if not engine.library.documents():
                (folder := Path(scratch, name)).mkdir()
                for file, text in suite["documents"].items():
                    (folder / file).write_text(text, encoding="utf-8")
                engine.library.ingest([folder])
            engine.models.warm_up()
            for label, answer in ways(engine).items():
                started = time.process_time()
                results = [(question, answer(question["question"], View())) for question in questions]
                spent = (time.process_time() - started) * 1000 / len(results)
                proposed = sum(any(s.name == "path vectors" and s.scores for s in reply.trace) for _, reply in results)
                cells = " | ".join(figures(scorer, part) for part in (results, results[::2], results[1::2]))
                print(f"| {name} | {label} | {cells} | {spent:.0f} | {proposed} |", flush=True)


if __name__ == "__main__":
    main()
