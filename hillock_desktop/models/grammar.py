"""spaCy's whole pipeline on raw text, for the few sentences of the wording check. `Parser` is the fast one for bulk."""

import threading
from typing import Any

from hillock_desktop.models import library
from hillock_desktop.models.network import Once


class Grammar:
    def __init__(self) -> None:
        self._nlp = Once(_load)
        self._lock = threading.Lock()

    def parse(self, text: str) -> Any:
        with self._lock:
            return self._nlp()(text)


def _load() -> Any:
    import spacy

    return spacy.load(library.folder("parser"), exclude=["ner", "senter"])
