"""The paths along which a vector field flows."""

from __future__ import annotations

import math
from itertools import compress
from typing import TYPE_CHECKING, Any, Self, Unpack

import numpy as np

from manimgx._engine import plot
from manimgx.author import checked_count
from manimgx.geometry.arguments import MOST_POINTS, MOST_SAMPLES
from manimgx.maths.rate_functions import ease_out_sine, linear
from manimgx.maths.vectors import Xyz, xyz
from manimgx.mobject import VMobject

from .fields import FIELD_COLORS, VectorField

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from manimgx.animation import Animation, AnimationGroup
    from manimgx.color import ManimColor, ParsableManimColor
    from manimgx.typing import Point, PointLike, VMobjectOptions

    from .ranges import Range


class StreamLine(VMobject):
    """One path of a flow, which takes `duration`."""

    duration: float
    anim: Animation
    _clock: Point
    _anchor_colors: Sequence[ManimColor] = ()
    _is_cut = False

    @property
    def time(self) -> float:
        """The line's own clock, while it flows."""
        return float(self._clock[0])

    @time.setter
    def time(self, time: float) -> None:
        self._clock[0] = time

    def _tint(self, *, is_cut: bool) -> None:
        """Colour the line as the field is along it. If only a stretch is shown, each frame fits that its gradient."""
        self._is_cut = is_cut
        if self._anchor_colors:
            self.set_stroke(self._anchor_colors)
            plot.color_anchors(self, not is_cut)


