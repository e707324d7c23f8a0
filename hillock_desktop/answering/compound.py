"""Two questions in one."""

import re
from collections.abc import Callable
from dataclasses import replace

from hillock_desktop.domain.questions import AUXILIARY, INTERROGATIVE
from hillock_desktop.domain.replies import Reply, Status, refusal

Ask = Callable[[str], Reply]

_OPENING = rf"(?:(?:in|on|by|for|at|to) )?{INTERROGATIVE}\b"
_JOINT = re.compile(rf"(?i)(?:\? (?:and )?(?={_OPENING}|{AUXILIARY} )|,? and (?={_OPENING} \w+ \w+))")
_NUMBERED = r"[A-Z]*-?\d[\w-]*"
_PAIR = re.compile(rf"(?<![\w,.-])({_NUMBERED}) and (?:the |in )?({_NUMBERED})(?![\w,.]\d)")
_PRONOUN = re.compile(r"\b(?:it|its|he|she|his|her|they|their|them)\b")


def answer(question: str, ask: Ask) -> Reply | None:
    """None where the question is a single one."""
    if parts := _clauses(question):
        replies = [ask(part) for part in parts]
        return _joined(replies) or _partly_refused(parts, replies)
    pair = _PAIR.search(question)
    if pair and not re.search(r"(?i)\b(?:between|both|together|combined|total|common|same)\b", question):
        return _joined([ask(question[: pair.start()] + one + question[pair.end() :]) for one in pair.groups()])
    return None


def _clauses(question: str) -> list[str]:
    first, *others = _JOINT.split(question, maxsplit=3)
    if not others or len(first.split()) < 3 or not re.match(rf"(?i){_OPENING}|{AUXILIARY} ", first):
        return []
    # The first part is the background that a later part's pronoun needs.
    later = [f"{first.rstrip('?')}. " * bool(_PRONOUN.search(part)) + part[0].upper() + part[1:] for part in others]
    return [f"{part.rstrip('?')}?" for part in (first, *later)]


def _joined(replies: list[Reply]) -> Reply | None:
    if not all(reply.has_answer for reply in replies):
        return None
    return Reply(
        Status.CONFLICT if any(reply.status is Status.CONFLICT for reply in replies) else Status.ANSWERED,
        " ".join(dict.fromkeys(reply.text for reply in replies)),
        "; ".join(reply.answer or "" for reply in replies),
        min(reply.confidence for reply in replies),
        tuple(dict.fromkeys(citation for reply in replies for citation in reply.citations)),
        trace=tuple(step for reply in replies for step in reply.trace),
    )


def _partly_refused(parts: list[str], replies: list[Reply]) -> Reply:
    part, refused = next((part, reply) for part, reply in zip(parts, replies, strict=True) if not reply.has_answer)
    found = tuple(reply.citations[0] for reply in replies if reply.has_answer)
    reason = f"“{part}” has no verified answer. {refused.reason}" + " Ask the other part by itself." * bool(found)
    return replace(refusal(reason, (found + refused.closest)[:3]), trace=refused.trace)
