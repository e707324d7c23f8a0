"""Dates as documents write them."""

import re

_MONTH = (
    r"(?:January|February|March|April|May|June|July|August|September|October|November|December"
    r"|(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\b\.?)"
)
_DAY = r"[0-3]?\d(?:st|nd|rd|th)?"
FULL_DATE = (
    rf"(?:{_DAY} (?:of )?{_MONTH}(?:,? \d{{3,4}})?|{_MONTH} {_DAY}(?:,? ?\d{{3,4}})?(?!\d)|{_MONTH},? (?:of )?\d{{4}}"
    r"|\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{4})(?!\w)"
)
YEAR = re.compile(r"(?:1\d|20)\d\d")
MONTH = re.compile(_MONTH)
_ROUGHLY = r"(?:(?:c\.|ca\.|circa|about|before|after) ?)?"
_LOOSE = rf"{_ROUGHLY}(?:{FULL_DATE}|\b\d{{3,4}}\b)(?:(?: or |/ ?)\d{{1,4}}\b)?(?: BCE?| AD| CE)?"
DATE = re.compile(_LOOSE)

_PLACE = r"(?:,? (?:in |at )?([A-Z][^\d;–—()]*?))?"
_SPAN = re.compile(
    rf"(?:^|[;,\]] ?)(?:born |b\. ?)?({_LOOSE}){_PLACE} ?[–—−-] ?(?:died |d\. ?)?({_LOOSE}){_PLACE} ?(?:;|$)"
)
_EVENT = re.compile(rf"\b(born|b\.|died|d\.)([^;\d]*?) ?({_LOOSE})(?:,? (?:in |at )?([A-Z][^\d;–—()]*))?")
_BIRTHPLACE = re.compile(r"\bin ([A-Z][^\d;]*?)(?:,| on| in)?$")
_OPEN_SPAN = re.compile(rf"({_LOOSE}){_PLACE} ?[–—−-]\D*$")
_BORN_IN = re.compile(r"born ()in ([A-Z][\w.'-]*(?:,? [A-Z][\w.'-]*)*)\D*$")
_LONGEST_LIFE = 115


def life_events(aside: str) -> list[tuple[str, str, str]]:
    """("born" or "died", date, place or "") from a parenthesis such as "31 July 1914 – 27 April 1980"."""
    if (span := _SPAN.search(aside)) and abs(year_of(span[3]) - year_of(span[1])) <= _LONGEST_LIFE:
        return [("born", span[1], span[2] or ""), ("died", span[3], span[4] or "")]
    if unfinished := _OPEN_SPAN.match(aside) or _BORN_IN.match(aside):
        return [("born", unfinished[1], unfinished[2] or "")]
    return [
        ("born" if found[1][0] == "b" else "died", found[3], (found[4] or _place_in(found[2])).strip(" ,-"))
        for found in _EVENT.finditer(aside)
    ]


def _place_in(text: str) -> str:
    return found[1] if (found := _BIRTHPLACE.search(text)) else ""


def year_of(date: str) -> int:
    return int(found[0]) if (found := re.search(r"\d{3,4}", date)) else 0
