import xml.etree.ElementTree as ElementTree
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPolygonF, QTransform, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hillock_desktop.domain.facts import Entity, Fact, Subgraph, Synapse
from hillock_desktop.gui.graph.canvas import Canvas
from hillock_desktop.gui.graph.drawing import Drawing, Emphasis
from hillock_desktop.gui.graph.page import GraphPage, Request
from hillock_desktop.gui.graph.picture import compose
from hillock_desktop.gui.kit.cards import CitationCard
from tests.gui.driving import ask, click, enter, pick_path, press, settle, shown_text, until

LEFT = Qt.MouseButton.LeftButton
DOCUMENTS = {
    "people.md": "Mirela Okonjo was born in Tartu. Mirela Okonjo founded Quillon Optics.",
    "deals.md": "Quillon Optics acquired Farrow Glass. Farrow Glass is based in Leeds.",
}


@pytest.fixture
def files(engine, tmp_path):
    for name, text in DOCUMENTS.items():
        (tmp_path / name).write_text(text)
    engine.library.ingest([tmp_path / name for name in DOCUMENTS])


@pytest.fixture
def page(files, workspace, qtbot):
    page = GraphPage(workspace)
    qtbot.addWidget(page)
    page.resize(1000, 640)
    page.show()
    return still(page)


def still(page):
    settle(page.workspace)
    for motion in page.canvas.motions:
        motion.finish()
    page.canvas.repaint()
    return page


def names(page):
    return [entity.name for entity in page.canvas.picture.entities]


def spot(page, *wanted):
    """The middle of these entities on the canvas."""
    points = [page.canvas.position(names(page).index(name)) for name in wanted]
    return (sum(points, QPointF()) / len(points)).toPoint()


def drag(canvas, start, offset):
    QTest.mousePress(canvas, LEFT, pos=start)
    QTest.mouseMove(canvas, start + offset)
    QTest.mouseRelease(canvas, LEFT, pos=start + offset)


def test_an_empty_vault_says_what_to_do(workspace, qtbot):
    page = GraphPage(workspace)
    qtbot.addWidget(page)
    page.show()
    settle(workspace)
    with qtbot.waitSignal(workspace.add_files):
        press(page, "Add documents")


def test_clicking_an_edge_shows_its_sentence_which_opens_the_source(page, qtbot):
    QTest.mouseClick(page.canvas, LEFT, pos=spot(page, "Quillon Optics", "Farrow Glass"))
    card = still(page).inspector.findChild(CitationCard)
    assert card.citation.quote == "Quillon Optics acquired Farrow Glass."
    with qtbot.waitSignal(page.workspace.open_citation) as opened:
        click(card)
    assert opened.args[0].document == "deals.md"


def test_pan_zoom_and_a_dragged_node_that_stays_put(page):
    before, other = spot(page, "Tartu"), spot(page, "Leeds")
    drag(page.canvas, before, QPoint(40, 30))
    page.invalidate()
    assert (spot(still(page), "Tartu"), spot(page, "Leeds")) == (before + QPoint(40, 30), other)

    drag(page.canvas, QPoint(5, 5), QPoint(50, 20))
    anchor, zoom = spot(page, "Leeds"), page.canvas.zoom
    assert anchor == other + QPoint(50, 20)

    how = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False
    QApplication.sendEvent(page.canvas, QWheelEvent(QPointF(anchor), QPointF(anchor), QPoint(), QPoint(0, 240), *how))
    assert page.canvas.zoom > zoom
    assert (spot(page, "Leeds") - anchor).manhattanLength() <= 3


def test_search_and_expansion_bring_in_what_the_overview_left_out(page):
    page._ask_for(Request(overview=0))
    assert not names(still(page))
    enter(page.search, "leeds")
    assert set(names(still(page))) == {"Leeds", "Farrow Glass"}
    assert page.inspector.title.text() == "Leeds"
    QTest.mouseClick(page.canvas, LEFT, pos=spot(page, "Farrow Glass"))
    QTest.keyClick(page.canvas, Qt.Key.Key_Return)
    assert "Quillon Optics" in names(still(page))


def test_arrow_keys_choose_and_escape_lets_go(page):
    QTest.keyClick(page.canvas, Qt.Key.Key_Right)
    first = still(page).inspector.title.text()
    visited = {first}
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Left):
        QTest.keyClick(page.canvas, key)
        visited.add(still(page).inspector.title.text())
    assert len(visited) > 1 and visited <= set(names(page))
    QTest.keyClick(page.canvas, Qt.Key.Key_Escape)
    assert not still(page).inspector.isVisible()


