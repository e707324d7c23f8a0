import random
import re
from contextlib import closing

import pytest

from hillock_desktop.domain.blocks import Kind
from hillock_desktop.domain.conversations import Response, Turn
from hillock_desktop.domain.documents import Passage, Sentence, Stage, View
from hillock_desktop.domain.errors import VaultError
from hillock_desktop.domain.events import Progress, Work
from hillock_desktop.engine.engine import Engine
from hillock_desktop.store import documents, erasure, passages
from hillock_desktop.store.rows import insert_rows
from hillock_desktop.store.vault import Vault
from tests.vault.support import bytes_on_disk, content, found, prose, write

SECRET = "Zyxwen Quorvath was born in Vlimmerdorp in 1961. Zyxwen Quorvath founded Krallix Holdings."
TRACES = (b"zyxwen", b"quorvath", b"vlimmerdorp", b"krallix", b"dossier")


def traces(path):
    everything = bytes_on_disk(path)
    return [trace for trace in TRACES if trace in everything]


def test_forgetting_leaves_the_vault_as_if_the_file_had_never_come(engine, tmp_path):
    engine.library.ingest([write(tmp_path / "other.txt", "Ada Lovelace was born in London.")])
    before = content(engine.vault)
    (outcome,) = engine.library.ingest([write(tmp_path / "dossier.txt", SECRET)], scope="krallix")
    vector = engine.vault.db.execute("SELECT embedding FROM passage_vectors ORDER BY passage_id DESC LIMIT 1").get
    view, question = View(all_scopes=True), "Where was Zyxwen Quorvath born?"
    reply = engine.ask(question, view, engine.session(view))
    assert reply.answer == "Vlimmerdorp" and engine.conversations.add(
        view, None, Turn("Born where?", (Response(reply),))
    )
    assert traces(engine.vault.path) == list(TRACES)
    assert "Backups and the original file are untouched" in engine.library.forget([outcome.document.id])
    assert content(engine.vault) == before and not engine.ask(question, view).has_answer
    assert traces(engine.vault.path) == [] and vector[:32].lower() not in bytes_on_disk(engine.vault.path)
    assert (tmp_path / "dossier.txt").read_text() == SECRET and engine.vault.problems() == []


@pytest.mark.parametrize("passphrase", [None, "open sesame"])
def test_no_word_survives_in_unused_space_or_index_keys(tmp_path, passphrase):
    """`secure_delete` alone fails this: it takes thousands of rows that move between pages to show it."""
    rng, words = random.Random(1), {}
    with Engine(tmp_path / "v", passphrase) as engine:
        for _ in range(100):
            own = [f"zq{''.join(rng.choices('bcdfghjk', k=12))}x" for _ in range(rng.choice([5, 30, 150]))]
            text = [Passage((Sentence(n, 0, Kind.ITEM, w + " pad" * rng.randrange(60)),)) for n, w in enumerate(own)]
            with engine.vault.write() as db:
                words[number := documents.create(db, own[0], stage=Stage.FACTS, path=own[0])] = own
                passages.insert(db, number, "", text)
                names = [(rng.getrandbits(52), number, word, "", 0, 0) for word in own for _ in range(4)]
                insert_rows(db, "entities (id, document_id, name, kind, is_topic, facts)", names)
        doomed = rng.sample(sorted(words), 70)
        for start in range(0, len(doomed), 14):
            engine.library.forget(doomed[start : start + 14])
        kept = {word for number in words.keys() - set(doomed) for word in words[number]}
        # Through SQLite, which also sees into an encrypted vault.
        keys = engine.vault.db.execute(
            "SELECT CAST(substr(term, 2) AS TEXT) FROM passage_index_idx WHERE length(term)"
        ).fetchall()
        assert all(any(word.startswith(key) for word in kept) for (key,) in keys if key.startswith("zq"))
        left = {word.decode() for word in re.findall(rb"zq[a-z]{12}x", bytes_on_disk(engine.vault.path))}
        assert left == (set() if passphrase else kept)
        assert all(len(found(engine, word)) == 1 for word in kept) and engine.vault.problems() == []


def test_success_is_not_reported_while_a_reader_holds_the_log_and_the_next_opening_finishes(engine, tmp_path):
    (outcome,) = engine.library.ingest([write(tmp_path / "dossier.txt", SECRET)], until=Stage.TEXT)
    with closing(Vault(engine.vault.path)) as reader, reader.snapshot():
        assert documents.listed(reader, View())
        with engine.vault.write() as db:
            erasure.condemn(db, [outcome.lineage])
        with pytest.raises(VaultError, match="next opening"):
            erasure.finish(engine.vault, patience_ms=20)
        assert not found(engine, "Quorvath") and traces(engine.vault.path)
    with Engine(engine.vault.path) as again:
        assert traces(again.vault.path) == [] and not erasure.is_pending(again.vault)


@pytest.mark.parametrize("work", [Work.TEXT, Work.VECTORS, Work.FACTS])
def test_a_document_that_is_forgotten_during_its_ingest_does_not_come_back(engine, tmp_path, work):
    def forget(event):
        if isinstance(event, Progress) and event.work is work and (listed := engine.library.documents()):
            engine.library.forget([listed[0].id])

    empty = content(engine.vault)
    engine.events.subscribe(forget)
    engine.library.ingest([write(tmp_path / "dossier.txt", f"{SECRET}\n\n{prose('harbour', 3)}")])
    assert content(engine.vault) == empty and traces(engine.vault.path) == []
