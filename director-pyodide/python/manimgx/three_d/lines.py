"""Lines and arrows that have a thickness."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from manimgx.color import WHITE
from manimgx.constants import LEFT, ORIGIN, RIGHT
from manimgx.maths import normalize
from manimgx.mobject import Mobject, VectorizedPoint

from .solids import Cone, Cylinder

if TYPE_CHECKING:
    from manimgx.color import ParsableManimColor
    from manimgx.typing import Point, PointLike


class Line3D(Cylinder):
    """A thin cylinder from `start` to `end`, whose radius is `thickness`. A single `resolution` is that around it."""

    def __init__(
        self,
        start: PointLike | Mobject = LEFT,
        end: PointLike | Mobject = RIGHT,
        thickness: float = 0.02,
        color: ParsableManimColor | None = None,
        resolution: int | Sequence[int] = 24,
        **kwargs: Any,
    ) -> None:
        self.thickness = thickness
        self.resolution = (2, resolution) if isinstance(resolution, (int, np.integer)) else resolution
        self.set_start_and_end_attrs(start, end, **kwargs)
        if color is not None:
            self.set_color(color)

    def set_start_and_end_attrs(self, start: PointLike | Mobject, end: PointLike | Mobject, **kwargs: Any) -> None:
        """Make the line anew between two points, or between the facing sides of two mobjects."""
        self.vect = self.pointify(end) - self.pointify(start)
        self.length, heading = float(np.linalg.norm(self.vect)), normalize(self.vect)
        self.start, self.end = self.pointify(start, heading), self.pointify(end, -heading)
        self._stage_members, self._turn = [], np.identity(3)
        # A mesh's stroke lies on it, where Manim's stands out by half its width. On a thin rod that shows.
        radius = self.thickness + kwargs.get("stroke_width", 0.5) / 200
        super().__init__(radius, self.length, heading, resolution=self.resolution, **kwargs)
        self.shift((self.start + self.end) / 2)

    def pointify(self, mob_or_point: PointLike | Mobject, direction: PointLike | None = None) -> Point:
        """A point as it is, or a mobject's centre, or its furthest point in a direction."""
        if not isinstance(mob_or_point, Mobject):
            return np.array(mob_or_point, dtype=float)
        return mob_or_point.get_center() if direction is None else mob_or_point.get_boundary_point(direction)

    def _end_at(self, name: str, first: Point) -> Point:
        disk = vars(self).get(name)
        return first if disk is None else np.asarray(np.mean(disk.get_anchors(), axis=0))

    def get_start(self) -> Point:
        """Where the line starts."""
        return self._end_at("base_top", self.start)

    def get_end(self) -> Point:
        """Where the line ends."""
        return self._end_at("base_bottom", self.end)

    @classmethod
    def parallel_to(cls, line: Line3D, point: PointLike = ORIGIN, length: float = 5, **kwargs: Any) -> Line3D:
        """A line about `point` that runs alongside another."""
        half = normalize(line.vect) * length / 2
        return cls(point + half, point - half, **kwargs)

    @classmethod
    def perpendicular_to(cls, line: Line3D, point: PointLike = ORIGIN, length: float = 5, **kwargs: Any) -> Line3D:
        """A line about `point` that points straight at another."""
        along, offset = normalize(line.vect), np.asarray(point) - line.start
        away = offset - along * np.dot(offset, along)
        if np.linalg.norm(away) < 1e-12:
            raise ValueError("The point lies on the line, so no one perpendicular runs through it")
        half = normalize(away) * length / 2
        return cls(point - half, point + half, **kwargs)


class Arrow3D(Line3D):
    """A line with a cone of this `height` and `base_radius` at its end."""

    def __init__(
        self,
        start: PointLike = LEFT,
        end: PointLike = RIGHT,
        thickness: float = 0.02,
        height: float = 0.3,
        base_radius: float = 0.08,
        color: ParsableManimColor = WHITE,
        resolution: int | Sequence[int] = 24,
        **kwargs: Any,
    ) -> None:
        tip = self.pointify(end)
        heading = normalize(tip - self.pointify(start))
        super().__init__(start, tip - height * heading, thickness, resolution=resolution, **kwargs)
        kwargs.pop("show_ends", None)
        self.cone = Cone(base_radius, height, heading, **kwargs).shift(tip)
        self.end_point = VectorizedPoint(tip)
        self.add(self.end_point, self.cone).set_color(color)

    def get_end(self) -> Point:
        """The tip."""
        return self.end_point.get_center()
