"""The views in the sidebar. Each is imported when it is first shown, which keeps the launch quick."""

from importlib import import_module
from typing import NamedTuple

from hillock_desktop.gui.workspace import Page, Workspace


class PageEntry(NamedTuple):
    icon: str
    module: str
    cls: str

    def build(self, workspace: Workspace) -> Page:
        page: Page = getattr(import_module(f"hillock_desktop.gui.{self.module}"), self.cls)(workspace)
        return page


PAGES = {
    "Ask": PageEntry("message-square", "ask.page", "AskPage"),
    "Library": PageEntry("library-big", "library.page", "LibraryPage"),
    "Graph": PageEntry("waypoints", "graph.page", "GraphPage"),
    "Facts": PageEntry("table-2", "facts.page", "FactsPage"),
    "Notes": PageEntry("notebook-pen", "memory.notes", "NotesPage"),
    "Timeline": PageEntry("calendar-clock", "memory.timeline", "TimelinePage"),
    "Review": PageEntry("git-compare-arrows", "memory.review", "ReviewPage"),
}
