"""Wording what a cluster of statements has in common, by cutting their own sentences. No word is invented."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hillock_desktop.domain.syntax import Word
from hillock_desktop.memory.statements import Statement, is_number, is_time, terms, under

LEAST_SOURCES = 3
_OPTIONAL = frozenset("prep advcl npadvmod advmod amod compound nummod relcl acl appos conj poss".split())  # noqa: SIM905
# Under these, less detail is a stronger claim: "never pays by card" does not mean "never pays".
_REVERSING = frozenset(("all", "every", "each", "only", "any", "always", "few", "rarely", "without"))
_PLURAL = {"is": "are", "was": "were", "has": "have", "does": "do"}


class Listing(NamedTuple):
    """One sentence that lists what several say, and for each of them the part that it must entail."""

    text: str
    parts: list[tuple[Statement, str]]


def recurring(cluster: Sequence[Statement]) -> list[str]:
    """Each statement without the details that the others do not share, the fullest first."""
    common = _common_terms(cluster)
    cores: Counter[str] = Counter()
    for one in cluster:
        cuts = (_kept(one, common, needed) for needed in (_complement(one), set()))
        cores.update({_worded(one, kept) for kept in cuts if _says_something(one, kept)})
    shared = {core: len(set(re.findall(r"\w+", core.lower())) & common) for core in cores if core.count(" ") >= 2}
    return sorted(shared, key=lambda core: (-cores[core], -shared[core], len(core)))


def _says_something(one: Statement, kept: list[Word]) -> bool:
    """That the pump failed, three times over, is worth knowing. That the lease ends is not."""
    return one.verb.tag == "VBD" or any(word.index > one.root.index and terms([word]) for word in kept)


def listings(cluster: Sequence[Statement]) -> list[Listing]:
    """Statements that differ only in who does a thing, or in what it is done to."""
    common = _common_terms(cluster)
    frames: defaultdict[tuple[str, ...], dict[str, tuple[Statement, Word, list[Word]]]] = defaultdict(dict)
    for one in cluster:
        for slot in _slots(one):
            filler = sorted(_named_part(slot), key=lambda word: word.index)
            path = {slot, slot.head, *_complement(one)}
            kept = [word for word in _kept(one, common, path) if word not in set(under(slot)) or word in filler]
            kept = sorted({*kept, *filler}, key=lambda word: word.index)
            frame = (
                slot.dep,
                *(word.lemma for word in kept if word not in filler and word.dep not in ("punct", "det")),
            )
            frames[frame].setdefault(" ".join(sorted(terms([slot]))), (one, slot, kept))
    found = [
        _listing(list(members.values()))
        for members in frames.values()
        if len({one.memory.document_id for one, _, _ in members.values()}) >= LEAST_SOURCES and "" not in members
    ]
    return sorted(found, key=lambda listing: -len(listing.parts))


def _listing(members: list[tuple[Statement, Word, list[Word]]]) -> Listing:
    members.sort(key=lambda member: member[0].sentence.id)
    items = [_joined(one, sorted(_named_part(slot), key=lambda word: word.index)) for one, slot, _ in members]
    one, slot, kept = members[0]
    filler = set(_named_part(slot))
    start = min(word.index for word in filler)
    before = _joined(one, [word for word in kept if word.index < start])
    rest = [word for word in kept if word.index > start and word not in filler]
    verb = {}
    if slot is one.subject and (one.verb.lower in _PLURAL or one.verb.tag == "VBZ"):
        verb = {one.verb: _PLURAL.get(one.verb.lower, one.verb.lemma)}
    text = f"{before} {', '.join(items[:-1])} and {items[-1]} {_joined(one, rest, verb)}"
    return Listing(_sentence(text), [(one, _worded(one, kept)) for one, _, kept in members])


def _slots(one: Statement) -> Iterator[Word]:
    if one.is_negated or one.subject is None:
        return
    objects = [*one.root.each("dobj"), *(kid for prep in one.root.each("prep", "agent") for kid in prep.each("pobj"))]
    # Several values of "X is …" are more likely a contradiction than a list.
    for slot in [one.subject, *([] if one.is_copular else objects)]:
        if slot.tag.startswith("NN") and not is_time(slot) and not any(map(is_number, _named_part(slot))):
            yield slot


def _named_part(slot: Word) -> list[Word]:
    kids = [*slot.each("det", "compound", "amod", "poss", "nummod"), *(kid for kid in slot.kids if kid.lower == "of")]
    return [slot, *(word for kid in kids for word in under(kid))]


def _common_terms(cluster: Sequence[Statement]) -> set[str]:
    pairs = {(term, one.memory.document_id) for one in cluster for term in one.terms}
    return {term for term, count in Counter(term for term, _ in pairs).items() if count >= LEAST_SOURCES}


def _complement(one: Statement) -> set[Word]:
    """What follows the verb at once, and may be needed to complete it: "complained about …", "is in …"."""
    following = [word for word in one.root.each("prep", "advmod") if word.index == one.root.index + 1]
    return {word for word in following if not is_time(word.kid("pobj") or word)}


def _kept(one: Statement, common: set[str], needed: set[Word]) -> list[Word]:
    if one.is_negated or any(word.lower in _REVERSING and not is_time(word.head) for word in one.words):
        return one.words

    def is_dropped(word: Word) -> bool:
        if word.dep not in _OPTIONAL or word in needed or word.tag == "PRP$":
            return False
        core = word.kid("pobj") or word
        if is_time(core):
            return not (terms([core]) or {core.lower}) <= common
        if word in _complement(one) and one.is_copular:
            return False
        if word.head in set(under(one.subject or one.root)) and word.dep != "appos" and core.is_name:
            return False  # without it, the subject would be somebody else
        return not terms([core]) & common

    def walk(word: Word) -> Iterator[Word]:
        yield word
        kids = [kid for kid in word.kids if not is_dropped(kid) and (kid.dep != "punct" or kid.text in "-%")]
        for kid in kids:
            if kid.dep != "cc" or any(other.dep == "conj" for other in kids):
                yield from walk(kid)

    return sorted(walk(one.root), key=lambda word: word.index)


def _worded(one: Statement, kept: list[Word]) -> str:
    return _sentence(_joined(one, kept))


def _joined(one: Statement, words: list[Word], changed: dict[Word, str] | None = None) -> str:
    text = ""
    for previous, word in zip([None, *words], words, strict=False):
        spelled = (changed or {}).get(word, word.text)
        # A singular noun that opens a sentence with no article is a name, whatever the tagger says.
        if word.index == 0 and not word.form and word.tag not in ("NN", "NNP", "NNPS") and word.text != "I":
            spelled = word.lower if word.text.istitle() else spelled
        if previous and previous.lower in ("a", "an") and previous.index + 1 != word.index:
            text = text[: -len(previous.text)] + ("an" if spelled[0].lower() in "aeiou" else "a")
        text += spelled if previous is None or previous.end == word.start else f" {spelled}"
    return text


def _sentence(text: str) -> str:
    text = text.strip(" .,;:!")
    return f"{text[:1].upper()}{text[1:]}."
