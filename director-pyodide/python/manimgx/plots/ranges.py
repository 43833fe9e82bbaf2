"""Ranges as scenes give them: a least value, a greatest one, and perhaps a step."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from manimgx.author import MOST_PIECES, checked_count

if TYPE_CHECKING:
    from manimgx.color.value import Floats

Range: TypeAlias = "Sequence[float] | np.ndarray[Any, Any]"


def with_step(given: Range, step: float, name: str) -> list[float]:
    """A range as three numbers, with `step` as the third if it has two."""
    if len(given) not in (2, 3) or not all(math.isfinite(number) for number in given):
        raise ValueError(f"{name} must be finite numbers, [min, max] or [min, max, step], not {given!r}")
    return [*given, step][:3]


def steps(start: float, stop: float, step: float, what: str, most: int = MOST_PIECES) -> Floats:
    """`numpy.arange`, which refuses a step that would make more `what` than can be meant."""
    if step == 0:
        raise ValueError(f"The step between {what} cannot be 0")
    count = checked_count((float(stop) - start) / step, f"{what} at a step of {step:g}", most)
    return np.arange(start, stop, step, dtype=float) if count else np.zeros(0)


def nearest_zero(low: float, high: float) -> float:
    """The value of a range at which another axis crosses it."""
    return low if low > 0 else high if high < 0 else 0
