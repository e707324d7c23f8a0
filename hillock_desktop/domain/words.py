"""Words as search and verification see them."""

import re
import unicodedata

WORD = re.compile(r"[^\W_]+")

FUNCTION_WORDS = frozenset(
    """a about also am an and any are as at be been being but by can could d did do does doing for from had has have
    having he her hers him his how i if in into is it its ll m many may me might much must my of on onto or our ours
    re s shall she should so some such t than that the their theirs them then there these they this those to upon us ve
    was we were what when where whether which while who whom whose why will with would you your
    yours""".split()  # noqa: SIM905
)


def fold(text: str) -> str:
    """Without case, accents or ligatures."""
    if text.isascii():
        return text.lower()
    return "".join(char for char in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(char))


def content_matches(text: str) -> list[re.Match[str]]:
    """The words that carry meaning. Capitals tell "US" from "us"."""
    return [
        match
        for match in WORD.finditer(text)
        if (word := match[0]).lower() not in FUNCTION_WORDS or (len(word) > 1 and word.isupper())
    ]


def content_words(text: str) -> list[str]:
    return [fold(match[0]) for match in content_matches(text)]
