"""No output in one scope holds anything of another."""

import re
import tempfile
from functools import partial
from pathlib import Path

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from hillock_desktop import Hillock
from hillock_desktop.domain.documents import View
from hillock_desktop.domain.errors import HillockError
from hillock_desktop.domain.memories import Strategy
from hillock_desktop.engine.engine import Engine

OTHER = "zyxclient"
SECRETS = ["Zyxander", "Zyxborough", "Zyxcorp"]
OPEN = ["Tartu", "Halden", "Norvik"]
# Each scope tells of the same people and events, so every kind of join is on offer.
TEMPLATES = [
    "Mirela Okonjo was born in {}.",
    "Mirela Okonjo works for {}.",
    "Mirela Okonjo, also known as {}, founded Lumio.",
    "Lumio is based in {}.",
    "Lumio acquired {} in March 2021.",
    "Lumio paid the {} invoice late.",
    "The site went down because the disk at {} filled up.",
    "The disk filled up because {} switched off log rotation.",
]
QUESTIONS = [
    "Where was Mirela Okonjo born?",
    "And who does she work for?",
    "Who is Mirela Okonjo?",
    "Where is the company that Mirela Okonjo founded based?",
    "Which companies did Lumio acquire?",
]
CUES = ["Mirela Okonjo", "why did the site go down", "Lumio in 2021", "Orbis acquired Pallas."]


def statements(names, least):
    return st.lists(
        st.builds(str.format, st.sampled_from(TEMPLATES), st.sampled_from(names)), min_size=least, max_size=8
    )


def outputs(engine, scope, foreign_ids):
    view, api, memory, graph = (
        View(frozenset({scope} - {""})),
        Hillock(engine, scopes=scope or None),
        engine.memory,
        engine.graph,
    )
    session = engine.session(view)
    calls = [
        *(partial(engine.ask, question, view, session) for question in QUESTIONS),
        *(partial(memory.recall, cue, view, strategy) for cue in CUES + foreign_ids[:2] for strategy in Strategy),
        *(partial(call, view) for call in (memory.prime, memory.notes, memory.timeline, memory.insights)),
        *(
            partial(call, view)
            for call in (memory.contradictions, graph.facts, graph.overview, graph.synapses, graph.edits)
        ),
        *(partial(graph.inspect, name, view) for name in ("Mirela Okonjo", "Lumio", "Zy")),
        partial(memory.subscribe(view).feed, "Mirela Okonjo says that the disk at Lumio filled up"),
        partial(engine.sources.search, "Mirela", view, 20),
        partial(graph.find, "z", view),
    ]
    if scope:
        calls += [
            api.documents,
            api.scopes,
            partial(api.reflect, all_scopes=True),
            partial(api.recall, "Lumio", all_scopes=True),
        ]
        calls += [partial(call, one) for one in foreign_ids for call in (api.get, api.history, api.forget)]
    for call in calls:
        try:
            yield call()
        except HillockError as error:
            # An error may repeat the id that the caller typed.
            yield re.sub(r"\b[npi]\d+\b", "", str(error))


@settings(max_examples=3, phases=[Phase.generate])
@given(
    shared=statements(OPEN, 2),
    mine=statements(OPEN, 3),
    theirs=statements(SECRETS, 3),
    chance=st.randoms(use_true_random=False),
)
def test_nothing_crosses_a_scope(models, shared, mine, theirs, chance):
    with tempfile.TemporaryDirectory() as folder, Engine(Path(folder, "v"), models=models) as engine:
        owner = Hillock(engine)
        theirs = theirs + [template.format(chance.choice(SECRETS)) for template in TEMPLATES]
        common = [owner.remember(text).id for text in shared]
        foreign = [owner.remember(text, OTHER, tags=[OTHER], caused_by=[chance.choice(common)]) for text in theirs]
        for text in mine:
            owner.remember(text, "mine", relates_to=[chance.choice(common)])
        # One begins as shared, is linked to and reflected on, and only then turns out to be theirs.
        stray = owner.remember(TEMPLATES[5].format(SECRETS[0]))
        owner.remember("Lumio was sent a reminder.", "mine", caused_by=[stray.id])
        file = Path(folder, "zyxfile.txt")
        file.write_text("\n\n".join(theirs[:4]))
        owner.ingest(file, OTHER)
        engine.memory.extract_facts()
        owner.recall("Lumio", "causal", scope="mine")
        owner.reflect(all_scopes=True)
        engine.library.move([stray.document_id], OTHER)
        session = engine.session(View(frozenset({OTHER})))
        assert "zyx" in repr([engine.ask(question, session.view, session) for question in QUESTIONS[:2]]).lower()
        ids = [str(note.id) for note in (stray, *foreign)]
        for scope in ("mine", ""):
            seen = repr(list(outputs(engine, scope, ids)))
            assert "zyx" not in seen.lower()
            assert not {f"n{number}" for number in re.findall(r"'note'>, number=(\d+)", seen)} & set(ids)
            assert all(text in seen for text in shared + mine * bool(scope))
        assert all(owner.get(one).scope == OTHER for one in ids)
