"""Arrow tips. A tip's outline starts at its point, and is half way round at its base."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, Unpack

from manimgx._engine import stage
from manimgx.constants import DEFAULT_ARROW_TIP_LENGTH, PI
from manimgx.maths.vectors import angle_of_vector
from manimgx.mobject import VMobject

from . import figures
from .arguments import warn_idle
from .circles import Circle
from .polygons import Square, Triangle

if TYPE_CHECKING:
    from manimgx.typing import Point, VMobjectOptions

    from .options import TipShapeOptions

_DART = figures.closed_path([(0.5, 0.0, 0.0), (-0.5, 0.5, 0.0), (-0.125, 0.0, 0.0), (-0.5, -0.5, 0.0)])


def _check_angle(start_angle: float) -> None:
    """Only a triangle is turned by it. Any tip is aimed when it is added to a line."""
    if start_angle != PI:
        warn_idle("This tip's start_angle")


class ArrowTip(VMobject):
    """The base of all tips. A tip of your own derives from this and from a shape, whose `__init__` it calls."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        raise NotImplementedError("ArrowTip has no shape: use a subclass, or call the __init__ of your tip's shape")

    @property
    def base(self) -> Point:
        """Where the line meets the tip."""
        return self.point_from_proportion(0.5)

    @property
    def tip_point(self) -> Point:
        """The point of the tip."""
        return stage.point(self, 0)

    @property
    def vector(self) -> Point:
        """From base to point."""
        return self.tip_point - self.base

    @property
    def tip_angle(self) -> float:
        """The angle at which the tip points."""
        return float(angle_of_vector(self.vector))

    @property
    def length(self) -> float:
        """The distance from base to point."""
        return math.hypot(*self.vector)


class StealthTip(ArrowTip):
    """A dart with a notch in its back."""

    def __init__(  # type: ignore[misc]
        self,
        fill_opacity: float = 1,
        stroke_width: float = 3,
        length: float = DEFAULT_ARROW_TIP_LENGTH / 2,
        start_angle: float = PI,
        **kwargs: Unpack[VMobjectOptions],
    ) -> None:
        _check_angle(start_angle)
        self.start_angle = start_angle
        VMobject.__init__(self, fill_opacity=fill_opacity, stroke_width=stroke_width, **kwargs)
        self._stage_figure = figures.turned(_DART, length, 0.0, 0.4)

    @property
    def length(self) -> float:
        """The length from the point to the ends of the wings."""
        return super().length * 1.6


class ArrowTriangleTip(ArrowTip, Triangle):
    """The outline of a triangle."""

    def __init__(  # type: ignore[misc]
        self,
        fill_opacity: float = 0,
        stroke_width: float = 3,
        length: float = DEFAULT_ARROW_TIP_LENGTH,
        width: float = DEFAULT_ARROW_TIP_LENGTH,
        start_angle: float = PI,
        **kwargs: Unpack[VMobjectOptions],
    ) -> None:
        Triangle.__init__(self, fill_opacity=fill_opacity, stroke_width=stroke_width, start_angle=start_angle, **kwargs)
        stage.scale(self, (length / self.width, width / self.height, 1.0), None, None)


class ArrowTriangleFilledTip(ArrowTriangleTip):
    """A filled triangle: the usual tip."""

    def __init__(  # type: ignore[misc]
        self,
        fill_opacity: float = 1,
        stroke_width: float = 0,
        *,
        width: float = DEFAULT_ARROW_TIP_LENGTH,
        **kwargs: Unpack[TipShapeOptions],
    ) -> None:
        super().__init__(fill_opacity=fill_opacity, stroke_width=stroke_width, width=width, **kwargs)


class ArrowCircleTip(ArrowTip, Circle):
    """The outline of a circle."""

    def __init__(  # type: ignore[misc]
        self,
        fill_opacity: float = 0,
        stroke_width: float = 3,
        length: float = DEFAULT_ARROW_TIP_LENGTH,
        start_angle: float = PI,
        **kwargs: Unpack[VMobjectOptions],
    ) -> None:
        _check_angle(start_angle)
        Circle.__init__(self, radius=length / 2, fill_opacity=fill_opacity, stroke_width=stroke_width, **kwargs)


class ArrowCircleFilledTip(ArrowCircleTip):
    """A disc."""

    def __init__(self, fill_opacity: float = 1, stroke_width: float = 0, **kwargs: Unpack[TipShapeOptions]) -> None:  # type: ignore[misc]
        super().__init__(fill_opacity=fill_opacity, stroke_width=stroke_width, **kwargs)


class ArrowSquareTip(ArrowTip, Square):
    """The outline of a square, with a corner for its point."""

    def __init__(  # type: ignore[misc]
        self,
        fill_opacity: float = 0,
        stroke_width: float = 3,
        length: float = DEFAULT_ARROW_TIP_LENGTH,
        start_angle: float = PI,
        **kwargs: Unpack[VMobjectOptions],
    ) -> None:
        _check_angle(start_angle)
        self.start_angle = start_angle
        Square.__init__(self, side_length=length, fill_opacity=fill_opacity, stroke_width=stroke_width, **kwargs)


class ArrowSquareFilledTip(ArrowSquareTip):
    """A filled square, with a corner for its point."""

    def __init__(self, fill_opacity: float = 1, stroke_width: float = 0, **kwargs: Unpack[TipShapeOptions]) -> None:  # type: ignore[misc]
        super().__init__(fill_opacity=fill_opacity, stroke_width=stroke_width, **kwargs)
