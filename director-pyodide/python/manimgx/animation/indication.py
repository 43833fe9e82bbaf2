"""Animations that draw the eye, and leave the scene as it was."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from manimgx._engine import stage
from manimgx.author import checked_count
from manimgx.color import GREY, PURE_YELLOW
from manimgx.configuration import config
from manimgx.constants import DEFAULT_STROKE_WIDTH, ORIGIN, RIGHT, SMALL_BUFF, TAU, UP
from manimgx.geometry import Circle, Dot, Line, Rectangle, SurroundingRectangle
from manimgx.maths import interpolate, normalize, smooth, there_and_back, wiggle
from manimgx.mobject import Mobject, VGroup, VMobject

from .animation import Animation, Still
from .applying import Restore
from .composition import AnimationGroup, LaggedStart, Succession
from .creation import Create, ShowPartial, Uncreate
from .fading import FadeIn, FadeOut
from .movement import Homotopy
from .transform import Transform

if TYPE_CHECKING:
    from manimgx.color import ParsableManimColor
    from manimgx.scene import Scene
    from manimgx.typing import Point, PointLike, RateFunction

    from .playback import Playback


class FocusOn(Transform):
    """A spotlight that closes in on a point or a mobject."""

    def __init__(
        self,
        focus_point: PointLike | Mobject,
        opacity: float = 0.2,
        color: ParsableManimColor = GREY,
        run_time: float = 2,
        **kwargs: Any,
    ) -> None:
        self.focus_point, self.opacity, self.color = focus_point, opacity, color
        light = Dot(radius=config.frame_x_radius + config.frame_y_radius, stroke_width=0, color=color, fill_opacity=0)
        super().__init__(light, run_time=run_time, remover=True, **kwargs)

    def create_target(self) -> Any:
        spot = Dot(radius=0).set_fill(self.color, self.opacity).move_to(self.focus_point)
        return (
            spot.add_updater(lambda dot: dot.move_to(self.focus_point))
            if isinstance(self.focus_point, Mobject)
            else spot
        )

    def _followed_mobjects(self) -> list[Mobject] | None:
        is_usual = type(self).create_target is FocusOn.create_target and isinstance(self.focus_point, Mobject)
        return [self.focus_point] if is_usual and self._is_unaltered() else None  # type: ignore[list-item]

    def _hand_over_unwatched(self, playback: Playback, timing: stage.Timing) -> bool:
        for spot in (self.target_mobject, self.target_copy):
            spot.clear_updaters()
        return self._hand_to_stage(playback, timing)


class Indicate(Transform):
    """Swells and recolours a mobject for a moment."""

    def __init__(
        self,
        mobject: Mobject,
        scale_factor: float = 1.2,
        color: ParsableManimColor = PURE_YELLOW,
        rate_func: RateFunction = there_and_back,
        **kwargs: Any,
    ) -> None:
        self.scale_factor, self.color = scale_factor, color
        super().__init__(mobject, rate_func=rate_func, **kwargs)

    def create_target(self) -> Any:
        return self.mobject.copy().scale(self.scale_factor).set_color(self.color)


class ShowPassingFlash(ShowPartial):
    """A stretch of each path, `time_width` of it long, runs from its start to its end."""

    def __init__(self, mobject: Mobject, time_width: float = 0.1, **kwargs: Any) -> None:
        self.time_width = time_width
        super().__init__(mobject, **{"remover": True, "introducer": True, **kwargs})

    def _get_bounds(self, alpha: float) -> tuple[float, float]:
        end = alpha * (1 + self.time_width)
        return max(end - self.time_width, 0), min(end, 1)

    def _tween_motion(self) -> stage.Motion | None:
        return stage.Motion.reveal(self.time_width)

    def clean_up_from_scene(self, scene: Scene) -> None:
        super().clean_up_from_scene(scene)
        stage.strike_all(self._tween_trios(), stage.Motion.reveal(None), 1)


class ShowPassingFlashWithThinningStrokeWidth(AnimationGroup):
    """A passing flash that tapers, in `n_segments` steps."""

    def __init__(
        self, vmobject: VMobject, n_segments: int = 10, time_width: float = 0.1, remover: bool = True, **kwargs: Any
    ) -> None:
        self.n_segments, self.time_width = n_segments, time_width
        steps = zip(np.linspace(0, vmobject.get_stroke_width(), n_segments), np.linspace(time_width, 0, n_segments))
        flashes = (ShowPassingFlash(vmobject.copy().set_stroke(width=width), share, **kwargs) for width, share in steps)
        super().__init__(flashes, remover=remover)


class Flash(AnimationGroup):
    """Short rays that fly out of a point or a mobject's centre."""

    def __init__(
        self,
        point: PointLike | Mobject,
        line_length: float = 0.2,
        num_lines: int = 12,
        flash_radius: float = 0.1,
        line_stroke_width: float = 3,
        color: ParsableManimColor = PURE_YELLOW,
        time_width: float = 1,
        run_time: float = 1.0,
        **kwargs: Any,
    ) -> None:
        self.point = point.get_center() if isinstance(point, Mobject) else np.asarray(point, float)
        checked_count(num_lines, "rays")
        self.line_length, self.num_lines, self.flash_radius = line_length, num_lines, flash_radius
        self.line_stroke_width, self.color, self.time_width = line_stroke_width, color, time_width
        self.animation_config = {"run_time": run_time, **kwargs}
        self.lines = self.create_lines()
        super().__init__(self.create_line_anims(), group=self.lines)

    def create_lines(self) -> VGroup:
        """The rays."""
        start = self.point + self.flash_radius * RIGHT
        ray = Line(start, start + self.line_length * RIGHT, color=self.color, stroke_width=self.line_stroke_width)
        return VGroup(
            ray.copy().rotate(TAU * i / self.num_lines, about_point=self.point) for i in range(self.num_lines)
        )

    def create_line_anims(self) -> Iterable[ShowPassingFlash]:
        """An animation for each ray."""
        return [ShowPassingFlash(line, self.time_width, **self.animation_config) for line in self.lines]


