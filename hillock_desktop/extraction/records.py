"""Facts that are laid out and not written out: table rows and "Key: value" lines."""

import re
from collections.abc import Iterator
from dataclasses import replace

from hillock_desktop.domain.blocks import Kind
from hillock_desktop.domain.documents import Passage, Sentence
from hillock_desktop.domain.facts import Fact, Hop
from hillock_desktop.domain.names import name_key
from hillock_desktop.domain.predicates import PREDICATES
from hillock_desktop.extraction import dates, lexicon
from hillock_desktop.extraction.referents import Cast, Referent, fact_between
from hillock_desktop.extraction.router import KNOWN
from hillock_desktop.extraction.tokens import CODE

_FIELD = re.compile(r"([^\W\d_][\w /&'’().#-]{0,48}?) ?: +(\S.{0,160}?)[.;,]?")
_NOT_A_KEY = lexicon.words("note notes warning caution example important tip see q a question answer")
_VERBS = lexicon.words("is are was were has have had will shall must may can should")
_LONGEST_SUBJECT, _LONGEST_VALUE = 120, 300


def field_of(text: str) -> tuple[str, str] | None:
    """A short key and a value that is not a sentence."""
    if ":" not in text or not (found := _FIELD.fullmatch(text)):
        return None
    key, value = found[1].lower().split(), found[2].split()
    is_prose = len(value) > 14 or not _VERBS.isdisjoint(key + value) or key[0] in ("the", "he", "she", "it", "we", "i")
    return None if is_prose or len(key) > 5 or found[1].lower() in _NOT_A_KEY else (found[1], found[2])


def from_field(cast: Cast, subject: Referent, sentence: Sentence, key: str, value: str) -> Fact:
    wording = name_key(key)
    is_date = bool(dates.DATE.fullmatch(value))
    hop = _route(wording, is_date)
    target = None if is_date else _referent(cast, value, sentence.id, is_expected=hop is not None)
    naming = (subject.sentence_id,) if subject.sentence_id not in (0, sentence.id) else ()
    if hop and target:
        target.learn(PREDICATES[hop.predicate].subject if hop.backward else PREDICATES[hop.predicate].object)
        if hop.backward:
            return fact_between(target, hop.predicate, subject, sentence.id, naming_ids=naming)
    predicate = hop.predicate if hop and not hop.backward else _as_predicate(key)
    return fact_between(subject, predicate, target or value, sentence.id, naming_ids=naming)


def from_row(cast: Cast, passage: Passage, row: Sentence, topic: Referent) -> Iterator[Fact]:
    """Each cell says something of the row's first. Two columns with no names are a key and a value about `topic`."""
    is_contents = name_key(row.cells[-1].column if row.cells else "") == "page" or name_key(topic.name).endswith(
        "contents"
    )
    if len(row.cells) < 2 or is_contents:
        return
    first, *rest = row.cells
    if len(rest) == 1 and name_key(rest[0].column) in ("", "value"):
        if len(first.text) <= _LONGEST_SUBJECT and len(rest[0].text) <= _LONGEST_VALUE and name_key(first.text):
            yield from_field(cast, topic, row, first.text.rstrip(": "), rest[0].text)
        return
    label = first.text if any(map(str.isalpha, first.text)) else f"{first.column} {first.text}"
    if len(label) > _LONGEST_SUBJECT or not any(map(str.isalpha, label)):
        return
    around = {sentence.kind: sentence for sentence in passage.context}
    group = around[Kind.GROUP].text if Kind.GROUP in around else ""
    subject = _referent(cast, label, row.id) or cast.concept(label, name_key(f"{group} {label}"), row.id)
    subject.sentence_id = row.id
    detail = "; ".join(around[kind].text for kind in (Kind.GROUP, Kind.UNIT) if kind in around)
    naming = tuple(around[kind].id for kind in (Kind.HEADER, Kind.UNIT) if kind in around)
    for cell in rest:
        if cell.column and len(cell.text) <= _LONGEST_VALUE and any(map(str.isalnum, cell.text)):
            fact = from_field(cast, subject, row, cell.column, cell.text)
            yield replace(fact, detail=detail, naming_ids=naming)


def _as_predicate(key: str) -> str:
    is_plain = (key.istitle() or key[1:].islower()) and not any(map(str.isdigit, key))
    return key.lower() if is_plain else key


def _route(wording: str, is_date: bool) -> Hop | None:
    """A key is a noun that names the value, so "Director: X" says that X is the director of the subject."""
    if is_date:
        wordings = (wording, f"{wording} on")
        return next((KNOWN[w] for w in wordings if w in KNOWN and KNOWN[w].predicate.endswith(" on")), None)
    if hop := KNOWN.get(f"{wording} of"):
        return Hop(hop.predicate, not hop.backward and not PREDICATES[hop.predicate].symmetric)
    return KNOWN.get(wording) if wording.endswith((" by", " in", " at", " to")) or wording in PREDICATES else None


def _referent(cast: Cast, text: str, sentence_id: int, *, is_expected: bool = False) -> Referent | None:
    """A cell is a name if it looks like one. One capitalised word is not enough, as every cell may start so."""
    if not text[0].isupper() or len(text) > 60:
        return None
    parts = text.split()
    is_name = all(
        part[0].isupper() or part in lexicon.PARTICLES or part in ("of", "&") or part.isdigit() for part in parts
    )
    if not is_name or "," in text or dates.DATE.fullmatch(text):
        return None
    if len(parts) > 1 or is_expected or CODE.fullmatch(text) or text.lower() in lexicon.COUNTRIES or cast.known(text):
        return cast.named(text, sentence_id, may_shorten=False)
    return None
