import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hillock_desktop.answering.pipeline import Answerer
from hillock_desktop.domain.documents import Stage, View
from hillock_desktop.domain.facts import FactQuery
from hillock_desktop.domain.replies import REFUSAL, Status

FOUNDER = "Where was the founder of Tidewell Sensors born?"


def stages(reply):
    return [step.name for step in reply.trace]


def test_a_chain_cites_each_hop_in_order_and_runs_no_model(library):
    reply = library.ask(FOUNDER)
    assert reply.answer == "Salta"
    assert [citation.document for citation in reply.citations] == ["news-2022.txt", "people.txt"]
    assert all(citation.role for citation in reply.citations)
    assert stages(reply) == ["names", "path vectors"]
    names = library.graph.read(View()).entities(reply.entities)
    assert [entity.name for entity in names.values()] == ["Tidewell Sensors", "Rafael Quiroga", "Salta"]


def test_a_pronoun_cites_the_sentence_with_the_name(library):
    quotes = [citation.quote for citation in library.ask("Who founded Brightwater Turbines?").citations]
    assert quotes[0].startswith("She established")
    assert quotes[1].startswith("Ingrid Halloran")


def test_a_refusal_names_the_missing_link(library):
    reply = library.ask("When did the founder of Tidewell Sensors die?")
    assert reply.text == REFUSAL
    assert "founded by Rafael Quiroga" in reply.reason
    assert "When did Rafael Quiroga die?" in reply.reason


def test_a_count_says_what_it_counts(library):
    reply = library.ask("How many companies did Brightwater Turbines acquire?")
    assert reply.text.startswith("The documents name 3")
    assert len({citation.document for citation in reply.citations}) == 3


def test_a_conflict_marks_each_side(library):
    reply = library.ask("Where was Morag Tennant born?")
    assert reply.status is Status.CONFLICT
    assert {citation.role for citation in reply.citations} == {"Perth", "Inverness"}


def test_a_shared_name_offers_questions_that_have_answers(library):
    reply = library.ask("Which depot does Anna manage?")
    assert reply.status is Status.AMBIGUOUS
    assert {library.ask(choice).answer.split()[0] for choice in reply.choices} == {"Gdansk", "Umea"}


def test_a_pronoun_without_a_conversation_is_not_guessed(library):
    assert library.ask("Where was he born?").status is Status.AMBIGUOUS


def test_a_list_keeps_names_apart_that_share_words(engine, add):
    add(one="Kite Labs acquired Wren Systems.", two="Kite Labs acquired Wren Systems Europe.")
    assert engine.ask("Which companies did Kite Labs acquire?").answer == "Wren Systems and Wren Systems Europe"


def test_what_is_only_weighed_believed_or_foreseen_does_not_answer(engine, add):
    add(
        move="We considered moving the warehouse to Leeds but decided against it.",
        server="Jo thinks the server password might be tulip.",
        site="If the bid wins, Carl will become site manager.",
        fee="If payment is late, the late fee will be 5%.",
    )
    for question in ("Where did the warehouse move to?", "What is the server password?", "Who is the site manager?"):
        assert not engine.ask(question).has_answer, question
    assert engine.ask("What is the late fee?").answer == "5%"


def test_a_misspelt_name_shows_how_it_was_read(library):
    assert library.ask("Where was Rafael Quirogga born?").read_as == "Where was Rafael Quiroga born?"


def test_without_the_graph_the_reader_takes_the_hops(library, monkeypatch):
    monkeypatch.setenv("HILLOCK_GRAPH", "off")
    reply = Answerer(library.vault, library.models, library.vectors).answer(FOUNDER, View())
    assert reply.answer == "Salta"
    assert sum(stage.startswith("reader") for stage in stages(reply)) == 2


