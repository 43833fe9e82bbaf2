"""Shapes that fit themselves to other mobjects."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Self, Unpack

import numpy as np

from manimgx.color import PURE_YELLOW, RED
from manimgx.configuration import config
from manimgx.constants import DL, DR, SMALL_BUFF, UL, UR
from manimgx.mobject import Group, Mobject, VGroup

from .lines import Line
from .polygons import RoundedRectangle

if TYPE_CHECKING:
    from collections.abc import Sequence

    from manimgx.color import ParsableManimColor
    from manimgx.typing import VMobjectOptions

    from .options import GridOptions, PathOptions


class SurroundingRectangle(RoundedRectangle):
    """A rectangle round some mobjects, `buff` away from them: one distance, or one across and one up."""

    def __init__(  # type: ignore[misc]
        self,
        *mobjects: Mobject,
        color: ParsableManimColor = PURE_YELLOW,
        buff: float | tuple[float, float] = SMALL_BUFF,
        corner_radius: float | Sequence[float] = 0.0,
        **kwargs: Unpack[GridOptions],
    ) -> None:
        for mobject in mobjects:
            if not isinstance(mobject, Mobject):
                raise TypeError(f"{type(self).__name__} surrounds mobjects, not {mobject!r}: name color= and buff=")
        across, up = buff if isinstance(buff, (tuple, list, np.ndarray)) else (buff, buff)
        inside = Group(*mobjects)
        super().__init__(
            corner_radius=corner_radius,
            color=color,
            width=inside.width + 2 * across,
            height=inside.height + 2 * up,
            **kwargs,
        )
        self.buff = buff
        self.move_to(inside)


class BackgroundRectangle(SurroundingRectangle):
    """A patch, by default of the scene's background, that makes what lies on it easy to read."""

    def __init__(  # type: ignore[misc]
        self,
        *mobjects: Mobject,
        color: ParsableManimColor | None = None,
        stroke_width: float = 0,
        stroke_opacity: float = 0,
        fill_opacity: float = 0.75,
        buff: float | tuple[float, float] = 0,
        corner_radius: float | Sequence[float] = 0.0,
        **kwargs: Unpack[GridOptions],
    ) -> None:
        super().__init__(
            *mobjects,
            color=config.background_color if color is None else color,
            stroke_width=stroke_width,
            stroke_opacity=stroke_opacity,
            fill_opacity=fill_opacity,
            buff=buff,
            corner_radius=corner_radius,
            **kwargs,
        )
        self.original_fill_opacity = fill_opacity

    def pointwise_become_partial(self, mobject: Mobject, a: float, b: float) -> Self:
        """Fade in as `b` grows, where other shapes would be drawn."""
        return self.set_fill(opacity=b * self.original_fill_opacity)

    def set_style(self, fill_opacity: float | None = None, **kwargs: Any) -> Self:  # type: ignore[override]
        """Set the style. Here the fill's opacity comes first."""
        return super().set_style(fill_opacity=fill_opacity, **kwargs)


class Cross(VGroup):
    """Two lines that cross out a mobject."""

    def __init__(  # type: ignore[misc]
        self,
        mobject: Mobject | None = None,
        stroke_color: ParsableManimColor = RED,
        stroke_width: float = 6.0,
        scale_factor: float = 1.0,
        **kwargs: Unpack[VMobjectOptions],
    ) -> None:
        super().__init__(Line(UL, DR), Line(UR, DL), **kwargs)
        if mobject is not None:
            self.replace(mobject, stretch=True)
        self.scale(scale_factor).set_stroke(stroke_color, stroke_width)


class Underline(Line):
    """A line as wide as a mobject, `buff` below it."""

    def __init__(self, mobject: Mobject, buff: float = SMALL_BUFF, **kwargs: Unpack[PathOptions]) -> None:
        (x, y, z), half = mobject.get_bottom(), mobject.width / 2
        super().__init__((x - half, y - buff, z), (x + half, y - buff, z), **kwargs)
        self.buff = buff
