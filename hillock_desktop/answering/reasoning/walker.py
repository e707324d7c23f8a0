"""Taking a question's steps: by path vectors, by facts, and by the reader where the graph has none."""

import re
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import NamedTuple

from hillock_desktop.answering.lookup import Lookup
from hillock_desktop.answering.reasoning import checks, english, fitting, gender, values
from hillock_desktop.answering.reasoning.grammar import Term
from hillock_desktop.answering.reasoning.links import Link, Wanted
from hillock_desktop.answering.reasoning.telling import Evidence, Node, statement, told
from hillock_desktop.domain.blocks import Mark
from hillock_desktop.domain.documents import View
from hillock_desktop.domain.facts import Entity, EntityKind, Fact, Naming
from hillock_desktop.domain.names import name_key
from hillock_desktop.domain.predicates import CHILD_OF, IS
from hillock_desktop.domain.replies import Reply, Status, Step, refusal
from hillock_desktop.models.runtime import Models
from hillock_desktop.retrieval import chains
from hillock_desktop.retrieval.terms import Vocabulary
from hillock_desktop.store import facts as stored
from hillock_desktop.store import terms
from hillock_desktop.store.graph import Graph

FACT_CONFIDENCE = 0.96
MOST_READ = 3  # things in the middle of a chain that the reader is asked about
MOST_COMPARED = 20  # values that a further one may be another spelling of
_COARSE_OR_FINE = (Wanted.PLACE, Wanted.COUNTRY)
_PARENTS = ("father", "mother")
MOST_FACTS = 1_500  # of one entity


@dataclass(frozen=True, slots=True)
class Gap:
    """The link at which a walk ended."""

    reached: Node
    question: str

    @property
    def refusal(self) -> Reply:
        known, citations = told([self.reached])
        reply = refusal(f"{known}{' But no' if known else 'No'} document answers “{self.question}”", citations[-3:])
        return replace(reply, entities=self.reached.path)


class End(NamedTuple):
    text: str
    entity: Entity | None
    facts: list[Fact]


@dataclass(frozen=True, slots=True)
class Setting:
    """What all questions in one view share, until the vault changes."""

    view: View
    models: Models
    lookup: Lookup
    vocabulary: Vocabulary
    unread: frozenset[int]  # documents that can be asked, but whose facts are still to come


