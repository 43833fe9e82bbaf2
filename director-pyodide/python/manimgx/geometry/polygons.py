"""Shapes with straight sides."""

from __future__ import annotations

import math
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self, Unpack

import numpy as np

from manimgx._engine import plot, stage
from manimgx.author import checked_count
from manimgx.color import BLUE, WHITE
from manimgx.configuration import config
from manimgx.constants import PI
from manimgx.mobject import VGroup, VMobject

from . import figures
from .arguments import MOST_SAMPLES, warn_idle
from .lines import Line

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from manimgx.typing import Colors, PointLike, Points, VMobjectOptions

    from .options import GridOptions, RectangleOptions, RegularOptions


class Polygram(VMobject):
    """One or more closed rings of straight sides, each given by its vertices."""

    def __init__(  # type: ignore[misc]
        self,
        *vertex_groups: Sequence[PointLike] | Points,
        color: Colors | None = BLUE,
        **kwargs: Unpack[VMobjectOptions],
    ) -> None:
        super().__init__(color=color, **kwargs)
        for vertices in vertex_groups:
            if len(vertices):
                self.start_new_path(vertices[0]).add_points_as_corners([*vertices[1:], vertices[0]])

    def get_vertices(self) -> Points:
        """The vertices of all rings."""
        return self.get_start_anchors()

    def get_vertex_groups(self) -> list[Points]:
        """The vertices of each ring."""
        return [ring[::4] for ring in self.get_subpaths()]

    def round_corners(
        self,
        radius: float | Iterable[float] = 0.5,
        evenly_distribute_anchors: bool = False,
        components_per_rounded_corner: int = 2,
    ) -> Self:
        """Replace each corner with an arc, which a negative radius turns inward.

        Several radii are used in turn, from the second vertex on. `evenly_distribute_anchors` cuts the sides as
        finely as the arcs, each of which has `components_per_rounded_corner` anchors.
        """
        radii = [radius] if isinstance(radius, (int, float, np.number)) else list(radius)
        if any(radii) and (rings := self.get_vertex_groups()):
            curves = max(components_per_rounded_corner - 1, 1)
            checked_count(curves * self.get_num_curves(), "curves", MOST_SAMPLES)
            self.set_points(
                np.concatenate([plot.round_corners(ring, radii, curves, evenly_distribute_anchors) for ring in rings])
            )
        return self


class Polygon(Polygram):
    """A closed ring of straight sides through `vertices`."""

    def __init__(self, *vertices: PointLike, **kwargs: Unpack[VMobjectOptions]) -> None:
        super().__init__(**kwargs)
        if vertices:
            self.set_points_as_corners(vertices + vertices[:1])


class RegularPolygram(Polygram):
    """Evenly spaced vertices on a circle, each joined to the one `density` further on.

    By default a ring with an odd number of vertices starts at the top, and any other at the right.
    """

    def __init__(
        self,
        num_vertices: int,
        *,
        density: int = 2,
        radius: float = 1,
        start_angle: float | None = None,
        **kwargs: Unpack[VMobjectOptions],
    ) -> None:
        if num_vertices < 1:
            raise ValueError(f"A regular polygon needs vertices, but {num_vertices} were asked for")
        if start_angle is None:
            start_angle = PI / 2 if num_vertices // math.gcd(num_vertices, density) % 2 else 0
        self.start_angle = start_angle
        super().__init__(**kwargs)
        self._stage_figure = figures.turned(figures.unit_polygram(num_vertices, density), radius, start_angle)


class RegularPolygon(RegularPolygram):
    """A polygon with `n` equal sides."""

    def __init__(self, n: int = 6, **kwargs: Unpack[RegularOptions]) -> None:
        super().__init__(n, density=1, **kwargs)


class Triangle(RegularPolygon):
    """An equilateral triangle."""

    def __init__(self, **kwargs: Unpack[RegularOptions]) -> None:
        super().__init__(n=3, **kwargs)


class Star(Polygon):
    """A star with `n` points. Without an `inner_radius` it is the outline of the polygram of that `density`."""

    def __init__(
        self,
        n: int = 5,
        *,
        outer_radius: float = 1,
        inner_radius: float | None = None,
        density: int = 2,
        start_angle: float | None = PI / 2,
        **kwargs: Unpack[VMobjectOptions],
    ) -> None:
        if inner_radius is None:
            if not 0 < density < n / 2:
                raise ValueError(f"A star with {n} points needs an inner_radius, or a density between 0 and {n / 2:g}")
            inner_radius = outer_radius * math.cos(PI * density / n) / math.cos(PI * (density - 1) / n)
        self.start_angle = n % 2 * PI / 2 if start_angle is None else start_angle
        angles = self.start_angle + np.linspace(0, 2 * PI, 2 * checked_count(n, "points", MOST_SAMPLES), endpoint=False)
        corners = np.resize((outer_radius, inner_radius), (2 * n, 1)) * np.column_stack(
            [np.cos(angles), np.sin(angles)]
        )
        super().__init__(**kwargs)
        self.set_points_as_corners(np.vstack([corners, corners[:1]]))


