"""Dates, amounts and countries, as far as comparing them takes."""

import re
from typing import NamedTuple

from hillock_desktop.answering.reasoning.english import singular
from hillock_desktop.answering.reasoning.links import Wanted
from hillock_desktop.domain import dates
from hillock_desktop.domain.memories import Period
from hillock_desktop.domain.names import name_key
from hillock_desktop.domain.numbers import in_digits
from hillock_desktop.extraction.lexicon import COUNTRY_OF

_STATES = """Alabama Alaska Arizona Arkansas California Colorado Connecticut Delaware Florida Hawaii Idaho
Illinois Indiana Iowa Kansas Kentucky Louisiana Maine Maryland Massachusetts Michigan Minnesota Mississippi Missouri
Montana Nebraska Nevada New_Hampshire New_Jersey New_Mexico New_York North_Carolina North_Dakota Ohio Oklahoma Oregon
Pennsylvania Rhode_Island South_Carolina South_Dakota Tennessee Texas Utah Vermont Virginia Washington West_Virginia
Wisconsin Wyoming"""
STATES = frozenset(state.replace("_", " ") for state in _STATES.split())
_PART_OF = dict.fromkeys(("England", "Scotland", "Wales", "Northern Ireland", "Britain", "UK"), "United Kingdom")
_PART_OF |= dict.fromkeys(("East Germany", "West Germany"), "Germany") | dict.fromkeys(
    ("U.S.", "US", "USA"), "United States"
)
_COUNTRY = {name: name for name in COUNTRY_OF.values()} | COUNTRY_OF | _PART_OF | dict.fromkeys(STATES, "United States")
_ANY_COUNTRY = re.compile(
    rf"(?<!\w)(?<!South )(?<!Latin )(?:{'|'.join(map(re.escape, sorted(_COUNTRY, key=len, reverse=True)))})"
    r"(?!\w|[- ]+(?:language|speaking|descent))"
)

_SCALES = {"hundred": 1e2, "thousand": 1e3, "million": 1e6, "billion": 1e9, "bn": 1e9, "trillion": 1e12}
_UNITS = {
    name: (base, float(size))
    for base, entries in {
        "m": "mm:.001 cm:.01 m:1 metre:1 meter:1 km:1000 kilometre:1000 kilometer:1000 inch:.0254 ft:.3048 foot:.3048 "
        "feet:.3048 yard:.9144 mi:1609.344 mile:1609.344",
        "kg": "mg:1e-6 g:.001 gram:.001 kg:1 kilogram:1 tonne:1000 lb:.45359 lbs:.45359",
        "day": "second:1.15741e-5 minute:6.94444e-4 hour:.0416667 day:1 week:7 month:30.4375 year:365.25",
        "$": "$:1 dollar:1 usd:1",
        "€": "€:1 euro:1 eur:1",
        "£": "£:1 gbp:1",
        "%": "%:1 percent:1",
    }.items()
    for name, size in (entry.split(":") for entry in entries.split())
}
_AMOUNT = re.compile(
    r"(?P<sign>(?<![\w)])[-−])?(?P<currency>[$€£¥])? ?(?<![\w.,])(?P<number>\d{1,3}(?:,\d{3})+|\d+)(?P<fraction>\.\d+)?"
    rf"(?![.,]?\d)(?: ?(?P<scale>{'|'.join(_SCALES)})\b)?[ -]?(?P<unit>[%$€£]|[^\W\d_]+)?"
)
_VAGUE = re.compile(r"\b(?:over|under|than|least|most|up to|between|per|each)\b|/")


class Amount(NamedTuple):
    size: float
    unit: str  # a base unit, or else the word after the number

    @property
    def is_count(self) -> bool:
        return not self.unit or (self.unit not in _UNITS and len(self.unit) > 3)


def countries(text: str) -> list[str]:
    """The sovereign states that a place or a nationality names."""
    named = (_COUNTRY[match[0]] for match in _ANY_COUNTRY.finditer(text))
    return list(dict.fromkeys(_PART_OF.get(name, name) for name in named))


def country_words(text: str) -> list[str]:
    """The text's own words for countries and nationalities."""
    return [match[0] for match in _ANY_COUNTRY.finditer(text) if match[0] not in STATES]


def is_country(text: str) -> bool:
    return country_words(text) == [text.removeprefix("the ")]


def period(text: str) -> Period | None:
    """From the first date of the text to the last."""
    found = [dated.period for dated in dates.find(re.sub(r"(?<![\w-])(?=[12]\d{3}\b)(?<![\w,] )", "in ", text))]
    found = found or [dated.period for year in re.findall(r"\b[12]\d{3}\b", text) for dated in dates.find(year)]
    return Period(min(each.start for each in found), max(each.end for each in found)) if found else None


def amount(text: str) -> Amount | None:
    """Of a text that gives one exact figure, perhaps repeated in brackets in other units."""
    text = re.sub(r"\(.*?(?:\)|$)", "", text.lower())
    text = re.sub(r"([a-z]+ty)-([a-z]+)", _compound, text)
    found = list(_AMOUNT.finditer(re.sub(r"[a-z]+", lambda word: in_digits(word[0]) or word[0], text)))
    if len(found) != 1 or _VAGUE.search(text):
        return None
    [match] = found
    size = float(match["number"].replace(",", "") + (match["fraction"] or "")) * _SCALES.get(match["scale"], 1)
    unit = match["currency"] or match["unit"] or ""
    base, factor = _UNITS.get(unit) or _UNITS.get(singular(unit)) or (singular(unit), 1.0)
    return Amount(-size * factor if match["sign"] else size * factor, base)


def _compound(match: re.Match[str]) -> str:
    tens, units = in_digits(match[1]), in_digits(match[2])
    return str(int(tens) + int(units)) if tens and units else match[0]


def agree(first: str, second: str, wanted: Wanted) -> bool:
    """Whether two values can be one: "1961" and "4 May 1961", or "Tartu" and "Tartu, Estonia"."""
    if wanted is Wanted.PLACE and is_country(first) != is_country(second):
        country, place = (first, second) if is_country(first) else (second, first)
        return countries(place) in ([], countries(country))
    if wanted is Wanted.TIME and (one := period(first)) and (other := period(second)):
        return one.start < other.end and other.start < one.end
    mine, theirs = set(name_key(first).split()), set(name_key(second).split())
    return mine <= theirs or theirs <= mine


def is_nationality(text: str) -> bool:
    return text in COUNTRY_OF
