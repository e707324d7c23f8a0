"""Reading the dates and the stated causes of what has come in, so that recall has only to look them up.

It runs in the background, and before a recall that finds it behind. Doing a document twice changes nothing.
"""

import threading
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import TypeVar

import numpy as np

from hillock_desktop.domain import dates
from hillock_desktop.domain.blocks import Kind
from hillock_desktop.domain.documents import SHARED, Passage, View
from hillock_desktop.domain.errors import Cancelled
from hillock_desktop.domain.memories import Memory, MemoryKind
from hillock_desktop.formats.sentences import split
from hillock_desktop.memory.causal import stated_causes
from hillock_desktop.memory.context import Context
from hillock_desktop.memory.similarity import stems
from hillock_desktop.store import documents, memory_notes, memory_threads, memory_vectors, passages
from hillock_desktop.store.memory_threads import Happening, Statement
from hillock_desktop.store.memory_vectors import Vectors

_DOCUMENTS_AT_ONCE = 200
_ROWS_A_WRITE = 200
_SAME_EVENT = 0.6  # the cosine from which a clause and a memory tell of the same thing
_RUNNER_UP = 0.06
_SAME_CLAUSE = 0.72
_SHORT_WORDS = 40
_EVERYTHING = View(all_scopes=True)

_Item = TypeVar("_Item")


def catch_up(context: Context, stop: threading.Event | None = None) -> None:
    vault = context.vault
    if vault.read_only or not (pending := memory_threads.unindexed(vault)):
        return
    serial, ids = pending
    for start in range(0, len(ids), _DOCUMENTS_AT_ONCE):
        _index(context, ids[start : start + _DOCUMENTS_AT_ONCE], stop or threading.Event())
    with vault.write() as db:
        memory_threads.mark_caught_up(db, serial)


def _index(context: Context, ids: list[int], stop: threading.Event) -> None:
    vault = context.vault
    owners = documents.load(vault, ids)
    new = passages.of_documents(vault, owners)
    for batch in _batches(new, stop):
        # A note's dates were stored with it, when "yesterday" still had its meaning.
        happenings = [
            one for passage in batch if not owners[passage.document_id].is_note for one in _happenings(passage)
        ]
        embed = context.models.embedder.embed
        statements = [Statement(passage.id, *embed(sides)) for passage in batch for sides in _clauses(passage)]
        with vault.write() as db:
            memory_threads.add_happenings(db, happenings)
            memory_threads.add_statements(db, statements)
    has_scopes = memory_threads.has_scopes(vault)
    for stating in _batches(_affected(context, new, has_scopes), stop):
        edges = [edge for passage in stating for edge in _edges(context, passage, has_scopes)]
        with vault.write() as db:
            memory_threads.add_edges(db, edges)
    with vault.write() as db:
        memory_threads.mark_indexed(db, ids)


def _batches(items: Sequence[_Item], stop: threading.Event) -> Iterator[Sequence[_Item]]:
    for start in range(0, len(items), _ROWS_A_WRITE):
        if stop.is_set():
            raise Cancelled("The vault is closing.")
        yield items[start : start + _ROWS_A_WRITE]


def _happenings(passage: Passage) -> Iterator[Happening]:
    for sentence in passage.sentences:
        if sentence.kind not in (Kind.HEADER, Kind.UNIT):
            for dated in dates.find(sentence.text):
                yield Happening(dated.period, passage.id, sentence.id)


def _clauses(passage: Passage) -> Iterator[tuple[str, str]]:
    for previous, sentence in pairwise(["", *(sentence.text for sentence in passage.sentences)]):
        yield from stated_causes(sentence, previous)


def _affected(context: Context, new: list[Passage], has_scopes: bool) -> list[int]:
    """The passages whose stated causes may now lead somewhere: all that state one, if that is fewer searches."""
    stating = memory_threads.stating_passages(context.vault, len(new) + 1)
    if len(stating) <= len(new):
        return stating
    near = {passage.id for passage in new}
    for batch in memory_vectors.embeddings(context.vault, np.array(sorted(near), np.int64)):
        owners = documents.load(context.vault, batch.documents.tolist())
        for owner, vector in zip(batch.documents.tolist(), batch.vectors, strict=True):
            if document := owners.get(owner):
                for view in _views(document.scope, has_scopes):
                    near.update(passage for passage, _ in context.vectors.search(vector, view, 20))
    return sorted(near)


def _views(scope: str, has_scopes: bool) -> list[View]:
    """A scope's memories tie in with its own and with shared ones; shared memories tie in with anyone's.

    Shared memories are first matched among themselves, so that no scope's text can crowd out a match for the others.
    """
    return [View(), *[_EVERYTHING] * has_scopes] if scope == SHARED else [View(frozenset({scope}))]


def _edges(context: Context, passage_id: int, has_scopes: bool) -> Iterator[tuple[int, int]]:
    vault = context.vault
    if not (stored := memory_threads.statements(vault, [passage_id])):
        return
    clauses = [sides for passage in passages.load(vault, [passage_id]) for sides in _clauses(passage)]
    for own in memory_notes.ordered(vault, [passage_id], _EVERYTHING):
        for view, (statement, sides) in product(_views(own.scope, has_scopes), zip(stored, clauses, strict=False)):
            for cause in _telling_of(context, statement.cause, sides, own.passage_id, view, as_effect=True):
                yield own.passage_id, cause
            for effect in _telling_of(context, statement.effect, sides[::-1], own.passage_id, view, as_effect=False):
                yield effect, own.passage_id


def _telling_of(
    context: Context, clause: Vectors, words: tuple[str, str], own: int, view: View, *, as_effect: bool
) -> list[int]:
    """The memories that tell of a clause's event. `words` are the clause, and the other side of its statement.

    One that states a cause itself counts by one side only: a cause must be its effect, and an effect its cause.
    Otherwise two effects of one cause would pass for a chain.
    """
    closeness = dict(context.vectors.search(clause, view, 12))
    by_side: dict[int, float] = {}
    for passage, cause, effect in memory_threads.statements(context.vault, closeness):
        by_side[passage] = max(by_side.get(passage, 0), float((effect if as_effect else cause) @ clause))
    closeness = {passage: cosine for passage, cosine in (closeness | by_side).items() if cosine >= _SAME_EVENT}
    found = memory_notes.load(context.vault, closeness, view)
    others = [(closeness[passage], memory) for passage, memory in found.items() if memory.passage_id != own]
    return [
        memory.passage_id
        for cosine, memory in others
        if all(cosine >= best - _RUNNER_UP for best, rival in others if rival.scope in (SHARED, memory.scope))
        and not all(side in memory.text for side in words)  # a copy of the statement itself
        and _is_specific(words[0], memory, by_side.get(memory.passage_id))
    ]


def _is_specific(clause: str, memory: Memory, by_side: float | None) -> bool:
    """A long text is close to any clause on its subject, so one of its sentences has to say nearly the same."""
    if memory.id.kind is MemoryKind.NOTE and memory.text.count(" ") < _SHORT_WORDS:
        return True
    if by_side is not None:
        return by_side >= _SAME_CLAUSE
    wanted = stems(clause)
    sentences = (stems(memory.text[start:end]) for start, end in split(memory.text))
    return any(len(wanted & own) >= max(2, 0.7 * len(wanted), 0.3 * len(own)) for own in sentences)
