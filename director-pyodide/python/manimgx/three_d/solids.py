"""Spheres, boxes and the solids of revolution."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from manimgx._engine import stage
from manimgx.color import BLUE, BLUE_D, WHITE
from manimgx.constants import DEFAULT_DOT_RADIUS, IN, ORIGIN, OUT, PI, TAU, UP, LineJointType
from manimgx.geometry import Circle, Square
from manimgx.maths import rotation_matrix
from manimgx.mobject import VectorizedPoint, VGroup

from .surface import Pair, Surface, lattice

if TYPE_CHECKING:
    from manimgx.color import ParsableManimColor
    from manimgx.typing import Point, PointLike, Points

# The corners of a cube's faces: below, above, left, right, behind and before.
_CUBE = (
    ((-1, -1, -1), (1, -1, -1), (1, 1, -1), (-1, 1, -1)),
    ((-1, 1, 1), (1, 1, 1), (1, -1, 1), (-1, -1, 1)),
    ((-1, 1, -1), (-1, 1, 1), (-1, -1, 1), (-1, -1, -1)),
    ((1, 1, 1), (1, 1, -1), (1, -1, -1), (1, -1, 1)),
    ((-1, 1, -1), (1, 1, -1), (1, 1, 1), (-1, 1, 1)),
    ((-1, -1, 1), (1, -1, 1), (1, -1, -1), (-1, -1, -1)),
)

_shared_lattice = lru_cache(maxsize=16)(lattice)
"""Dots and lines come by the hundred, so each is a unit sphere or cylinder under a matrix, which a take stores once."""


def _unit_sphere(u: Any, v: Any) -> Point:
    return np.array([np.cos(u) * np.sin(v), np.sin(u) * np.sin(v), -np.cos(v)])


def _unit_cylinder(u: Any, v: Any) -> Point:
    return np.array([np.cos(v), np.sin(v), u])


class Sphere(Surface):
    """A sphere, or the part of one within `u_range` around its axis and `v_range` up from its lowest point."""

    def __init__(
        self,
        center: PointLike = ORIGIN,
        radius: float = 1,
        resolution: int | Sequence[int] | None = None,
        u_range: Sequence[float] = (0, TAU),
        v_range: Sequence[float] = (0, PI),
        **kwargs: Any,
    ) -> None:
        self.radius = radius
        super().__init__(self.func, u_range, v_range, (24, 12) if resolution is None else resolution, **kwargs)
        self.shift(center)

    def func(self, u: Any, v: Any) -> Point:
        """The point at longitude u, v up from the lowest point."""
        return self.radius * _unit_sphere(u, v)

    def _shape(self, func: Callable[[Any, Any], PointLike], counts: Pair, steps: Pair) -> None:
        if type(self).func is not Sphere.func:
            return super()._shape(func, counts, steps)
        self._stage_figure = _shared_lattice(_unit_sphere, tuple(self.u_range), tuple(self.v_range), counts, steps)
        return stage.scale(self, self.radius, ORIGIN, None)


class Dot3D(Sphere):
    """A small sphere of one colour."""

    def __init__(
        self,
        point: PointLike = ORIGIN,
        radius: float = DEFAULT_DOT_RADIUS,
        color: ParsableManimColor = WHITE,
        resolution: int | Sequence[int] | None = (8, 8),
        **kwargs: Any,
    ) -> None:
        super().__init__(point, radius, resolution, **kwargs)
        self.set_color(color)


class Torus(Surface):
    """A tube of `minor_radius` around a circle of `major_radius`."""

    def __init__(
        self,
        major_radius: float = 3,
        minor_radius: float = 1,
        u_range: Sequence[float] = (0, TAU),
        v_range: Sequence[float] = (0, TAU),
        resolution: int | Sequence[int] | None = None,
        **kwargs: Any,
    ) -> None:
        self.R, self.r = major_radius, minor_radius
        super().__init__(self.func, u_range, v_range, (24, 24) if resolution is None else resolution, **kwargs)

    def func(self, u: Any, v: Any) -> Point:
        """The point at u around the ring, v around the tube from its inner side."""
        reach = self.R - self.r * np.cos(v)
        return np.array([reach * np.cos(u), reach * np.sin(u), -self.r * np.sin(v)])


class Cube(VGroup):
    """Six squares."""

    def __init__(
        self,
        side_length: float = 2,
        fill_opacity: float = 0.75,
        fill_color: ParsableManimColor = BLUE,
        stroke_width: float = 0,
        **kwargs: Any,
    ) -> None:
        self.side_length = side_length
        super().__init__(fill_color=fill_color, fill_opacity=fill_opacity, stroke_width=stroke_width, **kwargs)

    def generate_points(self) -> None:
        """Add the faces."""
        for corners in _CUBE:
            face = Square(self.side_length, shade_in_3d=True, joint_type=LineJointType.BEVEL)
            self.add(face.set_points_as_corners(np.array([*corners, corners[0]]) * (self.side_length / 2)))

    init_points = generate_points


class Prism(Cube):
    """A box with these `dimensions` along x, y and z."""

    def __init__(self, dimensions: PointLike = (3, 2, 1), **kwargs: Any) -> None:
        self.dimensions = dimensions
        super().__init__(**kwargs)

    def generate_points(self) -> None:
        """Add the faces, stretched to the dimensions."""
        super().generate_points()
        for dim, length in enumerate(self.dimensions):
            self.rescale_to_fit(length, dim, stretch=True)


class _Revolved(Surface):
    """A solid made about the z axis, and then turned about the origin to its `direction`."""

    _is_straight_along_u = True
    _turn: Points = np.identity(3)

    def __init__(self, u_range: Sequence[float], v_range: Sequence[float], **kwargs: Any) -> None:
        super().__init__(self.func, u_range, v_range, **kwargs)
        self._plain_fill = kwargs.get("fill_color", BLUE_D), kwargs.get("fill_opacity", 1.0)

    def set_direction(self, direction: PointLike) -> Self:
        """Turn it about the origin, so that its axis points this way."""
        self.direction: Point = np.array(direction, dtype=float)
        x, y, z = self.direction.tolist()
        turn = rotation_matrix(math.atan2(y + 0.0, x + 0.0), OUT) @ rotation_matrix(math.atan2(math.hypot(x, y), z), UP)
        self.apply_matrix(turn @ self._turn.T, about_point=ORIGIN)
        self._turn = turn
        return self

    def get_direction(self) -> Point:  # type: ignore[override]
        """The way that its axis was last pointed."""
        return self.direction

    def _disk(self, radius: float, height: float, shaded: bool) -> Circle:
        color, opacity = self._plain_fill
        disk = Circle(radius, color, fill_opacity=opacity, stroke_width=0, shade_in_3d=shaded)
        return disk.shift(height * OUT)


class Cone(_Revolved):
    """A cone with its tip at the origin, pointing in `direction`. `u_min` cuts that much of the slant off the tip."""

    def __init__(
        self,
        base_radius: float = 1,
        height: float = 1,
        direction: PointLike = OUT,
        show_base: bool = False,
        v_range: Sequence[float] = (0, TAU),
        u_min: float = 0,
        checkerboard_colors: Any = False,
        **kwargs: Any,
    ) -> None:
        self.theta, self.new_height = PI - math.atan2(base_radius, height), height
        slant = math.hypot(base_radius, height)
        super().__init__((u_min, slant), v_range, checkerboard_colors=checkerboard_colors, **kwargs)
        self.base_circle = self._disk(base_radius, -height, shaded=False)
        self.start_point, self.end_point = VectorizedPoint(height * IN), VectorizedPoint(ORIGIN)
        self.add(self.start_point, self.end_point, *[self.base_circle] * show_base)
        self.set_direction(direction)

    def func(self, u: Any, v: Any) -> Point:
        """The point u down the slant from the tip, at v around the axis."""
        reach = u * math.sin(self.theta)
        return np.array([reach * np.cos(v), reach * np.sin(v), u * math.cos(self.theta)])

    def get_start(self) -> Point:
        """The centre of the base."""
        return self.start_point.get_center()

    def get_end(self) -> Point:
        """The tip."""
        return self.end_point.get_center()


class Cylinder(_Revolved):
    """A cylinder about the origin, with its axis in `direction`."""

    def __init__(
        self,
        radius: float = 1,
        height: float = 2,
        direction: PointLike = OUT,
        v_range: Sequence[float] = (0, TAU),
        show_ends: bool = True,
        resolution: int | Sequence[int] = (24, 24),
        **kwargs: Any,
    ) -> None:
        self.radius, self._height = radius, height
        super().__init__((-height / 2, height / 2), v_range, resolution=resolution, **kwargs)
        if show_ends:
            self.add_bases()
        self.set_direction(direction)

    def func(self, u: Any, v: Any) -> Point:
        """The point u along the axis, at v around it."""
        return np.array([self.radius * np.cos(v), self.radius * np.sin(v), u])

    def _shape(self, func: Callable[[Any, Any], PointLike], counts: Pair, steps: Pair) -> None:
        if type(self).func is not Cylinder.func:
            return super()._shape(func, counts, steps)
        self._stage_figure = _shared_lattice(_unit_cylinder, (-0.5, 0.5), tuple(self.v_range), counts, steps)
        return stage.scale(self, (self.radius, self.radius, self._height), ORIGIN, None)

    def add_bases(self) -> None:
        """Close both ends with disks."""
        disks = (self._disk(self.radius, end, shaded=True) for end in self.u_range)
        self.base_top, self.base_bottom = (disk.apply_matrix(self._turn, about_point=ORIGIN) for disk in disks)
        self.add(self.base_top, self.base_bottom)
