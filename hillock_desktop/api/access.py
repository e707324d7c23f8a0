"""What a caller may read and write."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from hillock_desktop.domain.documents import SHARED, Document, View
from hillock_desktop.domain.errors import BadRequest, NotAllowed
from hillock_desktop.domain.scopes import scope_name

Scopes = str | Sequence[str] | None


@dataclass(frozen=True, slots=True)
class Access:
    """A refusal names only the caller's own scopes, and is the same whether another scope exists or not."""

    scopes: frozenset[str] | None  # None: the whole vault

    @staticmethod
    def limited_to(scopes: Scopes) -> "Access":
        if scopes is not None and not _names(scopes):
            raise BadRequest("Name at least one scope to be limited to.")
        return Access(None if scopes is None else _names(scopes))

    @property
    def reach(self) -> View:
        """Everything that the caller may read."""
        return self.view(None, all_scopes=True)

    def view(self, scopes: Scopes, all_scopes: bool = False, as_of: float | None = None) -> View:
        """A limited caller who names no scope sees all of their own."""
        named = _names(scopes or ())
        if self.scopes is None:
            return View(named, all_scopes, as_of=as_of)
        if not named <= self.scopes:
            raise NotAllowed(f"This access reads only {self._listed} and shared knowledge.")
        return View(self.scopes if all_scopes or not named else named, as_of=as_of)

    def target(self, scope: str | None) -> str:
        """Where a write goes."""
        if scope is None and self.scopes is not None:
            if len(self.scopes) > 1:
                raise BadRequest(f"Name the scope to write to: {self._listed}.")
            return next(iter(self.scopes))
        name = scope_name(scope or SHARED)
        self.check_writable(name)
        return name

    def check_writable(self, scope: str) -> None:
        if self.scopes is not None and scope not in self.scopes:
            raise NotAllowed(f"This access writes only to {self._listed}, and not to shared knowledge.")

    def reflected(self, scopes: Scopes, all_scopes: bool) -> list[str] | None:
        """The scopes to reflect on one by one, or None for across all. Reflection writes."""
        view = self.view(scopes, all_scopes)
        return None if view.all_scopes else sorted(view.scopes) or [SHARED]

    def shown(self, document: Document) -> Document:
        """A shared file's suggested scope, its folders and its warnings can each name another scope."""
        return document if self.scopes is None else replace(document, suggested_scope=None, path="", warnings=())

    @property
    def _listed(self) -> str:
        return ", ".join(sorted(self.scopes or ()))


def _names(scopes: str | Sequence[str]) -> frozenset[str]:
    return frozenset(map(scope_name, [scopes] if isinstance(scopes, str) else scopes)) - {SHARED}
