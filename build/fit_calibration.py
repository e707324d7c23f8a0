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
from hillock_desktop.domain.documents import View  # noqa: E402
from hillock_desktop.domain.questions import Wants, tidied  # noqa: E402
from hillock_desktop.verification import verifier  # noqa: E402
from hillock_desktop.verification.calibration import Estimator, estimators  # noqa: E402

# How many questions to take of each suite, and the weight of each. Real use looks most like the last two.
SUITES = {
    "wiki": (900, 1),
    "articles": (600, 1),
    "papers": (400, 0.7),
    "yesno": (500, 1),
    "fit": (400, 3),
    "office": (400, 3),
}
STAGES = ("read", "judged", "verdict")
HIDDEN, MEMBERS, STEPS = 6, 4, 300


def attempts(finder: Finder, text: str, stage: str) -> list[verifier.Attempt]:
    """What the stage would be asked about. `read` sees every passage that could be read, `judged` its real share."""
    inquiry = finder.gather(tidied(text), View())
    near = [
        each for each in inquiry.candidates[: verifier.PASSAGES_READ] if each.signals["behind"] < verifier.RERANK_REACH
    ]
    if (inquiry.question.wants is Wants.YES_NO) != (stage == "verdict"):
        return []
    if stage == "verdict":
        return [attempt for each in near[: verifier.PASSAGES_JUDGED] for attempt in finder.verifier.verdicts(each)]
    read = sorted(filter(None, map(finder.verifier.read, near)), key=lambda attempt: -attempt.confidence)
    if stage == "read":
        return read
    worthy = [attempt for attempt in read[: verifier.PASSAGES_JUDGED] if attempt.confidence >= verifier.HOPELESS]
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
                    right = bench.is_right(question, composer.reply(attempt))
                    rows.append(
                        {"suite": suite, "question": number, "weight": weight, "right": right, **attempt.signals}
                    )
    return rows


def fit(values: np.ndarray, right: np.ndarray, weights: np.ndarray) -> dict[str, np.ndarray]:
    """The mean of a few small networks from different seeds, each trained by Adam with weight decay."""
    mean, scale = values.mean(axis=0), np.maximum(values.std(axis=0), 0.2 * (np.ptp(values, axis=0) >= 1) + 1e-3)
    x, weights = np.clip((values - mean) / scale, -6, 6), weights / weights.sum()
    decay = np.array([10, 6, 0, 6, 0]) / len(x)
    members = []
    for seed in range(MEMBERS):
        noise = np.random.default_rng(seed).normal
        size = x.shape[1]
        parts = [
            np.zeros(size),
            noise(0, 0.2, (size, HIDDEN)),
            noise(0, 0.5, HIDDEN),
            noise(0, 0.3, HIDDEN),
            np.zeros(()),
        ]
        first, second = [np.zeros_like(p) for p in parts], [np.zeros_like(p) for p in parts]
        for step in range(1, STEPS + 1):
            inner = np.tanh(x @ parts[1] + parts[2])
            error = weights * (1 / (1 + np.exp(-(x @ parts[0] + inner @ parts[3] + parts[4]))) - right)
            back = error[:, None] * parts[3] * (1 - inner**2)
            for i, slope in enumerate((x.T @ error, x.T @ back, back.sum(axis=0), inner.T @ error, error.sum())):
                slope = slope + decay[i] * parts[i]
                first[i], second[i] = 0.9 * first[i] + 0.1 * slope, 0.99 * second[i] + 0.01 * slope**2
                rate = 0.04 * (1 - step / STEPS) * np.sqrt(1 - 0.99**step) / (1 - 0.9**step)
                parts[i] = parts[i] - rate * first[i] / (np.sqrt(second[i]) + 1e-8)
        members.append(parts)
    linear, hidden, hidden_bias, output, bias = zip(*members, strict=True)
    return {
        "mean": mean,
        "scale": scale,
        "linear": np.mean(linear, axis=0),
        "hidden": np.hstack(hidden),
        "hidden_bias": np.hstack(hidden_bias),
        "output": np.hstack(output) / MEMBERS,
        "bias": np.mean(bias),
    }


def fit_rows(rows: list[dict]) -> dict:
    names = [name for name in rows[0] if name not in ("suite", "question", "weight", "right")]
    table = np.array([[row[name] for name in (*names, "right", "weight")] for row in rows], dtype=float)
    fitted = fit(table[:, :-2], table[:, -2], table[:, -1])
    return {"signals": names} | {name: np.round(value, 4).tolist() for name, value in fitted.items()}


def held_out(rows: list[dict], fold_of) -> np.ndarray:
    """Each row's probability, from a fit that saw nothing of its fold."""
    probabilities = np.zeros(len(rows))
    for fold in set(map(fold_of, rows)):
        estimator = Estimator.from_json(fit_rows([row for row in rows if fold_of(row) != fold]))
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


class Undecided:
    """Stands in for the stage that is being fitted, whose old weights may name other signals."""

    def probability(self, _signals: dict) -> float:
        return 0.5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stages", nargs="*", default=STAGES)
    parser.add_argument("--shared", type=Path, default=ROOT.parent / "shared")
    parser.add_argument("--work", type=Path, default=ROOT / ".work" / "calibration")
    args = parser.parse_args()
    target = ROOT / "resources" / "calibration.json"
    with Bench(args.shared, args.work) as bench:
        for stage in args.stages:
            estimators()[stage] = Undecided()
            rows = collect(bench, stage)
            (args.work / f"{stage}.json").write_text(json.dumps(rows))
            report(stage, rows)
            fitted = json.loads(target.read_text()) | {stage: fit_rows(rows)}
            estimators()[stage] = Estimator.from_json(fitted[stage])
            target.write_text(json.dumps(fitted, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
