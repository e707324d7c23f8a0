"""What one conversation remembers."""

from dataclasses import dataclass

from hillock_desktop.domain.documents import View


@dataclass(slots=True)
class Session:
    view: View
