from dataclasses import replace
from types import SimpleNamespace

import pytest

from hillock_desktop.domain.documents import Document
from hillock_desktop.extraction.extractor import extract
from hillock_desktop.formats.read import read as read_file
from hillock_desktop.ingest.segment import segment


@pytest.fixture
def read(models):
    """read(markdown) -> its facts as text, the asserted ones as triples, and its resolved mentions."""

    def numbered(sentences):
        return tuple(replace(sentence, id=sentence.ordinal + 1) for sentence in sentences)

    def run(text, name="note.md"):
        parsed = read_file(name, text.encode())
        passages = [
            replace(p, sentences=numbered(p.sentences), context=numbered(p.context)) for p in segment(parsed.blocks)
        ]
        texts = {s.id: s.text for passage in passages for s in passage.context + passage.sentences}
        [(_, found)] = extract(models, [(Document(1, name, parsed.title), passages)])
        return SimpleNamespace(
            found=found,
            texts=texts,
            facts={fact.text for fact in found.facts},
            asserted={f"{f.subject} | {f.predicate} | {f.object}" for f in found.facts if f.is_asserted},
            mentions={texts[m.sentence_id][m.start : m.end]: m.name for m in found.mentions},
        )

    return run
