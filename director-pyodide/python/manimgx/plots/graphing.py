"""Drawing functions on axes, and finding points on what is drawn."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from manimgx._engine import files
from manimgx.author import checked_count
from manimgx.color import GREEN, ManimColor
from manimgx.configuration import config
from manimgx.constants import MED_SMALL_BUFF, RIGHT, TAU
from manimgx.geometry import Dot
from manimgx.geometry.arguments import MOST_SAMPLES
from manimgx.maths import binary_search

from .coordinates import Coordinates
from .curves import ImplicitFunction, ParametricFunction, sample
from .ranges import Range, with_step

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from numpy.typing import ArrayLike

    from manimgx.color import ParsableManimColor
    from manimgx.mobject import VMobject
    from manimgx.three_d import Surface
    from manimgx.typing import Point, PointLike, Points

    from .options import CurveOptions, GraphOptions, ParametricOptions

_MOST_STOPS = 256


def rgbas_on_scale(values: ArrayLike, colorscale: Sequence[Any], extent: Range) -> Points:
    """A row of RGBA for each value. The scale has pairs of a colour and its value, or colours spread over `extent`."""
    if isinstance(colorscale[0], (tuple, list)) and len(colorscale[0]) == 2:
        colors, pivots = zip(*colorscale)
    else:
        colors, pivots = tuple(colorscale), tuple(np.linspace(extent[0], extent[1], len(colorscale)))
    stops = np.array([ManimColor(color).to_rgba() for color in (*colors, colors[-1])])
    shares, before = np.modf(np.interp(np.nan_to_num(values), pivots, range(len(colors))))
    return files.mix_rows(stops[before.astype(int)], stops[before.astype(int) + 1], shares)


class Graphing(Coordinates):
    """The part of a coordinate system that draws functions."""

    def _placed(self, coordinates: Callable[[Any], Any]) -> Callable[[Any], Point]:
        """A function to coordinates as a function to points, which follows the axes as they move."""

        def point(t: Any) -> Point:
            return self.coords_to_point(*coordinates(t)[: self.dimension])

        vars(point)["sample"] = lambda *inputs: self._points_of(sample(coordinates, *inputs)[:, : self.dimension])
        return point

    def plot(
        self,
        function: Callable[[Any], Any],
        x_range: Range | None = None,
        use_vectorized: bool = False,
        colorscale: Sequence[Any] | None = None,
        colorscale_axis: int = 1,
        **kwargs: Unpack[CurveOptions],
    ) -> ParametricFunction:
        """The graph of y = `function(x)`, by default over the whole x axis with ten samples to a tick.

        `colorscale` colours it by x (`colorscale_axis` 0) or by y (1). It holds colours, which are spread over
        that axis, or pairs of a colour and its value.
        """
        step = self.x_range[2] / self.num_sampled_graph_points_per_tick
        low, high, step = with_step(self.x_range[:2] if x_range is None else x_range, step, "x_range")
        scaling = self.get_x_axis().scaling
        on_axes = self._placed(lambda x: (x, function(x)))
        graph = ParametricFunction(on_axes, (low, high, step), scaling=scaling, use_vectorized=use_vectorized, **kwargs)
        graph.underlying_function = function
        if colorscale is not None and len(colorscale):
            inputs = scaling.function(np.linspace(low, high, min(round(abs(high - low) * 100) + 1, _MOST_STOPS)))
            with np.errstate(all="ignore"):
                values = [function(x) if colorscale_axis else x for x in inputs]
            rgbas = rgbas_on_scale(values, colorscale, self.y_range if colorscale_axis else self.x_range)
            graph.set_stroke([ManimColor(rgba) for rgba in rgbas])
            graph.set_sheen_direction(RIGHT)
        return graph

    def plot_implicit_curve(
        self, func: Callable[[float, float], float], min_depth: int = 5, max_quads: int = 1500, **kwargs: Any
    ) -> ImplicitFunction:
        """The curves on which `func(x, y)` is 0. The other arguments are those of `ImplicitFunction`."""
        x_of, y_of = self.get_x_axis().scaling.function, self.get_y_axis().scaling.function
        options: dict[str, Any] = {"x_range": self.x_range[:2], "y_range": self.y_range[:2], **kwargs}
        graph = ImplicitFunction(
            lambda x, y: func(x_of(x), y_of(y)), min_depth=min_depth, max_quads=max_quads, **options
        )
        x, y, _ = graph.points.T
        return graph.set_points(self._points_of(np.stack([x_of(x), y_of(y)], axis=-1)))

    def plot_parametric_curve(
        self, function: Callable[[Any], PointLike], use_vectorized: bool = False, **kwargs: Unpack[ParametricOptions]
    ) -> ParametricFunction:
        """The curve whose coordinates are `function(t)`."""
        graph = ParametricFunction(self._placed(function), use_vectorized=use_vectorized, **kwargs)
        vars(graph)["underlying_function"] = function
        return graph

    def plot_surface(
        self,
        function: Callable[[Any, Any], Any],
        u_range: Sequence[float] | None = None,
        v_range: Sequence[float] | None = None,
        colorscale: Sequence[Any] | None = None,
        colorscale_axis: int = 2,
        **kwargs: Any,
    ) -> Surface:
        """The graph of z = `function(x, y)`, by default over both axes. `colorscale` is as in `plot`."""
        from manimgx.three_d import Surface

        u_range = self.x_range[:2] if u_range is None else u_range
        v_range = self.y_range[:2] if v_range is None else v_range
        surface = Surface(lambda u, v: self.coords_to_point(u, v, function(u, v)), u_range, v_range, **kwargs)
        return surface if colorscale is None else surface.set_fill_by_value(self, colorscale, colorscale_axis)

    def plot_polar_graph(
        self, r_func: Callable[[Any], Any], theta_range: Range | None = None, **kwargs: Unpack[CurveOptions]
    ) -> ParametricFunction:
        """The curve whose radius at each azimuth is `r_func(azimuth)`, by default for one turn."""

        def coordinates(azimuth: Any) -> tuple[Any, Any]:
            radius = r_func(azimuth)
            return radius * np.cos(azimuth), radius * np.sin(azimuth)

        graph = ParametricFunction(
            self._placed(coordinates), (0, TAU) if theta_range is None else theta_range, **kwargs
        )
        graph.underlying_function = r_func
        return graph

    def plot_derivative_graph(  # type: ignore[misc]
        self, graph: ParametricFunction, color: ParsableManimColor = GREEN, **kwargs: Unpack[GraphOptions]
    ) -> ParametricFunction:
        """The graph of another's slope."""
        return self.plot(lambda x: self.slope_of_tangent(x, graph), color=color, **kwargs)

    def plot_antiderivative_graph(
        self,
        graph: ParametricFunction,
        y_intercept: float = 0,
        samples: int = 50,
        use_vectorized: bool = False,
        **kwargs: Any,
    ) -> ParametricFunction:
        """The graph of the area under another from 0 to x, each found from `samples` values, plus `y_intercept`."""
        shares = np.linspace(0, 1, max(checked_count(samples, "samples", MOST_SAMPLES), 2))

        def antiderivative(x: float) -> Any:
            inputs = x * shares
            heights = sample(lambda at: (graph.underlying_function(at),), inputs, use_vectorized)[:, 0]
            return y_intercept + x * (heights[1:] + heights[:-1]).mean() / 2

        return self.plot(antiderivative, **kwargs)

    def input_to_graph_point(self, x: float, graph: ParametricFunction | VMobject) -> Point:
        """The point of a graph at an x. On a path that no function made, it is searched for."""
        if hasattr(graph, "underlying_function"):
            point: Point = vars(graph)["function"](x)
            return point
        share = binary_search(lambda at: self.point_to_coords(graph.point_from_proportion(at))[0], x, 0, 1)
        if share is None:
            low, high = (self.point_to_coords(end)[0] for end in (graph.get_start(), graph.get_end()))
            raise ValueError(f"x={x} is not on the graph, which runs from {low:g} to {high:g}")
        return graph.point_from_proportion(share)

    def input_to_graph_coords(self, x: float, graph: ParametricFunction) -> tuple[float, float]:
        """An x, and the graph's y there."""
        return x, graph.underlying_function(x)

    def i2gp(self, x: float, graph: ParametricFunction | VMobject) -> Point:
        """Short for `input_to_graph_point`."""
        return self.input_to_graph_point(x, graph)

    def i2gc(self, x: float, graph: ParametricFunction) -> tuple[float, float]:
        """Short for `input_to_graph_coords`."""
        return self.input_to_graph_coords(x, graph)

    def angle_of_tangent(self, x: float, graph: ParametricFunction, dx: float = 1e-8) -> float:
        """The angle of a graph's tangent, in the axes' coordinates, found over a step `dx`."""
        (x0, y0), (x1, y1) = self.input_to_graph_coords(x, graph), self.input_to_graph_coords(x + dx, graph)
        return math.atan2(y1 - y0, x1 - x0)

    def slope_of_tangent(self, x: float, graph: ParametricFunction, **kwargs: float) -> float:
        """A graph's slope at an x. `kwargs` are those of `angle_of_tangent`."""
        return np.float64(math.tan(self.angle_of_tangent(x, graph, **kwargs)))

    def get_graph_label(
        self,
        graph: ParametricFunction,
        label: float | str | VMobject = "f(x)",
        x_val: float | None = None,
        direction: PointLike = RIGHT,
        buff: float = MED_SMALL_BUFF,
        color: ParsableManimColor | None = None,
        dot: bool = False,
        dot_config: dict[str, Any] | None = None,
    ) -> VMobject:
        """A label in a graph's colour, beside it at `x_val`: by default the last x at which it is below the top."""
        made = self.get_x_axis()._create_label_tex(label).set_color(graph.get_color() if color is None else color)
        inputs = self.get_x_axis().scaling.function(np.linspace(self.x_range[1], self.x_range[0], 100))
        with np.errstate(all="ignore"):
            for x in inputs if x_val is None else [x_val]:
                if (point := self.input_to_graph_point(x, graph))[1] < config.frame_y_radius:
                    break
        made.next_to(point, direction, buff).shift_onto_screen()
        return made.add(Dot(point, **(dot_config or {}))) if dot else made
