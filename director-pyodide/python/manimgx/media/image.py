"""`ImageMobject`.

The engine holds the pixels. Opacity is the picture's fill, so a fade never makes new ones. Reading `pixel_array`
lends an array, which is read back before each moment of the film for as long as the scene holds on to it.
"""

from __future__ import annotations

import os
import weakref
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._engine import files
from ..assets import locate
from ..color import YELLOW_C, ManimColor, color_to_int_rgb
from ..configuration import config
from ..mobject import Mobject, before_moment

if TYPE_CHECKING:
    from .._engine.stage import Image
    from ..color import ParsableManimColor

Pixels = NDArray[np.uint8]

# Numbered as in PIL.
RESAMPLING_ALGORITHMS = {"nearest": 0, "none": 0, "bilinear": 2, "linear": 2, "bicubic": 3, "cubic": 3}
ENDINGS = (".jpg", ".jpeg", ".png", ".gif", ".webp", ".bmp")
LUMA = (0.299, 0.587, 0.114)

# For each picture whose pixels are on loan: their buffer, and the array over it that the scene was given.
_loans: dict[int, tuple[ImageMobject, memoryview, weakref.ref[Pixels]]] = {}


def _read_back_loans() -> None:
    for picture, *_ in list(_loans.values()):
        picture._read_back()


before_moment.append(_read_back_loans)


class ImageMobject(Mobject):
    """A picture.

    Args:
        filename_or_array: A PNG, JPEG, WebP, GIF or BMP file; a PIL image; or an array of values from 0 to 255,
            shaped (height, width) or with 1 to 4 channels as well. A 16-bit array's values run to 65535.
        scale_to_resolution: How many of the picture's pixels make the frame's height. If false, it is 3 units high.
        invert: Shows the negative.
        image_mode: "RGBA" as it is, "RGB" without transparency, "LA" in grey, or "L" for both.
        resampling_algorithm: One of `RESAMPLING_ALGORITHMS`.
    """

    def __init__(
        self,
        filename_or_array: str | os.PathLike[str] | ArrayLike,
        scale_to_resolution: int = 1080,
        invert: bool = False,
        image_mode: str = "RGBA",
        *,
        resampling_algorithm: int = 3,
        **kwargs: Any,
    ) -> None:
        if image_mode not in ("RGBA", "RGB", "LA", "L"):
            raise ValueError(f"image_mode must be RGBA, RGB, LA or L, not {image_mode!r}.")
        self.scale_to_resolution, self.invert_image, self.image_mode = scale_to_resolution, invert, image_mode
        if isinstance(filename_or_array, str | os.PathLike):
            self.path = locate(filename_or_array, ENDINGS)
            try:
                image = files.decode(self.path.read_bytes())
            except ValueError as error:
                raise ValueError(f"Cannot read the image {self.path}: {error}") from None
        else:
            image = files.image(_as_rgba(filename_or_array))
        if invert or image_mode != "RGBA":
            image = files.image(_converted(files.pixels(image), image_mode, invert))
        self._set_texture(image, RESAMPLING_ALGORITHMS["cubic"])
        self.set_resampling_algorithm(resampling_algorithm).reset_points().set_opacity(1)
        super().__init__(**kwargs)

    def reset_points(self) -> Self:
        """Puts the picture back in the centre, at its first size."""
        columns, rows = files.size(files.picture_of(self))
        height = rows / self.scale_to_resolution * config.frame_height if self.scale_to_resolution else 3
        x, y = height * columns / rows / 2, height / 2
        self._stage_figure = files.frame([(-x, y, 0), (x, y, 0), (-x, -y, 0), (x, -y, 0)])
        return self

    def set_resampling_algorithm(self, resampling_algorithm: int) -> Self:
        """Chooses how pixels blend when enlarged, from `RESAMPLING_ALGORITHMS`."""
        if resampling_algorithm not in RESAMPLING_ALGORITHMS.values():
            raise ValueError(
                f"{resampling_algorithm!r} is not a resampling algorithm. "
                'Use RESAMPLING_ALGORITHMS["nearest"], ["linear"] or ["cubic"].'
            )
        self.resampling_algorithm = int(resampling_algorithm)
        self._show(files.picture_of(self))
        return self

    def get_resampling_algorithm(self) -> int:
        """One of `RESAMPLING_ALGORITHMS`."""
        return self.resampling_algorithm

    def _show(self, image: Image) -> None:
        self._set_texture(image, self.resampling_algorithm)

    def _read_back(self) -> Image:
        if loan := _loans.get(id(self)):
            self._show(files.image(np.asarray(loan[1])))
            if loan[2]() is None:
                del _loans[id(self)]
        return files.picture_of(self)

    @property
    def pixel_array(self) -> Pixels:
        """The pixels, shaped (height, width, 4), before any change of opacity. They may be changed in place."""
        loan = _loans.get(id(self))
        if (pixels := loan[2]() if loan else None) is None:
            # Views of an array over a foreign buffer keep that array alive, so its death ends the loan.
            buffer = loan[1] if loan else files.pixels(files.picture_of(self)).data
            pixels = np.asarray(buffer)
            _loans[id(self)] = (self, buffer, weakref.ref(pixels))
        return pixels

    @pixel_array.setter
    def pixel_array(self, pixels: ArrayLike) -> None:
        _loans.pop(id(self), None)
        self._show(files.image(_as_rgba(pixels)))

    def get_pixel_array(self) -> Pixels:
        """`pixel_array`."""
        return self.pixel_array

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        self._read_back()
        return super().__deepcopy__(memo)

    def set_color(self, color: ParsableManimColor = YELLOW_C, alpha: float | None = None, family: bool = True) -> Self:  # type: ignore[override]
        """Gives every pixel one colour, and one opacity if `alpha` is given."""
        pixels = files.pixels(self._read_back())
        pixels[..., :3] = color_to_int_rgb(color)
        if alpha is not None:
            pixels[..., 3] = int(255 * alpha)
        self.pixel_array, self.color = pixels, ManimColor(color)
        for member in self.submobjects if family else ():
            member.set_color(color)
        return self

    def set_opacity(self, alpha: float, family: bool = False) -> Self:
        """Multiplies each pixel's own opacity by `alpha`, in place of any earlier one."""
        super().set_opacity(alpha, family)
        self._fill_rgbas = np.array([[1, 1, 1, alpha]], dtype=float)
        return self

    @property
    def fill_opacity(self) -> float:
        """What `set_opacity` was given."""
        return float(self._fill_rgbas[0, 3])

    stroke_opacity = fill_opacity

    def fade(self, darkness: float = 0.5, family: bool = True) -> Self:
        """Sets the opacity to ``1 - darkness``."""
        for member in self.submobjects if family else ():
            member.fade(darkness)
        return self.set_opacity(1 - darkness)

    def _blends_natively(self, start: Mobject, target: Mobject) -> bool:
        pictures = [end._read_back() for end in (start, target) if isinstance(end, ImageMobject)]
        return len(pictures) < 2 or files.same_pixels(*pictures)

    def interpolate_color(self, mobject1: Mobject, mobject2: Mobject, alpha: float) -> None:
        """Fades from one picture's pixels to another's."""
        if not (isinstance(mobject1, ImageMobject) and isinstance(mobject2, ImageMobject)):
            super().interpolate_color(mobject1, mobject2, alpha)
            return
        self.set_opacity((1 - alpha) * mobject1.fill_opacity + alpha * mobject2.fill_opacity)
        if alpha <= 0 or alpha >= 1 or self._blends_natively(mobject1, mobject2):
            self._show((mobject2 if alpha >= 1 else mobject1)._read_back())
            return
        ends = [files.pixels(end._read_back()) for end in (mobject1, mobject2)]
        rows, columns, _ = np.maximum(ends[0].shape, ends[1].shape)
        first, second = (_enlarged(end, rows, columns).astype(np.uint16) for end in ends)
        weight = round(256 * alpha)
        self.pixel_array = ((first * (256 - weight) + second * weight + 128) >> 8).astype(np.uint8)

    def get_style(self) -> dict[str, Any]:
        """The colour last set, and the opacity."""
        return {"fill_color": self.color.to_hex(), "fill_opacity": self.fill_opacity}


