from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from manimgx._engine import stage
from manimgx.color import BLACK, WHITE
from manimgx.constants import DEFAULT_STROKE_WIDTH, OUT, UL, CapStyleType, LineJointType
from manimgx.defaults import chosen
from manimgx.maths import bezier, proportions_along_bezier_curve_for_point, shoelace_direction

from .building import Building
from .colouring import stops_of
from .mobject import Mobject

if TYPE_CHECKING:
    from manimgx.typing import Colors, Opacities, Point, PointLike, Points

_SAMPLES = 10
"""How many points of a curve its length is measured through, unless told otherwise."""


class VMobject(Building):
    """A mobject drawn as cubic Bézier curves, filled and stroked."""

    close_new_points = False
    pre_function_handle_to_anchor_scale_factor = 0.01
    make_smooth_after_applying_functions = False

    def __init__(
        self,
        fill_color: Colors | None = None,
        fill_opacity: Opacities = 0.0,
        stroke_color: Colors | None = None,
        stroke_opacity: Opacities = 1.0,
        stroke_width: float = DEFAULT_STROKE_WIDTH,
        background_stroke_color: Colors | None = BLACK,
        background_stroke_opacity: float = 1.0,
        background_stroke_width: float = 0,
        sheen_factor: float = 0.0,
        joint_type: LineJointType | None = None,
        sheen_direction: PointLike = UL,
        close_new_points: bool = False,
        pre_function_handle_to_anchor_scale_factor: float = 0.01,
        make_smooth_after_applying_functions: bool = False,
        background_image: object = None,
        shade_in_3d: bool = False,
        tolerance_for_point_equality: float = 1e-6,
        n_points_per_cubic_curve: int = 4,
        cap_style: CapStyleType = CapStyleType.AUTO,
        *,
        color: Colors | None = None,
        **kwargs: Any,
    ) -> None:
        # Only what differs from the class's defaults is stored, which keeps making and copying cheap.
        if sheen_factor:
            self.sheen_factor = sheen_factor
        if color is None and Mobject in chosen:
            color = chosen[Mobject].get("color")
        stops = stops_of(WHITE if color is None else color)
        fill = stops if fill_color is None else stops_of(fill_color)
        stroke = stops if stroke_color is None else stops_of(stroke_color)
        stage.dress(self, fill, fill_opacity, stroke, stroke_opacity, stroke_width)
        if background_stroke_width or background_stroke_color is not BLACK or background_stroke_opacity != 1:
            self.set_stroke(background_stroke_color, background_stroke_width, background_stroke_opacity, True)
        if sheen_direction is not UL:
            self.set_sheen_direction(sheen_direction)
        if joint_type is not None:
            self.joint_type = joint_type
        if cap_style is not CapStyleType.AUTO:
            self.cap_style = cap_style
        if shade_in_3d:
            self.shade_in_3d = True
        if close_new_points:
            self.close_new_points = True
        if make_smooth_after_applying_functions:
            self.make_smooth_after_applying_functions = True
        if pre_function_handle_to_anchor_scale_factor != 0.01:
            self.pre_function_handle_to_anchor_scale_factor = pre_function_handle_to_anchor_scale_factor
        if tolerance_for_point_equality != 1e-6:
            self.tolerance_for_point_equality = tolerance_for_point_equality
        if background_image is not None:
            self.color_using_background_image(background_image)
        if n_points_per_cubic_curve != 4:
            raise ValueError("a cubic curve has four points")
        # The paint is on already, and a default colour of `Mobject` must not cover it.
        super().__init__(color=None, **kwargs)

    def get_group_class(self) -> type[Mobject]:
        from .groups import VGroup

        return VGroup

    @staticmethod
    def get_mobject_type_class() -> type[Mobject]:
        return VMobject

    def get_point_mobject(self, center: PointLike | None = None) -> Any:
        return super().get_point_mobject(center).match_style(self)

    def scale(
        self,
        scale_factor: float,
        scale_stroke: bool = False,
        *,
        about_point: PointLike | None = None,
        about_edge: PointLike | None = None,
    ) -> Self:
        """Resize about the centre, a point or an edge. Strokes keep their width unless `scale_stroke` is set."""
        if scale_stroke:
            stage.scale_strokes(self, abs(scale_factor))
        stage.scale(self, scale_factor, about_point, about_edge)
        return self

    def rotate(
        self,
        angle: float,
        axis: PointLike = OUT,
        about_point: PointLike | None = None,
        about_edge: PointLike | None = None,
    ) -> Self:
        """Turn anticlockwise by an angle in radians, gradients included."""
        stage.rotate_gradients(self, angle, axis, True)
        stage.rotate(self, angle, axis, about_point, about_edge)
        return self

    def _map_points(
        self, function: Callable[[Any], Any], of_complex: bool, point: PointLike | None, edge: PointLike | None
    ) -> Self:
        stage.apply_function(self, function, of_complex, self.pre_function_handle_to_anchor_scale_factor, point, edge)
        return self.make_smooth() if self.make_smooth_after_applying_functions else self

    def get_num_curves(self) -> int:
        """How many curves the path has."""
        return self.get_num_points() // 4

    def get_cubic_bezier_tuples_from_points(self, points: Points) -> Points:
        """Points as an (n, 4, 3) array of curves."""
        return np.array(points[: len(points) // 4 * 4]).reshape(-1, 4, 3)

    def gen_cubic_bezier_tuples_from_points(self, points: Points) -> tuple[Points, ...]:
        """Points as a tuple of curves."""
        return tuple(self.get_cubic_bezier_tuples_from_points(points))

    def get_cubic_bezier_tuples(self) -> Points:
        """The path as an (n, 4, 3) array of curves."""
        return self.get_cubic_bezier_tuples_from_points(self.points)

    def get_subpaths_from_points(self, points: Points) -> list[Points]:
        """The runs of curves that join end to start."""
        return stage.subpaths(points)

    def get_subpath_split_indices_from_points(self, points: Points, n_dims: int = 3) -> np.ndarray[Any, Any]:
        """The indices at which subpaths begin and end, judged by the first `n_dims` coordinates."""
        return np.cumsum([0, *map(len, stage.subpaths(np.asarray(points)[:, :n_dims]))])

    def gen_subpaths_from_points_2d(self, points: Points) -> Iterator[Points]:
        """The runs of curves that join end to start, seen along z."""
        bounds = self.get_subpath_split_indices_from_points(points, 2)
        return (points[start:end] for start, end in zip(bounds, bounds[1:]))

    def get_subpaths(self) -> list[Points]:
        """The path's runs of curves that join end to start."""
        return stage.subpaths(self.points)

    def get_nth_curve_points(self, n: int) -> Points:
        """The four points of a curve."""
        if n >= (count := len(points := self.points) // 4):
            raise IndexError(f"the path has {count} curves, so none is at {n}")
        return points[4 * n : 4 * n + 4]

    def get_nth_curve_function(self, n: int) -> Callable[[float], Point]:
        """A curve as a function of its parameter."""
        return bezier(self.get_nth_curve_points(n))

    def get_nth_curve_length_pieces(self, n: int, sample_points: int | None = None) -> Points:
        """The chords between evenly spaced points of a curve."""
        curve = stage.Node()
        stage.set_points(curve, self.get_nth_curve_points(n))
        return stage.chords(curve, sample_points or _SAMPLES).ravel()

    def get_nth_curve_length(self, n: int, sample_points: int | None = None) -> float:
        """A curve's length."""
        return float(self.get_nth_curve_length_pieces(n, sample_points).sum())

    def get_nth_curve_function_with_length(
        self, n: int, sample_points: int | None = None
    ) -> tuple[Callable[[float], Point], float]:
        """A curve's function and length."""
        return self.get_nth_curve_function(n), self.get_nth_curve_length(n, sample_points)

    def get_curve_functions(self) -> Iterable[Callable[[float], Point]]:
        """Each curve's function."""
        return map(bezier, self.get_cubic_bezier_tuples())

    def get_curve_functions_with_lengths(self, **kwargs: Any) -> Iterable[tuple[Callable[[float], Point], float]]:
        """Each curve's function and length."""
        return (self.get_nth_curve_function_with_length(n, **kwargs) for n in range(self.get_num_curves()))

    def get_arc_length(self, sample_points_per_curve: int | None = None) -> float:
        """The path's length."""
        return float(stage.chords(self, sample_points_per_curve or _SAMPLES).sum())

    def point_from_proportion(self, alpha: float) -> Point:
        """The point at a share of the path's length."""
        if not -1e-9 <= alpha <= 1 + 1e-9:
            raise ValueError(f"a proportion lies between 0 and 1, but this is {alpha}")
        return stage.point_along(self, alpha)

    def proportion_from_point(self, point: PointLike) -> float:
        """The share of the path's length at which it first passes a point."""
        lengths = stage.chords(self, _SAMPLES).sum(axis=1)
        for index, curve in enumerate(self.get_cubic_bezier_tuples()):
            if len(found := proportions_along_bezier_curve_for_point(point, curve)):
                return float((lengths[:index].sum() + max(found) * lengths[index]) / lengths.sum())
        raise ValueError(f"the path does not pass through {point}")

    def get_anchors_and_handles(self) -> list[Points]:
        """Four arrays: the curves' starts, first handles, second handles and ends."""
        return [self.points[index::4] for index in range(4)]

    def get_start_anchors(self) -> Points:
        """Where the curves start."""
        return self.points[::4]

    def get_end_anchors(self) -> Points:
        """Where the curves end."""
        return self.points[3::4]

    def get_anchors(self) -> list[Point]:
        """Each curve's start and end."""
        return list(_anchors(self.points))

    def get_points_defining_boundary(self) -> Points:
        return np.concatenate([_anchors(member.points) for member in self.get_family()])

    def get_subcurve(self, a: float, b: float) -> Self:
        """A copy of the path between two shares of its curves. On a closed path it may pass the start."""
        part = self.copy()
        part._stage_figure = stage.stretches(self, [(a, b if a <= b or self.is_closed() else a)])[0]
        return part

    def get_direction(self) -> str:
        """Which way the path goes round: "CW" or "CCW"."""
        return shoelace_direction(self.get_start_anchors())

    def reverse_direction(self) -> Self:
        """Run the other way."""
        return self.set_points(self.points[::-1])

    def force_direction(self, target_direction: str) -> Self:
        """Go round "CW" or "CCW"."""
        if target_direction not in ("CW", "CCW"):
            raise ValueError(f'a direction is "CW" or "CCW", not {target_direction!r}')
        return self if self.get_direction() == target_direction else self.reverse_direction()


def _anchors(points: Points) -> Points:
    return points if len(points) == 1 else points[: len(points) // 4 * 4].reshape(-1, 4, 3)[:, ::3].reshape(-1, 3)
