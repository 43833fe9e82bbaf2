"""Axes on a grid of circles and spokes."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, Literal, Self, Unpack

import numpy as np

from manimgx.constants import DL, SMALL_BUFF, TAU
from manimgx.geometry import Circle, Line
from manimgx.geometry.arguments import warn_idle
from manimgx.maths import merge_dicts_recursively
from manimgx.mobject import VGroup, VMobject

from .planes import PLANE_AXIS, Plane
from .ranges import steps

if TYPE_CHECKING:
    from collections.abc import Iterable

    from .options import AxisOptions

_SPOKES = {"PI radians": 20, "TAU radians": 20, "degrees": 36, "gradians": 40, None: 1}
_TURNS = {"degrees": (360, r"^{\circ}"), "gradians": (400, "^{g}"), None: (1, "")}


class PolarPlane(Plane):
    """Circles `radius_step` apart out to `radius_max`, and `azimuth_step` spokes. `size` is its diameter on screen.

    `azimuth_offset` turns the spokes and their labels, and `radius_config` holds `NumberLine` arguments. The
    last four arguments are those of `NumberPlane`.
    """

    def __init__(  # type: ignore[misc]
        self,
        radius_max: float = 4.0,
        size: float | None = None,
        radius_step: float = 1,
        azimuth_step: float | None = None,
        azimuth_units: Literal["PI radians", "TAU radians", "degrees", "gradians"] | None = "PI radians",
        azimuth_compact_fraction: bool = True,
        azimuth_offset: float = 0,
        azimuth_direction: Literal["CW", "CCW"] = "CCW",
        azimuth_label_buff: float = SMALL_BUFF,
        azimuth_label_font_size: float = 24,
        radius_config: dict[str, Any] | None = None,
        background_line_style: dict[str, Any] | None = None,
        faded_line_style: dict[str, Any] | None = None,
        faded_line_ratio: int = 1,
        make_smooth_after_applying_functions: bool = True,
        **kwargs: Unpack[AxisOptions],
    ) -> None:
        if not make_smooth_after_applying_functions:
            warn_idle("make_smooth_after_applying_functions")
        if azimuth_units not in _SPOKES:
            raise ValueError(f"azimuth_units must be one of {list(_SPOKES)}, not {azimuth_units!r}")
        if azimuth_direction not in ("CW", "CCW"):
            raise ValueError(f"azimuth_direction must be 'CW' or 'CCW', not {azimuth_direction!r}")
        self.azimuth_units, self.azimuth_direction, self.azimuth_offset = (
            azimuth_units,
            azimuth_direction,
            azimuth_offset,
        )
        self.azimuth_step = azimuth_step or _SPOKES[azimuth_units]
        self.azimuth_label_buff, self.azimuth_label_font_size = azimuth_label_buff, azimuth_label_font_size
        self.azimuth_compact_fraction, self.faded_line_ratio = azimuth_compact_fraction, faded_line_ratio
        self.radius_config = merge_dicts_recursively(
            PLANE_AXIS, {"label_direction": DL}, kwargs.get("axis_config"), radius_config
        )
        kwargs["axis_config"] = self.radius_config
        kwargs.setdefault("tips", False)
        # One float among these makes them all floats, and so gives the radii's labels a decimal place.
        extent = np.array((-radius_max, radius_max, radius_step)).tolist()
        super().__init__(x_range=extent, y_range=extent, x_length=size, y_length=size, **kwargs)
        ratio, center, unit = faded_line_ratio or 1, self.get_origin(), self.get_x_unit_size()
        angles = steps(0, TAU - 1e-9, TAU / self.azimuth_step / ratio, "spokes") + azimuth_offset
        radii = steps(0, radius_max + (1 - 1e-9) * radius_step / ratio, radius_step / ratio, "circles")
        spokes = [Line(center, self.x_axis.get_end()).rotate(angle, about_point=center) for angle in angles]
        circles = [Circle(radius=radius * unit, arc_center=center) for radius in radii]
        runs: tuple[Iterable[VMobject], ...] = (spokes, circles)
        lines = [(line, index % ratio != 0) for run in runs for index, line in enumerate(run)]
        self._rule(lines, background_line_style, faded_line_style)

    def get_coordinate_labels(
        self, r_values: Iterable[float] | None = None, a_values: Iterable[float] | None = None, **kwargs: Any
    ) -> VGroup:
        """The x axis, with radii written on it, and labels for azimuths, which are given in turns.

        `kwargs` are those of `MathTex`, for the azimuths.
        """
        if r_values is None:
            r_values = [radius for radius in self.x_axis.get_tick_range() if radius >= 0]
        center, reach, labels = self.get_origin(), self.x_axis.get_length() / 2, VGroup()
        for turns in steps(0, 1 - 1e-9, 1 / self.azimuth_step, "labels") if a_values is None else a_values:
            angle = (TAU if self.azimuth_direction == "CCW" else -TAU) * turns + self.azimuth_offset
            outward = reach * np.array((math.cos(angle), math.sin(angle), 0.0))
            label = self._azimuth_label(turns, **({"font_size": self.azimuth_label_font_size} | kwargs))
            labels.add(label.move_to(center + outward * (1 + self.azimuth_label_buff)))
        self.coordinate_labels = VGroup(self.x_axis.add_numbers(r_values), labels)
        return self.coordinate_labels

    def _azimuth_label(self, turns: float, **kwargs: Any) -> VMobject:
        from manimgx.formula import MathTex

        if self.azimuth_units not in _TURNS:
            return self.get_radian_label(turns, **kwargs)
        whole, unit = _TURNS[self.azimuth_units]
        return MathTex(f"{whole * turns:g}{unit}", **kwargs)

    def add_coordinates(  # type: ignore[override]
        self, r_values: Iterable[float] | None = None, a_values: Iterable[float] | None = None
    ) -> Self:
        """Add what `get_coordinate_labels` gives."""
        return self.add(self.get_coordinate_labels(r_values, a_values))

    def get_radian_label(self, number: float, font_size: float = 24, **kwargs: Any) -> VMobject:
        """So many turns, written as a fraction of π or τ."""
        from fractions import Fraction

        from manimgx.formula import MathTex

        symbol, in_a_turn = (r"\tau", 1) if self.azimuth_units == "TAU radians" else (r"\pi", 2)
        above, below = Fraction(number * in_a_turn).limit_denominator(100).as_integer_ratio()
        multiple = {0: "0", 1: symbol, -1: "-" + symbol}.get(above, f"{above}{symbol}")
        if below == 1:
            source = multiple
        elif self.azimuth_compact_fraction:
            source = rf"\tfrac{{{multiple}}}{{{below}}}"
        else:
            source = rf"\tfrac{{{above}}}{{{below}}}{symbol}"
        return MathTex(source, font_size=font_size, **kwargs)
