"""The graph's part in a question: before the lookup, in its place, and as a check on it."""

from dataclasses import replace
from functools import lru_cache

from hillock_desktop.answering.lookup import Lookup
from hillock_desktop.answering.reasoning import bridges, checks, english, links, names, profiles
from hillock_desktop.answering.reasoning.comparing import Comparison, Each, compares, comparison
from hillock_desktop.answering.reasoning.comparisons import compare
from hillock_desktop.answering.reasoning.focus import focus
from hillock_desktop.answering.reasoning.grammar import Description, Grammar, Term
from hillock_desktop.answering.reasoning.links import Wanted
from hillock_desktop.answering.reasoning.skeleton import Skeleton, fold
from hillock_desktop.answering.reasoning.telling import Node, gathered
from hillock_desktop.answering.reasoning.walker import MOST_READ, Gap, Setting, Walker
from hillock_desktop.domain.documents import View
from hillock_desktop.domain.facts import EntityKind
from hillock_desktop.domain.names import name_key
from hillock_desktop.domain.replies import Reply, Status, refusal
from hillock_desktop.domain.words import content_words
from hillock_desktop.models.runtime import Models
from hillock_desktop.retrieval.terms import Vocabulary
from hillock_desktop.store import documents
from hillock_desktop.store.graph import Graph
from hillock_desktop.store.vault import Vault
from hillock_desktop.store.views import visible


class Reasoner:
    """With `use_graph` off it sees no entity and no fact, and takes every hop by reader."""

    def __init__(self, vault: Vault, models: Models, lookup: Lookup, *, use_graph: bool = True) -> None:
        self._vault, self._models, self._lookup, self._use_graph = vault, models, lookup, use_graph
        self._settings = lru_cache(maxsize=4)(self._setting)

    def graph(self, view: View) -> Graph:
        return Graph(self._vault, view if self._use_graph else replace(view, documents=frozenset()))

    def answer(self, question: str, view: View) -> Reply:
        walker = self._walker(view)
        skeleton = _folded(walker, question)
        if (respelt := names.respelt(skeleton, walker.graph, view)) != question:
            skeleton = _folded(walker, respelt)
        walker.note("names")
        reply = _Case(walker, skeleton).answer()
        read_as = reply.read_as or (respelt if respelt != question else None)
        return replace(reply, read_as=read_as, entities=_entities(walker, skeleton, reply), trace=tuple(walker.trace))

    def from_facts(self, question: str, view: View) -> Reply | None:
        """What the graph settles alone. It runs no model."""
        walker = self._walker(view)
        return _Case(walker, _folded(walker, question)).from_facts()

    def _walker(self, view: View) -> Walker:
        return Walker(self.graph(view), self._settings(view, self._vault.version()))

    def _setting(self, view: View, _version: int) -> Setting:
        condition, params = visible(view)
        unread = documents.where(self._vault, f"{condition} AND NOT d.facts_written", params)
        ids = frozenset(document.id for document in unread)
        return Setting(view, self._models, self._lookup, Vocabulary(self._vault, view), ids)


def _folded(walker: Walker, question: str) -> Skeleton:
    return fold(question, walker.graph.named_in(question))


