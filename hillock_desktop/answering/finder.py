"""One question's way through the documents: route, retrieve, gate, rerank and verify."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from hillock_desktop.domain.documents import Passage, View
from hillock_desktop.domain.facts import Edit
from hillock_desktop.domain.questions import Question, parse
from hillock_desktop.domain.replies import Step
from hillock_desktop.models.runtime import Models
from hillock_desktop.retrieval.routing import Catalogue, Route
from hillock_desktop.retrieval.search import Hit, Search
from hillock_desktop.retrieval.subjects import Subjects
from hillock_desktop.retrieval.terms import Term, Vocabulary
from hillock_desktop.retrieval.vectors import VectorIndex
from hillock_desktop.store import documents, edits, mentions, passages
from hillock_desktop.store.vault import Vault
from hillock_desktop.verification.reading import Reading, reading
from hillock_desktop.verification.signals import Word, missing_numbers
from hillock_desktop.verification.verifier import Attempt, Candidate, Verifier

ROUTED_GATE = 0.14  # naming a document or its subject already shows that the question is on topic
GATE = 0.22  # benchmarks/gate.py shows what this refuses
# The reranker goes down the list in rounds, and stops once its best score reaches the round's bar.
ROUNDS = ((3, 3.0), (6, -1.0), (12, 0.0))
LOADED, LOADED_FOR_NUMBERS = 16, 30
RETRIEVAL_REACH = 0.11  # a hit this far behind the best is not reranked, unless it is among the first three


@dataclass(slots=True)
class Inquiry:
    """Everything that was learnt about one question. Each stage fills in its part, unless an earlier one refused."""

    question: Question
    view: View
    corrected: str | None = None
    route: Route | None = None
    terms: Sequence[Term] = ()
    passed_gate: bool = False
    candidates: list[Candidate] = field(default_factory=list)  # best first
    attempts: list[Attempt] = field(default_factory=list)  # best first
    trace: list[Step] = field(default_factory=list)
    _clock: float = field(default_factory=time.perf_counter)

    def note(self, stage: str, scores: Sequence[tuple[str, float]] = ()) -> None:
        before, self._clock = self._clock, time.perf_counter()
        self.trace.append(Step(stage, (self._clock - before) * 1000, tuple(scores)))


class Knowledge(NamedTuple):
    """What is worked out once for a view, until the vault changes."""

    catalogue: Catalogue
    vocabulary: Vocabulary
    subjects: Subjects


class Finder:
    def __init__(self, vault: Vault, models: Models, vectors: VectorIndex) -> None:
        self._vault, self._models = vault, models
        self._search = Search(vault, models, vectors)
        self.verifier = Verifier(models)
        self._known = lru_cache(maxsize=4)(self._get_to_know)

    def knowledge(self, view: View) -> Knowledge:
        return self._known(view, self._vault.version())

    def inquire(self, text: str, view: View) -> Inquiry:
        inquiry = self.gather(text, view)
        if inquiry.candidates:
            inquiry.attempts = self.verifier.attempts(inquiry.candidates)
            inquiry.note("verify", [(attempt.answer[:80], attempt.confidence) for attempt in inquiry.attempts])
        return inquiry

    def gather(self, text: str, view: View) -> Inquiry:
        """Up to the reranked candidates."""
        inquiry = Inquiry(parse(text), view)
        catalogue, vocabulary, subjects = knowledge = self.knowledge(view)
        if not vocabulary.size:
            return inquiry
        if (corrected := vocabulary.corrected(text, self._models)) != text:
            inquiry.corrected = text = corrected
        if route := catalogue.route(text):
            inquiry.route, text = route, route.rest
            view = replace(view, documents=route.documents)
        text = vocabulary.renumbered(text)
        inquiry.question = parse(text)
        inquiry.terms = vocabulary.terms(inquiry.question.text)
        hits = self._search.find(inquiry.question.text, inquiry.terms, view, subjects, GATE)
        gate = ROUTED_GATE if route or any(hit.is_named for hit in hits.ranked[:1]) else GATE
        inquiry.passed_gate = hits.gate_score >= gate
        inquiry.note("retrieve and gate", [("HYDRA", hits.gate_score), ("needed", gate)])
        if inquiry.passed_gate:
            inquiry.candidates = self._reranked(inquiry, hits.ranked, knowledge)
            scores = [(_label(each.reading), each.signals["rerank"]) for each in inquiry.candidates[:5]]
            inquiry.note("rerank", scores)
        return inquiry

    def _get_to_know(self, view: View, _version: int) -> Knowledge:
        catalogue = Catalogue(documents.listed(self._vault, view))
        return Knowledge(catalogue, Vocabulary(self._vault, view), Subjects(self._vault, catalogue.documents))

    def _reranked(self, inquiry: Inquiry, hits: Sequence[Hit], knowledge: Knowledge) -> list[Candidate]:
        question = inquiry.question
        readings = self._readings(inquiry, hits[: LOADED_FOR_NUMBERS if question.numbers else LOADED], knowledge)
        # A passage without the question's year or code cannot answer it, and is only good as a near miss.
        readings = [pair for pair in readings if not missing_numbers(question, pair[1])] or readings[:3]
        least = readings[0][0].score - RETRIEVAL_REACH if readings else 0.0
        readings = [pair for rank, pair in enumerate(readings) if rank < 3 or pair[0].score > least]
        scored: list[tuple[float, Hit, Reading]] = []
        for depth, bar in ROUNDS:
            fresh = readings[len(scored) : depth]
            scores = self._models.reranker.score([(question.text, text.text) for _, text in fresh])
            scored += [(score, *pair) for score, pair in zip(scores, fresh, strict=True)]
            if any(score >= bar for score, _, _ in scored):
                break
        scored.sort(key=lambda each: -_merit(each[0], each[1]))
        strange = [term for term in inquiry.terms if not term.frequency and self._models.embedder.is_obscure(term.word)]
        merits = [_merit(score, hit) for score, hit, _ in scored] + [-20.0]
        return [
            Candidate(
                inquiry.question,
                [
                    Word(t.word, t.key, t.weight, t.frequency > 0, hit.closeness.get(t.word, 0.0), t in strange)
                    for t in inquiry.terms
                ],
                text,
                {
                    "rerank": score,
                    "behind": merits[0] - merits[rank],
                    "ahead": min(10.0, merits[0] - merits[1]) if rank == 0 else 0.0,
                    "bm25": hit.bm25,
                    "cosine": hit.cosine,
                    "max_sim": hit.max_sim,
                    "label_fit": hit.label_fit,
                    "retrieval_behind": hits[0].score - hit.score,
                    "is_routed": inquiry.route is not None,
                },
            )
            for rank, (score, hit, text) in enumerate(scored)
        ]

    def _readings(self, inquiry: Inquiry, hits: Sequence[Hit], knowledge: Knowledge) -> list[tuple[Hit, Reading]]:
        """In the order of the hits, less repeats."""
        by_id, listed = {hit.passage_id: hit for hit in hits}, knowledge.catalogue.documents
        loaded = [passage for passage in passages.load(self._vault, by_id) if passage.document_id in listed]
        if overlay := edits.on_passages(self._vault, loaded, inquiry.view.as_of):
            loaded = [kept for passage in loaded if (kept := _in_force(passage, overlay)).sentences]
        named = mentions.of_sentences(self._vault, [each.id for passage in loaded for each in passage.sentences])
        subjects = knowledge.subjects.of(passage.document_id for passage in loaded)
        asked = {term.key for term in inquiry.terms}
        found: dict[tuple[int, str], tuple[Hit, Reading]] = {}
        for passage in loaded:
            roles = {each.role: each.name for each in subjects[passage.document_id] if each.role and each.keys & asked}
            text = reading(inquiry.question, passage, listed[passage.document_id], named, roles)
            if text and text.pieces:
                found.setdefault((passage.document_id, text.text), (by_id[passage.id], text))
        return list(found.values())


def _in_force(passage: Passage, overlay: Mapping[int, Sequence[Edit]]) -> Passage:
    """Without the sentences that the user has withdrawn whole, which would crowd out the ones that replace them."""
    kept = (s for s in passage.sentences if all(any(edit.old) for edit in overlay.get(s.id, ())))
    return replace(passage, sentences=tuple(kept))


def _merit(rerank: float, hit: Hit) -> float:
    return rerank + 10 * hit.score


def _label(text: Reading) -> str:
    return f"{text.document.name}: {text.passage.text[:70]}"
