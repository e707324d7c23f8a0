"""What every memory operation works with."""

from dataclasses import dataclass

from hillock_desktop.domain.documents import View
from hillock_desktop.domain.errors import NotFound
from hillock_desktop.domain.memories import Memory, MemoryId, MemoryKind
from hillock_desktop.models.runtime import Models
from hillock_desktop.retrieval.vectors import VectorIndex
from hillock_desktop.store import memory_notes, memory_reflections
from hillock_desktop.store.memory_vectors import Vectors
from hillock_desktop.store.vault import Vault


@dataclass(frozen=True, slots=True)
class Context:
    vault: Vault
    models: Models
    vectors: VectorIndex

    def embed(self, text: str) -> Vectors:
        vector: Vectors = self.models.embedder.embed([text])[0]
        return vector

    def get(self, memory: MemoryId, view: View) -> Memory:
        """What lies outside the view fails exactly as what does not exist."""
        if memory.kind is MemoryKind.INSIGHT:
            found = next((one for one, _ in memory_reflections.insights(self.vault, view, ids=[memory.number])), None)
        else:
            found = memory_notes.find(self.vault, memory, view)
        if found is None:
            raise NotFound(f"There is no {memory.kind} {memory} here. Check the id, and name its scope if it has one.")
        return found

    def nearest(self, vector: Vectors, view: View, k: int) -> list[tuple[Memory, float]]:
        """Best first, each note once."""
        return self.loaded(self.vectors.search(vector, view, k), view)

    def loaded(self, hits: list[tuple[int, float]], view: View) -> list[tuple[Memory, float]]:
        found = memory_notes.load(self.vault, [passage for passage, _ in hits], view)
        distinct: dict[int, tuple[Memory, float]] = {}
        for passage, cosine in hits:
            if memory := found.get(passage):
                distinct.setdefault(memory.passage_id, (memory, cosine))
        return list(distinct.values())
