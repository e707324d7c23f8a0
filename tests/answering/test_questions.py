from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hillock_desktop.answering import figures
from hillock_desktop.domain.documents import Document
from hillock_desktop.domain.numbers import SPELLINGS, in_digits
from hillock_desktop.domain.questions import Wants, parse
from hillock_desktop.retrieval.routing import Catalogue


@pytest.mark.parametrize(
    ("text", "wants"),
    [
        ("May the tenant keep a dog?", Wants.YES_NO),
        ("Under the lease, can I paint the walls?", Wants.YES_NO),
        ("My boiler broke. Does the landlord have to fix it?", Wants.YES_NO),
        ("Is rent paid monthly or yearly?", Wants.THING),
        ("Can you tell me when is rent due?", Wants.DATE),
        ("How many days of notice do I give?", Wants.DURATION),
        ("If I leave early, how much do I owe?", Wants.NUMBER),
        ("Who signs?", Wants.PERSON),
        ("Why did it trip?", Wants.REASON),
    ],
)
def test_what_a_question_wants(text, wants):
    assert parse(text).wants is wants


@given(st.text(min_size=1, max_size=80))
def test_any_text_parses_and_routes(text):
    question = parse(text)
    assert question.ask in question.text
    route = CATALOGUE.route(text)
    assert route is None or route.name in text


@given(st.integers(1, 99))
def test_every_spelling_of_a_number_reads_back(number):
    assert {in_digits(spelling) for spelling in SPELLINGS[str(number)]} == {str(number)}


@given(st.decimals(-(10**9), 10**9, places=2), st.sampled_from(["", "$", "€"]), st.sampled_from(list(figures.SCALES)))
def test_a_figure_reads_back(amount, currency, scale):
    figure = figures.Figure(amount, currency, scale)
    assert figures.read(str(figure)) == figure


def test_parentheses_are_negative_and_a_price_takes_no_scale():
    loss = figures.read("($1,204)")
    assert figures.scaled(loss, "(Dollars in millions)", "Net loss").value == Decimal(-1_204_000_000)
    assert figures.scaled(loss, "(Dollars in millions)", "Loss per share") is None


CATALOGUE = Catalogue(
    [
        Document(1, "scan0042.pdf", "Mutual Non-Disclosure Agreement"),
        Document(2, "form-p45.pdf", "Form P-45"),
        Document(3, "kiln_supply.docx", "Kiln Supply Agreement"),
        Document(4, "Kiln.md", "Kiln"),
    ]
)


@pytest.mark.parametrize(
    ("question", "documents", "rest"),
    [
        ("Who pays under the NDA?", {1}, "Who pays?"),
        ("p45 deadline", {2}, "deadline"),
        ("In the supply contract, who insures the goods?", {3}, "who insures the goods?"),
        ("When does the agreement end?", {1, 3}, "When does the agreement end?"),
        ("What is the fee in scan0042.pdf?", {1}, "What is the fee?"),
        ("Which form do I send?", None, None),
        ("How hot is the kiln?", None, None),
    ],
)
def test_routing(question, documents, rest):
    route = CATALOGUE.route(question)
    assert (route and route.documents, route and route.rest) == (documents, rest)
