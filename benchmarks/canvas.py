"""Frame times of the Graph canvas at 2,000 nodes, and of the Facts table, on a vault of 100,000 made-up facts."""

import argparse
import os
import random
import statistics
import tempfile
import time
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from hillock_desktop.domain.documents import Stage, View
from hillock_desktop.domain.facts import Entity, Fact
from hillock_desktop.domain.names import entity_id
from hillock_desktop.engine.engine import Engine
from hillock_desktop.gui.facts.page import FactsPage
from hillock_desktop.gui.graph.page import MOST_NODES, OVERVIEW_NODES, GraphPage
from hillock_desktop.gui.kit import theme
from hillock_desktop.gui.workspace import Workspace
from hillock_desktop.store import facts, passages
from tests.gui.driving import until

SIZE = 1280, 720
PREDICATES = ("works for", "founded by", "located in", "supplies", "acquired", "reports to")


def fill(engine: Engine, folder: Path, count: int) -> None:
    """Communities of 40 with a few hubs each. One fact in five joins two entities; the rest state values."""
    (folder / "source.txt").write_text("Every made-up fact cites this sentence.")
    engine.library.ingest([folder / "source.txt"], until=Stage.TEXT)
    [document] = engine.library.documents()
    sentence = passages.of_document(engine.vault, document.id)[0].sentences[0]
    chance = random.Random(1)
    names = [f"{''.join(chance.choices('aeioulmnrstv', k=7)).title()} {number}" for number in range(count // 10)]
    rows = []
    for number in range(count):
        at = chance.randrange(len(names))
        near = at - at % 40 + int(40 * chance.random() ** 2) if chance.random() < 0.95 else chance.randrange(len(names))
        other = names[near % len(names)]
        value, value_id = (f"{number} units", 0) if number % 5 else (other, entity_id(other))
        subject = names[at]
        rows.append(
            Fact(subject, chance.choice(PREDICATES), value, entity_id(subject), value_id, sentence_id=sentence.id)
        )
    with engine.vault.write() as db:
        facts.insert_entities(db, document.id, [Entity(entity_id(name), name, facts=10) for name in names])
        facts.insert(db, document.id, rows)
        db.execute("UPDATE documents SET facts_written = 1")
    for fact in rows[:1000:5]:
        engine.graph.strengthen(View(), (fact.subject_id, fact.object_id))


def frames(name: str, widget: QWidget, step: Callable[[int], object], count: int) -> None:
    times = []
    for frame in range(count):
        start = time.perf_counter()
        step(frame)
        widget.update()
        QApplication.processEvents()
        times.append(1000 * (time.perf_counter() - start))
    slow = statistics.quantiles(times, n=20)[-1]
    print(f"| {name} | {1000 / statistics.mean(times):.0f} | {slow:.0f} | {max(times):.0f} |")


def waited(workspace: Workspace, name: str, action: Callable[[], object]) -> str:
    ticks = [time.perf_counter()]
    action()
    until(lambda: ticks.append(time.perf_counter()) or workspace.bridge.idle)
    stall = max(after - before for before, after in pairwise(ticks))
    return f"| {name} | {1000 * (ticks[-1] - ticks[0]):.0f} | {1000 * stall:.0f} |"


def measure(workspace: Workspace) -> None:
    graph, table = GraphPage(workspace), FactsPage(workspace)
    canvas = graph.canvas
    graph.resize(*SIZE)
    table.resize(*SIZE)
    waits = [waited(workspace, "Open the graph's overview", graph.show)]

    def show_most() -> None:
        for _ in range((MOST_NODES // OVERVIEW_NODES).bit_length()):
            graph.show_more()

    waits.append(waited(workspace, "Load and lay out the largest graph", show_most))
    until(lambda: not canvas.is_moving)
    assert canvas.picture.links, "nothing was drawn"
    print(f"{len(canvas.picture.entities):,} nodes and {len(canvas.picture.links):,} links at {SIZE[0]}x{SIZE[1]}.\n")
    print("| Gesture | Frames a second | p95 ms | Worst ms |\n|---|---|---|---|")

    def pan(frame: int) -> None:
        QTest.mouseMove(canvas, QPoint(300 + 12 * abs((frame + 25) % 50 - 25), 200 + 4 * abs((frame + 40) % 80 - 40)))

    for name, zoom in (("all in sight", canvas.zoom), ("zoomed in halfway", 0.35), ("zoomed in to read", 0.8)):
        canvas.zoom_by(zoom / canvas.zoom)
        QTest.mousePress(canvas, Qt.MouseButton.MiddleButton, pos=QPoint(300, 200))
        frames(f"Pan, {name}", canvas, pan, 160)
        QTest.mouseRelease(canvas, Qt.MouseButton.MiddleButton)
    frames("Zoom out", canvas, lambda _: canvas.zoom_by(0.95), 50)
    graph.hide()

    waits.append(waited(workspace, "Open the facts table", table.show))
    bar, rows = table.table.verticalScrollBar(), table.table.viewport()
    frames(f"Scroll {table.model.rowCount():,} facts", rows, lambda frame: bar.setValue(frame * 110), 160)
    titles = table.table.horizontalHeader()
    waits.append(waited(workspace, "Sort by object", lambda: titles.setSortIndicator(2, Qt.SortOrder.AscendingOrder)))
    waits.append(waited(workspace, "Jump to the last fact", table.table.scrollToBottom))
    waits.append(waited(workspace, "Filter", lambda: (table.search.setText("acquired 7"), table.invalidate())))
    print("\n| Action | Done in ms | Longest stall ms |\n|---|---|---|", *waits, sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--facts", type=int, default=100_000)
    count = parser.parse_args().facts
    app = QApplication([])
    theme.apply(app, "light")
    with tempfile.TemporaryDirectory() as folder, Engine(Path(folder, "vault.hillock")) as engine:
        fill(engine, Path(folder), count)
        workspace = Workspace(engine)
        measure(workspace)
        workspace.close()


if __name__ == "__main__":
    main()
