"""Answering "Who is X?" from the entity's best facts."""

from hillock_desktop.answering.reasoning import english
from hillock_desktop.answering.reasoning.telling import Node, answered
from hillock_desktop.answering.reasoning.walker import Walker
from hillock_desktop.domain.facts import EntityKind, Fact
from hillock_desktop.domain.predicates import ALIAS, IS, NATIONALITY
from hillock_desktop.domain.replies import Reply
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
    best = (descriptions[:2] + [fact for fact in best if fact.predicate != IS])[:MOST_FACTS]
    nodes = [node for fact in best if (node := walker.stating(start, [fact], fact.object))]
    if not nodes:
        return None
    if descriptions:
        first = descriptions[0].sentence_id
        answer = english.listed([fact.object for fact in descriptions[:2] if fact.sentence_id == first])
    else:
        answer = " ".join(node.statements[-1] for node in nodes[:3])
    walker.note(f"facts: who {entity.name} is", nodes)
    return answered(answer, nodes, "")