class ApplyWave(Homotopy):
    """Sends a wave through a mobject from left to right. `time_width` is the wave's length, in mobject widths."""

    def __init__(
        self,
        mobject: Mobject,
        direction: PointLike = UP,
        amplitude: float = 0.2,
        wave_func: RateFunction = smooth,
        time_width: float = 1,
        ripples: int = 1,
        run_time: float = 2,
        **kwargs: Any,
    ) -> None:
        left, right = float(mobject.get_left()[0]), float(mobject.get_right()[0])
        width, lift = right - left or 1, amplitude * normalize(direction)

        def wave_at(t: float) -> stage.Wave:
            tail = left + (t * (1 + time_width) - time_width) * width
            return stage.Wave(tail, time_width * width, lift, ripples, None if wave_func is smooth else wave_func)

        super().__init__(lambda x, y, z, t: wave_at(t)((x, y, z)), mobject, run_time=run_time, **kwargs)
        self._wave_at, self._own_homotopy = wave_at, self.homotopy

    def function_at_time_t(self, t: float) -> Callable[[Point], PointLike]:
        return self._wave_at(t) if self.homotopy is self._own_homotopy else super().function_at_time_t(t)


class Wiggle(Animation):
    """Swells a mobject a little and rocks it."""

    def __init__(
        self,
        mobject: Mobject,
        scale_value: float = 1.1,
        rotation_angle: float = 0.01 * TAU,
        n_wiggles: int = 6,
        scale_about_point: PointLike | None = None,
        rotate_about_point: PointLike | None = None,
        run_time: float = 2,
        **kwargs: Any,
    ) -> None:
        self.scale_value, self.rotation_angle, self.n_wiggles = scale_value, rotation_angle, n_wiggles
        self.scale_about_point, self.rotate_about_point = scale_about_point, rotate_about_point
        super().__init__(mobject, run_time=run_time, **kwargs)

    def get_scale_about_point(self) -> Point:
        """The point that it swells from."""
        return np.asarray(self._start_center if self.scale_about_point is None else self.scale_about_point)

    def get_rotate_about_point(self) -> Point:
        """The point that it rocks about."""
        return np.asarray(self._start_center if self.rotate_about_point is None else self.rotate_about_point)

    def interpolate_mobject(self, alpha: float) -> None:
        self._start_center = self.starting_mobject.get_center()
        if (
            self.lag_ratio
            or getattr(self.interpolate_submobject, "__func__", None) is not Wiggle.interpolate_submobject
        ):
            super().interpolate_mobject(alpha)
            return
        for member, start in self.get_all_families_zipped():
            member._stage_figure = start._stage_figure
        self._rock(self.mobject, self.get_sub_alpha(alpha, 0, 1))

    def interpolate_submobject(self, submobject: Any, starting_submobject: Any, alpha: float) -> object:
        submobject._stage_figure = starting_submobject._stage_figure
        return self._rock(submobject, alpha)

    def _rock(self, mobject: Mobject, alpha: float) -> Mobject:
        swell = interpolate(1.0, self.scale_value, there_and_back(alpha))
        stage.scale(mobject, swell, self.get_scale_about_point(), None)
        angle = wiggle(alpha, self.n_wiggles) * self.rotation_angle
        return mobject.rotate(angle, about_point=self.get_rotate_about_point())


