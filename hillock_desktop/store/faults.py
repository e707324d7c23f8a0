"""SQLite's failures, reworded with a remedy."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import apsw

from hillock_desktop.domain.errors import VaultError

_MESSAGES: dict[type[apsw.Error], str] = {
    apsw.FullError: "The disk that holds {} is full. Free some space and try again; nothing was lost.",
    apsw.ReadOnlyError: "{} is read-only. Make it and its folder writable, or work on a copy.",
    apsw.BusyError: "Another program is keeping {} busy. Let it finish or close it, then try again.",
    apsw.CorruptError: "{} is damaged. Bring back a backup with `hillock restore`.",
    apsw.NotADBError: "{} is not a Hillock vault, or its passphrase has changed. Open it again.",
    apsw.CantOpenError: "{} cannot be opened. Check that its folder exists and that you may write there.",
    apsw.IOError: "{} could not be read or written. Check that its disk is connected and not full.",
} | dict.fromkeys(
    (apsw.ConnectionClosedError, apsw.CursorClosedError, apsw.InterruptError), "{} was closed meanwhile. Try again."
)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns what a user can put right into a VaultError. Mistakes in SQL pass through."""
    try:
        yield
    except tuple(_MESSAGES) as error:
        raise VaultError(_MESSAGES[type(error)].format(path)) from error
