import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hillock_desktop import Hillock
from hillock_desktop.domain.documents import View
from hillock_desktop.domain.memories import Weights
from hillock_desktop.engine.engine import Engine
from hillock_desktop.memory.causal import stated_causes
from hillock_desktop.memory.scoring import HALF_LIFE_SECONDS, recall_score

UNIT = st.floats(0, 1)


def texts(found):
    return [one.memory.text for one in found]


def test_the_score_is_the_stated_blend():
    assert recall_score(Weights(), 0.8, HALF_LIFE_SECONDS, 0.5, 4) == pytest.approx(0.4 + 0.1 + 0.1 + 0.05)


@settings(max_examples=50)
@given(UNIT, st.floats(0, 1e10), UNIT, st.integers(0, 1000))
def test_no_gain_lowers_the_score(relevance, age, importance, recalls):
    score = recall_score(Weights(), relevance, age, importance, recalls)
    assert 0 <= score <= recall_score(Weights(), relevance + 0.1, age / 2, min(1, importance + 0.1), recalls + 1) <= 1


def test_importance_and_recency_order_equal_matches(api):
    text = "The boiler is serviced by Hendry."
    old, plain, vital = api.remember(text, time="2020"), api.remember(text), api.remember(text, importance=1)
    api.remember("Penguins huddle for warmth.")
    assert [one.memory.id for one in api.recall("boiler service")] == [vital.id, plain.id, old.id]


def test_reinforcement_lasts_and_stays_in_its_scope(tmp_path, models):
    def score(scope):
        with Engine(tmp_path / "v", models=models) as engine:
            return Hillock(engine).recall("boiler", scope=scope, weights=Weights(0, 0, 0, 1))[0].score

    with Engine(tmp_path / "v", models=models) as engine:
        engine.memory.remember("The boiler is serviced by Hendry.")
    assert [score("a"), score("a"), score("b")] == [0, pytest.approx(0.2), 0]


def test_temporal_recall_follows_the_dates_in_notes_and_documents(api, engine, tmp_path):
    late = api.remember("The roof leaked on 19 January 2024.")
    early = api.remember("A surveyor inspected the roof.", time="2021-02-14")
    api.remember("We hired a gardener in May 2022.")
    (tmp_path / "log.txt").write_text("Builders replaced the roof in June 2023. It took a month.")
    api.ingest(tmp_path / "log.txt")
    assert [str(one.memory.happened) for one in api.recall("history of the roof", "temporal")] == [
        "2021-02-14",
        "2023-06",
        "2024-01-19",
    ]
    assert texts(api.recall("latest on the roof", "temporal", 1)) == [late.text]
    assert texts(api.recall("what happened before 2022", "temporal")) == [early.text]
    assert engine.memory.timeline(View(), "2023")[0][0].text == "Builders replaced the roof in June 2023."


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("The match was off due to fog.", [("fog", "The match was off")]),
        ("Because fog came down, play stopped.", [("fog came down", "play stopped")]),
        ("The delay was caused by fog, which led to refunds.", [("fog", "The delay"), ("fog", "refunds")]),
        ("As a result, prices rose.", [("Supply fell", "prices rose")]),
        ("The delay was not caused by fog.", []),
        ("Fog may cause delays, which results in refunds.", []),
        ("Was the delay caused by fog?", []),
        ("The invoice is due to be paid.", []),
    ],
)
def test_stated_causes(sentence, expected):
    assert list(stated_causes(sentence, "Supply fell.")) == expected


def test_causal_recall_goes_both_ways_to_a_depth_and_takes_in_later_notes(api):
    outage = api.remember("The site went down because the disk filled up.")
    api.remember("The backups failed because the disk filled up.")
    assert len(api.recall(str(outage.id), "causal")) == 1
    full = api.remember("The disk filled up because log rotation was switched off.")
    root = api.remember("Priya switched off log rotation.")
    refund = api.remember("Acme asked for its money back.", caused_by=[outage.id])
    found = {one.memory.id: one.why for one in api.recall("why did the site go down", "causal")}
    assert found == {
        outage.id: "matches the cue",
        full.id: f"cause of {outage.id}",
        root.id: f"cause of {full.id}",
        refund.id: f"effect of {outage.id}",
    }
    assert root.text not in texts(api.recall(str(outage.id), "causal", depth=1))
    revised = api.revise(outage.id, "The site went down for an hour because the disk filled up.")
    assert {revised.text, full.text} <= set(texts(api.recall(str(refund.id), "causal")))


def test_a_passage_is_a_cause_only_if_it_tells_of_the_event(api, tmp_path):
    on_topic = "The disk array holds twelve drives. The disk vendor visits yearly, and each disk is filled with helium."
    (tmp_path / "log.md").write_text(f"# Hardware\n\n{on_topic}\n\n# Monday\n\nThe database disk filled up overnight.")
    api.ingest(tmp_path / "log.md")
    outage = api.remember("The site went down because the database disk filled up.")
    assert texts(api.recall(str(outage.id), "causal"))[1:] == ["Monday The database disk filled up overnight."]


def test_analogical_recall_maps_entities_by_their_roles(api):
    api.remember("Kendal defeated Lydd, and Kendal defeated Marlow.")
    chain = api.remember("Pico defeated Serra, and Serra defeated Tavira.")
    same = api.remember("Arden defeated Colby, and Colby defeated Esher.")
    for cue in (same.text, str(same.id)):
        found = api.recall(cue, "analogical")
        assert (found[0].memory.id, found[0].why) == (chain.id, "Arden → Pico, Colby → Serra, Esher → Tavira")
        assert same.text not in texts(found)


def test_prime_gives_the_recent_and_the_relevant(api):
    policy = api.remember("Contract renewals need the finance director's signature.")
    api.remember("Penguins huddle for warmth.")
    for number in range(5):
        newest = api.remember(f"Acme called about parking, call {number}.", "acme")
    found = {one.memory.id: one.why for one in api.prime("acme", "renewing the contract", k=3)}
    assert (found[newest.id], found[policy.id], len(found)) == ("recent", "relevant", 3)
    assert api.prime("nobody") == []


def test_a_subscription_surfaces_each_memory_once(api):
    allergy, boiler = api.remember("Tomas has a peanut allergy."), api.remember("Hendry Plumbing services the boiler.")
    stream = api.subscribe()
    pieces = [
        "Good morning everyone. ",
        "Tomas is aller",
        "gic to peanuts. ",
        "The boiler needs a plumber again today.",
    ]
    assert [one.memory.id for piece in pieces for one in stream.feed(piece)] == [allergy.id, boiler.id]
