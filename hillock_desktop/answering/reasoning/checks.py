"""The graph's objections to a reader's answer: it sees who did what to whom, and what was only claimed."""

import re
from collections.abc import Iterator

from hillock_desktop.answering.reasoning import asserting, english, fitting, values
from hillock_desktop.answering.reasoning.comparing import is_ranking
from hillock_desktop.answering.reasoning.focus import Focus
from hillock_desktop.answering.reasoning.links import Link, Wanted, by_verb
from hillock_desktop.answering.reasoning.skeleton import Skeleton
from hillock_desktop.answering.reasoning.telling import statement
from hillock_desktop.domain import dates
from hillock_desktop.domain.facts import Entity, EntityKind, Fact, Naming, Qualifier
from hillock_desktop.domain.names import name_key
from hillock_desktop.domain.predicates import BORN_IN, BORN_ON, DIED_IN, DIED_ON, FOUNDED_ON, IS, LOCATED_IN, PREDICATES
from hillock_desktop.domain.replies import Reply
from hillock_desktop.extraction.lexicon import OFFICES, words
from hillock_desktop.store import mentions, openings, passages
from hillock_desktop.store.graph import Graph

_ABOUT_A_DESCRIPTION = re.compile(
    r"(?:when|where|(?:in )?wh(?:at|ich) \w+) (?:is|was|did) the (.+)§.* "
    r"(?:born|die|based|located|founded|established)\b"
)
_RELATES = words("of that who whom which whose by")
_OWN_PARTICULARS = (BORN_IN, BORN_ON, DIED_IN, DIED_ON, "based in", LOCATED_IN, FOUNDED_ON)
_OFFICES = OFFICES - {"head", "chief"} | {"executive"}
_NEAR_SYNONYMS = (
    {"founded by", "created by", "invented by", "designed by", "made by", "written by", "composed by"},
    {"owned by", "acquired"},
)
_COMPARING = words("same than both")
_LIFE_EVENTS = dict.fromkeys((BORN_IN, BORN_ON), r"born|birth|nativ|b\.|dob\b|came into the world")
_LIFE_EVENTS |= dict.fromkeys(
    (DIED_IN, DIED_ON),
    r"die[ds]?\b|dying|dea[dt]|deceas|d\.|kill|murder|assassin|execut|pass|perish|suicide|drown|succumb|fatal|li[fv]e",
)


def cited_facts(graph: Graph, reply: Reply) -> list[Fact]:
    return graph.of_sentences(id_ for citation in reply.citations[:1] for id_ in citation.sentence_ids)


def is_about(graph: Graph, reply: Reply, name: str, entity: Entity | None) -> bool:
    """Whether the evidence speaks of this thing, and does not merely mention it beside the answer."""
    evidence = reply.citations[0]
    named = mentions.of_sentences(graph.vault, evidence.sentence_ids).values()
    text = " ".join((evidence.quote, evidence.section or "", *(mention.name for some in named for mention in some)))
    if not entity:
        return english.roots(re.sub(r"\(.*", "", name)) <= english.roots(f"{text} {evidence.document}")
    if entity.is_topic and evidence.document_id == entity.documents[0]:
        return True
    facts = cited_facts(graph, reply)
    own = [fact for fact in facts if entity.id in (fact.subject_id, fact.object_id)]
    if any(_holds(fact, reply.answer or "") for fact in own):
        return True
    is_anothers = any(_holds(fact, reply.answer or "") for fact in facts)
    return not is_anothers and (bool(own) or english.roots(name) <= english.roots(text))


def is_in_document(name: Naming, reply: Reply) -> bool:
    evidence = reply.citations[0]
    if any(evidence.document_id in entity.documents for entity in name.entities):
        return True
    return english.roots(name.text) <= english.roots(f"{evidence.quote} {evidence.section} {evidence.document}")


