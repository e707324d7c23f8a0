"""Whatever a vault has been through, it ends as a fresh ingest of the same files would."""

import tempfile
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule, run_state_machine_as_test

from hillock_desktop.domain.documents import Stage
from hillock_desktop.engine.engine import Engine
from tests.vault.support import content, write

NAMES = st.sampled_from(["a.txt", "b.txt", "sub/a.txt"])
TEXTS = st.sampled_from(
    [
        "Mirela Okonjo was born in Tartu.",
        "Mirela Okonjo founded Brightwater Labs.\n\nShe lives in Oslo.",
        "Brightwater Labs acquired Norvik Systems in 2019.",
    ]
)
STAGES = st.sampled_from([Stage.TEXT, Stage.VECTORS, Stage.FACTS])


def test_any_history_ends_equal_to_a_fresh_ingest(tmp_path, models):
    class History(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.folder = Path(tempfile.mkdtemp(dir=tmp_path)).resolve()
            self.engine = Engine(self.folder / "lived.hillock", models=models)
            self.files = {}

        @initialize(text=TEXTS)
        def begin(self, text):
            self.ingest_or_edit("a.txt", text, Stage.FACTS)

        @rule(name=NAMES, text=TEXTS, until=STAGES)
        def ingest_or_edit(self, name, text, until):
            self.files[name] = text
            self.engine.library.ingest([write(self.folder / name, text)], until=until)

        @rule(name=NAMES, text=TEXTS)
        def edit_without_waiting(self, name, text):
            self.files[name] = text
            self.engine.library.enqueue([write(self.folder / name, text)]).result()

        @precondition(lambda self: self.files)
        @rule(data=st.data())
        def forget(self, data):
            name = data.draw(st.sampled_from(sorted(self.files)))
            del self.files[name]
            self.engine.library.forget([self.engine.library.named(str(self.folder / name)).id])

        @rule()
        def reopen(self):
            self.engine.close()
            self.engine = Engine(self.engine.vault.path, models=models)

        def teardown(self):
            with self.engine, Engine(self.folder / "fresh.hillock", models=models) as fresh:
                self.engine.library.resume()
                fresh.library.ingest([self.folder / name for name in self.files])
                self.engine.library.wait()
                assert content(self.engine.vault) == content(fresh.vault)
                assert self.engine.vault.problems() == []

    run_state_machine_as_test(History, settings=settings(max_examples=6, stateful_step_count=15))
