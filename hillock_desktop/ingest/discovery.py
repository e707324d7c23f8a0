"""Finding the files that a user means by a list of paths."""

import os
import stat
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, Self

from hillock_desktop.domain.errors import BadRequest
from hillock_desktop.formats.read import SUFFIXES

# Hidden files, and the lock files that Office keeps beside an open document.
_PASSED_OVER = (".", "~$")


@dataclass(frozen=True, slots=True)
class Found:
    path: Path
    is_named: bool = False  # by the user, rather than met in a folder
    error: str | None = None

    @property
    def key(self) -> str:
        return path_key(self.path)

    @property
    def is_supported(self) -> bool:
        return self.path.suffix.lower() in SUFFIXES


class Stamp(NamedTuple):
    """What shows, without reading a file, that it has changed; and which drive it was on."""

    size: int
    changed_ns: int
    drive_depth: int  # how many parts of its path name the mount point

    @classmethod
    def of(cls, path: Path) -> Self:
        status = path.stat()
        return cls(status.st_size, status.st_mtime_ns, _drive_depth(os.path.dirname(path), status.st_dev))

    @classmethod
    def parse(cls, text: str) -> Self:
        return cls(*map(int, text.split()))

    def __str__(self) -> str:
        return " ".join(map(str, self))


@lru_cache(maxsize=256)
def _drive_depth(folder: str, _device: int) -> int:
    return next((len(path.parts) for path in (Path(folder), *Path(folder).parents) if os.path.ismount(path)), 1)


def path_key(path: Path) -> str:
    """A path as the vault stores it. Bytes that are not UTF-8 are spelled out, so that names stay distinct."""
    return os.fsencode(path).decode(errors="backslashreplace")


def absolute(path: Path | str) -> Path:
    """One path for a file however it is reached. A link to a file keeps its own name and suffix."""
    if path == "":  # which Python takes for the working folder
        raise BadRequest("The path is empty. Name a file or a folder.")
    path = Path(os.path.expanduser(path))
    return Path(os.path.realpath(path)) if os.path.isdir(path) else Path(os.path.realpath(path.parent), path.name)


def discover(paths: Iterable[Path | str]) -> list[Found]:
    """Each file once, in a steady order."""
    found: dict[Path, Found] = {}
    for path in map(absolute, paths):
        if not os.path.isdir(path):
            if not (path.name.startswith("~$") and path.exists()):
                found[path] = Found(path, is_named=True)
        elif inside := list(walk(path)):
            for file in inside:
                found.setdefault(file.path, file)
        else:
            found[path] = Found(path, error="The folder holds no files.")
    return list(found.values())


def walk(root: Path) -> Iterator[Found]:
    """Links to folders are not followed: they can loop, or lead to what the user never meant to add."""
    folders = [root]
    while folders:
        folder = folders.pop()
        try:
            with os.scandir(folder) as listing:
                entries = sorted((entry for entry in listing if not _is_hidden(entry)), key=lambda entry: entry.name)
        except OSError as error:
            yield Found(folder, error=f"The folder cannot be listed: {error.strerror}.")
            continue
        yield from (Found(Path(entry.path)) for entry in entries if not os.path.isdir(entry))
        folders += [Path(entry.path) for entry in reversed(entries) if entry.is_dir(follow_symlinks=False)]


def _is_hidden(entry: os.DirEntry[str]) -> bool:
    attributes = getattr(entry.stat(follow_symlinks=False), "st_file_attributes", 0) if os.name == "nt" else 0
    return entry.name.startswith(_PASSED_OVER) or bool(attributes & stat.FILE_ATTRIBUTE_HIDDEN)
