"""Animations that grow a mobject from a point."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from manimgx.constants import PI
from manimgx.mobject import Mobject
from manimgx.paths import spiral_path

from .transform import Transform

if TYPE_CHECKING:
    from manimgx.color import ParsableManimColor
    from manimgx.typing import PointLike


class GrowFromPoint(Transform):
    """Grows a mobject out of a point, and out of `point_color` if one is given."""

    def __init__(
        self, mobject: Mobject, point: PointLike | Mobject, point_color: ParsableManimColor | None = None, **kwargs: Any
    ) -> None:
        self.point, self.point_color = point, point_color
        super().__init__(mobject, **{"introducer": True, **kwargs})

    def create_target(self) -> Any:
        return self.mobject

    def create_starting_mobject(self) -> Mobject:
        # An arrow's own `scale` would leave its tip whole.
        start = Mobject.scale(super().create_starting_mobject(), 0).move_to(self.point)
        return start if self.point_color is None else start.set_color(self.point_color)


class GrowFromCenter(GrowFromPoint):
    """Grows a mobject out of its centre."""

    def __init__(self, mobject: Mobject, point_color: ParsableManimColor | None = None, **kwargs: Any) -> None:
        super().__init__(mobject, mobject.get_center(), point_color, **kwargs)


class GrowFromEdge(GrowFromPoint):
    """Grows a mobject out of an edge or a corner."""

    def __init__(
        self, mobject: Mobject, edge: PointLike, point_color: ParsableManimColor | None = None, **kwargs: Any
    ) -> None:
        super().__init__(mobject, mobject.get_critical_point(edge), point_color, **kwargs)


class GrowArrow(GrowFromPoint):
    """Grows an arrow out of its tail."""

    def __init__(self, arrow: Mobject, point_color: ParsableManimColor | None = None, **kwargs: Any) -> None:
        super().__init__(arrow, arrow.get_start(), point_color, **kwargs)

    def create_starting_mobject(self) -> Mobject:
        start: Mobject = self.mobject.copy().scale(0, scale_tips=True, about_point=self.point)
        return start if self.point_color is None else start.set_color(self.point_color)


class SpinInFromNothing(GrowFromCenter):
    """Grows a mobject out of its centre while it turns by an angle."""

    def __init__(
        self, mobject: Mobject, angle: float = PI / 2, point_color: ParsableManimColor | None = None, **kwargs: Any
    ) -> None:
        self.angle = angle
        super().__init__(mobject, point_color, path_func=spiral_path(angle), **kwargs)
