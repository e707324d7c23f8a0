"""Dates in English text, as periods: "2024" is the whole year, and "3 March 2024" one day."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from hillock_desktop.domain.errors import BadRequest
from hillock_desktop.domain.memories import Period

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_ORDINALS = ("first", "second", "third", "fourth", "last", "final")
_DAYS_IN = {"day": 1, "week": 7, "month": 30, "quarter": 91, "year": 365}

_MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_DAY = r"(?P<day>[0-3]?\d)(?:st|nd|rd|th)?\b"
_YEAR = r"(?P<year>1\d{3}|2[01]\d\d)\b(?![.,]\d|%)"
_UNIT = r"(?P<unit>day|week|month|quarter|year)s?"
_COUNT = rf"(?P<count>\d{{1,3}}|an?|{'|'.join(_COUNTS)})"
_PREPOSITION = r"(?:in|on|since|until|till|from|during|before|after|between|early|late|mid|year|fiscal|circa)"
_AND_YEAR = r"(?:1\d{3}|2[01]\d\d)(?: and | to | ?[-–] ?)"

# Most precise first, since a stretch of text is read only once. The group `date` is the part that is the date.
_ABSOLUTE = (
    r"(?P<year>[12]\d{3})(?P<mark>[-/])(?P<month>[01]?\d)(?P=mark)(?P<day>[0-3]?\d)(?!\d)",
    rf"(?P<one>[0-3]?\d)(?P<mark>[./-])(?P<other>[0-3]?\d)(?P=mark){_YEAR}",
    rf"{_DAY}(?: day)?(?: of)?[ -]{_MONTH},?[ -]{_YEAR}",
    rf"{_MONTH} {_DAY},? {_YEAR}",
    rf"{_MONTH},? (?:of )?{_YEAR}",
    rf"(?:Q(?P<quarter>[1-4])|(?P<ordinal>{'|'.join(_ORDINALS)}) quarter),? (?:of )?{_YEAR}",
    r"(?P<year>19\d\d|2[01]\d\d)-(?P<month>0[1-9]|1[0-2])\b(?![-.]\d)",
    # A bare number is a year only where the words around it say so.
    rf"(?:{_PREPOSITION}|(?:spring|summer|autumn|fall|winter|start|end|half|as)(?: of)?)[ -](?P<date>{_YEAR})",
    rf"{_AND_YEAR}(?P<date>{_YEAR})",
    rf"^(?P<date>{_YEAR})(?=:|$)",
)
_RELATIVE = (
    rf"{_DAY}(?: of)? (?=(?-i:[A-Z])|(?!may|mar\b)){_MONTH}",
    rf"(?=(?-i:[A-Z])|(?!may|mar\b)){_MONTH} {_DAY}",
    rf"{_PREPOSITION} (?P<date>{_MONTH})",
    r"(?P<near>today|tonight|this morning|this afternoon|yesterday|last night|tomorrow)\b",
    rf"{_COUNT} {_UNIT} ago\b",
    rf"(?P<trailing>last|past) {_COUNT} {_UNIT}\b",
    rf"(?P<step>last|this|next) {_UNIT}\b(?! of)",
    rf"(?P<step>last|on|next) (?P<weekday>{'|'.join(_WEEKDAYS)})\b(?!,? (?:the )?\d)",
)
_PATTERNS = [re.compile(rf"(?<![\w$€£#]){source}", re.IGNORECASE) for source in (*_ABSOLUTE, *_RELATIVE)]
_ANY_YEAR = re.compile(r"[12]\d{3}")


class Dated(NamedTuple):
    start: int
    end: int
    period: Period


def find(text: str, today: datetime | None = None) -> list[Dated]:
    """Every date, in the order of the text. Those like "yesterday" or "3 March" need `today`, the day of writing."""
    if today is None and not _ANY_YEAR.search(text):
        return []
    found: list[Dated] = []
    for match in _matches(text, today):
        start, end = match.span("date" if "date" in match.re.groupindex else 0)
        if not any(start < other.end and other.start < end for other in found):
            with suppress(ValueError, OverflowError):  # 31 February
                parts = {name: value.lower() for name, value in match.groupdict().items() if value}
                found.append(Dated(start, end, _period(parts, today or datetime.min)))
    return sorted(found)


def parse(typed: str, today: datetime | None = None) -> Period:
    """A time that a user gives: ISO 8601, or anything that `find` reads. A zone is turned into local time."""
    typed = typed.strip()
    with suppress(ValueError, OverflowError, OSError):
        if ":" in typed and typed[0] in "12":
            moment = datetime.fromisoformat(typed)
            return instant(moment.astimezone().replace(tzinfo=None) if moment.tzinfo else moment)
    for dated in find(typed[:100], today or datetime.now()):
        if (dated.start, dated.end) == (0, len(typed)):
            if typed[-4:].isdigit() and typed[0].isdigit() and len(typed) > 4 and len(str(dated.period)) == 4:
                raise BadRequest(f"{typed!r} could be day first or month first. Write it like 2024-03-01.")
            return dated.period
    raise BadRequest(f"{typed[:40]!r} is not a date. Write it like 2024-03-01, 2024-03-01T14:30 or 'March 2024'.")


def as_of(typed: str) -> float:
    """The last moment of a typed time, in seconds since the epoch: as of a day means with all of that day."""
    return seconds(parse(typed).end - timedelta(microseconds=1))


def cutoff(typed: str) -> float:
    """The time before which something is older than an age (90d, 6 months) or a date."""
    age = re.fullmatch(r"(\d{1,5}) ?(d|days?|w|weeks?|mo|months?|y|years?)", typed.strip().lower())
    if age:
        days = next(days for unit, days in _DAYS_IN.items() if unit[0] == age[2][0])
        return datetime.now().timestamp() - int(age[1]) * days * 86_400
    try:
        return seconds(parse(typed).start)
    except BadRequest:
        raise BadRequest(f"{typed[:40]!r} is no age. Write it like 90d, 6w, 18mo, 2y or 2024-03-01.") from None


def instant(moment: datetime) -> Period:
    start = moment.replace(microsecond=0)
    return Period(start, start + timedelta(seconds=1))


def seconds(moment: datetime) -> float:
    """Since the epoch, of a local time. Windows has no local time before 1970, so the present zone stands in."""
    if 1970 < moment.year < 3000:
        return moment.timestamp()
    return (moment - datetime.fromtimestamp(86400)).total_seconds() + 86400


def _matches(text: str, today: datetime | None) -> Iterator[re.Match[str]]:
    for pattern in _PATTERNS if today else _PATTERNS[: len(_ABSOLUTE)]:
        yield from pattern.finditer(text)


def _period(parts: dict[str, str], today: datetime) -> Period:
    if "year" not in parts:
        return _relative(parts, today.replace(hour=0, minute=0, second=0, microsecond=0))
    year = int(parts["year"])
    if "one" in parts:
        one, other = int(parts["one"]), int(parts["other"])
        if one != other and max(one, other) <= 12:
            return _months(year, 1, 12)  # 03/04/2024 is March in some countries and April in others
        return _days(datetime(year, min(one, other), max(one, other)))
    if "quarter" in parts or "ordinal" in parts:
        quarter = int(parts["quarter"]) if "quarter" in parts else min(4, _ORDINALS.index(parts["ordinal"]) + 1)
        return _months(year, 3 * quarter - 2, 3)
    return _within(year, parts)


def _within(year: int, parts: dict[str, str]) -> Period:
    if "month" not in parts:
        return _months(year, 1, 12)
    month = int(parts["month"]) if parts["month"].isdigit() else _MONTHS.index(parts["month"][:3]) + 1
    return _days(datetime(year, month, int(parts["day"]))) if "day" in parts else _months(year, month, 1)


def _relative(parts: dict[str, str], today: datetime) -> Period:
    if "month" in parts:
        # Without a year, people mean the last such date, unless the next is close.
        period = _within(today.year + 1, parts)
        while period.start > today + timedelta(days=90):
            period = _within(period.start.year - 1, parts)
        return period
    if "near" in parts:
        return _days(today + timedelta(days={"yesterday": -1, "last night": -1, "tomorrow": 1}.get(parts["near"], 0)))
    if "weekday" in parts:
        back = (today.weekday() - _WEEKDAYS.index(parts["weekday"])) % 7
        return _days(today + timedelta(days={"on": -back, "last": -(back or 7), "next": 7 - back}[parts["step"]]))
    if "step" in parts:
        return _stepped(today, parts["unit"], ("last", "this", "next").index(parts["step"]) - 1)
    word = parts["count"]
    count = int(word) if word.isdigit() else _COUNTS.index(word) + 1 if word in _COUNTS else 1
    if "trailing" in parts:
        return Period(today - timedelta(days=count * _DAYS_IN[parts["unit"]]), today + timedelta(days=1))
    return _stepped(today, parts["unit"], -count)


def _stepped(today: datetime, unit: str, steps: int) -> Period:
    """The calendar day, week, month, quarter or year that lies `steps` from today's."""
    if unit in ("day", "week"):
        length = _DAYS_IN[unit]
        return _days(today + timedelta(days=steps * length - today.weekday() % length), length)
    length = _DAYS_IN[unit] // 30
    return _months(today.year, ((today.month - 1) // length + steps) * length + 1, length)


def _days(start: datetime, count: int = 1) -> Period:
    return Period(start, start + timedelta(days=count))


def _months(year: int, month: int, count: int) -> Period:
    start, end = (datetime(year + (index - 1) // 12, (index - 1) % 12 + 1, 1) for index in (month, month + count))
    return Period(start, end)
