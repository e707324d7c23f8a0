"""fastcoref, the optional neural coreference model. It brings torch, so nothing imports it unless it is asked for."""

import os
import threading
from functools import cache
from pathlib import Path

from hillock_desktop.domain.errors import ModelError

VARIABLE = "HILLOCK_FASTCOREF"  # the folder of an F-coref checkpoint

Span = tuple[int, int]


class FastCoref:
    def __init__(self, folder: Path) -> None:
        # Given anything but a folder, transformers would go looking on the network.
        if not (folder / "config.json").is_file():
            raise ModelError(f"{folder} holds no fastcoref checkpoint. Correct {VARIABLE}, or unset it.")
        try:
            import datasets
            import spacy
            from fastcoref import FCoref
        except ImportError as error:
            raise ModelError(f"fastcoref is not installed. Install the `coref` extra, or unset {VARIABLE}.") from error
        datasets.disable_progress_bars()
        datasets.disable_caching()
        self._model = FCoref(str(folder), device="cpu", nlp=spacy.blank("en"), enable_progress_bar=False)
        self._lock = threading.Lock()

    def clusters(self, text: str) -> list[list[Span]]:
        """Each group of character spans that mean the same thing."""
        with self._lock:
            found = self._model.predict(text).get_clusters(as_strings=False)
        return [[span for span in cluster if span] for cluster in found]


_load = cache(FastCoref)


def chosen() -> FastCoref | None:
    """The model that the user has asked for, if any."""
    folder = os.environ.get(VARIABLE)
    return _load(Path(folder).expanduser()) if folder else None
