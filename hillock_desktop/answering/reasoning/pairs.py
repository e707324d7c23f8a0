"""Two passages of different documents that an entity joins, and that hold a question's words between them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from hillock_desktop.answering.reasoning import values
from hillock_desktop.domain.documents import Document, Passage, View
from hillock_desktop.domain.facts import Entity, EntityKind
from hillock_desktop.domain.names import name_key
from hillock_desktop.domain.words import FUNCTION_WORDS
from hillock_desktop.retrieval.terms import COMMON, Term
from hillock_desktop.store import documents, fulltext, openings, passages
from hillock_desktop.store.graph import Graph
from hillock_desktop.store.terms import keys

SEEDS = 3
SEARCHED = 12
PAIRS_READ = 2
LEAST_COVERED = 0.72  # of the question's words, by weight
NEARLY_ALL = 0.97  # what it takes where both documents merely mention the link
TOPICAL = 0.1
MOST_LINKS = 24  # of one seed
HUB = 12  # documents; a name in more than these joins two only if one of them is about it
LONGEST_NAME = 7  # words
_TOKEN = re.compile(r"[^\W_][\w'’.&-]*")


@dataclass(frozen=True, slots=True, eq=False)
class Side:
    passage: Passage
    document: Document
    text: str
    held: frozenset[str]  # the question's words that it holds


@dataclass(frozen=True, slots=True)
class Pair:
    first: Side
    second: Side
    link: Entity | None  # None: the question itself names both
    link_text: str
    is_topical: bool  # one of the two passages is about the link
    covered: float
    gain: float  # over the best single passage

    @property
    def merit(self) -> float:
        return self.covered + TOPICAL * self.is_topical


def share_held(terms: Sequence[Term], held: frozenset[str] | set[str]) -> float:
    return sum(term.weight for term in terms if term.key in held) / (sum(term.weight for term in terms) or 1)


def is_named_in(name: str, text: str) -> bool:
    return name in text and bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text))


def _is_about(side: Side, name: str, entity: Entity) -> bool:
    if entity.is_topic:
        return entity.documents[0] == side.document.id
    return " " in name and side.text.startswith(name)


def _names(side: Side, name: str, entity: Entity) -> bool:
    """One word is the same name only where the graph has joined it."""
    if entity.is_topic and entity.documents[0] == side.document.id:
        return True
    return is_named_in(name, side.text) and (" " in name or side.document.id in entity.documents)


class Pairing:
    """For one question."""

    def __init__(self, graph: Graph, view: View, terms: Sequence[Term], named: Sequence[Entity]) -> None:
        self._graph, self._view, self._named = graph, view, named
        self._terms = {term.key: term for term in terms}
        self._sides: dict[int, Side] = {}

    def covered(self, held: frozenset[str] | set[str]) -> float:
        return share_held(list(self._terms.values()), held)

    def best(self) -> list[Pair]:
        """Those that are worth reading."""
        leads = self._load(self._openings([entity for entity in self._named if entity.is_topic]))
        found = leads + self._matching(self._any(set()))
        seeds = sorted(dict.fromkeys(found), key=lambda side: -self.covered(side.held) - TOPICAL * (side in leads))
        single = max((self.covered(side.held) for side in seeds), default=0.0)
        if single >= NEARLY_ALL:
            return []
        joined = [each for seed in seeds[:SEEDS] for each in self._joined(seed)]
        if len(leads) == 2:
            joined.append((leads[0], leads[1], None, "", True))
        pairs = []
        for first, second, link, text, is_topical in joined:
            both = self.covered(first.held | second.held)
            # Any two documents share some name, and one stray word is easily found.
            is_mutual = both >= NEARLY_ALL and min(len(first.held - second.held), len(second.held - first.held)) > 1
            if first.document.id != second.document.id and (both >= LEAST_COVERED if is_topical else is_mutual):
                pairs.append(Pair(first, second, link, text, is_topical, both, both - single))
        distinct: dict[frozenset[Side], Pair] = {}
        for pair in sorted(pairs, key=lambda pair: (-pair.merit, -len(pair.first.held) - len(pair.second.held))):
            distinct.setdefault(frozenset((pair.first, pair.second)), pair)
        best = list(distinct.values())[:PAIRS_READ]
        return [pair for pair in best if pair.merit > best[0].merit - 0.05]

    def _joined(self, seed: Side) -> Iterator[tuple[Side, Side, Entity | None, str, bool]]:
        links = self._links(seed)
        others = self._load(self._openings([entity for entity in links.values() if entity.is_topic]))
        if links and (missing := self._any(seed.held)):
            others += self._matching(f"({' OR '.join(map(fulltext.quoted, links))}) AND ({missing})")
        for other in others:
            shared = [(name, entity) for name, entity in links.items() if _names(other, name, entity)]
            topical = [link for link in shared if _is_about(seed, *link) or _is_about(other, *link)]
            if best := min(topical or shared, key=lambda link: len(link[1].documents), default=None):
                yield seed, other, best[1], best[0], bool(topical)

    def _matching(self, query: str) -> list[Side]:
        return self._load([id_ for id_, _ in fulltext.matching(self._graph.vault, query, self._view, SEARCHED)])

    def _links(self, seed: Side) -> dict[str, Entity]:
        """The entities that a passage names, by the words that it uses for them."""
        text = f"{seed.document.title} ; {seed.passage.text}"
        tokens = list(_TOKEN.finditer(text))
        stretches = {
            (first.start(), last.end()): name_key(text[first.start() : last.end()])
            for at, first in enumerate(tokens)
            if first[0][0].isupper()
            for last in tokens[at : at + LONGEST_NAME]
            if not last[0].islower()
        }
        owners = self._graph.owners(set(stretches.values()))
        entities = self._graph.entities({owner for found in owners.values() for owner in found})
        links, done = {}, 0
        for (start, end), key in sorted(stretches.items(), key=lambda item: (item[0][0], -item[0][1])):
            fitting = [entities[id_] for id_ in sorted(owners.get(key, ())) if id_ in entities]
            if start < done or not fitting or key in FUNCTION_WORDS:
                continue
            done, name = end, text[start:end].rstrip(".")
            # A surname alone is some other document's subject only by chance.
            fitting = [
                e
                for e in fitting
                if seed.document.id in e.documents or " " in key or name_key(e.name.partition(" (")[0]) == key
            ]
            entity = max(fitting, key=lambda entity: entity.is_topic, default=None)
            is_link = entity is not None and (entity.is_topic or 1 < len(entity.documents) <= HUB)
            if entity and is_link and entity.kind is not EntityKind.CONCEPT and not values.is_nationality(name):
                links[name] = entity
        return dict(list(links.items())[:MOST_LINKS])

    def _any(self, held: frozenset[str] | set[str]) -> str:
        wanted = (term for key, term in self._terms.items() if key not in held and 0 < term.frequency < COMMON)
        return " OR ".join(fulltext.quoted(spelling) for term in wanted for spelling in term.spellings)

    def _openings(self, topics: Sequence[Entity]) -> list[int]:
        return openings.first_passages(self._graph.vault, [entity.documents[0] for entity in topics])

    def _load(self, ids: Sequence[int]) -> list[Side]:
        loaded = passages.load(self._graph.vault, [id_ for id_ in dict.fromkeys(ids) if id_ not in self._sides])
        owners = documents.load(self._graph.vault, {passage.document_id for passage in loaded})
        for passage in loaded:
            if (document := owners.get(passage.document_id)) and not passage.is_row:
                held = keys(f"{document.title} {passage.search_text}").intersection(self._terms)
                self._sides[passage.id] = Side(passage, document, passage.text, frozenset(held))
        return [self._sides[id_] for id_ in dict.fromkeys(ids) if id_ in self._sides]
