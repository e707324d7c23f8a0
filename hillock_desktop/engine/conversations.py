"""Conversations, kept in the vault by scope. An answer lasts only as long as the sentences that it quotes."""

import sys

from hillock_desktop.domain.conversations import Conversation, Notes, Turn
from hillock_desktop.domain.documents import View
from hillock_desktop.domain.replies import Reply
from hillock_desktop.store import conversations
from hillock_desktop.store.vault import Vault


class Conversations:
    def __init__(self, vault: Vault) -> None:
        self._vault = vault

    def listed(self, view: View, containing: str = "") -> list[Conversation]:
        return conversations.listed(self._vault, view, containing)

    def latest_view(self) -> View:
        """The scope in which the user last asked something."""
        return conversations.latest_view(self._vault)

    def turns(self, conversation_id: int) -> list[Turn]:
        return conversations.turns(self._vault, conversation_id)

    def notes(self, view: View, up_to: int = sys.maxsize) -> Notes:
        """Those that a conversation in this view can draw on, up to that id."""
        return conversations.notes(self._vault, view, up_to)

    def add(self, view: View, conversation_id: int | None, turn: Turn, offered: bool = False) -> tuple[int, int] | None:
        """Returns the ids of the conversation and the turn, if it was kept.

        An `offered` question was written by Hillock from a document, and is erased with its answer.
        """
        return None if self._vault.read_only else conversations.add(self._vault, view, conversation_id, turn, offered)

    def reword(self, turn_id: int, worded: Reply) -> None:
        conversations.reword(self._vault, turn_id, worded)

    def delete(self, conversation_id: int) -> None:
        """Returns when no byte of it is left."""
        conversations.delete(self._vault, conversation_id)
