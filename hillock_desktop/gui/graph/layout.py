"""Where nodes stand. No Qt here: it runs on a worker. One unit is one pixel at a zoom of 1."""

import math
from collections.abc import Mapping

import networkx as nx
import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]
Point = tuple[float, float]

_LINK = 145.0  # room for an edge's label
_ROOM = 92.0  # the least distance between nodes
_SQUASH = np.array([0.72, 1.0])  # names are wide, so nodes keep further apart sideways
_WIDE = np.array([1.12, 0.92])  # and so are windows
_ASPECT = 1.75
_DENSE = 300  # up to this many nodes are relaxed together, at a cost of its square
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


def communities(graph: nx.Graph) -> list[list[int]]:
    """Largest first, and the same for the same graph."""
    return sorted(map(sorted, nx.community.louvain_communities(graph, seed=1)), key=lambda group: (-len(group), group))


def arrange(graph: nx.Graph, groups: list[list[int]], known: Mapping[int, Point]) -> dict[int, Point]:
    """Known nodes stay where they are, unless so many are new that a fresh arrangement reads better."""
    nodes = list(graph)
    new = [node for node in nodes if node not in known]
    if len(new) <= min(_DENSE, 0.4 * len(nodes)):
        nodes = new + [node for node in nodes if node in known]
        points = _relaxed(graph, nodes, _beside_neighbours(graph, nodes, known), movable=len(new))
    else:
        home = {node: index for index, group in enumerate(groups) for node in group}
        lengths = {(a, b): 1.0 if home[a] == home[b] else 1.7 for a, b in graph.edges}
        nx.set_edge_attributes(graph, lengths, "length")
        if len(nodes) <= _DENSE:
            groups = sorted(map(sorted, nx.connected_components(graph)), key=len, reverse=True)
        nodes = [node for group in groups for node in group]
        points = _packed(graph, groups)
        if len(nodes) <= _DENSE:
            points = _relaxed(graph, nodes, _landscape(points), movable=len(nodes), steps=160)
        points = points * (np.clip(_ASPECT * np.ptp(points[:, 1]) / (np.ptp(points[:, 0]) + 1), 1, 1.35), 1)
    return {node: (x, y) for node, (x, y) in zip(nodes, points.tolist(), strict=True)}


def _landscape(points: Points) -> Points:
    """Turned so that the longest axis lies across."""
    centred = points - points.mean(axis=0)
    turned: Points = centred @ np.linalg.eigh(centred.T @ centred)[1][:, ::-1]
    return turned


def _sunflower(count: int, spacing: float) -> Points:
    turns = np.arange(count)
    headings: Points = np.c_[np.cos(turns * _GOLDEN_ANGLE), np.sin(turns * _GOLDEN_ANGLE)]
    return headings * (spacing * np.sqrt(turns, dtype=np.float64))[:, None]


def _beside_neighbours(graph: nx.Graph, nodes: list[int], known: Mapping[int, Point]) -> Points:
    placed = {node: np.array(known[node]) for node in nodes if node in known}
    corners = np.array(list(placed.values()) or [np.zeros(2)])
    centre, shore = corners.mean(axis=0), np.array([corners[:, 0].max() + _LINK, corners[:, 1].mean()])
    for turn, node in enumerate(node for node in nodes if node not in known):
        near = [placed[other] for other in graph[node] if other in placed]
        anchor = np.mean(near, axis=0) if near else shore
        outward = (anchor - centre) / max(1.0, float(np.linalg.norm(anchor - centre)))
        around = np.array([math.cos(turn * _GOLDEN_ANGLE), math.sin(turn * _GOLDEN_ANGLE)])
        placed[node] = anchor + 0.6 * _LINK * (outward + around)
    return np.array([placed[node] for node in nodes]).reshape(-1, 2)


def _cluster(graph: nx.Graph, group: list[int]) -> Points:
    if len(group) > _DENSE:
        ranks = np.argsort(np.argsort([-graph.degree[node] for node in group], kind="stable"))
        return _sunflower(len(group), 0.8 * _ROOM)[ranks]
    inner = nx.Graph(graph.subgraph(group))
    points = _relaxed(inner, group, _untangled(inner, group), movable=len(group), steps=30)
    centred: Points = points - (points.min(axis=0) + points.max(axis=0)) / 2
    return centred


