"""Hillock Desktop: answers from your documents with the sentence that proves them, or a refusal."""

import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hillock_desktop.api.hillock import Hillock as Hillock

__version__ = "0.1.0"

# onnxruntime uploads telemetry from native code unless this is set before its first import.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
# Our matrices are small, and BLAS threads that spin between calls take the cores from the models.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def __getattr__(name: str) -> object:
    """`Hillock` loads on first use, so that the command line and the window do not wait for it."""
    if name != "Hillock":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from hillock_desktop.api.hillock import Hillock

    return Hillock
