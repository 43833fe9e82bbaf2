"""Clouds of dots, each in a colour of its own."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._engine import files, stage
from ..author import checked_count
from ..color import BLACK, PURE_YELLOW, WHITE, ManimColor, color_to_rgba, rgba_to_color
from ..configuration import config
from ..constants import ORIGIN
from ..geometry.arguments import MOST_POINTS
from ..mobject import Mobject

if TYPE_CHECKING:
    from ..color import ParsableManimColor

Floats = NDArray[np.float64]


def _mixed(starts: ArrayLike, ends: ArrayLike, shares: Floats) -> Floats:
    rows = (np.ascontiguousarray(colors, dtype=float).reshape(-1, 4) for colors in (starts, ends))
    return files.mix_rows(next(rows), next(rows), shares)


def _pixel_dot() -> float:
    """The diameter, in the hundredths of a unit that strokes are measured in, of a disk with one pixel's area."""
    return float(2 / np.sqrt(np.pi) * 100 * config.frame_height / config.pixel_height)


def _spacing(density: float) -> float:
    if not 0 < density < np.inf:
        raise ValueError(f"A cloud's density is a number above 0, not {density}")
    return 1 / density


class PMobject(Mobject):
    """A dot at each of `points`, coloured by the same row of `rgbas`, and `stroke_width` pixels across."""

    def __init__(self, stroke_width: float = 4, **kwargs: Any) -> None:
        self.stroke_width = stroke_width
        self.reset_points()
        super().__init__(**kwargs)

    @property
    def rgbas(self) -> Floats:
        """Red, green, blue and opacity for each point. They may be changed in place."""
        return self._fill_rgbas

    @rgbas.setter
    def rgbas(self, rgbas: ArrayLike) -> None:
        self._fill_rgbas = np.asarray(rgbas, dtype=float)

    @property
    def stroke_width(self) -> float:
        """The side, in the film's pixels, of a square with each dot's area."""
        return round(stage.stroke_width(self, False) / _pixel_dot(), 9)

    @stroke_width.setter
    def stroke_width(self, width: float) -> None:
        stage.paint(self, 1, 1, None, None, width * _pixel_dot(), False)

    def _clouds(self, family: bool = True) -> Iterator[PMobject]:
        members = self.family_members_with_points() if family else [self]
        return (member for member in members if isinstance(member, PMobject))

    def _keep(self, rows: Any) -> None:
        self.points, self.rgbas = self.points[rows], self.rgbas[rows]

    def reset_points(self) -> Self:
        """Removes every dot."""
        self._stage_figure = files.dots([])
        self.rgbas = np.zeros((0, 4))
        return self

    def init_points(self) -> None:
        """Makes the dots again, as `generate_points` does."""
        self.reset_points().generate_points()

    def get_array_attrs(self) -> list[str]:
        """The attributes that have a row for each point."""
        return ["points", "rgbas"]

    def add_points(
        self,
        points: ArrayLike,
        rgbas: ArrayLike | None = None,
        color: ParsableManimColor | None = None,
        alpha: float = 1.0,
    ) -> Self:
        """Adds dots, in the colours of `rgbas`, or else all in `color` or the cloud's own."""
        points = np.asarray(points, dtype=float).reshape(-1, 3)
        if rgbas is None:
            rgbas = np.broadcast_to(color_to_rgba(self.color if color is None else color, alpha), (len(points), 4))
        rgbas = np.asarray(rgbas, dtype=float).reshape(-1, 4)
        if len(rgbas) != len(points):
            raise ValueError(f"There are {len(points)} points, but {len(rgbas)} rows of rgbas.")
        stage.add_dots(self, points, rgbas)
        return self

    def set_color(self, color: ParsableManimColor = PURE_YELLOW, family: bool = True) -> Self:  # type: ignore[override]
        """Gives every dot one colour."""
        for cloud in self._clouds(family):
            cloud.rgbas = np.tile(color_to_rgba(color), (len(cloud.points), 1))
        self.color = ManimColor(color)
        return self

    def get_color(self) -> ManimColor:
        """The first dot's colour."""
        return rgba_to_color(self.rgbas[0]) if len(self.rgbas) else self.color

    def get_stroke_width(self) -> float:
        """`stroke_width`."""
        return self.stroke_width

    def set_stroke_width(self, width: float, family: bool = True) -> Self:
        """Sets `stroke_width`."""
        self.stroke_width = width
        for cloud in self._clouds(family):
            cloud.stroke_width = width
        return self

    def set_color_by_gradient(self, *colors: ParsableManimColor) -> Self:
        """Colours the dots from first to last."""
        if not colors:
            raise ValueError("Need at least one color.")
        stops = np.array([color_to_rgba(color) for color in (*colors, colors[-1])])
        for cloud in self._clouds():
            shares, before = np.modf(np.linspace(0, len(colors) - 1, len(cloud.points)))
            cloud.rgbas = _mixed(stops[before.astype(int)], stops[before.astype(int) + 1], shares)
        return self

    def set_colors_by_radial_gradient(
        self,
        center: ArrayLike | None = None,
        radius: float = 1,
        inner_color: ParsableManimColor = WHITE,
        outer_color: ParsableManimColor = BLACK,
    ) -> Self:
        """Colours the dots by their distance from `center`."""
        middle = self.get_center() if center is None else np.asarray(center)
        for cloud in self._clouds():
            shares = np.minimum(np.linalg.norm(cloud.points - middle, axis=1) / radius, 1)
            cloud.rgbas = _mixed(color_to_rgba(inner_color), color_to_rgba(outer_color), shares)
        return self

    def match_colors(self, mobject: PMobject) -> Self:
        """Takes another cloud's colours, once the two have equally many dots."""
        self.align_data(mobject)
        self.rgbas = mobject.rgbas.copy()
        return self

    def filter_out(self, condition: Callable[[Floats], bool]) -> Self:
        """Removes the dots whose points meet the condition."""
        for cloud in self._clouds():
            cloud._keep([not condition(point) for point in cloud.points])
        return self

    def thin_out(self, factor: int = 5) -> Self:
        """Keeps one dot in every `factor`."""
        for cloud in self._clouds():
            cloud._keep(np.arange(0, len(cloud.points), factor))
        return self

    def sort_points(self, function: Callable[[Floats], float] = lambda point: point[0]) -> Self:
        """Orders the dots by a function of their points."""
        for cloud in self._clouds():
            cloud._keep(np.argsort([function(point) for point in cloud.points]))
        return self

    def fade_to(self, color: ParsableManimColor, alpha: float, family: bool = True) -> Self:
        """Moves each dot's colour a share `alpha` of the way to `color`."""
        for cloud in self._clouds(family):
            cloud.rgbas = _mixed(cloud.rgbas, color_to_rgba(color), np.full(len(cloud.rgbas), alpha, float))
        return self

    def set_opacity(self, opacity: float, family: bool = True) -> Self:
        """Gives every dot one opacity."""
        for cloud in self._clouds(family):
            cloud.rgbas[:, 3] = opacity
        return self

    def get_all_rgbas(self) -> Floats:
        """The colours of the whole family's dots."""
        return np.vstack([np.zeros((0, 4)), *(cloud.rgbas for cloud in self._clouds())])

    def ingest_submobjects(self) -> Self:
        """Makes the submobjects' dots its own."""
        self.points, self.rgbas, self.submobjects = self.get_all_points(), self.get_all_rgbas(), []
        return self

    def point_from_proportion(self, alpha: float) -> Floats:
        """The point a share `alpha` of the way from the first to the last."""
        return np.array(self.points[int(alpha * (len(self.points) - 1))])

    @staticmethod
    def get_mobject_type_class() -> type[PMobject]:
        """The base class of clouds."""
        return PMobject

    def align_points_with_larger(self, larger_mobject: Mobject) -> None:
        """Repeats dots until there are as many as the other has points."""
        if not self.has_points():
            self.add_points(self.get_center(), alpha=0)
        count = larger_mobject.get_num_points()
        self._keep(np.arange(count) * len(self.points) // count)

    def get_point_mobject(self, center: ArrayLike | None = None) -> Point:
        """A single dot at `center`, or at this cloud's."""
        return Point(self.get_center() if center is None else center)

    def _blends_natively(self, start: Mobject, end: Mobject) -> bool:
        steps = ("interpolate", "interpolate_color", "pointwise_become_partial")
        return all(getattr(type(self), step) is getattr(PMobject, step) for step in steps)

    def pointwise_become_partial(self, mobject: PMobject, a: float, b: float) -> Self:
        """Takes the dots of `mobject` between two shares of their number."""
        rows = slice(*(int(share * len(mobject.points)) for share in (a, b)))
        self.points, self.rgbas = mobject.points[rows].copy(), mobject.rgbas[rows].copy()
        return self


class Mobject1D(PMobject):
    """Dots along lines, `density` of them to a unit."""

    def __init__(self, density: float = 10, **kwargs: Any) -> None:
        self.density, self.epsilon = density, _spacing(density)
        super().__init__(**kwargs)

    def add_line(self, start: ArrayLike, end: ArrayLike, color: ParsableManimColor | None = None) -> Self:
        """Adds dots from `start` up to `end`."""
        first, last = np.asarray(start, dtype=float), np.asarray(end, dtype=float)
        length = np.linalg.norm(last - first)
        checked_count(length / self.epsilon, "dots", MOST_POINTS)
        shares = np.arange(0, 1, self.epsilon / length) if length else np.zeros(1)
        return self.add_points(first + np.outer(shares, last - first), color=color)


class Mobject2D(PMobject):
    """A base for dots over a surface, `density` of them to a unit."""

    def __init__(self, density: float = 25, **kwargs: Any) -> None:
        self.density, self.epsilon = density, _spacing(density)
        super().__init__(**kwargs)


class PGroup(PMobject):
    """A group of clouds."""

    def __init__(self, *pmobs: PMobject, **kwargs: Any) -> None:
        if not all(isinstance(member, PMobject) for member in pmobs):
            raise ValueError("All submobjects must be of type PMobject.")
        super().__init__(**kwargs)
        self.add(*pmobs)


class PointCloudDot(Mobject1D):
    """A disk made of rings of dots."""

    def __init__(
        self,
        center: ArrayLike = ORIGIN,
        radius: float = 2.0,
        stroke_width: float = 2,
        density: float = 10,
        color: ParsableManimColor = PURE_YELLOW,
        **kwargs: Any,
    ) -> None:
        self.radius = radius
        super().__init__(stroke_width=stroke_width, density=density, color=color, **kwargs)
        self.shift(np.asarray(center, dtype=float))

    def generate_points(self) -> None:
        """Adds the rings."""
        checked_count(np.pi * np.square(self.radius / self.epsilon), "dots", MOST_POINTS)
        radii = np.arange(self.epsilon, self.radius, self.epsilon)
        counts = (2 * np.pi * (radii + self.epsilon) / self.epsilon).astype(int)
        turns = (np.arange(counts.sum()) - (counts.cumsum() - counts).repeat(counts)) / (counts - 1).repeat(counts)
        angles, reach = 2 * np.pi * turns, radii.repeat(counts)
        self.add_points(np.column_stack([reach * np.cos(angles), reach * np.sin(angles), np.zeros(len(reach))]))


class Point(PMobject):
    """A single dot, black unless given a colour, which often only marks a place."""

    def __init__(self, location: ArrayLike = ORIGIN, color: ParsableManimColor = BLACK, **kwargs: Any) -> None:
        self.location = location
        super().__init__(color=color, **kwargs)

    def generate_points(self) -> None:
        """Adds the dot."""
        self.add_points(self.location)
