"""Why an answer is not given. An objection holds whatever the models say; a doubt only explains a low confidence."""

import re

from rapidfuzz import fuzz, process

from hillock_desktop.answering import provisos
from hillock_desktop.answering.arithmetic import CHANGE
from hillock_desktop.domain.questions import Wants
from hillock_desktop.domain.words import content_words
from hillock_desktop.store.terms import key, keys
from hillock_desktop.store.vault import Vault
from hillock_desktop.verification.signals import has_number, missing_numbers, whole_text
from hillock_desktop.verification.verifier import Attempt

SHORTEST_TERM = 5  # letters; shorter unknown words are mostly abbreviations of something that is there
_CHANGE_ROW = re.compile(r"(?i)\W*(?:net )?(?:increase|decrease|change)s?\b")
_CHANGED_BY = re.compile(r"(?i)\b(?:(?:increased|decreased|rose|fell|grew|declined) by|(?:in|de)crease of) (?:\w+ )?$")
_REGION = re.compile(r"(?i)\b(?:which|what) (?:state|country|city|county|province)\b")
_AMOUNT = re.compile(
    r"(?i)\b(?:all|none|no|nothing|most|majority|few|several|many|both|once|twice|double|single|free|nil|\w+(?:fold|th|ths)"
    r"|thirds?|quarters?|dozens|hundreds|thousands|millions|billions|equal|same|[a-z]+ of)\b"
)


def objection(vault: Vault, attempt: Attempt) -> str | None:
    question, reading = attempt.candidate.question, attempt.candidate.reading
    held = keys(whole_text(reading))
    unknown = [word for word in attempt.candidate.words if not word.is_known and word.key not in held]
    if names := [name for name in question.names if name.istitle() and any(key(name) == word.key for word in unknown)]:
        return f"No document mentions “{names[0]}”."
    asked = content_words(question.ask)
    for word in unknown:
        is_term_of_art = (
            word.is_strange
            and len(word.text) > SHORTEST_TERM
            and word.text in asked
            and not word.text.endswith(("ed", "ing", "ly"))
        )
        if is_term_of_art and not process.extractOne(
            word.text, content_words(reading.text), scorer=fuzz.ratio, score_cutoff=75
        ):
            return f"No document mentions “{word.text}”."
    if numbers := missing_numbers(question, reading):
        return f"The closest passage does not mention {numbers[0]}."
    if attempt.verdict:
        return None
    if _is_change(attempt) and not re.search(rf"(?i)\b(?:{CHANGE}|by|impact|effect|up|down)", question.ask):
        return "The closest passage gives a change in that figure, not the figure itself."
    if attempt.signals["echo"] == 1 and " or " not in question.ask and not has_number(attempt.answer):
        return "The closest passage only repeats the question's words."
    name = provisos.term(attempt.answer)
    if name and _REGION.search(question.ask) and provisos.definition(vault, reading.passage, name):
        return f"The closest passage only gives the defined term “{name}”, and names no place."
    wants_value = question.wants in (Wants.NUMBER, Wants.DURATION, Wants.PLACE)
    is_restated = name and (wants_value or key(name.split()[-1]) in keys(question.ask))
    if name and is_restated and (blank := provisos.placeholder(vault, reading.passage, name)):
        return f"{reading.document.name} only refers to “{blank.term}”, and leaves its value to the {blank.set_in}."
    if (
        re.match(r"(?i)how (?:many|much) ", question.ask)
        and not has_number(attempt.answer)
        and not _AMOUNT.search(attempt.answer)
    ):
        return "The closest passage gives no figure for that."
    return None


def _is_change(attempt: Attempt) -> bool:
    if attempt.sentence.cells:
        return attempt.signals["label_asked"] < 1 and bool(_CHANGE_ROW.match(attempt.sentence.text))
    return bool(_CHANGED_BY.search(attempt.candidate.reading.text[: attempt.start][-40:]))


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
