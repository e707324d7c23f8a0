import pytest

from hillock_desktop.domain.documents import View
from hillock_desktop.domain.facts import FactQuery


class Shelf:
    """An engine with short ways to fill and read its graph."""

    def __init__(self, engine, folder):
        self.engine, self.graph, self.folder = engine, engine.graph, folder

    def add(self, name, text, scope=""):
        path = self.folder / name
        path.write_text(text, encoding="utf-8")
        [outcome] = self.engine.library.ingest([path], scope)
        assert not outcome.error
        return outcome.document.id

    def facts(self, words="", view=None):
        return [row.fact for row in self.graph.facts(view or View(), FactQuery(words))[1]]

    def texts(self, words="", view=None):
        return [fact.text for fact in self.facts(words, view)]

    def id(self, name, view=None):
        return self.graph.inspect(name, view or View()).entity.id


@pytest.fixture
def shelf(engine, tmp_path):
    return Shelf(engine, tmp_path)
