from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from hillock_desktop.domain.conversations import WITHDRAWN, Response, Turn
from hillock_desktop.domain.documents import View
from hillock_desktop.domain.replies import REFUSAL, Status, refusal
from hillock_desktop.gui.ask.transcript import TURNS_AT_ONCE
from hillock_desktop.gui.kit.theme import colors
from tests.gui.driving import (
    ask,
    click,
    click_row,
    dialog,
    drop,
    finish_ingest,
    pick_path,
    press,
    settle,
    shown_text,
    until,
)

RENT = "What is the monthly rent for the boathouse?"


def test_a_dropped_pdf_answers_with_its_sentence_and_page(window, make_pdf):
    pdf = make_pdf("The archive opened in 1921.", "Mirela Okonjo was born in Tartu.", name="people.pdf")
    assert drop(window, pdf) == Qt.DropAction.CopyAction
    until(window.desk.sidebar.activity.isVisible)
    finish_ingest(window.desk.workspace)
    assert not window.desk.sidebar.activity.isVisible()

    shown = ask(window, "Where was Mirela Okonjo born?")

    assert "Tartu" in shown.text.text()
    (card,) = shown.cards
    assert shown_text(card).strip().splitlines() == ["people.pdf", "p. 2", "Mirela Okonjo was born in Tartu."]
    assert f'{colors().mark}">Tartu</span>' in card.quote.text()


def test_the_sample_answers_the_questions_it_offers_and_refuses_one(window):
    press(window, "Try the sample")
    finish_ingest(window.desk.workspace)
    replies = []
    page = window.desk.ask
    for card in (page.welcome.to_try.cards[0], *page.transcript.to_try.cards[1:]):
        click(card)
        settle(window.desk.workspace)
        replies.append(page.transcript.turns[-1].outcome.reply)

    for reply, expected in zip(replies, ("Tomas Adeyemi", "45 days", "Bergen"), strict=False):
        assert expected in reply.answer
    assert replies[3].text == REFUSAL


def test_a_refusal_gives_its_reason_and_passages_that_open(stocked):
    shown = ask(stocked, "Who acquired Larkspur Tidal?")

    assert shown.reply.status is Status.REFUSED
    assert shown.text.text() == REFUSAL
    assert shown.reply.reason in shown_text(shown)
    assert "NOT AN ANSWER" in shown_text(shown)
    assert not shown.copy.isVisible()
    click(shown.cards[0])
    assert until(lambda: stocked.desk.source.pages.marks.get("sentence"))


def test_why_copy_and_export(stocked, tmp_path):
    shown = ask(stocked, RENT)
    press(shown, "Why?")
    until(shown.why_panel.isVisible)
    assert shown.reply.trace
    assert all(step.name.upper() in shown_text(shown.why_panel) for step in shown.reply.trace)

    press(shown, "Copy with citation")
    assert "“The monthly rent for the boathouse is 2,400 euros.” (lease.md" in QGuiApplication.clipboard().text()

    press(stocked, "Export to Markdown")
    pick_path(stocked, tmp_path / "talk")
    settle(stocked.desk.workspace)
    exported = (tmp_path / "talk.md").read_text(encoding="utf-8")
    assert exported.startswith(f"## {RENT}")
    assert "> The monthly rent for the boathouse is 2,400 euros." in exported


def test_a_question_can_be_limited_to_documents_or_put_to_each(stocked):
    press(stocked, "Documents to ask")
    picker = dialog(stocked)
    click_row(picker.list, 1)
    press(picker, "Ask 1 document")
    assert {card.citation.document for card in ask(stocked, "How soon must invoices be paid?").cards} == {"lease.md"}

    press(stocked, "Documents to ask")
    press(dialog(stocked), "Clear")
    press(dialog(stocked), "Ask all documents")
    press(stocked, "Ask each")
    table = ask(stocked, "How soon must invoices be paid?")
    answers = {table.model.item(row, 0).text(): table.model.item(row, 1).text() for row in range(2)}
    assert "45 days" in answers["Larkspur briefing.pdf"] and "10 days" in answers["lease.md"]
    click_row(table.table, 0)
    assert stocked.desk.source.citation.document == table.model.item(0, 0).text()


