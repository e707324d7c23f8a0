"""Writes resources/NOTICES.md from the pinned packages and the models' manifest."""

from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

from hillock_desktop.models import library
from hillock_desktop.models.manifest import manifest

ROOT = Path(__file__).resolve().parents[1]
NOTICES = ROOT / "resources" / "NOTICES.md"
# In the packaged program, though not among the pins of a checkout.
PACKAGED = ("diskcache", "llama-cpp-python", "zstandard")

INTRODUCTION = """\
# Third-party notices

Hillock Desktop is under the MIT licence. It is an independent implementation of ideas from Roan de Jager's Hillock
and from HEBBS, and holds no code of either. It stands on the work below. The full licence texts are in each
installed package, and in `LICENSES.txt` beside the packaged program.

Qt and PySide6 are used unchanged under the LGPL 3.0, as shared libraries. Their source is at qt.io. To use another
build of them, install it into a checkout's environment and run Hillock, or package it, from there.

## Inside the packages

| Work | Comes with | Licence |
|---|---|---|
| CPython | the packaged program | PSF-2.0 |
| PyInstaller's bootloader | the packaged program | GPL-2.0, with an exception for the programs that it builds |
| llama.cpp and ggml | llama-cpp-python | MIT |
| APSW, SQLite, SQLite3 Multiple Ciphers | apsw-sqlite3mc | Zlib, public domain, MIT |
| PDFium | pypdfium2 | BSD-3-Clause, Apache-2.0 |
| PaddleOCR's models | rapidocr | Apache-2.0 |
| FFmpeg | opencv-python-headless | LGPL-2.1 |
| GEOS | shapely | LGPL-2.1 |
| OpenBLAS | numpy, faiss-cpu, opencv-python-headless | BSD-3-Clause |
| The Inter typeface | fontpkg-inter | OFL-1.1 |
| Lucide's icons | lucide | ISC |
| Debian's X11, font, GLib and D-Bus libraries | the packaged program on Linux | MIT, FTL, LGPL-2.1, AFL-2.1 |

## Models

The ONNX models are converted from these and quantized to 8 bits, and so is the language model of the default build.

| Model | Licence |
|---|---|
| HuggingFaceTB/SmolLM2-135M-Instruct | Apache-2.0 |
"""


def distributions() -> list[metadata.Distribution]:
    """Those that are installed here, so without the few that only another system needs."""
    lines = (ROOT / "requirements" / "run.txt").read_text(encoding="utf-8").splitlines()
    names = {Requirement(line).name for line in lines if not line.startswith("#")} | {*PACKAGED}
    return [found for name in sorted(names) for found in list(metadata.distributions(name=name))[:1]]


def licence(distribution: metadata.Distribution) -> str:
    fields = distribution.metadata
    classifiers = [
        text.rpartition(" :: ")[2] for text in fields.get_all("Classifier", []) if text.startswith("License")
    ]
    free_text = fields.get("License", "").strip()
    short = free_text if len(free_text) < 80 and "\n" not in free_text else ""
    return fields.get("License-Expression") or short or ", ".join(classifiers) or "see its licence file"


def summary() -> str:
    models = "".join(f"| {model.source} | {model.licence} |\n" for model in manifest().values())
    packages = "".join(f"| {found.name} | {licence(found)} |\n" for found in distributions())
    return f"{INTRODUCTION}{models}\n## Python packages\n\n| Package | Licence |\n|---|---|\n{packages}"


def full_texts() -> str:
    files = {"Hillock Desktop": ROOT / "LICENSE"} | {
        f"spaCy's model: {f.name}": f for f in library.folder("parser").glob("LICENSE*")
    }
    for found in distributions():
        for file in found.files or ():
            if any(word in str(file).lower() for word in ("licen", "copying", "notice")) and ".py" not in file.suffix:
                files[f"{found.name} {found.version}: {file.name}"] = Path(file.locate())
    # Qt's wheels leave out the licence that they are under.
    files |= {name: file for name in ("LGPL-3", "GPL-3") if (file := Path("/usr/share/common-licenses", name)).exists()}
    texts = (f"\n\n{'=' * 80}\n{name}\n\n{file.read_text('utf-8', 'replace')}" for name, file in files.items())
    return summary() + "".join(texts)


if __name__ == "__main__":
    NOTICES.write_text(summary(), encoding="utf-8")
