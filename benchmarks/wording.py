"""What the wording check keeps and rejects: on labelled wordings, and on those of a language model.

python -m benchmarks.wording [--gguf FILE] [--full] [--show]
"""

import argparse
import json
import re
import statistics
import time
from collections import Counter
from pathlib import Path

from hillock_desktop.answering import wording
from hillock_desktop.domain.replies import Mode
from hillock_desktop.formats.sandbox import Sandbox
from hillock_desktop.models.llm import Llm
from hillock_desktop.models.runtime import Models
from hillock_desktop.verification.wording import Evidence, check

DATA = Path(__file__).parent / "data"


def labelled(models: Models, file: Path, show: bool) -> None:
    seen, kept = Counter(), Counter()
    for line in file.read_text(encoding="utf-8").splitlines()[1:]:
        text, question, answer, faithful, fault, faulty = line.split(" | ")
        for kind, candidate in (("faithful", faithful), (fault, faulty)):
            verdict = check(models, Evidence(question, answer, text), wording.sentences_of(candidate))
            seen[kind] += 1
            kept[kind] += not verdict.fault
            if show and bool(verdict.fault) == (kind == "faithful"):
                print(f"{kind}, {verdict.fault or 'kept'}: {candidate}  <-  {text}")
    print(f"\n| {file.name} | Wordings | Kept |\n|---|---|---|")
    print("\n".join(f"| {kind} | {seen[kind]} | {kept[kind]} |" for kind in seen))


def answered_questions(suite: Path, count: int) -> list[Evidence]:
    """Each labelled answer with the sentence that holds it and shares most words with the question."""
    data = json.loads(suite.read_bytes())
    sentences = [
        s for text in data["documents"].values() for line in text.split("\n") for s in wording.sentences_of(line)
    ]
    found = []
    for case in [case for case in data["questions"] if case["kind"] == "answerable"]:
        asked, answer = words(case["question"]), case["answers"][0]
        if holding := [sentence for sentence in sentences if answer in sentence]:
            found.append(Evidence(case["question"], answer, max(holding, key=lambda s: len(asked & words(s)))))
        if len(found) == count:
            break
    return found


def words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))


def foreign_terms(text: str, evidence: Evidence) -> list[str]:
    """A second opinion that shares no code with the check: digits and mid-sentence capitals that are new."""
    terms = re.findall(r"\d+|(?<=[^.!?] )[A-Z]\w+", text)
    return [term for term in terms if term.lower().removesuffix("s") not in evidence.text.lower()]


def generated(models: Models, gguf: Path, cases: list[Evidence], show: bool) -> None:
    print("\n| Temperature | Answers | With a new name or number | Kept | Kept with one | Wording, ms | Check, ms |")
    print("|---|---|---|---|---|---|---|")
    llm = Llm(gguf, Sandbox)
    # The product samples at 0. At 1 the model invents far more, which tries the check harder.
    for temperature in (0.0, 1.0):
        counts, wording_ms, check_ms = Counter(), [], []
        for case in cases:
            start = time.perf_counter()
            text = llm.complete(wording.prompt(case, Mode.BALANCED), 120, temperature=temperature)
            worded = time.perf_counter()
            sentences = wording.sentences_of(text)[:2]
            fault = check(models, case, sentences).fault
            wording_ms.append(1000 * (worded - start))
            check_ms.append(1000 * (time.perf_counter() - worded))
            foreign = bool(foreign_terms(" ".join(sentences), case))
            counts.update(foreign=foreign, kept=not fault, leaked=foreign and not fault)
            if show:
                print(json.dumps([temperature, fault, " ".join(sentences), case.question, case.answer, case.text]))
        figures = len(cases), counts["foreign"], counts["kept"], counts["leaked"]
        times = round(statistics.median(wording_ms)), round(statistics.median(check_ms))
        print(f"| {' | '.join(map(str, (temperature, *figures, *times)))} |")
    llm.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--gguf", type=Path, help="also word answers with this model; see build/make_gguf.py")
    parser.add_argument("--full", action="store_true", help="word 200 answers instead of 15")
    parser.add_argument("--show", action="store_true", help="print the misses, and all that the model wrote")
    args = parser.parse_args()
    models = Models()
    for file in sorted(DATA.glob("wording*.txt")):
        labelled(models, file, args.show)
    if args.gguf:
        cases = answered_questions(args.shared / "eval/suites/wiki.json", 200 if args.full else 15)
        generated(models, args.gguf, cases, args.show)


if __name__ == "__main__":
    main()
