"""What goes into the packaged program, for hillock.spec. An entry is PyInstaller's (destination, source, kind)."""

import json
import re
import subprocess
import sys
from collections import defaultdict
from importlib.util import find_spec
from pathlib import Path, PurePath

from PyInstaller.depend.bindepend import get_imports

Entry = tuple[str, str, str]

SET_ASIDE = "set-aside.json"  # in PyInstaller's work folder: names in the bundle, and their source files
LARGE_BYTES = 1_000_000

LEFT_OUT = [
    "matplotlib",  # networkx and spaCy would draw with it, where a developer has it installed
    # They fetch and assemble the models, which are built in.
    *("hillock_desktop.models.assembly", "hf_xet", "ml_dtypes", "onnx", "onnx_ir", "rattler", "safetensors", "sympy"),
    *("onnxruntime.quantization", "onnxruntime.tools", "onnxruntime.transformers"),
    # Optional imports of the libraries, which a developer's environment may satisfy.
    *("hypothesis", "mypy", "openai", "pytest", "reportlab", "setuptools", "tkinter", "torch", "transformers"),
    *("llama_cpp.server", "pydantic.mypy", "pydantic.v1.mypy", "spacy.tests", "thinc.tests", "zstandard.backend_cffi"),
    *("PIL._avif", "PIL.AvifImagePlugin", "PIL.ImageQt", "PIL.ImageTk", "readline"),
]
_UNUSED = re.compile(
    r"""PySide6/(Qt/)?translations/
    | PySide6/opengl32sw
    | PySide6/(Qt/)?plugins/(egl|generic|networkinformation|tls|xcbgl|wayland-graphics)
    | PySide6/.*q(gtk3|eglfs|linuxfb|minimal|vkkhr|vnc|direct2d|pdf|tiff|webp|wbmp|tga|icns|tvirtualkeyboard)
    | llama_cpp/lib/(libllama\.so\.|libggml(-base)?\.so$)  # copies that nothing loads
    | cv2/(data/|opencv_videoio_ffmpeg)
    | onnxruntime/capi/libonnxruntime\.so  # the C interface; Python's module holds its own copy
    | hillock_desktop/resources/graphs/
    | .*\.(pyi|pyx|pxd|h|hh|c|cpp)$""",
    re.VERBOSE,
)
# Every Linux has these, and a graphics driver fails beside a C++ runtime that is older than its own.
_ALWAYS_THERE = re.compile(r"ld-linux|linux-vdso|lib(c|dl|m|pthread|rt|resolv|util|stdc\+\+|gcc_s|vulkan)\.so")
# The first two do the unpacking. On Windows, PySide6 looks for the third before it imports it.
_NEEDED_AT_ONCE = ("hillock_desktop", "zstandard", "shiboken6")
_LIBRARY_OWNERS = {"faiss_cpu": "faiss", "opencv_python_headless": "cv2", "pillow": "PIL", "spare": "PySide6"}


def modules_of(package: str) -> list[str]:
    root = _folder(package)
    files = (file for file in root.rglob("*") if file.suffix in (".py", ".so", ".pyd") and "tests" not in file.parts)
    names = (".".join((package, *file.relative_to(root).parent.parts, file.name.partition(".")[0])) for file in files)
    return sorted({name.removesuffix(".__init__") for name in names} - {*LEFT_OUT})


def llama_libraries() -> list[tuple[str, str]]:
    """PyInstaller has no hook for llama.cpp, whose libraries are all opened by name."""
    if find_spec("llama_cpp") is None:
        return []
    files = (_folder("llama_cpp") / "lib").iterdir()
    return [(str(file), "llama_cpp/lib") for file in files if re.search(r"\.(dll|dylib|so(\.\d+)?)$", file.name)]


def trimmed(entries: list[Entry], work_folder: str) -> list[Entry]:
    kept = [entry for entry in entries if not _UNUSED.match(PurePath(entry[0]).as_posix())]
    return (
        [_stripped(entry, Path(work_folder)) for entry in _with_needed_libraries(kept)]
        if sys.platform == "linux"
        else kept
    )


def set_large_packages_aside(entries: list[Entry], work_folder: str) -> list[Entry]:
    """Returns what is left to unpack at every launch. build/entry.py unpacks the rest on demand."""
    packages: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        folder = PurePath(entry[0]).parts[0].removesuffix(".libs")
        packages[_LIBRARY_OWNERS.get(folder, folder)].append(entry)
    left, aside = [], {}
    for package, files in packages.items():
        can_wait = package.isidentifier() and package not in _NEEDED_AT_ONCE and find_spec(package)
        if can_wait and sum(Path(source).stat().st_size for _, source, _ in files) > LARGE_BYTES:
            aside |= {f"packages/{package}/{PurePath(path).as_posix()}": source for path, source, _ in files}
        else:
            left += files
    (Path(work_folder) / SET_ASIDE).write_text(json.dumps(aside), encoding="utf-8")
    return left


def _with_needed_libraries(entries: list[Entry]) -> list[Entry]:
    """Drops the libraries that only a dropped plug-in needed. The system's that Qt needs become spares."""

    def is_shared(path: str) -> bool:
        return path.startswith("PySide6/Qt/lib/") or ("/" not in path and path.startswith("lib"))

    # A wheel's libraries find each other by relative paths, and need no links in the top folder.
    entries = [entry for entry in entries if entry[2] != "SYMLINK"]
    by_qt, by_others = {}, {}
    for path, source, kind in entries:
        if kind in ("BINARY", "EXTENSION") and not is_shared(path):
            needed = {name: file for name, file in get_imports(source) if file and not _ALWAYS_THERE.match(name)}
            (by_qt if path.startswith("PySide6/") else by_others).update(needed)
    kept = [
        entry
        for entry in entries
        if not is_shared(entry[0])
        or entry[0].startswith("libpython")
        or PurePath(entry[0]).name in (by_qt if entry[0].startswith("PySide6/") else by_others)
    ]
    present = {PurePath(entry[0]).name for entry in kept}
    return kept + [(f"spare/{name}", file, "BINARY") for name, file in by_qt.items() if name not in present]


def _stripped(entry: Entry, work_folder: Path) -> Entry:
    """Only what has debugging data: `strip` damages some of the libraries that a wheel has patched."""
    path, source, kind = entry
    if kind not in ("BINARY", "EXTENSION") or ".libs/" in path or b".debug_info" not in Path(source).read_bytes():
        return entry
    copy = work_folder / "stripped" / path
    copy.parent.mkdir(parents=True, exist_ok=True)
    subprocess.run(["strip", "--strip-unneeded", "--preserve-dates", "-o", copy, source], check=True)
    return path, str(copy), kind


def _folder(package: str) -> Path:
    return Path(find_spec(package).origin).parent
