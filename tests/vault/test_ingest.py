import os
import sys
import threading

import pytest

from hillock_desktop.domain import limits
from hillock_desktop.domain.blocks import Mark
from hillock_desktop.domain.documents import Stage, View
from hillock_desktop.domain.errors import BadRequest
from hillock_desktop.domain.events import DocumentsChanged, Idle, Notice, Progress, Work
from hillock_desktop.domain.ingesting import STOPPED, Change
from hillock_desktop.engine.engine import Engine
from hillock_desktop.ingest import enrichment
from hillock_desktop.ingest.admission import admit
from hillock_desktop.ingest.discovery import discover
from hillock_desktop.store import originals
from tests.vault.support import EVERYTHING, bytes_on_disk, content, found, prose, write


def ingest(engine, *paths, until=Stage.TEXT, **options):
    return engine.library.ingest(paths, until=until, **options)


def test_each_stage_adds_its_rows_and_ingesting_again_changes_nothing(engine, tmp_path):
    path = write(tmp_path / "a.txt", "Mirela Okonjo was born in Tartu.")
    for stage, filled in [(Stage.TEXT, (False, False)), (Stage.VECTORS, (True, False)), (Stage.FACTS, (True, True))]:
        assert ingest(engine, path, until=stage)[0].document.stage == stage
        assert (bool(content(engine.vault)["vectors"]), bool(content(engine.vault)["facts"])) == filled
    version = engine.vault.version()
    os.utime(path, (0, 0))
    assert ingest(engine, tmp_path / "x" / ".." / "a.txt", until=Stage.FACTS)[0].change is Change.UNCHANGED
    assert engine.vault.version() == version


def test_a_changed_file_replaces_its_old_version(engine, tmp_path):
    (first,) = ingest(engine, write(tmp_path / "a.txt", "The fee is payable in zlotys."))
    (second,) = ingest(engine, write(tmp_path / "a.txt", "The fee is payable in euros."))
    assert (second.change, second.lineage) == (Change.UPDATED, first.lineage)
    assert engine.library.documents() == [second.document]
    assert found(engine, "fee") == ["The fee is payable in euros."]


def test_an_unreadable_change_keeps_the_old_version_until_it_is_undone(engine, tmp_path):
    path = write(tmp_path / "a.txt", "The fee is ten.")
    ingest(engine, path)
    before = content(engine.vault)
    assert "earlier version is kept" in ingest(engine, write(path, ""))[0].error
    assert found(engine, "fee") == ["The fee is ten."]
    assert ingest(engine, write(path, "The fee is ten."))[0].change is Change.UNCHANGED
    assert content(engine.vault) == before


def test_a_folder_as_people_keep_it(engine, tmp_path, make_pdf):
    folder = tmp_path / "Ärende"
    for name in ("Größe.TXT", "deep/er/b.md", ".git/c.txt", "._d.txt", "~$lock.docx", "song.mp3"):
        write(folder / name, "Some words stand here.")
    write(folder / "empty.txt", "")
    (folder / "cut.pdf").write_bytes(make_pdf("A page.").read_bytes()[:200])
    outcomes = ingest(engine, folder, folder / "deep", tmp_path / "absent.pdf")
    assert sorted((os.path.basename(outcome.path), outcome.change) for outcome in outcomes) == [
        ("Größe.TXT", "added"),
        ("absent.pdf", "failed"),
        ("b.md", "added"),
        ("cut.pdf", "failed"),
        ("empty.txt", "failed"),
        ("song.mp3", "skipped"),
    ]
    assert len(found(engine, "words")) == 2 and engine.vault.problems() == []


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not allow these files")
def test_odd_files_neither_hang_nor_loop(engine, tmp_path):
    folder = tmp_path / "f"
    write(folder / os.fsdecode(b"caf\xe9.txt"), "Named in Latin-1.")
    os.mkfifo(folder / "pipe.txt")
    (folder / "loop").symlink_to(folder)
    (folder / "broken.txt").symlink_to(folder / "nowhere")
    changes = {os.path.basename(outcome.path): outcome.change for outcome in ingest(engine, folder)}
    assert changes == {"caf\\xe9.txt": "added", "pipe.txt": "failed", "broken.txt": "failed"}


def test_a_file_past_the_limit_is_refused_unread(engine, tmp_path):
    with (tmp_path / "huge.pdf").open("wb") as file:
        file.truncate(limits.MAX_FILE_BYTES + 1)
    assert "larger than" in ingest(engine, tmp_path / "huge.pdf")[0].error
    assert engine.library.documents() == []


