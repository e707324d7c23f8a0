import json
from pathlib import Path

import pytest

from hillock_desktop.engine.engine import Engine

CASES = json.loads((Path(__file__).parent / "cases.json").read_text(encoding="utf-8"))


def fill(engine, folder, documents, **options):
    folder.mkdir(exist_ok=True)
    for name, text in documents.items():
        (folder / name).write_text(text, encoding="utf-8")
    engine.library.ingest([folder], **options)


@pytest.fixture(scope="session")
def library(tmp_path_factory, models):
    """An engine on the documents of cases.json. Tests share it, so they may only ask."""
    folder = tmp_path_factory.mktemp("reasoning")
    with Engine(folder / "vault.hillock", models=models) as engine:
        fill(engine, folder / "documents", CASES["documents"])
        yield engine


@pytest.fixture
def add(engine, tmp_path):
    """add(a="Text of a.txt", scope="") ingests into the `engine` fixture."""

    def add_documents(scope="", until=3, **texts):
        folder = tmp_path / "-".join(texts)
        fill(engine, folder, {f"{name}.txt": text for name, text in texts.items()}, scope=scope, until=until)

    return add_documents
