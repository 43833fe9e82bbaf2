"""Animations that draw a mobject, or show it part by part."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from manimgx._engine import stage
from manimgx.constants import OUT, TAU
from manimgx.maths import double_smooth, linear, rotation_matrix
from manimgx.mobject import Group, Mobject, VMobject
from manimgx.mobject.colouring import stops_of

from .animation import Animation, Trio

if TYPE_CHECKING:
    from manimgx.color import ParsableManimColor
    from manimgx.typing import Point, Points, RateFunction

    from .playback import Playback

_ROUNDINGS: dict[object, float] = {
    math.floor: 1 - 1e-9,
    np.floor: 1 - 1e-9,
    int: 1 - 1e-9,
    math.ceil: 1e-9,
    np.ceil: 1e-9,
}
"""The least number that each way of rounding makes 1, give or take the error of a product."""


class ShowPartial(Animation):
    """Shows the stretch of each path that a subclass's `_get_bounds(alpha)` gives."""

    _member_steps = ("pointwise_become_partial",)

    def __init__(self, mobject: Mobject, **kwargs: Any) -> None:
        super().__init__(mobject, **kwargs)

    def interpolate_submobject(self, submobject: Any, starting_submobject: Any, alpha: float) -> object:
        return submobject.pointwise_become_partial(starting_submobject, *self._get_bounds(alpha))

    def _get_bounds(self, alpha: float) -> tuple[float, float]:
        raise NotImplementedError("a subclass of ShowPartial defines _get_bounds(alpha)")


class Create(ShowPartial):
    """Draws a mobject's paths from start to end, one after another."""

    def __init__(self, mobject: Mobject, lag_ratio: float = 1.0, introducer: bool = True, **kwargs: Any) -> None:
        super().__init__(mobject, lag_ratio=lag_ratio, introducer=introducer, **kwargs)

    def _get_bounds(self, alpha: float) -> tuple[float, float]:
        return 0, alpha

    def _tween_motion(self) -> stage.Motion | None:
        return stage.Motion.reveal(None)


class Uncreate(Create):
    """`Create`, backwards."""

    def __init__(
        self, mobject: Mobject, reverse_rate_function: bool = True, remover: bool = True, **kwargs: Any
    ) -> None:
        super().__init__(
            mobject, reverse_rate_function=reverse_rate_function, introducer=False, remover=remover, **kwargs
        )


class DrawBorderThenFill(Animation):
    """Draws an outline, and then lets the real paint take over."""

    _member_steps = ("pointwise_become_partial", "interpolate", "interpolate_color")

    def __init__(
        self,
        vmobject: VMobject,
        run_time: float = 2,
        rate_func: RateFunction = double_smooth,
        stroke_width: float = 2,
        stroke_color: ParsableManimColor | None = None,
        introducer: bool = True,
        **kwargs: Any,
    ) -> None:
        if not isinstance(vmobject, VMobject):
            raise TypeError(f"{type(self).__name__} draws VMobjects, and {type(vmobject).__name__} is none: try FadeIn")
        super().__init__(vmobject, run_time=run_time, rate_func=rate_func, introducer=introducer, **kwargs)
        self.stroke_width, self.stroke_color = stroke_width, stroke_color

    def begin(self) -> None:
        self.outline = self.get_outline()
        super().begin()

    def get_outline(self) -> Mobject:
        """The unfilled copy that is drawn first."""
        outline: Mobject = self.mobject.copy()
        stage.outline(outline, stops_of(self.stroke_color) or None, self.stroke_width)
        if type(self).get_stroke_color is not DrawBorderThenFill.get_stroke_color:
            outline.apply_to_family(lambda member: member.set_stroke(self.get_stroke_color(member), family=False))
        return outline

    def get_stroke_color(self, vmobject: VMobject) -> ParsableManimColor:
        """The colour of a member's outline."""
        return self.stroke_color or (vmobject.get_stroke_color() if vmobject.stroke_width else vmobject.get_color())

    def get_all_mobjects(self) -> Sequence[Any]:
        return self.mobject, self.starting_mobject, self.outline

    def interpolate_submobject(self, submobject: Any, starting_submobject: Any, outline: Any, alpha: float) -> object:
        if alpha < 0.5:
            submobject.pointwise_become_partial(outline, 0, 2 * alpha)
            return submobject.match_style(outline, family=False)
        return submobject.interpolate(outline, starting_submobject, min(2 * alpha - 1, 1))

    def _tween_motion(self) -> stage.Motion | None:
        return stage.Motion.outline()

    def _tween_trios(self) -> list[Trio]:
        return [(member, outline, start) for member, start, outline in self.get_all_families_zipped()]


class Write(DrawBorderThenFill):
    """Writes text, or any VMobject, glyph after glyph. With `reverse`, it starts at the end and leaves afterwards."""

    def __init__(
        self, vmobject: VMobject, rate_func: RateFunction = linear, reverse: bool = False, **kwargs: Any
    ) -> None:
        count = len(vmobject.family_members_with_points()) if isinstance(vmobject, Mobject) else 0
        usual = {"run_time": 1 if count < 15 else 2, "lag_ratio": min(4 / max(count, 1), 0.2)}
        usual |= {"remover": reverse, "introducer": not reverse}
        self.reverse = reverse
        super().__init__(vmobject, rate_func=rate_func, **usual | {k: v for k, v in kwargs.items() if v is not None})  # type: ignore[arg-type]

    def reverse_submobjects(self) -> None:
        """Reverse the order of the whole family."""
        self.mobject.invert(recursive=True)

    def begin(self) -> None:
        if self.reverse:
            self.reverse_submobjects()
        super().begin()

    def finish(self) -> None:
        super().finish()
        if self.reverse:
            self.reverse_submobjects()


