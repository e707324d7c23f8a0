import importlib.util
from pathlib import Path

import pytest

GGUF = Path(__file__).parents[2] / ".work" / "SmolLM2-135M-Instruct-Q8_0.gguf"


@pytest.fixture
def llama():
    if importlib.util.find_spec("llama_cpp") is None:
        pytest.skip("llama.cpp is not compiled; .ci/run does that")


@pytest.fixture
def gguf(llama):
    if not GGUF.exists():
        pytest.skip("run `./run.sh --developer build.make_gguf` first")
    return GGUF


@pytest.fixture(autouse=True)
def _no_models_of_the_developers(tmp_path, monkeypatch):
    monkeypatch.setenv("OLLAMA_MODELS", str(tmp_path / "ollama"))
    monkeypatch.setattr("hillock_desktop.models.llm_catalogue.models_folder", lambda: tmp_path / "models")
