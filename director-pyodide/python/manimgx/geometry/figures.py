"""The shapes that many mobjects share, each made once and then only placed."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import TYPE_CHECKING

from manimgx._engine import plot
from manimgx._engine.stage import Figure
from manimgx.author import checked_count

from .arguments import MOST_SAMPLES, checked_angle

if TYPE_CHECKING:
    from collections.abc import Sequence

    from manimgx.maths.vectors import Xyz
    from manimgx.typing import Points


def straight(start: Xyz, end: Xyz) -> list[Xyz]:
    """The four control points of a straight curve."""
    (x, y, z), (u, v, w) = start, end
    dx, dy, dz = (u - x) / 3, (v - y) / 3, (w - z) / 3
    return [start, (x + dx, y + dy, z + dz), (u - dx, v - dy, w - dz), end]


def closed_path(*rings: Sequence[Xyz]) -> Figure:
    """Straight sides round each ring of corners."""
    sides = (straight(corner, ring[(index + 1) % len(ring)]) for ring in rings for index, corner in enumerate(ring))
    return Figure.path([point for side in sides for point in side])


SEGMENT = Figure.path(straight((0.0, 0.0, 0.0), (1.0, 0.0, 0.0)))
_SQUARE = closed_path([(0.5, 0.5, 0.0), (-0.5, 0.5, 0.0), (-0.5, -0.5, 0.0), (0.5, -0.5, 0.0)])


def segment(start: Xyz, end: Xyz) -> Figure:
    """The straight line between two points."""
    x, y, z = start
    if z or end[2]:
        return Figure.path(straight(start, end))
    dx, dy = end[0] - x, end[1] - y
    return SEGMENT.placed(dx, dy, -dy, dx, x, y)


def box(width: float, height: float, x: float = 0.0, y: float = 0.0) -> Figure:
    """An upright rectangle about a centre, anticlockwise from its upper right corner."""
    return _SQUARE.placed(width, 0.0, 0.0, height, x, y)


def turned(figure: Figure, scale: float, angle: float, x: float = 0.0, y: float = 0.0) -> Figure:
    """A figure scaled and turned about the origin, which then moves to (x, y)."""
    cos, sin = scale * math.cos(checked_angle(angle)), scale * math.sin(angle)
    return figure.placed(cos, sin, -sin, cos, x, y)


def arc_points(radius: float, start: float, angle: float, anchors: int) -> Points:
    """The control points of an arc about the origin."""
    if anchors < 2:
        raise ValueError(f"An arc needs num_components of at least 2, not {anchors}")
    return plot.arc(radius, start, angle, checked_count(anchors - 1, "curves", MOST_SAMPLES))


@lru_cache(maxsize=64)
def unit_arc(angle: float, anchors: int) -> Figure:
    """An arc of the unit circle that starts on the x axis."""
    return Figure.path(arc_points(1.0, 0.0, angle, anchors))


@lru_cache(maxsize=64)
def unit_polygram(vertices: int, density: int) -> Figure:
    """Each vertex on the unit circle joined to the one `density` further on, starting on the x axis."""
    rings = math.gcd(checked_count(vertices, "vertices", MOST_SAMPLES), density)
    angles = ([math.tau * (ring + k * density) / vertices for k in range(vertices // rings)] for ring in range(rings))
    return closed_path(*([(math.cos(angle), math.sin(angle), 0.0) for angle in ring] for ring in angles))
