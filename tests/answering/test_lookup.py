import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hillock_desktop.answering import lookup
from hillock_desktop.domain.documents import Stage
from hillock_desktop.domain.errors import BadRequest, LimitExceeded
from hillock_desktop.domain.replies import REFUSAL, Status
from hillock_desktop.engine.engine import Engine

DOCUMENTS = {
    "mooring-lease.md": """# Mooring Lease

## 1. Rent

The berth holder pays a rent of 310 euros each month. The deposit is 900 euros.

## 2. Use

The berth holder must not live aboard the boat. The berth holder may keep a dinghy at the berth,
provided that it is tied up.

## 3. Termination

Either party may end this lease with 45 days of written notice. However, no notice may be given in July or August.

## 4. Repairs

The harbour repairs the pontoon, except as stated in Section 5.

## 5. Storms

Storm damage to cleats is paid for by the berth holder.

## 6. Papers

The berth holder must show the following documents:

- a certificate of insurance
- proof of ownership
- a gas safety record
""",
    "hosting-agreement.md": """# Hosting Agreement

Capitalized terms have the meanings given on the Order Sheet.

The Applicable Law governs this agreement. The customer pays a setup fee of 120 euros.
""",
    "results.md": """# Tern Ferries Ltd Annual Report

We carried 412,000 passengers during the year. Our shareholders met in Kirkwall. Article XIV was adopted on 9 May 1998.

## Results

(Dollars in millions, except per share data)

| | 2031 | 2030 |
|---|---|---|
| Revenue | 250 | 200 |
| Fuel costs | 61 | 58 |
| Net income | (12) | 9 |
| Dividend per share | 0.40 | 0.55 |
""",
}


@pytest.fixture(scope="module")
def office(tmp_path_factory, models):
    folder = tmp_path_factory.mktemp("office")
    for name, text in DOCUMENTS.items():
        (folder / name).write_text(text, encoding="utf-8")
    with Engine(tmp_path_factory.mktemp("vault") / "office.hillock", models=models) as engine:
        engine.library.ingest([folder])
        yield engine


@pytest.mark.parametrize(
    ("question", "parts"),
    [
        ("How much is the deposit?", ["900 euros"]),
        ("mooring lease monthly rent", ["310 euros"]),
        ("I want to give up my berth. How much notice is needed?", ["45 days"]),
        ("Where did the sharholders meet?", ["Kirkwall"]),
        ("When was the 14th article adopted?", ["9 May 1998"]),
        ("How many passengers did Tern Ferries carry?", ["412,000"]),
        ("What was revenue in 2030?", ["$200 million"]),
        ("What was net income in 2031?", ["-$12 million"]),
        ("How much did revenue grow from 2030 to 2031?", ["up $50 million"]),
        ("By what percentage did revenue increase between 2030 and 2031?", ["25.0%"]),
        ("How much is the deposit, and where did the shareholders meet?", ["900 euros", "Kirkwall"]),
        ("What does the lease say about termination?", ["45 days"]),
    ],
)
def test_answers(office, question, parts):
    reply = office.ask(question)
    assert reply.status is Status.ANSWERED, reply.reason
    assert all(part in reply.answer for part in parts), reply.answer


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("What was revenue in 2027?", ""),
        ("How many passengers did Puffin Lines carry?", "Puffin"),
        ("How much is the deposit under the hosting agreement?", ""),
        ("Which country's law governs the hosting agreement?", ""),
        ("Does the harbour offer showers?", ""),
        ("Who composed the Brandenburg concertos?", ""),
        ("What does the lease say about asbestos?", "asbestos"),
    ],
)
def test_refusals(office, question, reason):
    reply = office.ask(question)
    assert (reply.status, reply.text, reply.answer, reply.citations) == (Status.REFUSED, REFUSAL, None, ())
    assert reply.reason and reason in reply.reason


def test_an_answer_from_a_list_gives_the_whole_list(office, monkeypatch):
    monkeypatch.setattr(lookup, "THRESHOLD", 0.5)  # the reader divides its confidence among the items
    reply = office.ask("What documents must the berth holder show?")
    assert reply.answer == "a certificate of insurance; proof of ownership; a gas safety record"


def test_a_placeholder_is_no_answer_and_the_reason_says_where_the_value_is(office):
    assert "Order Sheet" in office.ask("What law governs the hosting agreement?").reason


