"""Checking a note, and committing a version of it."""

import re
import time
from collections.abc import Iterable
from datetime import datetime
from itertools import takewhile

from hillock_desktop.domain import dates
from hillock_desktop.domain.blocks import Block, Kind
from hillock_desktop.domain.documents import SHARED, View
from hillock_desktop.domain.errors import BadRequest, LimitExceeded
from hillock_desktop.domain.memories import MAX_LINKS, MAX_NOTE_CHARACTERS, MAX_TAGS, Link, Memory, MemoryKind, Period
from hillock_desktop.domain.words import WORD
from hillock_desktop.formats.sentences import split
from hillock_desktop.memory.context import Context
from hillock_desktop.store import documents, memory_notes
from hillock_desktop.store.memory_notes import Draft

_LONGEST_TAG = 100
# A line that starts in lower case only continues the one before it.
_NEW_BLOCK = re.compile(r"\n(?![ \t]*[a-z])|\n[ \t]*\n")
# "what is the wifi password", but not "What is needed is a pump" or "Who is coming: Ann".
_UNMARKED_QUESTION = re.compile(
    r"(?:who|what|when|where|why|which|how(?: much| many| long)?) (?:is|are|was|were|do|does|did)"
    r"(?: (?!(?:is|are|was|were)\b)[\w'’-]+)+",
    re.IGNORECASE,
)
_BULLET = re.compile(r"^[-*•]\s+")


def checked_text(text: str) -> str:
    if len(text) > MAX_NOTE_CHARACTERS:
        raise LimitExceeded(f"A note holds up to {MAX_NOTE_CHARACTERS:,} characters. Ingest longer text as a file.")
    text = storable(text).replace("\r\n", "\n").strip()
    if not WORD.search(text):
        raise BadRequest("The note has no words. Write down what should be remembered.")
    if _UNMARKED_QUESTION.fullmatch(text) or all(text[start:end].endswith("?") for start, end in split(text)):
        raise BadRequest("That is a question, and a question is never stored as knowledge. Write it as a statement.")
    return text


def storable(text: str) -> str:
    if re.search("[\0\ud800-\udfff]", text):
        raise BadRequest("The text holds bytes that are not characters. Send it as UTF-8.")
    return text


def checked_importance(importance: float) -> float:
    if not 0 <= importance <= 1:
        raise BadRequest("Importance runs from 0 to 1.")
    return float(importance)


def checked_tags(tags: Iterable[str]) -> tuple[str, ...]:
    names = (" ".join(storable(tag).split()).lstrip("#") for tag in ([tags] if isinstance(tags, str) else tags))
    kept = tuple(dict.fromkeys(filter(None, names)))
    if len(kept) > MAX_TAGS or any(len(tag) > _LONGEST_TAG for tag in kept):
        raise LimitExceeded(f"A note has up to {MAX_TAGS} tags of up to {_LONGEST_TAG} characters.")
    return kept


def checked_links(links: Iterable[Link]) -> tuple[Link, ...]:
    kept = tuple(dict.fromkeys(links))
    if len(kept) > MAX_LINKS:
        raise LimitExceeded(f"A note has up to {MAX_LINKS} links.")
    if any(link.target.kind is MemoryKind.INSIGHT for link in kept):
        raise BadRequest("An insight is derived and may go at any time. Link to one of its sources.")
    return kept


def blocks(text: str) -> list[Block]:
    lines = (_BULLET.sub("", " ".join(part.split())) for part in _NEW_BLOCK.split(text))
    return [Block(Kind.PARAGRAPH, line) for line in lines if line]


def periods(context: Context, text: str, previous: Memory | None) -> list[Period]:
    """When it happened: at each date in the text, or else when it was written.

    A revision that keeps a "yesterday" keeps the day that it meant, and one that keeps the text keeps its time.
    """
    now = datetime.now()
    versions = memory_notes.history(context.vault, previous.id.number, View()) if previous else []

    def first_written(words: str) -> datetime:
        keeping = list(takewhile(lambda version: words in version.text, reversed(versions)))
        return datetime.fromtimestamp(keeping[-1].recorded_at) if keeping else now

    found = []
    for start, end, period in dates.find(text, now):
        if (written := first_written(text[start:end])) != now:
            # With the words before it, since "in" is what makes "March" a date.
            period = next((d.period for d in dates.find(text[max(0, start - 12) : end], written)[::-1]), period)
        found.append(period)
    return found or [dates.instant(first_written(text))]


def commit(context: Context, draft: Draft, since: Period | None, previous: Memory | None = None) -> Memory:
    """The version holds from `since`, though never from the future or from before the one that it replaces."""
    own_view = View(frozenset({draft.scope} - {SHARED}))
    with context.vault.write() as db:
        now = time.time()
        valid_from = min(now, dates.seconds(since.start)) if since else now
        for link in draft.links:
            if previous and link.target == previous.id:
                raise BadRequest("A note cannot link to itself.")
            context.get(link.target, own_view)
        if previous is None:
            return memory_notes.insert(db, draft, now, valid_from)
        if context.get(previous.id, own_view).document_id != previous.document_id:
            raise BadRequest(f"{previous.id} was revised in the meantime. Read it again, then revise it.")
        valid_from = max(valid_from, previous.since)
        documents.update(db, [previous.document_id], valid_to=valid_from)
        return memory_notes.insert(db, draft, now, valid_from, previous.id.number)
