"""Wording by a language model: which model, setting it up, and running it on a verified answer."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from hillock_desktop.domain.documents import View
from hillock_desktop.domain.errors import Cancelled, HillockError, ModelError
from hillock_desktop.domain.llm import LanguageModel
from hillock_desktop.domain.replies import Citation, Mode, Reply
from hillock_desktop.models import llm_catalogue, llm_compile
from hillock_desktop.models.download import Progress

if TYPE_CHECKING:
    from hillock_desktop.engine.engine import Engine
    from hillock_desktop.models.llm import Llm

RELATED_FACTS = 2


def choices() -> list[LanguageModel]:
    return llm_catalogue.choices()


def current() -> LanguageModel | None:
    return llm_catalogue.current()


def missing() -> str | None:
    """None when answers can be worded. Otherwise what `set_up` would do, for the user to agree to."""
    steps = []
    if not llm_compile.is_installed():
        steps.append("compile llama.cpp (several minutes, with a C++ compiler)")
    if current() is None:
        model = llm_catalogue.catalogue()[0]
        steps.append(f"download {model.name} ({model.size_text}, {model.licence}) from huggingface.co")
    return f"This mode needs a language model. Setting one up will {' and '.join(steps)}." if steps else None


def set_up(progress: Progress | None = None, cancel: threading.Event | None = None) -> None:
    """Call only with the user's consent to what `missing` says."""
    if not llm_compile.is_installed():
        llm_compile.install(_stoppable(progress, cancel))
    if current() is None:
        choose(llm_catalogue.catalogue()[0].name, progress, cancel)


def choose(name: str, progress: Progress | None = None, cancel: threading.Event | None = None) -> LanguageModel:
    """Takes a name from `choices` or a GGUF's path, and downloads the model if it has to."""
    model = llm_catalogue.find(name)
    if not model.installed:
        llm_catalogue.download(model, _stoppable(progress, cancel))
    llm_catalogue.remember(model)
    return replace(model, installed=True)


def _stoppable(progress: Progress | None, cancel: threading.Event | None) -> Progress:
    def report(doing: str, done: int, total: int) -> None:
        if cancel and cancel.is_set():
            raise Cancelled("Stopped.")
        if progress:
            progress(doing, done, total)

    return report


class Wording:
    """The choice of model belongs to the computer and needs no vault, so the functions above also stand alone."""

    choices = staticmethod(choices)
    current = staticmethod(current)
    missing = staticmethod(missing)
    set_up = staticmethod(set_up)

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._lock = threading.Lock()
        self._running: tuple[LanguageModel, Llm] | None = None

    def choose(
        self, name: str, progress: Progress | None = None, cancel: threading.Event | None = None
    ) -> LanguageModel:
        """Choosing a model that has failed gives it another try."""
        model = choose(name, progress, cancel)
        self.close()
        return model

    def word(
        self,
        question: str,
        reply: Reply,
        mode: Mode,
        history: Sequence[tuple[str, Reply]] = (),
        cancel: threading.Event | None = None,
    ) -> Reply:
        """Blocks. Whatever goes wrong, the strict reply comes back, with a `notice` unless the user stopped it."""
        if (mode := Mode(mode)) is Mode.STRICT or not reply.has_answer:
            return reply
        from hillock_desktop.answering import wording

        if not wording.can_be_worded(reply):
            return replace(reply, notice=wording.QUALIFIED)
        if not (model := current()) or not llm_compile.is_installed():
            return replace(reply, notice="No language model is set up, so this is strict. Run `hillock llm setup`.")
        try:
            related = self._related(reply, history) if mode is Mode.CONVERSATIONAL else []
            complete = partial(self._llm(model).complete, cancel=cancel)
            worded = wording.word(self._engine.models, complete, question, reply, mode, history, related)
        except Cancelled:
            return reply
        except HillockError as error:
            cause = str(error).rstrip(".")
            return replace(
                reply, notice=f"Answers stay strict until you choose a model. {model.name} cannot run: {cause}."
            )
        return reply if cancel and cancel.is_set() else worded

    def close(self) -> None:
        with self._lock:
            self._stop()

    def _stop(self) -> None:
        if self._running:
            self._running[1].close()
            self._running = None

    def _llm(self, model: LanguageModel) -> Llm:
        from hillock_desktop.formats.sandbox import Sandbox
        from hillock_desktop.models.llm import Llm

        with self._lock:
            if not self._running or self._running[0] != model:
                self._stop()
                try:
                    self._running = model, Llm(llm_catalogue.file_of(model), Sandbox)
                except OSError as error:
                    raise ModelError(str(error.strerror)) from error
            return self._running[1]

    def _related(self, reply: Reply, history: Sequence[tuple[str, Reply]]) -> list[Citation]:
        """Other asserted facts about the answer's entities, from the cited documents alone, so in scope."""
        from hillock_desktop.store.graph import Graph

        view = View(all_scopes=True, documents=frozenset(citation.document_id for citation in reply.citations))
        graph = Graph(self._engine.vault, view)
        own = [id_ for citation in reply.citations for id_ in citation.sentence_ids]
        said = {*own, *(id_ for _, turn in history for citation in turn.citations for id_ in citation.sentence_ids)}
        entities = reply.entities or [fact.subject_id for fact in graph.of_sentences(own)]
        found: list[Citation] = []
        for fact in (fact for entity in dict.fromkeys(entities) for fact in graph.about(entity, limit=20)):
            # A corrected fact differs from its sentence, and one behind a pronoun cannot be quoted alone.
            if fact.is_asserted and not (fact.standing or fact.naming_ids or fact.sentence_id in said):
                said.add(fact.sentence_id)
                found += [citation for citation in self._engine.graph.citations(fact, view)[:1] if not citation.marks]
            if len(found) == RELATED_FACTS:
                break
        return found
