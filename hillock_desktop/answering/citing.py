"""Sentences as citations."""

from collections.abc import Sequence
from functools import reduce
from operator import or_

from hillock_desktop.domain.documents import Document, Passage, Sentence
from hillock_desktop.domain.replies import Citation

LONGEST_QUOTE = 280  # words


def cite(
    document: Document,
    passage: Passage,
    sentences: Sequence[Sentence],
    span: tuple[int, int] | None = None,
    role: str = "",
) -> Citation:
    """`sentences` follow each other in the document. `span` counts from the start of the first."""
    kept = list(sentences)
    while len(kept) > 1 and sum(len(sentence.text.split()) for sentence in kept) > LONGEST_QUOTE:
        kept.pop()
    headings = [heading for heading in passage.headings[-1:] if heading != passage.part]
    return Citation(
        document=document.name,
        page=kept[0].page,
        section=", ".join(filter(None, (passage.part, *headings))) or None,
        quote=" ".join(sentence.text for sentence in kept),
        document_id=document.id,
        sentence_ids=tuple(sentence.id for sentence in kept),
        span=span,
        marks=reduce(or_, (sentence.marks for sentence in kept)),
        place=kept[0].place,
        role=role,
    )
