"""Drawing a path, curve by curve. A curve is four points: anchor, handle, handle, anchor."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from manimgx._engine import stage

from .styling import Styling

if TYPE_CHECKING:
    from manimgx.typing import Point, PointLike, Points, PointsLike


def _listed(points: Iterable[Any]) -> Any:
    return points if isinstance(points, (np.ndarray, list, tuple)) else list(points)


class Building(Styling):
    n_points_per_cubic_curve = 4
    tolerance_for_point_equality = 1e-6

    @property
    def n_points_per_curve(self) -> int:
        """Four: curves are cubic."""
        return 4

    def set_points(self, points: PointsLike) -> Self:
        """Replace the points by a copy of these."""
        stage.set_points(self, points)
        return self

    def clear_points(self) -> Self:
        """Drop the points."""
        return self.reset_points()

    def append_points(self, new_points: PointsLike) -> Self:
        """Add points at the end."""
        stage.append_points(self, new_points)
        return self

    def resize_points(self, new_length: int, resize_func: Callable[[Points, int], Points] | None = None) -> Self:
        """Cut the points short or repeat them, or resize them by a function of the array and the length."""
        return self.set_points(
            resize_func(self.points, new_length) if resize_func else np.resize(self.points, (new_length, 3))
        )

    def set_anchors_and_handles(
        self, anchors1: PointsLike, handles1: PointsLike, handles2: PointsLike, anchors2: PointsLike
    ) -> Self:
        """Set the curves from four lists, one for each of their points."""
        return self.set_points(np.stack([anchors1, handles1, handles2, anchors2], axis=1))

    def start_new_path(self, point: PointLike) -> Self:
        """Begin a subpath at a point."""
        count = self.get_num_points()
        filler = [stage.point(self, count - count % 4)] * (-count % 4) if count % 4 else []
        return self.append_points([*filler, point])

    def has_new_path_started(self) -> bool:
        """Whether the last point begins a subpath that has no curve yet."""
        return self.get_num_points() % 4 == 1

    def get_last_point(self) -> Point:
        """The point that the next curve starts from."""
        return stage.point(self, -1)

    def add_cubic_bezier_curve(
        self, anchor1: PointLike, handle1: PointLike, handle2: PointLike, anchor2: PointLike
    ) -> Self:
        """Add a curve."""
        return self.append_points([anchor1, handle1, handle2, anchor2])

    def add_cubic_bezier_curves(self, curves: Any) -> Self:
        """Add curves, given as an (n, 4, 3) array."""
        return self.append_points(np.asarray(curves))

    def add_cubic_bezier_curve_to(self, handle1: PointLike, handle2: PointLike, anchor: PointLike) -> Self:
        """Go on with a cubic curve."""
        stage.add_curve(self, handle1, handle2, anchor)
        return self

    def add_quadratic_bezier_curve_to(self, handle: PointLike, anchor: PointLike) -> Self:
        """Go on with a quadratic curve."""
        pull = 2 * np.asarray(handle)
        return self.add_cubic_bezier_curve_to((self.get_last_point() + pull) / 3, (pull + anchor) / 3, anchor)

    def add_line_to(self, point: PointLike) -> Self:
        """Go on in a straight line."""
        stage.add_corners(self, (point,))
        return self

    def add_smooth_curve_to(self, *points: PointLike) -> Self:
        """Go on without a corner to an anchor, which may be preceded by its handle."""
        if len(points) not in (1, 2):
            raise ValueError("add_smooth_curve_to takes an anchor, or a handle and an anchor")
        if self.has_new_path_started():
            return self.add_line_to(points[-1])
        start, end = self.get_last_point(), np.asarray(points[-1], float)
        tangent, chord = start - stage.point(self, -2), end - start
        mirrored = 2 * chord * (tangent @ chord) / (chord @ chord or 1) - tangent
        return self.add_cubic_bezier_curve_to(start + tangent, points[0] if len(points) == 2 else end - mirrored, end)

    def add_points_as_corners(self, points: Iterable[PointLike]) -> Self:
        """Go on in straight lines through points."""
        stage.add_corners(self, _listed(points))
        return self

    def set_points_as_corners(self, points: Iterable[PointLike]) -> Self:
        """Become straight lines through points."""
        stage.set_corners(self, _listed(points))
        return self

    def set_points_smoothly(self, points: Iterable[PointLike]) -> Self:
        """Become a smooth curve through points."""
        return self.set_points_as_corners(points).make_smooth()

    def add_subpath(self, points: PointsLike) -> Self:
        """Add whole curves."""
        if len(points) % 4:
            raise ValueError(f"a subpath has four points for each curve, so it cannot have {len(points)}")
        return self.append_points(points)

    def append_vectorized_mobject(self, vectorized_mobject: Building) -> Self:
        """Add another mobject's curves."""
        if self.has_new_path_started():
            self.set_points(self.points[:-1])
        return self.append_points(vectorized_mobject.points)

    def consider_points_equals(self, p0: PointLike, p1: PointLike) -> bool:
        """Whether two points count as one."""
        return all(abs(a - b) <= self.tolerance_for_point_equality + 1e-5 * abs(b) for a, b in zip(p0, p1))

    def consider_points_equals_2d(self, p0: PointLike, p1: PointLike) -> bool:
        """Whether two points count as one, seen along z."""
        return self.consider_points_equals(p0[:2], p1[:2])

    def is_closed(self) -> bool:
        """Whether the path ends where it starts."""
        return self.consider_points_equals(stage.point(self, 0), stage.point(self, -1))

    def close_path(self) -> Self:
        """Go straight back to the start of the last subpath."""
        if not self.is_closed():
            stage.close_subpath(self)
        return self

    def change_anchor_mode(self, mode: str) -> Self:
        """Join the family's anchors anew: "smooth" or "jagged"."""
        if mode not in ("smooth", "jagged"):
            raise ValueError(f'the mode is "smooth" or "jagged", not {mode!r}')
        stage.rejoin(self, mode == "smooth")
        return self

    def make_smooth(self) -> Self:
        """Pass smoothly through the anchors."""
        return self.change_anchor_mode("smooth")

    def make_jagged(self) -> Self:
        """Join the anchors by straight lines."""
        return self.change_anchor_mode("jagged")

    def scale_handle_to_anchor_distances(self, factor: float) -> Self:
        """Move every handle towards or away from its anchor."""
        stage.scale_handles(self, factor)
        return self

    def insert_n_curves(self, n: int) -> Self:
        """Cut the path into `n` more curves, so that it can bend more finely."""
        stage.insert_curves(self, n)
        return self

    def insert_n_curves_to_point_list(self, n: int, points: PointsLike) -> Points:
        """The same path in `n` more curves."""
        return stage.remap_curves(points, n + len(points) // 4)
