"""Differences and growth. Each of the two figures is found and cited like any answer; code does the sum."""

import re
from dataclasses import replace

from hillock_desktop.answering import figures
from hillock_desktop.answering.compound import Ask
from hillock_desktop.answering.figures import SCALES, Figure
from hillock_desktop.domain.replies import Reply, Status

_YEAR = r"(?:19|20)\d\d"
_YEARS = re.compile(
    rf"(?i),? ?\b(?:from|between|in|for) (?P<one>{_YEAR}) (?:to|and|than|versus|vs\.?|over|compared (?:to|with))"
    rf"(?: in)? (?P<other>{_YEAR})\b"
)
CHANGE = (
    r"(?:gr[eo]w(?:th|n)?|increased?|decreased?|changed?|r[io]se|f[ae]ll|drop(?:ped)?|declined?|differ(?:ence)?|shr[ia]nk"
    r"|(?:go|went) (?:up|down)|higher|lower|more|less|fewer)"
)
_FRAME = re.compile(
    rf"(?i)^(?:by )?(?:how much|how many|what(?: percent(?:age)?)?)(?:'s)?|\b(?:did|does|do|was|were|is|has|have)\b"
    rf"|\b(?:the )?(?:percent(?:age)? )?{CHANGE}\b(?: (?:in|of|by)\b)?|\?"
)
_BETWEEN = re.compile(
    r"(?i)\bdifference (?:in (?P<measure>.+?) )?between (?P<one>.+?) and (?P<other>.+?)\??$"
    r"|^how much (?:more|less|higher|lower|larger|smaller|greater) (?P<measure2>\w+ )??(?:is|was|are|were|does|did) "
    r"(?P<one2>.+?) than (?P<other2>.+?)\??$"
)


def answer(question: str, ask: Ask) -> Reply | None:
    """None where the question asks for no sum, or the documents lack one of its figures."""
    years = _YEARS.search(question)
    if years and re.search(rf"(?i)\b{CHANGE}\b", question) and not re.match(r"(?i)why|who|which|did|was", question):
        subject = " ".join(_FRAME.sub(" ", question.replace(years[0], "")).split())
        parts = [f"What was {subject} in {year}?" for year in sorted(years.groups(), reverse=True)]
        return _difference(parts, ask, is_change=True, in_percent=bool(re.search(r"(?i)percent|%", question)))
    if between := _BETWEEN.search(question):
        measure, *sides = (between[name] or between[f"{name}2"] for name in ("measure", "one", "other"))
        parts = [f"What is the {measure.strip()} of {side}?" if measure else f"What is {side}?" for side in sides]
        return _difference(parts, ask, is_change=False, in_percent=False)
    return None


def _difference(parts: list[str], ask: Ask, *, is_change: bool, in_percent: bool) -> Reply | None:
    found: list[tuple[Reply, Figure]] = []
    for part in parts:
        reply = ask(part)
        figure = figures.read(reply.answer or "") if reply.status is Status.ANSWERED else None
        if not figure:
            return None
        found.append((reply, figure))
    (later, new), (earlier, old) = found
    one, other = later.citations[0], earlier.citations[0]
    if new.unit != old.unit or len({new.currency, old.currency} - {""}) > 1 or one == other:
        return None
    if is_change and one.document_id != other.document_id and new.scale != old.scale:
        return None
    scale = min(new.scale, old.scale, key=SCALES.__getitem__)
    unit = "percentage points" if new.unit == "%" else new.unit
    gap = Figure(abs(new.value - old.value) / SCALES[scale], new.currency or old.currency, scale, unit)
    if is_change:
        growth = f"{abs(new.value - old.value) / old.value:.1%}" if min(old.value, new.value) > 0 else ""
        if in_percent and not growth:
            return None
        direction = "up" if new.value > old.value else "down" if new.value < old.value else "changed by"
        result = f"{direction} {growth if in_percent else gap}, from {old} to {new}"
        text = f"{result[0].upper()}{result[1:]}" + (f" ({gap if in_percent else growth})" if growth else "")
    else:
        result = text = f"{gap}, between {new} and {old}"
    return replace(
        later,
        answer=result,
        text=f"{text}. Computed from: {earlier.text.rstrip('.')}; {later.text}",
        confidence=later.confidence * earlier.confidence,
        citations=tuple(dict.fromkeys(earlier.citations + later.citations)),
        trace=later.trace + earlier.trace,
    )
