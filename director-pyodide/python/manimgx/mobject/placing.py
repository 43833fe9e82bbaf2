"""Moving, turning and resizing a mobject with its family."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any, Self, Unpack

import numpy as np

from manimgx._engine import stage
from manimgx.configuration import config
from manimgx.constants import DL, DOWN, LEFT, MED_LARGE_BUFF, MED_SMALL_BUFF, ORIGIN, OUT, RIGHT, TAU, UP
from manimgx.maths.vectors import cross, xyz

from .measuring import Measuring

if TYPE_CHECKING:
    from manimgx.typing import Pivot, Point, PointLike, Points, PointsLike

    from .mobject import Mobject


def _through_shift(place: Callable[..., Any]) -> Callable[..., Any]:
    """A native way to place a mobject, made to do its moving by the mobject's own `shift`."""

    @wraps(place)
    def placed(mobject: Placing, *args: Any, **kwargs: Any) -> Placing:
        before = stage.edge(mobject, None)
        by = stage.edge(place(mobject, *args, **kwargs), None) - before
        stage.shift(mobject, -by)
        mobject.shift(by)
        return mobject

    return placed


class Placing(Measuring):
    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        # In Manim these end in a call of `shift`, which a subclass overrides to keep track of where it is.
        for name in ("move_to", "next_to", "align_to", "align_on_border") if "shift" in vars(cls) else ():
            if getattr(cls, name) is getattr(Placing, name):
                setattr(cls, name, _through_shift(getattr(Placing, name)))

    @property
    def width(self) -> float:
        """The extent along x. Setting it scales the mobject evenly."""
        return stage.length(self, 0)

    @width.setter
    def width(self, value: float) -> None:
        self.scale_to_fit_width(value)

    @property
    def height(self) -> float:
        """The extent along y. Setting it scales the mobject evenly."""
        return stage.length(self, 1)

    @height.setter
    def height(self, value: float) -> None:
        self.scale_to_fit_height(value)

    @property
    def depth(self) -> float:
        """The extent along z. Setting it scales the mobject evenly."""
        return stage.length(self, 2)

    @depth.setter
    def depth(self, value: float) -> None:
        self.scale_to_fit_depth(value)

    def shift(self, *vectors: PointLike) -> Self:
        """Move by the sum of the vectors."""
        for vector in vectors:
            stage.shift(self, vector)
        return self

    def move_to(
        self,
        point_or_mobject: PointLike | Mobject,
        aligned_edge: PointLike | None = None,
        coor_mask: PointLike | None = None,
    ) -> Self:
        """Put the centre, or an edge, on a point or on the same place of another mobject.

        Axes with a 0 in `coor_mask` stay as they are.
        """
        stage.move_to(self, point_or_mobject, aligned_edge, coor_mask)
        return self

    def center(self) -> Self:
        """Move to the origin."""
        return self.move_to(ORIGIN)

    def next_to(
        self,
        mobject_or_point: PointLike | Mobject,
        direction: PointLike = RIGHT,
        buff: float = MED_SMALL_BUFF,
        aligned_edge: PointLike = ORIGIN,
        submobject_to_align: Mobject | None = None,
        index_of_submobject_to_align: int | None = None,
        coor_mask: PointLike | None = None,
    ) -> Self:
        """Move beside a mobject or point, `buff` away in a direction."""
        target, aligner = mobject_or_point, self
        if index_of_submobject_to_align is not None:
            aligner = self[index_of_submobject_to_align]
            if isinstance(target, Placing):
                target = target[index_of_submobject_to_align]
        part = aligner if submobject_to_align is None else submobject_to_align
        stage.next_to(self, part, target, direction, buff, aligned_edge, coor_mask)
        return self

    def align_to(self, mobject_or_point: PointLike | Mobject, direction: PointLike = ORIGIN) -> Self:
        """Line up the edge in a direction with another mobject's, or with a point."""
        stage.align_to(self, mobject_or_point, direction, 0)
        return self

    def align_on_border(self, direction: PointLike, buff: float = MED_LARGE_BUFF) -> Self:
        """Move to `buff` from the frame's edge or corner in a direction."""
        border = np.sign(direction) * (config.frame_x_radius, config.frame_y_radius, 0)
        stage.align_to(self, border, direction, buff)
        return self

    def to_corner(self, corner: PointLike = DL, buff: float = MED_LARGE_BUFF) -> Self:
        """Move into a corner of the frame."""
        return self.align_on_border(corner, buff)

    def to_edge(self, edge: PointLike = LEFT, buff: float = MED_LARGE_BUFF) -> Self:
        """Move straight to an edge of the frame."""
        return self.align_on_border(edge, buff)

    def shift_onto_screen(self, buff: float = MED_LARGE_BUFF) -> Self:
        """Move just far enough to be `buff` inside the frame."""
        for radius, sides in ((config.frame_y_radius, (UP, DOWN)), (config.frame_x_radius, (LEFT, RIGHT))):
            for side in sides:
                if self.get_edge_center(side) @ side > radius - buff:
                    self.to_edge(side, buff)
        return self

    def set_coord(self, value: float, dim: int, direction: PointLike = ORIGIN) -> Self:
        """Move along one axis until the centre, or an edge, has this coordinate."""
        by = [0.0, 0.0, 0.0]
        by[dim] = value - self.get_coord(dim, direction)
        return self.shift(by)

    def set_x(self, x: float, direction: PointLike = ORIGIN) -> Self:
        """Move the centre, or an edge, to this x."""
        return self.set_coord(x, 0, direction)

    def set_y(self, y: float, direction: PointLike = ORIGIN) -> Self:
        """Move the centre, or an edge, to this y."""
        return self.set_coord(y, 1, direction)

    def set_z(self, z: float, direction: PointLike = ORIGIN) -> Self:
        """Move the centre, or an edge, to this z."""
        return self.set_coord(z, 2, direction)

    def match_coord(self, mobject: Mobject, dim: int, direction: PointLike = ORIGIN) -> Self:
        """Take one coordinate from another mobject."""
        return self.set_coord(mobject.get_coord(dim, direction), dim, direction)

    def match_x(self, mobject: Mobject, direction: PointLike = ORIGIN) -> Self:
        """Take another mobject's x."""
        return self.match_coord(mobject, 0, direction)

    def match_y(self, mobject: Mobject, direction: PointLike = ORIGIN) -> Self:
        """Take another mobject's y."""
        return self.match_coord(mobject, 1, direction)

    def match_z(self, mobject: Mobject, direction: PointLike = ORIGIN) -> Self:
        """Take another mobject's z."""
        return self.match_coord(mobject, 2, direction)

    def scale(
        self, scale_factor: float, *, about_point: PointLike | None = None, about_edge: PointLike | None = None
    ) -> Self:
        """Resize about the centre, or about a point or an edge."""
        stage.scale(self, scale_factor, about_point, about_edge)
        return self

    def stretch(
        self, factor: float, dim: int, about_point: PointLike | None = None, about_edge: PointLike | None = None
    ) -> Self:
        """Resize along one axis."""
        factors = [1.0, 1.0, 1.0]
        factors[dim] = factor
        stage.scale(self, factors, about_point, about_edge)
        return self

    def stretch_about_point(self, factor: float, dim: int, point: PointLike) -> Self:
        """Resize along one axis, leaving a point in place."""
        return self.stretch(factor, dim, about_point=point)

    def rescale_to_fit(self, length: float, dim: int, stretch: bool = False, **kwargs: Unpack[Pivot]) -> Self:
        """Resize until the extent along an axis is `length`. With no extent there, nothing changes."""
        present = self.length_over_dim(dim)
        if present == 0:
            return self
        return self.stretch(length / present, dim, **kwargs) if stretch else self.scale(length / present, **kwargs)

    def scale_to_fit_width(self, width: float, **kwargs: Unpack[Pivot]) -> Self:
        """Scale evenly to a width."""
        return self.rescale_to_fit(width, 0, False, **kwargs)

    def scale_to_fit_height(self, height: float, **kwargs: Unpack[Pivot]) -> Self:
        """Scale evenly to a height."""
        return self.rescale_to_fit(height, 1, False, **kwargs)

    def scale_to_fit_depth(self, depth: float, **kwargs: Unpack[Pivot]) -> Self:
        """Scale evenly to a depth."""
        return self.rescale_to_fit(depth, 2, False, **kwargs)

    def stretch_to_fit_width(self, width: float, **kwargs: Unpack[Pivot]) -> Self:
        """Change the width alone."""
        return self.rescale_to_fit(width, 0, True, **kwargs)

    def stretch_to_fit_height(self, height: float, **kwargs: Unpack[Pivot]) -> Self:
        """Change the height alone."""
        return self.rescale_to_fit(height, 1, True, **kwargs)

    def stretch_to_fit_depth(self, depth: float, **kwargs: Unpack[Pivot]) -> Self:
        """Change the depth alone."""
        return self.rescale_to_fit(depth, 2, True, **kwargs)

    def match_dim_size(self, mobject: Mobject, dim: int, **kwargs: Any) -> Self:
        """Take another mobject's extent along an axis."""
        return self.rescale_to_fit(mobject.length_over_dim(dim), dim, **kwargs)

    def match_width(self, mobject: Mobject, **kwargs: Any) -> Self:
        """Take another mobject's width."""
        return self.match_dim_size(mobject, 0, **kwargs)

    def match_height(self, mobject: Mobject, **kwargs: Any) -> Self:
        """Take another mobject's height."""
        return self.match_dim_size(mobject, 1, **kwargs)

    def match_depth(self, mobject: Mobject, **kwargs: Any) -> Self:
        """Take another mobject's depth."""
        return self.match_dim_size(mobject, 2, **kwargs)

    def replace(self, mobject: Mobject, dim_to_match: int = 0, stretch: bool = False) -> Self:
        """Take another mobject's place and size."""
        for dim in (0, 1) if stretch else (dim_to_match,):
            self.rescale_to_fit(mobject.length_over_dim(dim), dim, stretch)
        return self.shift(mobject.get_center() - self.get_center())

    def surround(
        self, mobject: Mobject, dim_to_match: int = 0, stretch: bool = False, buff: float = MED_SMALL_BUFF
    ) -> Self:
        """Take another mobject's place, `buff` larger than it."""
        length = mobject.length_over_dim(dim_to_match)
        if length == 0:
            return self.rescale_to_fit(buff, dim_to_match).move_to(mobject)
        return self.replace(mobject, dim_to_match, stretch).scale((length + buff) / length)

    def rotate(
        self,
        angle: float,
        axis: PointLike = OUT,
        about_point: PointLike | None = None,
        about_edge: PointLike | None = None,
    ) -> Self:
        """Turn anticlockwise by an angle in radians, about the centre or about a point or an edge."""
        stage.rotate(self, angle, axis, about_point, about_edge)
        return self

    def rotate_about_origin(self, angle: float, axis: PointLike = OUT) -> Self:
        """Turn about the origin."""
        return self.rotate(angle, axis, about_point=ORIGIN)

    def flip(self, axis: PointLike = UP, **kwargs: Unpack[Pivot]) -> Self:
        """Turn half way round an axis, which mirrors a flat mobject."""
        return self.rotate(TAU / 2, axis, **kwargs)

    def pose_at_angle(self, **kwargs: Unpack[Pivot]) -> Self:
        """Tilt a little, to show depth."""
        return self.rotate(TAU / 14, RIGHT + UP, **kwargs)

    def put_start_and_end_on(self, start: PointLike, end: PointLike) -> Self:
        """Scale, turn and move so that the path runs between two points."""
        old_start, old_end = self.get_start_and_end()
        old, new = xyz(old_end - old_start), xyz(np.subtract(end, start))
        if not any(old):
            return self.shift(np.subtract(start, old_start))
        self.scale(math.hypot(*new) / math.hypot(*old), about_point=old_start)
        normal = cross(old, new)
        angle = math.atan2(math.hypot(*normal), sum(a * b for a, b in zip(old, new)))
        if not normal.any():
            normal = OUT if old[2] == 0 else cross(old, UP)
        return self.rotate(angle, normal, about_point=old_start).shift(np.subtract(start, old_start))

    def apply_matrix(
        self, matrix: PointsLike, about_point: PointLike | None = None, about_edge: PointLike | None = None
    ) -> Self:
        """Apply a 2×2 or 3×3 matrix, about the origin unless a point or an edge is given."""
        stage.apply_matrix(self, matrix, _or_origin(about_point, about_edge), about_edge)
        return self

    def apply_function(
        self,
        function: Callable[[Point], PointLike],
        about_point: PointLike | None = None,
        about_edge: PointLike | None = None,
    ) -> Self:
        """Move each point to its image, measured from the origin unless a point or an edge is given."""
        return self._map_points(function, False, _or_origin(about_point, about_edge), about_edge)

    def apply_complex_function(
        self,
        function: Callable[[complex], complex],
        about_point: PointLike | None = None,
        about_edge: PointLike | None = None,
    ) -> Self:
        """Move each point to its image, taking (x, y) as x + iy."""
        return self._map_points(function, True, _or_origin(about_point, about_edge), about_edge)

    def _map_points(
        self, function: Callable[[Any], Any], of_complex: bool, point: PointLike | None, edge: PointLike | None
    ) -> Self:
        stage.apply_function(self, function, of_complex, 1, point, edge)
        return self

    def apply_points_function_about_point(
        self,
        func: Callable[[Points], Points],
        about_point: PointLike | None = None,
        about_edge: PointLike | None = None,
    ) -> Self:
        """Replace each member's array of points by its image, measured from the centre, a point or an edge."""
        about = np.array(stage.edge(self, about_edge) if about_point is None else about_point)
        for member in stage.family_with_points(self):
            member.points = func(member.points - about) + about
        return self

    def apply_function_to_position(self, function: Callable[[Point], PointLike]) -> Self:
        """Move to the image of the centre."""
        return self.move_to(function(self.get_center()))

    def apply_function_to_submobject_positions(self, function: Callable[[Point], PointLike]) -> Self:
        """Move each submobject to the image of its centre."""
        for member in self.submobjects:
            member.apply_function_to_position(function)
        return self


def _or_origin(point: PointLike | None, edge: PointLike | None) -> PointLike | None:
    return ORIGIN if point is None and edge is None else point
