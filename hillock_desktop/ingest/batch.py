"""What a stage is given to work on."""

import threading
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from hillock_desktop.domain.documents import Document
from hillock_desktop.domain.errors import Cancelled
from hillock_desktop.store.tasks import Claim
from hillock_desktop.store.vault import Vault

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Batch:
    """Many small documents, or one large one."""

    vault: Vault
    documents: list[Document]
    claim: Claim
    cancel: threading.Event
    advance: Callable[[float], None]  # takes the share of the batch that is done

    def check(self) -> None:
        if self.cancel.is_set():
            raise Cancelled("The ingest was stopped.")

    def checking(self, items: Iterable[T]) -> Iterator[T]:
        for item in items:
            self.check()
            yield item
