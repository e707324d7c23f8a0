"""Freely worded questions that take two documents. The judge reads the joined pair, held to a span of it."""

import math
import re
from dataclasses import replace
from typing import NamedTuple

from hillock_desktop.answering.citing import cite
from hillock_desktop.answering.reasoning import checks, english
from hillock_desktop.answering.reasoning.comparing import is_ranking
from hillock_desktop.answering.reasoning.focus import Focus, focus
from hillock_desktop.answering.reasoning.pairs import Pair, Pairing, Side, is_named_in, share_held
from hillock_desktop.answering.reasoning.skeleton import Skeleton
from hillock_desktop.answering.reasoning.telling import Node
from hillock_desktop.answering.reasoning.walker import Walker
from hillock_desktop.domain.blocks import Kind, Mark
from hillock_desktop.domain.documents import Sentence
from hillock_desktop.domain.questions import Question, Wants, parse
from hillock_desktop.domain.replies import Reply, Status
from hillock_desktop.extraction.lexicon import words
from hillock_desktop.store import edits, openings, passages
from hillock_desktop.store.terms import key, keys
from hillock_desktop.verification.signals import fits_type

SENTENCES_READ = 3  # of each passage
LEAST_PROBABILITY = 0.42  # that the judge gives its own answer
MOST_DOUBT = 0.2  # that it gives to "unanswerable"
LEAST_GAIN = 0.05
LEAST_HELD = 0.65
SURE_OF_ONE_PASSAGE = 0.78  # the lookup's confidence is fitted on questions of one step
_UNWRITTEN = words("city town country state year date nationality")
_PROMPT = '{passage}\n{question} (If the question is unanswerable, say "unanswerable")'


class Line(NamedTuple):
    side: Side
    sentence: Sentence


def answer(walker: Walker, skeleton: Skeleton) -> Reply | None:
    question = parse(skeleton.question)
    if question.wants is Wants.YES_NO or is_ranking(skeleton):
        return None
    named = [name.entities[0] for name in skeleton.names if len(name.entities) == 1]
    # A text names Cremona without calling it a city.
    unwritten = key(asked.kind) if (asked := focus(skeleton)) and asked.kind in _UNWRITTEN else ""
    terms = [term for term in walker.setting.vocabulary.terms(question.text) if term.key != unwritten]
    pairs = Pairing(walker.graph, walker.view, terms, named).best()
    labels = [f"{pair.first.document.name} + {pair.second.document.name}" for pair in pairs]
    walker.note("pairs", [Node(label, confidence=pair.covered) for label, pair in zip(labels, pairs, strict=True)])
    for pair in pairs:
        reply = _read(walker, question, pair)
        walker.note("judge", [Node(reply.answer or "", confidence=reply.confidence)] if reply else ())
        if reply and not checks.objection(walker.graph, question.text, reply, None, None):
            return replace(reply, entities=(*(entity.id for entity in named), *reply.entities))
    return None


def half_answered(walker: Walker, skeleton: Skeleton, asked: Focus, reply: Reply) -> str | None:
    """A question that describes one thing through another is not settled by a passage that knows only one of them."""
    names = [name for name in skeleton.names if not name.text.isupper()]
    if not names:
        return None
    if (asked.tail or len(names) > 1) and reply.confidence < SURE_OF_ONE_PASSAGE:
        return "The closest passage does not clearly settle every part of the question."
    cited = [id_ for citation in reply.citations for id_ in citation.sentence_ids]
    read = passages.load(walker.graph.vault, openings.passages_holding(walker.graph.vault, cited))
    held = keys(" ".join((reply.text, reply.citations[0].document, *(passage.search_text for passage in read))))
    is_absent = any(keys(name.text).isdisjoint(held) and not checks.is_in_document(name, reply) for name in names)
    if is_absent or (
        len(names) > 1 and share_held(walker.setting.vocabulary.terms(skeleton.question), held) < LEAST_HELD
    ):
        return "The closest passage answers only a part of the question."
    return None


