"""The knowledge graph for the fronts: listing, inspecting, drawing, editing and exporting it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from hillock_desktop.domain.documents import View
from hillock_desktop.domain.errors import BadRequest, LimitExceeded
from hillock_desktop.domain.events import GraphChanged
from hillock_desktop.domain.facts import Edit, EditKind, Entity, Fact, FactQuery, FactRow, Profile, Subgraph, Synapse
from hillock_desktop.domain.names import name_key
from hillock_desktop.domain.replies import Citation
from hillock_desktop.store import documents, edits, facts, namings, subgraphs, synapses
from hillock_desktop.store.graph import Graph

if TYPE_CHECKING:
    from hillock_desktop.engine.engine import Engine

LONGEST_CORRECTION = 500
_EVERYTHING = View(all_scopes=True)
_ALL_FACTS = FactQuery()


class GraphFacade:
    """Any thread may call it, and no call loads a model. Edits publish `GraphChanged`."""

    def __init__(self, engine: Engine) -> None:
        self._vault = engine.vault
        self._events = engine.events
        self._listing: tuple[object, list[int]] = None, []

    def read(self, view: View) -> Graph:
        return Graph(self._vault, view)

    def facts(
        self, view: View, query: FactQuery = _ALL_FACTS, offset: int = 0, limit: int = 200
    ) -> tuple[int, list[FactRow]]:
        """How many facts match, and one page of them. Only a query's first page pays for the sort."""
        key, (cached, ids) = (self._vault.version(), view, query), self._listing
        if key != cached:
            ids = facts.matching(self._vault, view, query)
            self._listing = key, ids
        return len(ids), self._rows(self.read(view), ids[offset : offset + limit])

    def claims(self, view: View, query: FactQuery = _ALL_FACTS) -> Iterator[tuple[Fact, list[Citation]]]:
        """Each claim once, with every sentence that states it."""
        graph = self.read(view)
        grouped: dict[object, list[Fact]] = {}
        for row in self._rows(graph, facts.matching(self._vault, view, query)):
            grouped.setdefault((row.fact.claim, row.fact.standing), []).append(row.fact)
        groups = list(grouped.values())
        for start in range(0, len(groups), 500):
            batch = groups[start : start + 500]
            cited = facts.citations(self._vault, {id_ for group in batch for id_ in _sentence_ids(group)})
            for group in batch:
                yield group[0], [cited[id_] for id_ in _sentence_ids(group) if id_ in cited]

    def counts(self, view: View) -> dict[int, int]:
        """The number of facts in each document."""
        return facts.counts(self._vault, view)

    def citations(self, fact: Fact, view: View) -> list[Citation]:
        """Every sentence in the view that states the fact, its own first, and those that hold its names."""
        graph = self.read(view)
        own = [row.fact for row in self._rows(graph, [fact.id])]
        same = [other for one in own for other in graph.about(one.subject_id) if other.claim == one.claim]
        ids = _sentence_ids(own + same)
        cited = facts.citations(self._vault, ids)
        return [cited[id_] for id_ in ids if id_ in cited]

    def find(self, text: str, view: View, limit: int = 30) -> list[Entity]:
        return self.read(view).search(text, limit)

    def inspect(self, entity: int | str, view: View, limit: int = 200) -> Profile:
        """By id, name or alias. A name that fits several entities is a BadRequest that lists them."""
        graph = self.read(view)
        if isinstance(entity, str) and entity[:1] == "#" and entity[1:].isdecimal() and len(entity) < 18:
            entity = int(entity[1:])
        found = self._entity(graph, entity) if isinstance(entity, int) else self._named(graph, entity)
        best = subgraphs.most_telling(graph.about(found.id), found)[:limit]
        weights = {s.first if s.second == found.id else s.second: s.weight for s in synapses.current(graph, found.id)}
        partners = graph.entities(weights)
        return Profile(
            found,
            tuple(alias for alias in graph.aliases(found.id) if name_key(alias) != name_key(found.name)),
            tuple(self._rows(graph, [fact.id for fact in best])),
            tuple((partners[id_], weight) for id_, weight in weights.items() if id_ in partners),
        )

    def overview(self, view: View, limit: int = 80) -> Subgraph:
        """The best connected and most used entities, few enough to read."""
        return subgraphs.overview(self.read(view), limit)

    def neighbourhood(self, ids: Sequence[int], view: View, depth: int = 1, limit: int = 60) -> Subgraph:
        """These entities, and up to `limit` more around them."""
        return subgraphs.neighbourhood(self.read(view), ids, depth, limit)

    def synapses(self, view: View, entity_id: int | None = None) -> list[Synapse]:
        return synapses.current(self.read(view), entity_id)

    def strengthen(self, view: View, entity_ids: Iterable[int]) -> None:
        """One answered turn. This writes, so call it after the reply has gone out."""
        if not self._vault.read_only:
            synapses.strengthen(self.read(view), entity_ids)
            self._events.publish(GraphChanged(synapses_only=True))

    def reject(self, fact_id: int) -> int:
        """Returns the edit's id, for `undo`; so do `correct` and `merge`."""
        return self._edit_fact(EditKind.REJECTED, fact_id, edits.BLANK)

    def correct(self, fact_id: int, subject: str, predicate: str, value: str) -> int:
        subject, predicate, value = (" ".join(part.split()) for part in (subject, predicate, value))
        if not all(map(name_key, (subject, predicate, value))):
            raise BadRequest("A fact needs a subject, a predicate and an object. Fill in all three, or reject it.")
        if max(map(len, (subject, predicate, value))) > LONGEST_CORRECTION:
            raise LimitExceeded(f"Each part of a fact may have {LONGEST_CORRECTION} characters. Shorten it.")
        return self._edit_fact(EditKind.CORRECTED, fact_id, (subject, predicate, value))

    def merge(self, entity_id: int, into_id: int, view: View) -> int:
        graph = self.read(view)
        entity, into = self._entity(graph, entity_id), self._entity(graph, into_id)
        if entity.id == into.id:
            raise BadRequest(f"{entity.name} is one entity already. Choose two different ones.")
        made = edits.merge(self._vault, entity, into)
        self._events.publish(GraphChanged())
        return made

    def split(self, entity_id: int, document_ids: Sequence[int], view: View = _EVERYTHING) -> int:
        """In these documents the name is somebody else. Returns the new entity's id."""
        graph = self.read(view)
        entity = self._entity(graph, entity_id)
        if not set() < set(document_ids) < set(entity.documents):
            raise BadRequest(f"Choose some of the documents that name {entity.name}, but not all of them.")
        new_id = edits.split(self._vault, graph.identities.members(entity_id), document_ids)
        self._events.publish(GraphChanged())
        return new_id

    def edits(self, view: View) -> list[Edit]:
        return edits.listed(self._vault, view)

    def undo(self, edit_id: int) -> None:
        if not edits.undo(self._vault, edit_id):
            raise BadRequest("That edit is gone already.")
        self._events.publish(GraphChanged())

    def export(self, path: Path | str, view: View, query: FactQuery = _ALL_FACTS) -> int:
        """Writes CSV, JSON or GraphML, as the suffix says, and returns the number of facts."""
        from hillock_desktop.engine import graph_export

        return graph_export.write(Path(path), self.claims(view, query), self.read(view))

    def _edit_fact(self, kind: EditKind, fact_id: int, new: tuple[str, str, str]) -> int:
        with self._vault.write():
            if not (rows := facts.load(self._vault, _EVERYTHING, [fact_id])):
                raise BadRequest("That fact is gone: its document was changed or removed. Look it up again.")
            fact = rows[0].fact
            old = fact.subject, fact.predicate, fact.object
            made = edits.edit_sentence(self._vault, kind, fact.sentence_id, old, new)
        self._events.publish(GraphChanged())
        return made

    def _rows(self, graph: Graph, ids: Sequence[int]) -> list[FactRow]:
        rows = facts.load(graph.vault, graph.view, ids)
        joined = graph.joined([row.fact for row in rows])
        return [row if fact is row.fact else replace(row, fact=fact) for row, fact in zip(rows, joined, strict=True)]

    def _entity(self, graph: Graph, entity_id: int) -> Entity:
        if not (entity := graph.entities([entity_id]).get(entity_id)):
            raise BadRequest("That entity is gone: its document was changed or removed. Look it up again.")
        return entity

    def _named(self, graph: Graph, name: str) -> Entity:
        key = name_key(name)
        found = list(graph.entities(graph.owners([key]).get(key, ())).values())
        exact = [entity for entity in found if name_key(entity.name) == key]
        found = exact or found or list(filter(None, [namings.respelt(graph, key)]))
        if len(found) == 1:
            return found[0]
        if len(found) > 1:
            sources = documents.load(self._vault, [entity.documents[0] for entity in found])
            choices = "; ".join(f"{e.name} in {sources[e.documents[0]].name} (#{e.id})" for e in found[:8])
            raise BadRequest(f"{name!r} fits {len(found)} entities. Give the name or number of one: {choices}.")
        near = ", ".join(entity.name for entity in graph.search(name, 5))
        raise BadRequest(f"Nothing is named {name!r} here." + (f" Did you mean: {near}?" if near else ""))


def _sentence_ids(stated: Sequence[Fact]) -> list[int]:
    return list(dict.fromkeys(id_ for fact in stated for id_ in (fact.sentence_id, *fact.naming_ids)))
