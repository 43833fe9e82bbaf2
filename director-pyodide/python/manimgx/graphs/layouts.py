"""Where a graph's vertices go. Layouts are networkx's, unless it needs scipy or is slower to import than they are."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from manimgx._engine import plot
from manimgx.author import checked_count, suggestion

if TYPE_CHECKING:
    from manimgx.typing import Point, Points

    from .graph import GenericGraph

Places = Mapping[Any, Any]
Layout = str | Places | Callable[..., Places]

_DENSE_LIMIT = 500
"""From this many vertices on, networkx turns to scipy."""

_MOST_PAIRED = 2000
"""The most vertices for a layout that solves equations over every pair of them, in time that grows as n³."""


def place(graph: GenericGraph, layout: Layout, scale: Any, options: dict[str, Any]) -> dict[Hashable, Point]:
    """A point for each vertex."""
    if isinstance(layout, str):
        if layout not in _LAYOUTS:
            raise ValueError(
                f"there is no layout {layout!r}: choose from {', '.join(_LAYOUTS)}.{suggestion(layout, _LAYOUTS)}"
            )
        places = _LAYOUTS[layout](graph, **{"scale": scale, **options}) if graph.vertices else {}
    else:
        places = layout(graph._graph, **{"scale": scale, **options}) if callable(layout) else layout
    if missing := [vertex for vertex in graph.vertices if vertex not in places]:
        raise ValueError(f"the layout has no place for the vertex {missing[0]!r}")
    return {vertex: np.array([*point, 0][:3], float) for vertex, point in places.items()}


def _rescaled(graph: GenericGraph, points: Points, scale: float, center: Any = None) -> Places:
    points = points - points.mean(axis=0)
    return dict(zip(graph.vertices, points * scale / (np.abs(points).max() or 1) + (0 if center is None else center)))


def _circle(count: int) -> Points:
    angles = np.linspace(0, 2 * np.pi, count, endpoint=False)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _circular(graph: GenericGraph, scale: float, center: Any = None) -> Places:
    return _rescaled(graph, _circle(len(graph.vertices)), scale, center)


def _of_networkx(name: str) -> Callable[..., Places]:
    def layout(graph: GenericGraph, **options: Any) -> Places:
        import networkx

        places: Places = getattr(networkx, f"{name}_layout")(graph._graph, **options)
        return places

    return layout


def _random(graph: GenericGraph, scale: float, **options: Any) -> Places:
    return {vertex: 2 * scale * (point - 0.5) for vertex, point in _of_networkx("random")(graph, **options).items()}


def _partite(
    graph: GenericGraph,
    scale: float,
    partitions: Sequence[Sequence[Hashable]] | None = None,
    align: str = "vertical",
    center: Any = None,
) -> Places:
    """A column for each partition, and one more for the vertices that are in none."""
    if not partitions:
        raise ValueError("the partite layout needs `partitions`, a list of lists of vertices")
    if align not in ("vertical", "horizontal"):
        raise ValueError(f'the partite layout\'s align is "vertical" or "horizontal", not {align!r}')
    indices = {vertex: index for index, partition in enumerate(partitions) for vertex in partition}
    if strangers := indices.keys() - graph.vertices.keys():
        raise ValueError(f"the partitions hold {strangers.pop()!r}, which is no vertex of the graph")
    # Sets, since networkx's columns are in their order.
    columns: list[set[Hashable]] = [set() for _ in range(len(partitions) + 1)]
    for vertex in graph.vertices:
        columns[indices.get(vertex, -1)].add(vertex)
    places = {
        vertex: (x, y - (len(column) - 1) / 2)
        for x, column in enumerate(filter(None, columns))
        for y, vertex in enumerate(column)
    }
    points = np.array([places[vertex] for vertex in graph.vertices])
    turned = _rescaled(graph, points, scale, center)
    return turned if align == "vertical" else {vertex: point[::-1] for vertex, point in turned.items()}


def _numbered_edges(graph: GenericGraph) -> list[tuple[int, int]]:
    index = {vertex: at for at, vertex in enumerate(graph.vertices)}
    return [(index[start], index[end]) for start, end in graph.edges]


def _distances(points: Points) -> Points:
    squares = (points**2).sum(axis=1)
    return np.sqrt(np.maximum(squares[:, None] + squares - 2 * points @ points.T, 1e-12))  # type: ignore[no-any-return]


def _spring(graph: GenericGraph, scale: float, **options: Any) -> Places:
    if len(graph.vertices) < _DENSE_LIMIT:
        return _of_networkx("spring")(graph, scale=scale, **options)
    return _large_spring(graph, scale, **options)


def _large_spring(
    graph: GenericGraph,
    scale: float,
    k: float | None = None,
    pos: Places | None = None,
    iterations: int = 50,
    center: Any = None,
    seed: int | None = None,
) -> Places:
    chance = (np.random if seed is None else np.random.RandomState(seed)).rand(len(graph.vertices), 2)
    starts = [pos.get(vertex, point)[:2] for vertex, point in zip(graph.vertices, chance)] if pos else chance
    points = plot.spring(starts, _numbered_edges(graph), k or len(chance) ** -0.5, iterations)
    return _rescaled(graph, points[:, :2], scale, center)


def _spectral(graph: GenericGraph, scale: float, **options: Any) -> Places:
    if len(graph.vertices) < _DENSE_LIMIT:
        return _of_networkx("spectral")(graph, scale=scale, **options)
    checked_count(len(graph.vertices), "vertices in a spectral layout", _MOST_PAIRED)
    edges, (starts, ends) = np.zeros([len(graph.vertices)] * 2), np.array(_numbered_edges(graph), int).reshape(-1, 2).T
    edges[starts, ends] = edges[ends, starts] = 1
    return _rescaled(graph, np.linalg.eigh(np.diag(edges.sum(axis=1)) - edges)[1][:, 1:3], scale, **options)


def _kamada_kawai(
    graph: GenericGraph, scale: float, dist: Places | None = None, pos: Places | None = None, center: Any = None
) -> Places:
    """Brings distances in the plane close to those in the graph, by stress majorisation from a circle."""
    import networkx

    checked_count(len(graph.vertices), "vertices in a kamada_kawai layout", _MOST_PAIRED)
    known = dist or dict(networkx.shortest_path_length(graph._graph.to_undirected()))
    wanted = np.array([[known.get(a, {}).get(b, np.inf) for b in graph.vertices] for a in graph.vertices], float)
    wanted = np.minimum(wanted, wanted.T)
    np.fill_diagonal(wanted, np.inf)
    weights, pulls = wanted**-2, wanted**-1
    inverse = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights, hermitian=True)
    points = np.array([pos[vertex][:2] for vertex in graph.vertices], float) if pos else _circle(len(wanted))
    for _ in range(500):
        reach = pulls / _distances(points)
        before, points = points, inverse @ (points * reach.sum(axis=1, keepdims=True) - reach @ points)
        if np.abs(points - before).max() < 1e-5:
            break
    return _rescaled(graph, points, scale, center)


def _tree(
    graph: GenericGraph,
    scale: Any,
    root_vertex: Hashable | None = None,
    vertex_spacing: tuple[float, float] | None = None,
    orientation: str = "down",
) -> Places:
    """Each parent stands over the middle of its children, and each subtree as far left as its levels allow."""
    if root_vertex not in graph.vertices:
        raise ValueError("the tree layout needs a `root_vertex` that is in the graph")
    neighbours: dict[Hashable, list[Hashable]] = defaultdict(list)
    for start, end in graph.edges:
        neighbours[start].append(end)
        neighbours[end].append(start)
    depths: dict[Hashable, int] = {root_vertex: 0}
    children: dict[Hashable, list[Hashable]] = {}
    order, waiting = [], [root_vertex]
    while waiting:
        order.append(vertex := waiting.pop())
        children[vertex] = [other for other in dict.fromkeys(neighbours[vertex]) if other not in depths]
        depths.update(dict.fromkeys(children[vertex], depths[vertex] + 1))
        waiting += reversed(children[vertex])
    if len(order) != len(graph.vertices) or len({frozenset(edge) for edge in graph.edges}) != len(order) - 1:
        raise ValueError("the tree layout needs a graph that is a tree")

    xs: dict[Hashable, float] = {}
    free: dict[int, float] = defaultdict(float)
    for vertex in reversed(order):
        below = children[vertex]
        xs[vertex] = sum(xs[child] for child in below) / len(below) if below else free[depths[vertex]]
        slide = max(free[depths[vertex]] - xs[vertex], 0)
        subtree = [vertex]
        for member in subtree:
            xs[member] += slide
            free[depths[member]] = max(free[depths[member]], xs[member] + 1)
            subtree += children[member] if slide else ()

    points = np.array([(xs[vertex], depths[vertex] * (1 if orientation == "up" else -1)) for vertex in order], float)
    low, high = points.min(axis=0), points.max(axis=0)
    extent = np.where(high > low, high - low, 1) if np.ndim(scale) else max((high - low).max(), 1)
    spacing = vertex_spacing or 2 * np.broadcast_to(scale, max(np.size(scale), 2))[:2] / extent
    return dict(zip(order, (points - (low + high) / 2) * spacing))


_LAYOUTS: dict[str, Callable[..., Places]] = {
    "circular": _circular,
    "kamada_kawai": _kamada_kawai,
    "partite": _partite,
    "planar": _of_networkx("planar"),
    "random": _random,
    "shell": _of_networkx("shell"),
    "spectral": _spectral,
    "spiral": _of_networkx("spiral"),
    "spring": _spring,
    "tree": _tree,
}
