"""Long-term memory for the fronts: notes, recall, reflection and the review of contradictions."""

from __future__ import annotations

import threading
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from typing import TYPE_CHECKING

from hillock_desktop.domain.documents import SHARED, Stage, View
from hillock_desktop.domain.errors import BadRequest, LimitExceeded, NotFound
from hillock_desktop.domain.events import DocumentsChanged, GraphChanged, Reflected
from hillock_desktop.domain.facts import EditKind
from hillock_desktop.domain.memories import (
    DEFAULT_DEPTH,
    DEFAULT_IMPORTANCE,
    MAX_CUE_CHARACTERS,
    MAX_DEPTH,
    MAX_RECALLED,
    Contradiction,
    Link,
    Memory,
    MemoryId,
    MemoryKind,
    Period,
    Recalled,
    Reflection,
    Resolution,
    Strategy,
    Weights,
)
from hillock_desktop.domain.replies import Citation
from hillock_desktop.domain.scopes import scope_name
from hillock_desktop.engine.memory_upkeep import Upkeep
from hillock_desktop.ingest.segment import segment
from hillock_desktop.memory import causal, indexing, notes, similarity, temporal
from hillock_desktop.memory.context import Context
from hillock_desktop.memory.scoring import Candidate, Ranker
from hillock_desktop.memory.similarity import Subscription
from hillock_desktop.retrieval.encoding import encode_passages
from hillock_desktop.store import documents, edits, erasure, memory_log, memory_notes, memory_reflections
from hillock_desktop.store.memory_notes import Draft

if TYPE_CHECKING:
    from hillock_desktop.engine.engine import Engine

_WEIGHTS = Weights()
_WITHDRAWS = {
    Resolution.KEEP_FIRST: (1, EditKind.REJECTED),
    Resolution.KEEP_SECOND: (0, EditKind.REJECTED),
    Resolution.FIRST_SUPERSEDED: (0, EditKind.SUPERSEDED),
    Resolution.SECOND_SUPERSEDED: (1, EditKind.SUPERSEDED),
}