def _read(walker: Walker, question: Question, pair: Pair) -> Reply | None:
    overlay = edits.on_passages(walker.graph.vault, [pair.first.passage, pair.second.passage], walker.view.as_of)
    sides = (pair.first, pair.second)
    lines = [
        Line(side, s) for side in sides for s in _telling(side, pair) if not (s.id in overlay or s.marks & ~Mark.OCR)
    ]
    text = " ".join(
        f"{side.document.title}: " * bool(side.document.title) + " ".join(s.text for own, s in lines if own is side)
        for side in sides
    )
    is_exact = keys(text) >= {key(number) for number in question.numbers if len(number) > 2}
    if not is_exact or len({line.side for line in lines}) < 2:
        return None
    prompt = _PROMPT.format(passage=text, question=question.for_models)
    opinion = walker.setting.models.judge.reply(
        prompt, pair.link.name if pair.link else pair.first.document.title, ["unanswerable"]
    )
    probability, doubt = math.exp(opinion.log_probability), math.exp(opinion.options[0])
    pattern = re.compile(r"(?<!\w)[$£€]?" + r"\W*".join(re.findall(r"\w+", opinion.text)) + r"(?!\w)%?", re.IGNORECASE)
    places = [(line, found) for line in lines if (found := pattern.search(line.sentence.text)) and found[0]]
    if not places or probability < LEAST_PROBABILITY or doubt > MOST_DOUBT:
        return None
    line, found = max(places, key=lambda place: len(keys(place[0].sentence.text) & place[0].side.held))
    # Where the second passage adds neither the question's words nor the answer, the lookup has already had its say.
    is_idle = any(place.side is pair.first for place, _ in places) or is_named_in(pair.link_text, question.text)
    is_idle &= pair.gain < LEAST_GAIN
    is_echo = english.roots(found[0]) <= english.roots(question.text) and " or " not in question.ask
    if is_idle or is_echo or not fits_type(question, found[0]):
        return None
    cited = [cite(line.side.document, line.side.passage, [line.sentence], found.span())]
    role = f"through {pair.link.name}" if pair.link else ""
    cited += [cite(side.document, side.passage, [sentence], role=role) for side, sentence in _needed(line, lines, pair)]
    reply = Reply(Status.ANSWERED, " ".join(citation.quote for citation in cited), found[0], citations=tuple(cited))
    confidence = 0.55 + 0.3 * probability * (1 - doubt) * pair.covered
    return replace(reply, confidence=confidence, entities=(pair.link.id,) if pair.link else ())


def _holds_link(sentence: Sentence, pair: Pair) -> bool:
    return bool(pair.link_text) and is_named_in(pair.link_text, sentence.text)


def _telling(side: Side, pair: Pair) -> list[Sentence]:
    """The opening, and the sentences that hold the link or the most of the question."""
    prose = [sentence for sentence in side.passage.sentences if sentence.kind is not Kind.HEADING]
    titled = keys(side.document.title)

    def bearing(sentence: Sentence) -> float:
        return (
            len(keys(sentence.text) & side.held - titled) + 2 * _holds_link(sentence, pair) + 3 * (sentence is prose[0])
        )

    return sorted(sorted(prose, key=bearing, reverse=True)[:SENTENCES_READ], key=lambda sentence: sentence.ordinal)


def _needed(answering: Line, lines: list[Line], pair: Pair) -> list[Line]:
    """Besides the answer's own sentence: those that show the link on each side, or a further word of the question."""
    shown, linked = keys(answering.sentence.text), {answering.side} if _holds_link(answering.sentence, pair) else set()
    needed = []
    for line in sorted(lines, key=lambda line: -len(keys(line.sentence.text) & line.side.held)):
        is_link = line.side not in linked and _holds_link(line.sentence, pair)
        if line is not answering and (is_link or keys(line.sentence.text) & line.side.held - shown):
            needed.append(line)
            shown |= keys(line.sentence.text)
            linked |= {line.side} if is_link else set()
    other = [line for line in lines if line.side is not answering.side]
    return [line for line in lines if line in needed or (line is other[0] and not set(other) & set(needed))]
