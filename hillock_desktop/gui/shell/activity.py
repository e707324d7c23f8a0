"""What the ingest is doing, at the foot of the sidebar."""

from collections.abc import Container

from PySide6.QtWidgets import QFrame

from hillock_desktop.domain.events import Idle, Progress, Work
from hillock_desktop.gui.kit.tasks import ProgressBar
from hillock_desktop.gui.kit.widgets import ElidedLabel, column, row, styled, tool_button, tooltip
from hillock_desktop.gui.library import actions
from hillock_desktop.gui.workspace import Workspace

DOING = {
    Work.COPY: "Copying",
    Work.TEXT: "Reading",
    Work.OCR: "Reading scans",
    Work.VECTORS: "Indexing",
    Work.FACTS: "Finding facts",
}


class Activity(QFrame):
    def __init__(self, workspace: Workspace, nameable: Container[str]) -> None:
        """A file outside `nameable` may belong to another scope, and goes unnamed."""
        super().__init__()
        self._nameable = nameable
        self._latest: dict[Work, Progress] = {}
        self.doing, self.name = ElidedLabel("", "source", yields=True), ElidedLabel("", "caption", yields=True)
        self.bar = ProgressBar()
        self.stop = tool_button("x", "Stop reading", lambda: actions.cancel(workspace))
        top = row(column(self.doing, self.name, spacing=1), self.stop, spacing=2)
        top.setStretch(0, 1)
        styled(self, "card").setLayout(column(top, row(self.bar, 6, spacing=0), spacing=7, margins=(11, 8, 5, 11)))
        self.setAccessibleName("Ingest progress")
        self.hide()
        workspace.engine_event.connect(self._follow)

    def _follow(self, event: object) -> None:
        if isinstance(event, Idle):
            self._latest.clear()
            self.hide()
        elif isinstance(event, Progress):
            self._latest[event.work] = event
            # Stages run side by side. Showing the earliest that is unfinished keeps the bar from flickering.
            under_way = [self._latest[work] for work in DOING if work in self._latest]
            shown = next((each for each in under_way if each.done < each.total), event)
            count = f" {min(int(shown.done) + 1, shown.total):,} of {shown.total:,}" if shown.total > 1 else ""
            self.doing.setText(DOING[shown.work] + count)
            self.name.setText(shown.name if shown.name in self._nameable else "In the background")
            self.name.setToolTip(tooltip(self.name.text()))
            self.bar.show_share(shown.done, shown.total if shown.done else 0)
            self.show()
