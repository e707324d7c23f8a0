"""What one conversation remembers."""

from collections.abc import Iterable
from itertools import pairwise

from hillock_desktop.answering.conversation.reservoir import Reservoir
from hillock_desktop.domain.documents import View
from hillock_desktop.domain.replies import Reply

MOST_REPLAYED = 30


class Session:
    """For one thread at a time. It holds names and the last turn, and never serves as evidence."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.clear()

    def clear(self) -> None:
        self.reservoir = Reservoir()
        self.last: tuple[str, Reply] | None = None  # the question as it was read, and its reply
        self.unabsorbed: list[tuple[str, Reply]] = []
        self.asked: set[str] = set()
        self.joined: set[frozenset[int]] = set()  # pairs of entities that an answer has linked
        self.sources: set[int] = set()  # the documents that answers have quoted

    def replay(self, turns: Iterable[tuple[str, Reply]]) -> None:
        """Adds turns, which enter the reservoir when the next question comes."""
        for question, reply in turns:
            self.last = reply.read_as or question, reply
            self.unabsorbed = [*self.unabsorbed[-MOST_REPLAYED:], self.last]
            self.asked.add(self.last[0].casefold())
            self.joined.update(map(frozenset, pairwise(reply.entities if reply.has_answer else ())))
            self.sources.update(citation.document_id for citation in reply.citations)