def test_yes_keeps_its_condition_and_no_has_evidence(office):
    yes, no = (
        office.ask("May the berth holder keep a dinghy?"),
        office.ask("May the berth holder live aboard the boat?"),
    )
    assert (yes.answer, no.answer) == ("yes", "no")
    assert "provided that it is tied up" in yes.text
    assert "must not live aboard" in no.citations[0].quote


def test_a_cell_cites_its_header_and_scale_and_a_price_takes_none(office):
    assert {"header", "scale"} <= {citation.role for citation in office.ask("What were fuel costs in 2031?").citations}
    assert office.ask("What was the dividend per share in 2030?").answer == "0.55"


def test_exceptions_and_cross_references_are_quoted_with_the_rule(office):
    assert "July or August" in office.ask("How much notice is needed to end the lease?").text
    assert any("Storm damage" in citation.quote for citation in office.ask("Who repairs the pontoon?").citations)


def test_a_summary_quotes_only_the_document_meant(office):
    summary = office.ask("Summarise the lease")
    assert len(summary.citations) > 2
    assert all(
        c.document == "mooring-lease.md" and c.quote in " ".join(DOCUMENTS[c.document].split())
        for c in summary.citations
    )
    assert office.ask("Summarise this document").status is Status.AMBIGUOUS


def test_each_document_gets_its_own_reply(office):
    replies = {document.name: reply.answer for document, reply in office.ask_each("How much is the deposit?")}
    assert replies == {"mooring-lease.md": "900 euros", "hosting-agreement.md": None, "results.md": None}


def test_an_empty_or_endless_question_is_an_error(office):
    with pytest.raises(BadRequest):
        office.ask(" \n")
    with pytest.raises(LimitExceeded):
        office.ask("why " * 1000)


PIECES = ['"', "*", "NEAR(", ")", "AND", "or", "-", "^", ":", "deposit", "lease", "2030", "?", "\0", "é", "what", "is"]


@settings(max_examples=40)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=7))
def test_search_syntax_is_only_text_and_every_answer_has_evidence(office, pieces):
    reply = office.ask(" ".join([*pieces, "?"]))
    assert bool(reply.citations) == reply.has_answer


def test_a_pdf_is_answered_from_the_command_line_before_it_has_vectors(hillock, make_pdf, tmp_path):
    path = make_pdf("The harbour opened long ago.", "The crane lifts 14 tonnes. It was built in Gdansk.")
    assert hillock("ingest", path, "--until", "text")[0] == 0
    batch = tmp_path / "questions.txt"
    batch.write_text("How many tonnes does the crane lift?\r\n\r\nWho painted the Night Watch?\r\n", encoding="utf-16")
    status, output, _ = hillock("ask", "--json", "--batch", batch)
    replies = [json.loads(line) for line in output.splitlines()]
    assert (status, [reply["status"] for reply in replies]) == (0, ["answered", "refused", "refused"])
    assert replies[0]["citations"][0] | {"section": None} == {
        "document": "document.pdf",
        "page": 2,
        "section": None,
        "quote": "The crane lifts 14 tonnes.",
    }
    assert "document.pdf, page 2" in hillock("ask", "How many tonnes does the crane lift?")[1]


@pytest.mark.parametrize(
    ("texts", "question", "status"),
    [
        (["The lift was inspected by Orrin Ltd on 2 May 2025."], "Who installed the lift?", Status.REFUSED),
        (["The lift was built by Orrin Ltd in 2025."], "Who constructed the lift?", Status.ANSWERED),
        (["Check whether the depot opens at 7 am."], "When does the depot open?", Status.REFUSED),
        (["The old gate code was 4417."], "What is the gate code?", Status.REFUSED),
        (["Ines Varga was born in Graz."], "When was Ines Varga born?", Status.REFUSED),
        (["Give a first dose of 40 mg of lorazetine."], "What is the first dose of furosemide?", Status.REFUSED),
        (["Sales increased by $40,000 in 2024."], "How much were sales in 2024?", Status.REFUSED),
        (["The depot opens at 7 am.", "The depot opens at 8 am."], "When does the depot open?", Status.CONFLICT),
        (
            ["The spare key is in the shed.", "The spare key is at reception."],
            "Where is the spare key?",
            Status.CONFLICT,
        ),
    ],
)
def test_near_misses_need_no_facts_to_be_caught(engine, tmp_path, texts, question, status):
    paths = [tmp_path / f"{number}.txt" for number in range(len(texts))]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text, encoding="utf-8")
    engine.library.ingest(paths, until=Stage.VECTORS)
    assert engine.ask(question).status is status
