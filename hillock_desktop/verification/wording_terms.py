"""Whether a wording's names, numbers and dates are the evidence's."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from hillock_desktop.domain.words import WORD, fold

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token


def _words(text: str) -> list[str]:
    return text.split()


_SMALL = _words(
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_TENS = _words("twenty thirty forty fifty sixty seventy eighty ninety")
_ORDINALS = _words("first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth")
_VALUES = (
    {word: value for value, word in enumerate(_SMALL)}
    | {word: 10 * value for value, word in enumerate(_TENS, 2)}
    | {word: value for value, word in enumerate(_ORDINALS, 1)}
    | {"once": 1, "twice": 2}
)
_MONTHS = _words("january february march april may june july august september october november december")
# Words that state a quantity or a time with no digit and no capital, or that change what a number means.
_MEASURES = frozenset(
    _words(
        "hundred thousand million billion trillion dozen half quarter double triple minute hour day week fortnight "
        "month year decade century today yesterday tomorrow noon midnight spring summer autumn winter am pm bc ad "
        "% $ € £ ¥ cent mm cm m km mile foot inch g kg tonne ton litre gallon"
    )
)
_CURRENCIES = frozenset("$€£¥")
_SAME = {"percent": "%", "dollar": "$", "usd": "$", "euro": "€", "eur": "€", "gbp": "£", "metre": "m", "meter": "m"}
_SAME |= {"kilometre": "km", "kilometer": "km", "kilogram": "kg", "gram": "g", "centuries": "century", "feet": "foot"}
_SAME |= {"annual": "year", "annually": "year", "yearly": "year", "annum": "year", "monthly": "month"}
_SAME |= {"weekly": "week", "daily": "day", "hourly": "hour", "quarterly": "quarter"}
_SAME |= {month[:3]: month for month in _MONTHS} | {"sept": "september"}
_ITEM = re.compile(r"(?:(?<![\w)])[-−])?\d+(?:,\d{3})*(?:[.:]\d+)*(?:st|nd|rd|th)?|[^\W\d_]+|[%$€£¥]")
_REACH = 2  # items between a number and its unit or month: "30 calendar days", "3rd of May"


def invented(statement: Doc, proof: Doc, question: Doc) -> bool:
    """Also true of a name or a date that is put together from pieces of different ones."""
    if not _quantities(statement.text) <= _quantities(proof.text):
        return True
    known = _forms(proof)
    # Any first word has a capital. One that the user typed in lower case is no name.
    typed = {fold(token.lemma_) for token in question if token.is_lower}
    for token in statement:
        if _is_name(token) and not _is_among(token, known) and not (token.i == 0 and fold(token.lemma_) in typed):
            return True
    whole = list(_names(proof))
    return any(len(name) > 1 and not any(name <= other for other in whole) for name in _names(statement))


def holds(statements: Sequence[Doc], answer: Doc, share: float) -> bool:
    """Whether the answer is there: each of its names and numbers, and this share of its words."""
    known = set().union(*map(_forms, statements))
    if not _quantities(answer.text) <= _quantities(" ".join(statement.text for statement in statements)):
        return False
    words = [token for token in answer if token.is_alpha and not token.is_stop and not _quantities(token.text)]
    if not words and not _quantities(answer.text):
        words = [token for token in answer if token.is_alpha]
    found = [_is_among(token, known) for token in words]
    names_found = all(is_found for token, is_found in zip(words, found, strict=True) if token.pos_ == "PROPN")
    return names_found and sum(found) >= share * len(words)


def lemmas(text: Doc) -> set[str]:
    return {fold(token.lemma_) for token in text if not (token.is_stop or token.is_punct)}


def _forms(text: Doc) -> set[str]:
    return {word for token in text for form in (token.text, token.lemma_) for word in WORD.findall(fold(form))}


def _is_among(token: Token, forms: set[str]) -> bool:
    return any(set(WORD.findall(fold(form))) <= forms for form in (token.text, token.lemma_, f"{token.text}s"))


def _is_name(token: Token) -> bool:
    """Errs towards yes. Tokens such as "B12" count, since a code is a name."""
    if not any(char.isalpha() for char in token.text) or _normal(token.text) in (*_MONTHS, *_MEASURES, *_VALUES):
        return False
    if token.i == 0 and token.is_title:
        return not token.is_stop and token.pos_ not in ("ADP", "ADV", "SCONJ", "VERB")
    is_code = any(char.isdigit() for char in token.text) and not token.like_num
    return is_code or not token.is_lower or (token.pos_ == "PROPN" and not token.is_stop)


def _names(text: Doc) -> Iterator[set[str]]:
    """Each run of capitalised words."""
    for is_name, run in groupby(text, lambda token: token.text[0].isupper() and _is_name(token) and not token.is_stop):
        if is_name:
            yield {word.removesuffix("s") for token in run for word in WORD.findall(fold(token.text))}


def _quantities(text: str) -> set[str | tuple[str, str]]:
    """Each number, month and measure, and each number paired with the month or measure beside it."""
    items = _items(text)
    found: set[str | tuple[str, str]] = {item for item in items if _is_number(item) or item in (*_MEASURES, *_MONTHS)}
    for at, item in enumerate(items):
        if not _is_number(item):
            continue
        after, before = items[at + 1 : at + 1 + _REACH], items[max(0, at - _REACH) : at]
        partners = [other for other in after if other in _MEASURES - _CURRENCIES or other in _MONTHS][:1]
        partners += [other for other in before if other in _MONTHS]
        partners += [other for other in (*before[-1:], *after[:1]) if other in _CURRENCIES]
        found |= {(item, partner) for partner in partners}
    return found


def _items(text: str) -> list[str]:
    items: list[str] = []
    previous = ""
    for word in map(_normal, _ITEM.findall(re.sub(r"\bper cent\b", "percent", text))):
        if word in _VALUES and _VALUES[word] < 10 and previous in _TENS:  # "twenty-one"
            items[-1] = str(_VALUES[previous] + _VALUES[word])
        else:
            items.append(str(_VALUES.get(word, word)))
        previous = word
    return items


def _normal(word: str) -> str:
    if word in ("may", "march", "mar"):  # without a capital they are verbs
        return word.upper()
    word = fold(word)
    if _is_number(word):
        return word.rstrip("stndrh").replace(",", "").replace("−", "-")
    singular = word.removesuffix("s") if len(word) > 3 else word
    return _SAME.get(word) or _SAME.get(singular) or (singular if singular in _MEASURES else word)


def _is_number(item: str) -> bool:
    return item.lstrip("-−")[:1].isdigit()
