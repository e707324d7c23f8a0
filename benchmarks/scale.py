"""Answers in a vault of 200 pages and in one of 20,000, and a cold `hillock ask`. Run: python -m benchmarks.scale

The small vault holds the `everyday` files. The large one adds the `articles` and `papers` suites over and over, with
their vectors reused and no facts. So it shows what size costs, but has fewer distinct distractors than a real one.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

from benchmarks.suites import Bench
from hillock_desktop.domain.documents import Stage, View
from hillock_desktop.engine.engine import Engine
from hillock_desktop.store import documents, passages

ROOT = Path(__file__).resolve().parents[1]
WORDS_A_PAGE = 500


def pad(engine: Engine, bench: Bench, pages: int) -> None:
    filler = []
    for suite in ("articles", "papers"):
        with bench.engine(suite) as source:
            for document in documents.listed(source.vault, View()):
                own = passages.of_document(source.vault, document.id)
                filler.append((document, own, passages.vectors(source.vault, [passage.id for passage in own])))
    words = 0
    for copy, (document, own, vectors) in enumerate(cycle(filler)):
        if words >= pages * WORDS_A_PAGE:
            return
        with engine.vault.write() as db:
            number = documents.create(db, f"{copy}-{document.name}", title=document.title, stage=int(Stage.FACTS))
            ids = passages.insert(db, number, document.title, own)
            passages.insert_vectors(db, {new: vectors[old.id] for new, old in zip(ids, own, strict=True)})
        words += sum(len(passage.text.split()) for passage in own)


def cold_seconds(vault: Path, question: str) -> float:
    started = time.perf_counter()
    subprocess.run(
        [sys.executable, ROOT / "main.py", "--vault", vault, "ask", question], check=True, capture_output=True
    )
    return time.perf_counter() - started


def report(name: str, engine: Engine, bench: Bench) -> None:
    questions = bench.scored("everyday")
    engine.models.warm_up()
    engine.vectors.warm_up(View())
    replies = [engine.ask(question["question"]) for question in questions]
    right = sum(map(bench.is_right, questions, replies))
    wrong = sum(reply.has_answer for reply in replies) - right
    times = sorted(reply.elapsed_ms for reply in replies)
    cold = sorted(cold_seconds(engine.vault.path, question["question"]) for question in questions[:9])
    print(
        f"| {name} | {statistics.median(times):.0f} | {times[int(len(times) * 0.95)]:.0f} | {right} | {wrong} "
        f"| {statistics.median(cold):.2f} | {cold[-1]:.2f} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=ROOT.parent / "shared")
    parser.add_argument("--work", type=Path, default=ROOT / ".work" / "calibration")
    parser.add_argument("--pages", type=int, default=20_000)
    args = parser.parse_args()
    print(
        "| Vault | Median, ms | p95, ms | Right | Wrong | Cold `ask`, median s | Worst of nine, s |\n"
        + "|---" * 7
        + "|"
    )
    with Bench(args.shared, args.work) as bench, tempfile.TemporaryDirectory() as folder:
        with bench.engine("everyday") as kept:
            kept.keeping.backup(Path(folder, "copy.hillock"))
        with Engine(Path(folder, "copy.hillock")) as engine:  # with models of its own, which remember nothing
            report("everyday", engine, bench)
            pad(engine, bench, args.pages)
            report(f"with {args.pages:,} more pages", engine, bench)


if __name__ == "__main__":
    main()
