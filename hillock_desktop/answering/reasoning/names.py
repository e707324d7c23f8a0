"""Names in a question that are misspelt, or that fit more than one entity."""

from collections.abc import Callable

from hillock_desktop.answering.reasoning import english, gender
from hillock_desktop.answering.reasoning.skeleton import Skeleton
from hillock_desktop.domain.documents import View
from hillock_desktop.domain.facts import Entity, EntityKind, Naming
from hillock_desktop.domain.names import name_key
from hillock_desktop.domain.replies import Reply, Status
from hillock_desktop.domain.words import WORD, content_words
from hillock_desktop.store import documents, people, synapses, terms
from hillock_desktop.store.graph import Graph

MOST_READINGS = 4


def with_name(question: str, naming: Naming, name: str) -> str:
    return question[: naming.start] + name + question[naming.end :]


def respelt(skeleton: Skeleton, graph: Graph, view: View) -> str:
    """A word that some document uses is no slip, whatever name it is close to."""
    question = skeleton.question
    for naming in reversed(skeleton.names):
        if naming.misspelt and len(naming.entities) == 1:
            typed = WORD.findall(naming.text)
            if not all(terms.frequency(graph.vault, view, (word,), 1) for word in typed):
                aliases = [naming.entities[0].name, *graph.aliases(naming.entities[0].id)]
                closest = min(aliases, key=lambda alias: abs(len(alias) - len(naming.text)))
                question = with_name(question, naming, closest)
    return question


def shared_name(skeleton: Skeleton) -> Naming | None:
    """A name that fits several entities. "The Tran" and "DJ" are used as common nouns, and are left to the reader."""
    for naming in skeleton.names:
        is_common = naming.text.isupper() or skeleton.question[: naming.start].lower().endswith("the ")
        if not is_common and len(meanings(naming)) > 1:
            return naming
    return None


def meanings(naming: Naming) -> list[Entity]:
    """A bare "Tomas" that some document never spells out is no third person."""
    named = [entity for entity in naming.entities if entity.kind is not EntityKind.CONCEPT]
    fuller = [entity for entity in named if name_key(entity.name) != name_key(naming.text)]
    return (fuller or named)[:MOST_READINGS]


def is_personal(naming: Naming) -> bool:
    return all(entity.kind is EntityKind.PERSON for entity in meanings(naming))


def loose_pronoun(skeleton: Skeleton, graph: Graph) -> Reply | None:
    """With no conversation behind it, "Where was she born?" would be answered of whoever ranks first."""
    pronoun = next((word for word in skeleton.words[:4] if word in gender.OF_PRONOUN), None)
    is_bare = len(content_words(skeleton.question)) <= 2 and not skeleton.names
    if pronoun and is_bare and people.are_several(graph):
        return Reply(Status.AMBIGUOUS, f"Who do you mean by “{pronoun}”? Ask again with the name.")
    return None


def ambiguity(graph: Graph, question: str, naming: Naming, answer: Callable[[str], Reply]) -> Reply | None:
    """Asks which is meant, if the readings' answers differ. None where fewer than two have one."""
    replies = map(answer, _readings(graph, question, naming, meanings(naming)).values())
    if len({name_key(reply.answer or "") for reply in replies if reply.has_answer}) < 2:
        return None
    return which(graph, question, naming)


def which(graph: Graph, question: str, naming: Naming) -> Reply:
    """The one with the strongest synapses is offered first."""
    fitting = sorted(meanings(naming), key=lambda e: -sum(s.weight for s in synapses.current(graph, e.id)))
    readings = _readings(graph, question, naming, fitting)
    text = f"Which {naming.text} do you mean: {english.listed(list(readings), 'or')}?"
    return Reply(Status.AMBIGUOUS, text, choices=tuple(readings.values()), entities=tuple(e.id for e in fitting))


def _readings(graph: Graph, question: str, naming: Naming, entities: list[Entity]) -> dict[str, str]:
    """The question for each entity. Those of one name are told apart by their documents."""
    if len({name_key(entity.name) for entity in entities}) == len(entities):
        return {entity.name: with_name(question, naming, entity.name) for entity in entities}
    sources = documents.load(graph.vault, [entity.documents[0] for entity in entities]).values()
    return {f"the one in {source.name}": f"In {source.name}, {question[0].lower()}{question[1:]}" for source in sources}
