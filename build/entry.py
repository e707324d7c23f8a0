"""Where the packaged program starts.

A one-file build unpacks all that it holds at every launch. So it holds little: each large package waits in the
bundle, and is unpacked into the launch's temporary folder when it is first imported, if it ever is.
"""

import argparse
import ctypes
import importlib
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import zstandard  # noqa: F401  (a finder runs under the import lock, so its threads could not import this)

from hillock_desktop import launch
from hillock_desktop.domain.errors import HillockError
from hillock_desktop.models import bundle

UNPACKED = Path(sys._MEIPASS)


class UnpackOnImport:
    """An import finder that finds nothing itself. It puts a package's files where the next finder looks."""

    def __init__(self) -> None:
        self._waiting: dict[str, dict[str, Path]] = {}
        for name in bundle.names("packages"):
            _, package, path = name.split("/", 2)
            self._waiting.setdefault(package, {})[name] = UNPACKED / path

    def find_spec(self, package: str, path: object = None, target: object = None) -> None:
        if files := self._waiting.get(package):
            with ThreadPoolExecutor(4) as pool:
                list(pool.map(unpack, files, files.values()))
            del self._waiting[package]
            importlib.invalidate_caches()
            if package == "PySide6":
                load_spare_libraries()


def unpack(name: str, target: Path) -> None:
    """A child process shares the folder, and may get there first."""
    try:
        if not target.exists():
            bundle.unpack(name, target)
    except HillockError:
        if not target.exists():
            raise


def load_spare_libraries() -> None:
    """The system's own libraries suit its fonts, keyboard and drivers, so ours only stand in for those it lacks."""
    waiting = sorted((UNPACKED / "spare").glob("*"))
    # One of ours loads only after those that it needs.
    while len(left := [spare for spare in waiting if not (loads(spare.name) or loads(str(spare)))]) < len(waiting):
        waiting = left


def loads(library: str) -> bool:
    try:
        return bool(ctypes.CDLL(library))
    except OSError:
        return False


def stay_beside_the_vault() -> None:
    """Portable use: with a vault in the program's folder, settings and caches go there too."""
    program = Path(sys.executable).resolve()
    folder = program.parents[3] if sys.platform == "darwin" else program.parent
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--vault", type=Path, nargs="?")
    named = parser.parse_known_args()[0].vault
    if any(folder.glob("*.hillock")) or (named and named.resolve().parent == folder):
        os.environ.setdefault("HILLOCK_HOME", str(folder))


if __name__ == "__main__":
    try:
        sys.meta_path.insert(0, UnpackOnImport())
        stay_beside_the_vault()
        sys.exit(launch.main())
    except HillockError as error:
        sys.exit(f"hillock: {error}")
