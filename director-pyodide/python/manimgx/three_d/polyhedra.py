"""Solids with flat faces."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from itertools import product
from typing import TYPE_CHECKING, Any

import numpy as np

from manimgx._engine import plot
from manimgx.geometry import Polygon
from manimgx.graphs import Graph
from manimgx.mobject import Mobject, VGroup

from .solids import Dot3D

if TYPE_CHECKING:
    from manimgx.typing import Point, PointLike, PointsLike

_GOLDEN = (1 + math.sqrt(5)) / 2


def _numbered(faces: str) -> list[list[int]]:
    """Faces written as words, with a digit of base 20 for each vertex."""
    return [[int(digit, 20) for digit in face] for face in faces.split()]


class Polyhedron(VGroup):
    """Polygons, `faces`, that follow the vertices of a `graph`. Each of `faces_list` numbers one face's vertices."""

    def __init__(
        self,
        vertex_coords: PointsLike,
        faces_list: Sequence[Sequence[int]],
        faces_config: dict[str, Any] | None = None,
        graph_config: dict[str, Any] | None = None,
    ) -> None:
        super().__init__()
        self.faces_config: dict[str, Any] = {"fill_opacity": 0.5, "shade_in_3d": True} | (faces_config or {})
        self.graph_config: dict[str, Any] = {"vertex_type": Dot3D, "edge_config": {"stroke_opacity": 0}}
        self.graph_config |= graph_config or {}
        self.vertex_coords, self.faces_list = vertex_coords, faces_list
        self.layout = dict(enumerate(np.array(vertex_coords, dtype=float)))
        self.vertex_indices = list(self.layout)
        if strays := [index for face in faces_list for index in face if index not in self.layout]:
            raise ValueError(f"A face names vertex {strays[0]}, but there are only {len(self.layout)} vertices")
        self.face_coords = [[self.layout[index] for index in face] for face in faces_list]
        self.edges = self.get_edges(faces_list)
        self.faces = self.create_faces(self.face_coords)
        self.graph = Graph(self.vertex_indices, self.edges, layout=self.layout, **self.graph_config)
        self.add(self.faces, self.graph)
        self.add_updater(lambda solid: solid.update_faces(solid))

    def get_edges(self, faces_list: Sequence[Sequence[int]]) -> list[tuple[int, int]]:
        """The sides of each face in turn."""
        return [side for face in faces_list for side in zip(face, [*face[1:], face[0]])]

    def create_faces(self, face_coords: Iterable[Iterable[PointLike]]) -> VGroup:
        """A polygon for each list of corners."""
        return VGroup(*(Polygon(*corners, **self.faces_config) for corners in face_coords))

    def update_faces(self, m: Mobject) -> None:
        """Stretch the faces to where the vertices now are."""
        for face, corners in zip(self.faces, self.extract_face_coords()):
            face.set_points_as_corners([*corners, corners[0]])

    def extract_face_coords(self) -> list[list[Point]]:
        """Each face's corners, where the vertices now are."""
        places = {index: vertex.get_center() for index, vertex in self.graph.vertices.items()}
        return [[places[index] for index in face] for face in self.faces_list]


class Tetrahedron(Polyhedron):
    """Four equilateral triangles."""

    def __init__(self, edge_length: float = 1, **kwargs: Any) -> None:
        corners = np.array([(1, 1, 1), (1, -1, -1), (-1, 1, -1), (-1, -1, 1)]) / math.sqrt(8)
        super().__init__(corners * edge_length, _numbered("012 302 013 312"), **kwargs)


class Octahedron(Polyhedron):
    """Eight equilateral triangles."""

    def __init__(self, edge_length: float = 1, **kwargs: Any) -> None:
        corners = np.array([axis * sign for axis in np.identity(3) for sign in (1, -1)]) / math.sqrt(2)
        super().__init__(corners * edge_length, _numbered("241 042 430 134 350 153 251 052"), **kwargs)


class Icosahedron(Polyhedron):
    """Twenty equilateral triangles."""

    def __init__(self, edge_length: float = 1, **kwargs: Any) -> None:
        signs = list(product((1, -1), repeat=2))
        corners = [(0, b, a * _GOLDEN) for a, b in signs] + [(a, b * _GOLDEN, 0) for a, b in signs]
        corners += [(a * _GOLDEN, 0, b) for a, b in signs]  # type: ignore[misc]
        faces = "180 157 851 735 593 895 329 942 849 048 640 624 b26 3b2 06a a10 a71 b73 ab7 ab6"
        super().__init__(np.array(corners) * edge_length / 2, _numbered(faces), **kwargs)


class Dodecahedron(Polyhedron):
    """Twelve regular pentagons."""

    def __init__(self, edge_length: float = 1, **kwargs: Any) -> None:
        long = _GOLDEN + 1
        corners: list[Any] = list(product((_GOLDEN, -_GOLDEN), repeat=3))
        corners += [(0, 1, long), (0, 1, -long), (0, -1, -long), (0, -1, long)]
        corners += [(x, y, 0) for y in (long, -long) for x in (1, -1)]
        corners += [(x, 0, z) for z in (1, -1) for x in (long, -long)]
        faces = "ig0c1 3ig2e 3a91i 195dc 084dc 2g08b 4h6b8 hj5d4 j7f6h 6fe2b j59a7 7a3ef"
        super().__init__(np.array(corners) * edge_length / 2, _numbered(faces), **kwargs)


class ConvexHull3D(Polyhedron):
    """The smallest convex solid that holds some points. One within `tolerance` of a face counts as inside."""

    def __init__(self, *points: PointLike, tolerance: float = 1e-5, **kwargs: Any) -> None:
        cloud = np.array(points, dtype=float)
        used, faces = np.unique(plot.hull(cloud, tolerance), return_inverse=True)
        super().__init__(cloud[used], faces.reshape(-1, 3).tolist(), **kwargs)
