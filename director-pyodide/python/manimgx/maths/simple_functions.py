"""Functions of plain numbers."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

Number = TypeVar("Number", bound=float)
Value = TypeVar("Value", float, "np.ndarray[Any, Any]")


def binary_search(
    function: Callable[[float], float], target: float, lower_bound: float, upper_bound: float, tolerance: float = 1e-4
) -> float | None:
    """An input at which `function` gives `target`, or None if its values at the bounds lie to one side of it."""
    low, high = lower_bound, upper_bound
    at_low, at_high = function(low), function(high)
    if target in (at_low, at_high):
        return low if at_low == target else high
    if at_low > target > at_high:
        low, high = high, low
    elif not at_low < target < at_high:
        return None
    middle = (low + high) / 2
    while abs(high - low) > tolerance and (middle := (low + high) / 2) not in (low, high):
        if (value := function(middle)) == target:
            break
        low, high = (low, middle) if value > target else (middle, high)
    return middle


def choose(n: int, k: int) -> int:
    """The number of ways to pick `k` things of `n`."""
    return math.comb(n, k) if min(n, k) >= 0 else 0


def clip(a: Number, min_a: Number, max_a: Number) -> Number:
    """`a`, or the bound that it passes."""
    return min_a if a < min_a else max_a if a > max_a else a


def sigmoid(x: Value) -> Value:
    """The logistic function."""
    value: Value = 1.0 / (1 + np.exp(-x))
    return value


def interpolate(start: Value, end: Value, alpha: Any) -> Value:
    """The value a share `alpha` of the way from `start` to `end`."""
    value: Value = (1 - alpha) * start + alpha * end
    return value


def integer_interpolate(start: float, end: float, alpha: float) -> tuple[int, float]:
    """The whole step in which `alpha` falls between two integers, and how far through that step it is."""
    if alpha >= 1:
        return int(end - 1), 1.0
    if alpha <= 0:
        return int(start), 0.0
    steps, rest = divmod((end - start) * alpha, 1)
    return int(start + steps), rest


def mid(start: Value, end: Value) -> Value:
    """The value half way between two."""
    return interpolate(start, end, 0.5)


def inverse_interpolate(start: Any, end: Any, value: Any) -> Any:
    """The share of the way from `start` to `end` at which `value` lies."""
    return np.true_divide(value - start, end - start)


def match_interpolate(new_start: Value, new_end: Value, old_start: float, old_end: float, old_value: Any) -> Value:
    """The value that lies in the new range as `old_value` does in the old."""
    return interpolate(new_start, new_end, inverse_interpolate(old_start, old_end, old_value))
