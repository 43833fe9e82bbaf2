"""Turning things in space, by matrix or by quaternion."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from manimgx.constants import OUT, RIGHT, UP

from .vectors import cross, normalize, xyz

if TYPE_CHECKING:
    from manimgx.typing import Point, PointLike, Points


def quaternion_mult(*quats: Sequence[float]) -> list[float]:
    """The product of quaternions, each given with its real part first."""
    w, x, y, z = 1.0, 0.0, 0.0, 0.0
    for a, b, c, d in quats:
        w, x, y, z = (
            w * a - x * b - y * c - z * d,
            w * b + x * a + y * d - z * c,
            w * c + y * a + z * b - x * d,
            w * d + z * a + x * c - y * b,
        )
    return [w, x, y, z]


def quaternion_from_angle_axis(angle: float, axis: PointLike, axis_normalized: bool = False) -> list[float]:
    """The unit quaternion of a turn about an axis."""
    unit = np.asarray(axis) if axis_normalized else normalize(axis)
    return [math.cos(angle / 2), *(math.sin(angle / 2) * unit)]


def angle_axis_from_quaternion(quaternion: Sequence[float]) -> tuple[float, Point]:
    """The shorter turn that a unit quaternion stands for, and its axis."""
    axis = normalize(quaternion[1:], fall_back=RIGHT)
    angle = 2 * math.acos(min(abs(quaternion[0]), 1))
    return angle, -axis if quaternion[0] < 0 else axis


def quaternion_conjugate(quaternion: Sequence[float]) -> Point:
    """The quaternion with its imaginary parts negated."""
    return np.multiply(quaternion, (1.0, -1.0, -1.0, -1.0))


def rotation_matrix(angle: float, axis: PointLike, homogeneous: bool = False) -> Points:
    """The matrix of a turn about an axis: 3 by 3, or 4 by 4 if `homogeneous`."""
    x, y, z = xyz(axis)
    length = math.hypot(x, y, z)
    x, y, z, angle = (x / length, y / length, z / length, angle) if length else (0.0, 0.0, 1.0, 0.0)
    cos, sin = math.cos(angle), math.sin(angle)
    rest = 1 - cos
    rows = [
        [cos + x * x * rest, x * y * rest - z * sin, x * z * rest + y * sin],
        [y * x * rest + z * sin, cos + y * y * rest, y * z * rest - x * sin],
        [z * x * rest - y * sin, z * y * rest + x * sin, cos + z * z * rest],
    ]
    return np.array([*([*row, 0.0] for row in rows), [0.0, 0.0, 0.0, 1.0]] if homogeneous else rows)


def rotation_matrix_transpose(angle: float, axis: PointLike) -> Points:
    """The matrix that turns row vectors about an axis."""
    return rotation_matrix(angle, axis).T


def rotation_about_z(angle: float) -> Points:
    """The matrix of a turn in the plane of the screen."""
    return rotation_matrix(angle, OUT)


def rotate_vector(vector: PointLike, angle: float, axis: PointLike = OUT) -> Point:
    """A vector of two or three coordinates, turned about an axis."""
    x, y, z = xyz(vector)
    if axis is OUT:
        cos, sin = math.cos(angle), math.sin(angle)
        return np.array((x * cos - y * sin, x * sin + y * cos, z))
    turned: Point = rotation_matrix(angle, axis) @ (x, y, z)
    return turned


def z_to_vector(vector: PointLike) -> Points:
    """The matrix of a turn that points the z axis along `vector`."""
    new_z = normalize(vector)
    new_y = normalize(cross(new_z, RIGHT), fall_back=UP)
    return np.array([cross(new_y, new_z), new_y, new_z]).T


def compass_directions(n: int = 4, start_vect: PointLike = RIGHT) -> Points:
    """`n` vectors at even angles, anticlockwise from `start_vect`."""
    return np.array([rotate_vector(start_vect, k * math.tau / n) for k in range(n)])


def regular_vertices(n: int, *, radius: float = 1, start_angle: float | None = None) -> tuple[Points, float]:
    """A regular polygon's vertices, and the angle of the first: by default 0 if `n` is even, else straight up."""
    if start_angle is None:
        start_angle = math.pi / 2 if n % 2 else 0
    return compass_directions(n, rotate_vector((radius, 0, 0), start_angle)), start_angle
