"""A path's fill and strokes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Self

import numpy as np

from manimgx._engine import stage
from manimgx.color import ManimColor
from manimgx.constants import OUT, UR, CapStyleType, LineJointType
from manimgx.maths import make_even

from .colouring import BACK_STROKE, FILL, STROKE, Rgbas, stops_of
from .mobject import Mobject

if TYPE_CHECKING:
    from manimgx.typing import Colors, Opacities, Point, PointLike, Points

_LAYERS = {"fill_rgbas": FILL, "stroke_rgbas": STROKE, "background_stroke_rgbas": BACK_STROKE}


def _setting(read: str, write: str, keyword: str, **options: bool) -> Any:
    """An attribute that stands for a getter and a setter."""
    return property(
        lambda self: getattr(self, read)(**{name: on for name, on in options.items() if name == "background"}),
        lambda self, value: getattr(self, write)(**{keyword: value}, **options),
        doc=f"Reading calls `{read}` and assigning `{write}`{', with background' if 'background' in options else ''}.",
    )


class Styling(Mobject):
    fill_rgbas = Rgbas(FILL)
    stroke_rgbas = Rgbas(STROKE)
    background_stroke_rgbas = Rgbas(BACK_STROKE)

    color = _setting("get_color", "set_color", "color")
    fill_color: Any = _setting("get_fill_color", "set_fill", "color")
    stroke_color: Any = _setting("get_stroke_color", "set_stroke", "color")
    fill_opacity: float = _setting("get_fill_opacity", "set_fill", "opacity", family=False)
    stroke_opacity: float = _setting("get_stroke_opacity", "set_stroke", "opacity", family=False)
    stroke_width: float = _setting("get_stroke_width", "set_stroke", "width", family=False)
    background_stroke_color: Any = _setting("get_stroke_color", "set_stroke", "color", background=True, family=False)
    background_stroke_width: float = _setting("get_stroke_width", "set_stroke", "width", background=True, family=False)
    background_stroke_opacity: float = _setting(
        "get_stroke_opacity", "set_stroke", "opacity", background=True, family=False
    )
    sheen_direction: Point = _setting("get_sheen_direction", "set_sheen_direction", "direction", family=False)

    _joint_type = LineJointType.AUTO
    _cap_style = CapStyleType.AUTO
    background_image = None

    @property
    def joint_type(self) -> LineJointType:
        """How the stroke turns corners."""
        return self._joint_type

    @joint_type.setter
    def joint_type(self, joint_type: LineJointType) -> None:
        self._joint_type = joint_type
        stage.set_ends(self, joint_type.value, None)

    @property
    def cap_style(self) -> CapStyleType:
        """How the stroke ends."""
        return self._cap_style

    @cap_style.setter
    def cap_style(self, cap_style: CapStyleType) -> None:
        self._cap_style = cap_style
        stage.set_ends(self, None, cap_style.value)

    @property
    def shade_in_3d(self) -> bool:
        """Whether a 3D scene's light falls on this."""
        return stage.is_shaded(self)

    @shade_in_3d.setter
    def shade_in_3d(self, shaded: bool) -> None:
        stage.set_shaded(self, bool(shaded), False)

    def init_colors(self, propagate_colors: bool = True) -> object:
        """Give this mobject's paint to the submobjects that `generate_points` made."""
        if propagate_colors and self._stage_members:
            stage.mix_style(self, self, self, 1, True)
        return self

    def set_fill(self, color: Colors | None = None, opacity: Opacities | None = None, family: bool = True) -> Self:
        """Set the fill's colour, its opacity or both. Several of either make a gradient."""
        stage.paint(self, FILL, FILL, stops_of(color), opacity, None, family)
        return self

    def set_stroke(
        self,
        color: Colors | None = None,
        width: float | None = None,
        opacity: Opacities | None = None,
        background: bool = False,
        family: bool = True,
    ) -> Self:
        """Set the stroke, or the one behind the fill. What is not given stays."""
        layer = BACK_STROKE if background else STROKE
        stage.paint(self, layer, layer, stops_of(color), opacity, width, family)
        return self

    def set_background_stroke(self, **kwargs: Any) -> Self:
        """Set the stroke behind the fill, as `set_stroke` does."""
        return self.set_stroke(**kwargs, background=True)

    def set_color(self, color: Colors, family: bool = True) -> Self:  # type: ignore[override]
        """Colour the fill and the stroke."""
        stage.paint(self, FILL, STROKE, stops_of(color), None, None, family)
        return self

    def set_opacity(self, opacity: Opacities, family: bool = True) -> Self:
        """Set the opacity of the fill and the strokes."""
        stage.paint(self, FILL, BACK_STROKE, None, opacity, None, family)
        return self

    def set_cap_style(self, cap_style: CapStyleType) -> Self:
        """Set how the stroke ends."""
        return self.set(cap_style=cap_style)

    def set_style(
        self,
        fill_color: Colors | None = None,
        fill_opacity: Opacities | None = None,
        stroke_color: Colors | None = None,
        stroke_width: float | None = None,
        stroke_opacity: Opacities | None = None,
        background_stroke_color: Colors | None = None,
        background_stroke_width: float | None = None,
        background_stroke_opacity: Opacities | None = None,
        sheen_factor: float | None = None,
        sheen_direction: PointLike | None = None,
        background_image: object = None,
        family: bool = True,
    ) -> Self:
        """Set any of the fill, strokes and sheen at once."""
        self.set_fill(fill_color, fill_opacity, family)
        self.set_stroke(stroke_color, stroke_width, stroke_opacity, False, family)
        self.set_stroke(background_stroke_color, background_stroke_width, background_stroke_opacity, True, family)
        if sheen_factor:
            self.set_sheen(sheen_factor, sheen_direction, family)
        return self.color_using_background_image(background_image)

    def get_style(self, simple: bool = False) -> dict[str, Any]:
        """The arguments with which `set_style` gives this paint. `simple` keeps only first colours."""
        if simple:
            names = ("fill_color", "fill_opacity", "stroke_color", "stroke_width", "stroke_opacity")
            return {name: getattr(self, name) for name in names}
        style: dict[str, Any] = {"fill_color": self.get_fill_colors(), "fill_opacity": self.get_fill_opacities()}
        for prefix, background in (("stroke", False), ("background_stroke", True)):
            style[f"{prefix}_color"] = self.get_stroke_colors(background)
            style[f"{prefix}_width"] = self.get_stroke_width(background)
            style[f"{prefix}_opacity"] = self.get_stroke_opacities(background)
        return style | {"sheen_factor": self.sheen_factor, "sheen_direction": self.sheen_direction}

    def match_style(self, vmobject: Mobject, family: bool = True) -> Self:
        """Take another mobject's paint, submobject for submobject."""
        stage.mix_style(self, vmobject, vmobject, 1, family and not vmobject._stage_members)
        if family and self._stage_members and vmobject._stage_members:
            for member, model in zip(*make_even(self._stage_members, vmobject._stage_members)):
                member.match_style(model)
        return self

    def generate_rgbas_array(self, color: Colors | None, opacity: Opacities | None) -> Points:
        """The rows of red, green, blue and opacity that a colour and an opacity stand for."""
        scratch = stage.Node()
        scratch.sheen_factor = self.sheen_factor
        stage.paint(scratch, FILL, FILL, stops_of(color or ManimColor(None)), opacity, None, False)
        return scratch._lend_rgbas(FILL)

    def update_rgbas_array(
        self, array_name: str, color: Colors | None = None, opacity: Opacities | None = None
    ) -> Self:
        """Paint one of `fill_rgbas`, `stroke_rgbas` and `background_stroke_rgbas`."""
        stage.paint(self, _LAYERS[array_name], _LAYERS[array_name], stops_of(color), opacity, None, False)
        return self

    def align_rgbas(self, vmobject: Styling) -> Self:
        """Give both mobjects' gradients equally many stops."""
        for name in _LAYERS:
            for mobject, rows in zip((self, vmobject), make_even(getattr(self, name), getattr(vmobject, name))):
                setattr(mobject, name, np.array(rows))
        return self

    def get_color(self) -> ManimColor:
        """The fill's colour, or the stroke's if nothing is filled."""
        return self.get_stroke_color() if self.get_fill_opacity() == 0 else self.get_fill_color()

    def get_fill_rgbas(self) -> Points:
        """The fill's stops, as rows of red, green, blue and opacity."""
        return self.fill_rgbas

    def get_fill_color(self) -> ManimColor:
        """The fill's first colour."""
        return self.get_fill_colors()[0]

    def get_fill_colors(self) -> list[ManimColor]:
        """The fill's colours."""
        return [ManimColor._of(*stop[:3], 1.0) for stop in stage.stops(self, FILL)]

    def get_fill_opacity(self) -> float:
        """The fill's first opacity."""
        return stage.stops(self, FILL)[0][3]

    def get_fill_opacities(self) -> Points:
        """The fill's opacities."""
        return np.array([stop[3] for stop in stage.stops(self, FILL)])

    def get_stroke_rgbas(self, background: bool = False) -> Points:
        """A stroke's stops, as rows of red, green, blue and opacity."""
        return self._lend_rgbas(STROKE + background)

    def get_stroke_color(self, background: bool = False) -> ManimColor:
        """A stroke's first colour."""
        return self.get_stroke_colors(background)[0]

    def get_stroke_colors(self, background: bool = False) -> list[ManimColor]:
        """A stroke's colours."""
        return [ManimColor._of(*stop[:3], 1.0) for stop in stage.stops(self, STROKE + background)]

    def get_stroke_opacity(self, background: bool = False) -> float:
        """A stroke's first opacity."""
        return stage.stops(self, STROKE + background)[0][3]

    def get_stroke_opacities(self, background: bool = False) -> Points:
        """A stroke's opacities."""
        return np.array([stop[3] for stop in stage.stops(self, STROKE + background)])

    def get_stroke_width(self, background: bool = False) -> float:
        """A stroke's width, in hundredths of a unit."""
        return max(0.0, stage.stroke_width(self, background))

    def set_sheen(self, factor: float, direction: PointLike | None = None, family: bool = True) -> Self:
        """Make single colours lighter, or darker, towards a direction."""
        if direction is not None:
            self.set_sheen_direction(direction, family)
        members: list[Any] = self.get_family() if family else [self]
        for member in members:
            member.sheen_factor = factor
            for layer in (FILL, STROKE) if factor else ():
                stage.paint(member, layer, layer, stage.stops(member, layer)[:1], None, None, False)
        return self

    def get_sheen_factor(self) -> float:
        """How much lighter the sheen makes a colour."""
        return self.sheen_factor

    def set_sheen_direction(self, direction: PointLike, family: bool = True) -> Self:
        """Set the direction of gradients and sheen."""
        stage.set_gradient_direction(self, direction, family)
        return self

    def get_sheen_direction(self) -> Point:
        """The direction of gradients and sheen."""
        return stage.gradient_direction(self)

    def rotate_sheen_direction(self, angle: float, axis: PointLike = OUT, family: bool = True) -> Self:
        """Turn the direction of gradients and sheen."""
        stage.rotate_gradients(self, angle, axis, family)
        return self

    def get_gradient_start_and_end_points(self) -> tuple[Point, Point]:
        """Where a gradient has its first and last colours."""
        center = self.get_center()
        reach = (self.get_corner(UR + OUT) - center) * self.get_sheen_direction()
        return center - reach, center + reach

    def set_shade_in_3d(self, value: bool = True, z_index_as_group: bool = False) -> Self:
        """Let a 3D scene's light fall on the family. Depth is real here, so `z_index_as_group` is not needed."""
        stage.set_shaded(self, value, True)
        return self

    def color_using_background_image(self, background_image: object) -> Self:
        """Manim CE can paint a path with a picture that fills the frame. Here only None is accepted."""
        if background_image is not None:
            raise NotImplementedError("a path cannot be painted with a background image: use a gradient of colours")
        return self

    def get_background_image(self) -> None:
        """Always None: see `color_using_background_image`."""

    def match_background_image(self, vmobject: Styling) -> Self:
        """Take another mobject's background image, which is None."""
        return self.color_using_background_image(vmobject.background_image)
