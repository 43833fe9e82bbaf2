"""Curly braces, and their labels."""

from __future__ import annotations

import math
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Self, Unpack

import numpy as np

from manimgx._engine import stage
from manimgx.color import BLACK
from manimgx.constants import DEFAULT_FONT_SIZE, DEFAULT_MOBJECT_TO_MOBJECT_BUFFER, DOWN, ORIGIN, RIGHT, UP
from manimgx.maths.vectors import Xyz, normalize, xyz
from manimgx.mobject import Group, Mobject, VMobject

from . import figures
from .arcs import Arc
from .lines import Line

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from manimgx.animation import Animation, AnimationGroup
    from manimgx.typing import Colors, Opacities, Point, PointLike, VMobjectOptions

    from .options import BraceOptions

# How far below the brace's ends lie the two edges of its bar, the notch behind its tip, and the tip.
_BAR_NEAR, _BAR_FAR, _NOTCH, _TIP = 0.1066, 0.1664, 0.23, 0.273
_CURL = 0.2264
"""The width of each of the four curls at a sharpness of 1."""


def _outline(width: float, sharpness: float, bar_curves: int) -> tuple[list[Xyz], int]:
    """A brace that hangs from the x axis and points down, and the index of its tip. It starts at its left end."""
    half = width / 2
    curl = min(half / 2, _CURL / sharpness) if sharpness > 0 else half / 2

    def curve(origin: float, *controls: tuple[float, float]) -> list[Xyz]:
        return [(origin + curls * curl, -depth, 0.0) for curls, depth in controls]

    def bar(depth: float) -> list[Xyz]:
        places = (curl + (half - 2 * curl) * index / bar_curves for index in range(bar_curves + 1))
        return [point for ends in pairwise((x, -depth, 0.0) for x in places) for point in figures.straight(*ends)]

    # Each edge of the right half, from the middle outward.
    far = [
        *curve(0, (0, _TIP), (0.02, _TIP), (0.04, _TIP), (0.05, _TIP - 0.004)),
        *curve(0, (0.05, _TIP - 0.004), (0.2, 0.215), (0.5, _BAR_FAR), (1, _BAR_FAR)),
        *bar(_BAR_FAR),
        *curve(half, (-1, _BAR_FAR), (-0.55, _BAR_FAR), (-0.18, 0.1), (0, 0.02)),
        *curve(half, (0, 0.02), (0, 0.004), (0, 0), (-0.05, 0)),
    ]
    near = [
        *curve(0, (0, _NOTCH), (0.2, 0.165), (0.55, _BAR_NEAR), (1, _BAR_NEAR)),
        *bar(_BAR_NEAR),
        *curve(half, (-1, _BAR_NEAR), (-0.5, _BAR_NEAR), (-0.22, 0.055), (-0.1, 0.003)),
        *curve(half, (-0.1, 0.003), (-0.09, 0), (-0.07, 0), (-0.05, 0)),
    ]
    left_far, left_near = ([(-x, y, z) for x, y, z in edge] for edge in (far, near))
    return left_far[::-1] + far + near[::-1] + left_near, len(far)


class Brace(VMobject):
    """A brace along the side of a mobject that faces `direction`. A greater `sharpness` makes its curls tighter."""

    _bar_curves = 1

    def __init__(  # type: ignore[misc]
        self,
        mobject: Mobject,
        direction: PointLike = DOWN,
        buff: float = 0.2,
        sharpness: float = 2,
        stroke_width: float = 0,
        fill_opacity: Opacities = 1.0,
        background_stroke_width: float = 0,
        background_stroke_color: Colors | None = BLACK,
        **kwargs: Unpack[VMobjectOptions],
    ) -> None:
        super().__init__(
            stroke_width=stroke_width,
            fill_opacity=fill_opacity,
            background_stroke_width=background_stroke_width,
            background_stroke_color=background_stroke_color,
            **kwargs,
        )
        self.buff = buff
        angle = math.atan2(direction[0], -direction[1]) if direction[0] or direction[1] else math.pi
        along, outward = np.array([(math.cos(angle), math.sin(angle), 0), (math.sin(angle), -math.cos(angle), 0)])
        points = mobject.get_points_defining_boundary()
        spread = points @ along if len(points) else np.zeros(1)
        low, high, reach = spread.min(), spread.max(), (points @ outward).max() if len(points) else 0
        outline, self._tip_point_index = _outline(float(high - low), sharpness, self._bar_curves)
        x, y, _ = along * (low + high) / 2 + outward * (reach + buff)
        self._stage_figure = figures.turned(stage.Figure.path(outline), 1.0, angle, x, y)
        if z := mobject.get_center()[2]:
            self.shift((0.0, 0.0, z))

    def put_at_tip(self, mob: Mobject, use_next_to: bool = True, **kwargs: Any) -> Self:
        """Move a mobject to where the brace points. `kwargs` are those of `next_to`."""
        if use_next_to:
            mob.next_to(self.get_tip(), np.round(self.get_direction()), **kwargs)
        else:
            gap = mob.width / 2 + kwargs.get("buff", DEFAULT_MOBJECT_TO_MOBJECT_BUFFER)
            mob.move_to(self.get_tip() + self.get_direction() * gap)
        return self

    def get_text(self, *text: str, **kwargs: Any) -> VMobject:
        """A `Tex` where the brace points. `kwargs` are those of `put_at_tip`."""
        from manimgx.formula import Tex

        self.put_at_tip(label := Tex(*text), **kwargs)
        return label

    def get_tex(self, *tex: str, **kwargs: Any) -> VMobject:
        """A `MathTex` where the brace points. `kwargs` are those of `put_at_tip`."""
        from manimgx.formula import MathTex

        self.put_at_tip(label := MathTex(*tex), **kwargs)
        return label

    def get_tip(self) -> Point:
        """The point of the brace."""
        return stage.point(self, self._tip_point_index)

    def get_direction(self) -> Point:  # type: ignore[override]
        """The direction from the brace's centre to its point."""
        return normalize(self.get_tip() - self.get_center())


