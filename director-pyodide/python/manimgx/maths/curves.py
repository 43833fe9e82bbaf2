"""Bézier curves of any degree, given by their control points."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from manimgx._engine import stage

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from manimgx.typing import PointLike, Points


def bezier(points: ArrayLike) -> Callable[[Any], Any]:
    """The curve as a function of its parameter. A column of parameters gives a row for each."""
    controls = np.asarray(points)
    degree = len(controls) - 1
    return lambda t: sum(math.comb(degree, k) * t**k * (1 - t) ** (degree - k) * at for k, at in enumerate(controls))


def partial_bezier_points(points: ArrayLike, a: float, b: float) -> Points:
    """The control points of the curve's part between the parameters `a` and `b`."""
    controls = np.asarray(points, dtype=float)
    if controls.shape == (4, 3):
        return stage.curve_part(controls, a, b)
    # Control point k of the part is the polar form at k times `b` and otherwise `a`.
    part = np.empty_like(controls)
    for k in range(len(controls)):
        level = controls
        for t in [b] * k + [a] * (len(controls) - 1 - k):
            level = (1 - t) * level[:-1] + t * level[1:]
        part[k] = level[0]
    return part


def split_bezier(points: ArrayLike, t: float) -> Points:
    """The control points of the curve's part before `t`, then those of the part after."""
    return np.concatenate([partial_bezier_points(points, 0, t), partial_bezier_points(points, t, 1)])


def subdivide_bezier(points: ArrayLike, n_divisions: int) -> Points:
    """The control points of `n_divisions` parts of the curve, even in its parameter."""
    parts = [partial_bezier_points(points, k / n_divisions, (k + 1) / n_divisions) for k in range(n_divisions)]
    return np.concatenate(parts)


def bezier_remap(bezier_tuples: ArrayLike, new_number_of_curves: int) -> Points:
    """The same path in more curves, shared out evenly among those it has."""
    curves = np.asarray(bezier_tuples, dtype=float)
    if curves.shape[1:] == (4, 3):
        return stage.remap_curves(curves.reshape(-1, 3), new_number_of_curves).reshape(-1, 4, 3)
    shares = np.bincount(np.arange(new_number_of_curves) * len(curves) // new_number_of_curves).tolist()
    parts = [subdivide_bezier(curve, share) for curve, share in zip(curves, shares, strict=False) if share]
    return np.concatenate(parts).reshape(-1, *curves.shape[1:])


def get_smooth_cubic_bezier_handle_points(anchors: ArrayLike) -> tuple[Points, Points]:
    """The first and second handles of the cubic spline through `anchors`, which is periodic if they close."""
    points = np.asarray(anchors, dtype=float)
    dimensions = points.shape[1]
    if len(points) < 2:
        return np.zeros((0, dimensions)), np.zeros((0, dimensions))
    first, second = stage.smooth_handles(np.pad(points, ((0, 0), (0, 3 - dimensions))))
    return first[:, :dimensions], second[:, :dimensions]


def is_closed(points: ArrayLike) -> bool:
    """Whether the last point is the first."""
    path = np.asarray(points)
    return bool(np.allclose(path[-1], path[0]))


def proportions_along_bezier_curve_for_point(
    point: PointLike, control_points: ArrayLike, round_to: float = 1e-6
) -> Points:
    """The parameters from 0 to 1 at which the curve passes `point`, to within `round_to`."""
    offsets = np.asarray(control_points, dtype=float) - np.asarray(point, dtype=float)
    degree = len(offsets) - 1
    powers = np.array([math.comb(degree, k) * np.diff(offsets, k, axis=0)[0] for k in range(degree, -1, -1)])
    powers[np.abs(powers) < 1e-12] = 0
    candidates = np.concatenate([np.roots(axis).real for axis in powers.T] + [[0.0, 1.0]]).clip(0, 1)
    misses = np.abs(np.polyval(powers, candidates[:, None])).max(axis=1)
    passes: Points = np.sort(candidates[misses <= round_to])
    return passes[np.diff(passes, prepend=-1) > math.sqrt(round_to)]


def point_lies_on_bezier(point: PointLike, control_points: ArrayLike, round_to: float = 1e-6) -> bool:
    """Whether the curve passes `point`, to within `round_to`."""
    return len(proportions_along_bezier_curve_for_point(point, control_points, round_to)) > 0
