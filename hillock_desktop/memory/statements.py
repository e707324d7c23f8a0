"""A parsed sentence of a memory, as reflection compares it with others."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from hillock_desktop.domain.documents import Sentence
from hillock_desktop.domain.memories import Memory
from hillock_desktop.domain.syntax import Form, Word
from hillock_desktop.domain.words import content_words
from hillock_desktop.extraction import dates, lexicon

_NEGATIONS = frozenset(("not", "n't", "n’t", "never", "no", "nobody", "nothing", "none", "neither", "cannot"))


def under(word: Word) -> Iterator[Word]:
    """The word and all that depend on it, in no order."""
    yield word
    for kid in word.kids:
        yield from under(kid)


def is_time(word: Word) -> bool:
    return word.form is Form.DATE or word.lemma in lexicon.TIME_NOUNS or bool(dates.YEAR.fullmatch(word.text))


def is_name(word: Word) -> bool:
    return not is_time(word) and (word.is_name or word.tag.startswith("NNP"))


def is_number(word: Word) -> bool:
    return word.tag == "CD" and not is_time(word)


def terms(words: Iterator[Word] | list[Word]) -> set[str]:
    return {term for word in words for term in content_words(word.lemma)}


@dataclass(frozen=True)
class Statement:
    memory: Memory
    sentence: Sentence
    words: list[Word]

    @cached_property
    def root(self) -> Word:
        return next(word for word in self.words if word.head is word)

    @cached_property
    def subject(self) -> Word | None:
        return self.root.kid("nsubj", "nsubjpass")

    @cached_property
    def terms(self) -> set[str]:
        return terms(self.words)

    @cached_property
    def verb(self) -> Word:
        """The word that carries the tense."""
        return self.root.kid("aux", "auxpass") or self.root

    @property
    def is_negated(self) -> bool:
        return any(word.lower in _NEGATIONS for word in self.words)

    @property
    def is_copular(self) -> bool:
        return self.root.lemma == "be"

    @property
    def stands_alone(self) -> bool:
        """An assertion whose subject needs no other sentence, and that hangs on no condition."""
        if self.subject is None or self.subject.lower in ("he", "she", "it", "they", "this", "that", "these", "those"):
            return False
        return not any(word.lower in ("if", "unless", "whether", "?") for word in self.words)
