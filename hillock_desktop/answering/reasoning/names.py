"""Names in a question that are misspelt, or that fit more than one entity."""

from collections.abc import Callable

from hillock_desktop.answering.reasoning import english
from hillock_desktop.answering.reasoning.skeleton import Skeleton
from hillock_desktop.domain.documents import View
from hillock_desktop.domain.facts import Entity, EntityKind, Naming
from hillock_desktop.domain.names import name_key
from hillock_desktop.domain.replies import Reply, Status
from hillock_desktop.domain.words import WORD
from hillock_desktop.store import synapses, terms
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
    """A name that stands for several people, or in short for several organisations."""
    for naming in skeleton.names:
        fitting = [entity for entity in naming.entities if entity.kind is not EntityKind.CONCEPT]
        if (
            not naming.text.isupper()
            and len({name_key(entity.name) for entity in fitting} - {name_key(naming.text)}) > 1
        ):
            return naming
    return None


def meanings(naming: Naming) -> list[Entity]:
    return [entity for entity in naming.entities if name_key(entity.name) != name_key(naming.text)][:MOST_READINGS]


def ambiguity(graph: Graph, question: str, naming: Naming, answer: Callable[[str], Reply | None]) -> Reply | None:
    """Asks which is meant, if the readings' answers differ. None where fewer than two have one."""
    replies = [answer(with_name(question, naming, entity.name)) for entity in meanings(naming)]
    if len({name_key(reply.answer or "") for reply in replies if reply and reply.has_answer}) < 2:
        return None
    return which(graph, question, naming)


def which(graph: Graph, question: str, naming: Naming) -> Reply:
    """The one that the user has asked about most is offered first."""
    fitting = sorted(meanings(naming), key=lambda e: -sum(s.weight for s in synapses.current(graph, e.id)))
    return Reply(
        Status.AMBIGUOUS,
        f"Which {naming.text} do you mean: {english.listed([entity.name for entity in fitting], 'or')}?",
        choices=tuple(with_name(question, naming, entity.name) for entity in fitting),
        entities=tuple(entity.id for entity in fitting),
    )
