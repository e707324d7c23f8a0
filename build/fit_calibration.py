"""Fit resources/calibration.json, which turns an answer's signals into the probability that it is right.

Run: python build/fit_calibration.py [--shared ../shared] [--work .work/calibration] [STAGE...]

It uses only questions that are never scored: those after each public suite's sample, and the project's own
`fit` and `office`. The work folder keeps the vaults and every model output, so a second run takes a minute.
It prints, for each stage, the log loss under five-fold cross-validation and with each suite left out whole.
"""

import argparse
import json
import sys
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from benchmarks.suites import Bench  # noqa: E402
from hillock_desktop.answering.composing import Composer  # noqa: E402
from hillock_desktop.answering.finder import Finder  # noqa: E402
from hillock_desktop.answering.objections import objection  # noqa: E402
from hillock_desktop.domain.documents import View  # noqa: E402
from hillock_desktop.domain.questions import Wants, tidied  # noqa: E402
from hillock_desktop.verification import verifier  # noqa: E402
from hillock_desktop.verification.calibration import Estimator, estimators  # noqa: E402

# How many questions to take of each suite, and the weight of each. Real use looks most like the last two, and
# only wiki has trick questions.
SUITES = {
    "wiki": (800, 2),
    "articles": (400, 1),
    "papers": (300, 0.7),
    "yesno": (400, 1),
    "fit": (400, 3),
    "office": (400, 3),
}
STAGES = ("read", "judged", "verdict")
RIDGE = 40
# Signals that may only lower a confidence, or only raise it. Left free, some take the opposite sign from a quirk of one
# suite: trick questions, for one, repeat the passage's words more faithfully than honest ones do.
AGAINST = """absent rarest_absent unknown_words farthest_absent absent_distance names_absent numbers_absent
    names_elsewhere other_year negation_asked type_mismatch lower_case_name money_mismatch counted_absent echo behind
    retrieval_behind judge_unanswerable rival silent sentence_silent hedged percent_mismatch head_absent
    head_distance contradicted verb_absent verb_distance one_word_swapped opposite_prefix is_heading
    ban_against""".split()  # noqa: SIM905
FOR = """rerank ahead bm25 cosine max_sim covered sentence_covered near_covered beside_covered sentence_rerank margin
    share is_picked_cell label_asked label_fit judge_agrees judge_answer seconded lead sentence_lead entailed""".split()  # noqa: SIM905


def attempts(finder: Finder, text: str, stage: str) -> list[verifier.Attempt]:
    """What the stage would be asked about. `read` sees every passage that could be read, `judged` its real share."""
    inquiry = finder.gather(tidied(text), View())
    near = [
        each for each in inquiry.candidates[: verifier.PASSAGES_READ] if each.signals["behind"] < verifier.RERANK_REACH
    ]
    if (inquiry.question.wants is Wants.YES_NO) != (stage == "verdict"):
        return []
    if stage == "verdict":
        return [attempt for each in near[: verifier.VERDICT_PASSAGES] for attempt in finder.verifier.verdicts(each)]
    read = sorted(filter(None, map(finder.verifier.read, near)), key=lambda attempt: -attempt.confidence)
    if stage == "read":
        return read
    worthy = [attempt for attempt in read[:2] if attempt.confidence >= verifier.HOPELESS / 3]
    return [judged for one in worthy for judged in finder.verifier.judge(one, [o for o in read if o is not one])]


def collect(bench: Bench, stage: str) -> list[dict]:
    rows = []
    for suite, (count, weight) in SUITES.items():
        with bench.engine(suite) as engine:
            finder, composer = Finder(engine.vault, engine.models, engine.vectors), Composer(engine.vault)
            for number, question in enumerate(bench.spare(suite)[:count]):
                if (question["answers"] in (["yes"], ["no"]) or suite == "yesno") and stage != "verdict":
                    continue
                for attempt in attempts(finder, question["question"], stage):
                    if objection(engine.vault, engine.models, attempt):
                        continue
                    right = bench.is_right(question, composer.reply(attempt))
                    rows.append(
                        {"suite": suite, "question": number, "weight": weight, "right": right, **attempt.signals}
                    )
    return rows


