import json
import threading
import unicodedata
from contextlib import closing

import pytest

from hillock_desktop.domain.documents import Stage
from hillock_desktop.domain.errors import BadRequest, PassphraseNeeded, VaultError
from hillock_desktop.engine import keeping
from hillock_desktop.engine.engine import Engine
from hillock_desktop.store import documents
from hillock_desktop.store.faults import explained
from hillock_desktop.store.vault import Vault
from tests.vault.support import bytes_on_disk, content, found, prose, write

PASSPHRASE = 'l\'été & "co" = 100% +?#'


@pytest.fixture
def filled(engine, tmp_path):
    engine.library.ingest([write(tmp_path / "a.txt", "Mirela Okonjo was born in Tartu.")])
    return engine


def test_a_passphrase_is_set_changed_and_removed_while_the_vault_stays_open(filled, tmp_path):
    path, version = filled.vault.path, filled.vault.version()
    filled.library.enqueue([write(tmp_path / "b.txt", prose("harbour", 20))]).result()
    filled.keeping.set_passphrase("the first one")
    filled.keeping.set_passphrase(PASSPHRASE)
    filled.library.wait()
    assert [document.stage for document in filled.library.documents()] == [Stage.FACTS] * 2
    assert filled.vault.version() != version
    assert not any(word in bytes_on_disk(path) for word in (b"tartu", b"harbour", b"a.txt"))
    for wrong in (None, "the first one"):
        with pytest.raises(PassphraseNeeded):
            Vault(path, wrong)
    with closing(Vault(path, unicodedata.normalize("NFD", PASSPHRASE))) as other:
        assert content(other) == content(filled.vault)
    filled.keeping.set_passphrase(None)
    with Engine(path) as other:
        assert found(other, "Tartu") and other.vault.db.pragma("journal_mode") == "wal"


def test_readers_on_other_threads_do_not_stop_a_change_of_passphrase(filled):
    stop, faults = threading.Event(), []

    def read():
        while not stop.is_set():
            try:
                with explained(filled.vault.path), filled.vault.snapshot() as db:
                    db.execute("SELECT sum(length(randomblob(99))) FROM sqlite_schema, sqlite_schema").fetchall()
                    assert found(filled, "Tartu")
            except VaultError:
                pass
            except Exception as error:
                faults.append(error)

    readers = [threading.Thread(target=read) for _ in range(2)]
    for reader in readers:
        reader.start()
    try:
        for passphrase in (PASSPHRASE, None, PASSPHRASE):
            filled.keeping.set_passphrase(passphrase)
    finally:
        stop.set()
    for reader in readers:
        reader.join()
    assert faults == [] and found(filled, "Tartu")


def test_a_vault_that_is_open_elsewhere_is_neither_encrypted_nor_restored(filled, tmp_path):
    filled.keeping.backup(tmp_path / "backup")
    with Engine(filled.vault.path) as other:
        with pytest.raises(VaultError, match="open in another program"):
            filled.keeping.set_passphrase(PASSPHRASE)
        assert found(filled, "Tartu") and not filled.keeping.is_encrypted
        with pytest.raises(VaultError, match="open in another program"):
            filled.keeping.restore(tmp_path / "backup")
        assert found(other, "Tartu")
    assert [file.name for file in tmp_path.glob("vault*")] == ["vault.hillock"]


@pytest.mark.parametrize("passphrase", [None, PASSPHRASE])
def test_a_backup_taken_during_writes_restores_and_the_former_vault_is_kept(filled, tmp_path, passphrase):
    filled.keeping.set_passphrase(passphrase)
    before = content(filled.vault)
    with filled.vault.write() as db:
        documents.create(db, "later")
        backing_up = threading.Thread(target=filled.keeping.backup, args=[tmp_path / "backup"])
        backing_up.start()
        backing_up.join()
    assert (b"tartu" in bytes_on_disk(tmp_path / "backup")) == (passphrase is None)
    kept = filled.keeping.restore(tmp_path / "backup")
    with Engine(filled.vault.path, passphrase) as restored, Engine(kept, passphrase) as former:
        assert content(restored.vault) == before
        assert len(former.library.documents()) == 2


def test_a_damaged_vault_can_be_restored_but_not_from_a_damaged_backup(filled, tmp_path):
    path = filled.vault.path
    filled.keeping.backup(tmp_path / "good")
    filled.close()
    whole = path.read_bytes()
    (tmp_path / "bad").write_bytes(whole[: len(whole) // 2])
    for bad in (tmp_path / "bad", tmp_path / "a.txt", tmp_path / "absent", path):
        with pytest.raises((VaultError, BadRequest)):
            keeping.restore(bad, path)
        assert path.read_bytes() == whole
    path.write_bytes(whole[:5000])
    keeping.restore(tmp_path / "good", path)
    with Engine(path) as engine:
        assert found(engine, "Tartu")


def test_an_export_holds_the_text_and_the_facts_and_overwrites_nothing(filled, tmp_path):
    count = filled.keeping.export(tmp_path / "all.jsonl")
    lines = (tmp_path / "all.jsonl").read_text(encoding="utf-8").splitlines()
    records = {record["type"]: record for record in map(json.loads, lines)}
    assert count == len(lines) and records["sentence"]["text"] == "Mirela Okonjo was born in Tartu."
    assert (records["fact"]["object"], records["fact"]["sentence_id"]) == ("Tartu", records["sentence"]["id"])
    for write_to in (filled.keeping.export, filled.keeping.backup):
        with pytest.raises(BadRequest, match="exists already"):
            write_to(filled.vault.path)
