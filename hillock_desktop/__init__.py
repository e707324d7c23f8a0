"""Hillock Desktop: answers from your documents with the sentence that proves them, or a refusal."""

import os

__version__ = "0.1.0"

# onnxruntime uploads telemetry from native code unless this is set before its first import.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