class StreamLines(VectorField):
    """A path from each step of the ranges, followed in steps of `dt` for `virtual_time` or until `padding` outside.

    Each start is used `n_repeats` times, and moved by chance within a cube of side `noise_factor`, the same way on
    each run.
    """

    def __init__(  # type: ignore[misc]
        self,
        func: Callable[[Point], PointLike],
        color: ParsableManimColor | None = None,
        color_scheme: Callable[[Point], float] | None = None,
        min_color_scheme_value: float = 0,
        max_color_scheme_value: float = 2,
        colors: Sequence[ParsableManimColor] = FIELD_COLORS,
        x_range: Range | None = None,
        y_range: Range | None = None,
        z_range: Range | None = None,
        three_dimensions: bool = False,
        noise_factor: float | None = None,
        n_repeats: int = 1,
        dt: float = 0.05,
        virtual_time: float = 3,
        max_anchors_per_line: int = 100,
        padding: float = 3,
        stroke_width: float = 1,
        opacity: float = 1,
        **kwargs: Unpack[VMobjectOptions],
    ) -> None:
        if not (dt > 0 and virtual_time > 0 and max_anchors_per_line > 0 and n_repeats > 0):
            raise ValueError("StreamLines needs dt, virtual_time, max_anchors_per_line and n_repeats above 0")
        extremes = min_color_scheme_value, max_color_scheme_value
        super().__init__(func, color, color_scheme, *extremes, colors, stroke_width=stroke_width, **kwargs)
        starts = self._grid(x_range, y_range, z_range, three_dimensions)
        self.noise_factor = self.y_range[2] / 2 if noise_factor is None else noise_factor
        self.n_repeats, self.virtual_time, self.padding = n_repeats, virtual_time, padding
        self.max_anchors_per_line = max_anchors_per_line
        self.flow_animation: Callable[[Any, float], None] | None = None

        count = checked_count(len(starts) * n_repeats, "stream lines")
        starts = np.tile(starts, (n_repeats, 1)) + self.noise_factor * (
            np.random.default_rng(0).random((count, 3)) - 0.5
        )
        moves = checked_count(virtual_time / dt, "steps along a stream line", MOST_SAMPLES) + 1
        checked_count(count * moves, "steps along all stream lines", MOST_POINTS)
        self.stream_lines: list[StreamLine] = []
        with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
            for start in starts.tolist():
                points, vectors = self._follow(start, dt, moves)
                stride = max(1, len(points) // max_anchors_per_line)
                line = StreamLine(stroke_color=self._ramp[0], stroke_width=stroke_width, stroke_opacity=opacity)
                line.duration = moves * dt
                line.set_points_smoothly(np.array(points[::stride]))
                if len(self._ramp) > 1:
                    line._anchor_colors = [self._ramp[round(self._level_of(each))] for each in vectors[::stride]]
                    line._tint(is_cut=False)
                self.stream_lines.append(line)
        self.add(*self.stream_lines)

    def _follow(self, start: Xyz, dt: float, moves: int) -> tuple[list[Xyz], list[Xyz]]:
        """The points of Euler's method, and the field's vector at each."""
        (x0, x1), (y0, y1), (z0, z1) = (
            (low - self.padding, stop - step + self.padding) for low, stop, step in self.ranges
        )
        points, vectors, (x, y, z) = [], [], start
        while True:
            u, v, w = vector = xyz(self.func(np.array((x, y, z))))
            points.append((x, y, z))
            vectors.append(vector)
            x, y, z = x + dt * u, y + dt * v, z + dt * w
            if len(points) > moves or not (x0 <= x <= x1 and y0 <= y <= y1 and z0 <= z <= z1):
                return points, vectors

    def create(self, lag_ratio: float | None = None, run_time: float | None = None, **kwargs: Any) -> AnimationGroup:
        """An animation that draws the lines, in an order left to chance, each in `run_time`."""
        import random

        from manimgx.animation import AnimationGroup, Create

        run_time = self.virtual_time if run_time is None else run_time
        drawings = [Create(line, run_time=run_time, **kwargs) for line in self.stream_lines]
        random.shuffle(drawings)
        return AnimationGroup(*drawings, lag_ratio=run_time / 2 / len(drawings) if lag_ratio is None else lag_ratio)

    def _flow_to(self, lines: list[StreamLine], times: Point) -> None:
        """Put a flash on each line where it is at that line's time, wherever the line has been moved to."""
        if not lines:
            return
        shares = np.clip(times * self.flow_speed / lines[0].duration, 0, 1)
        if "anim" in vars(lines[0]):
            for line, share in zip(lines, shares.tolist()):
                line.anim.interpolate(share)
            return
        eased = shares if self._flow_rate is linear else np.array([*map(self._flow_rate, shares.tolist())])
        heads = eased * (1 + self.time_width)
        plot.show_stretches(lines, (heads - self.time_width).tolist(), heads.tolist())

    def start_animation(
        self,
        warm_up: bool = True,
        flow_speed: float = 1,
        time_width: float = 0.3,
        rate_func: Callable[[float], float] = linear,
        line_animation_class: Callable[..., Animation] | None = None,
        **kwargs: Any,
    ) -> Self:
        """Let a flash, a share `time_width` long, run along each line again and again.

        With `warm_up` the lines start one by one. `line_animation_class`, given `kwargs`, replaces the flash.
        """
        import random

        if self.flow_animation is not None:
            self.remove_updater(self.flow_animation)
        if kwargs and line_animation_class is None:
            from manimgx.animation import ShowPassingFlash

            line_animation_class = ShowPassingFlash
        self.flow_speed, self.time_width, self._flow_rate = flow_speed, time_width, rate_func
        span = -self.virtual_time if warm_up else self.virtual_time
        self._times = np.array([random.random() * span for _ in self.stream_lines])
        for line, clock in zip(self.stream_lines, self._times[:, None]):
            line._clock = clock
            vars(line).pop("anim", None)
            if line_animation_class is None:
                line._tint(is_cut=True)
            else:
                run_time = line.duration / flow_speed
                line.anim = line_animation_class(
                    line, run_time=run_time, rate_func=rate_func, time_width=time_width, **kwargs
                )
                line.anim.begin()
        self._flow_to(self.stream_lines, self._times)

        def flow(field: StreamLines, dt: float) -> None:
            times = field._times
            times += dt * flow_speed
            times[times >= field.virtual_time] %= field.virtual_time
            field._flow_to(field.stream_lines, times)

        self.flow_animation = flow
        return self.add_updater(flow)

    def end_animation(self) -> AnimationGroup:
        """An animation in which each flash runs out, and its line is then drawn to stay."""
        from manimgx.animation import AnimationGroup, UpdateFromAlphaFunc

        if self.flow_animation is None:
            raise ValueError("The stream lines are not flowing: call start_animation first")
        self.remove_updater(self.flow_animation)
        self.flow_animation = None
        # A line is drawn with the speed of a flash at first, and slows to a halt.
        drawing = self.virtual_time / (1 + self.time_width) * math.pi / 2
        waits = np.where(self._times <= 0, 0, self.virtual_time) - self._times
        total = float(waits.max()) + drawing

        def settle(field: Any, alpha: float) -> None:
            lines, flowing = field.stream_lines, alpha * total < waits
            field._flow_to(list(compress(lines, flowing)), field._times[flowing] + alpha * total)
            for line, wait in compress(zip(lines, waits.tolist()), ~flowing):
                if (anim := vars(line).pop("anim", None)) is not None:
                    line.become(anim.starting_mobject)
                end = ease_out_sine((alpha * total - wait) / drawing)
                plot.show_stretches([line], [0], [end])
                if line._is_cut != (end < 1):
                    line._tint(is_cut=end < 1)

        return AnimationGroup(UpdateFromAlphaFunc(self, settle, run_time=total / self.flow_speed, rate_func=linear))
