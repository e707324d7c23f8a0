"""The Graph view: what is on the canvas, and the tools around it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QBuffer, QEvent, QObject, QPointF
from PySide6.QtGui import QImage, QImageWriter
from PySide6.QtWidgets import QMenu, QStackedWidget

from hillock_desktop.domain.documents import View
from hillock_desktop.domain.facts import Subgraph
from hillock_desktop.domain.replies import Reply
from hillock_desktop.gui.facts.choosers import DocumentFilter, EntitySearch
from hillock_desktop.gui.graph.canvas import NOTHING, ZOOM_STEP, Canvas
from hillock_desktop.gui.graph.inspector import Inspector
from hillock_desktop.gui.graph.legend import Legend
from hillock_desktop.gui.graph.picture import Picture, compose
from hillock_desktop.gui.graph.terrain import Terrain
from hillock_desktop.gui.kit import dialogs
from hillock_desktop.gui.kit.theme import colors
from hillock_desktop.gui.kit.widgets import (
    STRETCH,
    EmptyState,
    add_action,
    button,
    column,
    header,
    label,
    panel,
    row,
    tool_button,
)
from hillock_desktop.gui.workspace import Page, Workspace

if TYPE_CHECKING:
    from hillock_desktop.engine.graph import GraphFacade

OVERVIEW_NODES = 60
MOST_NODES = 2_000
_EXPANSION = 16
_INSPECTOR_WIDTH = 292
_EXPORTS = (("Picture (PNG)…", "png"), ("Drawing (SVG)…", "svg"), ("All facts (GraphML)…", "graphml"))

_Loaded = tuple[Picture, Terrain | None, tuple[int, ...]]  # and the lit entities


@dataclass(frozen=True, slots=True)
class Request:
    """What the user has asked to see."""

    overview: int = OVERVIEW_NODES
    expanded: tuple[int, ...] = ()  # an entity again for each time that it was expanded
    lit: tuple[int, ...] = ()

    def gather(self, graph: GraphFacade, view: View) -> Subgraph:
        parts = [graph.overview(view, self.overview)]
        parts += [
            graph.neighbourhood([id_], view, 1, _EXPANSION * self.expanded.count(id_)) for id_ in {*self.expanded}
        ]
        if self.lit:
            parts.append(graph.neighbourhood(self.lit, view, 1, _EXPANSION // 2))
        ids = sorted({entity.id for part in parts for entity in part.entities})
        return parts[0] if len(parts) == 1 else graph.neighbourhood(ids, view, 0)


class GraphPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._request = Request(lit=workspace.last_path)
        self._frame: tuple[int, ...] | None = workspace.last_path  # where the camera goes after the next load
        self._visited: int | None = None  # the entity to select after the next load
        self._afresh = self._is_loading = self._is_behind = False

        self.canvas = Canvas()
        self.search, self.documents = EntitySearch(workspace, lambda: self.view), DocumentFilter(workspace)
        self.inspector = Inspector(self.canvas, workspace, lambda: self.view)
        self.export_button = tool_button("download", "Export")
        self.export_button.setMenu(menu := QMenu(self.export_button))
        for text, suffix in _EXPORTS:
            add_action(menu, text, partial(dialogs.save_file, self, "Export the graph", f"graph.{suffix}", self.export))
        self.empty = EmptyState(
            "waypoints",
            "Nothing to draw yet",
            "The people, places and things in your documents appear here, joined by what the documents say of them.",
            button("Add documents", workspace.add_files.emit, icon="plus", role="primary"),
        )
        self._stack = QStackedWidget()
        self._stack.addWidget(self.canvas)
        self._stack.addWidget(self.empty)
        self._build_overlay()
        self.setLayout(column(header("Graph", self.search, self.documents, self.export_button), self._stack, spacing=0))

        self.setFocusProxy(self.canvas)
        self.search.chosen.connect(self.visit)
        self.documents.changed.connect(self.reset)
        self.canvas.selection_changed.connect(self._inspect)
        self.canvas.expand.connect(self.expand)
        self.canvas.dismissed.connect(self._put_out)
        self.canvas.installEventFilter(self)
        self.inspector.closed.connect(self._close_inspector)
        self.inspector.filled.connect(self._place_inspector)
        self.inspector.expand.connect(self.expand)
        self.inspector.visit.connect(self.visit)
        workspace.answered.connect(self._answered)
        workspace.scope_changed.connect(self._leave_scope)

    @property
    def view(self) -> View:
        return self.documents.narrow(self.workspace.view)

    def focus_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def light(self, entity_ids: Iterable[int]) -> None:
        """Show these entities as an answer's path."""
        lit = tuple(entity_ids)
        self.canvas.select(NOTHING)
        if lit:
            self.documents.show_all()
        self._ask_for(replace(self._request, lit=lit), lit or None)

    def visit(self, entity_id: int) -> None:
        """Select an entity among its neighbours, whether or not it is on the canvas yet."""
        self._visited = entity_id
        self.canvas.setFocus()
        expanded = self._request.expanded
        self._ask_for(replace(self._request, lit=(), expanded=expanded + (entity_id,) * (entity_id not in expanded)))

    def expand(self, entity_id: int) -> None:
        self._visited = entity_id
        self._ask_for(replace(self._request, expanded=(*self._request.expanded, entity_id)))

    def show_more(self) -> None:
        self._afresh = True
        self._ask_for(replace(self._request, overview=min(MOST_NODES, 2 * self._request.overview)), ())

    def reset(self) -> None:
        self._afresh, self._visited = True, None
        self.canvas.select(NOTHING)
        self._ask_for(Request(), ())

    def refresh(self) -> None:
        # An ingest changes the vault faster than a large graph loads, so loads take turns and are not restarted.
        self._is_behind = self._is_loading
        if self._is_loading:
            return
        self._is_loading = True
        self.documents.reload()
        engine, view, request = self.workspace.engine, self.view, self._request
        memory = {} if self._afresh else self.canvas.memory()

        def work() -> _Loaded:
            lit = engine.graph.read(view).entities(request.lit).values()  # a merged entity goes by another id
            picture = compose(request.gather(engine.graph, view), memory)
            return picture, Terrain(picture, colors()) if picture.entities else None, tuple(e.id for e in lit)

        self.workspace.run(self, work, partial(self._loaded, view, request, memory), self._failed)

    def export(self, path: Path) -> None:
        suffix, engine = path.suffix.lower(), self.workspace.engine
        if suffix == ".png":
            work = partial(_save_png, self.canvas.image(), path)
        elif suffix == ".svg":
            work = partial(path.write_bytes, self.canvas.svg())
        else:
            work = partial(engine.graph.export, path, self.view)
        self.workspace.run(self, work, lambda _: self.workspace.notify.emit(f"Saved {path.name}."), lane="long")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.Resize:
            self._place_inspector()
        return False

    def _build_overlay(self) -> None:
        canvas = self.canvas
        self.count, self.legend = label("", "caption"), Legend()
        self.more = button("Show more", self.show_more, role="quiet")
        self.clear_path = button("Clear path", self._put_out, icon="x", role="quiet")
        self.clear_path.hide()
        status = panel(row(self.count, self.more, self.clear_path, self.legend, margins=(12, 3, 10, 3)), "card")
        tools = row(
            tool_button("minus", "Zoom out", lambda: canvas.zoom_by(1 / ZOOM_STEP)),
            tool_button("plus", "Zoom in", lambda: canvas.zoom_by(ZOOM_STEP)),
            tool_button("scan", "Show all", canvas.frame),
            tool_button("rotate-ccw", "Back to the overview", self.reset),
            spacing=0,
            margins=3,
        )
        canvas.setLayout(column(STRETCH, row(status, STRETCH, panel(tools, "card")), margins=12))
        canvas.setMinimumSize(320, 240)

    def _ask_for(self, request: Request, frame: tuple[int, ...] | None = None) -> None:
        self._request, self._frame = request, frame
        self.invalidate()

    def _answered(self, reply: Reply) -> None:
        self.light(reply.entities)

    def _put_out(self) -> None:
        if self._request.lit:
            self._ask_for(replace(self._request, lit=()))

    def _leave_scope(self) -> None:
        self.canvas.present(Picture())
        self.documents.show_all()
        self.reset()

    def _failed(self, error: Exception) -> None:
        self._is_loading = False
        self.workspace.bridge.report_failure(error)

    def _loaded(
        self,
        view: View,
        request: Request,
        memory: dict[int, tuple[float, float, int]],
        loaded: _Loaded,
    ) -> None:
        self._is_loading = False
        if (view, request) == (self.view, self._request) and not (memory and self._afresh):
            picture, terrain, lit = loaded
            for id_, now in self.canvas.memory().items():
                if id_ in picture.index and memory.get(id_, now) != now:  # dragged during the load
                    picture.points[picture.index[id_]] = now[:2]
            self._show(picture, terrain, lit)
        if self._is_behind:
            self.invalidate()

    def _show(self, picture: Picture, terrain: Terrain | None, lit: tuple[int, ...]) -> None:
        canvas, shown = self.canvas, len(picture.entities)
        self._stack.setCurrentWidget(canvas if shown else self.empty)
        self.export_button.setEnabled(bool(shown))
        self.count.setText(f"{shown:,} of {picture.total:,} entities")
        self.more.setVisible(
            self._request.overview - 1 <= shown < picture.total and self._request.overview < MOST_NODES
        )
        self.clear_path.setVisible(bool(lit))
        had_picture = bool(canvas.picture.entities)
        canvas.present(picture, terrain)
        canvas.light(lit)
        if self._visited in picture.index:
            canvas.select(frozenset({self._visited}))
            links = picture.links_at(picture.index[self._visited])
            self._frame = (self._visited, *(id_ for link in links for id_ in picture.pair(link)))
        self._inspect()
        if self._frame is not None:
            canvas.frame(lit if self._frame == self._request.lit else self._frame, animated=had_picture)
        self._frame, self._visited, self._afresh = None, None, False

    def _inspect(self) -> None:
        picture = self.canvas.picture
        nodes = picture.nodes(self.canvas.selection)
        self._place_inspector()
        if len(nodes) == 1:
            self.inspector.show_entity(picture.entities[nodes[0]])
        elif nodes:
            link = picture.links[picture.links_among(nodes)[0]]
            self.inspector.show_link(link, picture.entities[link.source], picture.entities[link.target])
        else:
            self.inspector.dismiss()

    def _close_inspector(self) -> None:
        self.canvas.select(NOTHING)
        self.canvas.setFocus()

    def _place_inspector(self) -> None:
        """Beside the graph, or under it when the source pane has left little width."""
        canvas = self.canvas
        is_wide, room = canvas.width() > 640, canvas.rect().adjusted(12, 12, -12, -60)
        self.legend.setVisible(is_wide)
        if is_wide:
            room.setLeft(room.right() - _INSPECTOR_WIDTH)
            room.setHeight(min(room.height(), self.inspector.wanted_height(room.width())))
            covered = QPointF(room.width() + 12, 0)
        else:
            covered = QPointF(0, room.height() * 0.45)
            room.setTop(room.bottom() - min(int(covered.y()), self.inspector.wanted_height(room.width())))
        canvas.covered = covered if canvas.selection else QPointF()
        self.inspector.setGeometry(room)


def _save_png(image: QImage, path: Path) -> int:
    """Through memory, so that a failure is an OSError with its cause."""
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return path.write_bytes(buffer.data().data())
