"""Lines with tips."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, Self, Unpack

import numpy as np

from manimgx.constants import LEFT, MED_SMALL_BUFF, ORIGIN, RIGHT
from manimgx.maths.vectors import cross, normalize
from manimgx.mobject import Mobject, VMobject

from .lines import Line

if TYPE_CHECKING:
    from manimgx.color import ParsableManimColor
    from manimgx.maths.vectors import Xyz
    from manimgx.typing import Point, PointLike

    from .options import ArrowOptions, PathOptions, VectorOptions
    from .tips import ArrowTip


class Arrow(Line):
    """A line with a tip. The two ratios keep the tip and the stroke of a short arrow in proportion to it."""

    def __init__(  # type: ignore[misc]
        self,
        start: PointLike | Mobject = LEFT,
        end: PointLike | Mobject = RIGHT,
        *,
        stroke_width: float = 6,
        buff: float = MED_SMALL_BUFF,
        max_tip_length_to_length_ratio: float = 0.25,
        max_stroke_width_to_length_ratio: float = 5,
        tip_shape: type[ArrowTip] | None = None,
        **kwargs: Unpack[PathOptions],
    ) -> None:
        self.max_tip_length_to_length_ratio = max_tip_length_to_length_ratio
        self.max_stroke_width_to_length_ratio = max_stroke_width_to_length_ratio
        self.initial_stroke_width = stroke_width
        super().__init__(start=start, end=end, buff=buff, stroke_width=stroke_width, **kwargs)
        self.add_tip(tip_shape=tip_shape)
        self._fit_stroke(self.get_length())

    def _fit_stroke(self, length: float) -> None:
        self.set_stroke(
            width=min(self.initial_stroke_width, self.max_stroke_width_to_length_ratio * length), family=False
        )

    def scale(self, factor: float, scale_tips: bool = False, **kwargs: Any) -> Self:  # type: ignore[override]
        """Scale the arrow, but its tips only if `scale_tips`."""
        if self.get_length() == 0:
            return self
        tips = () if scale_tips else self._take_tips()
        VMobject.scale(self, factor, **kwargs)
        self._fit_stroke(self.get_length())
        for tip, at_start in tips:
            self.add_tip(tip, at_start=at_start)
        return self

    def _span(self, start: Xyz, end: Xyz) -> Self:
        """As an arrow is stretched its tips keep their size, and its stroke follows the length of its shaft."""
        tips = self._take_tips() if self.submobjects else ()
        super()._span(start, end)
        self._fit_stroke(math.dist(start, end))
        for tip, at_start in tips:
            self.add_tip(tip, at_start=at_start)
        return self

    def get_normal_vector(self) -> Point:
        """The unit normal of the plane that the tip lies in."""
        first, second, third = self.tip.get_start_anchors()[:3]
        return normalize(cross(third - second, second - first))

    def reset_normal_vector(self) -> Self:
        """Set `normal_vector` from the tip."""
        self.normal_vector = self.get_normal_vector()
        return self

    def get_default_tip_length(self) -> float:
        """`tip_length`, or less on a short arrow."""
        return min(self.tip_length, self.max_tip_length_to_length_ratio * math.dist(*self._ends()))


class Vector(Arrow):
    """An arrow from the origin."""

    def __init__(self, direction: PointLike = RIGHT, buff: float = 0, **kwargs: Unpack[VectorOptions]) -> None:
        super().__init__(ORIGIN, direction, buff=buff, **kwargs)

    def coordinate_label(
        self, integer_labels: bool = True, n_dim: int = 2, color: ParsableManimColor | None = None, **kwargs: Any
    ) -> VMobject:
        """A column of the end's first `n_dim` coordinates, beside the end. `kwargs` are those of `Matrix`."""
        from manimgx.tables import Matrix

        end = self.get_end()
        column = (np.round(end).astype(int) if integer_labels else end.round(12) + 0.0)[:n_dim].reshape(n_dim, 1)
        label: VMobject = Matrix(column, **kwargs).scale(0.8)
        label.next_to(end, RIGHT if end[0] >= 0 else LEFT)
        return label if color is None else label.set_color(color)


class DoubleArrow(Arrow):
    """A line with a tip at both ends."""

    def __init__(
        self,
        *args: Any,
        tip_shape_start: type[ArrowTip] | None = None,
        tip_shape_end: type[ArrowTip] | None = None,
        **kwargs: Unpack[ArrowOptions],
    ) -> None:
        if tip_shape_end is not None:
            kwargs["tip_shape"] = tip_shape_end
        super().__init__(*args, **kwargs)
        self.add_tip(at_start=True, tip_shape=tip_shape_start)
