"""The self-check."""

from collections.abc import Iterator

import numpy as np

from hillock_desktop.domain.errors import ModelError
from hillock_desktop.engine.engine import Engine
from hillock_desktop.hdc import algebra
from hillock_desktop.models import library
from hillock_desktop.models.runtime import Models


def checks(engine: Engine) -> Iterator[tuple[str, str | None]]:
    """Each check's name, and what is wrong, if anything."""
    yield "vault", "; ".join(engine.vault.problems()) or None
    unusable = [model.name for model in library.missing() + library.damaged()]
    yield (
        "model files",
        f"{', '.join(unusable)}: missing or damaged. Run `hillock models download`." if unusable else None,
    )
    if not unusable:
        yield "models on this processor", _model_problem(engine.models)
    for name, holds in _laws().items():
        yield name, None if holds else "NumPy computes this wrongly here. Reinstall it."


def _model_problem(models: Models) -> str | None:
    question, text, unrelated = "Where is the pump?", "The pump is in the cellar.", "Larks sing at dawn."
    try:
        vectors = models.embedder.embed([question, text, unrelated])
        relevant, irrelevant = models.reranker.score([(question, text), (question, unrelated)])
        sound = {
            "embedder": vectors[0] @ vectors[1] > vectors[0] @ vectors[2],
            "reranker": relevant > irrelevant,
            "reader": "cellar" in text[slice(*models.reader.read(question, text).best())],
            "judge": "cellar" in models.judge.reply(f"{text}\n{question}", "pump", []).text,
            "entailment": models.entailment.judge([(text, "The cellar holds a pump.")]).argmax() == 1,
        }
    except ModelError as error:
        return str(error)
    wrong = [name for name, is_sound in sound.items() if not is_sound]
    return f"{', '.join(wrong)}: wrong result on a known input." if wrong else None


def _laws() -> dict[str, bool]:
    vectors = np.stack([algebra.symbol(str(number)) for number in range(32)])
    first, second = vectors[:2]
    unrelated = algebra.similarity(vectors[:, None], vectors[None]) - np.eye(len(vectors))
    shifted = algebra.permute(first, 3)
    return {
        "orthogonality": bool(np.abs(unrelated).max() < 0.05),
        "bind and unbind": np.array_equal(algebra.bind(algebra.bind(first, second), second), first),
        "bundling": bool(algebra.similarity(algebra.bundle(vectors[:5]), vectors[:5]).min() > 0.3),
        "permutation": np.array_equal(algebra.permute(shifted, -3), first)
        and abs(float(algebra.similarity(shifted, first))) < 0.05,
        "packing": np.array_equal(algebra.pack(algebra.unpack(algebra.from_blob(algebra.to_blob(vectors)))), vectors),
    }
