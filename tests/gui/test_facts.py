import csv
import json

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu

from hillock_desktop.domain.facts import Fact, Qualifier
from hillock_desktop.gui.facts.page import FactsPage
from hillock_desktop.gui.facts.wording import notes, statement
from hillock_desktop.store import facts
from tests.gui.driving import click, click_row, dialog, pick_path, press, settle, shown_text, until

DOCUMENTS = {
    "people.md": "Mirela Okonjo was born in Tartu. Mirela Okonjo founded Quillon Optics.",
    "deals.md": "Quillon Optics acquired Farrow Glass. Farrow Glass is based in Leeds.",
}


@pytest.fixture
def page(engine, tmp_path, workspace, qtbot):
    for name, text in DOCUMENTS.items():
        (tmp_path / name).write_text(text)
    engine.library.ingest([tmp_path / name for name in DOCUMENTS])
    page = FactsPage(workspace)
    qtbot.addWidget(page)
    page.resize(1000, 640)
    page.show()
    settle(workspace)
    return page


def cells(page, column):
    settle(page.workspace)
    return [page.model.index(number, column).data() for number in range(page.model.rowCount())]


def select(page, value):
    click_row(page.table, cells(page, 2).index(value))
    settle(page.workspace)


def trigger(page, text):
    menus = page.findChildren(QMenu)
    for menu in menus:
        menu.aboutToShow.emit()
    next(action for menu in menus for action in menu.actions() if action.text().startswith(text)).trigger()
    settle(page.workspace)


def test_sort_and_filter(page):
    titles, objects = page.table.horizontalHeader(), cells(page, 2)
    for descending in (False, True):
        QTest.mouseClick(titles.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(titles.sectionPosition(2) + 30, 9))
        assert cells(page, 2) == sorted(objects, reverse=descending)
    QTest.keyClicks(page.search, "tartu")
    until(lambda: cells(page, 2) == ["Tartu"], 20)
    QTest.keyClicks(page.search, "zz")
    until(lambda: "No facts match" in shown_text(page), 20)


def test_a_row_shows_its_sentence_and_opens_its_source(page, qtbot):
    select(page, "Leeds")
    assert "Farrow Glass is based in Leeds." in shown_text(page.details)
    with qtbot.waitSignal(page.workspace.open_citation) as opened:
        QTest.keyClick(page.table, Qt.Key.Key_Return)
    assert opened.args[0].document == "deals.md"


def test_a_rejected_fact_stops_answering_until_that_is_undone(page, engine):
    select(page, "Tartu")
    press(page, "Reject")
    assert "Tartu" not in cells(page, 2)
    assert not engine.ask("Where was Mirela Okonjo born?").has_answer
    trigger(page, "Show rejected")
    assert "rejected" in cells(page, 3)
    trigger(page, "Edits")
    press(dialog(page), "Undo")
    assert "rejected" not in cells(page, 3)
    assert engine.ask("Where was Mirela Okonjo born?").answer == "Tartu"


def test_a_correction_is_checked_and_then_answers(page, engine):
    select(page, "Tartu")
    press(page, "Correct")
    form = dialog(page)
    form.fields[2].clear()
    click(form.ok)
    settle(page.workspace)
    assert "Fill in all three" in form.error.text()
    form.fields[2].setText("Oulu")
    click(form.ok)
    assert "Oulu" in cells(page, 2)
    assert engine.ask("Where was Mirela Okonjo born?").answer == "Oulu"


def test_merge_and_split(page, engine):
    select(page, "Leeds")
    trigger(page, "Merge “Leeds”")
    form = dialog(page)
    form.search.setText("Tartu")
    settle(page.workspace)
    click(form.ok)
    settle(page.workspace)
    assert engine.graph.inspect("Leeds", page.view).entity.id == engine.graph.inspect("Tartu", page.view).entity.id

    select(page, "Farrow Glass")
    trigger(page, "Split “Quillon")
    form = dialog(page)
    form.list.item(0).setCheckState(Qt.CheckState.Checked)
    click(form.ok)
    settle(page.workspace)
    assert len(engine.graph.find("Quillon Optics", page.view)) == 2


def test_exports_hold_what_the_filter_shows(page, tmp_path):
    page.search.setText("Leeds")
    for kind in ("CSV", "JSON"):
        trigger(page, f"Export as {kind}")
        pick_path(page, tmp_path / f"facts.{kind.lower()}")
        settle(page.workspace)
    assert [row["object"] for row in csv.DictReader((tmp_path / "facts.csv").read_text("utf-8-sig").splitlines())] == [
        "Leeds"
    ]
    assert [fact["object"] for fact in json.loads((tmp_path / "facts.json").read_text())] == ["Leeds"]


def test_rows_far_down_arrive_when_scrolled_to_and_markup_stays_text(page, engine):
    select(page, "Leeds")
    known = page.fact
    more = [Fact(f"<b>{n}</b>", "is", "x", known.subject_id, sentence_id=known.sentence_id) for n in range(1000)]
    with engine.vault.write() as db:
        facts.insert(db, known.document_id, more)
    settle(page.workspace)
    assert page.fact == known
    page.table.scrollToBottom()
    last = page.model.index(page.model.rowCount() - 1, 0)
    assert until(last.data, 20) == "<b>999</b>"
    assert "&lt;b&gt;" in last.data(Qt.ItemDataRole.ToolTipRole)


def test_a_negation_is_part_of_the_predicate():
    fact = Fact("Tenant", "may keep", "pets", qualifiers=Qualifier.NEGATED | Qualifier.HEDGED | Qualifier.CONDITIONAL)
    assert (statement(fact), notes(fact)) == ("Tenant · may not keep · pets", "conditional")
