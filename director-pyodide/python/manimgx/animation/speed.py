from __future__ import annotations

from collections.abc import Mapping
from itertools import pairwise
from typing import TYPE_CHECKING, Any, ClassVar

from manimgx._engine import stage

from .animation import Animation, prepare_animation

if TYPE_CHECKING:
    from manimgx.mobject import Mobject
    from manimgx.scene import Scene
    from manimgx.typing import RateFunction

    from .playback import Playback


class ChangeSpeed(Animation):
    """Plays an animation at a changing speed.

    A `rate_func` replaces the animation's own, and is applied first.
    `speedinfo` maps shares of the animation to the speed there, and between them the speed changes evenly. Updaters
    added through `ChangeSpeed.add_updater` keep pace, unless `affects_speed_updaters` is off.
    """

    _dt: ClassVar[float | None] = None
    """How far the running animation has just moved, in its own seconds."""
    _has_followers: ClassVar[bool] = False

    def __init__(
        self,
        anim: Any,
        speedinfo: Mapping[float, float],
        rate_func: RateFunction | None = None,
        affects_speed_updaters: bool = True,
        **kwargs: Any,
    ) -> None:
        self.anim = self.setup(anim)
        self.affects_speed_updaters = affects_speed_updaters
        speeds = {0: 1, **speedinfo}
        self.speedinfo = dict(sorted({1: speeds[max(speeds)], **speeds}.items()))
        if any(slow + fast <= 0 for slow, fast in pairwise(self.speedinfo.values())):
            raise ValueError("two speeds in a row are zero, so the animation would never end")
        kwargs.setdefault("run_time", self.get_scaled_total_time() * self.anim.run_time)
        super().__init__(self.anim.mobject, rate_func=rate_func or self.anim.rate_func, **kwargs)

    def setup(self, anim: Any) -> Animation:
        """The animation to play."""
        return prepare_animation(anim)

    def _stretches(self) -> list[tuple[float, float, float, float]]:
        """For each stretch: the share at its start, its first and last speed, and how long it takes."""
        return [(a, u, v, 2 * (b - a) / (u + v)) for (a, u), (b, v) in pairwise(self.speedinfo.items())]

    def get_scaled_total_time(self) -> float:
        """How many times as long the animation takes."""
        return sum(length for *_, length in self._stretches())

    def _share_played(self, alpha: float) -> float:
        time = alpha * self.get_scaled_total_time()
        for start, first, last, length in self._stretches():
            if time < length:
                return start + first * time + (last - first) * time**2 / (2 * length)
            time -= length
        return 1.0

    @classmethod
    def add_updater(
        cls, mobject: Mobject, update_function: Any, index: int | None = None, call_updater: bool = False
    ) -> None:
        """Add an updater whose `dt` follows the speed of a running `ChangeSpeed`."""

        def paced(updated: Mobject, dt: float) -> object:
            return update_function(updated, dt if ChangeSpeed._dt is None else ChangeSpeed._dt)

        ChangeSpeed._has_followers = True
        mobject.add_updater(paced if stage.takes_dt(update_function) else update_function, index, call_updater)

    def _needs_mobject_shown(self) -> bool:
        return self.anim._needs_mobject_shown()

    def _changed_mobjects(self) -> list[Mobject]:
        return self.anim._changed_mobjects()

    def _setup_scene(self, scene: Scene) -> None:
        self.anim._setup_scene(scene)

    def begin(self) -> None:
        self._played = 0.0
        self.anim.rate_func = lambda alpha: self._share_played(self.rate_func(alpha))
        self.anim.begin()

    def update_mobjects(self, dt: float) -> None:
        self.anim.update_mobjects(dt)

    def interpolate(self, alpha: float) -> None:
        before, self._played = self._played, self.anim.rate_func(alpha)
        if self.affects_speed_updaters:
            ChangeSpeed._dt = (self._played - before) * self.anim.run_time
        self.anim.interpolate(alpha)

    def _hand_to_stage(self, playback: Playback, timing: stage.Timing) -> bool:
        is_followed = self.affects_speed_updaters and self._has_followers
        if is_followed or not self._is_unaltered():
            return False
        playback.start([self.anim], [timing], grouped=False)
        return True

    def finish(self) -> None:
        ChangeSpeed._dt = None
        self.anim.finish()

    def clean_up_from_scene(self, scene: Scene) -> None:
        self.anim.clean_up_from_scene(scene)
