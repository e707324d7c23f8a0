"""One question's way through the documents: route, retrieve, gate, rerank and verify."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from hillock_desktop.domain.documents import Passage, View
from hillock_desktop.domain.facts import Edit
from hillock_desktop.domain.questions import Question, parse
from hillock_desktop.domain.replies import Step
from hillock_desktop.models.runtime import Models
from hillock_desktop.retrieval.routing import Catalogue, Route
from hillock_desktop.retrieval.search import Hit, Search
from hillock_desktop.retrieval.terms import Term, Vocabulary
from hillock_desktop.retrieval.vectors import VectorIndex
from hillock_desktop.store import documents, edits, mentions, passages
from hillock_desktop.store.vault import Vault
from hillock_desktop.verification.reading import Reading, reading
from hillock_desktop.verification.signals import Word
from hillock_desktop.verification.verifier import Attempt, Candidate, Verifier

ROUTED_GATE = 0.14  # naming a document already shows that the question is on its subject
GATE = 0.22  # benchmarks/gate.py shows what this refuses
# The reranker goes down the list in rounds, and stops once its best score reaches the round's bar.
ROUNDS = ((3, 5.0), (7, 1.0), (14, 0.0))
RETRIEVAL_REACH = 0.16  # a hit this far behind the best is not reranked, unless it is among the first three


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


class Finder:
    def __init__(self, vault: Vault, models: Models, vectors: VectorIndex) -> None:
        self._vault, self._models = vault, models
        self._search = Search(vault, models, vectors)
        self.verifier = Verifier(models)
        self._known = lru_cache(maxsize=4)(self._get_to_know)

    def knowledge(self, view: View) -> tuple[Catalogue, Vocabulary]:
        return self._known(view, self._vault.version())

    def inquire(self, text: str, view: View) -> Inquiry:
        inquiry = self.gather(text, view)
        if inquiry.candidates:
            inquiry.attempts = self.verifier.attempts(inquiry.candidates)
            inquiry.note("verify", [(attempt.answer[:80], attempt.confidence) for attempt in inquiry.attempts])
        return inquiry

    def gather(self, text: str, view: View, gate: float = GATE) -> Inquiry:
        """Up to the reranked candidates."""
        inquiry = Inquiry(parse(text), view)
        catalogue, vocabulary = self.knowledge(view)
        if not vocabulary.size:
            return inquiry
        if (corrected := vocabulary.corrected(text, self._models)) != text:
            inquiry.corrected = text = corrected
        if route := catalogue.route(text):
            inquiry.route, text = route, route.rest
            view, gate = replace(view, documents=route.documents), min(gate, ROUTED_GATE)
        text = vocabulary.renumbered(text)
        inquiry.question = parse(text)
        inquiry.terms = vocabulary.terms(inquiry.question.text)
        hits = self._search.find(inquiry.question.text, inquiry.terms, view, gate)
        inquiry.passed_gate = hits.gate_score >= gate
        inquiry.note("retrieve and gate", [("HYDRA", hits.gate_score), ("needed", gate)])
        if inquiry.passed_gate:
            inquiry.candidates = self._reranked(inquiry, hits.ranked, catalogue)
            scores = [(_label(each.reading), each.signals["rerank"]) for each in inquiry.candidates[:5]]
            inquiry.note("rerank", scores)
        return inquiry

    def _get_to_know(self, view: View, _version: int) -> tuple[Catalogue, Vocabulary]:
        return Catalogue(documents.listed(self._vault, view)), Vocabulary(self._vault, view)

    def _reranked(self, inquiry: Inquiry, hits: Sequence[Hit], catalogue: Catalogue) -> list[Candidate]:
        scored: list[tuple[float, Hit, Reading]] = []
        seen: set[tuple[int, str]] = set()
        hits = [hit for rank, hit in enumerate(hits) if rank < 3 or hit.score > hits[0].score - RETRIEVAL_REACH]
        done = 0
        for depth, bar in ROUNDS:
            fresh = []
            for hit, text in self._readings(inquiry, hits[done:depth], catalogue):
                if (identity := (text.document.id, text.text)) not in seen:
                    seen.add(identity)
                    fresh.append((hit, text))
            scores = self._models.reranker.score([(inquiry.question.text, text.text) for _, text in fresh])
            scored += [(score, *pair) for score, pair in zip(scores, fresh, strict=True)]
            done = depth
            if any(score >= bar for score, _, _ in scored):
                break
        scored.sort(key=lambda each: -_merit(each[0], each[1]))
        merits = [_merit(score, hit) for score, hit, _ in scored] + [-20.0]
        return [
            Candidate(
                inquiry.question,
                [Word(t.key, t.weight, t.frequency > 0, hit.closeness.get(t.word, 0.0)) for t in inquiry.terms],
                text,
                {
                    "rerank": score,
                    "behind": merits[0] - merits[rank],
                    "ahead": min(10.0, merits[0] - merits[1]) if rank == 0 else 0.0,
                    "bm25": hit.bm25,
                    "cosine": hit.cosine,
                    "max_sim": hit.max_sim,
                    "retrieval_behind": hits[0].score - hit.score,
                    "is_routed": inquiry.route is not None,
                },
            )
            for rank, (score, hit, text) in enumerate(scored)
        ]

    def _readings(self, inquiry: Inquiry, hits: Sequence[Hit], catalogue: Catalogue) -> list[tuple[Hit, Reading]]:
        by_id = {hit.passage_id: hit for hit in hits}
        loaded = [p for p in passages.load(self._vault, by_id) if p.document_id in catalogue.documents]
        if overlay := edits.on_passages(self._vault, loaded, inquiry.view.as_of):
            loaded = [kept for passage in loaded if (kept := _in_force(passage, overlay)).sentences]
        question = inquiry.question
        named = mentions.of_sentences(
            self._vault, [sentence.id for passage in loaded for sentence in passage.sentences]
        )
        texts = [reading(question, passage, catalogue.documents[passage.document_id], named) for passage in loaded]
        return [(by_id[text.passage.id], text) for text in texts if text and text.pieces]


def _in_force(passage: Passage, overlay: Mapping[int, Sequence[Edit]]) -> Passage:
    """Without the sentences that the user has withdrawn whole, which would crowd out the ones that replace them."""
    kept = (s for s in passage.sentences if all(any(edit.old) for edit in overlay.get(s.id, ())))
    return replace(passage, sentences=tuple(kept))


def _merit(rerank: float, hit: Hit) -> float:
    return rerank + 10 * hit.score


def _label(text: Reading) -> str:
    return f"{text.document.name}: {text.passage.text[:70]}"
