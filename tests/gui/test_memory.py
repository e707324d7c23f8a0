from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolButton

from hillock_desktop.domain.documents import View
from hillock_desktop.gui.memory.cards import PAGE_LENGTH, MemoryCard
from tests.gui.driving import click, dialog, enter, press, settle, shown_text, until

OUTAGE = "The site went down on 3 March 2024 because the <b>disk</b> filled up."


def choose(root, button_name, *titles):
    (button,) = [
        one for one in root.findChildren(QToolButton) if one.isVisible() and one.accessibleName() == button_name
    ]
    menu = button.menu()
    menu.aboutToShow.emit()
    for title in titles:
        action = next(one for one in menu.actions() if one.text() == title)
        menu = action.menu()
    action.trigger()


def shows(page, text):
    return until(lambda: text in shown_text(page))


def test_writing_linking_revising_and_forgetting(window, engine):
    page, workspace = window.desk.show_page("Notes"), window.desk.workspace
    shows(page, "No notes yet")
    page.editor.text.setPlainText(OUTAGE)
    page.editor.when.setText("whenever")
    press(page, "Remember")
    shows(page, "is not a date")
    page.editor.when.clear()
    page.editor.text.setFocus()
    QTest.keyClick(page.editor.text, Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
    shows(page.cards, OUTAGE)

    QTest.keyClicks(page.editor.text, "Acme wants a refund for the site going down.")
    shows(page.editor, OUTAGE)
    choose(page, "Link the note to n1", "Caused by this")
    press(page, "Remember")
    shows(page.cards, "caused by n1")
    choose(page, "More for n1", "Causes and effects")
    shows(page.cards, "Effect of n1")

    page.editor.text.setPlainText("A draft that must not be lost.")
    press(page, "Revise n2")
    page.editor.text.setPlainText("Acme wants half of its fee back.")
    press(page.editor, "Revise")
    shows(page.cards, "half of its fee")
    assert page.editor.text.toPlainText() == "A draft that must not be lost."
    choose(page, "More for n2", "History")
    assert "Acme wants a refund" in shown_text(dialog(window))
    press(dialog(window), "Close")

    choose(page, "More for n2", "Forget…")
    press(dialog(window), "Forget")
    until(lambda: "half of its fee" not in shown_text(page))
    settle(workspace)
    assert [note.text for note in engine.memory.notes(View())] == [OUTAGE]


def test_a_scope_keeps_its_notes_and_its_draft(window, engine):
    engine.memory.remember("Acme pays by cheque.", "acme")
    page, workspace = window.desk.show_page("Notes"), window.desk.workspace
    workspace.set_scope("acme")
    click(page.prime)
    shows(page, "Recent")
    page.editor.text.setPlainText("Acme pays by card now.")
    shows(page.editor, "cheque")
    workspace.set_scope("birch")
    assert "Acme" not in shown_text(page) + page.editor.text.toPlainText()
    workspace.set_scope("acme")
    assert page.editor.text.toPlainText() == "Acme pays by card now."
    settle(workspace)
    choose(page, "More", "Forget this scope…")
    assert "1 item of scope acme" in shown_text(dialog(window))
    press(dialog(window), "Forget")
    until(lambda: not engine.memory.notes(View(all_scopes=True)))


def test_the_timeline_orders_filters_pages_and_opens(window, engine, qtbot):
    for year in range(1990, 1991 + PAGE_LENGTH):
        engine.memory.remember(f"The club held its regatta in {year}.")
    engine.memory.remember(OUTAGE)
    page = window.desk.show_page("Timeline")
    shows(page, OUTAGE)
    years = [memory.happened.start.year for memory, _ in page.cards.items]
    assert years == sorted(years, reverse=True)
    assert len(years) == PAGE_LENGTH
    page.cards.more.click()
    shows(page, "in 1990")
    enter(page.search, "March 2024")
    until(lambda: len(page.cards.items) == 1)
    with qtbot.waitSignal(window.desk.workspace.open_citation, timeout=60_000) as opened:
        click(until(lambda: next((card for card in page.findChildren(MemoryCard) if card.isVisible()), None)))
    assert opened.args[0].quote == OUTAGE


def test_reviewing_a_contradiction_and_undoing_it(window, engine):
    for text in ("The clinic is open on Saturdays.", "The clinic is closed on Saturdays."):
        engine.memory.remember(text)
    for name in ("Lena", "Viktor", "Sam"):
        engine.memory.remember(f"{name} complained about the battery life.")
    page = window.desk.show_page("Review")
    press(page, "Reflect now")
    shows(page, "Lena, Viktor and Sam")
    assert "Derived" in shown_text(page)
    press(page, "Keep the later")
    until(lambda: "These disagree" not in shown_text(page))
    assert [one.memory.text for one in engine.memory.recall("clinic", View())] == ["The clinic is closed on Saturdays."]
    press(page, "Undo")
    shows(page, "These disagree")