class Circumscribe(Succession):
    """Draws a passing `Rectangle` or `Circle` around a mobject."""

    def __init__(
        self,
        mobject: Mobject,
        shape: type = Rectangle,
        fade_in: bool = False,
        fade_out: bool = False,
        time_width: float = 0.3,
        buff: float = SMALL_BUFF,
        color: ParsableManimColor = PURE_YELLOW,
        run_time: float = 1,
        stroke_width: float = DEFAULT_STROKE_WIDTH,
        **kwargs: Any,
    ) -> None:
        frame: VMobject
        if shape is Rectangle:
            frame = SurroundingRectangle(mobject, color=color, buff=buff, stroke_width=stroke_width)
        elif shape is Circle:
            radius = math.hypot(mobject.width, mobject.height) / 2 + buff
            frame = Circle(radius, color=color, stroke_width=stroke_width).move_to(mobject)
        else:
            raise ValueError("the shape is Rectangle or Circle")
        steps: list[Animation] = [ShowPassingFlash(frame, time_width, run_time=run_time)]
        if fade_in or fade_out:
            if not fade_out:
                frame.reverse_direction()
            coming, going = FadeIn if fade_in else Create, FadeOut if fade_out else Uncreate
            steps = [coming(frame, run_time=run_time / 2), going(frame, run_time=run_time / 2)]
        super().__init__(*steps, **kwargs)


class _Hold(Still):
    def __init__(self, mobject: Mobject, opacity: float, seconds: float) -> None:
        self.opacity = opacity
        super().__init__(mobject, run_time=seconds)

    def begin(self) -> None:
        self.mobject.set_opacity(self.opacity)


class Blink(Succession):
    """Switches a mobject off and on."""

    def __init__(
        self,
        mobject: Mobject,
        time_on: float = 0.5,
        time_off: float = 0.5,
        blinks: int = 1,
        hide_at_end: bool = False,
        **kwargs: Any,
    ) -> None:
        holds = [(1, time_on), (0, time_off)] * blinks + ([] if hide_at_end else [(1, time_on)])
        super().__init__((_Hold(mobject, *hold) for hold in holds), **kwargs)


class Broadcast(LaggedStart):
    """Copies of a mobject spread from a point and fade, like rings on water."""

    def __init__(
        self,
        mobject: Any,
        focal_point: PointLike = ORIGIN,
        n_mobs: int = 5,
        initial_opacity: float = 1,
        final_opacity: float = 0,
        initial_width: float = 0.0,
        remover: bool = True,
        lag_ratio: float = 0.2,
        run_time: float = 3,
        **kwargs: Any,
    ) -> None:
        def set_opacity(ring: Any, opacity: float) -> Any:
            return (
                ring.set_opacity(opacity) if getattr(mobject, "fill_opacity", 1) else ring.set_stroke(opacity=opacity)
            )

        rings = [set_opacity(mobject.copy().move_to(focal_point), final_opacity).save_state() for _ in range(n_mobs)]
        for ring in rings:
            set_opacity(ring.set(width=initial_width), initial_opacity)
        super().__init__(
            (Restore(ring, remover=remover) for ring in rings), run_time=run_time, lag_ratio=lag_ratio, **kwargs
        )