def objection(graph: Graph, question: str, reply: Reply, link: Link | None, entity: Entity | None) -> str | None:
    """Why the cited sentence does not say what the answer takes it to say."""
    if link and link.wanted in (Wanted.TIME, Wanted.PLACE) and _is_other_type(graph, link, reply.answer or ""):
        return f"The closest passage gives no {'date' if link.wanted is Wanted.TIME else 'place'} for that."
    if link and link.hops and not _tells_of(link.hops[0].predicate, reply):
        return "The closest passage is about something else in that life."
    facts = cited_facts(graph, reply)
    if link and entity and (reason := _other_roles(graph, facts, link, entity)):
        return reason
    if link and entity and (reason := _other_relation(facts, link, entity, reply)):
        return reason
    about = [fact for fact in facts if asserting.is_asked(fact, question)]
    if reply.answer == "no" and (not about or any(fact.qualifiers & Qualifier.NEGATED for fact in about)):
        return None
    if not about and asserting.is_somebodys_belief(question, [f for f in facts if _holds(f, reply.answer or "")]):
        return asserting.REPORTED
    if about:
        about = [fact for fact in about if _holds(fact, reply.answer or "")] or about
        return asserting.objection(question, about, reply.citations[0].quote)
    return (
        _unfounded(graph, question, reply) if question.lower().startswith(("why did", "when did", "how did")) else None
    )


def around(graph: Graph, reply: Reply) -> dict[int, str]:
    """The sentences of the cited passage."""
    found = passages.load(graph.vault, openings.passages_holding(graph.vault, reply.citations[0].sentence_ids))
    return {sentence.id: sentence.text for passage in found for sentence in passage.sentences}


def _unfounded(graph: Graph, question: str, reply: Reply) -> str | None:
    """ "Why did she cancel?" takes it that she did. The sentence that says so may stand beside the cited one."""
    texts = around(graph, reply)
    about = [fact for fact in graph.of_sentences(texts) if asserting.is_asked(fact, question)]
    return asserting.objection(question, about, " ".join(texts[fact.sentence_id] for fact in about))


def swapped(graph: Graph, skeleton: Skeleton, reply: Reply) -> str | None:
    """Whatever else a question asks, the verb beside a name gives that name its role."""
    if reply.answer == "no" or not (roles := list(_roles(skeleton))):
        return None
    cited = cited_facts(graph, reply)
    for link, entity in roles:
        # The reader may have strayed to a neighbour of the sentence that has the verb.
        has_verb = any(verb.root in english.roots(reply.citations[0].quote) for verb in link.verbs)
        facts = (
            cited if has_verb or any(map(link.starts_at_subject, cited)) else graph.of_sentences(around(graph, reply))
        )
        own = [
            fact for fact in facts if link.starts_at_subject(fact) and entity.id in (fact.subject_id, fact.object_id)
        ]
        if own and not any(fitting.leads_from(link, fact, entity.id) for fact in own):
            return f"The closest passage has it the other way round: {statement(own[0])}"
    return None


def _roles(skeleton: Skeleton) -> Iterator[tuple[Link, Entity]]:
    tokens = [word for word in skeleton.words if word != "the"]
    for at, token in enumerate(tokens):
        if token[0] != "§" or len(entities := skeleton.name(token).entities) != 1:
            continue
        if at and tokens[at - 1] in english.AUXILIARIES:
            after = tokens[at + 1 : at + 3]
            is_passive = tokens[at - 1] in english.BE
            # "Was X bought in 2019" leaves out the "by".
            phrases = [after, [*after[:1], "by"] if is_passive else after[:1]]
            verbs = (english.verb([tokens[at - 1], *phrase]) for phrase in phrases)
            yield from ((by_verb("", verb, True), entities[0]) for verb in verbs if verb)
        elif at > 1 and tokens[at - 2] in ("who", "what") and (verb := english.verb(tokens[at - 1 : at])):
            yield by_verb("", verb, False), entities[0]


def one_sided(skeleton: Skeleton, reply: Reply) -> str | None:
    """An answer on how two things compare needs evidence of both."""
    is_verdict = reply.answer in ("yes", "no") and not _COMPARING.isdisjoint(skeleton.words)
    if not is_verdict and not is_ranking(skeleton):
        return None
    absent = [name.text for name in skeleton.names if not name.text.islower() and not is_in_document(name, reply)]
    return f"The closest passage does not mention “{absent[0]}”." if absent else None


