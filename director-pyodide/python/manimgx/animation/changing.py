"""Mobjects that keep changing by themselves."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Self

from manimgx._engine import stage
from manimgx.color import BLUE_B, BLUE_D, BLUE_E, GREY_BROWN, WHITE
from manimgx.maths import smooth
from manimgx.mobject import Mobject, VGroup, VMobject

if TYPE_CHECKING:
    from manimgx.color import ParsableManimColor
    from manimgx.typing import Colors, PointLike, RateFunction


class AnimatedBoundary(VGroup):
    """An outline that is drawn again and again, each time in the next colour."""

    def __init__(
        self,
        vmobject: VMobject,
        colors: Sequence[ParsableManimColor] = (BLUE_D, BLUE_B, BLUE_E, GREY_BROWN),
        max_stroke_width: float = 3,
        cycle_rate: float = 0.5,
        back_and_forth: bool = True,
        draw_rate_func: RateFunction = smooth,
        fade_rate_func: RateFunction = smooth,
        **kwargs: Any,
    ) -> None:
        self.vmobject, self.colors, self.max_stroke_width = vmobject, colors, max_stroke_width
        self.cycle_rate, self.back_and_forth = cycle_rate, back_and_forth
        self.draw_rate_func, self.fade_rate_func = draw_rate_func, fade_rate_func
        self.boundary_copies = [vmobject.copy().set_style(stroke_width=0, fill_opacity=0) for _ in range(2)]
        self.total_time = 0.0
        super().__init__(self.boundary_copies, **kwargs)
        self.add_updater(lambda boundary, dt: boundary.update_boundary_copies(dt))

    def update_boundary_copies(self, dt: float) -> None:
        """Let time pass: one copy grows while the last one thins away."""
        self.total_time += dt
        cycle, alpha = divmod(self.total_time * self.cycle_rate, 1)
        growing, fading = self.boundary_copies
        drawn = self.draw_rate_func(alpha)
        bounds = (1 - drawn, 1) if self.back_and_forth and cycle % 2 else (0, drawn)
        self.full_family_become_partial(growing, self.vmobject, *bounds)
        growing.set_stroke(self.colors[int(cycle) % len(self.colors)], self.max_stroke_width)
        if cycle >= 1:
            self.full_family_become_partial(fading, self.vmobject, 0, 1)
            width = (1 - self.fade_rate_func(alpha)) * self.max_stroke_width
            fading.set_stroke(self.colors[int(cycle - 1) % len(self.colors)], width)

    def full_family_become_partial(self, mob1: Mobject, mob2: Mobject, a: float, b: float) -> Self:
        """Make each member of one mobject a stretch of its counterpart in another."""
        for member, model in zip(stage.family_with_points(mob1), stage.family_with_points(mob2)):
            member.pointwise_become_partial(model, a, b)
        return self


class TracedPath(VMobject):
    """The trail of a point. With a `dissipating_time`, only that many seconds of it are kept."""

    def __init__(
        self,
        traced_point_func: Callable[[], PointLike],
        stroke_width: float = 2,
        stroke_color: Colors | None = WHITE,
        dissipating_time: float | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(stroke_color=stroke_color, stroke_width=stroke_width, **kwargs)
        self.traced_point_func, self.dissipating_time = traced_point_func, dissipating_time
        self.time = 0.0
        self.add_updater(self.update_path)

    def update_path(self, mob: Mobject, dt: float) -> None:
        """Add a piece up to where the point is now."""
        point = self.traced_point_func()
        if self.has_no_points():
            self.start_new_path(point)
        self.add_line_to(point)
        self.time += dt
        if self.dissipating_time and self.time > self.dissipating_time + 1e-9:
            self.set_points(self.points[4:])