def test_a_chain_stays_inside_the_view(engine, add):
    add(firm="Kite Labs was founded by Oona Brandt.")
    add(person="Oona Brandt was born in Turku.", scope="client")
    question = "Where was the founder of Kite Labs born?"
    assert engine.ask(question, View(frozenset(["client"]))).answer == "Turku"
    outside = engine.ask(question)
    assert not outside.has_answer
    assert "Turku" not in str(outside.to_json())


def test_a_chain_follows_the_users_edits(engine, add):
    add(firm="Kite Labs was founded by Oona Brandt.", person="Oona Brandt was born in Turku.")
    question = "Where was the founder of Kite Labs born?"
    [row] = engine.graph.facts(View(), FactQuery(predicate="born in"))[1]
    edit = engine.graph.correct(row.fact.id, "Oona Brandt", "born in", "Vaasa")
    corrected = engine.ask(question)
    assert (corrected.answer, "corrected" in corrected.text) == ("Vaasa", True)
    engine.graph.undo(edit)
    engine.graph.reject(row.fact.id)
    assert not engine.ask(question).has_answer


def test_a_fact_does_not_hide_a_document_whose_facts_are_still_to_come(engine, add):
    add(old="Kite Labs was founded in 2011.")
    add(new="Kite Labs was founded in 2013.", until=Stage.TEXT)
    reply = engine.ask("When was Kite Labs founded?")
    assert reply.status is Status.CONFLICT
    assert "2011" in reply.text
    assert "2013" in reply.text


def test_a_coarser_value_is_no_conflict(engine, add):
    add(one="Oona Brandt was born on 2 May 1970 in Turku.", two="Oona Brandt was born in Finland in 1970.")
    assert engine.ask("When was Oona Brandt born?").answer == "2 May 1970"
    assert engine.ask("Where was Oona Brandt born?").answer == "Turku"


@pytest.mark.parametrize(
    ("first", "second", "question"),
    [
        ("Oona Brandt was born in 1970.", "Ivo Marek was born in May 1970.", "Who is older, Oona Brandt or Ivo Marek?"),
        (
            "The Kite drone costs $400.",
            "The Wren drone costs €380.",
            "Which is cheaper, the Kite drone or the Wren drone?",
        ),
    ],
)
def test_values_that_cannot_be_ordered_are_refused(engine, add, first, second, question):
    add(one=first, two=second)
    assert not engine.ask(question).has_answer


def test_a_free_question_is_read_from_two_joined_documents(engine, add):
    add(
        festival="The Lantern Festival of 1998 was opened by the cellist Oona Brandt.",
        cellist="Oona Brandt is a cellist from Turku. Oona Brandt plays an instrument that was built in Cremona.",
        other="Ivo Marek plays an instrument that was built in Prague.",
    )
    reply = engine.ask("The Lantern Festival of 1998 was opened by a cellist whose instrument was built in what city?")
    assert reply.answer == "Cremona"
    assert {citation.document for citation in reply.citations} == {"festival.txt", "cellist.txt"}


_PIECES = """who what which where when how many is was are did does do the a of 's and or , both same than older
more first founder father born in by that has whose list Anna Claes Kestrel_Pumps Ingrid_Halloran
RX-210 1998 {} {0} §0 ( ) ?"""


@settings(max_examples=400)
@given(st.lists(st.sampled_from(_PIECES.split()), min_size=1, max_size=12))
def test_any_jumble_of_words_can_be_parsed(suite, pieces):
    from hillock_desktop.answering.reasoning.comparing import comparison
    from hillock_desktop.answering.reasoning.focus import focus
    from hillock_desktop.answering.reasoning.grammar import Grammar
    from hillock_desktop.answering.reasoning.skeleton import fold

    question = " ".join(pieces).replace("_", " ")
    skeleton = fold(question, suite("engineering")[0].graph.read(View()).named_in(question))
    grammar = Grammar(skeleton)
    comparison(skeleton, grammar), focus(skeleton), grammar.description()
    if term := grammar.whole():
        assert term.name in skeleton.names
        assert all("{}" in link.question for link in term.links)
