"""The weights and large libraries in a packaged Hillock: a zip of Zstandard files, which is never unpacked as a whole.

It is appended to the executable. A macOS app has it among its resources, since appending would break the signature.
"""

import functools
import hashlib
import shutil
import sys
import threading
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from hillock_desktop.domain.errors import ModelError
from hillock_desktop.models.download import checksum

MACOS_NAME = "weights.zip"
DAMAGED = "This copy of Hillock is damaged or incomplete. Copy or download it again."
_CHUNK = 1 << 20


@functools.cache
def archive() -> zipfile.ZipFile | None:
    """None when Hillock runs from source."""
    if not getattr(sys, "frozen", False):
        return None
    program = Path(sys.executable)
    try:
        return zipfile.ZipFile(program.parents[1] / "Resources" / MACOS_NAME if sys.platform == "darwin" else program)
    except (OSError, zipfile.BadZipFile) as error:
        raise ModelError(DAMAGED) from error


def names(folder: str) -> list[str]:
    packed = archive()
    return [name for name in packed.namelist() if name.startswith(f"{folder}/")] if packed else []


def size(name: str) -> int:
    return int(_entry(name)[1].comment.split()[1])


def read(name: str) -> bytes:
    with _opened(name) as stream:
        return stream.read(size(name))


def is_intact(name: str) -> bool:
    digest = hashlib.sha256()
    try:
        with _opened(name) as stream:
            while chunk := stream.read(_CHUNK):
                digest.update(chunk)
    except ModelError:
        return False
    return digest.hexdigest() == _sha256(name)


def cached(name: str, root: Path) -> Path:
    """For what must be a file of its own. A copy that is already there is used if its checksum is right."""
    target = root / name
    if not (target.is_file() and checksum(target) == _sha256(name)):
        unpack(name, target)
    return target


def unpack(name: str, target: Path) -> None:
    """The file appears whole, even while another thread or process unpacks it too."""
    partial = target.with_name(f"{target.name}.{threading.get_native_id()}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with _opened(name) as stream, partial.open("wb") as file:
            shutil.copyfileobj(stream, file, _CHUNK)
        partial.replace(target)
    except OSError as error:
        with suppress(OSError):
            partial.unlink()
        raise ModelError(f"Could not unpack {target.name} into {target.parent}: {error.strerror}.") from error


def _sha256(name: str) -> str:
    return _entry(name)[1].comment.split()[0].decode()


def _entry(name: str) -> tuple[zipfile.ZipFile, zipfile.ZipInfo]:
    """An entry's comment holds the checksum and the size of the file before compression."""
    packed = archive()
    assert packed is not None
    return packed, packed.getinfo(name)


@contextmanager
def _opened(name: str) -> Iterator[BinaryIO]:
    import zstandard

    packed, entry = _entry(name)
    try:
        with zstandard.ZstdDecompressor().stream_reader(packed.open(entry), _CHUNK) as stream:
            yield stream
    except (zstandard.ZstdError, zipfile.BadZipFile) as error:
        raise ModelError(DAMAGED) from error