def test_a_long_file_is_stored_whole_and_outlives_the_original(engine, tmp_path, monkeypatch):
    monkeypatch.setattr(originals, "CHUNK_BYTES", 10_000)
    path = write(tmp_path / "long.txt", prose("harbour", 700))
    data = path.read_bytes()
    document = ingest(engine, path)[0].document
    path.unlink()
    assert engine.sources.original(document.id) == data
    assert " ".join(s.text for s in engine.sources.sentences(document.id)).split() == data.decode().split()


def test_a_password_is_asked_for_and_not_kept(engine, make_pdf):
    path = make_pdf("The vault code is kept in Tartu.", password="hunter2hunter2")
    (locked,) = ingest(engine, path)
    assert locked.document.needs_password
    assert ingest(engine, path, password="wrong")[0].document.needs_password
    engine.library.retry(locked.document.id, "hunter2hunter2")
    engine.library.wait()
    (document,) = engine.library.documents()
    assert document.stage is Stage.FACTS and "without the password" in document.warnings[0]
    assert engine.sources.find(document.id, "Tartu")
    assert b"hunter2" not in bytes_on_disk(engine.vault.path)
    assert ingest(engine, path)[0].change is Change.UNCHANGED


@pytest.fixture
def mixed(tmp_path):
    """A typed page and a scanned one."""
    from PIL import Image, ImageDraw, ImageFont
    from reportlab.lib.utils import ImageReader
    from reportlab.pdfgen.canvas import Canvas

    scan = Image.new("L", (900, 300), "white")
    ImageDraw.Draw(scan).text((40, 120), "The invoice is due in March.", font=ImageFont.load_default(48))
    canvas = Canvas(str(tmp_path / "mixed.pdf"), pagesize=(450, 150))
    canvas.drawString(20, 70, "The typed page speaks of the harbour and of the ships in it.")
    canvas.showPage()
    canvas.drawImage(ImageReader(scan), 0, 0, 450, 150)
    canvas.save()
    return tmp_path / "mixed.pdf"


def test_pictured_text_is_read_after_the_rest_can_be_asked(engine, mixed):
    during_ocr = []

    def look(event):
        if isinstance(event, Progress) and event.work is Work.OCR:
            during_ocr.append((len(found(engine, "harbour")), len(found(engine, "invoice"))))

    engine.events.subscribe(look)
    (outcome,) = ingest(engine, mixed)
    assert during_ocr == [(1, 0), (1, 1)]
    assert engine.library.documents() == [outcome.document] and not outcome.document.needs_ocr
    assert outcome.document.warnings == ()
    (citation,) = engine.sources.search("invoice", EVERYTHING)
    assert citation.page == 2 and citation.marks & Mark.OCR


def test_ocr_of_an_old_version_does_not_replace_a_newer_one(engine, mixed, make_pdf):
    def edit(event):
        if isinstance(event, Progress) and event.work is Work.OCR and not event.done:
            list(admit(engine.vault, discover([make_pdf("Rewritten.", name=mixed.name)]), "", threading.Event()))

    engine.events.subscribe(edit)
    ingest(engine, mixed)
    assert found(engine, "rewritten") and not found(engine, "harbour")


def test_a_file_that_takes_too_long_is_set_aside_and_not_tried_again_unasked(engine, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "parser_seconds", lambda size, ocr: 0.02 if size > 1000 else 60)
    slow = write(tmp_path / "f" / "slow.md", prose("*slow*", 20_000))
    write(tmp_path / "f" / "zippy.txt", "This one is quick.")
    assert [outcome.change for outcome in ingest(engine, tmp_path / "f")] == [Change.FAILED, Change.ADDED]
    attempts = []
    engine.events.subscribe(lambda e: isinstance(e, Progress) and e.work is Work.TEXT and attempts.append(e.name))
    engine.library.resume()
    assert "took too long" in ingest(engine, tmp_path / "f")[0].error and attempts == []
    ingest(engine, slow)
    assert set(attempts) == {"slow.md"}


def test_an_unforeseen_fault_sets_aside_one_document_and_quotes_nothing(engine, tmp_path, monkeypatch):
    encode = enrichment.encode_passages

    def faulty(models, passages):
        if any("poison" in passage.text for passage in passages):
            raise ValueError(passages[0].text)
        return encode(models, passages)

    monkeypatch.setattr(enrichment, "encode_passages", faulty)
    for name in ("apple", "poison", "quince"):
        write(tmp_path / "f" / f"{name}.txt", f"This is {name}.")
    apple, poison, quince = ingest(engine, tmp_path / "f", until=Stage.VECTORS)
    assert apple.document.stage == quince.document.stage == Stage.VECTORS
    assert "ValueError" in poison.error and "poison" not in poison.error


