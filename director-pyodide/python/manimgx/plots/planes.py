"""Axes on a grid."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Self, Unpack

from manimgx.color import BLUE_D
from manimgx.constants import DR, SMALL_BUFF
from manimgx.geometry import Arrow, Line, figures
from manimgx.geometry.arguments import warn_idle
from manimgx.maths import merge_dicts_recursively
from manimgx.maths.vectors import xyz
from manimgx.mobject import VGroup, VMobject

from .axes import Axes
from .ranges import Range, nearest_zero, steps

if TYPE_CHECKING:
    from collections.abc import Sequence

    from manimgx.typing import Point, PointLike

    from .number_line import NumberLine
    from .options import AxisOptions, PlaneOptions

_GRID_STYLE = {"stroke_color": BLUE_D, "stroke_width": 2, "stroke_opacity": 1}
PLANE_AXIS = {"stroke_width": 2, "include_ticks": False, "line_to_number_buff": SMALL_BUFF, "font_size": 24}


class Plane(Axes):
    """Axes in front of `background_lines`, with `faded_lines` between those."""

    def _rule(
        self,
        lines: Sequence[tuple[VMobject, bool]],
        background_line_style: dict[str, Any] | None,
        faded_line_style: dict[str, Any] | None,
    ) -> None:
        """Add the grid. Each line comes with whether it is faded."""
        style = merge_dicts_recursively(_GRID_STYLE, background_line_style)
        if faded_line_style is None:
            faded_line_style = {
                key: value / 2 if isinstance(value, (int, float)) else value for key, value in style.items()
            }
        self.background_line_style, self.faded_line_style = style, faded_line_style
        self.background_lines = VGroup(*(line for line, faded in lines if not faded)).set_style(**style)
        self.faded_lines = VGroup(*(line for line, faded in lines if faded)).set_style(**faded_line_style)
        self.add_to_back(self.faded_lines, self.background_lines)

    def get_vector(self, coords: PointLike, **kwargs: Any) -> Arrow:
        """An arrow from the plane's origin to some coordinates."""
        kwargs.setdefault("buff", 0)
        return Arrow(self.coords_to_point(0, 0), self.coords_to_point(*coords), **kwargs)

    def prepare_for_nonlinear_transform(self, num_inserted_curves: int = 50) -> Self:
        """Cut each line into at least so many curves, so that it can bend."""
        for member in self.family_members_with_points():
            if isinstance(member, VMobject) and (lacking := num_inserted_curves - member.get_num_curves()) > 0:
                member.insert_n_curves(lacking)
        return self


class NumberPlane(Plane):
    """Axes on a square grid, by default filling the frame at one unit for one.

    There is a line at each step, and `faded_line_ratio - 1` fainter ones between them. The two styles hold
    arguments of `set_style`.
    """

    def __init__(  # type: ignore[misc]
        self,
        x_range: Range | None = (-64 / 9, 64 / 9, 1),
        y_range: Range | None = (-4.0, 4.0, 1),
        x_length: float | None = None,
        y_length: float | None = None,
        background_line_style: dict[str, Any] | None = None,
        faded_line_style: dict[str, Any] | None = None,
        faded_line_ratio: int = 1,
        make_smooth_after_applying_functions: bool = True,
        **kwargs: Unpack[AxisOptions],
    ) -> None:
        if not make_smooth_after_applying_functions:
            warn_idle("make_smooth_after_applying_functions")
        kwargs["axis_config"] = merge_dicts_recursively(PLANE_AXIS, {"label_direction": DR}, kwargs.get("axis_config"))
        kwargs["y_axis_config"] = merge_dicts_recursively({"label_direction": DR}, kwargs.get("y_axis_config"))
        kwargs.setdefault("tips", False)
        super().__init__(x_range=x_range, y_range=y_range, x_length=x_length, y_length=y_length, **kwargs)
        self.faded_line_ratio = faded_line_ratio
        level, upright = self._parallels(self.x_axis, self.y_axis), self._parallels(self.y_axis, self.x_axis)
        self.x_lines, self.y_lines = (
            VGroup(*(line for line, faded in lines if not faded)) for lines in (level, upright)
        )
        self._rule(level + upright, background_line_style, faded_line_style)

    def _parallels(self, axis: NumberLine, across: NumberLine) -> list[tuple[VMobject, bool]]:
        """Copies of `axis` at each step of `across`: the one on it, those ahead, and those behind."""
        ratio = self.faded_line_ratio or 1
        low, high, step = across.x_range
        spacing = step * (1 / ratio)
        crossing = across.scaling.inverse_function(nearest_zero(across.x_min, across.x_max))
        sides = (steps(spacing, room, spacing, "grid lines") for room in (high - crossing, crossing - low))
        ahead, behind = (side.tolist() for side in sides)
        runs = [[0.0], ahead, [-offset for offset in behind]]
        (dx, dy, _), template = xyz(across.get_unit_vector()), Line(*axis._ends())
        figure = figures.segment(*axis._ends())
        lines = template._stamp([figure.placed(1, 0, 0, 1, dx * offset, dy * offset) for run in runs for offset in run])
        return list(zip(lines, ((index + 1) % ratio != 0 for run in runs for index in range(len(run)))))


class ComplexPlane(NumberPlane):
    """A `NumberPlane` whose points are complex numbers."""

    def __init__(self, **kwargs: Unpack[PlaneOptions]) -> None:
        super().__init__(**kwargs)

    def number_to_point(self, number: complex) -> Point:
        """The point of a number."""
        number = complex(number)
        return self.coords_to_point(number.real, number.imag)

    def n2p(self, number: complex) -> Point:
        """Short for `number_to_point`."""
        return self.number_to_point(number)

    def point_to_number(self, point: PointLike) -> complex:
        """The number at a point."""
        return complex(*self.point_to_coords(point))

    def p2n(self, point: PointLike) -> complex:
        """Short for `point_to_number`."""
        return self.point_to_number(point)

    def get_coordinate_labels(self, *numbers: complex, **kwargs: Any) -> VGroup:
        """Numbers, by default the axes' steps, each written on the axis of its larger part."""
        imaginary = (complex(0, y) for y in self.y_axis.get_tick_range() if y)
        with_unit: dict[str, Any] = {**kwargs, "unit": "i"}
        self.coordinate_labels = VGroup()
        for number in map(complex, numbers or (*self.x_axis.get_tick_range(), *imaginary)):
            if abs(number.imag) > abs(number.real):
                self.coordinate_labels.add(self.y_axis.get_number_mobject(number.imag, **with_unit))
            else:
                self.coordinate_labels.add(self.x_axis.get_number_mobject(number.real, **kwargs))
        return self.coordinate_labels

    def add_coordinates(self, *numbers: complex, **kwargs: Any) -> Self:  # type: ignore[override]
        """Add what `get_coordinate_labels` gives."""
        return self.add(self.get_coordinate_labels(*numbers, **kwargs))
