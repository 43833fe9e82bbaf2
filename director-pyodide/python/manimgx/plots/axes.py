"""Two number lines that cross."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from manimgx.color import PURE_YELLOW
from manimgx.constants import DEFAULT_DOT_RADIUS, LEFT, PI
from manimgx.geometry import Dot
from manimgx.maths import merge_dicts_recursively
from manimgx.maths.vectors import cross_xyz, xyz
from manimgx.mobject import VDict, VGroup

from .calculus import CoordinateSystem
from .number_line import NUMBER_TYPES, NumberLine
from .ranges import Range, nearest_zero
from .scales import LinearBase

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from manimgx.color import ParsableManimColor
    from manimgx.maths.vectors import Xyz
    from manimgx.typing import Point, PointLike, Points, VMobjectOptions


def _in_basis(vector: Xyz, first: Xyz, second: Xyz, third: Xyz | None = None) -> list[float]:
    """How much of each of three vectors makes up another, by Cramer's rule. The third is by default the normal."""
    normal = cross_xyz(first, second)
    (x, y, z), third = vector, third or normal
    volume = normal[0] * third[0] + normal[1] * third[1] + normal[2] * third[2]
    if volume == 0:
        raise ValueError("These axes have been flattened, so a point has no single set of coordinates on them")
    return [(a * x + b * y + c * z) / volume for a, b, c in (cross_xyz(second, third), cross_xyz(third, first), normal)]


class Axes(VGroup, CoordinateSystem):
    """An x axis and a y axis, which cross at 0 or as near to it as their ranges allow.

    `axis_config` holds `NumberLine` arguments for both, and `x_axis_config` and `y_axis_config` for one.
    """

    def __init__(
        self,
        x_range: Range | None = None,
        y_range: Range | None = None,
        x_length: float | None = 12,
        y_length: float | None = 6,
        axis_config: dict[str, Any] | None = None,
        x_axis_config: dict[str, Any] | None = None,
        y_axis_config: dict[str, Any] | None = None,
        tips: bool = True,
        **kwargs: Unpack[VMobjectOptions],
    ) -> None:
        VGroup.__init__(self, **kwargs)
        CoordinateSystem.__init__(self, x_range, y_range, x_length, y_length)
        self.axis_config = merge_dicts_recursively({"include_tip": tips, "numbers_to_exclude": [0]}, axis_config)
        self.x_axis_config = merge_dicts_recursively(self.axis_config, x_axis_config)
        upright = {"rotation": PI / 2, "label_direction": LEFT}
        self.y_axis_config = merge_dicts_recursively(self.axis_config, upright, y_axis_config)
        self.x_axis = self._create_axis(self.x_range, self.x_axis_config, x_length)
        self.y_axis = self._create_axis(self.y_range, self.y_axis_config, y_length)
        self.axes = VGroup(self.x_axis, self.y_axis)
        self.add(self.x_axis, self.y_axis)
        self.shift(-np.array(self._place([self.x_axis._number_at(0.5), self.y_axis._number_at(0.5)])))

    def _create_axis(self, range_terms: Range, axis_config: dict[str, Any], length: float | None) -> NumberLine:
        """An axis that has its crossing at the origin."""
        axis_config.setdefault("exclude_origin_tick", isinstance(axis_config.get("scaling", LinearBase()), LinearBase))
        axis_config["length"] = length
        axis = NumberLine(range_terms, **axis_config)
        return axis.shift(-axis.number_to_point(nearest_zero(axis.x_min, axis.x_max)))

    def _place(self, coords: Sequence[Any]) -> Xyz:
        """The point of some coordinates, as numbers. Arrays of coordinates give three arrays."""
        first, *others = axes = self.axes.submobjects
        ends = first._ends()
        x, y, z = first._place(coords[0], ends)
        if len(coords) > 1 and len(axes) > 1:
            ox, oy, oz = first._place(nearest_zero(float(first.x_min), float(first.x_max)), ends)
            for axis, number in zip(others, coords[1:]):
                u, v, w = axis._place(number)
                x, y, z = x + u - ox, y + v - oy, z + w - oz
        return x, y, z

    def coords_to_point(self, *coords: Any) -> Point:
        """The point in the scene that has these coordinates.

        `(x, y)` or `([x, y])` gives a point, and `([[x, y], ...])` a row for each. A list for each coordinate,
        `([x, ...], [y, ...])`, gives a list of the points' x, one of their y and one of their z.
        """
        if isinstance(coords[0], NUMBER_TYPES) and isinstance(coords[-1], NUMBER_TYPES):
            return np.array(self._place(coords))
        if len(coords) > 1:
            return np.array(self._place(np.broadcast_arrays(*(np.asarray(each, dtype=float) for each in coords))))
        rows = np.atleast_2d(np.asarray(coords[0], dtype=float))
        points = np.stack(self._place(list(rows.T)), axis=-1)
        return points[0] if len(points) == 1 else points

    def _points_of(self, rows: Points) -> Points:
        if type(self).coords_to_point is not Axes.coords_to_point:
            return super()._points_of(rows)
        return np.stack(self._place(list(rows.T)), axis=-1)

    def point_to_coords(self, point: PointLike | Points) -> Point:
        """The coordinates of a point in the scene, or a row for each of several. Slanted axes are allowed for."""
        axes = self.axes.submobjects
        points = np.asarray(point, dtype=float)
        x, y, z = xyz(points) if points.ndim == 1 else (*points.T, 0.0)[:3]
        ends = [axis._ends() for axis in axes]
        ox, oy, oz = axes[0]._place(nearest_zero(float(axes[0].x_min), float(axes[0].x_max)), ends[0])
        for (u, v, w), _ in ends[1:]:
            x, y, z = x - u + ox, y - v + oy, z - w + oz
        u, v, w = ends[0][0]
        shares = _in_basis((x - u, y - v, z - w), *((u - x, v - y, w - z) for (x, y, z), (u, v, w) in ends))
        return np.array([axis._number_at(share) for axis, share in zip(axes, shares)]).T

    def _coordinates_of(self, points: Points) -> Points:
        if type(self).point_to_coords is not Axes.point_to_coords:
            return super()._coordinates_of(points)
        return self.point_to_coords(points)

    def get_axes(self) -> VGroup:
        """The axes, as number lines."""
        return self.axes

    def plot_line_graph(
        self,
        x_values: Iterable[float],
        y_values: Iterable[float],
        z_values: Iterable[float] | None = None,
        line_color: ParsableManimColor = PURE_YELLOW,
        add_vertex_dots: bool = True,
        vertex_dot_radius: float = DEFAULT_DOT_RADIUS,
        vertex_dot_style: dict[str, Any] | None = None,
        **kwargs: Unpack[VMobjectOptions],
    ) -> VDict:
        """Straight lines through some points, under the key `"line_graph"`, and dots on them, under `"vertex_dots"`."""
        columns = [list(values) for values in (x_values, y_values, z_values) if values is not None]
        if len(set(map(len, columns))) > 1:
            raise ValueError(f"A line graph needs as many of each coordinate, not {[len(each) for each in columns]}")
        vertices = self._points_of(np.array(columns, dtype=float).T)
        kwargs.setdefault("color", line_color)
        graph = VDict({"line_graph": VGroup(**kwargs).set_points_as_corners(vertices)})
        if add_vertex_dots:
            style = merge_dicts_recursively({"radius": vertex_dot_radius}, vertex_dot_style)
            graph["vertex_dots"] = VGroup(*(Dot(vertex, **style) for vertex in vertices))
        return graph
