"""Circles, dots, ellipses and rings."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Self, Unpack

import numpy as np

from manimgx._engine.stage import Figure
from manimgx.color import BLACK, BLUE, RED, WHITE
from manimgx.constants import DEFAULT_DOT_RADIUS, ORIGIN, SMALL_BUFF, TAU
from manimgx.maths.vectors import line_intersection, perpendicular_bisector

from . import figures
from .arcs import Arc
from .arguments import warn_idle

if TYPE_CHECKING:
    from manimgx.mobject import Mobject, VMobject
    from manimgx.typing import Colors, Opacities, Point, PointLike

    from .options import CircleOptions, CurveOptions


class Circle(Arc):
    """A circle, which starts at its right and runs anticlockwise."""

    def __init__(  # type: ignore[misc]
        self, radius: float | None = None, color: Colors | None = RED, **kwargs: Unpack[CircleOptions]
    ) -> None:
        super().__init__(radius=radius, start_angle=0, angle=TAU, color=color, **kwargs)

    def surround(
        self, mobject: Mobject, dim_to_match: int = 0, stretch: bool = False, buffer_factor: float = 1.2
    ) -> Self:
        """Move and scale the circle to go round a mobject's box. With `stretch` it takes that box's proportions."""
        self.replace(mobject, dim_to_match, stretch)
        return self.scale_to_fit_width(math.hypot(mobject.width, mobject.height) * buffer_factor)

    def point_at_angle(self, angle: float) -> Point:
        """The point that lies `angle` along the circle from its start."""
        return self.point_from_proportion(angle % TAU / TAU)

    @staticmethod
    def from_three_points(p1: PointLike, p2: PointLike, p3: PointLike, **kwargs: Unpack[CircleOptions]) -> Circle:
        """The circle through three points of the plane."""
        center = line_intersection(perpendicular_bisector([p1, p2]), perpendicular_bisector([p2, p3]))
        return Circle(radius=math.dist(p1[:2], center[:2]), **kwargs).shift(center)


class Dot(Circle):
    """A small filled circle at `point`."""

    def __init__(  # type: ignore[misc]
        self,
        point: PointLike = ORIGIN,
        radius: float = DEFAULT_DOT_RADIUS,
        stroke_width: float = 0,
        fill_opacity: Opacities = 1.0,
        color: Colors | None = WHITE,
        **kwargs: Unpack[CurveOptions],
    ) -> None:
        super().__init__(
            radius=radius, color=color, arc_center=point, stroke_width=stroke_width, fill_opacity=fill_opacity, **kwargs
        )


class AnnotationDot(Dot):
    """A larger dot with a bold outline."""

    def __init__(  # type: ignore[misc]
        self,
        radius: float = DEFAULT_DOT_RADIUS * 1.3,
        stroke_width: float = 5,
        stroke_color: Colors | None = WHITE,
        fill_color: Colors | None = BLUE,
        *,
        point: PointLike = ORIGIN,
        **kwargs: Unpack[CurveOptions],
    ) -> None:
        super().__init__(
            point=point,
            radius=radius,
            stroke_width=stroke_width,
            stroke_color=stroke_color,
            fill_color=fill_color,
            **kwargs,
        )


class LabeledDot(Dot):
    """A dot with a label on it: a mobject, or a formula, which is set in black. By default it fits the label."""

    def __init__(
        self,
        label: str | VMobject,
        radius: float | None = None,
        buff: float = SMALL_BUFF,
        *,
        point: PointLike = ORIGIN,
        **kwargs: Unpack[CurveOptions],
    ) -> None:
        if isinstance(label, str):
            from manimgx.formula import MathTex

            label = MathTex(label, color=BLACK)
        radius = buff + math.hypot(label.width, label.height) / 2 if radius is None else radius
        super().__init__(point=point, radius=radius, **kwargs)
        self.add(label.move_to(self))


class Ellipse(Circle):
    """A circle stretched to a width and a height."""

    def __init__(self, width: float = 2, height: float = 1, **kwargs: Unpack[CircleOptions]) -> None:
        super().__init__(**kwargs)
        self.stretch_to_fit_width(width).stretch_to_fit_height(height)


class Annulus(Circle):
    """The ring between two circles."""

    def __init__(  # type: ignore[misc]
        self,
        inner_radius: float = 1,
        outer_radius: float = 2,
        fill_opacity: Opacities = 1,
        stroke_width: float = 0,
        color: Colors | None = WHITE,
        mark_paths_closed: bool = False,
        **kwargs: Unpack[CircleOptions],
    ) -> None:
        if mark_paths_closed:
            warn_idle("mark_paths_closed")
        self.inner_radius, self.outer_radius = inner_radius, outer_radius
        super().__init__(
            radius=outer_radius, color=color, fill_opacity=fill_opacity, stroke_width=stroke_width, **kwargs
        )

    def generate_points(self) -> None:
        """Lay out the outer circle, and then the inner one backwards."""
        outer = figures.arc_points(self.outer_radius, 0.0, TAU, self.num_components)
        inner = figures.arc_points(self.inner_radius, TAU, -TAU, self.num_components)
        self._center_on(Figure.path(np.concatenate([outer, inner])), 1.0)
