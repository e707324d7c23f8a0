"""One sentence on its way through the extractor."""

from dataclasses import dataclass, field
from typing import Protocol

from hillock_desktop.domain.documents import Sentence
from hillock_desktop.domain.syntax import Word
from hillock_desktop.extraction.referents import Referent


@dataclass(eq=False, slots=True)
class Reading:
    sentence: Sentence
    words: list[Word]
    referents: dict[Word, Referent] = field(default_factory=dict)  # of its names, and of what has been resolved
    naming: dict[Word, int] = field(default_factory=dict)  # for what was resolved: the sentence with the name


class Resolver(Protocol):
    """Resolves pronouns. It is given each sentence of one document in order, once the names in it are known."""

    def resolve(self, reading: Reading) -> None:
        """Adds to `reading.referents` each pronoun that it is sure of."""

    def new_section(self) -> None:
        """A heading: nothing before it is an antecedent any more."""
