import shutil
import stat
import sys
import threading
from contextlib import closing
from dataclasses import replace

import apsw
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hillock_desktop.domain.blocks import Box, Cell, Kind, Mark
from hillock_desktop.domain.documents import Passage, Sentence, Stage, View
from hillock_desktop.domain.errors import VaultError
from hillock_desktop.store import documents, fulltext, passages, schema
from hillock_desktop.store.vault import Vault


def add(vault, text, **columns):
    with vault.write() as db:
        number = documents.create(db, text, **{"stage": Stage.TEXT, **columns})
        passages.insert(db, number, "", [Passage((Sentence(0, 0, Kind.PARAGRAPH, text),))])
    return number


def seen(vault, **view):
    return [document.name for document in documents.listed(vault, View(**view))]


@given(st.text(), st.text())
def test_any_text_comes_back_as_it_was_stored(vault, text, column):
    box = Box(2, -1, 9, 0.25, 0.5, 0.75, 1.0)
    header = Sentence(0, 0, Kind.HEADER, column)
    row = Sentence(1, 1, Kind.ROW, text, 2, (Cell(column, text),), (box,), Mark.OCR | Mark.STRUCK, text)
    with vault.write() as db:
        number = documents.create(db, text)
        _, second = passages.insert(db, number, text, [Passage((header,)), Passage((row,), (text,), (header,), column)])
    (loaded,) = passages.load(vault, [second, 10**9])
    assert (loaded.headings, loaded.part, loaded.document_id) == ((text,), column, number)
    assert [replace(s, id=0) for s in loaded.context + loaded.sentences] == [header, replace(row, boxes=())]
    assert passages.boxes(vault, [loaded.sentences[0].id]) == {loaded.sentences[0].id: (box,)}


@given(st.text() | st.text('"*():^-+ ANDORNEAR{}\0'))
def test_nothing_typed_is_search_syntax(vault, typed):
    assert passages.search(vault, [typed, *typed.split()], View(), 5) == []
    assert fulltext.find(vault, typed, View(), 5) == []


@pytest.mark.parametrize(
    ("text", "term"),
    [("It was ratiﬁed.", "ratify"), ("Café Müller", "muller"), ("合同的期限是三年", "期限"), ("Срок договора", "СРОК")],
)
def test_search_finds_a_word_however_it_is_written(vault, text, term):
    add(vault, "Something else.")
    add(vault, text)
    ((hit, _),) = passages.search(vault, [term], View(), 5)
    assert passages.load(vault, [hit])[0].text == text


def test_a_view_sees_its_scopes_its_time_and_only_what_is_published(vault):
    add(vault, "shared")
    acme = add(vault, "acme", scope="acme")
    add(vault, "queued", stage=Stage.QUEUED)
    add(vault, "old", valid_from=10, valid_to=20)
    add(vault, "new", valid_from=20)
    assert seen(vault) == ["shared", "new"]
    assert seen(vault, scopes=frozenset({"acme"})) == seen(vault, all_scopes=True) == ["shared", "acme", "new"]
    assert [seen(vault, as_of=time) for time in (5, 10, 20)] == [["shared"], ["shared", "old"], ["shared", "new"]]
    assert seen(vault, documents=frozenset({acme})) == []


def test_a_small_scope_loses_no_hits_to_a_large_one(vault):
    for _ in range(30):
        add(vault, "rope rope rope", scope="large")
    add(vault, "a long line that speaks of rope just once", scope="small")
    assert len(passages.search(vault, ["rope"], View(frozenset({"small"})), 3)) == 1


def test_a_failed_write_leaves_nothing_even_from_a_nested_one(vault):
    with pytest.raises(KeyError), vault.write():
        add(vault, "lost")
        raise KeyError
    assert seen(vault) == []


def test_the_version_follows_every_commit_and_reads_do_not_wait_for_a_write(vault):
    versions = [vault.version()]
    add(vault, "here")
    versions.append(vault.version())
    with closing(Vault(vault.path)) as other:
        add(other, "there")
    versions.append(vault.version())
    assert len(set(versions)) == 3 and vault.version() == versions[-1]
    with vault.write():
        add(vault, "uncommitted")
        reader = threading.Thread(target=lambda: versions.append(seen(vault)))
        reader.start()
        reader.join()
    assert versions[-1] == ["here", "there"]


