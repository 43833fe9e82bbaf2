"""Curves given by functions."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from manimgx._engine import plot
from manimgx.author import checked_count
from manimgx.color import PURE_YELLOW
from manimgx.configuration import config
from manimgx.geometry.arguments import MOST_POINTS, MOST_SAMPLES
from manimgx.mobject import VMobject

from .ranges import Range, steps, with_step
from .scales import LinearBase, _ScaleBase

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from manimgx.color import ParsableManimColor
    from manimgx.color.value import Floats
    from manimgx.typing import Point, PointLike, Points, VMobjectOptions

    from .options import SampledOptions


_SPIKE = 1e9
"""A sample this many times as far out as both its neighbours is taken to be on a pole."""


def sample(function: Callable[[Any], Any], inputs: Floats, vectorized: bool) -> Floats:
    """A row of coordinates for each input."""
    if vectorized:
        return np.stack(np.broadcast_arrays(inputs, *function(inputs))[1:], axis=-1).astype(float)
    # Each input is a numpy float, so that 1 / 0 and the root of -1 leave a gap and raise no error.
    rows = np.array([function(value) for value in inputs], dtype=float)
    if rows.ndim != 2 or rows.shape[1] > 3:
        raise ValueError(f"A curve's function must give two or three coordinates, but gave {rows[0].tolist()}")
    return rows


def _unbroken(rows: Points) -> list[Points]:
    """The runs of samples between those that are not finite, or that only rounding kept off a pole."""
    if np.abs(rows).max() < _SPIKE:
        return [rows]
    sizes = np.abs(rows).max(axis=1)
    around = np.pad(np.nan_to_num(sizes, posinf=0), 1)
    sound = sizes / _SPIKE < np.maximum(np.maximum(around[:-2], around[2:]), 1)
    edges = np.flatnonzero(np.diff(sound, prepend=False, append=False))
    return [rows[first:last] for first, last in edges.reshape(-1, 2)]


class ParametricFunction(VMobject):
    """The curve through `function(t)` for each step of `t_range`, with gaps where that is not finite.

    It also stops `dt` short of each of `discontinuities`. With `use_vectorized`, `function` is called once, with an
    array of t, and gives an array for each coordinate.
    """

    underlying_function: Callable[[float], float]

    def __init__(
        self,
        function: Callable[[Any], PointLike],
        t_range: Range = (0, 1),
        scaling: _ScaleBase = LinearBase(),
        dt: float = 1e-8,
        discontinuities: Iterable[float] | None = None,
        use_smoothing: bool = True,
        use_vectorized: bool = False,
        **kwargs: Unpack[VMobjectOptions],
    ) -> None:
        self.function: Callable[[Any], Point] = lambda t: np.asarray(function(t))
        # A curve on axes brings a way to place all its samples at once.
        sampler = getattr(function, "sample", lambda inputs, vectorized: sample(function, inputs, vectorized))
        self._sampler = (self.function, sampler)
        self.t_min, self.t_max, self.t_step = with_step(t_range, 0.01, "A curve's range")
        self.scaling, self.dt = scaling, dt
        self.discontinuities = None if discontinuities is None else list(discontinuities)
        self.use_smoothing, self.use_vectorized = use_smoothing, use_vectorized
        super().__init__(**kwargs)

    def get_function(self) -> Callable[[Any], Point]:
        """The function from t to a point."""
        return self.function

    def get_point_from_function(self, t: float) -> Point:
        """The point for a t."""
        return self.function(t)

    def _runs(self) -> Iterator[Points]:
        """The samples of each unbroken stretch."""
        breaks = sorted(t for t in self.discontinuities or () if self.t_min <= t <= self.t_max)
        for start, stop in zip(
            [self.t_min, *(t + self.dt for t in breaks)], [*(t - self.dt for t in breaks), self.t_max]
        ):
            if breaks and start > stop:
                continue
            places = steps(start, stop - 1e-9 * self.t_step, self.t_step, "samples", MOST_SAMPLES)
            inputs = self.scaling.function(np.append(places, stop))
            made_for, sampler = self._sampler
            with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
                if made_for is self.function:
                    rows = sampler(inputs, self.use_vectorized)
                else:
                    rows = sample(self.function, inputs, self.use_vectorized)
            yield from _unbroken(rows)

    def generate_points(self) -> None:
        """Sample the function."""
        first, *others = list(self._runs()) or [np.zeros((0, 3))]
        self.set_points_as_corners(first)
        if others:
            pieces = [self.points, *(VMobject().set_points_as_corners(run).points for run in others)]
            self.set_points(np.concatenate(pieces))
        if self.use_smoothing:
            self.make_smooth()

    def init_points(self) -> None:
        """The same as `generate_points`."""
        self.generate_points()


class FunctionGraph(ParametricFunction):
    """The graph of y = `function(x)` in the scene's own coordinates, by default across the frame."""

    def __init__(  # type: ignore[misc]
        self,
        function: Callable[[Any], Any],
        x_range: Range | None = None,
        color: ParsableManimColor = PURE_YELLOW,
        **kwargs: Unpack[SampledOptions],
    ) -> None:
        self.x_range = (-config.frame_x_radius, config.frame_x_radius) if x_range is None else x_range
        self.parametric_function = lambda t: np.array([t, function(t) + 0 * t, 0 * t])
        super().__init__(self.parametric_function, self.x_range, color=color, **kwargs)

    def get_point_from_function(self, x: float) -> Point:
        """The graph's point at an x."""
        return self.function(x)


class ImplicitFunction(VMobject):
    """The curves on which `func(x, y)` is 0, by default within the frame.

    They are looked for on a grid of twice 2 to the power `min_depth` cells a side, and then followed more closely,
    as far as `max_quads` cells allow. Raise `min_depth` if a small piece is missing, and `max_quads` for detail.
    """

    def __init__(
        self,
        func: Callable[[float, float], float],
        x_range: Range | None = None,
        y_range: Range | None = None,
        min_depth: int = 5,
        max_quads: int = 1500,
        use_smoothing: bool = True,
        **kwargs: Unpack[VMobjectOptions],
    ) -> None:
        if not 0 <= min_depth <= 10:
            raise ValueError(f"min_depth must be from 0 to 10, not {min_depth}")
        self.function, self.min_depth, self.max_quads, self.use_smoothing = func, min_depth, max_quads, use_smoothing
        self.x_range = [-config.frame_width / 2, config.frame_width / 2] if x_range is None else x_range
        self.y_range = [-config.frame_height / 2, config.frame_height / 2] if y_range is None else y_range
        super().__init__(**kwargs)

    def generate_points(self) -> None:
        """Find the curves."""
        low, high, _ = zip(with_step(self.x_range, 1, "x_range"), with_step(self.y_range, 1, "y_range"))
        function, number = self.function, np.float64
        # Refining along a curve makes about four cells for each that it crosses in the end.
        grid = self.min_depth + 1, checked_count(self.max_quads, "cells", MOST_POINTS) // 4
        with np.errstate(all="ignore"):
            self.set_points(
                plot.contour(lambda x, y: function(number(x), number(y)), low, high, *grid, self.use_smoothing)
            )

    def init_points(self) -> None:
        """The same as `generate_points`."""
        self.generate_points()
