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
        self.reservoir = Reservoir()
        self.last: tuple[str, Reply] | None = None  # the question as it was read, and its reply
        self.asked: set[str] = set()
        self.joined: set[frozenset[int]] = set()  # pairs of entities that an answer has linked
        self.unabsorbed: list[tuple[str, Reply]] = []

    def replay(self, turns: Iterable[tuple[str, Reply]]) -> None:
        """Adds turns, which enter the reservoir when the next question comes."""
        for question, reply in turns:
            self.last = reply.read_as or question, reply
            self.asked.add(self.last[0].casefold())
            self.joined.update(map(frozenset, pairwise(reply.entities if reply.has_answer else ())))
            self.unabsorbed = [*self.unabsorbed[-MOST_REPLAYED:], self.last]

    def turn_to(self, view: View) -> None:
        """What was said in one scope does not follow the user into another."""
        if (view.scopes, view.all_scopes) != (self.view.scopes, self.view.all_scopes):
            self.reservoir, self.last, self.unabsorbed = Reservoir(), None, []
            self.asked, self.joined = set(), set()
        self.view = view
