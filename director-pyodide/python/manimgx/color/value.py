"""A colour as a value: how it is parsed, converted and combined."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Self, TypeAlias, TypeVar, Union, overload

import numpy as np

from manimgx._engine import stage

Channels: TypeAlias = "Sequence[float] | np.ndarray[Any, Any]"
Floats: TypeAlias = "np.ndarray[Any, np.dtype[np.float64]]"
Integers: TypeAlias = "np.ndarray[Any, np.dtype[np.int64]]"
Rgba: TypeAlias = tuple[float, float, float, float]
ColorT = TypeVar("ColorT", bound="ManimColor")

_NUMBERS = (int, float, np.number)
_HEX_DIGITS = frozenset("0123456789abcdefABCDEF")

NAMED: dict[str, ManimColor] = {}
"""The colours that a string may name, in capitals. `constants` fills it."""


def _from_text(text: str, alpha: float) -> Rgba:
    if not text.startswith(("#", "0x")):
        if (named := NAMED.get(text.upper())) is None:
            from difflib import get_close_matches

            hint = "".join(f" Did you mean {name!r}?" for name in get_close_matches(text.upper(), NAMED, 1))
            raise ValueError(f"Color {text!r} not found: give a name such as 'red' or a code such as '#FC6255'.{hint}")
        return (*named._rgba[:3], alpha)
    digits = text[1:] if text[0] == "#" else text[2:]
    if len(digits) not in (3, 4, 6, 8) or not _HEX_DIGITS.issuperset(digits):
        raise ValueError(f"{text!r} is no colour code: it needs 3, 4, 6 or 8 hexadecimal digits")
    parts = bytes.fromhex(digits if len(digits) > 4 else "".join(digit * 2 for digit in digits))
    return (parts[0] / 255, parts[1] / 255, parts[2] / 255, parts[3] / 255 if len(parts) == 4 else alpha)


def _from_channels(channels: Channels, alpha: float) -> Rgba:
    values = channels.tolist() if isinstance(channels, np.ndarray) else channels
    if len(values) not in (3, 4) or not all(isinstance(value, _NUMBERS) for value in values):
        raise ValueError(f"A colour has 3 or 4 numbers as its channels, not {channels!r}")
    whole = [isinstance(value, (int, np.integer)) for value in values]
    unit = 255 if all(whole) or (any(whole) and max(values) > 1) else 1
    red, green, blue, *rest = (float(value) / unit for value in values)
    return (red, green, blue, rest[0] if rest else alpha)


def _to_byte(channel: float) -> int:
    return int(min(max(channel, 0.0), 1.0) * 255 + 1e-9)


class ManimColor:
    """An sRGB colour with an opacity.

    `value` is a name (`"red"`), a code (`"#FC6255"`, `"#F00"`, `"#FC625580"`), an integer (`0xFC6255`), or three
    or four channels: floats from 0 to 1, or integers from 0 to 255. `alpha` is the opacity where `value` has none.
    """

    __slots__ = ("_rgba",)
    _rgba: Rgba

    def __init__(self, value: ParsableManimColor | None, alpha: float = 1.0) -> None:
        alpha = float(alpha)
        if isinstance(value, str):
            self._rgba = _from_text(value, alpha)
        elif isinstance(value, ManimColor):
            self._rgba = value._rgba if alpha == 1.0 else (*value._rgba[:3], alpha)
        elif value is None:
            self._rgba = (0.0, 0.0, 0.0, alpha)
        elif isinstance(value, (int, np.integer)):
            code = int(value)
            self._rgba = ((code >> 16 & 255) / 255, (code >> 8 & 255) / 255, (code & 255) / 255, alpha)
        elif isinstance(value, (tuple, list, np.ndarray)):
            self._rgba = _from_channels(value, alpha)
        else:
            raise TypeError(f"{value!r} is no colour: give a name, a code such as '#FC6255', or 3 or 4 channels")

    @classmethod
    def _of(cls, red: float, green: float, blue: float, alpha: float) -> Self:
        color = object.__new__(cls)
        color._rgba = (red, green, blue, alpha)
        return color

    @property
    def _coordinates(self) -> Rgba:
        """The colour in its own space, where indexing and arithmetic work."""
        return self._rgba

    @classmethod
    def _at(cls, first: float, second: float, third: float, alpha: float) -> Self:
        return cls._of(first, second, third, alpha)

    @overload
    @classmethod
    def parse(cls, color: ParsableManimColor | None, alpha: float = ...) -> Self: ...  # type: ignore[overload-overlap]
    @overload
    @classmethod
    def parse(cls, color: Sequence[ManimColor | str], alpha: float = ...) -> list[Self]: ...
    @classmethod
    def parse(cls, color: Any, alpha: float = 1.0) -> Self | list[Self]:
        """Make a colour of a value, or a list of colours of a list of values."""
        if type(color) is cls and alpha == 1.0:
            return color
        if isinstance(color, (list, tuple)) and not (len(color) in (3, 4) and isinstance(color[0], _NUMBERS)):
            return [cls.parse(each, alpha) for each in color]
        return cls._of(*ManimColor(color, alpha)._rgba)

    @classmethod
    def from_rgb(cls, rgb: Channels, alpha: float = 1.0) -> Self:
        """Make a colour of three floats from 0 to 1, or three integers from 0 to 255."""
        return cls._of(*_from_channels(rgb, alpha))

    @classmethod
    def from_rgba(cls, rgba: Channels) -> Self:
        """Make a colour of four floats from 0 to 1, or four integers from 0 to 255."""
        return cls.from_rgb(rgba)

    @classmethod
    def from_hex(cls, hex_str: str, alpha: float = 1.0) -> Self:
        """Make a colour of a code such as `"#FC6255"`."""
        return cls._of(*_from_text(hex_str, alpha))

    @classmethod
    def from_hsv(cls, hsv: Channels, alpha: float = 1.0) -> Self:
        """Make a colour of hue, saturation and value, each from 0 to 1."""
        from colorsys import hsv_to_rgb

        return cls._of(*hsv_to_rgb(*map(float, hsv)), alpha)

    @classmethod
    def from_hsl(cls, hsl: Channels, alpha: float = 1.0) -> Self:
        """Make a colour of hue, saturation and lightness, each from 0 to 1."""
        from colorsys import hls_to_rgb

        hue, saturation, lightness = map(float, hsl)
        return cls._of(*hls_to_rgb(hue, lightness, saturation), alpha)

    @staticmethod
    def gradient(colors: Sequence[ParsableManimColor], length: int) -> list[ManimColor]:
        """`length` colours at even steps through `colors`, mixed in OKLab."""
        stops = [ManimColor.parse(color) for color in colors]
        if not stops and length:
            raise ValueError("A gradient needs at least one colour")
        if len(stops) == 1 or length == 1:
            return stops[-1:] * length
        places = (step * (len(stops) - 1) / (length - 1) for step in range(length))
        spans = ((min(int(place), len(stops) - 2), place) for place in places)
        return [stops[index].interpolate(stops[index + 1], place - index) for index, place in spans]

    def to_integer(self) -> int:
        """The colour as `0xRRGGBB`."""
        return int.from_bytes(bytes(map(_to_byte, self._rgba[:3])))

    def to_rgb(self) -> Floats:
        """Red, green and blue, from 0 to 1."""
        return np.array(self._rgba[:3])

    def to_int_rgb(self) -> Integers:
        """Red, green and blue, from 0 to 255."""
        return self.to_int_rgba()[:3]

    def to_rgba(self) -> Floats:
        """Red, green, blue and opacity, from 0 to 1."""
        return np.array(self._rgba)

    def to_int_rgba(self) -> Integers:
        """Red, green, blue and opacity, from 0 to 255."""
        return np.array([_to_byte(channel) for channel in self._rgba])

    def to_rgba_with_alpha(self, alpha: float) -> Floats:
        """Like `to_rgba`, with another opacity."""
        return self.opacity(alpha).to_rgba()

    def to_int_rgba_with_alpha(self, alpha: float) -> Integers:
        """Like `to_int_rgba`, with another opacity from 0 to 1."""
        return self.opacity(alpha).to_int_rgba()

    def to_hex(self, with_alpha: bool = False) -> str:
        """The colour as `"#RRGGBB"` or `"#RRGGBBAA"`."""
        return "#" + bytes(map(_to_byte, self._rgba[: 4 if with_alpha else 3])).hex().upper()

    def to_hsv(self) -> Floats:
        """Hue, saturation and value, from 0 to 1."""
        from colorsys import rgb_to_hsv

        return np.array(rgb_to_hsv(*self._rgba[:3]))

    def to_hsl(self) -> Floats:
        """Hue, saturation and lightness, from 0 to 1."""
        from colorsys import rgb_to_hls

        hue, lightness, saturation = rgb_to_hls(*self._rgba[:3])
        return np.array((hue, saturation, lightness))

    def into(self, class_type: type[ColorT]) -> ColorT:
        """The same colour in another space, such as `HSV`."""
        return class_type._of(*self._rgba)

    def invert(self, with_alpha: bool = False) -> Self:
        """The colour with each channel turned round, and its opacity too if asked."""
        first, second, third, alpha = self._coordinates
        return self._at(1 - first, 1 - second, 1 - third, 1 - alpha if with_alpha else alpha)

    def interpolate(self, other: ManimColor, alpha: float) -> Self:
        """The colour a share `alpha` of the way to `other`, in OKLab."""
        return self._of(*stage.mix_colors(self._rgba, other._rgba, alpha))

    def darker(self, blend: float = 0.2) -> Self:
        """The colour with a share `blend` of black in each channel."""
        return self._toward(0.0, blend)

    def lighter(self, blend: float = 0.2) -> Self:
        """The colour with a share `blend` of white in each channel."""
        return self._toward(1.0, blend)

    def _toward(self, level: float, blend: float) -> Self:
        red, green, blue = (channel + (level - channel) * blend for channel in self._rgba[:3])
        return self._of(red, green, blue, self._rgba[3])

    def contrasting(self, threshold: float = 0.5, light: Self | None = None, dark: Self | None = None) -> Self:
        """`light` (white) if this colour's luminance is under `threshold`, else `dark` (black)."""
        red, green, blue, _ = self._rgba
        if 0.30 * red + 0.59 * green + 0.11 * blue < threshold:
            return self._of(1.0, 1.0, 1.0, 1.0) if light is None else light
        return self._of(0.0, 0.0, 0.0, 1.0) if dark is None else dark

    def opacity(self, opacity: float) -> Self:
        """The colour with another opacity."""
        return self._at(*self._coordinates[:3], float(opacity))

    def _combine(self, other: ManimColor | float, operation: Callable[[float, float], float]) -> Self:
        operands = other._coordinates if isinstance(other, ManimColor) else (float(other),) * 4
        return self._at(*map(operation, self._coordinates, operands))

    def _combine_bits(self, other: ManimColor, operation: Callable[[int, int], int]) -> Self:
        return self._of(*ManimColor(operation(self.to_integer(), other.to_integer()))._rgba)

    def __add__(self, other: ManimColor | float) -> Self:
        return self._combine(other, operator.add)

    def __sub__(self, other: ManimColor | float) -> Self:
        return self._combine(other, operator.sub)

    def __rsub__(self, other: float) -> Self:
        return self._combine(other, lambda own, given: given - own)

    def __mul__(self, other: ManimColor | float) -> Self:
        return self._combine(other, operator.mul)

    __radd__ = __add__
    __rmul__ = __mul__

    def __truediv__(self, other: ManimColor | float) -> Self:
        return self._combine(other, operator.truediv)

    def __floordiv__(self, other: ManimColor | float) -> Self:
        return self._combine(other, operator.floordiv)

    def __mod__(self, other: ManimColor | float) -> Self:
        return self._combine(other, operator.mod)

    def __pow__(self, other: ManimColor | float) -> Self:
        return self._combine(other, operator.pow)

    def __invert__(self) -> Self:
        return self.invert()

    def __and__(self, other: ManimColor) -> Self:
        return self._combine_bits(other, operator.and_)

    def __or__(self, other: ManimColor) -> Self:
        return self._combine_bits(other, operator.or_)

    def __xor__(self, other: ManimColor) -> Self:
        return self._combine_bits(other, operator.xor)

    def __int__(self) -> int:
        return self.to_integer()

    def __getitem__(self, index: int) -> float:
        return self._coordinates[index]

    def __iter__(self) -> Iterator[float]:
        return iter(self._coordinates)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ManimColor):
            return NotImplemented
        return all(abs(own - given) <= 1e-5 for own, given in zip(self._rgba, other._rgba, strict=True))

    def __hash__(self) -> int:
        return hash(self.to_hex(with_alpha=True))

    def __deepcopy__(self, memo: object) -> Self:
        return self._at(*self._coordinates)

    def __repr__(self) -> str:
        return f"{type(self).__name__}('{self.to_hex()}')"

    def __str__(self) -> str:
        return self.to_hex()


RGBA = ManimColor

ParsableManimColor: TypeAlias = Union[
    ManimColor, int, str, tuple[float, float, float], tuple[float, float, float, float], "np.ndarray[Any, Any]"
]
"""Anything that `ManimColor` makes one colour of."""