def fit(values: np.ndarray, right: np.ndarray, weights: np.ndarray) -> dict[str, np.ndarray]:
    """Ridge logistic regression by Newton's method. A small neural network did no better under cross-validation."""
    mean = values.mean(axis=0)
    scale = np.maximum(values.std(axis=0), 0.2 * (np.ptp(values, axis=0) >= 1) + 1e-3)  # rare flags are not blown up
    x = np.c_[(values - mean) / scale, np.ones(len(values))]
    ridge = np.r_[np.full(len(mean), RIDGE), 1e-3]
    fitted = np.zeros(x.shape[1])
    for _ in range(12):
        p = 1 / (1 + np.exp(-x @ fitted))
        slope = x.T @ (weights * (p - right)) + ridge * fitted
        fitted -= np.linalg.solve((x.T * (weights * p * (1 - p))) @ x + np.diag(ridge), slope)
    linear = fitted[:-1] / scale
    return {"weights": linear, "bias": fitted[-1] - linear @ mean}


def fit_rows(rows: list[dict]) -> dict:
    names = [name for name in rows[0] if name not in ("suite", "question", "weight", "right")]
    columns = {name: np.array([row[name] for row in rows], dtype=float) for name in (*names, "right", "weight")}
    while True:
        values = np.column_stack([columns[name] for name in names])
        fitted = fit(values, columns["right"], columns["weight"])
        direction = np.array([(name in FOR) - (name in AGAINST) for name in names])
        agreement = fitted["weights"] * values.std(axis=0) * direction
        if agreement.min() >= 0:
            break
        del names[agreement.argmin()]
    return {"bias": round(fitted["bias"], 4), "weights": dict(zip(names, fitted["weights"].round(4), strict=True))}


def held_out(rows: list[dict], fold_of) -> np.ndarray:
    """Each row's probability, from a fit that saw nothing of its fold."""
    probabilities = np.zeros(len(rows))
    for fold in set(map(fold_of, rows)):
        estimator = Estimator(**fit_rows([row for row in rows if fold_of(row) != fold]))
        for index, row in enumerate(rows):
            if fold_of(row) == fold:
                probabilities[index] = estimator.probability(row)
    return probabilities


def report(stage: str, rows: list[dict]) -> None:
    right, suites = np.array([row["right"] for row in rows]), np.array([row["suite"] for row in rows])
    folds = (lambda row: row["question"] % 5), (lambda row: row["suite"])
    crossed, left_out = (-np.log(np.where(right, p, 1 - p)) for p in (held_out(rows, fold) for fold in folds))
    for suite in dict.fromkeys(suites):
        own = suites == suite
        print(
            f"{stage:8} {suite:9} {own.sum():5} attempts, {right[own].mean():.2f} right, "
            f"log loss {crossed[own].mean():.3f}, left out {left_out[own].mean():.3f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stages", nargs="*", default=STAGES)
    parser.add_argument("--shared", type=Path, default=ROOT.parent / "shared")
    parser.add_argument("--work", type=Path, default=ROOT / ".work" / "calibration")
    args = parser.parse_args()
    target = ROOT / "resources" / "calibration.json"
    with Bench(args.shared, args.work) as bench:
        for stage in args.stages:
            estimators()[stage] = Estimator(0.0, {})  # the old weights may name other signals
            rows = collect(bench, stage)
            (args.work / f"{stage}.json").write_text(json.dumps(rows))
            report(stage, rows)
            fitted = json.loads(target.read_text()) | {stage: fit_rows(rows)}
            estimators()[stage] = Estimator(**fitted[stage])
            target.write_text(json.dumps(fitted, indent=1) + "\n")


if __name__ == "__main__":
    main()
