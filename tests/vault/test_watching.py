import threading

import pytest

from hillock_desktop.domain.errors import BadRequest
from hillock_desktop.domain.events import Idle, Notice
from hillock_desktop.engine import watching
from hillock_desktop.engine.engine import Engine
from tests.vault.support import bytes_on_disk, found, write


@pytest.fixture
def folder(tmp_path, engine, monkeypatch):
    monkeypatch.setattr(watching, "_SETTLE_SECONDS", 0)
    write(tmp_path / "w" / "apple.txt", "Apples are green.")
    write(tmp_path / "w" / "plum.txt", "Plums are violet.")
    engine.watching.add(tmp_path / "w", "orchard")
    sync(engine)
    return tmp_path / "w"


def sync(engine):
    engine.watching.sync()
    engine.library.wait()
    return {document.name: document for document in engine.library.documents()}


def test_changes_made_while_closed_follow(engine, folder, models):
    before = sync(engine)
    engine.close()
    write(folder / "new" / "pear.txt", "Pears are yellow.")
    (folder / "apple.txt").rename(folder / "new" / "renamed.txt")
    (folder / "plum.txt").unlink()
    with Engine(engine.vault.path, models=models) as again:
        after = sync(again)
        assert {(name, d.scope) for name, d in after.items()} == {("pear.txt", "orchard"), ("renamed.txt", "orchard")}
        assert after["renamed.txt"].id == before["apple.txt"].id
        assert b"violet" not in bytes_on_disk(again.vault.path)
        write(folder / "new" / "pear.txt", "Pears are brown now.")
        sync(again)
        assert found(again, "pears") == ["Pears are brown now."]
        version = again.vault.version()
        sync(again)
        assert again.vault.version() == version


def test_it_follows_in_the_background(engine, folder):
    idle = threading.Event()
    engine.events.subscribe(lambda event: isinstance(event, Idle) and found(engine, "pears") and idle.set())
    write(folder / "pear.txt", "Pears are yellow.")
    engine.watching.start()
    assert idle.wait(60)


def test_a_folder_that_is_away_or_replaced_deletes_nothing(engine, folder):
    events = []
    engine.events.subscribe(events.append)
    away = folder.rename(folder.with_name("away"))
    assert len(sync(engine)) == 2
    folder.mkdir()
    assert len(sync(engine)) == len(sync(engine)) == 2
    assert len([event for event in events if isinstance(event, Notice)]) == 1
    folder.rmdir()
    away.rename(folder)
    for file in folder.iterdir():
        file.unlink()
    assert sync(engine) == {}


def test_a_forgotten_file_stays_out_until_it_is_added_by_hand(engine, folder):
    engine.library.forget([sync(engine)["plum.txt"].id])
    assert list(sync(engine)) == ["apple.txt"]
    moved = (folder / "plum.txt").rename(folder / "damson.txt")
    assert list(sync(engine)) == ["apple.txt"]
    write(moved, "Plums are really blue.")
    assert list(sync(engine)) == ["apple.txt"]
    assert b"plum" not in bytes_on_disk(engine.vault.path)
    engine.library.ingest([moved], "orchard")
    write(moved, "Plums are, in the end, red.")
    sync(engine)
    assert found(engine, "plums") == ["Plums are, in the end, red."]


def test_only_a_deletion_made_while_watching_erases(engine, folder):
    engine.watching.remove(folder)
    (folder / "plum.txt").unlink()
    engine.watching.add(folder, "orchard")
    assert len(sync(engine)) == 2


def test_a_scope_follows_an_entities_folder_and_an_inner_watched_one(engine, folder):
    (folder / "entities" / "acme").mkdir(parents=True)
    (folder / "plum.txt").rename(folder / "entities" / "acme" / "plum.txt")
    engine.watching.add(write(folder / "inner" / "fig.txt", "Figs are sweet.").parent, "private")
    sync(engine)
    scopes = [(document.name, document.scope) for document in engine.library.documents()]
    assert scopes == [("apple.txt", "orchard"), ("plum.txt", "acme"), ("fig.txt", "private")]
    with pytest.raises(BadRequest, match="another scope"):
        engine.watching.add(folder, "other")
