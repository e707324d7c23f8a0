"""Why an answer is not given. An objection holds whatever the models say; a doubt only explains a low confidence."""

import re

from rapidfuzz import fuzz, process

from hillock_desktop.answering import provisos
from hillock_desktop.answering.arithmetic import CHANGE
from hillock_desktop.domain.questions import Wants
from hillock_desktop.domain.words import content_words
from hillock_desktop.models.runtime import Models
from hillock_desktop.store.terms import key, keys
from hillock_desktop.store.vault import Vault
from hillock_desktop.verification.signals import has_number, missing_numbers, whole_text
from hillock_desktop.verification.verifier import Attempt

SHORTEST_TERM = 6  # letters; shorter unknown words are mostly abbreviations of something that is there
UNENTAILED = 0.05
_CHANGE_ROW = re.compile(r"(?i)\W*(?:net )?(?:increase|decrease|change)s?\b")
_CHANGED_BY = re.compile(r"(?i)\b(?:(?:increased|decreased|rose|fell|grew|declined) by|(?:in|de)crease of) (?:\w+ )?$")
_REGION = re.compile(r"(?i)\b(?:which|what) (?:state|country|city|county|province)\b")
_AMOUNT = re.compile(
    r"(?i)\b(?:all|none|no|nothing|most|majority|few|several|many|both|once|twice|double|single|free|nil"
    r"|\w+(?:fold|th|ths)|thirds?|quarters?|dozens|hundreds|thousands|millions|billions|equal|same|[a-z]+ of)\b"
)
_TIME = re.compile(
    r"(?i)\b(?:when|whenever|after|before|upon|on|during|until|once|if|at|following|while|since|as|prior|from|by|within"
    r"|date|period|term|time|times|era|age|ages|war|reign|season|eve|end|start|beginning|today|tomorrow|yesterday|now"
    r"|late|early|morning|evening|night|afternoon|\w+ly)\b"
)
_PAST_STATE = re.compile(r"(?i)\b(?:old|former|previous|original)\b[^,;.]{0,40}\b(?:was|were) $|\bused to be $")
_DEED = re.compile(r"(?i)who (?P<verb>[a-z]+ed) (?P<rest>.+?)\??")


def objection(vault: Vault, models: Models, attempt: Attempt) -> str | None:
    if attempt.verdict:
        return _something_missing(attempt)
    return (
        _something_missing(attempt)
        or _placeholder(vault, attempt)
        or _other_kind(attempt)
        or _not_asserted(attempt)
        or _other_deed(models, attempt)
    )


def doubt(attempt: Attempt) -> str:
    question = attempt.candidate.question
    held = keys(whole_text(attempt.candidate.reading))
    if names := [name for name in question.names if key(name) not in held]:
        return f"The closest passage does not mention “{names[0]}”."
    if attempt.verdict:
        return "The closest passages do not clearly say yes or no."
    if attempt.signals["type_mismatch"]:
        return f"The closest passages give no {question.wants} for that."
    return "The closest passages are on the subject, but do not clearly answer the question."


def _something_missing(attempt: Attempt) -> str | None:
    """A name or a term of art that no document holds, or a year or code that this passage lacks."""
    question, reading = attempt.candidate.question, attempt.candidate.reading
    held = keys(whole_text(reading))
    unknown = [word for word in attempt.candidate.words if not word.is_known and word.key not in held]
    if names := [name for name in question.names if name.istitle() and any(key(name) == word.key for word in unknown)]:
        return f"No document mentions “{names[0]}”."
    terms = [word.text for word in unknown if word.is_strange and len(word.text) >= SHORTEST_TERM]
    for term in terms:
        is_noun = term in content_words(question.ask) and not term.endswith(("ed", "ing", "ly"))
        if is_noun and not process.extractOne(term, content_words(reading.text), scorer=fuzz.ratio, score_cutoff=75):
            return f"No document mentions “{term}”."
    numbers = missing_numbers(question, reading)
    return f"The closest passage does not mention {numbers[0]}." if numbers else None


def _placeholder(vault: Vault, attempt: Attempt) -> str | None:
    question, reading = attempt.candidate.question, attempt.candidate.reading
    name = provisos.term(attempt.answer)
    if not name:
        return None
    if _REGION.search(question.ask) and provisos.definition(vault, reading.passage, name):
        return f"The closest passage only gives the defined term “{name}”, and names no place."
    is_restated = key(name.split()[-1]) in keys(question.ask)
    wants_value = is_restated or question.wants in (Wants.NUMBER, Wants.DURATION, Wants.PLACE)
    if wants_value and (blank := provisos.placeholder(vault, reading.passage, name)):
        return f"{reading.document.name} only refers to “{blank.term}”, and leaves its value to the {blank.set_in}."
    return None


def _other_kind(attempt: Attempt) -> str | None:
    ask, answer, before = attempt.candidate.question.ask, attempt.answer, _before(attempt)
    if attempt.sentence.cells:
        is_change = attempt.signals["label_asked"] < 1 and bool(_CHANGE_ROW.match(attempt.sentence.text))
    else:
        is_change = bool(_CHANGED_BY.search(before))
    if is_change and not re.search(rf"(?i)\b(?:{CHANGE}|by|impact|effect|up|down)", ask):
        return "The closest passage gives a change in that figure, not the figure itself."
    if attempt.signals["echo"] == 1 and " or " not in ask and not has_number(answer):
        return "The closest passage only repeats the question's words."
    if re.match(r"(?i)how (?:many|much) ", ask) and not has_number(answer) and not _AMOUNT.search(answer):
        return "The closest passage gives no figure for that."
    is_dateless = attempt.signals["wants_date"] and attempt.signals["type_mismatch"]
    if is_dateless and not _TIME.search(" ".join([*before.split()[-2:], answer])):
        return "The closest passage does not say when."
    return None


def _not_asserted(attempt: Attempt) -> str | None:
    ask, clause = attempt.candidate.question.ask, re.split(r"[,;:.] ", _before(attempt))[-1]
    if attempt.sentence.text.endswith("?") or re.search(r"(?i)\b(?:ask|check|wonder)\w* (?:whether|if)\b", clause):
        return "The closest passage raises that question, and does not answer it."
    if _PAST_STATE.search(clause) and re.search(r"(?i)\b(?:is|are)\b|'s the", ask):
        return "The closest passage says what it was, not what it is."
    return None


def _other_deed(models: Models, attempt: Attempt) -> str | None:
    """Readers give whoever serviced the boiler as the one who installed it."""
    deed = _DEED.fullmatch(attempt.candidate.question.ask)
    evidence = attempt.candidate.reading.narrowed(attempt.sentence)
    if not deed or key(deed["verb"]) in keys(evidence):
        return None
    _, entailed, _ = models.entailment.judge([(evidence, f"{attempt.answer} {deed['verb']} {deed['rest']}.")])[0]
    return f"The closest passage does not say who {deed['verb']} it." if entailed < UNENTAILED else None


def _before(attempt: Attempt) -> str:
    return attempt.candidate.reading.text[max(0, attempt.start - 120) : attempt.start]
