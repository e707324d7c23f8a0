"""Why an answer is not given. An objection holds whatever the models say; a doubt only explains a low confidence."""

import re

from hillock_desktop.answering import provisos
from hillock_desktop.domain.numbers import in_digits
from hillock_desktop.domain.questions import Wants
from hillock_desktop.store.terms import key, keys
from hillock_desktop.store.vault import Vault
from hillock_desktop.verification.signals import whole_text
from hillock_desktop.verification.verifier import Attempt


def objection(vault: Vault, attempt: Attempt) -> str | None:
    question, reading = attempt.candidate.question, attempt.candidate.reading
    held = keys(whole_text(reading))
    unknown = {word.key for word in attempt.candidate.words if not word.is_known} - held
    if names := [name for name in question.names if key(name) in unknown and name.istitle()]:
        return f"No document mentions “{names[0]}”."
    if attempt.verdict == "no":
        return None  # another number in the evidence may be the very reason
    # A small count is often put another way ("both", "a second"); a year or a code is not.
    numbers = [number for number in question.numbers if not (number.isdigit() and in_digits(number))]
    if exact := [number for number in numbers + re.findall(r"\b[IVX]{2,}\b", question.ask) if key(number) not in held]:
        return f"The closest passage does not mention {exact[0]}."
    if attempt.verdict:
        return None
    name = provisos.term(attempt.answer)
    wants_value = question.wants in (Wants.NUMBER, Wants.DURATION, Wants.PLACE)
    is_restated = name and (wants_value or key(name.split()[-1]) in keys(question.ask))
    if name and is_restated and (blank := provisos.placeholder(vault, reading.passage, name)):
        return f"{reading.document.name} only refers to “{blank.term}”, and leaves its value to the {blank.set_in}."
    return None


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