class _Case:
    """One question."""

    def __init__(self, walker: Walker, skeleton: Skeleton) -> None:
        self._walker, self._skeleton, self._question = walker, skeleton, skeleton.question
        self._grammar = Grammar(skeleton)
        self._term = self._grammar.whole()
        self._shared = names.shared_name(skeleton)
        self._focus = focus(skeleton)
        self._is_off_focus = False

    def answer(self) -> Reply:
        if reply := self.from_facts() or names.loose_pronoun(self._skeleton, self._walker.graph):
            return reply
        asked = comparison(self._skeleton, self._grammar)
        if self._shared and names.is_personal(self._shared) and (asked or self._term):
            return names.which(self._walker.graph, self._question, self._shared)
        if asked:
            return self._compared(asked)
        if self._term and self._is_chain(self._term):
            return self._chain(self._term)
        reply = self._looked_up()
        if reply.closest and self._may_take_two():
            return bridges.answer(self._walker, self._skeleton) or reply
        return reply

    def _compared(self, asked: Comparison) -> Reply:
        reply = compare(self._walker, asked)
        if reply.has_answer:
            return reply
        outright = self._stated_outright(reply, " ".join(option.name.text for option in asked.options))
        if isinstance(asked, Each):
            return outright if outright.has_answer else bridges.answer(self._walker, self._skeleton) or outright
        # No model gets to order two values: the sentence itself has to compare them.
        return outright if not outright.has_answer or compares(outright.citations[0].quote) else reply

    def _may_take_two(self) -> bool:
        if self._term and len(self._term.links) < 2:
            return False
        is_roundabout = self._focus is not None and self._focus.is_roundabout
        return is_roundabout or len(self._skeleton.names) > 1 or " of the " in self._question or self._is_off_focus

    def from_facts(self) -> Reply | None:
        term, walker = self._term, self._walker
        if not term or term.counted:
            return None
        if naming := self._shared:
            readings = (replace(term, name=replace(naming, entities=(one,))) for one in names.meanings(naming))
            is_known = any(not isinstance(walker.follow(reading, read=False), Gap) for reading in readings)
            return names.which(walker.graph, self._question, naming) if is_known else None
        if not term.links:
            return profiles.who_is(walker, walker.start(term.name)) if self._grammar.text.startswith("who") else None
        found = walker.follow(term, read=False)
        return gathered(found) if not isinstance(found, Gap) and _is_settled(term, found) else None

    def _is_chain(self, term: Term) -> bool:
        """ "The size of the army of X" has the shape of one too, so the middle has to be a named thing."""
        middle = replace(term, links=term.links[:-1])
        if not middle.links or all(link.hops for link in middle.links):
            return bool(middle.links)
        reached = self._walker.follow(middle, read=False)
        return not isinstance(reached, Gap) and all(map(_is_named, reached))

    def _chain(self, term: Term) -> Reply:
        found = self._walker.follow(term)
        if not isinstance(found, Gap):
            return gathered(found, term.counted)
        roles = [word for word in self._skeleton.words if links.is_known_role(word)]
        return self._stated_outright(found.refusal, " ".join(roles or content_words(term.links[0].question)))

    def _stated_outright(self, refused: Reply, words: str) -> Reply:
        """A sentence may say in one breath what the steps could not show: "Its founder was born in Oulu"."""
        reply = self._checked(self._walker.look_up(self._question))
        if not reply.has_answer:
            return refused if refused.closest else replace(refused, closest=reply.closest)
        quoted = set(content_words(reply.citations[0].quote))
        anchors = all(checks.is_in_document(name, reply) for name in self._skeleton.names)
        return reply if anchors and quoted >= set(content_words(words)) else refused

    def _looked_up(self) -> Reply:
        walker, term = self._walker, self._term
        described = self._grammar.description()
        # Readers say no to "Was the founder of X born in Y?" on seeing only who the founder is.
        is_of_description = described and described.first == 1 and self._skeleton.words[0] in english.AUXILIARIES
        if described and is_of_description and (found_out := self._through(described, read=False)):
            return (
                found_out
                if found_out.has_answer
                else self._stated_outright(found_out, described.term.links[-1].role or self._question)
            )
        reply = self._checked(walker.look_up(self._question))
        if reply.has_answer:
            naming = self._shared if self._shared and names.is_personal(self._shared) else None
            if naming and (asking := names.ambiguity(walker.graph, self._question, naming, walker.look_up)):
                return asking
            if not self._stops_halfway(reply) and not (described and self._misses_the_link(described, reply)):
                return reply
            reply = refusal("The closest passage is about something else.", reply.citations[:3])
        if term and not term.links:
            start = walker.start(term.name)
            return (
                profiles.who_is(walker, start) if start.entity and walker.descriptions(start.entity) else None
            ) or reply
        if term:
            found = walker.follow(term, read=len(term.links) > 1)
            if not isinstance(found, Gap) and (not term.counted or all(map(_is_named, found))):
                return gathered(found, term.counted)
            return found.refusal if isinstance(found, Gap) and found.reached.hops else reply
        return (described and self._through(described)) or reply

    def _stops_halfway(self, reply: Reply) -> bool:
        """Whether the answer is the thing in the middle of the chain."""
        if not self._term or len(self._term.links) < 2 or self._term.links[-2].role:
            return False
        reached = self._walker.follow(replace(self._term, links=self._term.links[:-1]))
        return not isinstance(reached, Gap) and any(name_key(n.text) == name_key(reply.answer or "") for n in reached)

    def _misses_the_link(self, described: Description, reply: Reply) -> bool:
        """Asked about "the founder of X" or "the firm that bought X", a reader readily answers about X itself."""
        link, graph = described.term.links[-1], self._walker.graph
        is_clause = bool(link.verbs) and not link.role
        if not (link.hops or is_clause):
            return False
        wanted = {verb.root for verb in link.verbs} if is_clause else english.roots(link.question)
        if wanted & english.roots(" ".join(checks.around(graph, reply).values()) if is_clause else reply.text):
            return False
        found = self._walker.follow(described.term, read=False)
        if isinstance(found, Gap) or not all(map(_is_named, found)):
            return is_clause and not described.term.name.text.islower()
        return not any(checks.is_about(graph, reply, node.text, node.entity) for node in found)

    def _through(self, described: Description, *, read: bool = True) -> Reply | None:
        """Finds what the description stands for, and asks the rest of the question about that."""
        walker = self._walker
        read = read and all(link.hops or not link.role for link in described.term.links)
        reached = walker.follow(described.term, read=read)
        if isinstance(reached, Gap) or not (nodes := [node for node in reached[:MOST_READ] if _is_named(node)]):
            return None
        questions = [self._skeleton.with_words(described.first, described.last, node.text) for node in nodes]
        found = [far for node, question in zip(nodes, questions, strict=True) for far in walker.read(node, question)]
        return gathered(found) if found else Gap(nodes[0], questions[0]).refusal

    def _checked(self, reply: Reply) -> Reply:
        if reply.status is not Status.ANSWERED:
            return reply
        graph, skeleton = self._walker.graph, self._skeleton
        link = entity = None
        if self._term and len(self._term.links) == 1:
            link, entity = self._term.links[0], self._walker.start(self._term.name).entity
        reason = (
            checks.objection(graph, self._question, reply, link, entity)
            or checks.one_sided(skeleton, reply)
            or checks.of_the_wrong_one(graph, skeleton, reply)
            or checks.swapped(graph, skeleton, reply)
        )
        if not reason and self._focus and reply.answer not in ("yes", "no"):
            reason = checks.off_focus(graph, self._focus, reply)
            if not reason and self._focus.is_nested:
                reason = bridges.half_answered(self._walker, skeleton, self._focus, reply)
            self._is_off_focus = bool(reason)
        self._walker.note(f"graph check: {reason or 'no objection'}")
        return refusal(reason, reply.citations[:3]) if reason else reply


def _is_named(node: Node) -> bool:
    return node.entity is not None and node.entity.kind is not EntityKind.CONCEPT


def _is_settled(term: Term, found: list[Node]) -> bool:
    """A name or a date is whole as a fact holds it. For a phrase, the reader is better at where it starts and ends."""
    link = term.links[-1]
    if len(term.links) > 1 or len({node.document_id for node in found}) > 1:
        return True
    is_whole = link.wanted in (Wanted.TIME, Wanted.COUNTRY)
    return (is_whole or all(map(_is_named, found))) and (len(found) == 1 or bool(link.hops))


def _entities(walker: Walker, skeleton: Skeleton, reply: Reply) -> tuple[int, ...]:
    """The question's entities, and those of the cited facts that the answer names."""
    if reply.entities or not reply.has_answer:
        return reply.entities
    asked = [name.entities[0].id for name in skeleton.names if len(name.entities) == 1]
    said = english.roots(f"{skeleton.question} {reply.answer}")
    for fact in checks.cited_facts(walker.graph, reply):
        ends = ((fact.subject, fact.subject_id), (fact.object, fact.object_id))
        asked += [id_ for text, id_ in ends if id_ and english.roots(text) <= said]
    return tuple(dict.fromkeys(asked))
