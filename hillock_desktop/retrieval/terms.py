"""A question's words, each with its weight in one view of the vault."""

import math
import re
from dataclasses import dataclass

from rapidfuzz import process
from rapidfuzz.distance import OSA

from hillock_desktop.domain.documents import View
from hillock_desktop.domain.numbers import SPELLINGS, in_digits
from hillock_desktop.domain.words import FUNCTION_WORDS, WORD, content_matches, fold
from hillock_desktop.models.runtime import Models
from hillock_desktop.store import fulltext, passages, terms
from hillock_desktop.store.terms import key
from hillock_desktop.store.vault import Vault

COMMON = 2_000  # passages; a word in more than these is not counted further
SHORTEST_CORRECTED = 5  # letters
_NUMBERED = re.compile(
    r"\b(?P<ordinal>\d+(?:st|nd|rd|th)|[a-zA-Z]+th|[Ff]irst|[Ss]econd|[Tt]hird) "
    r"(?P<noun>(?i:amendment|article|section|chapter|part|schedule|annex|appendix|clause|title|book|phase|stage))s?\b"
    r"|\b(?P<before>[A-Z][a-z]+) (?P<number>\d{1,2}|[IVX]{2,})\b(?![.,-]\d)"
)


@dataclass(frozen=True, slots=True)
class Term:
    word: str
    key: str
    spellings: tuple[str, ...]
    frequency: int
    weight: float  # 1 for a word that is nowhere, towards 0 for one that is everywhere


class Vocabulary:
    """Good until the vault changes."""

    def __init__(self, vault: Vault, view: View) -> None:
        self._vault, self._view = vault, view
        self.size = terms.passage_count(vault, view)
        self._terms: dict[str, Term] = {}

    def terms(self, text: str) -> list[Term]:
        return list({term.key: term for term in (self.term(match[0]) for match in content_matches(text))}.values())

    def term(self, word: str) -> Term:
        if word not in self._terms:
            spellings = _spellings(word)
            frequency = terms.frequency(self._vault, self._view, spellings, COMMON)
            size = min(max(self.size, 200), 5 * COMMON)  # a few passages say little about what is rare
            weight = max(0.05, math.log((size + 1) / (frequency + 1)) / math.log(size + 1))
            self._terms[word] = Term(fold(word), key(word), spellings, frequency, weight)
        return self._terms[word]

    def corrected(self, text: str, models: Models) -> str:
        """With each slip of one letter mended, where exactly one word of the documents fits. Never a name or code."""
        for match in reversed(content_matches(text)):
            word = match[0]
            may_be_slip = word.isalpha() and word.islower() and len(word) >= SHORTEST_CORRECTED
            if may_be_slip and not self.term(word).frequency and not models.embedder.knows(word):
                text = text[: match.start()] + (self._only_neighbour(word) or word) + text[match.end() :]
        return text

    def renumbered(self, text: str) -> str:
        """With "4th schedule" as "schedule IV", where that is how the documents put it."""

        def as_written(match: re.Match[str]) -> str:
            noun, number = match["noun"] or match["before"], match["ordinal"] or match["number"]
            spellings = SPELLINGS.get(in_digits(number) or "", ())
            forms = [*(f"{noun} {one}" for one in spellings), *(f"{one} {noun}" for one in spellings[1::2])]
            if not spellings or noun.lower() in FUNCTION_WORDS or not self._holds(*forms):
                return match[0]
            # A heading ("Amendment XII") is where the thing itself stands; "the twelfth amendment" only mentions it.
            return next(form for form in (match[0] if match["before"] else forms[0], *forms) if self._holds(form))

        return _NUMBERED.sub(as_written, text)

    def _holds(self, *phrases: str) -> bool:
        return terms.frequency(self._vault, self._view, phrases, 1) > 0

    def _only_neighbour(self, word: str) -> str | None:
        stems = terms.stems_from(self._vault, word[0])
        close = [stem for stem in stems if len(stem) > 3 and OSA.distance(stem, word[: len(stem)], score_cutoff=2) < 3]
        nearest = process.extract(terms.stem(word), close, scorer=OSA.distance, score_cutoff=2, limit=12)
        query = " OR ".join(f"{fulltext.quoted(stem)}*" for stem, _, _ in nearest)
        found = passages.load(self._vault, [hit for hit, _ in fulltext.matching(self._vault, query, self._view, 40)])
        written = {other for passage in found for other in WORD.findall(passage.search_text.lower())}
        fitting = {key(other): other for other in sorted(written) if OSA.distance(word, other, score_cutoff=1) == 1}
        return next(iter(fitting.values())) if len(fitting) == 1 else None


def _spellings(word: str) -> tuple[str, ...]:
    if digits := in_digits(word):
        return SPELLINGS[digits]
    letters = word.rstrip("0123456789")
    if letters.isalpha() and letters != word:
        return word, f"{letters} {word[len(letters) :]}"  # "w9" for "W-9"
    return (word,)
