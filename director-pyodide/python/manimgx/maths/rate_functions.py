"""Rate functions: how far an animation has come when a share `t` of its time has passed.

Outside the times from 0 to 1 each holds the value that it has at the nearer end.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeAlias, TypeVar, cast

from manimgx._engine import stage

RateFunction: TypeAlias = Callable[[float], float]
_Rate = TypeVar("_Rate", bound=Callable[..., float])


def _holding(function: _Rate, end: float) -> _Rate:
    @wraps(function)
    def held(t: float, *args: Any, **kwargs: Any) -> float:
        return function(t, *args, **kwargs) if 0 <= t <= 1 else 0.0 if t < 0 else end

    return cast("_Rate", held)


def unit_interval(function: _Rate) -> _Rate:
    """Decorate a rate function to give 0 before its start and 1 after its end."""
    return _holding(function, 1.0)


def zero(function: _Rate) -> _Rate:
    """Decorate a rate function to give 0 before its start and after its end."""
    return _holding(function, 0.0)


smooth = stage.smooth


def linear(t: float) -> float:
    """Keep one speed."""
    return 0.0 if t < 0 else 1.0 if t > 1 else t


@unit_interval
def smoothstep(t: float) -> float:
    """Start and stop with no speed."""
    return t * t * (3 - 2 * t)


@unit_interval
def smootherstep(t: float) -> float:
    """Start and stop with neither speed nor acceleration."""
    return t**3 * (10 + t * (6 * t - 15))


@unit_interval
def smoothererstep(t: float) -> float:
    """Start and stop with no speed, acceleration or jerk."""
    return t**4 * (35 + t * (t * (70 - 20 * t) - 84))


@unit_interval
def rush_into(t: float, inflection: float = 10.0) -> float:
    """The first half of `smooth`: arrive at full speed."""
    return 2 * smooth(t / 2, inflection)


@unit_interval
def rush_from(t: float, inflection: float = 10.0) -> float:
    """The second half of `smooth`: leave at full speed."""
    return 2 * smooth((t + 1) / 2, inflection) - 1


@unit_interval
def slow_into(t: float) -> float:
    """Slow down along a quarter circle."""
    return math.sqrt(t * (2 - t))


@unit_interval
def double_smooth(t: float) -> float:
    """Move smoothly twice, with a halt half way."""
    return (smooth(2 * t) + smooth(2 * t - 1)) / 2


@zero
def there_and_back(t: float, inflection: float = 10.0) -> float:
    """Reach the end smoothly at half time, and return."""
    return smooth(2 * min(t, 1 - t), inflection)


@zero
def there_and_back_with_pause(t: float, pause_ratio: float = 1 / 3) -> float:
    """Reach the end, stay for a share `pause_ratio` of the time, and return."""
    return smooth(2 * min(t, 1 - t) / (1 - pause_ratio)) if pause_ratio < 1 else 1.0


@unit_interval
def running_start(t: float, pull_factor: float = -0.5) -> float:
    """Draw back before setting off."""
    heights = (0, 0, pull_factor, pull_factor, 1, 1, 1)
    return sum(math.comb(6, k) * t**k * (1 - t) ** (6 - k) * height for k, height in enumerate(heights))


def not_quite_there(func: RateFunction = smooth, proportion: float = 0.7) -> RateFunction:
    """Make a rate function that follows `func` for only a share `proportion` of the way."""
    return lambda t, *args, **kwargs: proportion * func(t, *args, **kwargs)


@zero
def wiggle(t: float, wiggles: float = 2) -> float:
    """Swing to either side of the start, `wiggles` times in all."""
    return there_and_back(t) * math.sin(wiggles * math.pi * t)


def squish_rate_func(func: RateFunction, a: float = 0.4, b: float = 0.6) -> RateFunction:
    """Make a rate function that runs through all of `func` between the times `a` and `b`."""

    def squished(t: float, *args: Any, **kwargs: Any) -> float:
        return a if a == b else func(linear((t - a) / (b - a)), *args, **kwargs)

    return squished


def lingering(t: float) -> float:
    """Keep one speed, and arrive with a fifth of the time left."""
    return linear(t / 0.8)


@unit_interval
def exponential_decay(t: float, half_life: float = 0.1) -> float:
    """Close the gap by a factor of e in each `half_life`."""
    return 1 - math.exp(-t / half_life)


def _family(name: str, ease_in: RateFunction, half: RateFunction | None = None) -> list[RateFunction]:
    """Robert Penner's three easings of one curve. `half` is the curve that in-out uses, if it has its own."""
    first = half or ease_in
    members: dict[str, tuple[RateFunction, str]] = {
        "in": (ease_in, "at the start"),
        "out": (lambda t: 1 - ease_in(1 - t), "at the end"),
        "in_out": (lambda t: first(2 * t) / 2 if t < 0.5 else 1 - first(2 - 2 * t) / 2, "at both ends"),
    }
    family = []
    for ends, (curve, where) in members.items():
        member = unit_interval(curve)
        member.__name__ = member.__qualname__ = f"ease_{ends}_{name}"
        member.__doc__ = f"The `{name}` easing, {where}."
        family.append(member)
    return family


def _exponential(t: float) -> float:
    return math.pow(2, 10 * t - 10) if t else 0.0


def _back(overshoot: float) -> RateFunction:
    return lambda t: t * t * (t + overshoot * (t - 1))


def _elastic(period: float) -> RateFunction:
    return lambda t: _exponential(t) * math.cos(math.tau * (t - 1) / period)


def _bounce(t: float) -> float:
    """Four parabolas under one gravity, each a quarter as high as the next."""
    place = 2.75 * (1 - t)
    top, reach = next(
        (top, reach) for top, reach in ((0, 1), (1.5, 0.5), (2.25, 0.25), (2.625, 0.125)) if place <= top + reach
    )
    return reach**2 - (place - top) ** 2


ease_in_sine, ease_out_sine, ease_in_out_sine = _family("sine", lambda t: 1 - math.sin((1 - t) * math.pi / 2))
ease_in_quad, ease_out_quad, ease_in_out_quad = _family("quad", lambda t: t**2)
ease_in_cubic, ease_out_cubic, ease_in_out_cubic = _family("cubic", lambda t: t**3)
ease_in_quart, ease_out_quart, ease_in_out_quart = _family("quart", lambda t: t**4)
ease_in_quint, ease_out_quint, ease_in_out_quint = _family("quint", lambda t: t**5)
ease_in_expo, ease_out_expo, ease_in_out_expo = _family("expo", _exponential)
ease_in_circ, ease_out_circ, ease_in_out_circ = _family("circ", lambda t: 1 - math.sqrt(1 - t * t))
ease_in_back, ease_out_back, ease_in_out_back = _family("back", _back(1.70158), _back(1.70158 * 1.525))
ease_in_elastic, ease_out_elastic, ease_in_out_elastic = _family("elastic", _elastic(0.3), _elastic(0.45))
ease_in_bounce, ease_out_bounce, ease_in_out_bounce = _family("bounce", _bounce)
