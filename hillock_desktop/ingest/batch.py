"""What a stage is given to work on."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

from hillock_desktop.domain.documents import Document
from hillock_desktop.domain.errors import Cancelled
from hillock_desktop.store.tasks import Claim
from hillock_desktop.store.vault import Vault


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
