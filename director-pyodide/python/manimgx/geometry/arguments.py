"""Answering arguments that ask for too much, or for what changes nothing."""

from __future__ import annotations

import math

from manimgx.author import warn

MOST_SAMPLES = 1_000_000
"""The most vertices, curves or samples in one path."""

MOST_POINTS = 1 << 23
"""The most points that one call puts in a cloud or a set of stream lines."""


def checked_angle(angle: float) -> float:
    """An angle, unless it is infinite."""
    if math.isinf(angle):
        raise ValueError("An angle cannot be infinite")
    return angle


def warn_idle(name: str) -> None:
    """Say that an argument is taken only because Manim CE takes it."""
    warn(f"{name} changes nothing, here as in Manim CE")
