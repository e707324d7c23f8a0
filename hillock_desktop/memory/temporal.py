"""Recall by when things happened. A cue may name a time, a subject, or both."""

import re
from datetime import datetime
from typing import NamedTuple

from hillock_desktop.domain import dates
from hillock_desktop.domain.documents import View
from hillock_desktop.domain.memories import Memory, Period
from hillock_desktop.domain.words import content_words
from hillock_desktop.memory.context import Context
from hillock_desktop.memory.scoring import Candidate
from hillock_desktop.memory.similarity import related
from hillock_desktop.store import memory_notes, memory_threads, passages
from hillock_desktop.store.memory_threads import Happening

ALWAYS = Period(datetime.min, datetime.max.replace(microsecond=0))

_BOUND = re.compile(
    r"\b(?:(before|prior to|earlier than)|(until|till|up to|by)|(after|later than)|(since))"
    r"\s+(?:the\s+)?(?:end of\s+)?$",
    re.I,
)
_NEWEST = re.compile(r"\b(?:latest|last|newest|(?:most )?recent(?:ly)?)\b", re.I)
_OLDEST = re.compile(r"\b(?:earliest|first|oldest)\b", re.I)
_ABOUT_TIME = re.compile(
    r"\b(?:happen\w*|occur\w*|took place|(?:went|going) on|events?|timeline|history|chronolog\w+|in order"
    r"|show|list|tell|everything|anything|things?|notes?|memories|during|between|before|after|since"
    r"|until|till|prior|up to|earlier than|later than|through|all|end of)\b",
    re.I,
)
_BARE_YEAR = re.compile(r"(?<![\w.,/-])(?=(?:19|20)\d\d\b(?![.,/-]\d))")
_UNDATED = 0.6


class TimeCue(NamedTuple):
    within: Period
    subject: str
    newest: bool = False  # it asks for the latest, so those come first
    oldest: bool = False


def read_cue(cue: str, today: datetime) -> TimeCue:
    found = dates.find(cue, today)
    if not found:  # in a cue for this strategy, a bare 2023 is a year
        cue = _BARE_YEAR.sub("in ", cue)
        found = dates.find(cue, today)
    start, end = ALWAYS
    plain = []
    for dated in found:
        bound = _BOUND.search(cue, max(0, dated.start - 40), dated.start)
        period = _in_the_year_of(dated, found[-1], cue)
        match bound and bound.lastindex:
            case 1 | 2 as kind:
                end = period[kind - 1]
            case 3 | 4 as kind:
                start = period[4 - kind]
            case _:
                plain.append(period)
    if plain:
        start = max(start, min(period.start for period in plain))
        # "From March until June" has a plain date and a bound.
        end = max(period.end for period in plain) if end == ALWAYS.end else end
    for dated in reversed(found):
        cue = f"{cue[: dated.start]} {cue[dated.end :]}"
    subject = " ".join(_ABOUT_TIME.sub(" ", _NEWEST.sub(" ", _OLDEST.sub(" ", cue))).split())
    words = subject.strip(" ?.!,").split()
    meaningful = [index for index, word in enumerate(words) if content_words(word)]
    subject = " ".join(words[meaningful[0] : meaningful[-1] + 1]) if meaningful else ""
    return TimeCue(Period(start, end), subject, bool(_NEWEST.search(cue)), bool(_OLDEST.search(cue)))


def _in_the_year_of(dated: dates.Dated, last: dates.Dated, cue: str) -> Period:
    """In "between March and June 2021", the year is March's too."""
    year = str(last.period.start.year)
    if (
        dated is not last
        and year in cue[last.start : last.end]
        and not re.search(r"\d{4}", cue[dated.start : dated.end])
    ):
        for again in dates.find(f"{cue[dated.start : dated.end]} {year}"):
            return again.period
    return dated.period


def in_time(context: Context, cue: TimeCue, view: View, k: int) -> list[Candidate]:
    """Candidates whose `happened` is the date that matched."""
    vault = context.vault
    if not cue.subject:
        newest = cue.newest or (cue.within.start == ALWAYS.start and not cue.oldest)
        found = memory_threads.happenings(vault, view, cue.within, 2 * k, newest=newest)
        return _dated(context, found, dict.fromkeys((one.passage_id for one in found), 1.0), view, cue, k)
    among = None if cue.within == ALWAYS else memory_threads.passages_within(vault, cue.within)
    hits = related(context.vectors.search(context.embed(cue.subject), view, max(2 * k, 20), among))
    if cue.newest or cue.oldest:  # time decides among these, so they must all be on the subject
        hits = [hit for hit in hits if hit[1] >= 0.7 * hits[0][1]]
    relevance = dict(hits)
    return _dated(context, memory_threads.happenings_of(vault, relevance, cue.within), relevance, view, cue, k)


def _dated(
    context: Context, found: list[Happening], relevance: dict[int, float], view: View, cue: TimeCue, k: int
) -> list[Candidate]:
    when: dict[int, Period] = {}
    for happening in sorted(found, reverse=cue.newest, key=lambda happening: happening.period):
        when.setdefault(happening.passage_id, happening.period)
    wanted = list(when)[: k if cue.newest or cue.oldest else None]
    memories = memory_notes.ordered(context.vault, wanted, view)
    dated = [memory._replace(happened=when[memory.passage_id]) for memory in memories]
    return [Candidate(one, relevance[one.passage_id] * (_UNDATED if _is_undated(one) else 1)) for one in dated]


def _is_undated(memory: Memory) -> bool:
    """A note with no date of its own stands at the time of writing, which says less about when anything happened."""
    start = (memory.happened or ALWAYS).start
    return memory.happened == dates.instant(start) and abs(dates.seconds(start) - memory.recorded_at) < 60


def timeline(context: Context, view: View, cue: TimeCue, offset: int, limit: int) -> list[tuple[Memory, int | None]]:
    """Newest first: each dated note, and each dated sentence of a document in the place of its passage, with its id."""
    vault = context.vault
    if cue.subject:
        on_subject = [
            one.memory.passage_id for one in in_time(context, cue._replace(newest=False, oldest=False), view, 50)
        ]
        found = memory_threads.happenings_of(vault, on_subject, cue.within)[::-1][offset : offset + limit]
    else:
        found = memory_threads.happenings(vault, view, cue.within, limit, newest=True, offset=offset)
    memories = memory_notes.load(vault, {one.passage_id for one in found}, view)
    sentences = passages.sentences(vault, {one.sentence_id for one in found if one.sentence_id})
    entries = []
    for period, passage, number in found:
        if memory := memories.get(passage):
            if sentence := sentences.get(number or 0):
                memory = memory._replace(text=sentence.text, page=sentence.page)
            entries.append((memory._replace(happened=period), number))
    return entries