class Walker:
    """For one question. It keeps the trace of what it did."""

    def __init__(self, graph: Graph, setting: Setting) -> None:
        self.graph, self.setting, self.view = graph, setting, setting.view
        self.trace: list[Step] = []
        self._about: dict[int, list[Fact]] = {}
        self._clock = time.perf_counter()

    def note(self, stage: str, nodes: Sequence[Node] = ()) -> None:
        before, self._clock = self._clock, time.perf_counter()
        self.trace.append(Step(stage, (self._clock - before) * 1000, tuple((n.text, n.confidence) for n in nodes[:8])))

    def look_up(self, question: str) -> Reply:
        reply = self.setting.lookup.answer(question, self.view)
        self.trace += reply.trace
        self._clock = time.perf_counter()
        return reply

    def about(self, entity: Entity) -> list[Fact]:
        if entity.id not in self._about:
            self._about[entity.id] = self.graph.about(entity.id, MOST_FACTS)
        return self._about[entity.id]

    def descriptions(self, entity: Entity) -> list[Fact]:
        """What it is said to be."""
        found = [f for f in self.about(entity) if f.predicate == IS and f.subject_id == entity.id and f.is_asserted]
        return sorted(found, key=lambda fact: fact.document_id != entity.documents[0])

    def start(self, name: Naming) -> Node:
        if len(name.entities) != 1:
            return Node(name.text)
        return Node(name.text, name.entities[0], path=(name.entities[0].id,))

    def follow(self, term: Term, *, read: bool = True) -> list[Node] | Gap:
        nodes = [self.start(term.name)]
        if proposed := self._by_path_vectors(nodes[0], term.links):
            return proposed
        for link in term.links:
            found = [far for node in nodes for far in self.by_facts(node, link)]
            if not found and read:
                found = [far for node in nodes[:MOST_READ] for far in self.by_reader(node, link)]
            if not found:
                return Gap(nodes[0], link.ask(nodes[0].text))
            nodes = found
        return nodes

    def by_facts(self, node: Node, link: Link) -> list[Node]:
        if not node.entity or (self._is_in_unread(node) and not link.plural):
            return []
        facts = self.about(node.entity)
        if len(facts) == MOST_FACTS:
            followed = [fact for hop in link.hops for fact in self.graph.follow(node.entity.id, hop)]
            facts = list(dict.fromkeys(facts + followed))
        found = self._across(node, link, facts)
        self.note(f"facts: {link.ask(node.text)}", found)
        return found

    def by_reader(self, node: Node, link: Link) -> list[Node]:
        found = self.read(node, link.ask(node.text), link)
        if not found or link.is_value:
            return [far for far in found if fitting.is_value_for(link, far.text)]
        named = [named for far in found for named in self._named(far, node)]
        return [far for far in named if self._may_have_role(link, far.text, far.entity)]

    def read(self, node: Node, question: str, link: Link | None = None) -> list[Node]:
        """The reader's answer to a question about the node, from the documents that name it."""
        view = (
            replace(self.view, documents=frozenset(node.entity.documents) | self.setting.unread)
            if node.entity
            else self.view
        )
        reply = self.setting.lookup.answer(question, view)
        found = []
        is_sound = reply.has_answer and checks.is_about(self.graph, reply, node.text, node.entity)
        is_sound = is_sound and name_key(reply.answer or "") != name_key(node.text)
        if is_sound and reply.answer and not checks.objection(self.graph, question, reply, link, node.entity):
            evidence = Evidence(
                f"{question} {reply.answer}", re.sub(r"^(?:Yes|No)\. ", "", reply.text), reply.citations
            )
            far = node.then(reply.answer, None, evidence, reply.confidence)
            found = [replace(far, disputed=True) if reply.status is Status.CONFLICT else far]
        self.note(f"reader: {question}", found)
        return found

    def stating(self, node: Node, facts: Sequence[Fact], text: str, entity: Entity | None = None) -> Node | None:
        """The node that these facts lead to, unless their sentences are drafts or comments."""
        roles = {id_: "name" for fact in facts[:3] for id_ in fact.naming_ids}
        own = dict.fromkeys((fact.sentence_id for fact in facts[:3]), "")
        cited = stored.citations(self.graph.vault, own | roles)
        citations = [replace(cited[id_], role=role) for id_, role in (own | roles | own).items() if id_ in cited]
        if not citations or any(citation.marks & ~Mark.OCR for citation in citations):
            return None
        if (at := citations[0].quote.find(text)) >= 0:
            citations[0] = replace(citations[0], span=(at, at + len(text)))
        said = statement(facts[0], citations[0].quote)
        return node.then(text, entity, Evidence(said.rstrip("."), said, tuple(citations)), FACT_CONFIDENCE)

    def _is_in_unread(self, node: Node) -> bool:
        """Then the graph may hold only one side of the matter."""
        unread = replace(self.view, documents=self.setting.unread)
        return bool(self.setting.unread and terms.frequency(self.graph.vault, unread, (node.text,), 1))

    def _by_path_vectors(self, start: Node, links: Sequence[Link]) -> list[Node]:
        """The vectors only propose: each fact of a path has to pass as a hop of its own."""
        if self.setting.unread or not start.entity or len(links) not in (2, 3) or not all(map(_has_a_chief_hop, links)):
            return []
        proposed = chains.propose(self.graph, start.entity.id, [link.hops[0] for link in links])
        nodes = [start]
        for number, link in enumerate(links):
            offered = list(dict.fromkeys(chain.facts[number] for chain in proposed))
            nodes = [far for node in nodes if node.entity for far in self._across(node, link, offered)]
        self.note("path vectors", nodes)
        return nodes

    def _across(self, node: Node, link: Link, facts: Sequence[Fact]) -> list[Node]:
        assert node.entity
        own = node.entity.id
        leading = [f for f in facts if f.is_asserted and fitting.leads_from(link, f, own) and link.year in f.time]
        if len(link.hops) > 1 and (link.wanted in (Wanted.COUNTRY, Wanted.PLACE) or link.role in _PARENTS):
            # These hops are stand-ins for each other, so a later one counts only where no earlier one answers.
            attempts = ([fact for fact in leading if fact.predicate == hop.predicate] for hop in link.hops)
            return next(filter(None, (self._ends(node, link, some) for some in attempts)), [])
        return self._ends(node, link, leading)

    def _ends(self, node: Node, link: Link, facts: Sequence[Fact]) -> list[Node]:
        assert node.entity
        ends = _merged(self._values(node.entity, link, facts), link) if facts else []
        firsts = [end.facts[0] for end in ends]
        disputed = len(ends) > 1 and all(fitting.admits_one(link, fact, node.entity.id) for fact in firsts)
        if disputed and len({fact.document_id for fact in firsts}) == 1:
            return []  # a document seldom contradicts itself, so something was misread or has changed
        found = [self.stating(node, end.facts, end.text, end.entity) for end in ends]
        return [replace(far, disputed=True) if disputed else far for far in found if far]

    def _values(self, origin: Entity, link: Link, facts: Sequence[Fact]) -> Iterator[End]:
        ends = [self.graph.far_end(fact, origin.id) for fact in facts]
        entities = self.graph.entities({id_ for _, id_ in ends if id_})
        quotes = stored.citations(self.graph.vault, [fact.sentence_id for fact in facts])
        for fact, (text, id_) in zip(facts, ends, strict=True):
            entity = entities.get(id_)
            must_show = link.role in _PARENTS and fact.predicate == CHILD_OF
            if fact.sentence_id not in quotes or not self._may_have_role(link, text, entity, must_show):
                continue
            described = partial(self.descriptions, entity) if entity else list
            if value := fitting.value_for(link, fact, text, entity, quotes[fact.sentence_id].quote, described):
                yield End(value, entity, [fact])

    def _may_have_role(self, link: Link, name: str, entity: Entity | None, must_show: bool = False) -> bool:
        """ "The daughter of Johann and Anna" does not say which is the mother."""
        if not (wanted := gender.OF_ROLE.get(link.role)):
            return True
        return gender.of(self.graph.vault, name, entity) in (wanted, wanted if must_show else "")

    def _named(self, found: Node, origin: Node) -> list[Node]:
        """The reader's words as entities, where they are names."""
        key = name_key(found.text)
        parts = [found.text] if self.graph.owners([key]) else re.split(r",? and |; ", found.text)
        nodes = []
        for part in parts:
            names = [n for n in self.graph.named_in(f"- of {part}") if n.entities and 2 * len(n.text) >= len(part)]
            fits = [e for name in names for e in name.entities if e.kind is not EntityKind.CONCEPT]
            fits = [entity for entity in fits if len(fits) == 1 or found.document_id in entity.documents]
            if len(fits) != 1:
                return [found]
            nodes.append(replace(found, text=part, entity=fits[0], path=(*found.path, fits[0].id)))
        return [node for node in nodes if node.entity != origin.entity and english.roots(node.text)]


def _has_a_chief_hop(link: Link) -> bool:
    """Parents and children are spread over three predicates, so one path would find only some of them."""
    return bool(link.hops) and link.hops[0].predicate != CHILD_OF


def _merged(ends: Iterable[End], link: Link) -> list[End]:
    """Each value once, in its finest form, and in the documents' order."""
    merged: dict[int | str, End] = {}
    for end in sorted(ends, key=lambda end: (values.is_country(end.text), -len(end.text))):
        key = end.entity.id if end.entity else end.text
        is_named = end.entity and end.entity.kind is not EntityKind.CONCEPT and link.wanted not in _COARSE_OR_FINE
        others = () if is_named else islice(merged.values(), MOST_COMPARED)
        same = merged.get(key) or next((o for o in others if values.agree(o.text, end.text, link.wanted)), None)
        if same:
            same.facts.extend(end.facts)
        else:
            merged[key] = end
    return sorted(merged.values(), key=lambda end: end.facts[0].id)
