"""Colour as every mobject has it. `styling` refines it for paths."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from manimgx._engine import stage
from manimgx.color import BLACK, PURE_YELLOW, WHITE, ManimColor, interpolate_color

from .arranging import Arranging

if TYPE_CHECKING:
    from manimgx.color import ParsableManimColor
    from manimgx.typing import Colors, PointLike, Points

    from .mobject import Mobject

FILL, STROKE, BACK_STROKE = range(3)


def stops_of(colors: Any) -> Sequence[tuple[float, float, float, float]]:
    """One colour or several, as the stage takes them. None gives none."""
    if type(colors) is ManimColor:
        return (colors._rgba,)
    if colors is None:
        return ()
    parsed = ManimColor.parse(list(colors) if getattr(colors, "ndim", 0) == 2 else colors)
    return [color._rgba for color in parsed] if isinstance(parsed, list) else (parsed._rgba,)


class Rgbas:
    """A layer's colours as an (n, 4) array. Writing into it takes effect."""

    def __init__(self, layer: int) -> None:
        self._layer = layer

    def __get__(self, mobject: stage.Node | None, owner: type) -> Points:
        return self if mobject is None else mobject._lend_rgbas(self._layer)  # type: ignore[return-value]

    def __set__(self, mobject: stage.Node, rgbas: Points) -> None:
        mobject._assign_rgbas(self._layer, rgbas)


class Colouring(Arranging):
    color: Any = WHITE
    _fill_rgbas = Rgbas(FILL)

    def _set_texture(self, image: stage.Image | None, resampling: int) -> None:
        stage.set_texture(self, image, int(resampling))

    def init_colors(self, propagate_colors: bool = True) -> object:
        """Colour a new mobject. A subclass overrides this."""
        return self

    def get_color(self) -> ManimColor:
        """The mobject's colour."""
        color: ManimColor = self.color
        return color

    def set_color(self, color: Colors = PURE_YELLOW, alpha: Any = None, family: bool = True) -> Self:
        """Colour this and its family, and set their opacity if `alpha` is given."""
        for member in self._stage_members if family else ():
            member.set_color(color, family=True)
        self.color = ManimColor.parse(color)  # type: ignore[arg-type]
        return self if alpha is None else self.set_opacity(alpha, family)

    def set_opacity(self, opacity: float, family: bool = True) -> Self:
        """Set the opacity of the family."""
        for member in self._stage_members if family else ():
            member.set_opacity(opacity)
        return self

    def match_color(self, mobject: Mobject) -> Self:
        """Take another mobject's colour."""
        return self.set_color(mobject.get_color())

    def to_original_color(self) -> Self:
        """Give the whole family this mobject's own colour."""
        return self.set_color(self.color)

    def set_color_by_gradient(self, *colors: ParsableManimColor) -> Self:
        """Colour the members, from first to last, along a gradient."""
        return self.set_submobject_colors_by_gradient(*colors)

    def set_submobject_colors_by_gradient(self, *colors: ParsableManimColor) -> Self:
        """Colour the members, from first to last, along a gradient. A lone member takes the last colour."""
        if not colors:
            raise ValueError("a gradient needs at least one colour")
        if len(colors) == 1:
            return self.set_color(colors[0])
        stops = [ManimColor(color)._rgba for color in colors]
        stage.paint_in_turn(self, stops if len(stage.family_with_points(self)) > 1 else stops[-1:] * 2)
        return self

    def set_colors_by_radial_gradient(
        self,
        center: PointLike | None = None,
        radius: float = 1,
        inner_color: ParsableManimColor = WHITE,
        outer_color: ParsableManimColor = BLACK,
    ) -> Self:
        """Colour each member by its distance from a centre."""
        return self.set_submobject_colors_by_radial_gradient(center, radius, inner_color, outer_color)

    def set_submobject_colors_by_radial_gradient(
        self,
        center: PointLike | None = None,
        radius: float = 1,
        inner_color: ParsableManimColor = WHITE,
        outer_color: ParsableManimColor = BLACK,
    ) -> Self:
        """Colour each member by its distance from a centre."""
        middle = self.get_center() if center is None else center
        for member in stage.family_with_points(self):
            distance = float(np.linalg.norm(member.get_center() - middle))
            share = distance / radius if distance < radius else 1
            member.set_color(interpolate_color(inner_color, outer_color, share), family=False)
        return self

    def fade_to(self, color: ParsableManimColor, alpha: float, family: bool = True) -> Self:
        """Mix each member's colour a share of the way to another."""
        for member in stage.family_with_points(self) if family else [self]:
            member.set_color(interpolate_color(member.get_color(), color, alpha), family=False)
        return self

    def fade(self, darkness: float = 0.5, family: bool = True) -> Self:
        """Take away a share of the opacity."""
        stage.fade(self, 1 - darkness, family)
        return self

    def add_background_rectangle(
        self, color: ParsableManimColor | None = None, opacity: float = 0.75, **kwargs: Any
    ) -> Self:
        """Put a rectangle behind this, in the background's colour unless one is given."""
        from manimgx.geometry import BackgroundRectangle

        mobject: Any = self
        self.background_rectangle = BackgroundRectangle(mobject, color=color, fill_opacity=opacity, **kwargs)
        return self.add_to_back(self.background_rectangle)

    def add_background_rectangle_to_submobjects(self, **kwargs: Any) -> Self:
        """Put a rectangle behind each submobject."""
        for member in self.submobjects:
            member.add_background_rectangle(**kwargs)
        return self

    def add_background_rectangle_to_family_members_with_points(self, **kwargs: Any) -> Self:
        """Put a rectangle behind each member that has points."""
        self.apply_to_family(lambda member: member.add_background_rectangle(**kwargs))
        return self