def test_a_closed_vault_is_one_file(vault):
    add(vault, "kept")
    vault.version()
    vault.close()
    assert list(vault.path.parent.iterdir()) == [vault.path]


def test_every_foreign_key_has_an_index(vault):
    """Without one, erasing a row reads the whole table that points to it."""
    tables = [name for (name,) in vault.db.execute("SELECT name FROM pragma_table_list WHERE type = 'table'")]
    for table in tables:
        for (column,) in vault.db.execute('SELECT "from" FROM pragma_foreign_key_list(?) WHERE seq = 0', (table,)):
            plan = vault.db.execute(f"EXPLAIN QUERY PLAN SELECT 1 FROM {table} WHERE {column} = 1").fetchall()
            assert plan[0][3].startswith("SEARCH"), f"{table}.{column}"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no permission bits")
def test_only_the_owner_can_read_the_files(tmp_path):
    with closing(Vault(tmp_path / "new folder é?#" / "v.hillock")) as vault:
        add(vault, "text")
        modes = {file.name: stat.S_IMODE(file.stat().st_mode) for file in vault.path.parent.iterdir()}
    assert modes == dict.fromkeys(["v.hillock", "v.hillock-wal", "v.hillock-shm"], 0o600)
    vault.path.chmod(0o644)
    Vault(vault.path).close()
    assert stat.S_IMODE(vault.path.stat().st_mode) == 0o600


def another_database(path):
    with closing(apsw.Connection(str(path))) as db:
        db.execute("CREATE TABLE theirs (x)")


def newer_vault(path):
    with closing(Vault(path)) as vault:
        vault.db.pragma("user_version", 99)


def truncated_vault(path):
    Vault(path).close()
    path.write_bytes(path.read_bytes()[:6000])


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda path: path.write_text("A letter that happens to have this name."), "not a Hillock vault"),
        (lambda path: path.write_text("x"), "not a Hillock vault"),
        (another_database, "not a Hillock vault"),
        (newer_vault, "newer Hillock"),
        (truncated_vault, "damaged"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_and_left_alone(tmp_path, make, message):
    path = tmp_path / "v.hillock"
    make(path)
    before = path.read_bytes()
    with pytest.raises(VaultError, match=message):
        Vault(path)
    assert path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [path]


@pytest.fixture
def next_format(tmp_path_factory, monkeypatch):
    def release(sql):
        folder = shutil.copytree(schema.MIGRATIONS, tmp_path_factory.mktemp("program") / "migrations")
        step = folder / f"{schema.latest_format() + 1:04}"
        step.mkdir()
        (step / "10_change.sql").write_text(sql)
        monkeypatch.setattr(schema, "MIGRATIONS", folder)

    return release


@pytest.mark.parametrize("passphrase", [None, "open sesame"])
def test_a_migration_keeps_the_data_and_removes_its_backup(tmp_path, next_format, passphrase):
    with closing(Vault(tmp_path / "v", passphrase)) as vault:
        add(vault, "kept")
    next_format("ALTER TABLE documents ADD COLUMN colour TEXT DEFAULT 'red'")
    with closing(Vault(tmp_path / "v", passphrase)) as vault:
        assert vault.db.execute("SELECT name, colour FROM documents").get == ("kept", "red")
        assert vault.db.pragma("foreign_keys")
    assert [file.name for file in tmp_path.iterdir()] == ["v"]


def test_a_migration_that_breaks_the_data_is_undone_and_leaves_its_backup(tmp_path, next_format, monkeypatch):
    with closing(Vault(tmp_path / "v")) as vault:
        add(vault, "kept")
    next_format("DELETE FROM lineages")
    with pytest.raises(VaultError, match="could not be upgraded"):
        Vault(tmp_path / "v")
    monkeypatch.undo()
    for name in ("v-before-migration", "v"):
        with closing(Vault(tmp_path / name)) as vault:
            assert (seen(vault), vault.problems()) == (["kept"], [])