class Rectangle(Polygon):
    """An upright rectangle. `grid_xstep` and `grid_ystep` rule it with lines, from its upper left corner."""

    def __init__(  # type: ignore[misc]
        self,
        color: Colors | None = WHITE,
        height: float = 2.0,
        width: float = 4.0,
        grid_xstep: float | None = None,
        grid_ystep: float | None = None,
        mark_paths_closed: bool = True,
        close_new_points: bool = True,
        **kwargs: Unpack[VMobjectOptions],
    ) -> None:
        if not (mark_paths_closed and close_new_points):
            warn_idle("close_new_points" if mark_paths_closed else "mark_paths_closed")
        super().__init__(color=color, **kwargs)
        self._stage_figure = figures.box(width, height)
        if grid_xstep:
            places = _rulings(width, grid_xstep)
            self.grid_lines.add(VGroup(*(Line((x, height / 2, 0), (x, -height / 2, 0), color=color) for x in places)))
        if grid_ystep:
            places = _rulings(height, grid_ystep)
            self.grid_lines.add(VGroup(*(Line((-width / 2, -y, 0), (width / 2, -y, 0), color=color) for y in places)))
        if grid_xstep or grid_ystep:
            self.add(self.grid_lines)

    @cached_property
    def grid_lines(self) -> VGroup:
        """The group of upright rulings, then that of level ones."""
        return VGroup()


def _rulings(length: float, step: float) -> list[float]:
    count = checked_count(np.floor(length / abs(step) + 1e-9), "grid lines")
    return [index * abs(step) - length / 2 for index in range(1, count)]


class Square(Rectangle):
    """A rectangle with equal sides."""

    def __init__(self, side_length: float = 2.0, **kwargs: Unpack[GridOptions]) -> None:
        super().__init__(height=side_length, width=side_length, **kwargs)

    @property
    def side_length(self) -> float:
        """The length of the first side. Setting it scales the square."""
        return math.dist(stage.point(self, 0), stage.point(self, 3))

    @side_length.setter
    def side_length(self, value: float) -> None:
        self.scale(value / self.side_length)


class RoundedRectangle(Rectangle):
    """A rectangle with round corners. Several radii go anticlockwise from the upper left."""

    def __init__(self, corner_radius: float | Sequence[float] = 0.5, **kwargs: Unpack[RectangleOptions]) -> None:
        super().__init__(**kwargs)
        self.corner_radius = corner_radius
        self.round_corners(corner_radius)


class ScreenRectangle(Rectangle):
    """A rectangle with the proportions of a screen."""

    def __init__(self, aspect_ratio: float = 16 / 9, height: float = 4, **kwargs: Unpack[GridOptions]) -> None:
        super().__init__(width=aspect_ratio * height, height=height, **kwargs)

    @property
    def aspect_ratio(self) -> float:
        """Width over height. Setting it changes the width."""
        return self.width / self.height

    @aspect_ratio.setter
    def aspect_ratio(self, value: float) -> None:
        self.stretch_to_fit_width(value * self.height)


class FullScreenRectangle(ScreenRectangle):
    """A rectangle that covers the frame."""

    def __init__(self, **kwargs: Any) -> None:
        kwargs.setdefault("aspect_ratio", config.frame_width / config.frame_height)
        super().__init__(**kwargs)
        self.scale_to_fit_height(config.frame_height)


class Cutout(VMobject):
    """The outline of `main_shape`, with a hole for each of `mobjects`."""

    def __init__(self, main_shape: VMobject, *mobjects: VMobject, **kwargs: Unpack[VMobjectOptions]) -> None:
        super().__init__(**kwargs)
        self.append_points(main_shape.points)
        for hole in mobjects:
            self.append_points(hole.points[:: -1 if hole.get_direction() == main_shape.get_direction() else 1])


class ConvexHull(Polygram):
    """The smallest convex polygon round some points. One within `tolerance` of a side is not a vertex."""

    def __init__(self, *points: PointLike, tolerance: float = 1e-5, **kwargs: Unpack[VMobjectOptions]) -> None:
        vertices = plot.convex_hull(points, tolerance)
        if len(vertices) < 3:
            raise ValueError("A convex hull needs three points that do not lie on one line")
        super().__init__(vertices, **kwargs)
