"""Where a mobject is, and how large."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from manimgx._engine import stage
from manimgx.configuration import config
from manimgx.constants import DOWN, IN, LEFT, ORIGIN, OUT, RIGHT, UP

from .family import Family

if TYPE_CHECKING:
    from manimgx.typing import Point, PointLike, Points


class Measuring(Family):
    def get_num_points(self) -> int:
        """How many points this has, without its submobjects."""
        return stage.point_count(self)

    def has_points(self) -> bool:
        """Whether this has points of its own."""
        return stage.point_count(self) > 0

    def has_no_points(self) -> bool:
        """Whether this has no points of its own."""
        return not self.has_points()

    def throw_error_if_no_points(self) -> None:
        """Raise ValueError unless this has points of its own."""
        stage.point(self, 0)

    def get_all_points(self) -> Points:
        """The points of the whole family."""
        return stage.all_points(self)

    def get_merged_array(self, array_attr: str) -> Points:
        """An array attribute of every member, joined."""
        return np.concatenate([getattr(member, array_attr) for member in self.get_family()])

    def get_points_defining_boundary(self) -> Points:
        """The points that edges and the centre are found from."""
        return self.get_all_points()

    def reduce_across_dimension(self, reduce_func: Callable[[Any], Any], dim: int) -> Any:
        """`min` or `max` of one coordinate over the family, or None if it has no points."""
        points = self.get_all_points()
        return reduce_func(points[:, dim]) if len(points) else None

    def get_extremum_along_dim(self, points: Points | None = None, dim: int = 0, key: int = 0) -> float:
        """The lowest, middle or highest coordinate, as `key` is negative, zero or positive."""
        if points is None:
            return self.get_coord(dim, (key, key, key))
        low, high = float(np.min(points[:, dim])), float(np.max(points[:, dim]))
        return low if key < 0 else high if key > 0 else (low + high) / 2

    def get_critical_point(self, direction: PointLike) -> Point:
        """The corner, edge centre or centre of the bounding box that lies in a direction."""
        return stage.edge(self, direction)

    def get_edge_center(self, direction: PointLike) -> Point:
        """The middle of one side of the bounding box."""
        return stage.edge(self, direction)

    def get_corner(self, direction: PointLike) -> Point:
        """A corner of the bounding box."""
        return stage.edge(self, direction)

    def get_center(self) -> Point:
        """The centre of the bounding box."""
        return stage.edge(self, None)

    def get_top(self) -> Point:
        """The middle of the bounding box's top."""
        return stage.edge(self, UP)

    def get_bottom(self) -> Point:
        """The middle of the bounding box's bottom."""
        return stage.edge(self, DOWN)

    def get_right(self) -> Point:
        """The middle of the bounding box's right side."""
        return stage.edge(self, RIGHT)

    def get_left(self) -> Point:
        """The middle of the bounding box's left side."""
        return stage.edge(self, LEFT)

    def get_zenith(self) -> Point:
        """The middle of the bounding box's side with the greatest z."""
        return stage.edge(self, OUT)

    def get_nadir(self) -> Point:
        """The middle of the bounding box's side with the least z."""
        return stage.edge(self, IN)

    def get_center_of_mass(self) -> Point:
        """The mean of the family's points."""
        points = self.get_all_points()
        return np.asarray(points.mean(axis=0)) if len(points) else self.get_center()

    def get_boundary_point(self, direction: PointLike) -> Point:
        """The point of the outline that lies furthest in a direction."""
        points = self.get_points_defining_boundary()
        return np.array(points[np.argmax(points @ np.asarray(direction))]) if len(points) else self.get_center()

    def get_z_index_reference_point(self) -> Point:
        """The point that stands for this mobject's depth."""
        group: Measuring = getattr(self, "z_index_group", self)
        return group.get_center()

    def length_over_dim(self, dim: int) -> float:
        """The extent along the x (0), y (1) or z (2) axis."""
        return stage.length(self, dim)

    def get_coord(self, dim: int, direction: PointLike = ORIGIN) -> float:
        """One coordinate of the centre, or of the edge in a direction."""
        coordinate: float = stage.edge(self, direction)[dim]
        return coordinate

    def get_x(self, direction: PointLike = ORIGIN) -> float:
        """The x of the centre, or of an edge."""
        return self.get_coord(0, direction)

    def get_y(self, direction: PointLike = ORIGIN) -> float:
        """The y of the centre, or of an edge."""
        return self.get_coord(1, direction)

    def get_z(self, direction: PointLike = ORIGIN) -> float:
        """The z of the centre, or of an edge."""
        return self.get_coord(2, direction)

    def get_start(self) -> Point:
        """The first point."""
        return stage.point(self, 0)

    def get_end(self) -> Point:
        """The last point."""
        return stage.point(self, -1)

    def get_start_and_end(self) -> tuple[Point, Point]:
        """The first and last points."""
        return self.get_start(), self.get_end()

    def get_midpoint(self) -> Point:
        """The point halfway along the path."""
        return self.point_from_proportion(0.5)

    def point_from_proportion(self, alpha: float) -> Point:
        """The point at a share of the path's length. Only paths have one."""
        raise NotImplementedError(f"a {type(self).__name__} is no path")

    def proportion_from_point(self, point: PointLike) -> float:
        """The share of the path's length at which it passes a point. Only paths have one."""
        raise NotImplementedError(f"a {type(self).__name__} is no path")

    def is_off_screen(self) -> bool:
        """Whether this lies wholly outside the default frame."""
        radii = (config.frame_x_radius, config.frame_y_radius)
        low, high = self.get_corner(LEFT + DOWN), self.get_corner(RIGHT + UP)
        return any(low[axis] > radius or high[axis] < -radius for axis, radius in enumerate(radii))
