"""Answering arguments that ask for too much, or for what changes nothing."""

from __future__ import annotations

import math

from manimgx.author import warn

MOST_PIECES = 200_000
"""The most mobjects that one call makes: dashes, ticks, rectangles, arrows or faces."""

MOST_SAMPLES = 1_000_000
"""The most vertices, curves or samples in one path."""

MOST_POINTS = 1 << 23
"""The most points that one call puts in a cloud or a set of stream lines."""


def checked_count(count: float, what: str, most: int = MOST_PIECES) -> int:
    """`count` rounded up, or 0 if it is less, unless that is more `what` than can be meant."""
    if math.isnan(count):
        raise ValueError(f"The number of {what} cannot be found, since an argument is NaN or infinite")
    if count > most:
        raise ValueError(f"This would make {count:.3g} {what}, and the limit is {most:,}")
    return math.ceil(max(count, 0))


def checked_angle(angle: float) -> float:
    """An angle, unless it is infinite."""
    if math.isinf(angle):
        raise ValueError("An angle cannot be infinite")
    return angle


def warn_idle(name: str) -> None:
    """Say that an argument is taken only because Manim CE takes it."""
    warn(f"{name} changes nothing, here as in Manim CE")