class MemoryFacade:
    """Any thread may call it. An id that the view cannot see raises NotFound, like one that does not exist."""

    def __init__(self, engine: Engine) -> None:
        self._engine, self._vault = engine, engine.vault
        self._context = Context(engine.vault, engine.models, engine.vectors)
        self._ranker = Ranker(engine.vault)
        self._upkeep = Upkeep(engine, self._ranker)
        self._reflecting = threading.Lock()

    def close(self) -> None:
        self._upkeep.close()

    def remember(
        self,
        text: str,
        scope: str = SHARED,
        time: Period | None = None,
        importance: float | None = None,
        tags: Iterable[str] = (),
        links: Iterable[Link] = (),
    ) -> Memory:
        """On return the note can be asked and survives a kill. Within a moment it also survives a power cut."""
        importance = DEFAULT_IMPORTANCE if importance is None else importance
        return self.commit(self.draft(text, scope, time, importance, tags, links), time)

    def revise(
        self,
        note: MemoryId,
        view: View,
        text: str | None = None,
        time: Period | None = None,
        importance: float | None = None,
        tags: Iterable[str] | None = None,
        links: Iterable[Link] | None = None,
    ) -> Memory:
        """A new version, which holds from `time` or from now. What is None stays as it was."""
        old = self._note(note, replace(view, as_of=None))
        text = old.text if text is None else notes.checked_text(text)
        is_given = memory_notes.has_given_time(self._vault, old)
        draft = self.draft(
            text,
            old.scope,
            time or (old.happened if is_given else None),
            old.importance if importance is None else importance,
            old.tags if tags is None else tags,
            old.links if links is None else links,
            previous=old,
        )
        if (draft.text, draft.periods[0], draft.importance, draft.tags, draft.links) == (
            old.text, old.happened, old.importance, old.tags, old.links,
        ):  # fmt: skip
            return old
        return self.commit(draft, time, old)

    def draft(
        self,
        text: str,
        scope: str,
        time: Period | None,
        importance: float,
        tags: Iterable[str],
        links: Iterable[Link],
        previous: Memory | None = None,
    ) -> Draft:
        """The slow half of `remember`: checking and embedding. It writes nothing."""
        text, scope = notes.checked_text(text), scope_name(notes.storable(scope))
        details = notes.checked_importance(importance), notes.checked_tags(tags), notes.checked_links(links)
        passages = segment(notes.blocks(text))
        periods = [time] if time else notes.periods(self._context, text, previous)
        return Draft(
            text, scope, passages, encode_passages(self._engine.models, passages), periods, bool(time), *details
        )

    def commit(self, draft: Draft, since: Period | None = None, previous: Memory | None = None) -> Memory:
        with memory_log.without_checkpoint(self._vault):
            note = notes.commit(self._context, draft, since, previous)
        self._upkeep.noted(note.document_id)
        self._engine.events.publish(DocumentsChanged(tuple(one.document_id for one in (previous, note) if one)))
        return note

    def extract_facts(self) -> None:
        """Returns once every note has its facts. Left alone, that happens in the background."""
        if not self._vault.read_only:
            waiting = documents.where(self._vault, f"d.stage < {Stage.FACTS} AND d.is_note AND d.error IS NULL")
            if lineages := {note.lineage for note in waiting}:
                self._engine.pipeline.submit(lineages)
                self._engine.pipeline.wait(lineages)

    def get(self, memory: MemoryId, view: View) -> Memory:
        return self._context.get(memory, view)

    def history(self, note: MemoryId, view: View) -> list[Memory]:
        """Every version, oldest first."""
        return memory_notes.history(self._vault, self._note(note, replace(view, as_of=None)).id.number, view)

    def notes(self, view: View, containing: str = "", offset: int = 0, limit: int = -1) -> list[Memory]:
        return memory_notes.listed(self._vault, view, notes.storable(containing), offset, limit)

    def citation(self, memory: Memory, sentence_id: int | None = None) -> Citation:
        """Opens a note or a passage, or one sentence of it, in the source view."""
        own = [s for passage in memory_notes.passages_of(self._vault, memory) for s in passage.sentences]
        cited = [sentence for sentence in own if sentence.id == sentence_id] or own
        quote, ids = " ".join(s.text for s in cited), tuple(s.id for s in cited)
        return Citation(memory.document, cited[0].page if cited else None, None, quote, memory.document_id, ids)

    def forget(self, ids: Iterable[MemoryId], view: View) -> str:
        """Erases notes, with every version and every insight on them, or insights alone. Returns what to tell."""
        found = [self.get(memory, replace(view, as_of=None)) for memory in ids]
        for memory in found:
            if memory.id.kind is MemoryKind.PASSAGE:
                raise BadRequest(f"{memory.id} is part of {memory.document}, which can only be forgotten whole.")
        if insights := [memory.id.number for memory in found if memory.id.kind is MemoryKind.INSIGHT]:
            with self._vault.write() as db:
                memory_reflections.delete_insights(db, insights)
                erasure.promise(db)
            self._engine.events.publish(Reflected())
        if erased := [memory.document_id for memory in found if memory.document_id]:
            return self._engine.library.forget(erased)
        erasure.finish(self._vault)
        return "Erased from the vault. Its sources and backups are untouched." if insights else "Nothing was erased."

    def matching(self, scopes: Collection[str] | None, before: float | None = None) -> list[int]:
        """For `library.forget`: the notes and files of exactly these scopes (None: all) that date from before then."""
        return memory_notes.current_documents(self._vault, scopes, before)

    def recall(
        self,
        cue: str,
        view: View,
        strategy: Strategy = Strategy.SIMILARITY,
        k: int = 10,
        *,
        weights: Weights = _WEIGHTS,
        depth: int = DEFAULT_DEPTH,
        reinforce: bool = True,
    ) -> list[Recalled]:
        """The best `k` by recall score; temporal recall then puts them in order of time. The cue may be an id."""
        cue = _checked_cue(cue, k)
        if not 1 <= depth <= MAX_DEPTH:
            raise BadRequest(f"The depth runs from 1 to {MAX_DEPTH}.")
        start = self.get(MemoryId.parse(cue), view) if MemoryId.is_one(cue) else None
        if strategy is Strategy.ANALOGICAL:
            self.extract_facts()
        elif strategy is not Strategy.SIMILARITY:
            indexing.catch_up(self._context)
        with self._engine.foreground:
            recalled = self._recall(cue, start, view, strategy, k, weights, depth)
        if reinforce and recalled:
            self._ranker.reinforce(recalled, view)
            self._upkeep.recalled()
        return recalled

    def _recall(
        self, cue: str, start: Memory | None, view: View, strategy: Strategy, k: int, weights: Weights, depth: int
    ) -> list[Recalled]:
        context, text = self._context, start.text[:MAX_CUE_CHARACTERS] if start else cue
        candidates: Sequence[Candidate]
        match strategy:
            case Strategy.SIMILARITY:
                candidates = similarity.similar(context, context.embed(text), view, k + bool(start))
                candidates = [one for one in candidates if not start or one.memory.id != start.id]
            case Strategy.TEMPORAL:
                when = temporal.TimeCue(temporal.ALWAYS, text) if start else temporal.read_cue(cue, _today(view))
                best = self._ranker.best(temporal.in_time(context, when, view, k), view, weights, k)
                return sorted(best, key=lambda one: one.memory.happened or temporal.ALWAYS, reverse=when.newest)
            case Strategy.CAUSAL:
                starts = [start] if start and start.passage_id else causal.starting_points(context, text, view)
                candidates = causal.along_causes(context, starts, view, depth, 3 * k)
            case Strategy.ANALOGICAL:
                from hillock_desktop.memory import analogical  # it needs the parser

                candidates = analogical.analogues(context, text, start, view)
        return self._ranker.best(candidates, view, weights, k)

    def prime(
        self, view: View, about: str | None = None, k: int = 10, *, weights: Weights = _WEIGHTS
    ) -> list[Recalled]:
        """For starting work: up to half are the newest memories of the view's scopes, and the rest the relevant."""
        _checked_cue(about or "prime", k)
        recent, relevant = similarity.briefing(self._context, view, about, k)
        chosen = {one.memory.id: one for one in self._ranker.best(recent[: (k + 1) // 2], view, weights, k)}
        for one in self._ranker.best(relevant + recent, view, weights, 4 * k):
            if len(chosen) < k:
                chosen.setdefault(one.memory.id, one)
        return sorted(chosen.values(), key=lambda one: -one.score)

    def subscribe(self, view: View, seen: Iterable[MemoryId] = (), k: int = 5) -> Subscription:
        """Feed it text as that is written or heard. What it surfaces does not count as recalled."""
        _checked_cue("subscribe", k)

        def search(text: str, count: int) -> list[Recalled]:
            vector = self._context.embed(notes.storable(text)[:MAX_CUE_CHARACTERS])
            return self._ranker.best(similarity.similar(self._context, vector, view, count), view, _WEIGHTS, count)

        return Subscription(search, seen, k)

    def timeline(self, view: View, cue: str = "", offset: int = 0, limit: int = 200) -> list[tuple[Memory, int | None]]:
        """Newest first: notes, and the dated sentences of documents with their ids. The cue is a temporal one."""
        indexing.catch_up(self._context)
        when = temporal.read_cue(_checked_cue(cue, 1) if cue.strip() else "", _today(view))
        return temporal.timeline(self._context, view, when, offset, limit)

    def reflect(
        self,
        scopes: Iterable[str] | None,
        stop: threading.Event | None = None,
        progress: Callable[[int, int], None] | None = None,
    ) -> Reflection:
        """Reflects on what is new in each of these scopes by itself, or with None across all scopes."""
        from hillock_desktop.memory.reflection import Reflector

        stopping = stop or threading.Event()
        with self._reflecting:
            reflector = Reflector(self._context, lambda: self._engine.foreground.give_way(stopping))
            for scope in [None] if scopes is None else scopes:
                reflector.reflect(scope, progress)
            added = reflector.added()
        if added.insights or added.contradictions:
            self._engine.events.publish(Reflected(len(added.insights), len(added.contradictions)))
        return added

    def keep_up(self) -> None:
        """For a front that stays open: from now on, each scope is indexed and reflected on after every change."""

        def reflect(stop: threading.Event) -> None:
            if not self._engine.pipeline.is_busy:  # its end will call again
                indexing.catch_up(self._context, stop)
                self.reflect([SHARED, *documents.scopes(self._vault)], stop)

        self._upkeep.reflect_after_changes(reflect)

    def insights(self, view: View) -> list[Memory]:
        return [insight for insight, _ in memory_reflections.insights(self._vault, view)]

    def contradictions(self, view: View, ids: Iterable[int] | None = None) -> list[Contradiction]:
        """The review list."""
        return memory_reflections.contradictions(self._vault, view, ids)

    def resolve(self, number: int, resolution: Resolution, view: View) -> int | None:
        """Answers obey at once. Returns the edit for `graph.undo`, unless both sides were kept."""
        with self._vault.write():
            if not (found := self.contradictions(view, [number])):
                raise NotFound(f"Contradiction {number} is not in the review list. It may have been settled already.")
            edit, sides = None, (found[0].first, found[0].second)
            if resolution is Resolution.KEEP_BOTH:
                memory_reflections.accept(self._vault, found[0])
            else:
                index, kind = _WITHDRAWS[resolution]
                edit = edits.edit_sentence(self._vault, kind, sides[index].sentence_id)
                if resolution is Resolution.FIRST_SUPERSEDED:  # from when the later side began to hold
                    memory_reflections.backdate(self._vault, edit, sides[1].memory.since)
        self._engine.events.publish(GraphChanged())
        return edit

    def _note(self, note: MemoryId, view: View) -> Memory:
        if note.kind is not MemoryKind.NOTE:
            raise BadRequest(f"{note} is no note, and only notes have versions. A changed file replaces its passages.")
        return self.get(note, view)


def _today(view: View) -> datetime:
    return datetime.now() if view.as_of is None or view.as_of < 86_400 else datetime.fromtimestamp(view.as_of)


def _checked_cue(cue: str, k: int) -> str:
    if not 1 <= k <= MAX_RECALLED:
        raise BadRequest(f"Ask for 1 to {MAX_RECALLED:,} memories.")
    if len(cue) > MAX_CUE_CHARACTERS:
        raise LimitExceeded(f"A cue holds up to {MAX_CUE_CHARACTERS:,} characters. Shorten it.")
    if not cue.strip():
        raise BadRequest("The cue is empty. Say what should be recalled.")
    return " ".join(notes.storable(cue).split())
