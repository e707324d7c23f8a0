"""The ZIP container of Office files and EPUB books."""

import io
import zipfile

from hillock_desktop.domain import limits
from hillock_desktop.domain.errors import LimitExceeded, UnreadableFile

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # what Office wraps a locked file in, and what it saved before 2007


def open_archive(data: bytes) -> zipfile.ZipFile:
    """`zipfile` never unpacks more than an entry declares, so the declared sizes can be trusted."""
    if data.startswith(_COMPOUND_FILE):
        raise UnreadableFile("The file has a password or is in an old Office format. Save a current, unlocked copy.")
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(entry.file_size for entry in archive.infolist()) > limits.MAX_UNPACKED_BYTES:
        size = limits.MAX_UNPACKED_BYTES // limits.MEGABYTE
        raise LimitExceeded(f"The file unpacks to more than {size:,} MB. Split it and add the parts.")
    return archive