def test_the_document_filter_and_a_forgotten_document(page, engine):
    QTest.keyClick(page.documents, Qt.Key.Key_Down)
    assert set(names(still(page))) == {"Quillon Optics", "Farrow Glass", "Leeds"}
    engine.library.forget([engine.library.named("deals.md").id])
    assert set(names(still(page))) == {"Quillon Optics", "Mirela Okonjo", "Tartu"}


def test_an_answer_lights_its_path_and_each_one_grows_the_synapse(files, window):
    weights = []
    for _ in range(2):
        window.desk.show_page("Ask")
        ask(window, "Where was Mirela Okonjo born?")
        until(lambda: window.desk.workspace.engine.graph.synapses(window.desk.workspace.view))
        page = still(window.desk.show_page("Graph"))
        assert {names(page)[node] for node in page.canvas.emphasis.lit} >= {"Mirela Okonjo", "Tartu"}
        weights.append(page.canvas.picture.weights.max())
    assert weights == pytest.approx([0.15, 0.2775])
    press(page, "Clear path")
    assert not still(page).canvas.emphasis.lit


def test_exports(page, tmp_path):
    for action, name in zip(page.export_button.menu().actions(), ("g.png", "g.svg", "g.graphml"), strict=True):
        action.trigger()
        pick_path(page, tmp_path / name)
        settle(page.workspace)
    assert QImage(str(tmp_path / "g.png")).width() > 800
    assert "Farrow Glass" in "".join(ElementTree.parse(tmp_path / "g.svg").getroot().itertext())
    assert nx.read_graphml(tmp_path / "g.graphml").number_of_edges() >= 4


def test_markup_in_a_name_stays_text(page, engine):
    name = "<b>Lee</b><img>"
    fact = next(row.fact for row in engine.graph.facts(page.view)[1] if row.fact.object == "Leeds")
    engine.graph.correct(fact.id, name, fact.predicate, "Quillon Optics")
    QTest.mouseMove(still(page).canvas, spot(page, name))
    assert "&lt;img" in page.canvas.toolTip()
    QTest.mouseClick(page.canvas, LEFT, pos=spot(page, name))
    assert name in shown_text(still(page).inspector)
    assert name in "".join(ElementTree.fromstring(page.canvas.svg()).itertext())


def subgraph(pairs, synapses=()):
    ids = sorted({id_ for pair in pairs for id_ in pair})
    entities = tuple(Entity(id_, "Name " * (id_ % 5) + str(id_)) for id_ in ids)
    return Subgraph(entities, tuple(Fact("", "works for", "", a, b) for a, b in pairs), tuple(synapses), len(ids))


def test_a_synapse_is_seen_to_grow_from_what_it_was(qtbot):
    canvas = Canvas()
    qtbot.addWidget(canvas)
    canvas.present(compose(subgraph([(1, 2)], [Synapse(1, 2, 0.15)]), {}))
    canvas.show()
    canvas.present(compose(subgraph([(1, 2)], [Synapse(1, 2, 0.6)]), canvas.memory()))
    assert canvas.picture.weights[0] == pytest.approx(0.15)
    until(lambda: canvas.picture.weights[0] > 0.5, 20)


PAIRS = st.lists(
    st.tuples(st.integers(1, 40), st.integers(1, 40)).filter(lambda p: p[0] != p[1]), min_size=1, max_size=60
)


@settings(max_examples=20)
@given(PAIRS, st.floats(0.1, 2))
def test_neither_nodes_nor_labels_pile_up(qapp, pairs, zoom):
    picture = compose(subgraph(pairs), {})
    assert min(np.linalg.norm(a - b) for a, b in combinations(picture.points, 2)) > 2 * picture.radii.max()
    drawing = Drawing(picture, zoom, QRectF(-4000, -4000, 8000, 8000), Emphasis(links=picture.links_at(0)))
    outlines = [
        QTransform()
        .translate(label.x, label.y)
        .rotate(label.angle)
        .map(QPolygonF(QRectF(-label.width / 2, -label.height / 2, label.width, label.height)))
        for label in (*drawing.names.values(), *drawing.predicates.values())
    ]
    assert outlines
    assert not any(a.intersects(b) for a, b in combinations(outlines, 2))


def test_known_nodes_keep_their_places_and_colours_when_a_few_arrive():
    pairs = [(hub, hub + leaf) for hub in (10, 20) for leaf in range(1, 6)]
    first = compose(subgraph(pairs), {}).memory()
    second = compose(subgraph([*pairs, (20, 30), (40, 41)]), first).memory()
    assert {id_: second[id_] for id_ in first} == first
