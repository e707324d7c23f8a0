"""The question suites, each ingested once into a kept vault, with model outputs remembered between runs."""

import importlib.util
import json
import pickle
import shutil
from contextlib import suppress
from pathlib import Path

from hillock_desktop.engine.engine import Engine
from hillock_desktop.models.runtime import Models

OWN = Path(__file__).parent / "questions"


def load_scorer(shared: Path):
    spec = importlib.util.spec_from_file_location("score", shared / "eval" / "score.py")
    scorer = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(scorer)
    return scorer


def suite_path(shared: Path, name: str) -> Path:
    own = OWN / f"{name}.json"
    return own if own.exists() else shared / "eval" / "suites" / f"{name}.json"


class Bench:
    """For accuracy only: remembered outputs make every timing meaningless. Empty `work` when a model changes."""

    def __init__(self, shared: Path, work: Path) -> None:
        self._shared, self._work = shared, work
        self.scorer = load_scorer(shared)
        self.models = Models()
        work.mkdir(parents=True, exist_ok=True)
        self._outputs, self._new = {}, {}
        with suppress(FileNotFoundError, EOFError), (work / "outputs.pickle").open("rb") as file:
            while True:
                self._outputs |= pickle.load(file)
        for model, method in ((self.models.judge, "reply"), (self.models.judge, "choose")):
            setattr(model, method, self._remembered(getattr(model, method), lambda *args: repr(args)))
        for name in ("reranker", "reader", "entailment"):
            model = getattr(self.models, name)
            model.run_encoded = self._remembered(
                model.run_encoded, lambda coded, name=name: (name, hash(tuple(coded.ids)))
            )

    def __enter__(self):
        return self

    def __exit__(self, *_) -> None:
        self._save()

    def _save(self) -> None:
        new, self._new = self._new, {}
        with (self._work / "outputs.pickle").open("ab") as file:
            file.write(pickle.dumps(new))

    def suite(self, name: str) -> dict:
        return json.loads(suite_path(self._shared, name).read_text(encoding="utf-8"))

    def scored(self, name: str) -> list[dict]:
        return self.scorer.sample(self.suite(name)["questions"])

    def spare(self, name: str) -> list[dict]:
        """What may be fitted on."""
        questions = self.suite(name)["questions"]
        if name in ("fit", "office"):
            return questions
        scored = set(map(id, self.scorer.sample(questions)))
        return [question for question in questions if id(question) not in scored]

    def engine(self, name: str) -> Engine:
        name = "everyday" if name == "fit" else name  # the same documents
        folder, suite = self._work / name, self.suite(name)
        if not folder.exists():
            folder.mkdir()
            for file, text in suite.get("documents", {}).items():
                (folder / file).write_text(text, encoding="utf-8")
            for file in suite.get("files", []):
                shutil.copyfile(self.scorer.DOCUMENTS / file, folder / file)
        engine = Engine(self._work / f"{name}.hillock", models=self.models)
        engine.library.ingest([folder])
        return engine

    def is_right(self, question: dict, reply) -> bool:
        return question["kind"] == "answerable" and self.scorer.is_right(question, reply.to_json())

    def _remembered(self, compute, key_of):
        def call(*args):
            key = key_of(*args)
            if key not in self._outputs:
                self._outputs[key] = self._new[key] = compute(*args)
                if len(self._new) > 300:
                    self._save()
            return self._outputs[key]

        return call
