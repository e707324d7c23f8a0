"""Next questions. Each is put to the graph before it is offered, so each has an answer."""

from collections.abc import Iterator

from hillock_desktop.answering.reasoning.reasoner import Reasoner
from hillock_desktop.answering.session import Session
from hillock_desktop.domain.facts import EntityKind, Fact
from hillock_desktop.domain.predicates import IS
from hillock_desktop.domain.replies import Reply
from hillock_desktop.store import synapses
from hillock_desktop.store.graph import Graph

OFFERED = 3
MOST_TRIED = 6
MOST_FACTS = 200  # of one entity

# Asked of the subject, and of the object.
_QUESTIONS = {
    IS: ("Who is {}?", ""),
    "born in": ("Where was {} born?", ""),
    "born on": ("When was {} born?", ""),
    "died in": ("Where did {} die?", ""),
    "died on": ("When did {} die?", ""),
    "father": ("Who is {}'s father?", ""),
    "mother": ("Who is {}'s mother?", ""),
    "married to": ("Who is {} married to?", "Who is {} married to?"),
    "studied under": ("Who did {} study under?", "Who studied under {}?"),
    "studied at": ("Where did {} study?", "Who studied at {}?"),
    "works for": ("Who does {} work for?", "Who works for {}?"),
    "led by": ("Who leads {}?", "What does {} lead?"),
    "directed by": ("Who directed {}?", "What did {} direct?"),
    "written by": ("Who wrote {}?", "What did {} write?"),
    "founded by": ("Who founded {}?", "What did {} found?"),
    "founded on": ("When was {} founded?", ""),
    "invented by": ("Who invented {}?", "What did {} invent?"),
    "designed by": ("Who designed {}?", "What did {} design?"),
    "made by": ("Who makes {}?", "What does {} make?"),
    "acquired": ("What did {} acquire?", "Who acquired {}?"),
    "owned by": ("Who owns {}?", "What does {} own?"),
    "based in": ("Where is {} based?", ""),
    "lives in": ("Where does {} live?", ""),
    "released on": ("When was {} released?", ""),
    "won": ("What did {} win?", "Who won {}?"),
}


def suggest(reasoner: Reasoner, session: Session, reply: Reply) -> tuple[str, ...]:
    graph = reasoner.graph(session.view)
    ranked = sorted(_candidates(graph, reply, session), key=lambda candidate: -candidate[0])
    fresh = [text for text in dict.fromkeys(text for _, text in ranked) if text.casefold() not in session.asked]
    offered: list[str] = []
    for question in fresh[:MOST_TRIED]:
        if len(offered) < OFFERED and (found := reasoner.from_facts(question, session.view)) and found.has_answer:
            offered.append(question)
    return tuple(offered)


def _candidates(graph: Graph, reply: Reply, session: Session) -> Iterator[tuple[float, str]]:
    """Those about the answer come first, and a synapse lifts what the user has linked to it before."""
    for rank, entity in enumerate(graph.entities(reply.entities[:-4:-1]).values()):
        if entity.kind is EntityKind.CONCEPT:
            continue
        weights = {s.first if s.second == entity.id else s.second: s.weight for s in synapses.current(graph, entity.id)}
        for fact in graph.about(entity.id, MOST_FACTS):
            is_subject = fact.subject_id == entity.id
            other = fact.object_id if is_subject else fact.subject_id
            is_known = frozenset((entity.id, other)) in session.joined or (not other and fact.object in reply.text)
            if fact.is_asserted and not is_known and (question := _question(fact, is_subject, entity.kind)):
                yield weights.get(other, 0.0) - 0.1 * rank, question.format(entity.name)


def _question(fact: Fact, is_subject: bool, kind: EntityKind) -> str:
    if fact.predicate == IS and kind is not EntityKind.PERSON:
        return ""
    if fact.predicate in _QUESTIONS:
        return _QUESTIONS[fact.predicate][not is_subject]
    return ""
