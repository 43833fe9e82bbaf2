"""What all axes have in common: conversions, labels and guide lines."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from manimgx.configuration import config
from manimgx.constants import MED_SMALL_BUFF, SMALL_BUFF, UR
from manimgx.geometry import DashedLine, Line
from manimgx.mobject import Mobject, VGroup, VMobject

from .ranges import Range, nearest_zero, with_step

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping

    from manimgx.color import ParsableManimColor
    from manimgx.typing import Point, PointLike, Points

    from .number_line import NumberLine


class Coordinates:
    """Ranges, and the axes that stand for them. A subclass gives `coords_to_point`, its inverse and `get_axes`."""

    x_axis: NumberLine
    y_axis: NumberLine

    def __init__(
        self,
        x_range: Range | None = None,
        y_range: Range | None = None,
        x_length: float | None = None,
        y_length: float | None = None,
        dimension: int = 2,
    ) -> None:
        across, up = round(config.frame_x_radius), round(config.frame_y_radius)
        self.x_range = with_step((-across, across) if x_range is None else x_range, 1, "x_range")
        self.y_range = with_step((-up, up) if y_range is None else y_range, 1, "y_range")
        self.x_length, self.y_length, self.dimension = x_length, y_length, dimension
        self.num_sampled_graph_points_per_tick = 10

    def coords_to_point(self, *coords: Any) -> Point:
        """The point in the scene that has these coordinates."""
        raise NotImplementedError

    def point_to_coords(self, point: PointLike) -> Point:
        """The coordinates of a point in the scene."""
        raise NotImplementedError

    def get_axes(self) -> VGroup:
        """The axes, as number lines."""
        raise NotImplementedError

    def _points_of(self, rows: Points) -> Points:
        """The point for each row of coordinates."""
        return np.array([self.coords_to_point(*row) for row in rows]).reshape(-1, 3)

    def _coordinates_of(self, points: Points) -> Points:
        """The row of coordinates for each point."""
        return np.array([self.point_to_coords(point) for point in points]).reshape(-1, self.dimension)

    def c2p(self, *coords: Any) -> Point:
        """Short for `coords_to_point`."""
        return self.coords_to_point(*coords)

    def p2c(self, point: PointLike) -> Point:
        """Short for `point_to_coords`."""
        return self.point_to_coords(point)

    def __matmul__(self, coord: PointLike | Mobject) -> Point:
        return self.coords_to_point(*(coord.get_center() if isinstance(coord, Mobject) else coord))

    def __rmatmul__(self, point: PointLike) -> Point:
        return self.point_to_coords(point)

    def polar_to_point(self, radius: float, azimuth: float) -> Point:
        """The point in the scene that has these polar coordinates."""
        return self.coords_to_point(radius * np.cos(azimuth), radius * np.sin(azimuth))

    def point_to_polar(self, point: PointLike) -> tuple[float, float]:
        """The radius and azimuth of a point in the scene."""
        x, y = self.point_to_coords(point)[:2]
        return math.hypot(x, y), math.atan2(y, x)

    def pr2pt(self, radius: float, azimuth: float) -> Point:
        """Short for `polar_to_point`."""
        return self.polar_to_point(radius, azimuth)

    def pt2pr(self, point: PointLike) -> tuple[float, float]:
        """Short for `point_to_polar`."""
        return self.point_to_polar(point)

    def get_axis(self, index: int) -> NumberLine:
        """The x, y or z axis, by number."""
        axis: Any = self.get_axes()[index]
        return axis  # type: ignore[no-any-return]

    def get_x_axis(self) -> NumberLine:
        """The x axis."""
        return self.get_axis(0)

    def get_y_axis(self) -> NumberLine:
        """The y axis."""
        return self.get_axis(1)

    def get_z_axis(self) -> NumberLine:
        """The z axis."""
        return self.get_axis(2)

    def get_origin(self) -> Point:
        """The point whose coordinates are 0."""
        return self.coords_to_point(0, 0)

    def get_x_unit_size(self) -> float:
        """The length on screen of one unit of x."""
        return self.get_x_axis().get_unit_size()

    def get_y_unit_size(self) -> float:
        """The length on screen of one unit of y."""
        return self.get_y_axis().get_unit_size()

    def _baseline(self) -> float:
        """The y at which the x axis lies."""
        axis = self.get_y_axis()
        return nearest_zero(axis.x_min, axis.x_max)

    def get_x_axis_label(
        self,
        label: float | str | VMobject,
        edge: PointLike = UR,
        direction: PointLike = UR,
        buff: float = SMALL_BUFF,
        **kwargs: Any,
    ) -> VMobject:
        """A label in `direction` from an `edge` of the x axis. `kwargs` are those of `MathTex`."""
        return self._get_axis_label(label, self.get_x_axis(), edge, direction, buff, **kwargs)

    def get_y_axis_label(
        self,
        label: float | str | VMobject,
        edge: PointLike = UR,
        direction: PointLike = (1.0, 0.5, 0.0),
        buff: float = SMALL_BUFF,
        **kwargs: Any,
    ) -> VMobject:
        """A label in `direction` from an `edge` of the y axis. `kwargs` are those of `MathTex`."""
        return self._get_axis_label(label, self.get_y_axis(), edge, direction, buff, **kwargs)

    def _get_axis_label(
        self,
        label: float | str | VMobject,
        axis: NumberLine,
        edge: PointLike,
        direction: PointLike,
        buff: float = SMALL_BUFF,
        **kwargs: Any,
    ) -> VMobject:
        made = self.get_x_axis()._create_label_tex(label, **kwargs)
        return made.next_to(axis.get_edge_center(edge), direction, buff).shift_onto_screen(buff=MED_SMALL_BUFF)

    def get_axis_labels(self, x_label: float | str | VMobject = "x", y_label: float | str | VMobject = "y") -> VGroup:
        """A label at the end of each axis, which are kept as `axis_labels`."""
        self.axis_labels = VGroup(self.get_x_axis_label(x_label), self.get_y_axis_label(y_label))
        return self.axis_labels

    def add_coordinates(
        self, *axes_numbers: Iterable[float] | Mapping[float, str | float | VMobject] | None, **kwargs: Any
    ) -> Self:
        """Number the axes. For each, give its numbers, a dictionary of labels, or None for those of its ticks."""
        self.coordinate_labels = VGroup()
        for index, values in enumerate(axes_numbers or [None] * self.dimension):
            axis = self.get_axis(index)
            if isinstance(values, dict):
                self.coordinate_labels.add(axis.add_labels(values, **kwargs).labels)
            elif values is None:
                self.coordinate_labels.add(axis._annotate(None, **kwargs))
            else:
                self.coordinate_labels.add(axis.add_numbers(values, **kwargs).numbers)
        return self

    def get_line_from_axis_to_point(
        self,
        index: int,
        point: PointLike,
        line_func: Callable[..., Line] = DashedLine,
        line_config: dict[str, Any] | None = None,
        color: ParsableManimColor | None = None,
        stroke_width: float = 2,
    ) -> Line:
        """The shortest line from an axis, given by its number, to a point."""
        style = {"stroke_width": stroke_width} | (line_config or {}) | ({} if color is None else {"color": color})
        return line_func(self.get_axis(index).get_projection(point), point, **style)

    def get_vertical_line(self, point: PointLike, **kwargs: Any) -> Line:
        """A line from the x axis to a point. `kwargs` are those of `get_line_from_axis_to_point`."""
        return self.get_line_from_axis_to_point(0, point, **kwargs)

    def get_horizontal_line(self, point: PointLike, **kwargs: Any) -> Line:
        """A line from the y axis to a point. `kwargs` are those of `get_line_from_axis_to_point`."""
        return self.get_line_from_axis_to_point(1, point, **kwargs)

    def get_lines_to_point(self, point: PointLike, **kwargs: Any) -> VGroup:
        """The horizontal line to a point, and the vertical one."""
        return VGroup(self.get_horizontal_line(point, **kwargs), self.get_vertical_line(point, **kwargs))
