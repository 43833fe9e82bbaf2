"""Animations that move points by a function of time."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from manimgx._engine import stage
from manimgx.maths import linear
from manimgx.mobject import Mobject, VMobject

from .animation import Animation

if TYPE_CHECKING:
    from manimgx.typing import Point, PointLike, RateFunction

    from .playback import Playback


class Homotopy(Animation):
    """Puts each point where `homotopy(x, y, z, t)` says, as t goes from 0 to 1."""

    def __init__(
        self,
        homotopy: Callable[[float, float, float, float], PointLike],
        mobject: Mobject,
        run_time: float = 3,
        apply_function_kwargs: dict[str, Any] | None = None,
        **kwargs: Any,
    ) -> None:
        self.homotopy = homotopy
        self.apply_function_kwargs = apply_function_kwargs or {}
        super().__init__(mobject, run_time=run_time, **kwargs)

    def function_at_time_t(self, t: float) -> Callable[[Point], PointLike]:
        """The map of points at one time."""
        return lambda point: self.homotopy(point[0], point[1], point[2], t)

    def interpolate_submobject(self, submobject: Any, starting_submobject: Any, alpha: float) -> object:
        # Members have turns of their own, so they must not be mapped with their parent too.
        members, submobject._stage_members = submobject._stage_members, []
        submobject._stage_figure = starting_submobject._stage_figure
        try:
            return submobject.apply_function(self.function_at_time_t(alpha), **self.apply_function_kwargs)
        finally:
            submobject._stage_members = members


class SmoothedVectorizedHomotopy(Homotopy):
    """A homotopy that keeps paths smooth through their anchors."""

    def interpolate_submobject(self, submobject: Any, starting_submobject: Any, alpha: float) -> object:
        super().interpolate_submobject(submobject, starting_submobject, alpha)
        return submobject.make_smooth()


class ComplexHomotopy(Homotopy):
    """Puts each point where `complex_homotopy(z, t)` says."""

    def __init__(self, complex_homotopy: Callable[[complex, float], complex], mobject: Mobject, **kwargs: Any) -> None:
        def homotopy(x: float, y: float, z: float, t: float) -> PointLike:
            image = complex_homotopy(complex(x, y), t)
            return image.real, image.imag, z

        super().__init__(homotopy, mobject, **kwargs)


class PhaseFlow(Animation):
    """Lets points drift along a vector field for `virtual_time`."""

    def __init__(
        self,
        function: Callable[[Point], Point],
        mobject: Mobject,
        virtual_time: float = 1,
        suspend_mobject_updating: bool = False,
        rate_func: RateFunction = linear,
        **kwargs: Any,
    ) -> None:
        self.function, self.virtual_time = function, virtual_time
        self._progress: float | None = None
        super().__init__(mobject, suspend_mobject_updating=suspend_mobject_updating, rate_func=rate_func, **kwargs)

    def interpolate_mobject(self, alpha: float) -> None:
        before, self._progress = self._progress, self.get_sub_alpha(alpha, 0, 1)
        if before is not None and (dt := self.virtual_time * (self._progress - before)):
            self.mobject.apply_function(lambda point: point + dt * self.function(point))


class MoveAlongPath(Animation):
    """Carries a mobject's centre along a path."""

    def __init__(self, mobject: Mobject, path: Mobject, suspend_mobject_updating: bool = False, **kwargs: Any) -> None:
        self.path = path
        super().__init__(mobject, suspend_mobject_updating=suspend_mobject_updating, **kwargs)

    def interpolate_mobject(self, alpha: float) -> None:
        self.mobject.move_to(self.path.point_from_proportion(min(max(self.get_sub_alpha(alpha, 0, 1), 0), 1)))

    def _followed_mobjects(self) -> list[Mobject] | None:
        is_plain = type(self.path).point_from_proportion is VMobject.point_from_proportion
        return (
            [self.path] if is_plain and type(self.mobject).move_to is Mobject.move_to and self._is_unaltered() else None
        )

    def _hand_over_unwatched(self, playback: Playback, timing: stage.Timing) -> bool:
        easings, by_length = self._tween_easings(playback), stage.Easing.by_length(self.path)
        if easings is None or by_length is None:
            return False
        self.starting_mobject.move_to((0, 0, 0))
        trios = [(member, start, self.path) for member, start in self.get_all_families_zipped()]
        playback.tween(trios, stage.Motion.along(), timing, 0, [*easings, by_length])
        return True
