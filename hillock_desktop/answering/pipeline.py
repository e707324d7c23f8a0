"""Every question's way from what was typed to a reply."""

import time
from dataclasses import replace

from hillock_desktop.answering.lookup import Lookup
from hillock_desktop.domain.documents import View
from hillock_desktop.domain.questions import tidied
from hillock_desktop.domain.replies import Reply
from hillock_desktop.models.runtime import Models
from hillock_desktop.retrieval.vectors import VectorIndex
from hillock_desktop.store.vault import Vault


class Answerer:
    def __init__(self, vault: Vault, models: Models, vectors: VectorIndex) -> None:
        self._lookup = Lookup(vault, models, vectors)

    def answer(self, typed: str, view: View) -> Reply:
        started = time.perf_counter()
        reply = self._lookup.answer(tidied(typed), view)
        return replace(reply, elapsed_ms=(time.perf_counter() - started) * 1000)
