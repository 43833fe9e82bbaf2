"""Paths that can end in arrow tips."""

from __future__ import annotations

import cmath
import math
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self, Unpack

import numpy as np

from manimgx._engine import plot, stage
from manimgx.constants import DEFAULT_ARROW_TIP_LENGTH, OUT
from manimgx.maths.vectors import Xyz, cross, xyz
from manimgx.mobject import VGroup, VMobject

from .arguments import warn_idle

if TYPE_CHECKING:
    from manimgx.typing import Point, PointLike, VMobjectOptions

    from .tips import ArrowTip


def _rise(vector: Xyz) -> float:
    return math.atan2(vector[2], math.hypot(vector[0], vector[1]))


def _aim(tip: ArrowTip, direction: Xyz) -> None:
    """Turn a tip to point along `direction`, with its breadth level."""
    if not any(direction):
        return
    now = xyz(tip.vector)
    if abs(_rise(now)) > 1e-9:
        across = cross(now, (now[0], now[1], 0.0) if now[0] or now[1] else (-1.0, 0.0, 0.0))
        tip.rotate(abs(_rise(now)), axis=across)
        now = xyz(tip.vector)
    heading = math.atan2(direction[1], direction[0]) if direction[0] or direction[1] else math.pi
    tip.rotate(heading - math.atan2(now[1], now[0]))
    if direction[2]:
        tip.rotate(_rise(direction), axis=(math.sin(heading), -math.cos(heading), 0.0))


