"""The pictures of calculus: areas, Riemann sums and secants."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, Literal, Unpack

import numpy as np

from manimgx.author import checked_count
from manimgx.color import BLACK, BLUE, GREEN, PURE_YELLOW, WHITE, ManimColor, color_gradient
from manimgx.constants import DOWN, MED_SMALL_BUFF, PI, RIGHT, UP
from manimgx.geometry import Line, Polygon, Rectangle, RegularPolygon, figures
from manimgx.mobject import VGroup, VMobject

from .graphing import Graphing
from .ranges import Range, steps, with_step

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from manimgx.color import ParsableManimColor
    from manimgx.typing import Points, VMobjectOptions

    from .curves import ParametricFunction

_SAMPLE_PLACES = {"left": 0.0, "center": 0.5, "right": 1.0}


def _shared_range(*graphs: ParametricFunction | None) -> tuple[float, float]:
    """The x for which all the graphs are drawn."""
    lows, highs = zip(*((g.scaling.function(g.t_min), g.scaling.function(g.t_max)) for g in graphs if g is not None))
    return max(lows), min(highs)


class CoordinateSystem(Graphing):
    """The base of all axes: it converts between coordinates and the scene, and draws on them."""

    def get_riemann_rectangles(
        self,
        graph: ParametricFunction,
        x_range: Range | None = None,
        dx: float = 0.1,
        input_sample_type: Literal["left", "right", "center"] = "left",
        stroke_width: float = 1,
        stroke_color: ParsableManimColor = BLACK,
        fill_opacity: float = 1,
        color: ParsableManimColor | Sequence[ParsableManimColor] = (BLUE, GREEN),
        show_signed_area: bool = True,
        bounded_graph: ParametricFunction | None = None,
        blend: bool = False,
        width_scale_factor: float = 1.001,
    ) -> VGroup:
        """Rectangles `dx` wide between a graph and the x axis, or `bounded_graph`, coloured in turn along `color`.

        With `show_signed_area` those that hang down get the inverse colour. `blend` strokes each in its own.
        """
        if input_sample_type not in _SAMPLE_PLACES:
            raise ValueError(f"input_sample_type must be 'left', 'right' or 'center', not {input_sample_type!r}")
        low, high = _shared_range(graph, bounded_graph) if x_range is None else with_step(x_range, 1, "x_range")[:2]
        lefts = steps(low, high - 1e-9 * dx, dx, "rectangles")
        if not len(lefts):
            return VGroup()
        tops = np.array([self.input_to_graph_point(x, graph) for x in lefts + dx * _SAMPLE_PLACES[input_sample_type]])
        bases = [self._baseline() if bounded_graph is None else bounded_graph.underlying_function(x) for x in lefts]
        feet = [self._points_of(np.stack([x, bases], axis=-1)) for x in (lefts, lefts + width_scale_factor * dx)]
        least, most = np.min([tops, *feet], axis=0), np.max([tops, *feet], axis=0)
        boxes = np.hstack([(most - least)[:, :2], (most + least)[:, :2] / 2])
        template = Rectangle(fill_opacity=fill_opacity, stroke_color=stroke_color, stroke_width=stroke_width)
        rectangles = template._stamp([figures.box(*box) for box in boxes.tolist()])
        parsed = ManimColor.parse(color)  # type: ignore[arg-type]
        fills = color_gradient(parsed if isinstance(parsed, list) else [parsed], len(lefts))
        for rectangle, fill, hangs in zip(
            rectangles, fills, self._coordinates_of(tops)[:, 1] < np.array(bases) - 1e-12
        ):
            (rectangle.set_color if blend else rectangle.set_fill)(
                fill.invert() if hangs and show_signed_area else fill
            )
        return VGroup(*rectangles)

    def _edge(self, graph: ParametricFunction, low: float, high: float) -> Points:
        """A graph's control points between two x, with its exact points at both."""
        points = graph.points
        x = self._coordinates_of(points)[:, 0]
        return np.vstack([graph.function(low), points[(low <= x) & (x <= high)], graph.function(high)])

    def get_area(  # type: ignore[misc]
        self,
        graph: ParametricFunction,
        x_range: Range | None = None,
        color: ParsableManimColor | Sequence[ParsableManimColor] = (BLUE, GREEN),
        opacity: float = 0.3,
        bounded_graph: ParametricFunction | None = None,
        **kwargs: Unpack[VMobjectOptions],
    ) -> Polygon:
        """The region between a graph and the x axis, or `bounded_graph`."""
        low, high = _shared_range(graph) if x_range is None else with_step(x_range, 1, "x_range")[:2]
        if bounded_graph is None:
            left, right = (self.coords_to_point(x, self._baseline()) for x in (low, high))
            corners = np.vstack([left, self._edge(graph, low, high), right, left])
        else:
            start, stop = _shared_range(bounded_graph)
            if start > high or stop < low:
                raise ValueError(f"bounded_graph runs from {start:g} to {stop:g}, outside {low:g} to {high:g}")
            upper, lower = (self._edge(each, max(low, start), min(high, stop)) for each in (graph, bounded_graph))
            corners = np.vstack([upper, lower[::-1], upper[0]])
        area = Polygon(**kwargs).set_points_as_corners(corners[np.isfinite(corners).all(axis=1)])
        return area.set_opacity(opacity).set_color(color)

    def get_secant_slope_group(
        self,
        x: float,
        graph: ParametricFunction,
        dx: float | None = None,
        dx_line_color: ParsableManimColor = PURE_YELLOW,
        dy_line_color: ParsableManimColor | None = None,
        dx_label: float | str | VMobject | None = None,
        dy_label: float | str | VMobject | None = None,
        include_secant_line: bool = True,
        secant_line_color: ParsableManimColor = GREEN,
        secant_line_length: float = 10,
    ) -> VGroup:
        """A graph's run and rise over a step `dx`, by default a tenth of the axis, and the secant through its ends.

        The group has its members as `dx_line`, `df_line`, `dx_label`, `df_label` and `secant_line`.
        """
        dx = dx or (self.x_range[1] - self.x_range[0]) / 10
        start, end = self.input_to_graph_point(x, graph), self.input_to_graph_point(x + dx, graph)
        corner = (end[0], start[1], start[2])
        run = Line(start, corner, color=dx_line_color)
        rise = Line(corner, end, color=graph.get_color() if dy_line_color is None else dy_line_color)
        members: dict[str, VMobject] = {"dx_line": run, "df_line": rise}
        wanted = (("dx_label", dx_label, run, DOWN), ("df_label", dy_label, rise, RIGHT))
        typeset = self.get_x_axis()._create_label_tex
        given = [(name, typeset(label), line, side) for name, label, line, side in wanted if label is not None]
        if labels := VGroup(*(label for _, label, *_ in given)):
            labels.scale(min(1, 0.8 * run.width / (labels.width or 1), 0.8 * rise.height / (labels.height or 1)))
        for name, label, line, side in given:
            members[name] = label.next_to(line, math.copysign(1, dx) * side, label.height / 2).set_color(
                line.get_color()
            )
        if include_secant_line:
            members["secant_line"] = Line(start, end, color=secant_line_color).set_length(secant_line_length)
        group = VGroup(*members.values())
        vars(group).update(members)
        return group

    def get_vertical_lines_to_graph(
        self, graph: ParametricFunction, x_range: Range | None = None, num_lines: int = 20, **kwargs: Any
    ) -> VGroup:
        """Evenly spaced lines from the x axis to a graph. `kwargs` are those of `get_vertical_line`."""
        low, high = with_step(self.x_range if x_range is None else x_range, 1, "x_range")[:2]
        inputs = np.linspace(low, high, checked_count(num_lines, "lines"))
        return VGroup(*(self.get_vertical_line(self.input_to_graph_point(x, graph), **kwargs) for x in inputs))

    def get_T_label(
        self,
        x_val: float,
        graph: ParametricFunction,
        label: float | str | VMobject | None = None,
        label_color: ParsableManimColor | None = None,
        triangle_size: float = MED_SMALL_BUFF,
        triangle_color: ParsableManimColor | None = WHITE,
        line_func: Callable[..., Line] = Line,
        line_color: ParsableManimColor = PURE_YELLOW,
    ) -> VGroup:
        """A label under a triangle that points at an x, and a line from there to a graph."""
        triangle = RegularPolygon(3, start_angle=PI / 2, stroke_width=0).set_fill(triangle_color, 1)
        triangle.scale_to_fit_height(triangle_size).move_to(self.coords_to_point(x_val, self._baseline()), UP)
        group = VGroup()
        if label is not None:
            style: dict[str, Any] = {} if label_color is None else {"color": label_color}
            group.add(self.get_x_axis()._create_label_tex(label, **style).next_to(triangle, DOWN))
        point = self.input_to_graph_point(x_val, graph)
        return group.add(triangle, self.get_vertical_line(point, color=line_color, line_func=line_func))
