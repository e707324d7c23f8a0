import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from build import package
from hillock_desktop.domain.errors import ModelError
from hillock_desktop.gui import system_libraries
from hillock_desktop.models import bundle, library, llm_catalogue

ROOT = Path(__file__).parents[1]
FILES = {"reader/model.onnx": b"weights" * 999, "parser/vocab/strings": b"words", "llm/tiny.gguf": b"GGUF" + bytes(99)}


@pytest.fixture
def program(tmp_path, monkeypatch):
    """A file that ends as PyInstaller's do, with a bundle added, as if it were the running program."""
    monkeypatch.setattr(package, "WORK", tmp_path / "work")
    sources = {name: tmp_path / str(number) for number, name in enumerate(FILES)}
    for name, source in sources.items():
        source.write_bytes(FILES[name])
    path = tmp_path / "hillock"
    path.write_bytes(b"bootloader" + b"archive" + package.TRAILER.pack(package.MAGIC, 7 + 88, b"rest") + b"sections")
    package.append_bundle(path, sources)
    monkeypatch.setenv("HILLOCK_MODELS", str(tmp_path / "models"))
    monkeypatch.setattr(bundle, "sys", type("Frozen", (), {"frozen": True, "executable": path, "platform": "linux"}))
    bundle.archive.cache_clear()
    yield path
    bundle.archive.cache_clear()


def test_the_last_trailer_leads_to_the_archive(program):
    data = program.read_bytes()
    magic, length, _ = package.TRAILER.unpack(data[-88:])
    assert magic == package.MAGIC
    assert data[-length:].startswith(b"archive")


def test_weights_are_read_in_place(program, tmp_path):
    assert library.missing() == []
    assert library.source("reader", "model.onnx") == FILES["reader/model.onnx"]
    assert not (tmp_path / "models").exists()
    assert (library.folder("parser") / "vocab" / "strings").read_bytes() == b"words"


def test_the_gguf_is_unpacked_once_and_again_if_damaged(program):
    model = llm_catalogue.current()
    path = llm_catalogue.file_of(model)
    written = path.stat().st_mtime_ns
    assert llm_catalogue.file_of(model).stat().st_mtime_ns == written
    path.write_bytes(b"GGUF, damaged")
    assert llm_catalogue.file_of(model).read_bytes() == FILES["llm/tiny.gguf"]


def test_a_damaged_program_says_so(program):
    data = bytearray(program.read_bytes())
    data[data.index(b"weights")] ^= 1
    program.write_bytes(data)
    assert [model.name for model in library.damaged()] == ["reader"]
    with pytest.raises(ModelError, match="damaged or incomplete"):
        library.source("reader", "model.onnx")


def test_every_dependency_is_pinned():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    groups = [text for name in ("test", "lint", "package") for text in project["dependency-groups"][name]]
    for file, wanted in (("run.txt", project["project"]["dependencies"]), ("develop.txt", groups)):
        text = (ROOT / "requirements" / file).read_text(encoding="utf-8")
        pins = [Requirement(line) for line in text.splitlines() if not line.startswith("#")]
        assert "://" not in text
        for requirement in map(Requirement, wanted):
            versions = [next(iter(p.specifier)).version for p in pins if p.name == canonicalize_name(requirement.name)]
            assert versions, f"{requirement} is not pinned; run build/pin.sh"
            assert all(version in requirement.specifier for version in versions)


def test_a_missing_library_is_named_with_its_package(monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(system_libraries.shutil, "which", lambda _: None)
    monkeypatch.setattr(
        system_libraries, "missing", lambda _: ["libEGL.so.1", "libxkbcommon-x11.so.0", "libxcb-icccm.so.4"]
    )
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setenv("DISPLAY", ":0")
    assert system_libraries.problem().endswith("sudo apt install libegl1 libxkbcommon-x11-0 libxcb-icccm4")
    monkeypatch.delenv("DISPLAY")
    assert "no screen" in system_libraries.problem()
