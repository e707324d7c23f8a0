"""Figures with their scale and sign, as a reader of the whole table would say them."""

import re
from dataclasses import dataclass
from decimal import Decimal

SCALES = {"": 1, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_CURRENCIES = {"dollar": "$", "usd": "$", "euro": "€", "eur": "€", "pound": "£", "gbp": "£"}
_FIGURE = re.compile(
    r"(?P<minus>[-−(])?\s?(?P<currency>[$£€¥])?\s?(?P<inner>[-−(])?(?P<digits>\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+(?:\.\d+)?)"
    r"\s?\)?\s?(?P<scale>thousand|million|billion)?\s?(?P<unit>%|[A-Za-z°µ][\w/°]*)?\)?"
)
_UNSCALED = re.compile(r"(?i)\bper\b|%|\b(?:percent\w*|rates?|ratio|margins?|number|years? of|units|eps|price)\b")


@dataclass(frozen=True, slots=True)
class Figure:
    amount: Decimal
    currency: str = ""
    scale: str = ""
    unit: str = ""

    def __str__(self) -> str:
        words = [f"{'-' if self.amount < 0 else ''}{self.currency}{abs(self.amount):,}", self.scale, self.unit]
        return " ".join(filter(None, words)).replace(" %", "%")

    @property
    def value(self) -> Decimal:
        return self.amount * SCALES[self.scale]


def read(text: str) -> Figure | None:
    """Where the text is one figure and no more. Parentheses make it negative."""
    found = _FIGURE.fullmatch(text.strip())
    if not found:
        return None
    amount = Decimal(found["digits"].replace(",", "")) * (-1 if found["minus"] or found["inner"] else 1)
    return Figure(amount, found["currency"] or "", found["scale"] or "", found["unit"] or "")


def scaled(figure: Figure, scale_line: str, label: str) -> Figure | None:
    """None where the line does not apply: to a figure with its own scale or unit, a rate, a price or a count."""
    scale = re.search(r"(?i)thousand|million|billion|000", scale_line)
    if not scale or figure.scale or figure.unit or _UNSCALED.search(label):
        return None
    named = (sign for name, sign in _CURRENCIES.items() if name in scale_line.lower() or sign in scale_line)
    currency = figure.currency or ("" if re.search(r"(?i)\bshares\b", label) else next(named, ""))
    return Figure(figure.amount, currency, "thousand" if scale[0] == "000" else scale[0].lower())
