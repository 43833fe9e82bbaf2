"""Animations that turn a mobject."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from manimgx._engine import stage
from manimgx.constants import OUT, PI, TAU
from manimgx.maths import linear
from manimgx.paths import MotionPath

from .animation import Animation
from .transform import Transform

if TYPE_CHECKING:
    from manimgx.mobject import Mobject
    from manimgx.typing import PointLike, RateFunction


class Rotating(Animation):
    """Turns a mobject at a steady rate."""

    def __init__(
        self,
        mobject: Mobject,
        angle: float = TAU,
        axis: PointLike = OUT,
        about_point: PointLike | None = None,
        about_edge: PointLike | None = None,
        run_time: float = 5,
        rate_func: RateFunction = linear,
        **kwargs: Any,
    ) -> None:
        self.angle, self.axis, self.about_point, self.about_edge = angle, axis, about_point, about_edge
        super().__init__(mobject, run_time=run_time, rate_func=rate_func, **kwargs)

    def interpolate_mobject(self, alpha: float) -> None:
        stage.strike_all(self._tween_trios(), self._tween_motion(), self.get_sub_alpha(alpha, 0, 1))

    def _tween_motion(self) -> stage.Motion:
        about = stage.edge(self.starting_mobject, self.about_edge) if self.about_point is None else self.about_point
        return stage.Motion.turn(self.angle, self.axis, about)


class Rotate(Transform):
    """Turns a mobject by an angle, about its centre or about a point or an edge."""

    def __init__(
        self,
        mobject: Mobject,
        angle: float = PI,
        axis: PointLike = OUT,
        about_point: PointLike | None = None,
        about_edge: PointLike | None = None,
        **kwargs: Any,
    ) -> None:
        self.angle, self.axis, self.about_edge = angle, axis, about_edge
        self.about_point = stage.edge(mobject, about_edge) if about_point is None else about_point
        if "path_arc" in kwargs:
            kwargs = {"path_arc_axis": axis, "path_arc_centers": self.about_point, **kwargs}
        else:
            kwargs.setdefault("path_func", MotionPath(stage.Motion.turn(angle, axis, self.about_point)))
        super().__init__(mobject, **kwargs)

    def create_target(self) -> Any:
        return self.mobject.copy().rotate(self.angle, axis=self.axis, about_point=self.about_point)
