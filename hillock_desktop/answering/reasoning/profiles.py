"""Answering "Who is X?" from the entity's best facts."""

from hillock_desktop.answering.reasoning import english
from hillock_desktop.answering.reasoning.telling import Node, answered
from hillock_desktop.answering.reasoning.walker import Walker
from hillock_desktop.domain.facts import EntityKind, Fact
from hillock_desktop.domain.predicates import ALIAS, IS, NATIONALITY, PREDICATES
from hillock_desktop.domain.replies import Reply
from hillock_desktop.extraction.lexicon import OFFICES
from hillock_desktop.store.subgraphs import most_telling

MOST_FACTS = 5


def who_is(walker: Walker, start: Node) -> Reply | None:
    entity = start.entity
    if not entity or entity.kind is EntityKind.CONCEPT:
        return None
    # A description already says the nationality.
    facts = [f for f in walker.about(entity) if f.is_asserted and f.predicate not in (NATIONALITY, ALIAS)]
    chosen: dict[object, Fact] = {}
    for fact in most_telling((f for f in facts if f.predicate != IS or f.subject_id == entity.id), entity):
        chosen.setdefault(fact.claim, fact)
    best = list(chosen.values())
    descriptions = [fact for fact in best if fact.predicate == IS]
    # What somebody leads, founded or wrote says more of who they are than where they were born.
    others = sorted((fact for fact in best if fact.predicate != IS), key=lambda fact: not _is_a_role(fact, entity.id))
    distinct = {(fact.sentence_id, fact.predicate.split()[0]): fact for fact in reversed(others)}
    best = (descriptions[:2] + [fact for fact in others if fact in distinct.values()])[:MOST_FACTS]
    nodes = [node for fact in best if (node := walker.stating(start, [fact], fact.object))]
    if not nodes:
        return None
    if descriptions:
        first = descriptions[0].sentence_id
        answer = english.listed([fact.object for fact in descriptions[:2] if fact.sentence_id == first])
    else:
        answer = " ".join(node.hops[-1].statement for node in nodes[:2])
    walker.note(f"facts: who {entity.name} is", nodes)
    return answered(answer, nodes, "")


def _is_a_role(fact: Fact, entity_id: int) -> bool:
    if fact.subject_id == entity_id:
        return fact.predicate.endswith(" of") and fact.predicate not in PREDICATES
    return fact.predicate.endswith(" by") or fact.predicate.rpartition(" ")[2] in (*OFFICES, "executive")
