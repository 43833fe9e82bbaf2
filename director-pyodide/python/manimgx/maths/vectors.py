"""Vectors, lines and polygons. One vector is worked on as plain floats, which is quicker than numpy."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from manimgx._engine import plot
from manimgx.constants import OUT

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from manimgx.typing import Point, PointLike, Points, PointsLike

Xyz = tuple[float, float, float]


def xyz(point: PointLike) -> Xyz:
    """A point's three coordinates as plain numbers. A point of two lies at z = 0."""
    try:
        values = point.tolist() if isinstance(point, np.ndarray) else point
        x, y, z = values if len(values) == 3 else (*values, 0.0)
        return float(x), float(y), float(z)
    except (TypeError, ValueError):
        raise ValueError(f"A point has two or three numbers as its coordinates, but {point!r} was given") from None


def norm_squared(v: PointLike) -> float:
    """The square of a vector's length."""
    return float(np.dot(v, v))


def cross_xyz(first: Xyz, second: Xyz) -> Xyz:
    """The cross product, in plain numbers."""
    (a, b, c), (x, y, z) = first, second
    return b * z - c * y, c * x - a * z, a * y - b * x


def cross(v1: PointLike, v2: PointLike) -> Point:
    """The cross product."""
    return np.array(cross_xyz(xyz(v1), xyz(v2)))


def cross2d(a: ArrayLike, b: ArrayLike) -> Any:
    """The z of the cross product of two vectors, or of each pair of rows."""
    first, second = np.asarray(a), np.asarray(b)
    return first[..., 0] * second[..., 1] - first[..., 1] * second[..., 0]


def normalize(vect: ArrayLike, fall_back: Point | None = None) -> Point:
    """The unit vector along `vect`. For the zero vector, `fall_back` or else zeros."""
    vector: Point = np.asarray(vect, dtype=float)
    if length := math.hypot(*vector.ravel().tolist()):
        return vector / length
    return np.zeros(len(vector)) if fall_back is None else fall_back


def normalize_along_axis(array: Points, axis: int) -> Points:
    """The array with each vector along `axis` scaled to length 1, unless it is zero."""
    lengths = np.linalg.norm(array, axis=axis, keepdims=True)
    units: Points = array / np.where(lengths == 0, 1, lengths)
    return units


def angle_of_vector(vector: PointLike) -> Any:
    """The angle from the x axis to a vector, in the plane of the screen. Of a matrix, that of each column."""
    if isinstance(vector, np.ndarray) and vector.ndim > 1:
        return np.arctan2(vector[1], vector[0])
    return math.atan2(vector[1], vector[0])


def angle_between_vectors(v1: PointLike, v2: PointLike) -> float:
    """The angle between two vectors, from 0 to π."""
    first, second = normalize(v1), normalize(v2)
    return 2 * math.atan2(math.hypot(*(first - second)), math.hypot(*(first + second)))


def get_unit_normal(v1: PointLike, v2: PointLike, tol: float = 1e-6) -> Point:
    """A unit vector square to both. If they span no plane, the one nearest to the z axis, or else DOWN."""
    first, second = normalize(v1), normalize(v2)
    normal = cross(first, second)
    if math.hypot(*normal) <= tol:
        along = first if first.any() else second
        normal = cross(cross(along, OUT), along)
    return normalize(normal) if math.hypot(*normal) > tol else np.array((0.0, -1.0, 0.0))


def thick_diagonal(dim: int, thickness: int = 2) -> np.ndarray[Any, np.dtype[np.uint8]]:
    """A square matrix with ones less than `thickness` from its diagonal."""
    places = np.arange(dim)
    return np.less(np.abs(places[:, None] - places), thickness).astype(np.uint8)


def complex_to_R3(complex_num: complex) -> Point:
    """The point of a complex number."""
    return np.array((complex_num.real, complex_num.imag, 0.0))


def R3_to_complex(point: PointLike) -> complex:
    """The complex number of a point."""
    return complex(point[0], point[1])


