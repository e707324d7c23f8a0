"""The pinned models: where each comes from, and the checksum of every file."""

import functools
import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

from hillock_desktop.domain.locations import resources


@dataclass(frozen=True, slots=True)
class RemoteFile:
    name: str
    sha256: str
    size: int


@dataclass(frozen=True, slots=True)
class Model:
    name: str
    purpose: str
    source: str
    revision: str
    licence: str
    files: tuple[RemoteFile, ...]

    @property
    def graphs(self) -> dict[str, Path]:
        """The weightless graphs, by the name of the file that each becomes."""
        found = sorted((resources() / "graphs").glob(f"{self.name}.*.onnx.gz"))
        return {path.stem.removeprefix(f"{self.name}."): path for path in found}

    @property
    def edition(self) -> str:
        """Changes with the weights or the graphs, so that a model built from older ones counts as missing."""
        digest = hashlib.sha256("".join(file.sha256 for file in self.files).encode())
        for graph in self.graphs.values():
            digest.update(graph.read_bytes())
        return digest.hexdigest()


@functools.cache
def manifest() -> dict[str, Model]:
    entries = json.loads((resources() / "models.json").read_bytes())
    for entry in entries.values():
        entry["files"] = tuple(RemoteFile(name, **file) for name, file in entry["files"].items())
    return {name: Model(name, **entry) for name, entry in entries.items()}
