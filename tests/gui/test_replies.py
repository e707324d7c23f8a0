"""How each shape of reply is laid out."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtTest import QTest

from hillock_desktop.domain.blocks import Mark
from hillock_desktop.domain.replies import Citation, Reply, Status
from hillock_desktop.gui.ask.reply import ReplyView, headline
from hillock_desktop.gui.kit.cards import marked
from tests.gui.driving import click, shown_text, until

QUOTE = Citation("a.pdf", 3, "2 Terms", "Notice is 30 days.", 1, (1,))


@pytest.fixture
def show(qtbot, workspace):
    def show_(reply):
        view = ReplyView(workspace, reply)
        qtbot.addWidget(view)
        view.resize(640, 500)
        view.show()
        until(view.isVisible)
        return view

    return show_


@pytest.mark.parametrize(
    ("text", "answer", "shown"),
    [
        ("Notice is 30 days.", "30 days", "30 days"),
        ("Yes. Notice is 30 days.", "yes", "Yes"),
        ("Notice is 30 days. That is the longer.", "30 days", "Notice is 30 days. That is the longer."),
    ],
)
def test_the_headline_drops_only_what_the_quotes_repeat(text, answer, shown):
    assert headline(Reply(Status.ANSWERED, text, answer, citations=(QUOTE,))) == shown


def test_a_chain_numbers_its_hops(show):
    hops = replace(QUOTE, role="founder: Ines"), replace(QUOTE, role="header"), replace(QUOTE, role="born in: Tartu")
    lines = shown_text(show(Reply(Status.ANSWERED, "Tartu", "Tartu", citations=hops))).splitlines()
    assert lines[lines.index("founder: Ines") - 1] == "1"
    assert lines[lines.index("born in: Tartu") - 1] == "2"
    assert "3" not in lines


def test_a_conflict_puts_its_sides_next_to_each_other(show):
    sides = replace(QUOTE, role="30 days"), replace(QUOTE, document="b.pdf", role="60 days")
    view = show(Reply(Status.CONFLICT, "The sources disagree.", "30 days; 60 days", citations=sides))
    left, right = (card.mapTo(view, QPoint()) for card in view.cards)
    assert left.y() == right.y() and left.x() < right.x()
    assert {"30 days", "60 days", "SOURCES DISAGREE"} <= set(shown_text(view).splitlines())


def test_an_ambiguous_name_offers_its_readings(show, workspace):
    asked = []
    workspace.ask.connect(asked.append)
    view = show(Reply(Status.AMBIGUOUS, "Which Kim?", choices=("Who is Kim Ito?", "Who is Kim Roy?")))
    click(view.offers[1])
    QTest.keyClick(view.offers[0], Qt.Key.Key_Return)
    assert asked == ["Who is Kim Roy?", "Who is Kim Ito?"]


def test_a_citation_says_that_it_was_read_by_ocr(show):
    view = show(Reply(Status.ANSWERED, "30 days", "30 days", citations=(replace(QUOTE, marks=Mark.OCR),)))
    assert "read by OCR" in shown_text(view)


@given(st.lists(st.text('ab<>&"', min_size=1, max_size=9), min_size=1, max_size=300), st.data())
def test_a_shortened_quote_keeps_the_answering_words_and_invents_none(qapp, words, data):
    text = " ".join(words)
    chosen = data.draw(st.integers(0, len(words) - 1))
    start = sum(len(word) + 1 for word in words[:chosen])
    markup = marked(text, (start, start + len(words[chosen])), 200)
    shown = QTextDocumentFragment.fromHtml(markup).toPlainText().strip("… ")
    assert shown in text and words[chosen] in shown and len(shown) <= 200
