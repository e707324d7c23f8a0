"""A language model that can word answers."""

from dataclasses import dataclass
from enum import StrEnum


class Origin(StrEnum):
    CATALOGUE = "catalogue"
    BUNDLED = "built in"
    OLLAMA = "Ollama"
    FILE = "file"


@dataclass(frozen=True, slots=True)
class LanguageModel:
    name: str  # what `choose` takes
    origin: Origin
    source: str  # a path; for the catalogue, a repository and file on the hub; if built in, its name in the bundle
    size: int
    licence: str = ""
    note: str = ""
    installed: bool = True

    @property
    def size_text(self) -> str:
        return f"{self.size / 1e9:.1f} GB" if self.size >= 1e9 else f"{self.size / 1e6:.0f} MB"

    @property
    def label(self) -> str:
        where = (
            "to download" if not self.installed else "downloaded" if self.origin is Origin.CATALOGUE else self.origin
        )
        return f"{self.name} ({', '.join(filter(None, (self.size_text, self.licence, where)))})"
