"""Undoing line wraps. Whether a hyphen at the end of a line belongs to the word is learnt from the document itself."""

import re
from collections.abc import Iterable, Sequence

from hillock_desktop.formats.pdf.sheet import Span

_WRAPPED_HYPHEN = "\x02"  # stands for such a hyphen until the whole document has been seen
_WRAPPED = re.compile(rf"((?:[^\W\d_]-?)+){_WRAPPED_HYPHEN}((?:-?[^\W\d_])+)")
_ADDRESS = re.compile(r"(?:https?:|www\.|@)\S*$")
_PUNCTUATION = ".,;:!?()[]\"'“”‘’*"
_MOST_WORDS = 500_000

Unwrapped = tuple[str, list[int]]  # lines as one text, and where each starts in it


def unwrapped(lines: Sequence[Span]) -> Unwrapped:
    """Pass the text through `Vocabulary.settled` before use."""
    pieces: list[str] = []
    starts, length = [], 0
    for index, line in enumerate(lines):
        text = line.text
        if index + 1 < len(lines):
            text = _ending(text, lines[index + 1].text, pieces[-1] if pieces else "")
        pieces.append(text)
        starts.append(length)
        length += len(text)
    return "".join(pieces), starts


def _ending(text: str, following: str, earlier: str) -> str:
    last = text[-1]
    if last >= "\u3000" and following[0] >= "\u3000" and not "가" <= last <= "힣":
        return text  # Chinese and Japanese have no spaces
    if last not in "-–—/._=:@":
        return text + " "
    if last == "-" and text[-2:-1].isalpha() and following[0].isalpha():
        # "short- and long-term" leaves its first hyphen hanging.
        return text + " " if following.startswith(("and ", "or ")) else text[:-1] + _WRAPPED_HYPHEN
    if last in "-–—/":
        return text if text[-2:-1].strip() else text + " "
    in_address = (following[0].islower() or following[0] == "/") and _ADDRESS.search(earlier[-80:] + text[-80:])
    return text if in_address else text + " "


class Vocabulary:
    def __init__(self) -> None:
        self._printed: set[str] = set()
        self._words: set[str] = set()
        self._hyphenates = True

    def learn(self, spans: Iterable[Span]) -> None:
        """The first word of a line is left out, since it may be the second half of one."""
        if len(self._printed) < _MOST_WORDS:
            self._printed.update(" ".join([span.text.partition(" ")[2] for span in spans]).split())

    def close(self, texts: Iterable[str]) -> None:
        """Word processors and browsers break a line only at a hyphen that was typed. Sees whether this file does."""
        self._words = {word.strip(_PUNCTUATION).lower() for word in self._printed}
        wrapped = [pair for text in texts if _WRAPPED_HYPHEN in text for pair in _WRAPPED.findall(text.lower())]
        broken = sum(head + tail in self._words for head, tail in wrapped)
        typed = sum(f"{head}-{tail}" in self._words for head, tail in wrapped)
        self._hyphenates = 4 * broken >= typed

    def settled(self, text: str) -> tuple[str, list[int]]:
        """The text with each such hyphen kept or dropped, and the places of those that were dropped."""
        dropped = []
        at = text.find(_WRAPPED_HYPHEN)
        while at >= 0:
            head = re.split(r"[^\w-]", text[max(at - 40, 0) : at])[-1]
            tail = re.split(r"[^\w-]", text[at + 1 : at + 41])[0]
            if not self._is_typed(head, tail):
                dropped.append(at)
            at = text.find(_WRAPPED_HYPHEN, at + 1)
        for at in reversed(dropped):
            text = text[:at] + text[at + 1 :]
        return text.replace(_WRAPPED_HYPHEN, "-"), dropped

    def _is_typed(self, head: str, tail: str) -> bool:
        changes_case = tail[:1].isupper() != head[-1:].isupper()
        head, tail = head.lower(), tail.lower()
        if f"{head}-{tail}" in self._words:
            return True
        if head + tail in self._words:
            return False
        if changes_case or not self._hyphenates or "-" in head + tail or len(head) == 1:
            return True
        return head in ("non", "self") or all(len(half) > 3 and half in self._words for half in (head, tail))
