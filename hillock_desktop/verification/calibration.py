"""From signals to the probability that an answer is right. build/fit_calibration.py fits the weights."""

import functools
import json
import math
from collections.abc import Mapping
from dataclasses import dataclass

from hillock_desktop.domain.locations import resources


@dataclass(frozen=True, slots=True)
class Estimator:
    """A logistic regression."""

    bias: float
    weights: dict[str, float]

    def probability(self, signals: Mapping[str, float]) -> float:
        logit = self.bias + sum(weight * signals[name] for name, weight in self.weights.items())
        return 0.5 + 0.5 * math.tanh(logit / 2)


@functools.cache
def estimators() -> dict[str, Estimator]:
    fitted = json.loads((resources() / "calibration.json").read_bytes())
    return {stage: Estimator(**weights) for stage, weights in fitted.items()}
