import threading

import pytest

from hillock_desktop.domain.documents import View
from hillock_desktop.domain.errors import Cancelled, NotFound
from hillock_desktop.domain.events import Reflected
from hillock_desktop.domain.replies import Status

LATE = [
    "Quillon paid the March invoice late.",
    "Quillon paid the April invoice late.",
    "Quillon paid the hosting invoice late.",
]
RENTS = ["The monthly rent for the studio is 900 euros.", "The monthly rent for the studio is 1,050 euros."]
RENT = "What is the monthly rent for the studio?"


def test_an_insight_names_its_sources_gains_more_and_is_never_evidence(api):
    notes = [api.remember(text) for text in LATE]
    (insight,) = api.reflect().insights
    assert (insight.text, set(insight.sources)) == ("Quillon paid the invoice late.", {note.id for note in notes})
    assert insight.to_json()["derived"]
    assert insight.id in [one.memory.id for one in api.recall("late payments by Quillon")]
    reply = api.ask("Who paid the invoice late?")
    assert {citation.quote for citation in reply.citations + reply.closest} <= set(LATE)
    api.remember("Quillon paid the June invoice late.")
    assert api.reflect().insights == ()
    assert [len(one.sources) for one in api.insights()] == [4]


@pytest.mark.parametrize("change", ["forget", "revise", "move"])
def test_an_insight_goes_with_a_source(api, engine, vault_bytes, change):
    note, *_ = [api.remember(text) for text in LATE]
    assert api.reflect().insights
    if change == "move":
        engine.library.move([note.document_id], "other")
    else:
        api.forget(note.id) if change == "forget" else api.revise(note.id, "Quillon paid the March invoice early.")
    assert api.insights(all_scopes=True) == []
    assert change != "forget" or b"paid the invoice" not in vault_bytes()


def test_a_forgotten_insight_stays_away(api):
    for text in LATE:
        api.remember(text)
    api.forget(api.reflect().insights[0].id)
    assert api.reflect().insights == ()
    assert len(api.recall("Quillon invoice")) == 3


def test_only_all_scopes_lets_an_insight_span_scopes(api):
    for text, scope in zip(LATE, ("a", "a", "b"), strict=True):
        api.remember(text, scope)
    assert api.reflect(["a", "b"]).insights == ()
    (insight,) = api.reflect(all_scopes=True).insights
    assert (api.insights("a"), api.insights(["a", "b"])) == ([], [insight])


def test_a_list_is_gathered_from_its_parts(api):
    for name in ("Lena", "Viktor", "Sam"):
        api.remember(f"{name} complained about the battery life.")
    assert [one.text for one in api.reflect().insights] == ["Lena, Viktor and Sam complained about the battery life."]


def test_other_subjects_and_other_years_are_no_contradiction(api):
    for text in (
        "Ann lives in Rome.",
        "Bo lives in Oslo.",
        "Revenue was 4 million in 2021.",
        "Revenue was 6 million in 2022.",
    ):
        api.remember(text)
    assert api.reflect().contradictions == ()


@pytest.mark.parametrize(
    ("resolution", "answer"), [("keep_first", "900"), ("keep_second", "1,050"), ("first_superseded", "1,050")]
)
def test_answers_obey_the_review(api, resolution, answer):
    api.remember(RENTS[0], time="2023")
    api.remember(RENTS[1], time="2024")
    (found,) = api.reflect().contradictions
    assert [found.first.quote, found.second.quote] == RENTS
    api.resolve(found.id, resolution)
    reply = api.ask(RENT)
    assert reply.status is Status.ANSWERED
    assert answer in reply.answer
    assert [answer in one.memory.text for one in api.recall("studio rent")] == [True]
    assert ("900" in (api.ask(RENT, as_of="2023-06").answer or "")) == (resolution != "keep_second")
    assert api.contradictions() == []
    with pytest.raises(NotFound):
        api.resolve(found.id, resolution)


def test_keeping_both_outlives_a_revision(api):
    note, _ = (api.remember(text) for text in RENTS)
    api.resolve(api.reflect().contradictions[0].id, "keep_both")
    api.revise(note.id, importance=1)
    assert api.reflect().contradictions == ()
    assert len(api.recall("studio rent")) == 2


def test_reflection_runs_by_itself_but_not_during_a_question(engine):
    heard = threading.Event()
    engine.events.subscribe(lambda event: isinstance(event, Reflected) and heard.set())
    for text in RENTS:
        engine.memory.remember(text, "flat")
    stop = threading.Event()
    threading.Timer(0.3, stop.set).start()
    with engine.foreground, pytest.raises(Cancelled):
        engine.memory.reflect(["flat"], stop)
    assert engine.memory.contradictions(View(all_scopes=True)) == []
    engine.memory.keep_up()
    assert heard.wait(120)
    assert len(engine.memory.contradictions(View(frozenset({"flat"})))) == 1
