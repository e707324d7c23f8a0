"""Whom a document is about. A letter names its patient once, at the top, and every line below is about them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from hillock_desktop.domain.documents import Document
from hillock_desktop.store import references
from hillock_desktop.store.terms import keys
from hillock_desktop.store.vault import Vault

_NAME = r"[A-Z][\w&'’-]*(?: (?:[A-Z][\w&'’-]*+(?!:)|&)){1,4}"
_INTRODUCED = re.compile(
    rf"\b(?P<label>[A-Z][a-z]+): (?P<name>{_NAME})(?: \((?:the )?[\"“](?P<alias>[\w ]+)[\"”]\))?"
    rf"|(?P<party>{_NAME})\.? \((?:the )?[\"“](?P<role>[\w ]+)[\"”]\)"
)


@dataclass(frozen=True, slots=True)
class Subject:
    name: str
    role: str  # what the document calls them: "Patient", "Supplier", "you"
    keys: frozenset[str]


class Subjects:
    """Good until the vault changes."""

    def __init__(self, vault: Vault, documents: dict[int, Document]) -> None:
        self._vault, self._documents = vault, documents
        self._known: dict[int, list[Subject]] = {}

    def of(self, document_ids: Iterable[int]) -> dict[int, list[Subject]]:
        """The title, which has no role, and then the people and parties of the opening lines."""
        wanted = [number for number in set(document_ids) if number in self._documents]
        new = [number for number in wanted if number not in self._known]
        openings = references.openings(self._vault, new) if new else {}
        for number in new:
            named = [(self._documents[number].title, "")] + [
                (found["name"] or found["party"], found["alias"] or found["label"] or found["role"])
                for found in _INTRODUCED.finditer(openings.get(number, ""))
            ]
            self._known[number] = [Subject(name, role, frozenset(keys(name))) for name, role in named]
        return {number: self._known[number] for number in wanted}
