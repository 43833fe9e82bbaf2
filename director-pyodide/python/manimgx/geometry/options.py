"""The keyword arguments that shapes pass on to their base classes, for type checkers and editors.

A constructor that gives one of these a default of its own names it twice, which mypy is told to allow there.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from manimgx.typing import PointLike, VMobjectOptions

if TYPE_CHECKING:
    from manimgx.mobject import Mobject

    from .tips import ArrowTip


class TipOptions(VMobjectOptions, total=False):
    tip_length: float
    normal_vector: PointLike
    tip_style: dict[str, Any] | None


class CurveOptions(TipOptions, total=False):
    num_components: int


class CircleOptions(CurveOptions, total=False):
    arc_center: PointLike


class BentOptions(CurveOptions, total=False):
    angle: float
    radius: float | None


class SectorOptions(CircleOptions, total=False):
    angle: float
    start_angle: float


class PathOptions(TipOptions, total=False):
    path_arc: float


class LineOptions(PathOptions, total=False):
    start: PointLike | Mobject
    end: PointLike | Mobject
    buff: float


class VectorOptions(PathOptions, total=False):
    max_tip_length_to_length_ratio: float
    max_stroke_width_to_length_ratio: float
    tip_shape: type[ArrowTip] | None


class ArrowOptions(VectorOptions, LineOptions, total=False):
    pass


class AngleOptions(VMobjectOptions, total=False):
    quadrant: tuple[int, int]
    dot: bool
    dot_radius: float | None
    dot_distance: float


class RegularOptions(VMobjectOptions, total=False):
    radius: float
    start_angle: float | None


class GridOptions(VMobjectOptions, total=False):
    grid_xstep: float | None
    grid_ystep: float | None


class RectangleOptions(GridOptions, total=False):
    width: float
    height: float


class BraceOptions(VMobjectOptions, total=False):
    buff: float
    sharpness: float


class TipShapeOptions(VMobjectOptions, total=False):
    length: float
    start_angle: float
