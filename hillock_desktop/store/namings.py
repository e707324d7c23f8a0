"""Finding the entities that a question names, by their aliases alone."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from hillock_desktop.domain.facts import Entity, EntityKind, Naming
from hillock_desktop.domain.names import name_key
from hillock_desktop.domain.words import FUNCTION_WORDS

if TYPE_CHECKING:
    from hillock_desktop.store.graph import Graph

_TOKEN = re.compile(r"[^\W_]+(?:[.,]\d+)*[+#]*(?:['’][sS]\b)?")
_LONGEST_NAME = 16
_MOST_BEARERS = 50
_SHORTEST_FORGIVEN = 5  # in shorter words one letter makes another name: Jon, Jan; Iran, Iraq

Span = tuple[int, int]


def find(graph: "Graph", question: str) -> list[Naming]:
    """In the question's order and never overlapping; the longest name wins.

    A capitalised name is known whole or not at all: "Henrik Lindqvist" is not the only Henrik in the vault.
    """
    tokens = list(_TOKEN.finditer(question))
    words = [token[0] for token in tokens]
    keys = {
        (first, last): name_key(question[tokens[first].start() : tokens[last - 1].end()])
        for first in range(len(words))
        for last in range(first + 1, min(first + _LONGEST_NAME, len(words)) + 1)
    }
    has_case = not question.isupper() and any(word[0].isupper() for word in words[1:])
    runs = _capitalised_runs(question, tokens) if has_case else []

    known: dict[Span, tuple[list[Entity], bool]] = {}
    stored = graph.stored_keys(set(keys.values()))
    for span in sorted((span for span, key in keys.items() if key in stored), key=_longest_first):
        if not _is_inside(span, known) and (found := _bearers(graph, keys[span], words, span, has_case)):
            known[span] = found, False

    for run in runs if has_case else _neighbourhoods(words, known):
        if run in keys and not _is_inside(run, known):
            if meant := respelt(graph, keys[run]):
                known[run] = [meant], True
            elif has_case and not _is_covered(run, known, words):
                known[run] = [], False

    namings: list[Naming] = []
    taken: set[int] = set()
    for first, last in sorted(known, key=_longest_first):
        if taken.isdisjoint(range(first, last)):
            taken.update(range(first, last))
            start, end = tokens[first].start(), tokens[last - 1].end()
            end -= 2 * (question[end - 2 : end].lower() in ("'s", "’s"))
            end += question.count("(", start, end) > question.count(")", start, end) and question[end : end + 1] == ")"
            found, misspelt = known[first, last]
            namings.append(Naming(start, end, question[start:end], tuple(found), misspelt))
    return sorted(namings, key=lambda naming: naming.start)


def _longest_first(span: Span) -> tuple[int, Span]:
    return span[0] - span[1], span


def _is_inside(span: Span, others: Iterable[Span]) -> bool:
    return any(first <= span[0] and span[1] <= last for first, last in others)


def _bearers(graph: "Graph", key: str, words: list[str], span: Span, has_case: bool) -> list[Entity]:
    """Those who go by the key, where the way that it is typed allows them to be meant."""
    first, last = span
    typed = words[first:last]
    is_capitalised = any(not word.islower() for word in words[max(first, 1) : last])
    if typed[0] == "the" or (not is_capitalised and all(word.lower() in FUNCTION_WORDS for word in typed)):
        return []
    found = list(graph.entities(sorted(graph.owners([key], _MOST_BEARERS).get(key, ()))).values())
    if has_case and len(typed) == 1 and typed[0].islower():
        return [entity for entity in found if entity.kind in (EntityKind.CONCEPT, EntityKind.CODE)]
    if not typed[-1].islower():
        found = [entity for entity in found if entity.kind is not EntityKind.CONCEPT] or found
    # Beside "Tim Reid (politician)", a document titled plain "Tim Reid" is the one that the bare name means.
    return [entity for entity in found if entity.is_topic and name_key(entity.name) == key] or found


def _capitalised_runs(question: str, tokens: list[re.Match[str]]) -> list[Span]:
    runs: list[Span] = []
    for index, token in enumerate(tokens):
        word = token[0]
        continues = bool(runs) and runs[-1][1] == index
        if continues:
            before, gap = tokens[index - 1][0], question[tokens[index - 1].end() : token.start()].strip()
            continues = before[-2:-1] not in ("'", "’") and (gap in ("", "-") or (gap == "." and len(before) < 3))
        if word == "I" or (index == 0 and word.istitle()):
            continue
        if continues and (word[0].isupper() or (word[0].isdigit() and gap == "-")):
            runs[-1] = runs[-1][0], index + 1
        elif word[0].isupper():
            runs.append((index, index + 1))
    return runs


def _neighbourhoods(words: list[str], known: dict[Span, tuple[list[Entity], bool]]) -> list[Span]:
    """Without capitals, a misspelt name shows only as a known short name with a word beside it."""
    shorts = [span for span, (found, _) in known.items() if any(e.kind is EntityKind.PERSON for e in found)]
    wider = [span for first, last in shorts for span in ((first - 1, last), (first, last + 1))]
    return [(first, last) for first, last in wider if first >= 0 and last <= len(words)]


def _is_covered(run: Span, known: dict[Span, tuple[list[Entity], bool]], words: list[str]) -> bool:
    """Whether a run is really several names in a row, as in "Quillon Optics CEO", and not a stranger's name."""
    first, last = run
    return any(
        start < last and first < end and (end - start > 1 or any(map(str.isdigit, words[start])))
        for start, end in known
    )


def respelt(graph: "Graph", key: str) -> Entity | None:
    """The one entity whose name is a slip of the finger away. Anything with a digit is a code, and is exact."""
    if len(key) < _SHORTEST_FORGIVEN or any(map(str.isdigit, key)):
        return None
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    typed = key.split()

    def is_near(other: str) -> bool:
        parts = other.split()
        if len(parts) != len(typed) or any(map(str.isdigit, other)):
            return False
        slips = [(mine, theirs) for mine, theirs in zip(typed, parts, strict=True) if mine != theirs]
        return len(slips) == 1 and max(map(len, slips[0])) >= _SHORTEST_FORGIVEN and OSA.distance(*slips[0]) == 1

    candidates = graph.keys_from(key[:2], len(key) - 1, len(key) + 1)
    if len(typed) > 1:  # the slip may be in the first letters, and then the surname leads to the name
        bearers = graph.owners([typed[-1]], _MOST_BEARERS).get(typed[-1], ())
        candidates += [name_key(alias) for owner in bearers for alias in graph.aliases(owner)]
    near = (other for other, _, _ in process.extract_iter(key, candidates, scorer=OSA.distance, score_cutoff=1))
    fitting = set().union(*graph.owners(filter(is_near, near)).values())
    return next(iter(graph.entities(fitting).values()), None) if len(fitting) == 1 else None
