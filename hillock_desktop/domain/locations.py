"""Where the program's own files are. Asking creates nothing."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parents[1]


def resources() -> Path:
    """The folder sits beside the package in a checkout, and inside it in a wheel."""
    packed = _PACKAGE / "resources"
    return packed if packed.is_dir() else _PACKAGE.parent / "resources"


def data_folder() -> Path:
    return Path(os.environ.get("HILLOCK_HOME") or platformdirs.user_data_path("hillock", appauthor=False))


def models_folder() -> Path:
    return Path(os.environ.get("HILLOCK_MODELS") or data_folder() / "models")


def default_vault() -> Path:
    return data_folder() / "vault.hillock"