def _untangled(graph: nx.Graph, nodes: list[int]) -> Points:
    """Stress majorization: distances on the page follow distances in the graph, which leaves few crossings."""
    if len(nodes) < 3:
        return np.array([(at * _LINK * 1.1, at * 0.2 * _LINK) for at in range(len(nodes))])
    wanted = _LINK * np.minimum(nx.floyd_warshall_numpy(graph, nodes, weight="length"), 12)
    squares = wanted**2
    values, vectors = np.linalg.eigh(-0.5 * (squares - squares.mean(0) - squares.mean(1)[:, None] + squares.mean()))
    # Twin leaves would start on one spot and never part.
    points: Points = vectors[:, :-3:-1] * np.sqrt(np.abs(values[:-3:-1])) + _sunflower(len(nodes), 3)
    weights = 1 / (squares + np.diag(np.full(len(nodes), np.inf)))
    for _ in range(60):
        distances = np.hypot(points[:, :1] - points[:, 0], points[:, 1:] - points[:, 1]) + 1e-6
        pull = weights * wanted / distances
        points = ((weights - pull) @ points + pull.sum(axis=1)[:, None] * points) / weights.sum(axis=1)[:, None]
    return points


def _packed(graph: nx.Graph, groups: list[list[int]]) -> Points:
    """Each group is a disc, set down in the free spot nearest to those that it is tied to."""
    clusters = [_cluster(graph, group) for group in groups]
    radii = np.array([np.linalg.norm(cluster, axis=1).max() + 0.5 * _ROOM for cluster in clusters])
    home = {node: index for index, group in enumerate(groups) for node in group}
    step = max(0.4 * _ROOM, math.sqrt((radii**2).sum()) / 40)
    spots = _sunflower(int(6 * ((radii + step) ** 2).sum() / step**2), step) * _WIDE
    clearance = np.full(len(spots), np.inf)
    centres = np.zeros((len(groups), 2))
    for index, group in enumerate(groups):
        ties = [home[other] for node in group for other in graph[node] if home[other] < index]
        goal = centres[ties].mean(axis=0) if ties else np.zeros(2)
        cost = np.linalg.norm(spots - goal, axis=1) * bool(ties) + np.linalg.norm(spots / _WIDE, axis=1)
        centres[index] = spots[np.argmin(cost + 1e6 * np.maximum(0, radii[index] - clearance))]
        clearance = np.minimum(clearance, np.linalg.norm(spots - centres[index], axis=1) - radii[index])
    return np.concatenate([cluster + centre for cluster, centre in zip(clusters, centres, strict=True)])


def _relaxed(graph: nx.Graph, nodes: list[int], start: Points, movable: int, steps: int = 120) -> Points:
    """Springs of a readable length, and room around each node. Only the first `movable` nodes move."""
    points = start.astype(np.float64)
    if not movable or len(nodes) < 2:
        return points
    index = {node: at for at, node in enumerate(nodes)}
    ends = np.array([(index[a], index[b]) for a, b in graph.edges], dtype=np.intp).reshape(-1, 2)
    ends = np.concatenate([ends, ends[:, ::-1]])
    degree = np.bincount(ends[:, 0], minlength=len(nodes))
    stretch = np.tile([length for _, _, length in graph.edges(data="length", default=1.0)], 2)
    rest = _LINK * np.sqrt(stretch) + 2.5 * np.minimum(degree[ends].max(axis=1), 30)
    stiffness = 0.4 / degree[ends[:, 0]]
    gravity = 0.018 / _WIDE**7 * (movable == len(nodes))
    # Islands keep a strait between them, or gravity would pour one into another.
    island = {node: at for at, members in enumerate(nx.connected_components(graph)) for node in members}
    islands = np.array([island[node] for node in nodes])
    sizes = np.bincount(islands)[:, None]
    aversion = np.where(islands[:movable, None] == islands, np.float32(4), np.float32(9))
    for step in range(steps):
        flat = (points * _SQUASH).astype(np.float32)
        dx, dy = flat[:movable, :1] - flat[:, 0], flat[:movable, 1:] - flat[:, 1]
        distance = np.sqrt(dx * dx + dy * dy) + 0.01
        crowding = 0.5 * np.maximum(0.75 * _ROOM - distance, 0)
        push = (crowding + aversion * np.maximum(1 - distance / (2.3 * _ROOM), 0)) / distance
        force = np.zeros_like(points)
        force[:movable] = np.c_[(dx * push).sum(axis=1), (dy * push).sum(axis=1)]
        span = points[ends[:, 1]] - points[ends[:, 0]]
        length = np.linalg.norm(span, axis=1) + 0.01
        np.add.at(force, ends[:, 0], span * (stiffness * (length - rest) / length)[:, None])
        # Mostly an island is drawn in as a whole, which keeps its shape.
        middles = np.c_[np.bincount(islands, points[:, 0]), np.bincount(islands, points[:, 1])] / sizes
        force -= gravity * (0.65 * middles[islands] + 0.35 * points - points.mean(axis=0))
        most = 2 + 28 * (1 - step / steps)
        points[:movable] += (force / np.maximum(1, np.linalg.norm(force, axis=1) / most)[:, None])[:movable]
    return points
