"""Animations made of other animations."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from manimgx._engine import stage
from manimgx.maths import linear
from manimgx.mobject import Group, Mobject

from .animation import Animation, prepare_all

if TYPE_CHECKING:
    from manimgx.scene import Scene
    from manimgx.typing import RateFunction

    from .playback import Playback


class AnimationGroup(Animation):
    """Animations played together. With a `lag_ratio`, each starts when the one before it is that far along.

    A `run_time` stretches the whole. The mobjects come to the front of the scene as one `group`.
    """

    def __init__(
        self,
        *animations: Any,
        group: Mobject | None = None,
        run_time: float | None = None,
        rate_func: RateFunction = linear,
        lag_ratio: float = 0,
        **kwargs: Any,
    ) -> None:
        self.animations = prepare_all(animations)
        self._made_group = group is None
        if group is None:
            group = Group(*(each.mobject for each in self.animations if each._needs_mobject_shown()))
        self.group = group
        super().__init__(group, rate_func=rate_func, lag_ratio=lag_ratio, **kwargs)
        self.run_time = self.init_run_time(run_time)

    def init_run_time(self, run_time: float | None) -> float:
        """Lay the animations out in time, and return `run_time`, or else how long they take."""
        self.build_animations_with_timings()
        self.max_end_time = max((end for _, _, end in self.anims_with_timings), default=0)
        return self.max_end_time if run_time is None else run_time

    def build_animations_with_timings(self) -> None:
        """List each animation with its start and end."""
        starts = accumulate((each.run_time * self.lag_ratio for each in self.animations), initial=0.0)
        self.anims_with_timings = [(each, start, start + each.run_time) for each, start in zip(self.animations, starts)]

    def _window_of_step(self, index: int) -> tuple[float, float]:
        """The shares of the group's progress between which an animation runs."""
        _, start, end = self.anims_with_timings[index]
        return (start / self.max_end_time, end / self.max_end_time) if self.max_end_time else (0, 0)

    def _group_progress(self, alpha: float) -> float:
        return self.rate_func(1 - alpha if self.reverse_rate_function else alpha)

    def _own_alpha(self, index: int, progress: float) -> float:
        start, end = self._window_of_step(index)
        return 1.0 if progress >= end else 0.0 if progress <= start else (progress - start) / (end - start)

    def get_all_mobjects(self) -> Sequence[Any]:
        return list(self.group)

    def _needs_mobject_shown(self) -> bool:
        return super()._needs_mobject_shown() and (bool(self.group.submobjects) or not self._made_group)

    def _changed_mobjects(self) -> list[Mobject]:
        return [mobject for each in self.animations for mobject in each._changed_mobjects()]

    def _setup_scene(self, scene: Scene) -> None:
        for each in self.animations:
            each._setup_scene(scene)

    def begin(self) -> None:
        if self.suspend_mobject_updating:
            self.group.suspend_updating()
        self._step_alphas = [0.0] * len(self.animations)
        for each in self.animations:
            each.begin()

    def finish(self) -> None:
        for each in self.animations:
            each.finish()
        if self.suspend_mobject_updating:
            self.group.resume_updating()

    def clean_up_from_scene(self, scene: Scene) -> None:
        self._on_finish(scene)
        for each in self.animations:
            each.remover = each.remover or self.remover
            each.clean_up_from_scene(scene)

    def update_mobjects(self, dt: float) -> None:
        for each, alpha in zip(self.animations, self._step_alphas):
            if 0 < alpha < 1:
                each.update_mobjects(dt)

    def interpolate(self, alpha: float) -> None:
        progress = self._group_progress(alpha)
        for index, each in enumerate(self.animations):
            own = self._own_alpha(index, progress)
            if own != self._step_alphas[index] or 0 < own < 1 or progress == self._window_of_step(index)[0]:
                each.interpolate(own)
            self._step_alphas[index] = own

    def _hand_to_stage(self, playback: Playback, timing: stage.Timing) -> bool:
        if not self._is_unaltered() or (easings := self._tween_easings(playback)) is None:
            return False
        timing = reduce(stage.Timing.eased, easings, timing)
        windows = [timing.window(*self._window_of_step(index)) for index in range(len(self.animations))]
        playback.start(self.animations, windows, grouped=True)
        return True


class Succession(AnimationGroup):
    """Animations played in turn. Each begins from what the last one left, and shows its mobject only then."""

    def __init__(self, *animations: Any, lag_ratio: float = 1, **kwargs: Any) -> None:
        super().__init__(*animations, lag_ratio=lag_ratio, **kwargs)
        self.scene: Scene | None = None
        self.active_index = 0
        self.active_animation: Animation | None = None

    def _needs_mobject_shown(self) -> bool:
        return not self._made_group

    def _setup_scene(self, scene: Scene) -> None:
        self.scene = scene
        if self._made_group:
            absent = set(scene._cast_roster.absent(self.group.submobjects))
            if shown := [mobject for mobject in self.group.submobjects if mobject not in absent]:
                scene.add(Group(*shown))

    def begin(self) -> None:
        self.update_active_animation(0)

    def finish(self) -> None:
        while self.active_animation is not None:
            self.next_animation()

    def clean_up_from_scene(self, scene: Scene) -> None:
        self._on_finish(scene)
        if self.remover:
            scene.remove(*self._changed_mobjects())

    def update_active_animation(self, index: int) -> None:
        """Begin the step at an index, if there is one."""
        self.active_index = index
        self.active_animation = step = self.animations[index] if index < len(self.animations) else None
        if step is not None:
            if self.scene is not None:
                self.scene._begin_together([step])
            else:
                step.begin()

    def next_animation(self) -> None:
        """Finish the running step and begin the next."""
        if self.active_animation is not None:
            self.active_animation.finish()
            if self.scene is not None:
                self.active_animation.clean_up_from_scene(self.scene)
        self.update_active_animation(self.active_index + 1)

    def update_mobjects(self, dt: float) -> None:
        if self.active_animation is not None:
            self.active_animation.update_mobjects(dt)

    def interpolate(self, alpha: float) -> None:
        progress = self._group_progress(alpha)
        while self.active_animation is not None and progress >= self._window_of_step(self.active_index)[1] - 1e-12:
            self.next_animation()
        if self.active_animation is not None:
            self.active_animation.interpolate(self._own_alpha(self.active_index, progress))

    def _hand_to_stage(self, playback: Playback, timing: stage.Timing) -> bool:
        # Only then are the times at which its steps end known ahead.
        runs_evenly = self.rate_func is linear and not self.reverse_rate_function and timing.span() is not None
        if runs_evenly and self._is_unaltered() and self.lag_ratio >= 0:
            playback.take_turns(self, timing)
            return True
        return False


class LaggedStart(AnimationGroup):
    """Animations that start one shortly after another."""

    def __init__(self, *animations: Any, lag_ratio: float = 0.05, **kwargs: Any) -> None:
        super().__init__(*animations, lag_ratio=lag_ratio, **kwargs)


class LaggedStartMap(LaggedStart):
    """One kind of animation for each part of a mobject. `arg_creator` makes its arguments from the part."""

    def __init__(
        self,
        animation_class: Callable[..., Animation],
        mobject: Iterable[Mobject],
        arg_creator: Callable[[Any], Iterable[Any]] | None = None,
        run_time: float = 2,
        lag_ratio: float = 0.05,
        **kwargs: Any,
    ) -> None:
        animations = [animation_class(*(arg_creator(part) if arg_creator else [part]), **kwargs) for part in mobject]
        super().__init__(*animations, run_time=run_time, lag_ratio=lag_ratio)