def test_conversations_come_back_and_can_be_searched_and_deleted(stocked, open_window):
    ask(stocked, "Who manages the Skerry Sound project, zanzibar?")
    press(stocked, "New conversation")
    before = ask(stocked, RENT).reply
    stocked.close()

    window = open_window()
    saved = window.desk.sidebar.conversations
    assert window.desk.ask.transcript.turns[0].outcome.reply == before
    assert saved.list.count() == 2

    press(saved, "Search conversations")
    QTest.keyClicks(saved.search, "ZANZIBAR skerry")
    settle(window.desk.workspace)
    assert saved.list.count() == 1
    click_row(saved.list, 0)
    settle(window.desk.workspace)
    assert "zanzibar" in window.desk.ask.transcript.turns[0].question

    saved.list.setFocus()
    QTest.keyClick(saved.list, Qt.Key.Key_Delete)
    press(dialog(window), "Delete")
    settle(window.desk.workspace)
    assert window.desk.ask.welcome.isVisible()
    assert not any(b"zanzibar" in file.read_bytes() for file in window.path.parent.glob("vault.hillock*"))


def test_a_long_conversation_opens_at_its_end_and_shows_the_rest_on_request(window):
    saved, conversation = window.desk.workspace.engine.conversations, None
    for number in range(TURNS_AT_ONCE + 3):
        conversation, _ = saved.add(View(), conversation, Turn(f"Question {number}?", (Response(refusal("None.")),)))
    window.desk.open_conversation(conversation)
    settle(window.desk.workspace)
    transcript = window.desk.ask.transcript
    until(lambda: not transcript.turns[-1].outcome.visibleRegion().isEmpty())

    press(transcript, "Show earlier questions")
    assert [turn.question for turn in transcript.turns] == [f"Question {n}?" for n in range(TURNS_AT_ONCE + 3)]


def test_forgetting_a_document_takes_its_answers_off_the_screen(stocked):
    ask(stocked, RENT)
    click(stocked.desk.ask.transcript.turns[0].outcome.cards[0])
    ask(stocked, "Who designed the Petrel turbine?")
    library = stocked.desk.workspace.engine.library

    library.forget([library.named("lease.md").id])
    settle(stocked.desk.workspace)

    text = shown_text(stocked)
    assert RENT in text and WITHDRAWN in text and "Adeyemi" in text
    assert "2,400" not in text and "lease.md" not in text
    assert not stocked.desk.shows_source


def test_a_note_is_asked_and_forgotten_from_the_conversation(window):
    ask(window, "/remember The spare key is kept by Odile Brasseur.")
    note = ask(window, "Who keeps the spare key?").cards[0].citation.document
    ask(window, f"/forget {note.split()[-1]}")
    press(dialog(window), "Go ahead")
    until(lambda: "Erased" in window.toast.text.text())
    settle(window.desk.workspace)
    assert "Brasseur" not in shown_text(window)


def test_slash_commands_complete_and_run(stocked):
    edit = stocked.desk.ask.composer.edit
    QTest.keyClicks(edit, "/doc")
    until(edit.popup.isVisible)
    QTest.keyClick(edit.popup, Qt.Key.Key_Tab)
    assert edit.text() == "/documents "
    QTest.keyClick(edit, Qt.Key.Key_Return)
    settle(stocked.desk.workspace)
    assert "lease.md" in shown_text(stocked.desk.ask.transcript)

    QTest.keyClick(edit, Qt.Key.Key_Up)
    assert edit.text() == "/documents"
    assert "no command /nonsense" in shown_text(ask(stocked, "/nonsense"))
    ask(stocked, "/debug on")
    assert ask(stocked, RENT).why_panel.isVisible()
    ask(stocked, "/scope Acme")
    assert stocked.desk.sidebar.scopes.box.currentText() == "Acme"


def test_an_empty_question_does_nothing_and_an_endless_one_is_explained(stocked):
    assert ask(stocked, "   ") is None
    assert "question" in shown_text(ask(stocked, "word " * 6000)).lower()
    assert stocked.width() == 1280
