"""Running documents through the extractor, with the parser's work batched across them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from weakref import WeakKeyDictionary

from hillock_desktop.domain.documents import Document, Passage
from hillock_desktop.domain.facts import Extraction
from hillock_desktop.extraction import tokens
from hillock_desktop.extraction.document import DocumentReader, Step
from hillock_desktop.extraction.neural_pronouns import NeuralResolver
from hillock_desktop.extraction.pronouns import BuiltInResolver
from hillock_desktop.extraction.reading import Resolver
from hillock_desktop.extraction.referents import Cast
from hillock_desktop.extraction.router import Router
from hillock_desktop.models import fastcoref
from hillock_desktop.models.runtime import Models

_WORDS_PER_BATCH = 2000
_routers: WeakKeyDictionary[Models, Router] = WeakKeyDictionary()


def router_of(models: Models) -> Router:
    """One for each set of models, so that a wording is embedded once."""
    return _routers.setdefault(models, Router(models.embedder))


def extract(
    models: Models,
    documents: Iterable[tuple[Document, Sequence[Passage]]],
    on_batch: Callable[[int], None] = lambda sentences: None,
    resolver: Callable[[Cast], Resolver] | None = None,
) -> Iterator[tuple[Document, Extraction]]:
    """Each document's facts, in order. `on_batch` hears how many sentences were just read, and may raise to stop."""
    waiting: list[tuple[DocumentReader, Step | None]] = []  # None ends a document
    size = 0
    if resolver is None:
        neural = fastcoref.chosen()
        resolver = partial(NeuralResolver, neural) if neural else BuiltInResolver

    def read_waiting() -> Iterator[tuple[Document, Extraction]]:
        tokens.parse(models.parser, [step.words for _, step in waiting if step and step.words])
        for reader, step in waiting:
            if step:
                reader.read(step)
            else:
                yield reader.document, reader.result()
        on_batch(sum(step is not None for _, step in waiting))
        waiting.clear()

    for document, passages in documents:
        reader = DocumentReader(document, models.parser, router_of(models), resolver)
        for step in reader.steps(passages):
            waiting.append((reader, step))
            size += len(step.words) + 1
            if size >= _WORDS_PER_BATCH:
                size = 0
                yield from read_waiting()
        waiting.append((reader, None))
    yield from read_waiting()
