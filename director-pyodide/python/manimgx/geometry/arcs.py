"""Arcs, and the shapes made of them."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, Self, Unpack

import numpy as np

from manimgx._engine import stage
from manimgx.author import warn
from manimgx.color import WHITE
from manimgx.constants import ORIGIN, PI
from manimgx.maths.vectors import angle_between_vectors, cross2d, line_intersection, normalize, xyz
from manimgx.mobject import VMobject

from . import figures
from .arguments import checked_angle
from .tipable import TipableVMobject

if TYPE_CHECKING:
    from collections.abc import Sequence

    from manimgx.typing import Colors, Opacities, Point, PointLike, VMobjectOptions

    from .lines import Line
    from .options import BentOptions, CircleOptions, CurveOptions, SectorOptions, TipOptions
    from .tips import ArrowTip


class Arc(TipableVMobject):
    """A part of a circle, anticlockwise through `angle` from `start_angle`, with `num_components` anchors."""

    def __init__(
        self,
        radius: float | None = 1.0,
        start_angle: float = 0,
        angle: float = PI / 2,
        num_components: int = 9,
        arc_center: PointLike = ORIGIN,
        **kwargs: Unpack[TipOptions],
    ) -> None:
        self.radius = 1.0 if radius is None else radius
        self.num_components = num_components
        self.arc_center = arc_center
        self.start_angle = start_angle
        self.angle = angle
        super().__init__(**kwargs)

    def generate_points(self) -> None:
        """Lay out the points from the attributes."""
        self._center_on(figures.unit_arc(float(self.angle), self.num_components), self.radius)

    def init_points(self) -> None:
        """The same as `generate_points`."""
        self.generate_points()

    def _center_on(self, figure: stage.Figure, scale: float) -> None:
        x, y, z = (0.0, 0.0, 0.0) if self.arc_center is ORIGIN else xyz(self.arc_center)
        self._stage_figure = figures.turned(figure, scale, self.start_angle, x, y)
        if z:
            self.shift((0.0, 0.0, z))

    def get_arc_center(self, warning: bool = True) -> Point:
        """Where the normals at the first two anchors meet; the origin, with a warning, if the arc is straight."""
        start, first, second, end = (stage.point(self, index) for index in range(4))
        if math.dist(start, end) < 1e-12:
            return start
        leaving, arriving = normalize(first - start), normalize(end - second)
        inward = arriving - leaving * leaving.dot(arriving)
        if (bend := inward.dot(inward)) > 1e-18:
            center: Point = start + inward * (end - start).dot(arriving) / bend
            return center
        if warning:
            warn("A straight arc has no centre, so the origin stands in for it")
        return np.zeros(3)

    def move_arc_center_to(self, point: PointLike) -> Self:
        """Move the arc so that its centre is at `point`."""
        return self.shift(xyz(point) - self.get_arc_center())

    def stop_angle(self) -> float:
        """The angle at which the arc ends, from 0 to 2π."""
        x, y, _ = stage.point(self, -1) - self.get_arc_center()
        return math.atan2(y, x) % math.tau


class ArcBetweenPoints(Arc):
    """An arc from `start` to `end` that turns through `angle`, or has a `radius`. Either may be negative."""

    def __init__(
        self,
        start: PointLike,
        end: PointLike,
        angle: float = PI / 2,
        radius: float | None = None,
        **kwargs: Unpack[CurveOptions],
    ) -> None:
        ends = xyz(start), xyz(end)
        half = math.dist(*ends) / 2
        if radius is None:
            radius = half / math.sin(checked_angle(angle) / 2) if angle else math.inf
        elif abs(radius) < half * (1 - 1e-12):
            raise ValueError(
                f"An arc between points {2 * half:g} apart needs a radius of {half:g} or more, not {radius}"
            )
        else:
            angle = math.copysign(2 * math.asin(min(half / abs(radius), 1)), radius) if radius else 0
        super().__init__(angle=angle, **kwargs)
        self.radius = abs(radius)
        if abs(angle) < 1e-9:
            self._stage_figure = figures.segment(*ends)
        else:
            self._span(*ends)


class TangentialArc(ArcBetweenPoints):
    """An arc that touches two lines. `corner` picks the side of their crossing: 1 along a line, -1 against it."""

    def __init__(
        self, line1: Line, line2: Line, radius: float, corner: Sequence[int] = (1, 1), **kwargs: Unpack[CurveOptions]
    ) -> None:
        self.line1, self.line2 = line1, line2
        crossing = line_intersection(line1._ends(), line2._ends())
        first, second = corner[0] * line1.get_unit_vector(), corner[1] * line2.get_unit_vector()
        if cross2d(first, second) > 0:
            first, second = second, first
        opening = angle_between_vectors(first, second)
        reach = radius / math.tan(opening / 2)
        super().__init__(crossing + reach * first, crossing + reach * second, angle=PI - opening, **kwargs)


class CurvedArrow(ArcBetweenPoints):
    """An arc between two points, with a tip at its end."""

    def __init__(
        self,
        start_point: PointLike,
        end_point: PointLike,
        *,
        tip_shape: type[ArrowTip] | None = None,
        **kwargs: Unpack[BentOptions],
    ) -> None:
        super().__init__(start_point, end_point, **kwargs)
        self.add_tip(tip_shape=tip_shape)


class CurvedDoubleArrow(CurvedArrow):
    """An arc between two points, with a tip at both ends."""

    def __init__(
        self,
        start_point: PointLike,
        end_point: PointLike,
        *,
        tip_shape: type[ArrowTip] | None = None,
        tip_shape_start: type[ArrowTip] | None = None,
        tip_shape_end: type[ArrowTip] | None = None,
        **kwargs: Unpack[BentOptions],
    ) -> None:
        super().__init__(start_point, end_point, tip_shape=tip_shape_end or tip_shape, **kwargs)
        self.add_tip(at_start=True, tip_shape=tip_shape_start)


class AnnularSector(Arc):
    """The part of a ring that lies within an angle."""

    def __init__(  # type: ignore[misc]
        self,
        inner_radius: float = 1,
        outer_radius: float = 2,
        angle: float = PI / 2,
        start_angle: float = 0,
        fill_opacity: Opacities = 1,
        stroke_width: float = 0,
        color: Colors | None = WHITE,
        **kwargs: Unpack[CircleOptions],
    ) -> None:
        self.inner_radius, self.outer_radius = inner_radius, outer_radius
        super().__init__(
            start_angle=start_angle,
            angle=angle,
            fill_opacity=fill_opacity,
            stroke_width=stroke_width,
            color=color,
            **kwargs,
        )

    def generate_points(self) -> None:
        """Lay out the inner arc, and then the outer one backwards."""
        inner = figures.arc_points(self.inner_radius, 0.0, self.angle, self.num_components)
        outer = figures.arc_points(self.outer_radius, self.angle, -self.angle, self.num_components)
        sides = figures.straight(inner[-1], outer[0]), figures.straight(outer[-1], inner[0])
        self._center_on(stage.Figure.path(np.concatenate([inner, sides[0], outer, sides[1]])), 1.0)


class Sector(AnnularSector):
    """A slice of a disc."""

    def __init__(self, radius: float = 1, **kwargs: Unpack[SectorOptions]) -> None:
        super().__init__(inner_radius=0, outer_radius=radius, **kwargs)


class CubicBezier(VMobject):
    """One cubic Bézier curve."""

    def __init__(
        self,
        start_anchor: PointLike,
        start_handle: PointLike,
        end_handle: PointLike,
        end_anchor: PointLike,
        **kwargs: Unpack[VMobjectOptions],
    ) -> None:
        super().__init__(**kwargs)
        self._stage_figure = stage.Figure.path([start_anchor, start_handle, end_handle, end_anchor])


class ArcPolygon(VMobject):
    """A polygon with bent sides, kept as `arcs`. `arc_config` holds arguments for all of them, or a list for each."""

    def __init__(
        self,
        *vertices: PointLike,
        angle: float = PI / 4,
        radius: float | None = None,
        arc_config: dict[str, Any] | Sequence[dict[str, Any]] | None = None,
        **kwargs: Unpack[VMobjectOptions],
    ) -> None:
        arc_config = arc_config or ({"radius": radius} if radius else {"angle": angle})
        configs = [arc_config] * len(vertices) if isinstance(arc_config, dict) else arc_config
        if len(configs) != len(vertices):
            raise ValueError(f"arc_config has {len(configs)} entries, but the polygon has {len(vertices)} sides")
        super().__init__(**kwargs)
        sides = zip(vertices, vertices[1:] + vertices[:1], configs)
        self.arcs = [ArcBetweenPoints(start, end, **config) for start, end, config in sides]
        self.add(*self.arcs)
        for arc in self.arcs:
            self.append_points(arc.points)


class ArcPolygonFromArcs(VMobject):
    """The outline through some arcs, with a straight side wherever one does not end where the next starts."""

    def __init__(self, *arcs: Arc, **kwargs: Unpack[VMobjectOptions]) -> None:
        if not all(isinstance(arc, Arc) for arc in arcs):
            raise ValueError("An ArcPolygonFromArcs is made of Arc and ArcBetweenPoints mobjects only")
        super().__init__(**kwargs)
        self.arcs = list(arcs)
        self.add(*arcs)
        for arc, following in zip(arcs, arcs[1:] + arcs[:1]):
            self.append_points(arc.points)
            if math.dist(end := arc._ends()[1], start := following._ends()[0]) > 1e-9:
                finer = min(int(arc.get_num_curves() * math.dist(end, start) / (arc.get_arc_length() or 1)), 1000)
                self.append_points(stage.remap_curves(figures.straight(end, start), 1 + finer))
