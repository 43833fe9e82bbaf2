"""Lines: straight, bent and dashed."""

from __future__ import annotations

import math
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self, Unpack

import numpy as np

from manimgx._engine import plot, stage
from manimgx.author import checked_count
from manimgx.constants import DEFAULT_DASH_LENGTH, LEFT, RIGHT
from manimgx.maths.vectors import Xyz, normalize, xyz
from manimgx.mobject import Mobject, VMobject

from . import figures
from .tipable import TipableVMobject

if TYPE_CHECKING:
    from manimgx.typing import Point, PointLike

    from .options import LineOptions, PathOptions, TipOptions


def _between(start: Xyz, end: Xyz, share: float) -> Xyz:
    (x, y, z), (u, v, w) = start, end
    return x + (u - x) * share, y + (v - y) * share, z + (w - z) * share


def _facing(start: PointLike | Mobject, end: PointLike | Mobject) -> tuple[Xyz, Xyz]:
    """Two ends as points. A mobject gives the point of its boundary that faces the other end."""
    if not isinstance(start, Mobject) and not isinstance(end, Mobject):
        return xyz(start), xyz(end)
    first, last = (xyz(place.get_center() if isinstance(place, Mobject) else place) for place in (start, end))
    toward = normalize(np.subtract(last, first))
    return (
        xyz(start.get_boundary_point(toward)) if isinstance(start, Mobject) else first,
        xyz(end.get_boundary_point(-toward)) if isinstance(end, Mobject) else last,
    )


class Line(TipableVMobject):
    """A line between two points or mobjects, which stops `buff` short of each and bends through `path_arc`."""

    def __init__(
        self,
        start: PointLike | Mobject = LEFT,
        end: PointLike | Mobject = RIGHT,
        buff: float = 0,
        path_arc: float = 0,
        **kwargs: Unpack[TipOptions],
    ) -> None:
        self.buff, self.path_arc = buff, path_arc
        first, last = _facing(start, end)
        self.start, self.end = np.array(first), np.array(last)
        super().__init__(**kwargs)

    def generate_points(self) -> None:
        """Lay out the points from the attributes."""
        self._lay_out(xyz(self.start), xyz(self.end), self.buff, self.path_arc)

    def init_points(self) -> None:
        """The same as `generate_points`."""
        self.generate_points()

    def set_points_by_ends(
        self, start: PointLike | Mobject, end: PointLike | Mobject, buff: float = 0, path_arc: float = 0
    ) -> Self:
        """Lay the line out anew between two points or mobjects."""
        first, last = _facing(start, end)
        self.start, self.end = np.array(first), np.array(last)
        self._lay_out(first, last, buff, path_arc)
        return self

    def _lay_out(self, start: Xyz, end: Xyz, buff: float, path_arc: float | None) -> None:
        if path_arc:
            from .arcs import ArcBetweenPoints

            arc = ArcBetweenPoints(start, end, angle=path_arc)
            if buff > 0 and (length := arc.get_arc_length()) >= 2 * buff:
                arc.pointwise_become_partial(arc, buff / length, 1 - buff / length)
            self.set_points(arc.points)
            return
        if buff > 0 and (length := math.dist(start, end)) >= 2 * buff:
            start, end = _between(start, end, buff / length), _between(end, start, buff / length)
        self._stage_figure = figures.segment(start, end)

    def set_path_arc(self, new_value: float) -> Self:
        """Lay the line out anew, bent through another angle."""
        self.path_arc = new_value
        self.generate_points()
        return self

    def put_start_and_end_on(self, start: PointLike | Mobject, end: PointLike | Mobject) -> Self:
        """Turn, scale and move the line to run between two points or mobjects."""
        if math.dist(*self._ends()) > 1e-12:
            return self._span(*_facing(start, end))
        # No scaling gives a length back to a line that has none, or to its tips.
        tips = self._take_tips()
        self._renew(*_facing(start, end))
        for tip, at_start in tips:
            self.add_tip(tip_shape=type(tip), at_start=at_start)
        return self

    def _renew(self, start: Xyz, end: Xyz) -> None:
        self.set_points_by_ends(start, end, path_arc=self.path_arc)

    def get_vector(self) -> Point:
        """From start to end."""
        (x, y, z), (u, v, w) = self._ends()
        return np.array((u - x, v - y, w - z))

    def get_unit_vector(self) -> Point:
        """The direction from start to end."""
        return normalize(self.get_vector())

    def get_angle(self) -> float:
        """The angle from the x axis to the line."""
        (x, y, _), (u, v, _) = self._ends()
        return np.float64(math.atan2(v - y, u - x))

    def get_slope(self) -> float:
        """The rise for each unit to the right."""
        return np.float64(math.tan(self.get_angle()))

    def get_projection(self, point: PointLike) -> Point:
        """The point nearest to `point` on the line, taken as endless."""
        start, end = self._ends()
        return np.array(_between(start, end, self._share_at(xyz(point))))

    def _share_at(self, point: Xyz) -> float:
        """How far from start to end a point's projection lies."""
        (x, y, z), (u, v, w) = self._ends()
        dx, dy, dz = u - x, v - y, w - z
        return ((point[0] - x) * dx + (point[1] - y) * dy + (point[2] - z) * dz) / (dx * dx + dy * dy + dz * dz or 1.0)

    def set_angle(self, angle: float, about_point: PointLike | None = None) -> Self:
        """Turn the line to an angle, by default about its start."""
        return self.rotate(
            angle - self.get_angle(), about_point=self.get_start() if about_point is None else about_point
        )

    def set_length(self, length: float) -> Self:
        """Scale the line about its centre to a length. One with no length has no direction, and stays."""
        return self.scale(length / now) if (now := self.get_length()) else self


