"""Builds the packaged program into dist/, then smoke-tests it."""

import argparse
import json
import shutil
import struct
import subprocess
import sys
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import zstandard

from build import contents, llama, make_gguf, notices, smoke
from hillock_desktop.models import bundle, library, llm_catalogue
from hillock_desktop.models.download import checksum
from hillock_desktop.models.manifest import manifest

ROOT = Path(__file__).resolve().parents[1]
WORK, DIST = ROOT / ".work", ROOT / "dist"  # build/ is source here, so PyInstaller works elsewhere

# Weights have no repeats to find, only uneven bytes, which the fastest level codes as well as any.
WEIGHTS_LEVEL, LIBRARY_LEVEL = 1, 19
TRAILER = struct.Struct("!8sI76s")  # PyInstaller's: a magic number, the length of its archive, and the rest
MAGIC = b"MEI\014\013\012\013\016"


def main() -> None:
    parser = argparse.ArgumentParser(prog="build/package.sh", description=__doc__)
    model = parser.add_mutually_exclusive_group()
    model.add_argument("--gguf", type=Path, metavar="FILE", help="the language model to build in (default: SmolLM2)")
    model.add_argument("--no-gguf", action="store_true", help="build in llama.cpp, but no language model")
    model.add_argument("--no-llama", action="store_true", help="compile nothing; the program answers in strict mode")
    args = parser.parse_args()

    gguf = None if args.no_gguf or args.no_llama else args.gguf or make_gguf.ensure()
    if gguf:
        llm_catalogue.find(str(gguf))
    if not args.no_llama:
        llama.ensure(WORK)
    program = build(gguf)
    smoke.run(program, worded=gguf is not None)
    publish(program)


def build(gguf: Path | None) -> Path:
    work = WORK / "pyinstaller"
    shutil.rmtree(DIST, ignore_errors=True)
    command = "-m", "PyInstaller", "--noconfirm", "--log-level=ERROR", "--workpath", work, "--distpath", DIST
    subprocess.run([sys.executable, *command, ROOT / "hillock.spec"], check=True)

    files = {
        f"{name}/{file.relative_to(library.folder(name)).as_posix()}": file
        for name in manifest()
        for file in sorted(library.folder(name).rglob("*"))
        if file.is_file()
    } | ({f"{llm_catalogue.FOLDER}/{gguf.name}": gguf} if gguf else {})
    if sys.platform == "darwin":
        app = DIST / "Hillock.app"
        shutil.rmtree(DIST / "hillock")
        write_bundle(app / "Contents" / "Resources" / bundle.MACOS_NAME, files)
        subprocess.run(["codesign", "--force", "--sign", "-", app], check=True)
        return app / "Contents" / "MacOS" / "hillock"
    program = DIST / ("Hillock.exe" if sys.platform == "win32" else "hillock")
    set_aside = json.loads((work / "hillock" / contents.SET_ASIDE).read_bytes())
    append_bundle(program, files | {name: Path(source) for name, source in set_aside.items()})
    return program


def write_bundle(target: Path, files: dict[str, Path]) -> None:
    """Adds a zip to the end of `target`, with room for a trailer in its comment."""
    target.touch()
    with target.open("r+b") as stream, ThreadPoolExecutor() as pool:
        stream.seek(0, 2)
        with zipfile.ZipFile(stream, "w") as archive:
            archive.comment = bytes(TRAILER.size)
            for name, packed in zip(files, pool.map(compressed, files, files.values()), strict=True):
                archive.write(packed, name)
                archive.getinfo(name).comment = f"{packed.stem} {files[name].stat().st_size}".encode()


def append_bundle(program: Path, files: dict[str, Path]) -> None:
    """The bootloader searches backwards for its trailer, which would take seconds, so a copy ends the file."""
    bare = program.read_bytes()
    position = bare.rindex(MAGIC)
    _, length, rest = TRAILER.unpack_from(bare, position)
    write_bundle(program, files)
    length += program.stat().st_size - position - TRAILER.size
    if length >= 1 << 32:
        sys.exit("One file can hold 4 GB at most. Build in a smaller language model.")
    with program.open("r+b") as stream:
        stream.seek(-TRAILER.size, 2)
        stream.write(TRAILER.pack(MAGIC, length, rest))


def compressed(name: str, file: Path) -> Path:
    """Kept under its checksum, so that the next build compresses only what has changed."""
    level = LIBRARY_LEVEL if name.startswith("packages/") else WEIGHTS_LEVEL
    packed = WORK / "compressed" / str(level) / f"{checksum(file)}.zst"
    if not packed.exists():
        packed.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=packed.parent, delete=False) as partial, file.open("rb") as source:
            zstandard.ZstdCompressor(level, write_checksum=True).copy_stream(source, partial, file.stat().st_size)
        Path(partial.name).replace(packed)
    return packed


def publish(program: Path) -> None:
    """Adds what goes beside the program, and the checksums of it all."""
    (DIST / "LICENSES.txt").write_text(notices.full_texts(), encoding="utf-8")
    if sys.platform == "linux":
        shutil.copy(ROOT / "build" / "hillock.desktop", DIST)
        shutil.copy(ROOT / "resources" / "icon.svg", DIST / "hillock.svg")
    elif sys.platform == "darwin":
        disk = WORK / "disk"
        shutil.rmtree(disk, ignore_errors=True)
        disk.mkdir()
        shutil.move(program.parents[2], disk)
        (disk / "Applications").symlink_to("/Applications")
        subprocess.run(
            ["hdiutil", "create", "-volname", "Hillock", "-srcfolder", disk, DIST / "Hillock.dmg"], check=True
        )
    files = sorted(DIST.iterdir())
    (DIST / "SHA256SUMS").write_bytes("".join(f"{checksum(file)}  {file.name}\n" for file in files).encode())
    for file in files:
        print(f"{file.stat().st_size / 1e6:8.1f} MB  {file.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
