"""Vertices, and the edges between them."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Self

from manimgx._engine import stage
from manimgx.animation import Animation, AnimationGroup, Create, Uncreate
from manimgx.color import BLACK
from manimgx.constants import ORIGIN
from manimgx.formula import MathTex
from manimgx.geometry import Dot, LabeledDot, Line, figures
from manimgx.mobject import Group, Mobject, VMobject, override_animate

from .layouts import Layout, place

if TYPE_CHECKING:
    from manimgx.color import ParsableManimColor
    from manimgx.typing import PointLike

Edge = tuple[Hashable, Hashable]
Options = Mapping[Any, Any] | None
Labels = bool | Mapping[Any, Any]
Maker = Callable[..., Any]


def _options_of(keys: Iterable[Hashable], options: Options, is_key: Callable[[Any], bool]) -> dict[Any, dict[str, Any]]:
    """Each vertex's or edge's options: those under its own key, over those for all."""
    common = {name: value for name, value in (options or {}).items() if not is_key(name)}
    return {key: common | (options or {}).get(key, {}) for key in keys}


def _each(changed: Iterable[Mobject], usual: Maker, options: dict[str, Any], group: Mobject | None) -> Animation:
    """An animation of each mobject that comes or goes. The option `animation` says which."""
    make = options.pop("animation", usual)
    return AnimationGroup((make(mobject, **options) for mobject in changed), group=group)


def _has_usual_outline(kind: type[Mobject]) -> bool:
    """Whether a class finds its centre and its boundary as the stage does."""
    return (
        kind.get_center is Mobject.get_center
        and kind.get_boundary_point is Mobject.get_boundary_point
        and kind.get_points_defining_boundary
        in (Mobject.get_points_defining_boundary, VMobject.get_points_defining_boundary)
    )


class GenericGraph(VMobject):
    """Vertices, and edges that follow them. `graph[v]` and `graph[u, v]` are their mobjects.

    `layout` is a name, a mapping from vertices to points, or a function of a networkx graph that returns one.
    `vertex_config` and `edge_config` hold options for all, and under a vertex or an edge options for it alone.
    """

    _is_directed: ClassVar[bool]

    def __init__(
        self,
        vertices: Iterable[Hashable],
        edges: Iterable[Edge],
        labels: Labels = False,
        label_fill_color: ParsableManimColor = BLACK,
        layout: Layout = "spring",
        layout_scale: Any = 2,
        layout_config: Options = None,
        vertex_type: Maker = Dot,
        vertex_config: Options = None,
        vertex_mobjects: Options = None,
        edge_type: Maker = Line,
        partitions: Sequence[Sequence[Hashable]] | None = None,
        root_vertex: Hashable | None = None,
        edge_config: Options = None,
    ) -> None:
        super().__init__()
        self.vertices: dict[Hashable, Any] = {}
        self.edges: dict[Edge, Any] = {}
        self.default_vertex_config: dict[str, Any] = {}
        self.default_edge_config = {name: value for name, value in (edge_config or {}).items() if isinstance(name, str)}
        self._edge_config: dict[Edge, dict[str, Any]] = {}
        names, pairs = list(vertices), [(start, end) for start, end in edges]
        self.add_vertices(
            *names,
            labels=labels,
            label_fill_color=label_fill_color,
            vertex_type=vertex_type,
            vertex_config=vertex_config,
            vertex_mobjects=vertex_mobjects,
        )
        self.default_vertex_config = {
            key: value for key, value in (vertex_config or {}).items() if key not in self.vertices
        }
        if strangers := {end for pair in pairs for end in pair} - self.vertices.keys():
            raise ValueError(f"an edge ends at {strangers.pop()!r}, which is none of the vertices")
        # Layouts need to know the edges, whose mobjects need to know the layout.
        self.edges = dict.fromkeys(pairs)
        self.change_layout(layout, layout_scale, layout_config, partitions, root_vertex)
        self.add_edges(*self.edges, edge_type=edge_type, edge_config=edge_config)
        self.add_updater(self.update_edges)

    @classmethod
    def from_networkx(cls, nxgraph: Any, **kwargs: Any) -> Self:
        """The graph with a networkx graph's vertices and edges."""
        return cls(list(nxgraph.nodes), list(nxgraph.edges), **kwargs)

    @property
    def _graph(self) -> Any:
        import networkx

        network = networkx.DiGraph() if self._is_directed else networkx.Graph()
        network.add_nodes_from(self.vertices)
        network.add_edges_from(self.edges)
        return network

    def __getitem__(self, key: Hashable) -> Any:
        if key in self.vertices:
            return self.vertices[key]
        return self.edges[self._edge_key(key)]

    def _edge_key(self, edge: Any) -> Edge:
        if isinstance(edge, tuple):
            for key in [edge] if self._is_directed else [edge, edge[::-1]]:
                if key in self.edges:
                    return key
        raise ValueError(f"the graph has no {'edge' if isinstance(edge, tuple) else 'vertex'} {edge!r}")

    def change_layout(
        self,
        layout: Layout = "spring",
        layout_scale: Any = 2,
        layout_config: Options = None,
        partitions: Sequence[Sequence[Hashable]] | None = None,
        root_vertex: Hashable | None = None,
    ) -> Self:
        """Move the vertices to the places that a layout gives them."""
        options = dict(layout_config or {})
        if partitions is not None and (layout == "partite" or callable(layout)):
            options.setdefault("partitions", partitions)
        if root_vertex is not None and (layout == "tree" or callable(layout)):
            options.setdefault("root_vertex", root_vertex)
        self._layout = place(self, layout, layout_scale, options)
        for name, vertex in self.vertices.items():
            vertex.move_to(self._layout[name])
        return self

    def add_vertices(
        self,
        *vertices: Hashable,
        positions: Mapping[Any, PointLike] | None = None,
        labels: Labels = False,
        label_fill_color: ParsableManimColor = BLACK,
        vertex_type: Maker = Dot,
        vertex_config: Options = None,
        vertex_mobjects: Options = None,
    ) -> list[Mobject]:
        """Add vertices, at the graph's centre unless `positions` says where. Returns their mobjects."""
        names, added, positions = set(vertices), [], positions or {}
        # The centre costs a walk over the whole graph, too much for each of many calls that have no use for it.
        center = ORIGIN if names <= positions.keys() else self.get_center()
        for name, own in _options_of(
            vertices, vertex_config, lambda key: key in names or not isinstance(key, str)
        ).items():
            if name in self.vertices:
                raise ValueError(f"the graph has a vertex {name!r} already")
            if (vertex := (vertex_mobjects or {}).get(name)) is None:
                options = self.default_vertex_config | own
                label = labels.get(name) if isinstance(labels, Mapping) else str(name) if labels else None
                if label is not None:
                    options["label"] = MathTex(label, color=label_fill_color) if isinstance(label, str) else label
                vertex = (LabeledDot if label is not None and vertex_type is Dot else vertex_type)(**options)
            self.vertices[name] = vertex.move_to(positions.get(name, center))
            added.append(vertex)
        self.add(*added)
        return added

    def add_edges(self, *edges: Edge, edge_type: Maker = Line, edge_config: Options = None, **kwargs: Any) -> Group:
        """Add edges, and any of their ends that are new as `add_vertices` would. Returns all that is new."""
        added = self.add_vertices(
            *dict.fromkeys(end for edge in edges for end in edge if end not in self.vertices), **kwargs
        )
        both_ways = (
            {} if self._is_directed else {k[::-1]: v for k, v in (edge_config or {}).items() if isinstance(k, tuple)}
        )
        for edge, own in _options_of(
            edges, both_ways | dict(edge_config or {}), lambda key: isinstance(key, tuple)
        ).items():
            self._edge_config[edge] = options = self.default_edge_config | own
            tip = options.pop("tip_config", {})
            start, end = self._ends(edge)
            self.edges[edge] = line = edge_type(start=start, end=end, **{"z_index": -1, **options})
            added.append(line.add_tip(**tip) if self._is_directed else line)
        self.add(*added)
        return Group(*added)

    def remove_edges(self, *edges: Edge) -> Group:
        """Take edges out. Returns their mobjects."""
        removed = [self.edges.pop(self._edge_key(edge)) for edge in edges]
        self.remove(*removed)
        return Group(*removed)

    def remove_vertices(self, *vertices: Hashable) -> Group:
        """Take vertices out, with their edges. Returns the mobjects of both."""
        leaving = set(vertices)
        if strangers := [name for name in vertices if name not in self.vertices]:
            raise ValueError(f"the graph has no vertex {strangers[0]!r}")
        edges = self.remove_edges(*(edge for edge in self.edges if not leaving.isdisjoint(edge)))
        removed = [self.vertices.pop(name) for name in vertices]
        self.remove(*removed)
        return Group(*edges, *removed)

    def _ends(self, edge: Edge) -> list[Any]:
        """A directed edge stops at its vertices' outlines, so that its tip shows."""
        return [self.vertices[end] if self._is_directed else self.vertices[end].get_center() for end in edge]

    def update_edges(self, graph: GenericGraph) -> Self:
        """Put each edge between its vertices."""
        vertices, config, others = graph.vertices, graph._edge_config, []
        is_usual = all(map(_has_usual_outline, set(map(type, vertices.values()))))
        straight, joined = [], []
        for edge, line in graph.edges.items():
            options = config[edge]
            if is_usual and type(line) is Line and not options.get("path_arc"):
                straight.append(edge)
                joined.append((line, vertices[edge[0]], vertices[edge[1]], options.get("buff", 0)))
            else:
                others.append(edge)
        others += [straight[index] for index in stage.join_edges(joined, figures.SEGMENT, self._is_directed)]
        for edge in others:
            graph._lay_edge(edge)
        return self

    # So a copy of the graph that an animation starts or ends with is updated once, and not on each frame.
    update_edges._settles = True  # type: ignore[attr-defined]

    def _lay_edge(self, edge: Edge) -> None:
        line, options = self.edges[edge], self._edge_config[edge]
        tips = line.pop_tips() if self._is_directed else ()
        line.set_points_by_ends(*self._ends(edge), buff=options.get("buff", 0), path_arc=options.get("path_arc", 0))
        for tip in tips:
            line.add_tip(tip)

    @override_animate(add_vertices)
    def _animate_add_vertices(self, *args: Any, anim_args: dict[str, Any], **kwargs: Any) -> Animation:
        return _each(self.add_vertices(*args, **kwargs), Create, anim_args, self)

    @override_animate(add_edges)
    def _animate_add_edges(self, *args: Any, anim_args: dict[str, Any], **kwargs: Any) -> Animation:
        return _each(self.add_edges(*args, **kwargs), Create, anim_args, self)

    @override_animate(remove_vertices)
    def _animate_remove_vertices(self, *vertices: Hashable, anim_args: dict[str, Any]) -> Animation:
        return _each(self.remove_vertices(*vertices), Uncreate, anim_args, None)

    @override_animate(remove_edges)
    def _animate_remove_edges(self, *edges: Edge, anim_args: dict[str, Any]) -> Animation:
        return _each(self.remove_edges(*edges), Uncreate, anim_args, None)

    def __repr__(self) -> str:
        kind = "Directed" if self._is_directed else "Undirected"
        return f"{kind} graph on {len(self.vertices)} vertices and {len(self.edges)} edges"


class Graph(GenericGraph):
    """An undirected graph. See `GenericGraph` for the arguments."""

    _is_directed = False


class DiGraph(GenericGraph):
    """A graph whose edges are arrows. `tip_config` in `edge_config` styles their tips."""

    _is_directed = True