class BraceBetweenPoints(Brace):
    """A brace from one point to another, by default on the right of the way between them."""

    def __init__(
        self, point_1: PointLike, point_2: PointLike, direction: PointLike = ORIGIN, **kwargs: Unpack[BraceOptions]
    ) -> None:
        if not any(xyz(direction)):
            direction = (point_2[1] - point_1[1], point_1[0] - point_2[0], 0)
        super().__init__(Line(point_1, point_2), direction=direction, **kwargs)


class ArcBrace(Brace):
    """A brace bent along an arc: outside it if `direction` is RIGHT, inside if LEFT."""

    def __init__(self, arc: Arc | None = None, direction: PointLike = RIGHT, **kwargs: Unpack[BraceOptions]) -> None:
        if arc is None:
            arc = Arc(start_angle=-1, angle=2)
        self._bar_curves = max(1, math.ceil(abs(arc.angle) / math.pi))
        # The exponential bends an upright brace round the origin, and enlarges it by the radius.
        scale = max(arc.radius, 1)
        super().__init__(
            Line(UP * arc.start_angle * scale, UP * (arc.start_angle + arc.angle) * scale),
            direction=direction,
            **kwargs,
        )
        self.apply_complex_function(lambda z: max(arc.radius, 0.3) * np.exp(z / scale))
        self.shift(arc.get_arc_center())


class BraceLabel(VMobject):
    """A `brace` beside a mobject, with a `label` that `label_constructor` (by default `MathTex`) makes of `text`."""

    def __init__(
        self,
        obj: Mobject,
        text: str | Sequence[str],
        brace_direction: PointLike = DOWN,
        label_constructor: Callable[..., VMobject] | None = None,
        font_size: float = DEFAULT_FONT_SIZE,
        buff: float = 0.2,
        brace_config: dict[str, Any] | None = None,
        **kwargs: Unpack[VMobjectOptions],
    ) -> None:
        super().__init__(**kwargs)
        if label_constructor is None:
            from manimgx.formula import MathTex

            label_constructor = MathTex
        self.label_constructor, self.brace_direction = label_constructor, brace_direction
        options: dict[str, Any] = {"direction": brace_direction, "buff": buff, **(brace_config or {})}
        self.brace = Brace(obj, **options)
        parts = text if isinstance(text, (tuple, list)) else [str(text)]
        self.label = label_constructor(*parts, font_size=font_size, **kwargs)
        self.brace.put_at_tip(self.label)
        self.add(self.brace, self.label)

    def creation_anim(
        self, label_anim: Callable[..., Animation] | None = None, brace_anim: Callable[..., Animation] | None = None
    ) -> AnimationGroup:
        """An animation that brings in the brace (by default `GrowFromCenter`) and the label (`FadeIn`)."""
        from manimgx.animation import AnimationGroup, FadeIn, GrowFromCenter

        return AnimationGroup((brace_anim or GrowFromCenter)(self.brace), (label_anim or FadeIn)(self.label))

    def shift_brace(self, obj: Mobject | list[Mobject], **kwargs: Any) -> Self:
        """Brace another mobject. `kwargs` are those of `Brace`."""
        target = Group(*obj) if isinstance(obj, list) else obj
        self.submobjects[0] = self.brace = Brace(target, direction=self.brace_direction, **kwargs)
        self.brace.put_at_tip(self.label)
        return self

    def change_label(self, *text: str, **kwargs: Any) -> Self:
        """Make a new label. `kwargs` are those of `label_constructor`."""
        self.submobjects[1] = self.label = self.label_constructor(*text, **kwargs)
        self.brace.put_at_tip(self.label)
        return self

    def change_brace_label(self, obj: Mobject, *text: str, **kwargs: Any) -> Self:
        """Brace another mobject, with a new label."""
        return self.shift_brace(obj).change_label(*text, **kwargs)


class BraceText(BraceLabel):
    """A `BraceLabel` whose label is by default a `Text`."""

    def __init__(
        self, obj: Mobject, text: str, label_constructor: Callable[..., VMobject] | None = None, **kwargs: Any
    ) -> None:
        from manimgx.text import Text

        super().__init__(obj, text, label_constructor=label_constructor or Text, **kwargs)
