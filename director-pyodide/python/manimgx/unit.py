"""Units to multiply by: `50 * Pixels`, `90 * Degrees`, `10 * Percent(X_AXIS)`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .configuration import config
from .constants import DEGREES

if TYPE_CHECKING:
    from .typing import PointLike

Degrees = DEGREES
Munits = 1


class _Pixels:
    def __mul__(self, count: float) -> float:
        return count * config.frame_width / config.pixel_width

    __rmul__ = __mul__


Pixels = _Pixels()


class Percent:
    """A hundredth of the frame along `X_AXIS` or `Y_AXIS`."""

    def __init__(self, axis: PointLike) -> None:
        if axis[2]:
            raise NotImplementedError("the frame has no length along z")
        self.length = config.frame_width if axis[0] else config.frame_height

    def __mul__(self, count: float) -> float:
        return count / 100 * self.length

    __rmul__ = __mul__
