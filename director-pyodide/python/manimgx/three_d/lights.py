"""Lights and materials. Once a scene holds a light, its lights replace Manim's shading."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, ClassVar, Self, TypeVar

import numpy as np

from manimgx._engine import space, stage
from manimgx.color import WHITE
from manimgx.constants import DEGREES, IN, ORIGIN
from manimgx.mobject import Mobject, VMobject

if TYPE_CHECKING:
    from manimgx.color import ParsableManimColor
    from manimgx.typing import PointLike

AnyMobject = TypeVar("AnyMobject", bound=Mobject)

_POINTER = 1e-3
"""How long the unseen stick is that shows a light's direction."""


class Light(VMobject):
    """An unseen mobject that shines while it is in a `ThreeDScene`.

    It is moved, turned, coloured and faded as any other is. For that its place and direction are kept as two points,
    its colour as its fill, and its intensity as its stroke's width.
    """

    any_made: ClassVar[bool] = False
    _kind: ClassVar[str]
    reach = math.inf
    angles = (0.0, 0.0)
    shadows = False

    def __init__(self, color: ParsableManimColor, intensity: float, position: PointLike, direction: PointLike) -> None:
        super().__init__(color=color, fill_opacity=1)
        Light.any_made = True
        stage.set_points(self, [ORIGIN, ORIGIN])
        self.shift(position).set_direction(direction).set_intensity(intensity)

    def get_intensity(self) -> float:
        """How bright it is. At 1, a matt surface that faces white light shows its own colour."""
        return self.stroke_width

    def set_intensity(self, intensity: float) -> Self:
        """Set how bright it is."""
        if not 0 <= intensity < math.inf:
            raise ValueError(f"a light's intensity is a number from 0 up, not {intensity}")
        return self.set_stroke(width=intensity)

    def set_direction(self, direction: PointLike) -> Self:
        """Set the way that it shines."""
        if not (length := np.linalg.norm(direction)) > 0:
            raise ValueError(f"{direction} is no direction for a light")
        place = stage.point(self, 0)
        stage.set_points(self, [place, place + np.asarray(direction) * (_POINTER / length)])
        return self

    def _describe(self) -> space._Light:
        (*color, opacity), place = stage.stops(self, 0)[0], stage.point(self, 0)
        direction = stage.point(self, -1) - place
        return self._kind, color, self.stroke_width * opacity, place, direction, self.reach, self.angles, self.shadows


class AmbientLight(Light):
    """Light that falls evenly from all sides."""

    _kind = "ambient"

    def __init__(self, color: ParsableManimColor = WHITE, intensity: float = 0.2) -> None:
        super().__init__(color, intensity, ORIGIN, IN)


class SunLight(Light):
    """Parallel light that travels in `direction`. The scene's first sun with `shadows` casts them."""

    _kind = "sun"

    def __init__(
        self,
        direction: PointLike = (0.7, 0.9, -1.0),
        color: ParsableManimColor = WHITE,
        intensity: float = 1,
        shadows: bool = False,
    ) -> None:
        super().__init__(color, intensity, ORIGIN, direction)
        self.shadows = bool(shadows)


class PointLight(Light):
    """Light from a point, which is half as bright `reach` away."""

    _kind = "point"

    def __init__(
        self,
        position: PointLike = (0, 0, 4),
        color: ParsableManimColor = WHITE,
        intensity: float = 1,
        reach: float = math.inf,
    ) -> None:
        if not reach > 0:
            raise ValueError(f"a light's reach must be above 0, not {reach}")
        super().__init__(color, intensity, position, IN)
        self.reach = reach


class SpotLight(PointLight):
    """A point light that shines within `angle` of `direction`. It fades out over the share `softness` of that angle."""

    _kind = "spot"

    def __init__(
        self,
        position: PointLike = (0, 0, 4),
        direction: PointLike = IN,
        color: ParsableManimColor = WHITE,
        intensity: float = 1,
        reach: float = math.inf,
        angle: float = 30 * DEGREES,
        softness: float = 0.2,
    ) -> None:
        if not (0 < angle <= math.pi and 0 <= softness <= 1):
            raise ValueError("a spot's angle is in radians, above 0 and up to PI, and its softness from 0 to 1")
        super().__init__(position, color, intensity, reach)
        self.set_direction(direction)
        self.angles = (angle * (1 - softness), angle)


def set_material(
    mobject: AnyMobject, metallic: float = 0, roughness: float = 0.6, glow: float = 0, toon: int = 0
) -> AnyMobject:
    """Say how a mobject and its members take light, and return it.

    `metallic` and `roughness` are as in glTF. `glow` is the share of its colour that it shows unlit. With `toon` above
    0, light falls in that many flat tones.
    """
    if not all(0 <= share <= 1 for share in (metallic, roughness, glow)) or toon not in range(256):
        raise ValueError("metallic, roughness and glow go from 0 to 1, and toon is a whole number from 0 to 255")
    space.set_material(stage.family(mobject), metallic, roughness, glow, int(toon))
    return mobject
