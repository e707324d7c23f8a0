"""The program's only use of the network: a checked download that resumes."""

import hashlib
from collections.abc import Callable
from pathlib import Path

from hillock_desktop.domain.errors import ModelError

# What is being done, bytes done, bytes in all. It may raise `Cancelled`.
Progress = Callable[[str, int, int], None]


def no_progress(_doing: str, _done: int, _total: int) -> None:
    pass


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def fetch(url: str, path: Path, sha256: str, size: int, progress: Progress = no_progress) -> None:
    """Afterwards `path` holds exactly the pinned bytes. What an interrupted call got is kept for the next."""
    import httpx

    if path.exists() and checksum(path) == sha256:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(path.name + ".part")
    done = partial.stat().st_size if partial.exists() else 0
    if done < size:
        try:
            with httpx.stream("GET", url, headers=_range(done), follow_redirects=True, timeout=120) as response:
                response.raise_for_status()
                if response.status_code != httpx.codes.PARTIAL_CONTENT:
                    done = 0
                with partial.open("ab" if done else "wb") as file:
                    for chunk in response.iter_bytes():
                        done += file.write(chunk)
                        progress(path.name, done, size)
        except httpx.HTTPError as error:
            cause = str(error).partition("\n")[0] or type(error).__name__
            raise ModelError(
                f"Could not download {path.name} ({cause}). Check the connection and try again to resume, "
                "or bring the models over with `hillock models import FOLDER`."
            ) from error
    if checksum(partial) != sha256:
        partial.unlink()
        raise ModelError(f"The download of {path.name} does not match its checksum and was discarded. Try again.")
    partial.replace(path)


def _range(start: int) -> dict[str, str]:
    return {"Range": f"bytes={start}-", "Accept-Encoding": "identity"} if start else {}
