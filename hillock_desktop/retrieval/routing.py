"""Which documents a question names, and the question without that name."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath

from hillock_desktop.domain.documents import Document
from hillock_desktop.domain.words import content_matches
from hillock_desktop.store.terms import key, keys

# English nouns for kinds of document. Those on one line are used for each other.
_KINDS = """
    agreement contract
    manual handbook guide
    report
    lease tenancy
    policy
    form
    nda
    minutes
    memo memorandum
    letter
    invoice
    receipt
    statement
    summary
    protocol
    procedure
    specification spec
    datasheet
    sheet
    proposal
    constitution
    charter
    bylaws
    licence license
    certificate
    deed
    transcript
    presentation slides deck
    spreadsheet workbook
    email
"""
_KIND_OF = {key(word): key(line.split()[0]) for line in _KINDS.splitlines() for word in line.split()}
_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
_DETERMINER = r"(?:the|this|that|our|my|your|a|an)"
_LEAD = re.compile(rf"(?i)(?:\b(?P<preposition>under|in|per|according to|on|from|by|within) )?(?:\b{_DETERMINER} )?$")
_EXTENSION = re.compile(r"\.[A-Za-z]{2,4}\b")


@dataclass(frozen=True, slots=True)
class Route:
    documents: frozenset[int]
    name: str
    rest: str  # the question as it would be put to that document alone


class Catalogue:
    """The names of one view's documents."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self.documents = {document.id: document for document in documents}
        self._holding: dict[str, set[int]] = defaultdict(set)
        self._file_words: dict[int, set[str]] = {}
        self._by_file_name: dict[str, set[int]] = defaultdict(set)
        for document in documents:
            self._by_file_name[document.name.casefold()].add(document.id)
            self._file_words[document.id] = {_KIND_OF.get(word, word) for word in keys(PurePath(document.name).stem)}
            title = {_KIND_OF.get(word, word) for word in keys(document.title)}
            if not (words := self._file_words[document.id] | title).isdisjoint(_KIND_OF):
                for word in words | _initials(document.title):
                    self._holding[word].add(document.id)

    def route(self, question: str) -> Route | None:
        """Where the question names two different documents, it is left free to use both."""
        mentions = self._file_names(question) or self._descriptions(question)
        if not mentions:
            return None
        documents = frozenset.intersection(*(named for _, _, named in mentions))
        if not documents:
            return None
        start, end, _ = mentions[-1]
        return Route(documents, question[start:end], _without(question, start, end))

    def _file_names(self, question: str) -> list[tuple[int, int, frozenset[int]]]:
        found = []
        for extension in _EXTENSION.finditer(question):
            starts = (match.start() for match in _WORD.finditer(question, 0, extension.start()))
            for start in starts:
                if named := self._by_file_name.get(question[start : extension.end()].casefold()):
                    found.append((start, extension.end(), frozenset(named)))
                    break
        return found

    def _descriptions(self, question: str) -> list[tuple[int, int, frozenset[int]]]:
        """Runs of words that one document's title or file name holds, and that say what kind of document it is."""
        words = list(_WORD.finditer(question))
        stems = [_KIND_OF.get(stem, stem) for stem in (key(word[0].replace("-", "")) for word in words)]
        found, first = [], 0
        while first < len(words):
            named, last = self._holding.get(stems[first], set()), first
            while last + 1 < len(words) and (both := named & self._holding.get(stems[last + 1], set())):
                named, last = both, last + 1
            while first <= last and not content_matches(words[first][0]):
                first += 1
            while first <= last and not content_matches(words[last][0]):
                last -= 1
            if named and first <= last:
                start, end = words[first].start(), words[last].end()
                if meant := self._meant(question, start, end, set(stems[first : last + 1]), named):
                    found.append((start, end, meant))
            first = max(first, last + 1)
        return found

    def _meant(self, question: str, start: int, end: int, run: set[str], named: set[int]) -> frozenset[int]:
        kinds = run & _KIND_OF.keys()
        if not kinds:  # a form's number is its name
            codes = {word for word in run if not word.isalpha() and not word.isdigit()}
            return frozenset(n for n in named if "form" in self._file_words[n] and codes & self._file_words[n])
        if re.search(r"(?i)\b(?:which|what|any|a|an|another) $", question[:start]):
            return frozenset()
        if len(run) == 1:
            is_definite = re.search(r"(?i)(?:^|\b(?:the|this|our|my) )$", question[:start])
            if not is_definite or re.match(r" (?:of|for|between|with|that|to)\b", question[end:]):
                return frozenset()
        return frozenset(named)


def _initials(title: str) -> set[str]:
    """What the title's last words are shortened to: "nda" for "Mutual Non-Disclosure Agreement"."""
    letters = "".join(match[0][0] for match in content_matches(title)).lower()
    return {letters[-size:] for size in (3, 4) if len(letters) >= size}


def _without(question: str, start: int, end: int) -> str:
    lead = _LEAD.search(question[:start])
    is_adjunct = lead and lead["preposition"] and re.match(r" *(?:[,?.]|$|(?:if|when|for|so|to) )", question[end:])
    if not lead or not (is_adjunct or start == 0):
        return question
    rest = (question[: lead.start()].rstrip() + question[end:]).strip(" ,:")
    return rest if content_matches(rest) else question
