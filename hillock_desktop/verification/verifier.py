"""The reader proposes a stretch of each of the best passages, and the judge weighs in where that leaves doubt."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from hillock_desktop.domain.blocks import Kind
from hillock_desktop.domain.documents import Sentence
from hillock_desktop.domain.questions import Question, Wants
from hillock_desktop.domain.words import content_words
from hillock_desktop.models.encoders import SpanScores
from hillock_desktop.models.runtime import Models
from hillock_desktop.verification import signals, spans
from hillock_desktop.verification.calibration import estimators
from hillock_desktop.verification.reading import Reading
from hillock_desktop.verification.signals import Signals, Word

PASSAGES_READ = 3
RERANK_REACH = 3.0  # a passage this far behind the best is not read
RIVAL_REACH = 2.5  # another document's passage this close is always read, since it may disagree
SURE = 0.85  # the reader's answer stands without the judge
SETTLED = 0.7  # a yes or no this sure needs no second passage
HOPELESS = 0.15  # and below this the judge is not asked either
VERDICT_PASSAGES = 2
_PERMISSION = re.compile(r"(?i)^(?:can|may|could) |\b(?:allowed|permitted|free to)\b")
_BAN = re.compile(
    r"(?i)\b(?:no|neither) (?:\w+ ){1,4}(?:shall|may|will)\b|\b(?:shall|must|may|will) (?:not|never)\b|\bcannot\b"
    r"|\b(?:not (?:allowed|permitted)|prohibited|forbidden)\b"
)
_THE_ONE = re.compile(r"(?i)(?:who|where)(?: is|'s) (?:the|our|my) ")
_TICKED = re.compile(r"(?i)(?P<yes>\byes ?☒ ?no ?☐|☒ ?yes ?☐ ?no\b)|\byes ?☐ ?no ?☒|☐ ?yes ?☒ ?no\b")

# Close to the wordings that Flan-T5 was tuned on.
_SPAN_PROMPT = '{passage}\n{question} (If the question is unanswerable, say "unanswerable")'
_YES_NO_PROMPT = "{passage}\n\nBased on the passage, {question}\n\nOPTIONS:\n- Yes\n- It's impossible to say\n- No"


@dataclass(frozen=True, slots=True)
class Candidate:
    question: Question  # as it is put to this passage
    words: Sequence[Word]
    reading: Reading
    signals: Signals  # of retrieval and the reranker


@dataclass(slots=True)
class Attempt:
    """One possible answer: `reading.text[start:end]`, or a verdict on that stretch."""

    candidate: Candidate
    sentence: Sentence
    start: int
    end: int
    signals: Signals
    verdict: str = ""
    stage: str = ""  # the estimator that gave the confidence
    confidence: float = 0.0
    scores: SpanScores | None = field(default=None, repr=False)

    @property
    def answer(self) -> str:
        return self.verdict or self.candidate.reading.text[self.start : self.end]

    def estimate(self, stage: str) -> "Attempt":
        self.stage, self.confidence = stage, estimators()[stage].probability(self.signals)
        return self


def agreement(first: str, second: str) -> float:
    """The share of the shorter answer's words that the other holds."""
    one, other = set(content_words(first)), set(content_words(second))
    return len(one & other) / max(1, min(len(one), len(other)))


