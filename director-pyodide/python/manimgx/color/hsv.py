"""Colours held as hue, saturation and value."""

from __future__ import annotations

from typing import Self

from .value import Channels, ManimColor, Rgba


def _coordinate(index: int, doc: str) -> property:
    def read(color: HSV) -> float:
        return color._hsva[index]

    def write(color: HSV, value: float) -> None:
        coordinates = list(color._hsva)
        coordinates[index] = value
        HSV.__init__(color, coordinates)

    return property(read, write, doc=doc)


class HSV(ManimColor):
    """A colour given by hue, saturation and value, each from 0 to 1. Arithmetic and mixing work on those."""

    __slots__ = ("_hsva",)
    _hsva: Rgba

    def __init__(self, hsv: Channels, alpha: float = 1.0) -> None:
        if len(hsv) not in (3, 4):
            raise ValueError(f"An HSV colour has 3 or 4 channels, not {hsv!r}")
        hue, saturation, value, *rest = map(float, hsv)
        self._hsva = (hue, saturation, value, rest[0] if rest else float(alpha))
        self._rgba = ManimColor.from_hsv(self._hsva[:3], self._hsva[3])._rgba

    @classmethod
    def _of(cls, red: float, green: float, blue: float, alpha: float) -> Self:
        return cls(ManimColor._of(red, green, blue, alpha).to_hsv(), alpha)

    @property
    def _coordinates(self) -> Rgba:
        return self._hsva

    @classmethod
    def _at(cls, first: float, second: float, third: float, alpha: float) -> Self:
        return cls((first, second, third), alpha)

    def interpolate(self, other: ManimColor, alpha: float) -> Self:
        """The colour a share `alpha` of the way to `other`, through the hues between them."""
        return self * (1 - alpha) + (other if isinstance(other, HSV) else other.into(HSV)) * alpha

    hue = h = _coordinate(0, "The place on the colour wheel.")
    saturation = s = _coordinate(1, "How far the colour is from grey.")
    value = v = _coordinate(2, "How far the colour is from black.")