def off_focus(graph: Graph, asked: Focus, reply: Reply) -> str | None:
    """Readers stop at the thing described: asked in what city a company is based, they give the company."""
    answer, evidence = reply.answer or "", reply.citations[0]
    owners = graph.owners([name_key(answer)]).get(name_key(answer), ())
    kinds = {entity.kind for entity in graph.entities(owners).values()}
    if asked.kind == "nationality" and not values.countries(answer) and EntityKind.PERSON in kinds:
        return "The closest passage gives no nationality."
    is_no_place = kinds in ({EntityKind.PERSON}, {EntityKind.ORGANISATION}) or all(
        map(values.is_nationality, answer.split())
    )
    is_no_place |= asked.kind != "state" and values.is_country(answer)
    if asked.kind in ("city", "town", "state", "county") and is_no_place and asked.kind not in evidence.quote.lower():
        return f"The closest passage names no {asked.kind} for that."
    if asked.is_nested and asked.tail and asked.tail.isdisjoint(english.roots(f"{evidence.section} {reply.text}")):
        return "The closest passage answers only the first step of the question."
    return None


def of_the_wrong_one(graph: Graph, skeleton: Skeleton, reply: Reply) -> str | None:
    """Asked when "the minister whom X advised" was born, a reader gives X's own birthday."""
    asked = _ABOUT_A_DESCRIPTION.match(skeleton.text)
    if not asked or _RELATES.isdisjoint(asked[1].split()):
        return None
    named = {entity.id for name in skeleton.names for entity in name.entities}
    holding = [
        f for f in cited_facts(graph, reply) if f.predicate in _OWN_PARTICULARS and _holds(f, reply.answer or "")
    ]
    if holding and all(fact.subject_id in named for fact in holding):
        return f"The closest passage says that only of {holding[0].subject}."
    return None


def _tells_of(predicate: str, reply: Reply) -> bool:
    """Readers take where somebody grew up or worked for where they were born or died."""
    if not (cue := _LIFE_EVENTS.get(predicate)):
        return True
    text = " ".join(f"{citation.section} {citation.quote}" for citation in reply.citations)
    return bool(re.search(rf"(?i)\b(?:{cue})|\([^)]*{re.escape(reply.answer or '')}", text))


def _is_other_type(graph: Graph, link: Link, answer: str) -> bool:
    if link.wanted is Wanted.PLACE:
        return any(2 * (dated.end - dated.start) > len(answer) for dated in dates.find(answer))
    owners = graph.owners([name_key(answer)]).get(name_key(answer), ())
    kinds = {entity.kind for entity in graph.entities(owners).values()}
    return not kinds.isdisjoint((EntityKind.PLACE, EntityKind.PERSON, EntityKind.ORGANISATION))


def _other_relation(facts: list[Fact], link: Link, entity: Entity, reply: Reply) -> str | None:
    """A founder is not thereby the chief executive."""
    if not (link.hops or link.role.rpartition(" ")[2] in _OFFICES) or not link.role or link.wanted is not Wanted.AGENT:
        return None
    if english.roots(link.role) & english.roots(reply.citations[0].quote):
        return None
    joining = [f for f in facts if entity.id in (f.subject_id, f.object_id) and _holds(f, reply.answer or "")]
    asked = {hop.predicate for hop in link.hops} or {"led by"}
    alike = asked.union(*(group for group in _NEAR_SYNONYMS if asked & group))
    if joining and all(fact.predicate in PREDICATES.keys() - alike - {IS} for fact in joining):
        return f"The closest passage says something else: {statement(joining[0])}"
    return None


def _other_roles(graph: Graph, facts: list[Fact], link: Link, entity: Entity) -> str | None:
    related = [fact for fact in facts if link.starts_at_subject(fact)]
    if not related or any(fitting.leads_from(link, fact, entity.id) for fact in related):
        return None
    given = [f.subject_id if way else f.object_id for f in related for way in link.starts_at_subject(f)]
    others = [other for other in graph.entities(given).values() if other.kind is not EntityKind.CONCEPT]
    is_swapped = any(entity.id in (fact.subject_id, fact.object_id) for fact in related)
    may_be_it = any(values.agree(other.name, entity.name, Wanted.THING) for other in others)
    # Where the sentence names it too, the parser may just have hung the clause on the wrong name.
    may_be_it |= any(entity.id in (fact.subject_id, fact.object_id) for fact in facts) and entity.is_topic
    if is_swapped or (len(others) == len(set(given)) and not may_be_it):
        return f"The closest passage says something else: {statement(related[0])}"
    return None


def _holds(fact: Fact, answer: str) -> bool:
    wanted = set(name_key(answer).split()) - english.NEVER_A_VERB
    parts = (set(name_key(part).split()) for part in (fact.subject, fact.object, fact.time, fact.detail) if part)
    return any(2 * len(wanted & part) >= min(len(wanted), 2 * len(part)) > 0 for part in parts)