def _as_rgba(source: Any) -> Pixels:
    if hasattr(source, "getbands") and not source.mode.startswith("I;16"):
        source = source.convert("RGBA")
    values = np.asarray(source)
    values = values[..., None] if values.ndim == 2 else values
    if values.ndim != 3 or not 1 <= values.shape[2] <= 4 or values.dtype.kind not in "buif":
        raise ValueError(
            f"An image's array holds numbers, shaped (height, width) or with 1 to 4 channels as well, "
            f"but this one holds {values.dtype}, shaped {values.shape}."
        )
    files.check_size(values.shape[1], values.shape[0])
    if values.dtype != np.uint8:
        scale = {"b1": 255, "u2": 1 / 257}.get(values.dtype.str[1:], 1)
        values = np.clip(np.rint(np.nan_to_num(values * scale)), 0, 255)
    channels = values.shape[2]
    if channels == 4:
        return np.ascontiguousarray(values, dtype=np.uint8)
    pixels = np.empty((*values.shape[:2], 4), dtype=np.uint8)
    for channel in range(3):
        pixels[..., channel] = values[..., channel if channels == 3 else 0]
    pixels[..., 3] = values[..., 1] if channels == 2 else 255
    return pixels


def _converted(pixels: Pixels, mode: str, invert: bool) -> Pixels:
    if mode.startswith("L"):
        pixels[..., :3] = np.rint(pixels[..., :3] @ LUMA)[..., None]
    if not mode.endswith("A"):
        pixels[..., 3] = 255
    if invert:
        pixels[..., :3] ^= 255
    return pixels


def _enlarged(pixels: Pixels, rows: int, columns: int) -> Pixels:
    if pixels.shape[:2] == (rows, columns):
        return pixels
    taller = pixels.take(np.arange(rows) * pixels.shape[0] // rows, axis=0)
    enlarged: Pixels = taller.take(np.arange(columns) * pixels.shape[1] // columns, axis=1)
    return enlarged