def complex_func_to_R3_func(complex_func: Callable[[complex], complex]) -> Callable[[PointLike], Point]:
    """A function of complex numbers as a function of points."""
    return lambda point: complex_to_R3(complex_func(R3_to_complex(point)))


def cartesian_to_spherical(vec: PointLike) -> Point:
    """A vector's length, its angle about the z axis, and its angle from that axis."""
    x, y, z = xyz(vec)
    return np.array((math.hypot(x, y, z), math.atan2(y, x), math.atan2(math.hypot(x, y), z)))


def spherical_to_cartesian(spherical: PointLike) -> Point:
    """The vector of a length, an angle about the z axis, and an angle from that axis."""
    length, theta, phi = spherical
    reach = length * math.sin(phi)
    return np.array((reach * math.cos(theta), reach * math.sin(theta), length * math.cos(phi)))


def center_of_mass(points: PointsLike) -> Point:
    """The mean of some points."""
    mean: Point = np.asarray(points, dtype=float).mean(axis=0)
    return mean


def midpoint(point1: PointLike, point2: PointLike) -> Point:
    """The point half way between two."""
    return center_of_mass([point1, point2])


def line_intersection(line1: Sequence[PointLike] | Points, line2: Sequence[PointLike] | Points) -> Point:
    """Where two endless lines in the plane z = 0 cross. Each is given by two of its points."""
    (ax, ay, az), (bx, by, bz), (cx, cy, cz), (dx, dy, dz) = map(xyz, (*line1, *line2))
    if max(map(abs, (az, bz, cz, dz))) > 1e-9:
        raise ValueError("Coords must be in the xy-plane.")
    area = (bx - ax) * (dy - cy) - (by - ay) * (dx - cx)
    if area == 0:
        raise ValueError("The lines are parallel, there is no unique intersection point.")
    share = ((cx - ax) * (dy - cy) - (cy - ay) * (dx - cx)) / area
    return np.array((ax + share * (bx - ax), ay + share * (by - ay), 0.0))


def find_intersection(
    p0s: ArrayLike, v0s: ArrayLike, p1s: ArrayLike, v1s: ArrayLike, threshold: float = 1e-5
) -> list[Point]:
    """For each line through `p0` along `v0`, its point nearest to the line through `p1` along `v1`."""
    p0, v0, p1, v1 = (np.asarray(rows, dtype=float) for rows in (p0s, v0s, p1s, v1s))
    across = np.cross(v1, np.cross(v0, v1))
    shares = ((p1 - p0) * across).sum(axis=1) / np.maximum((v0 * across).sum(axis=1), threshold)
    return list(p0 + shares[:, None] * v0)


def perpendicular_bisector(line: Sequence[PointLike] | Points, norm_vector: PointLike = OUT) -> list[Point]:
    """Two points of the line that halves a segment at right angles, in the plane square to `norm_vector`."""
    middle, across = midpoint(line[0], line[1]), cross(np.subtract(line[0], line[1]), norm_vector)
    return [middle + across, middle - across]


def get_winding_number(points: ArrayLike) -> float:
    """How many times a closed polygon goes round the origin, anticlockwise."""
    angles = angle_of_vector(np.asarray(points, dtype=float).T)
    turns = (np.roll(angles, -1) - angles + math.pi) % math.tau - math.pi
    return float(turns.sum() / math.tau)


def shoelace(x_y: ArrayLike) -> float:
    """The integral of y dx along a polyline: for a closed one, its area, positive if it runs clockwise."""
    x, y = np.asarray(x_y, dtype=float).T[:2]
    return float(np.dot(np.diff(x), y[1:] + y[:-1]) / 2)


def shoelace_direction(x_y: ArrayLike) -> str:
    """`"CW"` or `"CCW"`, by the way that a closed polyline runs."""
    return "CW" if shoelace(x_y) > 0 else "CCW"


def earclip_triangulation(verts: PointsLike, ring_ends: Sequence[int]) -> list[int]:
    """Triangles that fill a polygon, as three indices each. A ring ends before each of `ring_ends`; holes follow."""
    return plot.triangulate(verts, list(ring_ends))
