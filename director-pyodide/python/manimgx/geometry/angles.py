"""Marks for the angle between two lines."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from manimgx.color import WHITE
from manimgx.constants import ORIGIN
from manimgx.maths.vectors import angle_of_vector, cross2d, line_intersection, normalize
from manimgx.mobject import VGroup, VMobject

from . import figures
from .circles import Dot
from .lines import Line

if TYPE_CHECKING:
    from manimgx.color import ParsableManimColor
    from manimgx.typing import Point, PointLike, VMobjectOptions

    from .options import AngleOptions


class Elbow(VMobject):
    """Two sides of a square whose opposite corner is the origin, turned through `angle`."""

    def __init__(self, width: float = 0.2, angle: float = 0, **kwargs: Unpack[VMobjectOptions]) -> None:
        self.angle = angle
        super().__init__(**kwargs)
        self.set_points_as_corners([(0, width, 0), (width, width, 0), (width, 0, 0)]).rotate(angle, about_point=ORIGIN)


def _vertex(line1: Line, line2: Line) -> Point | None:
    """Where two lines cross. Parallel ones have a vertex only at an end that they share."""
    first, second = line1._ends(), line2._ends()
    if abs(cross2d(line1.get_unit_vector(), line2.get_unit_vector())) > 1e-12:
        return line_intersection(first, second)
    return next((np.array(end) for end in first for other in second if math.dist(end, other) < 1e-9), None)


class Angle(VMobject):
    """An arc, anticlockwise from `line1` to `line2`, or clockwise with `other_angle`.

    `quadrant` picks the side of the crossing on each line: 1 toward its end, -1 toward its start. `dot` adds a dot
    at a share `dot_distance` of the radius, and `elbow` draws a corner in place of the arc.
    """

    def __init__(
        self,
        line1: Line,
        line2: Line,
        radius: float | None = None,
        quadrant: tuple[int, int] = (1, 1),
        other_angle: bool = False,
        dot: bool = False,
        dot_radius: float | None = None,
        dot_distance: float = 0.55,
        dot_color: ParsableManimColor = WHITE,
        elbow: bool = False,
        **kwargs: Unpack[VMobjectOptions],
    ) -> None:
        super().__init__(**kwargs)
        self.lines, self.quadrant, self.dot_distance, self.elbow = (line1, line2), quadrant, dot_distance, elbow
        first, second = quadrant[0] * line1.get_unit_vector(), quadrant[1] * line2.get_unit_vector()
        turn = (angle_of_vector(second) - angle_of_vector(first)) % math.tau
        self.angle_value: float = turn - math.tau if other_angle else turn
        if (vertex := _vertex(line1, line2)) is None:
            return
        if radius is None:
            room = min(math.dist(vertex, line._ends()[side == 1]) for line, side in zip(self.lines, quadrant))
            radius = min(2 / 3 * room, 0.4)
        self.radius = radius
        if elbow:
            self.set_points_as_corners(vertex + radius * np.array([first, first + second, second]))
            return
        arc = figures.unit_arc(self.angle_value, 9)
        self._stage_figure = figures.turned(arc, radius, angle_of_vector(first), vertex[0], vertex[1])
        if dot:
            self.dot_radius = radius / 10 if dot_radius is None else dot_radius
            place = vertex + normalize(self.get_center() - vertex) * radius * dot_distance
            self.add(Dot(place, radius=self.dot_radius, color=dot_color))

    def get_lines(self) -> VGroup:
        """The two lines."""
        return VGroup(*self.lines)

    def get_value(self, degrees: bool = False) -> float:
        """The angle that the mark was made with: negative if it runs clockwise."""
        return math.degrees(self.angle_value) if degrees else self.angle_value

    @staticmethod
    def from_three_points(A: PointLike, B: PointLike, C: PointLike, **kwargs: Any) -> Angle:
        """The angle at B, from A to C."""
        return Angle(Line(B, A), Line(B, C), **kwargs)


class RightAngle(Angle):
    """A corner between two lines, with sides of `length`."""

    def __init__(self, line1: Line, line2: Line, length: float | None = None, **kwargs: Unpack[AngleOptions]) -> None:
        super().__init__(line1, line2, radius=length, elbow=True, **kwargs)
