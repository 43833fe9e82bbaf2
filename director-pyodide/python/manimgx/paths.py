"""Path functions: the way that points travel in a transform."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ._engine import stage
from .constants import OUT, PI
from .maths import interpolate, rotation_matrix

if TYPE_CHECKING:
    from .typing import PathFunction, PointLike, Points, PointsLike

__all__ = ["clockwise_path", "counterclockwise_path", "path_along_arc", "straight_path"]

_STRAIGHT = stage.Motion.arc(0, OUT)


class MotionPath:
    """A path function that the engine knows, and that a take can therefore store as a tween."""

    def __init__(self, motion: stage.Motion) -> None:
        self.motion = motion

    def __call__(self, start_points: Points, end_points: Points, alpha: float) -> Points:
        traveller, start, end = stage.Node(), stage.Node(), stage.Node()
        start.points, end.points = start_points, end_points
        stage.strike(traveller, start, end, self.motion, alpha)
        return traveller.points.reshape(np.shape(start_points))


def motion_of(path_func: PathFunction) -> stage.Motion | None:
    """The engine's form of a path function, if it has one."""
    if path_func is interpolate:
        return _STRAIGHT
    return path_func.motion if isinstance(path_func, MotionPath) else None


def straight_path() -> PathFunction:
    """Points go in straight lines."""
    return interpolate


def path_along_arc(arc_angle: float, axis: PointLike = OUT) -> PathFunction:
    """Points go along arcs of this angle."""
    return MotionPath(stage.Motion.arc(arc_angle, axis))


def clockwise_path() -> PathFunction:
    """Points go clockwise along half circles."""
    return path_along_arc(-PI)


def counterclockwise_path() -> PathFunction:
    """Points go anticlockwise along half circles."""
    return path_along_arc(PI)


def path_along_circles(
    arc_angle: float, circles_centers: PointsLike | PointLike, axis: PointLike = OUT
) -> PathFunction:
    """Points circle the given centres by an angle while they close in on their ends."""
    centers = np.asarray(circles_centers, float)

    def path(start_points: Points, end_points: Points, alpha: float) -> Points:
        unturned_ends = (end_points - centers) @ rotation_matrix(arc_angle, axis)
        radii = interpolate(start_points - centers, unturned_ends, alpha)
        return np.asarray(centers + radii @ rotation_matrix(-alpha * arc_angle, axis))

    return path


def spiral_path(angle: float, axis: PointLike = OUT) -> PathFunction:
    """Points spiral out to their ends, turning by an angle on the way."""
    return MotionPath(stage.Motion.spiral(angle, axis))
