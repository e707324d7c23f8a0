import json
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import pytest

from hillock_desktop.domain.documents import Stage
from hillock_desktop.engine.engine import Engine


def fill(engine, folder, documents, **options):
    folder.mkdir()
    for name, text in documents.items():
        (folder / name).write_text(text, encoding="utf-8")
    engine.library.ingest([folder], **options)


@pytest.fixture(scope="session")
def suite(tmp_path_factory, models):
    """suite("haulage") -> (an engine on that file's documents, its questions). Tests share it, so they may only ask."""
    with ExitStack() as engines:

        @cache
        def opened(name):
            cases = json.loads((Path(__file__).parent / "cases" / f"{name}.json").read_text(encoding="utf-8"))
            folder = tmp_path_factory.mktemp(name)
            engine = engines.enter_context(Engine(folder / "vault.hillock", models=models))
            fill(engine, folder / "documents", cases["documents"])
            return engine, cases["questions"]

        yield opened


@pytest.fixture
def library(suite):
    return suite("engineering")[0]


@pytest.fixture
def add(engine, tmp_path):
    """add(a="Text of a.txt", scope="") ingests into the `engine` fixture."""

    def add_documents(scope="", until=Stage.FACTS, **texts):
        documents = {f"{name}.txt": text for name, text in texts.items()}
        fill(engine, tmp_path / "-".join(texts), documents, scope=scope, until=until)

    return add_documents
