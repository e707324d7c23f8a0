from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QLineEdit

from hillock_desktop.gui.library.table import FACTS, NAME, PAGES, STATUS
from tests.gui.driving import (
    ask,
    click_row,
    dialog,
    drop,
    enter,
    finish_ingest,
    pick_path,
    press,
    settle,
    shown_text,
    until,
)


def library_of(window):
    page = window.desk.show_page("Library")
    settle(window.desk.workspace)
    return page


def column(page, number):
    return [page.model.index(row, number).data() for row in range(page.model.rowCount())]


def choose_scope(window, name):
    box = window.desk.sidebar.scopes.box
    box.showPopup()
    box.view().setCurrentIndex(box.model().index(box.findText(name), 0))
    QTest.keyClick(box.view(), Qt.Key.Key_Return)
    settle(window.desk.workspace)


def test_each_document_shows_its_stage_pages_and_facts(stocked):
    page = library_of(stocked)
    assert column(page, NAME) == ["Larkspur briefing.pdf", "lease.md"]
    assert column(page, STATUS) == ["Ready", "Ready"]
    assert column(page, PAGES) == ["2", "–"]
    assert int(column(page, FACTS)[0]) > 10

    click_row(page.table, 1)
    page.table.sortByColumn(NAME, Qt.SortOrder.DescendingOrder)
    assert column(page, NAME)[0] == page.selected[0].name == "lease.md"


def test_a_damaged_file_is_explained_and_stops_no_other(window, make_pdf, tmp_path):
    page = library_of(window)
    assert "No documents here yet" in shown_text(page)
    good = make_pdf("The quay is long.", name="folder/good.pdf")
    (good.parent / "cut.pdf").write_bytes(good.read_bytes()[:200])
    drop(window, good.parent)
    finish_ingest(window.desk.workspace)

    assert dict(zip(column(page, NAME), column(page, STATUS), strict=True)) == {
        "cut.pdf": "Failed",
        "good.pdf": "Ready",
    }
    click_row(page.table, 0)
    until(lambda: page.selected[0].error in shown_text(page))


def test_what_went_wrong_or_elsewhere_is_said_in_any_view(window, tmp_path):
    (tmp_path / "cut.pdf").write_bytes(b"%PDF-1.7 and no more")
    (tmp_path / "own.md").write_text("---\nentity_id: Halcyon\n---\nThe quay is long.")
    drop(window, tmp_path / "cut.pdf", tmp_path / "own.md")
    finish_ingest(window.desk.workspace)
    told = window.toast.text.text()
    assert "cut.pdf: " in told and "own.md: It is in the scope “Halcyon”" in told


def test_cancel_then_retry(window, make_pdf):
    page, workspace = library_of(window), window.desk.workspace
    with workspace.engine.pipeline.paused():
        press(page, "Add documents")
        pick_path(window, make_pdf("The quay is long."))
        until(lambda: column(page, STATUS) == ["Reading"])
        click_row(page.table, 0)
        press(page, "Cancel")
        until(lambda: column(page, STATUS) == ["Stopped"])
    press(page, "Retry")
    finish_ingest(workspace)
    assert column(page, STATUS) == ["Ready"]


def test_a_locked_pdf_asks_for_its_password_until_it_is_right(window, make_pdf):
    drop(window, make_pdf("The quay is long.", password="sesame"))
    for attempt in ("wrong", "sesame"):
        prompt = dialog(window)
        assert "unlocked copy" in shown_text(prompt)
        enter(prompt.findChild(QLineEdit), attempt)
    finish_ingest(window.desk.workspace)
    assert column(library_of(window), STATUS) == ["Ready"]


def test_search_follows_the_typing(stocked):
    page = library_of(stocked)
    QTest.keyClick(page.table, Qt.Key.Key_F, Qt.KeyboardModifier.ControlModifier)
    assert page.search.hasFocus()
    QTest.keyClicks(page.search, "spare ke")
    settle(stocked.desk.workspace)
    assert [card.citation.document for card in page.results.cards] == ["lease.md"]
    QTest.keyClicks(page.search, '" OR (*xylophone')
    settle(stocked.desk.workspace)
    assert "Nothing holds all those words" in shown_text(page)


def test_remove_asks_first_and_leaves_no_byte(stocked):
    assert "Odile Brasseur" in ask(stocked, "Who keeps the spare key?").reply.answer
    page = library_of(stocked)
    click_row(page.table, 1)
    press(page, "Remove")
    press(dialog(stocked), "Cancel")
    settle(stocked.desk.workspace)
    assert len(column(page, NAME)) == 2

    press(page, "Remove")
    press(dialog(stocked), "Remove")
    settle(stocked.desk.workspace)
    assert column(page, NAME) == ["Larkspur briefing.pdf"]
    assert "Backups and the original file are untouched" in stocked.toast.text.text()
    stocked.close()
    assert b"brasseur" not in stocked.path.read_bytes().lower()


def test_a_moved_document_and_its_answers_are_seen_only_in_its_scope(stocked):
    question = "Who keeps the spare key?"
    ask(stocked, question)
    page = library_of(stocked)
    click_row(page.table, 1)
    press(page, "Move to scope")
    enter(dialog(stocked).findChild(QComboBox).lineEdit(), " Harbour ")
    settle(stocked.desk.workspace)
    assert column(page, NAME) == ["Larkspur briefing.pdf"]

    stocked.desk.show_page("Ask")
    assert not ask(stocked, question).reply.has_answer
    assert "Brasseur" not in shown_text(stocked)
    choose_scope(stocked, "Harbour")
    assert stocked.desk.sidebar.conversations.list.count() == 0
    assert "Brasseur" in ask(stocked, question).reply.answer


def test_files_go_into_the_current_scope_and_a_named_scope_is_suggested(window, tmp_path):
    (tmp_path / "a.txt").write_text("The quay is long.")
    (tmp_path / "b.txt").write_text("Minutes of the meeting with Halcyon Marine. Halcyon Marine wants a longer quay.")
    choose_scope(window, "New scope…")
    enter(dialog(window).findChild(QLineEdit), "Halcyon Marine")
    drop(window, tmp_path / "a.txt")
    finish_ingest(window.desk.workspace)

    choose_scope(window, "All scopes")
    drop(window, tmp_path / "b.txt")
    enter(dialog(window).findChild(QComboBox).lineEdit(), "shared")
    finish_ingest(window.desk.workspace)
    page = library_of(window)
    assert [each.scope for each in page.model.documents] == ["Halcyon Marine", ""]

    click_row(page.table, 1)
    press(page, "Move it there")
    settle(window.desk.workspace)
    assert [each.scope for each in page.model.documents] == ["Halcyon Marine"] * 2


def test_a_watched_folder_is_followed_until_the_user_stops(window, tmp_path):
    (folder := tmp_path / "inbox").mkdir()
    (folder / "a.txt").write_text("The quay is long.")
    page = library_of(window)
    press(page, "Watch a folder")
    pick_path(window, folder)
    until(lambda: column(page, NAME) == ["a.txt"])

    window.open_settings("Folders")
    tab = dialog(window).folders
    until(tab.list.count)
    click_row(tab.list, 0)
    press(tab, "Stop watching")
    until(lambda: not tab.list.count())
    assert window.desk.workspace.engine.watching.folders() == {}
    assert column(page, NAME) == ["a.txt"]
