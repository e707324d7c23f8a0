"""From signals to the probability that an answer is right. build/fit_calibration.py fits the weights."""

import functools
import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hillock_desktop.domain.locations import resources


@dataclass(frozen=True, slots=True)
class Estimator:
    """Logistic regression on standardised signals, plus one small hidden layer for how they act together."""

    signals: list[str]
    mean: NDArray[np.float64]
    scale: NDArray[np.float64]
    linear: NDArray[np.float64]
    hidden: NDArray[np.float64]
    hidden_bias: NDArray[np.float64]
    output: NDArray[np.float64]
    bias: NDArray[np.float64]

    @classmethod
    def from_json(cls, fitted: Mapping[str, Any]) -> "Estimator":
        return cls(fitted["signals"], **{name: np.array(v) for name, v in fitted.items() if name != "signals"})

    def probability(self, signals: Mapping[str, float]) -> float:
        # Clipped, so that a question unlike any that it was fitted on cannot push one signal without bound.
        values = np.clip((np.array([signals[name] for name in self.signals]) - self.mean) / self.scale, -6, 6)
        logit = values @ self.linear + np.tanh(values @ self.hidden + self.hidden_bias) @ self.output + self.bias
        return float(1 / (1 + np.exp(-logit)))


@functools.cache
def estimators() -> dict[str, Estimator]:
    fitted = json.loads((resources() / "calibration.json").read_bytes())
    return {stage: Estimator.from_json(weights) for stage, weights in fitted.items()}
