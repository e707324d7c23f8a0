"""What the HYDRA gate refuses by itself, and how fast. Run: python -m benchmarks.gate"""

import argparse
import statistics
import time
from pathlib import Path

from benchmarks.suites import OWN, Bench
from hillock_desktop.answering.finder import GATE, Finder
from hillock_desktop.domain.documents import View
from hillock_desktop.domain.questions import tidied
from hillock_desktop.hdc import hydra
from hillock_desktop.hdc.algebra import from_blob
from hillock_desktop.hdc.encoding import COMPACT_WORDS
from hillock_desktop.retrieval.encoding import encode
from hillock_desktop.store import passages

ROOT = Path(__file__).resolve().parents[1]


def median_ms(work, repeats: int = 50) -> float:
    def once() -> float:
        started = time.perf_counter()
        work()
        return (time.perf_counter() - started) * 1000

    return statistics.median(once() for _ in range(repeats))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=ROOT.parent / "shared")
    parser.add_argument("--work", type=Path, default=ROOT / ".work" / "calibration")
    args = parser.parse_args()
    off_topic = (OWN / "offtopic.txt").read_text(encoding="utf-8").splitlines()
    print("| Suite | Answerable refused | Off-topic refused | Such a refusal, median ms |\n|---|---|---|---|")
    with Bench(args.shared, args.work) as bench:
        for suite in ("wiki", "office", "everyday"):
            with bench.engine(suite) as engine:
                finder = Finder(engine.vault, engine.models, engine.vectors)
                answerable = [q["question"] for q in bench.scored(suite) if q["kind"] == "answerable"]
                lost, refused = (
                    [text for text in texts if not finder.gather(tidied(text), View()).passed_gate]
                    for texts in (answerable, off_topic)
                )
                took = statistics.median(engine.ask(text).elapsed_ms for text in refused)
                shares = f"{len(lost) / len(answerable):.1%} | {len(refused) / len(off_topic):.0%}"
                print(f"| {suite} | {shares} | {took:.1f} |")
                stored = passages.vectors(engine.vault, range(1, 1200)).values()
        codes = [from_blob(both.words, COMPACT_WORDS) for both in stored if both.words][:1000]
        question = encode(bench.models, "How many days does the tenant have to repair storm damage?").word_vectors
        for kind, candidates in (("facts of 5 words", [own[:5] for own in codes]), ("whole passages", codes)):
            took = median_ms(lambda candidates=candidates: hydra.match(question, candidates).gate_score(GATE))
            print(f"\nHYDRA over {len(candidates):,} {kind}: {took:.2f} ms")


if __name__ == "__main__":
    main()