def test_the_background_ingest_reports_and_can_be_stopped_and_retried(engine, tmp_path):
    events, reached, stopped = [], threading.Event(), threading.Event()

    def listen(event):
        events.append(event)
        if isinstance(event, Progress) and event.work in (Work.VECTORS, Work.FACTS):
            reached.set()
            stopped.wait()

    engine.events.subscribe(listen)
    engine.library.enqueue([write(tmp_path / "a.txt", prose("harbour", 3)), tmp_path / "absent.txt"])
    reached.wait()
    engine.library.cancel()
    stopped.set()
    engine.library.wait()
    (document,) = engine.library.documents()
    assert (document.stage, document.error) == (Stage.TEXT, STOPPED) and found(engine, "harbour")
    engine.library.retry(document.id)
    engine.library.wait()
    assert engine.library.document(document.id).stage is Stage.FACTS
    engine.close()
    assert {type(event) for event in events} == {Progress, DocumentsChanged, Notice, Idle}


def test_work_that_was_left_at_closing_is_resumed(engine, tmp_path, models):
    engine.library.enqueue([write(tmp_path / "a.txt", prose("harbour", 5))]).result()
    engine.close()
    (tmp_path / "a.txt").unlink()
    with Engine(engine.vault.path, models=models) as again:
        again.library.resume()
        again.library.wait()
        assert [document.stage for document in again.library.documents()] == [Stage.FACTS]


@pytest.mark.parametrize(
    ("name", "text", "scope", "remark"),
    [
        ("a.md", "Plain.", "given", None),
        ("entities/Acme/sub/a.md", "Plain.", "Acme", "Its folder puts it in scope Acme, not in given."),
        (
            "entities/Acme/a.md",
            "---\nentity_id: own\n---\nPlain.",
            "own",
            "Its front matter puts it in scope own, not in Acme.",
        ),
    ],
)
def test_where_a_scope_comes_from(engine, tmp_path, name, text, scope, remark):
    path = write(tmp_path / name, text)
    document = ingest(engine, path, scope=" given ")[0].document
    assert (document.scope, document.warnings) == (scope, (remark,) if remark else ())
    assert not found(engine, "plain", View()) and found(engine, "plain", View(frozenset({scope})))
    assert ingest(engine, path, scope="given")[0].change is Change.UNCHANGED


def test_a_named_scope_is_suggested_and_a_moved_document_stays_moved(engine, tmp_path):
    ingest(engine, write(tmp_path / "first.txt", "Anything."), scope="acme-corp")
    assert ingest(engine, write(tmp_path / "b.txt", "The acme corporation."))[0].document.suggested_scope is None
    path = write(tmp_path / "a.txt", "Acme Corp owes ten.")
    document = ingest(engine, path)[0].document
    assert (document.scope, document.suggested_scope) == ("", "acme-corp")
    engine.library.move([document.id], "acme-corp")
    later = ingest(engine, write(path, "Acme Corp owes twelve."))[0].document
    assert (later.scope, later.suggested_scope) == ("acme-corp", None)
    assert not found(engine, "owes", View()) and found(engine, "owes") == ["Acme Corp owes twelve."]


def test_one_file_in_two_scopes_is_two_documents_with_one_copy(engine, tmp_path):
    path = write(tmp_path / "a.txt", "Twice.")
    first, second = (ingest(engine, path, scope=scope)[0].document for scope in "ab")
    assert len(content(engine.vault)["originals"]) == 1
    with pytest.raises(BadRequest, match="fits 2 documents"):
        engine.library.named("a.txt")
    engine.library.move([first.id], "b")
    assert [document.id for document in engine.library.documents()] == [first.id] != [second.id]
    assert engine.sources.original(first.id) == b"Twice."


def test_search_as_you_type_marks_the_word_and_its_page_can_be_highlighted(engine, make_pdf):
    ingest(engine, make_pdf("Nothing is here.", "The rent is low. Either party may terminate the lease."))
    (citation,) = engine.sources.search("lease termin", EVERYTHING)
    assert citation.quote[slice(*citation.span)] == "terminate" and "rent" not in citation.quote
    assert {box.page for box in engine.sources.highlight(citation.document_id, citation.sentence_ids)} == {2}
    assert engine.sources.has_pages(citation.document_id)
    assert engine.sources.page_image(citation.document_id, 2, 0.5).width in (297, 298)
