"""Rewriting a follow-up as a whole question, which is then answered like any other."""

import re
from collections.abc import Callable, Iterator

from hillock_desktop.answering.conversation.reservoir import Topic
from hillock_desktop.answering.reasoning import english, gender, names
from hillock_desktop.answering.reasoning.skeleton import Skeleton, fold
from hillock_desktop.answering.session import Session
from hillock_desktop.domain.facts import EntityKind, Naming
from hillock_desktop.domain.names import name_key
from hillock_desktop.domain.questions import AUXILIARY, YEAR
from hillock_desktop.domain.replies import Reply
from hillock_desktop.extraction import lexicon
from hillock_desktop.store import synapses
from hillock_desktop.store.graph import Graph

_LEAD = re.compile(r"(?i)^(?:(?:and|but|so|then|ok|okay)\b,? )+")
_ELLIPSIS = re.compile(r"(?i)(?:(?:and |ok,? )?(?:what|how) about|and) (.+?)[?.]*")
_BARE_ASK = re.compile(r"(?i)(when|where|why|how|how much|how long|what for|by whom|since when)\??")
_ASKED = re.compile(rf"(?i)(?:when|where|why|how(?: much| long)?) ({AUXILIARY} .+)")
_SUBJECT = re.compile(
    rf"(?i)\b{AUXILIARY} (the(?: [a-z-]+){{1,3}}?)(?= (?:of|for|in|on|at|to|\w+ed|due)\b| \w+\?$|\??$)"
)
# "It" that stands for nothing, or for the document.
_EMPTY_IT = re.compile(
    r"(?i)\bit (?:(?:\w+ ){0,2}(?:to|that|if|whether|when)\b|(?:says?|mentions?|states?|takes?|matters?|means?)\b)"
    r"|\btime is it"
)
_THINGS = ("it", "its", "they", "them", "their")
_KIND_OF = dict.fromkeys(("company", "firm", "business", "organisation", "organization"), EntityKind.ORGANISATION)
_KIND_OF |= dict.fromkeys(("person", "man", "woman"), EntityKind.PERSON)
_KIND_OF |= dict.fromkeys(("place", "city", "town"), EntityKind.PLACE)
_LONGEST_FRAGMENT = 5  # words


