"""Reflection: cluster the memories around each new one, propose, validate by entailment, and consolidate."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

import numpy as np

from hillock_desktop.domain.blocks import Kind, Mark
from hillock_desktop.domain.documents import SHARED, Sentence, View
from hillock_desktop.domain.memories import Memory, Reflection
from hillock_desktop.domain.words import content_words
from hillock_desktop.extraction.tokens import cut
from hillock_desktop.memory import proposing
from hillock_desktop.memory.context import Context
from hillock_desktop.memory.contradicting import could_contradict, with_value_of
from hillock_desktop.memory.proposing import LEAST_SOURCES
from hillock_desktop.memory.similarity import stems
from hillock_desktop.memory.statements import Statement
from hillock_desktop.store import edits, memory_notes, memory_reflections, memory_vectors, passages
from hillock_desktop.store.memory_vectors import Vectors

_NEIGHBOURS = 16
_RELATED = 0.45  # cosine between two passages
_SHARED_WORDS = 0.4  # of the shorter sentence
_LONGEST = 45  # words
_PROPOSALS = 4
_CONTRADICTIONS_A_SENTENCE = 2
_ENTAILED, _CONTRADICTED = 0.8, 0.9
_CONTRADICTION, _ENTAILMENT = 0, 1
_EVERYTHING = View(all_scopes=True)

Line = tuple[Memory, Sentence]


class Reflector:
    """One run. `give_way` is called before every small step; it may block, or raise to stop the run."""

    def __init__(self, context: Context, give_way: Callable[[], None]) -> None:
        self._context, self._vault, self._give_way = context, context.vault, give_way
        self._insights: set[int] = set()
        self._contradictions: list[int] = []
        self._judged = lru_cache(maxsize=4096)(self._judge)
        self._parsed = lru_cache(maxsize=1024)(self._parse)

    def added(self) -> Reflection:
        insights = memory_reflections.insights(self._vault, _EVERYTHING, ids=self._insights)
        found = memory_reflections.contradictions(self._vault, _EVERYTHING, self._contradictions)
        return Reflection(tuple(insight for insight, _ in insights), tuple(found))

    def reflect(self, scope: str | None, progress: Callable[[int, int], None] | None = None) -> None:
        """Within one scope, or with None across all. What is done is recorded as it goes, so a stop loses little."""
        view = _EVERYTHING if scope is None else View(frozenset({scope} - {SHARED}))
        pending = memory_reflections.unreflected(self._vault, scope)
        for start in range(0, len(pending), 32):
            some = pending[start : start + 32]
            for batch in memory_vectors.embeddings(self._vault, np.array(some, np.int64)):
                for passage, vector in zip(batch.passages.tolist(), batch.vectors, strict=True):
                    self._give_way()
                    for seed, peers in self._clusters(passage, vector, view, scope):
                        self._find_contradictions(seed, peers)
                        self._find_insights(seed, peers, view)
            with self._vault.write() as db:
                memory_reflections.mark_reflected(db, some, across=scope is None)
            if progress:
                progress(start + len(some), len(pending))

    def _clusters(
        self, passage: int, vector: Vectors, view: View, scope: str | None
    ) -> Iterator[tuple[Statement, list[Statement]]]:
        """Each sentence of the passage, with the sentences like it in other notes and documents."""
        near = [
            hit for hit, cosine in self._context.vectors.search(vector, view, 2 * _NEIGHBOURS) if cosine >= _RELATED
        ]
        found = {
            n: memory
            for n, memory in memory_notes.load(self._vault, [passage, *near], view).items()
            if scope in (None, memory.scope)
        }
        if passage not in found:
            return
        others = [n for n in near if n in found and found[n].document_id != found[passage].document_id][:_NEIGHBOURS]
        if not others:
            return
        lines = [(line, stems(line[1].text)) for line in self._lines(others, found)]
        for own in self._lines([passage], found):
            own_stems = stems(own[1].text)
            alike = [line for line, theirs in lines if _overlap(own_stems, theirs, _is_whole(own) and _is_whole(line))]
            if alike and (seed := self._parsed(*own)):
                yield seed, [peer for line in alike[:_NEIGHBOURS] if (peer := self._parsed(*line))]

    def _lines(self, ids: Sequence[int], memories: dict[int, Memory]) -> list[Line]:
        loaded = passages.load(self._vault, ids)
        edited = edits.on_passages(self._vault, loaded)
        return [
            (memories[passage.id], sentence)
            for passage in loaded
            if not passage.context  # an item says nothing without its lead-in
            for sentence in passage.sentences
            if sentence.kind in (Kind.PARAGRAPH, Kind.ITEM)
            and 2 <= sentence.text.count(" ") < _LONGEST
            and not sentence.marks & (Mark.STRUCK | Mark.PROPOSED)
            and sentence.id not in edited
        ]

    def _parse(self, memory: Memory, sentence: Sentence) -> Statement | None:
        self._give_way()
        parser = self._context.models.parser
        if not (words := cut(sentence.text, parser)):
            return None
        parser.annotate([words])
        statement = Statement(memory, sentence, words)
        return statement if statement.stands_alone else None

    def _judge(self, premise: str, hypothesis: str) -> list[float]:
        self._give_way()
        probabilities: list[float] = self._context.models.entailment.judge([(premise, hypothesis)])[0].tolist()
        return probabilities

    def _entails(self, statement: Statement, text: str) -> bool:
        # The model lets a swapped name pass more often than it should, so names and figures are checked as words.
        exact = {word for word in text.split()[1:] if not word.islower()}
        is_named = set(content_words(" ".join(exact))) <= set(content_words(statement.sentence.text))
        return is_named and self._judged(statement.sentence.text, text)[_ENTAILMENT] >= _ENTAILED

    def _contradict(self, one: Statement, other: Statement) -> bool:
        texts = (one.sentence.text, other.sentence.text)
        if not all(self._judged(*pair)[_CONTRADICTION] >= _CONTRADICTED for pair in (texts, texts[::-1])):
            return False
        levelled = with_value_of(one, other)
        return levelled is None or self._judged(levelled, texts[1])[_CONTRADICTION] < 0.5

    def _find_contradictions(self, seed: Statement, peers: list[Statement]) -> None:
        rivals = [peer for peer in peers if peer.terms != seed.terms or peer.is_negated != seed.is_negated]
        for peer in [peer for peer in rivals if could_contradict(seed, peer)][:_CONTRADICTIONS_A_SENTENCE]:
            if self._contradict(seed, peer):
                first, second = sorted((seed, peer), key=lambda one: (one.memory.since, one.sentence.id))
                with self._vault.write() as db:
                    if self._still_hold([seed, peer]) and (
                        number := memory_reflections.add_contradiction(db, first.sentence, second.sentence)
                    ):
                        self._contradictions.append(number)

    def _find_insights(self, seed: Statement, peers: list[Statement], view: View) -> None:
        cluster = [seed, *peers]
        if not _is_enough(cluster):
            return
        resting = memory_reflections.insights(self._vault, view, resting_on=[one.memory.passage_id for one in cluster])
        # One that spans scopes belongs to no single scope's run.
        known = [insight for insight, _ in resting if view.all_scopes or insight.scope == seed.memory.scope]
        if any(seed.memory.id in insight.sources for insight in known) and _is_whole((seed.memory, seed.sentence)):
            return
        if proposal := next(self._validated(seed, cluster, known), None):
            self._consolidate(*proposal, known)

    def _validated(
        self, seed: Statement, cluster: list[Statement], known: list[Memory]
    ) -> Iterator[tuple[str, list[Statement]]]:
        """The proposals that the seed and enough others entail, with those sources."""
        for listing in proposing.listings(cluster):
            sources = [one for one, _ in listing.parts]
            if seed in sources and all(self._entails(one, part) for one, part in listing.parts):
                yield listing.text, sources
        for text in [*(insight.text for insight in known), *proposing.recurring(cluster)[:_PROPOSALS]]:
            if self._entails(seed, text) and _is_enough(
                sources := [one for one in cluster if self._entails(one, text)]
            ):
                yield text, sources

    def _consolidate(self, text: str, sources: list[Statement], known: list[Memory]) -> None:
        """The same insight gains sources, and one that covers an older one's sources takes its place."""
        ids, embedding = {one.memory.id for one in sources}, self._context.embed(text)
        same = next((insight for insight in known if insight.text == text), None)
        if not same and any(ids <= set(insight.sources) for insight in known):
            return
        with self._vault.write() as db:
            if self._still_hold(sources):
                passage_ids = {one.memory.passage_id for one in sources}
                if same:
                    memory_reflections.add_sources(db, same.id.number, passage_ids)
                    return
                memory_reflections.delete_insights(db, [old.id.number for old in known if set(old.sources) < ids])
                self._insights.add(memory_reflections.add_insight(db, text, embedding, passage_ids))

    def _still_hold(self, statements: list[Statement]) -> bool:
        """Inside the write: none was forgotten, moved, revised or withdrawn while the models ran."""
        now = memory_notes.load(self._vault, [one.memory.passage_id for one in statements], _EVERYTHING)
        return all(
            (memory := now.get(one.memory.passage_id))
            and memory.scope == one.memory.scope
            and one.sentence.text not in memory.withdrawn
            for one in statements
        )


def _is_enough(statements: list[Statement]) -> bool:
    return len({one.memory.document_id for one in statements}) >= LEAST_SOURCES


def _is_whole(line: Line) -> bool:
    return line[1].text == line[0].text


def _overlap(one: set[str], other: set[str], are_whole: bool) -> bool:
    """Where each sentence is a whole memory, their embeddings have shown them to be alike, and one word will do."""
    shorter = min(len(one), len(other))
    return len(one & other) >= (1 if are_whole or shorter <= 3 else max(2, _SHARED_WORDS * shorter))
