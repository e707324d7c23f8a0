import pytest

from hillock_desktop.answering.conversation.reservoir import DECAY, Reservoir, Topic
from hillock_desktop.domain.documents import View


def talk(engine, *questions, view=None):
    session = engine.session(view)
    return [engine.ask(question, view, session) for question in questions][-1]


@pytest.mark.parametrize(
    ("turns", "read_as"),
    [
        (["Who founded Brightwater Turbines?", "And when was she born?"], "When was Ingrid Halloran born?"),
        (["Who is Ingrid Halloran?", "Who is her husband?"], "Who is Ingrid Halloran's husband?"),
        (["Who trained Ingrid Halloran?", "When was she born?"], "When was Ingrid Halloran born?"),
        (["Who trained Ingrid Halloran?", "Where did he die?"], "Where did Osei Mensah die?"),
        (["Where is Kestrel Pumps based?", "Who owns it?"], "Who owns Kestrel Pumps?"),
        (["Who sued Kestrel Pumps?", "Who supplies that company?"], "Who supplies Halden Marine?"),
        (["Where was Pieter Claes born?", "When?"], "When was Pieter Claes born?"),
        (["Where was Pieter Claes born?", "What about Rafael Quiroga?"], "Where was Rafael Quiroga born?"),
        (["Who is Emeka Obi?", "Who is Pieter Claes?", "Where was Claes born?"], "Where was Pieter Claes born?"),
        (["Which depot does Anna manage?", "Lindgren"], "Which depot does Anna Lindgren manage?"),
        (["What did Brightwater Turbines buy in 2015?", "And in 2020?"], "What did Brightwater Turbines buy in 2020?"),
        (
            ["Who is Ingrid Halloran?", "Who owns Kestrel Pumps?", "When was she born?"],
            "When was Ingrid Halloran born?",
        ),
    ],
)
def test_a_follow_up_is_read_as_a_whole_question(library, turns, read_as):
    reply = talk(library, *turns)
    assert reply.read_as == read_as
    assert reply.has_answer
    assert reply.answer == library.ask(read_as).answer


@pytest.mark.parametrize(
    "question",
    [
        "Where was Osei Mensah when he died?",
        "Is it safe to open the door?",
        "What does Norvane Group say of its foundry?",
    ],
)
def test_a_pronoun_that_needs_no_history_is_left_alone(library, question):
    assert talk(library, "Who founded Tidewell Sensors?", question).read_as is None


def test_a_pronoun_does_not_reach_past_a_stranger(library):
    reply = talk(library, "Where was Rafael Quiroga born?", "Where was Hugo Ortega born?", "Where did he study?")
    assert (reply.read_as, reply.has_answer) == ("Where did Hugo Ortega study?", False)


def test_a_saved_conversation_can_be_taken_up(library):
    question, session = "Who founded Tidewell Sensors?", library.session()
    session.replay([(question, library.ask(question))])
    assert library.ask("Where was he born?", None, session).answer == "Salta"


def test_suggestions_are_new_and_have_answers(library):
    reply = talk(library, "Who founded Tidewell Sensors?")
    assert "Where was Rafael Quiroga born?" in reply.suggestions
    assert "What did Rafael Quiroga found?" not in reply.suggestions
    assert all(library.ask(question).has_answer for question in reply.suggestions)


def test_a_name_leaves_the_conversation_with_its_document_or_its_scope(engine, add):
    add(firm="Kite Labs was founded by Oona Brandt. Oona Brandt was born in Turku.", scope="client")
    client = View(frozenset(["client"]))
    moved, erased = engine.session(client), engine.session(client)
    for session in (moved, erased):
        engine.ask("Who founded Kite Labs?", client, session)
        assert engine.ask("Where was she born?", client, session).answer == "Turku"
    assert engine.ask("Where was she born?", View(), moved).read_as is None
    engine.library.forget([document.id for document in engine.library.documents()])
    for follow_up in ("Where was she born?", "When?", "And in 2020?"):
        assert "Oona" not in str(engine.ask(follow_up, client, erased).to_json())


def test_only_answered_turns_of_a_conversation_strengthen_synapses(engine, add):
    add(firm="Kite Labs was founded by Oona Brandt.")

    def weights():
        engine.asking.wait()
        return [synapse.weight for synapse in engine.graph.synapses(View())]

    engine.ask("Who founded Kite Labs?")
    talk(engine, "Where was the founder of Kite Labs born?")
    assert weights() == []
    talk(engine, "Who founded Kite Labs?", "Who founded Kite Labs?")
    assert weights() == [pytest.approx(0.15 + 0.15 * 0.85)]


def test_synapses_order_the_choices(engine, add):
    add(staff="Anna Berg was born in Turku. Anna Roth was born in Graz.")
    for name in ("Anna Berg", "Anna Roth", "Anna Roth", "Anna Berg", "Anna Berg"):
        talk(engine, f"Where was {name} born?")
        engine.asking.wait()
    assert engine.ask("Where was Anna born?").choices[0] == "Where was Anna Berg born?"
    talk(engine, *["Where was Anna Roth born?"] * 3)
    engine.asking.wait()
    assert engine.ask("Where was Anna born?").choices[0] == "Where was Anna Roth born?"


def test_the_reservoir_fades():
    reservoir, first = Reservoir(), Topic("Oona Brandt")
    reservoir.add([first])
    for turn in range(5):
        reservoir.add([Topic(f"Name {turn}")])
    assert reservoir.strength(first) == pytest.approx(DECAY**5, abs=0.08)
    for _ in range(30):
        reservoir.add([])
    assert first not in reservoir.earlier()