class FollowUps:
    """For one question."""

    def __init__(self, graph: Graph, session: Session) -> None:
        self._graph, self._session = graph, session
        while session.unabsorbed:
            session.reservoir.add(list(self._topics(*session.unabsorbed.pop(0))))

    def whole(self, question: str) -> str:
        if not self._session.last:
            return question
        before, reply = self._session.last
        if found := _chosen(question, reply) or self._filled_in(question, before, reply):
            return found
        bare = _LEAD.sub("", question)
        skeleton = self._folded(bare)
        resolved = self._with_pronoun(skeleton) or self._with_full_name(skeleton)
        return resolved[0].upper() + resolved[1:] if resolved else question

    def _folded(self, question: str) -> Skeleton:
        return fold(question, self._graph.named_in(question))

    def _topics(self, question: str, reply: Reply) -> Iterator[Topic]:
        """The answer, then what the question named. An unknown name counts, or "he" would reach past it."""
        if reply.has_answer and reply.answer:
            named = [name for name in self._folded(f"- of {reply.answer}").names if len(name.entities) == 1]
            if len(named) == 1 and 2 * len(named[0].text) >= len(reply.answer):
                yield _topic(named[0])
        asked = self._folded(question).names
        on_the_way = self._graph.entities(reply.entities if reply.has_answer and len(reply.entities) < 5 else ())
        between = [
            e for e in on_the_way.values() if e.kind is not EntityKind.CONCEPT and e.name not in (reply.answer or "")
        ]
        yield from (Topic(entity.name, entity) for entity in reversed(between[len(asked) :]))
        yield from map(_topic, asked)
        if not asked and (subject := _SUBJECT.search(question)):
            yield Topic(subject[1], is_name=False)

    def _filled_in(self, question: str, before: str, reply: Reply) -> str | None:
        """ "And Tomas?", "What about 2021?" and "When?" ask the last question again, with one part changed."""
        if bare := _BARE_ASK.fullmatch(_LEAD.sub("", question)):
            if asked := _ASKED.fullmatch(before):
                return f"{bare[1].capitalize()} {asked[1]}"
            gap = re.fullmatch(r"(?i)who (?!(?:do|does|did) )(.+?)\??", before)
            return f"{reply.answer} {gap[1]} {bare[1].lower()}?" if gap and reply.answer else None
        asked = _ELLIPSIS.fullmatch(question)
        if (
            not asked
            or len(asked[1].split()) > _LONGEST_FRAGMENT
            or re.match(rf"(?i)(?:wh\w+|how|{AUXILIARY}) ", asked[1])
        ):
            return None
        fragment = re.sub(r"(?i)^(?:in|for|of|at|with) ", "", asked[1])
        if YEAR.fullmatch(fragment):
            return YEAR.sub(fragment, before) if YEAR.search(before) else f"{before.rstrip('?')} in {fragment}?"
        new, old = self._folded(f"- of {fragment}").names, self._folded(before).names
        if len(new) == 1 and old and "'s" not in fragment and not re.match(r"(?i)(?:his|her|its|their) ", fragment):
            alike = [name for name in old if _kind(name) is _kind(new[0])] or list(old)
            is_code = any(map(str.isdigit, new[0].text))
            return names.with_name(before, alike[-1], new[0].text if is_code else fragment)
        if (
            not new
            and fragment.startswith("the ")
            and (replaced := re.search(r"(?i)(?<=\s)the(?:(?! the ).)+?(?=\??$)", before))
        ):
            return before[: replaced.start()] + fragment + before[replaced.end() :]
        whole = self._with_pronoun(self._folded(f"What is {fragment}?"))
        return whole if whole and not new else None

    def _with_pronoun(self, skeleton: Skeleton) -> str | None:
        tokens = skeleton.words
        for at, word in enumerate(tokens):
            following = tokens[at + 1] if at + 1 < len(tokens) else ""
            if word in ("that", "this") and following in _KIND_OF:
                topic = self._best(lambda topic: self._is_kind(topic, _KIND_OF[following]))  # noqa: B023
                return skeleton.with_words(at, at + 2, topic.text) if topic else None
            if not (fits := self._test_for(skeleton, at)):
                continue
            if not (topic := self._best(fits, latest_only=word not in gender.OF_PRONOUN)):
                return None
            owns = word in ("his", "its", "their") or (word == "her" and _opens_a_phrase(following))
            return skeleton.with_words(at, at + 1, "in " * (word == "there") + topic.text + "'s" * owns)
        return None

    def _test_for(self, skeleton: Skeleton, at: int) -> Callable[[Topic], bool] | None:
        """What the word at this place could stand for, unless the question itself has the answer to that."""
        word, before = skeleton.words[at], skeleton.words[:at]
        named = [skeleton.name(token) for token in before if token[0] == "§"]
        described = any(token in ("the", "a", "an", "my", "our") for token in before)
        if word in gender.OF_PRONOUN:
            is_own = any(_kind(name) in (EntityKind.PERSON, EntityKind.NAME) for name in named)
            is_own |= described and not lexicon.PERSON_NOUNS.isdisjoint(before)
            return None if is_own else lambda topic: self._may_be(topic, gender.OF_PRONOUN[word])
        if word == "there" and before and english.is_past(before[-1]):
            return lambda topic: self._is_kind(topic, EntityKind.PLACE)
        is_empty = word == "it" and _EMPTY_IT.search(skeleton.text)
        if word not in _THINGS or is_empty or described or any(_kind(name) is not EntityKind.PERSON for name in named):
            return None
        has_other = any(
            not self._is_kind(t, EntityKind.PLACE, EntityKind.PERSON) for t in self._session.reservoir.latest()
        )
        unfit = (EntityKind.PERSON, EntityKind.PLACE) if has_other else (EntityKind.PERSON,)
        return lambda topic: not self._is_kind(topic, *unfit)

    def _best(self, fits: Callable[[Topic], bool], *, latest_only: bool = False) -> Topic | None:
        """The last turn comes first. Among earlier topics of like strength, synapses to the last turn decide."""
        reservoir = self._session.reservoir
        latest = [topic for topic in reservoir.latest() if self._is_visible(topic)]
        if found := next(filter(fits, latest), None):
            return found
        if latest_only and not any(topic.is_name for topic in latest):
            return None
        earlier = [topic for topic in reservoir.earlier() if self._is_visible(topic) and fits(topic)]
        tied = [topic for topic in earlier if reservoir.strength(topic) > reservoir.strength(earlier[0]) - 0.04]
        weights = {
            id_: synapse.weight
            for topic in latest
            if topic.entity and len(tied) > 1
            for synapse in synapses.current(self._graph, topic.entity.id)
            for id_ in (synapse.first, synapse.second)
        }
        return max(tied, key=lambda topic: weights.get(topic.entity.id, 0) if topic.entity else 0, default=None)

    def _is_visible(self, topic: Topic) -> bool:
        """A name that came from a document must not outlive it."""
        return not topic.entity or bool(self._graph.entities([topic.entity.id]))

    def _with_full_name(self, skeleton: Skeleton) -> str | None:
        """A shared name means the one of its bearers that the conversation has named."""
        if not (naming := names.shared_name(skeleton)):
            return None
        topics = [*self._session.reservoir.latest(), *self._session.reservoir.earlier()]
        named = {topic.entity.id for topic in topics if topic.entity}
        meant = [entity for entity in naming.entities if entity.id in named]
        return names.with_name(skeleton.question, naming, meant[0].name) if len(meant) == 1 else None

    def _is_kind(self, topic: Topic, *kinds: EntityKind) -> bool:
        kind = topic.entity.kind if topic.entity else EntityKind.NAME if topic.is_name else EntityKind.CONCEPT
        if kind is EntityKind.NAME and self._gender(topic):
            kind = EntityKind.PERSON
        return kind in kinds or (kind is EntityKind.NAME and kinds == (EntityKind.ORGANISATION,))

    def _may_be(self, topic: Topic, wanted: str) -> bool:
        if not topic.is_name:
            return topic.text.rpartition(" ")[2] in lexicon.PERSON_NOUNS
        is_person = self._is_kind(topic, EntityKind.PERSON) or not topic.entity
        return is_person and self._gender(topic) in ("", wanted)

    def _gender(self, topic: Topic) -> str:
        return gender.of(self._graph.vault, topic.text, topic.entity)


def _topic(name: Naming) -> Topic:
    return Topic(name.entities[0].name, name.entities[0]) if len(name.entities) == 1 else Topic(name.text)


def _kind(name: Naming) -> EntityKind:
    return name.entities[0].kind if name.entities else EntityKind.NAME


def _opens_a_phrase(following: str) -> bool:
    """Tells "her teacher" from "who taught her"."""
    return bool(following) and (following not in english.NEVER_A_VERB or following in ("first", "last"))


def _chosen(typed: str, reply: Reply) -> str | None:
    """After "Which Tomas do you mean?", a name or a number picks one."""
    if typed.rstrip(".").isdecimal() and 0 < int(typed.rstrip(".")[:9]) <= len(reply.choices):
        return reply.choices[int(typed.rstrip(".")) - 1]
    wanted = set(name_key(typed).split()) - {"i", "mean", "meant", "the", "one"}
    fitting = [choice for choice in reply.choices if wanted and wanted <= set(name_key(choice).split())]
    return fitting[0] if len(fitting) == 1 else None