class Unwrite(Write):
    """`Write`, backwards."""

    def __init__(
        self, vmobject: VMobject, rate_func: RateFunction = linear, reverse: bool = True, **kwargs: Any
    ) -> None:
        super().__init__(vmobject, rate_func, reverse, **{"reverse_rate_function": True, "remover": True, **kwargs})


class SpiralIn(Animation):
    """Submobjects spiral in to their places, and fade in as they start."""

    def __init__(self, shapes: Mobject, scale_factor: float = 8, fade_in_fraction: float = 0.3, **kwargs: Any) -> None:
        self.shapes = shapes.copy()
        self.scale_factor, self.fade_in_fraction = scale_factor, fade_in_fraction
        self.shape_center = shapes.get_center()
        super().__init__(shapes, **{"introducer": True, **kwargs})

    def _from_center(self, places: list[Point]) -> Points:
        return np.reshape(places, (-1, 3)) - self.shape_center

    @cached_property
    def _arms(self) -> Points:
        return self._from_center([shape.get_center_of_mass() for shape in self.shapes])

    @cached_property
    def _reaches(self) -> Points:
        return self._from_center([shape.get_center() for shape in self.shapes]) * self.scale_factor

    def interpolate_mobject(self, alpha: float) -> None:
        progress = self.get_sub_alpha(alpha, 0, 1)
        opacity = progress / self.fade_in_fraction if self.fade_in_fraction else 1
        # A shape goes round without turning, so only its centre of mass has to be followed.
        turn = rotation_matrix(TAU * progress, OUT)
        shifts = (self._arms + self._reaches * (1 - progress)) @ turn.T - self._arms
        for shape, final, shift in zip(self.mobject, self.shapes, shifts):
            shape.become(final).shift(shift)
            if opacity < 1:
                shape.fade(1 - opacity)


class ShowIncreasingSubsets(Animation):
    """Shows submobjects one at a time, leaving each in view."""

    def __init__(
        self,
        group: Mobject,
        suspend_mobject_updating: bool = False,
        int_func: Callable[[float], Any] = math.floor,
        reverse_rate_function: bool = False,
        **kwargs: Any,
    ) -> None:
        super().__init__(
            group,
            suspend_mobject_updating=suspend_mobject_updating,
            reverse_rate_function=reverse_rate_function,
            **kwargs,
        )
        self.all_submobs = list(group.submobjects)
        self.int_func = int_func
        self._shown_indices = range(0)
        for member in self.all_submobs:
            member.set_opacity(0)

    def interpolate_mobject(self, alpha: float) -> None:
        self.update_submobject_list(int(self.int_func(self.get_sub_alpha(alpha, 0, 1) * len(self.all_submobs))))

    def update_submobject_list(self, index: int) -> None:
        """Show the first `index` submobjects."""
        self._show(range(max(0, min(index, len(self.all_submobs)))))

    def _show(self, shown: range) -> None:
        for index in set(shown).symmetric_difference(self._shown_indices):
            self.all_submobs[index].set_opacity(int(index in shown))
        self._shown_indices = shown

    def _followed_mobjects(self) -> list[Mobject] | None:
        usual = (ShowIncreasingSubsets.update_submobject_list, ShowSubmobjectsOneByOne.update_submobject_list)
        is_usual = type(self).update_submobject_list in usual and any(self.int_func is each for each in _ROUNDINGS)
        are_paths = all(type(member).set_opacity is VMobject.set_opacity for member in self.all_submobs)
        return [] if is_usual and are_paths and self._is_unaltered() else None

    def _hand_over_unwatched(self, playback: Playback, timing: stage.Timing) -> bool:
        if (easings := self._tween_easings(playback)) is None:
            return False
        count, straight = len(self.all_submobs), stage.Motion.arc(0, OUT)
        stays = type(self).update_submobject_list is ShowIncreasingSubsets.update_submobject_list
        for index, member in enumerate(self.all_submobs):
            start = (index + _ROUNDINGS[self.int_func]) / count
            end = math.inf if stays or index == count - 1 else start + 1 / count
            ends = (member, member.copy().set_opacity(0), member.copy().set_opacity(1))
            trios = list(zip(*map(stage.family_with_points, ends)))
            playback.tween(trios, straight, timing, 0, [*easings, stage.Easing.pulse(start, end)])
        return True


class ShowSubmobjectsOneByOne(ShowIncreasingSubsets):
    """Shows submobjects one at a time, each in place of the last."""

    def __init__(
        self, group: Sequence[Mobject] | Mobject, int_func: Callable[[float], Any] = math.ceil, **kwargs: Any
    ) -> None:
        super().__init__(Group(*group), int_func=int_func, **kwargs)

    def update_submobject_list(self, index: int) -> None:
        """Show submobject number `index`, counted from 1."""
        self._show(range(len(self.all_submobs))[: max(index, 0)][-1:])
