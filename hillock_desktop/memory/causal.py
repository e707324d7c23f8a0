"""Stated causes, and recall along them and along the user's links."""

import re
from collections import deque
from collections.abc import Iterator

from hillock_desktop.domain.documents import View
from hillock_desktop.domain.memories import LinkKind, Memory
from hillock_desktop.domain.words import content_words
from hillock_desktop.memory.context import Context
from hillock_desktop.memory.scoring import Candidate
from hillock_desktop.memory.similarity import related
from hillock_desktop.store import memory_notes, memory_threads

# What follows one of these is the cause; what follows one of the next is the effect.
_CAUSE_FOLLOWS = (
    r"because(?: of)?|(?<!payment )(?<!payments )(?<!amount )(?<!amounts )due to(?! be\b)|owing to"
    r"|thanks to|on account of"
    r"|as a (?:result|consequence) of|in response to|(?:caused|triggered|driven|prompted|brought on|brought about) by"
    r"|(?:result(?:s|ed|ing)?|stem(?:s|med|ming)?|ar[io]ses?) from|blamed on"
    r"|(?:attribut(?:ed|able)|traced(?: back)?) to"
    r"|since(?= (?:the|our|we|it|they|he|she|there|no|nobody) (?!(?:start|end|beginning)\b))"
)
_EFFECT_FOLLOWS = (
    r"(?:(?:which|that|this) )?(?:caus(?:ed|es|ing)|(?:led|leads|leading) to|result(?:s|ed|ing) in|trigger(?:ed|s|ing)"
    r"|prompt(?:ed|ing)|forc(?:ed|ing)|contribut(?:ed|es) to|gave rise to|brought about)(?! by\b)"
    r"|(?:which|that|this) (?:is why|meant(?: that)?|means(?: that)?|left|made)"
    r"|(?<=[,;] )so(?! (?:that|long|far|as|much|many)\b)"
    r"|and so|therefore|consequently|hence|as a (?:result|consequence)(?! of)"
)
_MARKER = re.compile(rf"\b(?:(?P<cause>{_CAUSE_FOLLOWS})|{_EFFECT_FOLLOWS})\b", re.IGNORECASE)
# A rule, a risk or a question tells of nothing that happened.
_UNASSERTED = re.compile(r"\b(?:must|may|might|shall|should|[Ii]f|[Uu]nless)\b|\?$")
_DENIAL = re.compile(r"(?:\bnot|n't|n’t|\bnever)\s+(?:\w+ly\s+|been\s+)?$", re.IGNORECASE)
_COPULA = re.compile(
    r"(?:\s+(?:was|were|is|are|ha[sd]|have|been|and|mainly|primarily|partly|largely))+$", re.IGNORECASE
)

_STEP = {LinkKind.CAUSED_BY.value: 0.9, LinkKind.FOLLOWS.value: 0.75, LinkKind.RELATES_TO.value: 0.6}
_WORDING = {
    LinkKind.CAUSED_BY.value: ("effect of", "cause of"),
    LinkKind.FOLLOWS.value: ("follows", "comes before"),
    LinkKind.RELATES_TO.value: ("relates to", "relates to"),
}


def stated_causes(sentence: str, previous: str = "") -> Iterator[tuple[str, str]]:
    """The (cause, effect) that a sentence asserts. "As a result, …" takes its cause from the previous sentence."""
    markers = [] if _UNASSERTED.search(sentence) else list(_MARKER.finditer(sentence))
    edges = [0, *(edge for marker in markers for edge in marker.span()), len(sentence)]
    for index, marker in enumerate(markers):
        before, after = sentence[edges[2 * index] : marker.start()], sentence[marker.end() : edges[2 * index + 3]]
        if _DENIAL.search(before[-40:]):
            continue
        if not content_words(before):
            if marker["cause"] and "," in after:  # "Because the disk filled up, the site went down."
                after, _, before = after.partition(",")
            else:
                before = previous
        before, after = _COPULA.sub("", before.strip(" ,;:.")[-1000:]), after.strip(" ,;:.")
        if content_words(before) and content_words(after):
            yield (after, before) if marker["cause"] else (before, after)


def starting_points(context: Context, cue: str, view: View) -> list[Memory]:
    """The memory that the cue describes, or the two that fit it equally well."""
    hits = related(context.vectors.search(context.embed(cue), view, 2))
    return [memory for memory, _ in context.loaded([hit for hit in hits if hit[1] >= hits[0][1] - 0.04], view)]


def along_causes(context: Context, starts: list[Memory], view: View, depth: int, limit: int) -> list[Candidate]:
    """Causes of causes and effects of effects. A walk never turns round: a cause's other effects are not the cue's."""
    reached: dict[int, tuple[float, str, int]] = {start.passage_id: (1.0, "", 0) for start in starts}
    queue: deque[tuple[int, int, bool | None]] = deque((start.passage_id, 0, None) for start in starts)
    while queue and len(reached) < limit:
        passage, steps, upstream = queue.popleft()
        for near in memory_threads.neighbours(context.vault, passage, view, limit) if steps < depth else ():
            is_loose = near.kind == LinkKind.RELATES_TO
            if near.passage_id in reached or (upstream is not None and (is_loose or near.is_target != upstream)):
                continue
            relevance = reached[passage][0] * _STEP[near.kind]
            reached[near.passage_id] = (relevance, _WORDING[near.kind][near.is_target], passage)
            if not is_loose:
                queue.append((near.passage_id, steps + 1, near.is_target))
    found = {start.passage_id: start for start in starts}
    found |= memory_notes.load(context.vault, reached.keys() - found.keys(), view)
    return [
        Candidate(found[passage], relevance, f"{wording} {found[origin].id}" if origin in found else "matches the cue")
        for passage, (relevance, wording, origin) in reached.items()
        if passage in found
    ]
