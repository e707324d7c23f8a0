"""Holding what a model says to a stretch of the evidence."""

import re

from hillock_desktop.verification.reading import Reading

_CODE_AFTER = re.compile(r"(?: \([A-Z]+\))? \d+(?:[-–]\d+)+")  # a name is not whole without its number


def locate(reply: str, reading: Reading) -> tuple[int, int] | None:
    words = re.findall(r"[^\W_]+", reply)
    pattern = re.compile(r"(?<![^\W_])[$£€]?" + r"[\W_]*".join(words) + r"(?![^\W_])%?", re.IGNORECASE)
    places = pattern.finditer(reading.text, reading.skip) if words else ()
    return next((place.span() for place in places if reading.pieces_in(*place.span())), None)


def whole_words(text: str, start: int, end: int) -> tuple[int, int]:
    """Never part of a word or of a figure, and without the punctuation around it."""
    while start > 0 and re.match(r"\w\w|\d[.,]\d|[$£€]\d", text[start - 1 : start + 1]):
        start -= 1
    start -= len(lead[0]) if (lead := re.search(r"[$£€]?(?:\d+[.,])+$", text[:start])) and text[start].isdigit() else 0
    end += len(tail[0]) if text[end - 1].isalnum() and (tail := re.match(r"[^\W_]*(?:[.,]\d+)*%?", text[end:])) else 0
    if code := _CODE_AFTER.match(text, end) if text[start:end].istitle() else None:
        end = code.end()
    while start < end and text[start] in " ,;:.":
        start += 1
    while start < end and (
        text[end - 1] in " ,;:(" or (text[end - 1] == "." and not re.search(r"\b[A-Z]\.$", text[:end]))
    ):
        end -= 1
    return start, end
