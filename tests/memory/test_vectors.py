import numpy as np
import pytest

from hillock_desktop.domain.blocks import Kind
from hillock_desktop.domain.documents import Passage, PassageVectors, Sentence, Stage, View
from hillock_desktop.retrieval.vectors import VectorIndex
from hillock_desktop.store import documents, passages
from hillock_desktop.store.vault import Vault

EVERYTHING = View(all_scopes=True)
RANDOM = np.random.default_rng(0)


def add(vault, count, scope=""):
    vectors = RANDOM.normal(size=(count, 384))
    vectors = (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype("<f2")
    with vault.write() as db:
        document = documents.create(db, "file", scope=scope, stage=int(Stage.VECTORS))
        ids = passages.insert(db, document, "", [Passage((Sentence(n, n, Kind.PARAGRAPH, "x"),)) for n in range(count)])
        passages.insert_vectors(db, {n: PassageVectors(v.tobytes(), b"") for n, v in zip(ids, vectors, strict=True)})
    return document, ids, vectors.astype(np.float32)


@pytest.fixture(params=["exact", "streamed", "compact"])
def index(request, vault):
    add(vault, 700)
    index = VectorIndex(vault, exact_limit=10_000 if request.param == "exact" else 100)
    if request.param == "compact":
        index.warm_up(EVERYTHING)
    yield index
    index.close()


def found(index, vector, view, k=10, among=None):
    return [passage for passage, _ in index.search(vector, view, k, among)]


def test_an_empty_vault_gives_nothing(vault):
    assert VectorIndex(vault).search(np.ones(384), View(), 5) == []


def test_results_are_the_true_neighbours_with_their_cosines(vault, index):
    _, ids, vectors = add(vault, 300, "a")
    cue = vectors[:5].T @ np.array([0.7, 0.6, 0.5, 0.4, 0.3], np.float32)
    best = np.argsort(-vectors @ cue)[:5]
    assert index.search(cue, View(frozenset("a")), 5) == [
        (ids[n], pytest.approx(vectors[n] @ cue, abs=1e-4)) for n in best
    ]


def test_the_filter_is_inside_the_search(vault, index):
    _, theirs, vectors = add(vault, 300, "theirs")
    document, mine, _ = add(vault, 3, "mine")
    results = found(index, vectors[0], View(frozenset({"mine"})), 50)
    assert len(results) == 50
    assert not set(results) & set(theirs)
    assert sorted(found(index, vectors[0], View(all_scopes=True, documents=frozenset({document})))) == mine
    assert sorted(found(index, vectors[0], View(frozenset({"mine"})), among=np.array(mine + theirs))) == mine


def test_it_follows_another_programs_changes(vault, index):
    other = Vault(vault.path)
    found(index, np.ones(384), View())
    document, ids, vectors = add(other, 20)
    assert found(index, vectors[3], View())[0] == ids[3]
    for columns, is_seen in [({"scope": "b"}, False), ({"scope": ""}, True), ({"valid_to": 5.0}, False)]:
        with other.write() as db:
            documents.update(db, [document], **columns)
        assert (ids[3] in found(index, vectors[3], View())) == is_seen
    assert found(index, vectors[3], View(as_of=4.0))[0] == ids[3]
    with other.write() as db:
        db.execute("DELETE FROM documents WHERE id = ?", (document,))
    results = found(index, vectors[3], View(as_of=4.0))
    assert len(results) == 10
    assert not set(results) & set(ids)
    other.close()
