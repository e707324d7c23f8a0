import hashlib
import json
import threading
import tomllib
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from hillock_desktop.domain.errors import ModelError
from hillock_desktop.engine import wording
from hillock_desktop.models import llm_catalogue, llm_compile

WEIGHTS = b"GGUF" + bytes(100)


@pytest.fixture
def hub(monkeypatch):
    """A stand-in for the model hub, on this machine. Set `body` to what it sends."""

    class Handler(BaseHTTPRequestHandler):
        body = WEIGHTS

        def do_HEAD(self):
            self.send_response(200)
            self.send_header("X-Linked-Etag", f'"{hashlib.sha256(WEIGHTS).hexdigest()}"')
            self.send_header("Content-Length", str(len(WEIGHTS)))
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(self.body)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setattr("huggingface_hub.hf_hub_url", lambda *_: f"http://127.0.0.1:{server.server_port}/file")
        yield Handler
        server.shutdown()


def test_choosing_from_the_catalogue_downloads_and_checks(hub):
    hub.body = WEIGHTS[::-1]
    with pytest.raises(ModelError, match="checksum"):
        wording.choose("qwen2.5-0.5b")
    assert wording.current() is None
    hub.body = WEIGHTS
    assert wording.choose("qwen2.5-0.5b") == wording.current()
    assert llm_catalogue.file_of(wording.current()).read_bytes() == WEIGHTS


def test_offers_the_models_that_ollama_holds(tmp_path):
    root = tmp_path / "ollama"
    (root / "blobs").mkdir(parents=True)
    (root / "blobs" / "sha256-abc").write_bytes(WEIGHTS)
    for name, digest in (("tiny", "sha256:abc"), ("half-pulled", "sha256:def")):
        (folder := root / "manifests" / "registry" / "library" / name).mkdir(parents=True)
        layers = [{"mediaType": "application/vnd.ollama.image.model", "digest": digest}]
        (folder / "latest").write_text(json.dumps({"layers": layers}))
    assert [model.name for model in wording.choices() if model.installed] == ["tiny:latest"]
    assert wording.current() is None
    wording.choose("tiny")
    assert llm_catalogue.file_of(wording.current()) == root / "blobs" / "sha256-abc"


def test_the_command_names_each_mistake(hillock, tmp_path):
    (text := tmp_path / "notes.gguf").write_text("hello")
    assert "not a GGUF" in hillock("llm", "use", text)[2]
    assert "qwen2.5-1.5b" in hillock("llm", "use", "nonesuch")[2]
    status, _, errors = hillock("llm", "setup")
    assert status == 1
    assert "Nothing was compiled or downloaded" in errors


def test_a_chosen_file_is_remembered_until_it_is_gone(hillock, tmp_path):
    (path := tmp_path / "mein Modell ü.gguf").write_bytes(WEIGHTS)
    wording.choose(str(path))
    assert f"* {path}" in hillock("llm")[1]
    path.unlink()
    assert wording.current() is None


def test_the_extra_is_the_version_that_setup_compiles():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert project["optional-dependencies"]["llm"] == [llm_compile.REQUIREMENT]