class TipableVMobject(VMobject):
    """A path that can carry a tip at either end. `tip_style` holds keyword arguments for the tips it makes."""

    # Most paths never get a tip, so these are kept on an instance only where they differ.
    tip_length: float = DEFAULT_ARROW_TIP_LENGTH
    normal_vector: PointLike = OUT
    tip: ArrowTip
    start_tip: ArrowTip

    def __init__(
        self,
        tip_length: float = DEFAULT_ARROW_TIP_LENGTH,
        normal_vector: PointLike = OUT,
        tip_style: dict[str, Any] | None = None,
        **kwargs: Unpack[VMobjectOptions],
    ) -> None:
        if tip_length != self.tip_length:
            self.tip_length = tip_length
        if normal_vector is not OUT:
            self.normal_vector = normal_vector
        if tip_style:
            self.tip_style = tip_style
        super().__init__(**kwargs)

    @cached_property
    def tip_style(self) -> dict[str, Any]:
        """Keyword arguments for new tips."""
        return {}

    def add_tip(
        self,
        tip: ArrowTip | None = None,
        tip_shape: type[ArrowTip] | None = None,
        tip_length: float | None = None,
        tip_width: float | None = None,
        at_start: bool = False,
    ) -> Self:
        """Put `tip`, or a new one, where the path ends, and draw the path back to its base."""
        if tip is None:
            tip = self.create_tip(tip_shape, tip_length, tip_width, at_start)
        else:
            self.position_tip(tip, at_start)
        self.reset_endpoints_based_on_tip(tip, at_start)
        self.assign_tip_attr(tip, at_start)
        return self.add(tip)

    def create_tip(
        self,
        tip_shape: type[ArrowTip] | None = None,
        tip_length: float | None = None,
        tip_width: float | None = None,
        at_start: bool = False,
    ) -> ArrowTip:
        """A new tip in its place, not yet added."""
        return self.position_tip(self.get_unpositioned_tip(tip_shape, tip_length, tip_width), at_start)

    def get_unpositioned_tip(
        self, tip_shape: type[ArrowTip] | None = None, tip_length: float | None = None, tip_width: float | None = None
    ) -> ArrowTip:
        """A new tip in the path's colour."""
        from .tips import ArrowTriangleFilledTip

        shape = tip_shape or ArrowTriangleFilledTip
        color = self.get_color()
        style: dict[str, Any] = {"fill_color": color, "stroke_color": color}
        if tip_length is None:
            tip_length = self.get_default_tip_length()
        if shape is ArrowTriangleFilledTip:
            style["width"] = self.get_default_tip_length() if tip_width is None else tip_width
        elif tip_width not in (None, tip_length, DEFAULT_ARROW_TIP_LENGTH):
            warn_idle(f"With a {shape.__name__}, tip_width")
        return shape(length=tip_length, **(style | vars(self).get("tip_style", {})))

    def position_tip(self, tip: ArrowTip, at_start: bool = False) -> ArrowTip:
        """Move a tip so that it points out of an end, with its point on that end."""
        anchor = self.get_start() if at_start else self.get_end()
        handle = self.get_first_handle() if at_start else self.get_last_handle()
        _aim(tip, xyz(anchor - handle))
        return tip.shift(anchor - tip.tip_point)

    def reset_endpoints_based_on_tip(self, tip: ArrowTip, at_start: bool) -> Self:
        """Draw the path back to a tip's base. A closed path stays as it is."""
        start, end = self._ends()
        if math.dist(start, end) < 1e-12:
            return self
        return self._span(xyz(tip.base), end) if at_start else self._span(start, xyz(tip.base))

    def put_start_and_end_on(self, start: PointLike, end: PointLike) -> Self:
        """Turn, scale and move the path to run between two points."""
        return self._span(xyz(start), xyz(end))

    def _span(self, start: Xyz, end: Xyz) -> Self:
        old_start, old_end = self._ends()
        old = complex(old_end[0] - old_start[0], old_end[1] - old_start[1])
        if not old or old_start[2] != old_end[2] or start[2] != end[2]:
            return VMobject.put_start_and_end_on(self, start, end)
        factor, angle = cmath.polar(complex(end[0] - start[0], end[1] - start[1]) / old)
        stage.scale(self, factor, old_start, None)
        if angle:
            self.rotate(angle, about_point=old_start)
        stage.shift(self, (start[0] - old_start[0], start[1] - old_start[1], start[2] - old_start[2]))
        return self

    def _take_tips(self) -> list[tuple[ArrowTip, bool]]:
        """Remove the tips, and return each with whether it was at the start."""
        tips = [
            (tip, name == "start_tip") for name in ("tip", "start_tip") if (tip := self._attached(name)) is not None
        ]
        if tips:
            start, end = self._ends()
            self.remove(*(tip for tip, _ in tips))
            self._span(start, end)
        return tips

    def _attached(self, name: str) -> ArrowTip | None:
        tip: ArrowTip | None = self.__dict__.get(name)
        return tip if tip is not None and tip in self.submobjects else None

    def _ends(self) -> tuple[Xyz, Xyz]:
        """The start and the end, tips included, as plain numbers."""
        return plot.ends(self, self._attached("start_tip"), self._attached("tip"))

    def assign_tip_attr(self, tip: ArrowTip, at_start: bool) -> Self:
        """Keep a tip as `start_tip` or as `tip`."""
        setattr(self, "start_tip" if at_start else "tip", tip)
        return self

    def has_tip(self) -> bool:
        """Whether there is a tip at the end."""
        return self._attached("tip") is not None

    def has_start_tip(self) -> bool:
        """Whether there is a tip at the start."""
        return self._attached("start_tip") is not None

    def pop_tips(self) -> VGroup:
        """Remove the tips and return them. The path grows to where they pointed."""
        return VGroup(*(tip for tip, _ in self._take_tips()))

    def get_tips(self) -> VGroup:
        """The tip at the end and the one at the start, of those that were ever added."""
        return VGroup(*(vars(self)[name] for name in ("tip", "start_tip") if name in vars(self)))

    def get_tip(self) -> VMobject:
        """The tip at the end, or else the one at the start."""
        for name in ("tip", "start_tip"):
            if name in vars(self):
                tip: VMobject = vars(self)[name]
                return tip
        raise ValueError(f"This {type(self).__name__} has no tip")

    def get_default_tip_length(self) -> float:
        """The length of a new tip."""
        return self.tip_length

    def get_first_handle(self) -> Point:
        """The control point after the start."""
        return stage.point(self, 1)

    def get_last_handle(self) -> Point:
        """The control point before the end."""
        return stage.point(self, -2)

    def get_start(self) -> Point:
        """Where the path, or the tip at its start, begins."""
        return np.array(self._ends()[0])

    def get_end(self) -> Point:
        """Where the path, or the tip at its end, ends."""
        return np.array(self._ends()[1])

    def get_length(self) -> float:
        """The distance from start to end."""
        return np.float64(math.dist(*self._ends()))