class _Dash(Line):
    """A piece of a dashed line. It is made with no attributes, since copying those would be most of its cost."""

    buff = path_arc = 0.0
    start = cached_property(Line.get_start)
    end = cached_property(Line.get_end)


class DashedLine(Line):
    """A line of dashes, its submobjects, which cover a share `dashed_ratio` of it."""

    def __init__(
        self,
        *args: Any,
        dash_length: float = DEFAULT_DASH_LENGTH,
        dashed_ratio: float = 0.5,
        **kwargs: Unpack[LineOptions],
    ) -> None:
        if not dash_length > 0 or not 0 <= dashed_ratio <= 1:
            raise ValueError("A DashedLine needs a positive dash_length, and a dashed_ratio from 0 to 1")
        self.dash_length, self.dashed_ratio = dash_length, dashed_ratio
        super().__init__(*args, **kwargs)
        dashes = self._cut()
        self.clear_points()
        self.add(*dashes)

    def _cut(self) -> list[Any]:
        length = math.dist(*plot.ends(self, None, None))
        count = checked_count(length / self.dash_length * self.dashed_ratio, "dashes")
        blank = stage.Node.__new__(_Dash)
        stage.take_looks(blank, self)
        blank.z_index = self.z_index
        return blank._stamp(plot.dashes(self._stage_figure, count, self.dashed_ratio))

    def _renew(self, start: Xyz, end: Xyz) -> None:
        others = [member for member in self.submobjects if not isinstance(member, _Dash)]
        self.submobjects = []
        super()._renew(start, end)
        self.submobjects = self._cut() + others
        self.clear_points()

    def _dash(self, last: bool) -> Mobject:
        members = reversed(self.submobjects) if last else self.submobjects
        return next((member for member in members if isinstance(member, _Dash)), self)

    def _ends(self) -> tuple[Xyz, Xyz]:
        start = plot.ends(self._dash(last=False), self._attached("start_tip"), None)[0]
        return start, plot.ends(self._dash(last=True), None, self._attached("tip"))[1]

    def get_first_handle(self) -> Point:
        """The first dash's control point after its start."""
        return stage.point(self._dash(last=False), 1)

    def get_last_handle(self) -> Point:
        """The last dash's control point before its end."""
        return stage.point(self._dash(last=True), -2)


class TangentLine(Line):
    """A line that touches `vmob` a share `alpha` of the way along it. `d_alpha` is the step that finds its slope."""

    def __init__(
        self, vmob: VMobject, alpha: float, length: float = 1, d_alpha: float = 1e-6, **kwargs: Unpack[PathOptions]
    ) -> None:
        self.length, self.d_alpha = length, d_alpha
        before, after = (vmob.point_from_proportion(min(max(at, 0), 1)) for at in (alpha - d_alpha, alpha + d_alpha))
        middle, half = (before + after) / 2, normalize(after - before) * length / 2
        super().__init__(middle - half, middle + half, **kwargs)
