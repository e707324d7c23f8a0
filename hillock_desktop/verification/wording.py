"""The check that a language model's wording must pass, sentence by sentence, before anyone sees it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from hillock_desktop.models.runtime import Models
from hillock_desktop.verification import wording_claims as claims
from hillock_desktop.verification import wording_terms as terms

if TYPE_CHECKING:
    from spacy.tokens import Doc

ENTAILED = 0.8
# In log-odds. Parts that may trade places without changing the meaning score about the same both ways.
SWAP_MARGIN = 1.0
ANSWER_SHARE = 0.6  # of the answer's plain words; its names and numbers must all be there

_YES_OR_NO = re.compile(r"(yes|no)\s*[,.:;!—–-]\s*", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Evidence:
    question: str
    answer: str
    text: str  # what proves the answer
    related: tuple[str, ...] = ()  # other verified sentences, which the wording may add


@dataclass(frozen=True, slots=True)
class Verdict:
    fault: str | None = None
    related: tuple[int, ...] = ()  # those that the wording draws on


def check(models: Models, evidence: Evidence, sentences: Sequence[str]) -> Verdict:
    """One faulty sentence fails the whole, since the others may be misleading without it."""
    opening = _YES_OR_NO.match(sentences[0]) if sentences else None
    said = opening[1].lower() if opening else None
    expected = evidence.answer.lower() if evidence.answer.lower() in ("yes", "no") else None
    if said != expected:
        return Verdict("answer")
    statements = [sentences[0][opening.end() :], *sentences[1:]] if opening else sentences
    statements = [statement for statement in statements if statement]
    if not statements:
        return Verdict("answer")

    question, answer, proof = (
        models.grammar.parse(text) for text in (evidence.question, evidence.answer, evidence.text)
    )
    topic = terms.lemmas(question) | terms.lemmas(answer)
    answering: list[Doc] = []
    used: list[int] = []
    for statement in map(models.grammar.parse, statements):
        # A sentence that is not about the question can only be one that a document asked for.
        fault = _fault(models, statement, proof, question) if terms.lemmas(statement) & topic else "off topic"
        if not fault:
            answering.append(statement)
            continue
        related = (models.grammar.parse(text) for text in evidence.related)
        source = next((i for i, fact in enumerate(related) if not _fault(models, statement, fact, question)), None)
        if source is None:
            return Verdict(fault)
        used.append(source)
    if not answering or not (expected or terms.holds(answering, answer, ANSWER_SHARE)):
        return Verdict("answer")
    return Verdict(related=tuple(dict.fromkeys(used)))


def _fault(models: Models, statement: Doc, proof: Doc, question: Doc) -> str | None:
    if terms.invented(statement, proof, question):
        return "invented"
    if fault := claims.altered(statement, proof):
        return fault
    [entailed] = models.entailment.judge([(proof.text, statement.text)])[:, 1]
    if entailed < ENTAILED or not _judge_agrees(models, statement.text, proof.text):
        return "not entailed"
    # The model is lenient where the words are the evidence's, but it still likes the right order better.
    swapped = models.entailment.judge([(proof.text, text) for text in claims.swaps(statement)])[:, 1]
    return "roles" if (_log_odds(swapped) > _log_odds(entailed) + SWAP_MARGIN).any() else None


def _judge_agrees(models: Models, statement: str, proof: str) -> bool:
    prompt = f'{proof}\n\nBased on the paragraph above can we conclude that "{statement}"?\n\nOPTIONS:\n- yes\n- no'
    yes, no = models.judge.choose(prompt, ("yes", "no"))
    return yes > no


def _log_odds(probability: np.ndarray) -> np.ndarray:
    held = np.clip(probability, 1e-6, 1 - 1e-6)
    odds: np.ndarray = np.log(held / (1 - held))
    return odds
