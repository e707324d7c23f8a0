"""Statements that a sentence makes without a verb: appositions, titles before names, and "his wife Anna"."""

import re
from collections.abc import Iterator

from hillock_desktop.domain.syntax import Form, Word
from hillock_desktop.extraction import lexicon, qualifiers
from hillock_desktop.extraction.phrases import Argument, Statement, conjuncts, is_time, phrase

_OFFICE_OF = re.compile(f"(?:{'|'.join(lexicon.NOBLE_TITLES | lexicon.FEMALE_TITLES | lexicon.MALE_TITLES)}) of ")


def statements(words: list[Word]) -> Iterator[Statement]:
    for word in words:
        head = word.head
        if word.dep == "appos":
            if head.is_name and _is_description(word) and not _is_description(head) and _is_beside(head, word):
                for description in conjuncts(word):
                    if _is_description(description):
                        yield _is(head, description)
            elif word.is_name and _is_description(head):
                for name in conjuncts(word) if head.tag == "NNS" else [word]:
                    yield _is(name, head)
        elif word.dep in ("compound", "nmod") and head.form is Form.NAME and _is_role(word):
            yield _is(head, word)


def _is(name: Word, description: Word) -> Statement:
    return Statement(name, "is", "be", [Argument(description)], qualifiers.of_noun(description))


def _is_beside(name: Word, description: Word) -> bool:
    """An item further down a list is no description of its first."""
    gap = phrase(description)[0].index - name.index
    return gap <= 2 and (name.dep != "conj" or description.kid("det", "poss") is not None)


def _is_description(word: Word) -> bool:
    if word.is_name:
        return word.lower.rpartition(" ")[2] in lexicon.OFFICES
    return word.tag in ("NN", "NNS") and not is_time(word)


def _is_role(word: Word) -> bool:
    noun = word.lower.rpartition(" ")[2]
    return noun in lexicon.PERSON_NOUNS or (word.tag == "NN" and noun.endswith(("er", "or", "ist", "ian")))


def owners(noun: Word) -> list[tuple[str, Word]]:
    """Whose father or which price a noun is: its possessor, or its objects with their prepositions."""
    possessor = noun.kid("poss")
    if not possessor and noun.dep in ("compound", "nmod"):
        possessor = noun.head.kid("poss")  # "his wife Anna" hangs both words on the name
    if possessor:
        return [("of", possessor)]
    return objects(noun)


def objects(noun: Word) -> list[tuple[str, Word]]:
    found = []
    for preposition in noun.each("prep"):
        if target := preposition.kid("pobj"):
            # The empress in "wife of Peter and Empress of Russia" is the wife again.
            items = [item for item in conjuncts(target) if item is target or not _OFFICE_OF.match(item.lower)]
            found += [(preposition.lower, item) for item in items]
    if not found and noun.dep != "conj" and (partner := noun.kid("conj")) and not partner.kid("det", "poss"):
        return owners(partner)  # "founder and director of X"
    return found