class Verifier:
    def __init__(self, models: Models) -> None:
        self._models = models

    def attempts(self, candidates: Sequence[Candidate]) -> list[Attempt]:
        """Best first. The candidates come in the reranker's order."""
        near = [candidate for candidate in candidates[:PASSAGES_READ] if candidate.signals["behind"] < RERANK_REACH]
        found = self._verdicts(near) if near[0].question.wants is Wants.YES_NO else self._spans(near)
        return sorted(found, key=lambda attempt: -attempt.confidence)

    def read(self, candidate: Candidate) -> Attempt | None:
        reading = candidate.reading
        scores = self._models.reader.read(candidate.question.for_models, reading.text, reading.skip)
        attempt = self._attempt(candidate, scores, *(reading.cell or scores.best()))
        return attempt and attempt.estimate("read")

    def judge(self, attempt: Attempt, others: Sequence[Attempt]) -> list[Attempt]:
        """The reader's answer with the judge's opinion of it, and the judge's own where that stands elsewhere."""
        candidate = attempt.candidate
        prompt = _SPAN_PROMPT.format(passage=candidate.reading.text, question=candidate.question.for_models)
        opinion = self._models.judge.reply(prompt, attempt.answer, ["unanswerable"])
        agreed = agreement(attempt.answer, opinion.text)
        found = [(Attempt(candidate, attempt.sentence, attempt.start, attempt.end, attempt.signals), False)]
        place = spans.locate(opinion.text, candidate.reading) if agreed < 0.5 else None
        if place and attempt.scores and (own := self._attempt(candidate, attempt.scores, *place)):
            found.append((own, True))
        for judged, is_judges in found:
            same = [other for other in others if agreement(other.answer, judged.answer) >= 0.5]
            rivals = [other.confidence for other in others if other not in same and not disagree(other, judged)]
            judged.signals = judged.signals | {
                "is_judges": is_judges,
                "judge_agrees": agreed,
                "judge_unanswerable": max(-8.0, opinion.options[0]),
                "judge_answer": max(-10.0, opinion.log_probability if is_judges or agreed >= 0.5 else opinion.draft),
                "judge_own": max(-10.0, opinion.log_probability),
                "judge_draft": max(-12.0, opinion.draft),
                "reader_best": float(attempt.signals["margin"]),
                "seconded": max((other.confidence for other in same), default=0.0),
                "rival": max(rivals, default=0.0),
            }
        return [judged.estimate("judged") for judged, _ in found]

    def verdicts(self, candidate: Candidate) -> list[Attempt]:
        """Yes and no, each with its own confidence: where the passage is silent both are low."""
        question, reading = candidate.question, candidate.reading
        prompt = _YES_NO_PROMPT.format(passage=reading.text, question=question.for_models)
        yes, no, silent = self._models.judge.choose(prompt, ["Yes", "No", "It"])
        sentence = self._most_relevant(candidate)
        own = [piece for piece in reading.pieces if piece.sentence is sentence]
        narrow = reading.narrowed(sentence)
        narrow_yes, narrow_no, narrow_silent = self._models.judge.choose(
            _YES_NO_PROMPT.format(passage=narrow, question=question.for_models), ["Yes", "No", "It"]
        )
        if ticked := _TICKED.search(
            reading.text, own[0].start + 4, own[-1].end + 14
        ):  # the models have no token for a box
            yes = narrow_yes = 0.0 if ticked["yes"] else -6.0
            no, narrow_no, silent, narrow_silent = -6.0 - yes, -6.0 - yes, -4.0, -4.0
        shared = self._shared_signals(candidate, sentence) | {"silent": silent, "sentence_silent": narrow_silent}
        is_banned = bool(_PERMISSION.search(question.ask) and _BAN.search(narrow) and not shared["negation_asked"])
        contradicted, entailed, _ = map(float, self._models.entailment.judge([(narrow, question.as_statement)])[0])
        return [
            Attempt(
                candidate,
                sentence,
                own[0].start,
                own[-1].end,
                shared
                | {
                    "is_yes": sign > 0,
                    "ban_against": sign * is_banned,
                    "entailed": entailed if sign > 0 else contradicted,
                    "contradicted": contradicted if sign > 0 else entailed,
                    "lead": sign * (yes - no),
                    "sentence_lead": sign * (narrow_yes - narrow_no),
                    "negation_against": sign * shared["negation_stated"],
                    "covered_for": sign * shared["near_covered"],
                },
                verdict,
            ).estimate("verdict")
            for verdict, sign in (("yes", 1), ("no", -1))
        ]

    def _most_relevant(self, candidate: Candidate) -> Sentence:
        reading = candidate.reading
        sentences = list(dict.fromkeys(piece.sentence for piece in reading.pieces))
        sentences = [
            each for each in sentences if each.kind is not Kind.HEADING and not each.text.endswith((":", "?"))
        ] or sentences
        scores = self._models.reranker.score([(candidate.question.text, reading.narrowed(each)) for each in sentences])
        return sentences[scores.index(max(scores))]

    def _spans(self, candidates: Sequence[Candidate]) -> list[Attempt]:
        read: list[Attempt] = []
        for candidate in candidates:
            best = max(read, key=lambda attempt: attempt.confidence, default=None)
            if best and best.confidence >= SURE and not _may_disagree(candidate, best.candidate):
                continue
            read += filter(None, [self.read(candidate)])
        read.sort(key=lambda attempt: -attempt.confidence)
        found: list[Attempt] = []
        for attempt in read[:1] + [other for other in read[1:] if disagree(other, read[0])]:
            is_close_call = attempt.confidence < SURE and read[0].confidence >= _hopeless(read[0])
            found += (
                self.judge(attempt, [other for other in read if other is not attempt]) if is_close_call else [attempt]
            )
        return found

    def _verdicts(self, candidates: Sequence[Candidate]) -> list[Attempt]:
        found = self.verdicts(candidates[0])
        for candidate in candidates[1:VERDICT_PASSAGES]:
            # What the best passage forbids, a lesser one of the same document does not allow.
            is_open = all(each.confidence < SETTLED and not each.signals["ban_against"] for each in found)
            if is_open or _may_disagree(candidate, candidates[0]):
                found += self.verdicts(candidate)
        return found

    def _attempt(self, candidate: Candidate, scores: SpanScores, start: int, end: int) -> Attempt | None:
        pieces = candidate.reading.pieces_in(start, end)
        if not pieces:
            return None
        start, end = spans.whole_words(candidate.reading.text, max(start, pieces[0].start), min(end, pieces[-1].end))
        if (cell := pieces[0].cell) and len(cell.text.split()) <= 8:
            start, end = pieces[0].start, pieces[0].end
        if start >= end:
            return None
        margin, share = scores.of(start, end)
        found = self._shared_signals(candidate, pieces[0].sentence) | {"margin": max(margin, -20.0), "share": share}
        found |= signals.of_answer(candidate.question, candidate.words, candidate.reading, start, end)
        return Attempt(candidate, pieces[0].sentence, start, end, found, scores=scores)

    def _shared_signals(self, candidate: Candidate, sentence: Sentence) -> Signals:
        question, words, reading = candidate.question, candidate.words, candidate.reading
        narrow = reading.narrowed(sentence)
        [rerank] = self._models.reranker.score([(question.text, narrow)])
        found = signals.of_passage(question, words, reading) | signals.of_sentence(question, words, reading, sentence)
        return candidate.signals | found | {"sentence_rerank": rerank}


def disagree(one: Attempt, other: Attempt) -> bool:
    """Two documents that each state the whole of what was asked, and give different values where only one can hold."""
    question = one.candidate.question
    is_unique = question.wants in (Wants.PLACE, Wants.PERSON) and _THE_ONE.match(question.ask)
    return (
        one.candidate.reading.document.id != other.candidate.reading.document.id
        and all(each.signals["near_covered"] >= 0.9 for each in (one, other))
        and all(each.verdict or signals.has_number(each.answer) or is_unique for each in (one, other))
        and agreement(one.answer, other.answer) < 1
    )


def _hopeless(attempt: Attempt) -> float:
    """The reader is shy of a figure that is put in other words than the question's, so those get more hearings."""
    is_figure = attempt.signals["wants_figure"] and not attempt.signals["type_mismatch"]
    return HOPELESS / 3 if is_figure else HOPELESS


def _may_disagree(candidate: Candidate, best: Candidate) -> bool:
    return candidate.reading.document.id != best.reading.document.id and candidate.signals["behind"] < RIVAL_REACH
