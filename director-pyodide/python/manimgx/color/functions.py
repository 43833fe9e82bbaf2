"""Converting, mixing and picking colours."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import numpy as np

from .constants import ALL_COLORS
from .value import Channels, Floats, Integers, ManimColor, ParsableManimColor


def color_to_rgb(color: ParsableManimColor) -> Floats:
    """A colour's red, green and blue, from 0 to 1."""
    return ManimColor(color).to_rgb()


def color_to_rgba(color: ParsableManimColor, alpha: float = 1.0) -> Floats:
    """A colour's red, green and blue, then `alpha`, from 0 to 1."""
    return ManimColor(color).to_rgba_with_alpha(alpha)


def color_to_int_rgb(color: ParsableManimColor) -> Integers:
    """A colour's red, green and blue, from 0 to 255."""
    return ManimColor(color).to_int_rgb()


def color_to_int_rgba(color: ParsableManimColor, alpha: float = 1.0) -> Integers:
    """A colour's red, green and blue, then `alpha`, from 0 to 255."""
    return ManimColor(color).to_int_rgba_with_alpha(alpha)


def rgb_to_color(rgb: Channels) -> ManimColor:
    """The colour of three channels."""
    return ManimColor.from_rgb(rgb)


def rgba_to_color(rgba: Channels) -> ManimColor:
    """The colour of four channels."""
    return ManimColor.from_rgba(rgba)


def rgb_to_hex(rgb: Channels) -> str:
    """The code of three channels."""
    return ManimColor.from_rgb(rgb).to_hex()


def hex_to_rgb(hex_code: str) -> Floats:
    """The channels of a code, from 0 to 1."""
    return ManimColor(hex_code).to_rgb()


def invert_color(color: ParsableManimColor) -> ManimColor:
    """The colour with each channel turned round."""
    return _as_color(color).invert()


def interpolate_color(color1: ParsableManimColor, color2: ParsableManimColor, alpha: float) -> ManimColor:
    """The colour a share `alpha` of the way from `color1` to `color2`, in OKLab."""
    return _as_color(color1).interpolate(_as_color(color2), alpha)


def color_gradient(reference_colors: Iterable[ParsableManimColor], length_of_output: int) -> list[ManimColor]:
    """`length_of_output` colours at even steps through `reference_colors`, mixed in OKLab."""
    return ManimColor.gradient(list(reference_colors), length_of_output)


def average_color(*colors: ParsableManimColor) -> ManimColor:
    """The opaque colour that is the mean of `colors` in OKLab."""
    if not colors:
        raise ValueError("average_color needs at least one colour")
    mean = ManimColor(None)
    for count, color in enumerate(colors, 1):
        mean = mean.interpolate(ManimColor(color).opacity(1), 1 / count)
    return mean


def _as_color(color: ParsableManimColor) -> ManimColor:
    return color if isinstance(color, ManimColor) else ManimColor(color)


class RandomColorGenerator:
    """Draws from `sample_colors`, or from Manim's own. With a `seed`, the same ones on each run."""

    def __init__(self, seed: int | None = None, sample_colors: Sequence[ManimColor] | None = None) -> None:
        import random

        self.choice = random.choice if seed is None else random.Random(seed).choice
        self.colors = ALL_COLORS if sample_colors is None else sample_colors

    def next(self) -> ManimColor:
        """Draw a colour."""
        return ManimColor(self.choice(self.colors))


def random_color() -> ManimColor:
    """One of Manim's colours, drawn with the `random` module."""
    return RandomColorGenerator().next()


def random_bright_color() -> ManimColor:
    """One of Manim's colours, taken half way to white."""
    return random_color().lighter(0.5)


def get_shaded_rgb(rgb: Floats, point: Floats, unit_normal_vect: Floats, light_source: Floats) -> Floats:
    """`rgb`, lighter where a surface at `point` faces the light and darker where it faces away."""
    to_light = np.subtract(light_source, point)
    facing = float(np.dot(unit_normal_vect, to_light) / (np.linalg.norm(to_light) or 1.0))
    return rgb + facing**3 * (0.5 if facing > 0 else 0.25)
