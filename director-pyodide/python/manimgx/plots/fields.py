"""Vector fields, and the arrows that show one."""

from __future__ import annotations

import math
from itertools import product
from typing import TYPE_CHECKING, Any, Self, Unpack

import numpy as np

from manimgx.author import checked_count
from manimgx.color import BLUE_E, GREEN, RED, YELLOW, ManimColor, color_gradient
from manimgx.configuration import config
from manimgx.geometry import Vector
from manimgx.maths.vectors import xyz
from manimgx.mobject import Mobject, VGroup

from .ranges import Range, steps, with_step

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from manimgx.color import ParsableManimColor
    from manimgx.typing import Point, PointLike, Points, VMobjectOptions

    from .calculus import CoordinateSystem

FIELD_COLORS = (BLUE_E, GREEN, YELLOW, RED)


def _ramp(colors: Sequence[ParsableManimColor]) -> tuple[ManimColor, ...]:
    """A gradient in steps too fine to see, with one on each of its colours."""
    return tuple(color_gradient(colors, 128 * (len(colors) - 1) + 1))


def _level(value: float, low: float, high: float, ramp: Sequence[ManimColor]) -> float:
    """Where a value falls among a ramp's colours."""
    share = (value - low) / (high - low or 1)
    return min(share, 1) * (len(ramp) - 1) if share > 0 else 0.0


class VectorField(VGroup):
    """A function from points to vectors, which can carry mobjects along.

    It has one `color`, or else takes `colors` by what `color_scheme` gives for a vector (by default its length),
    from `min_color_scheme_value` to `max_color_scheme_value`.
    """

    def __init__(  # type: ignore[misc]
        self,
        func: Callable[[Point], PointLike],
        color: ParsableManimColor | None = None,
        color_scheme: Callable[[Point], float] | None = None,
        min_color_scheme_value: float = 0,
        max_color_scheme_value: float = 2,
        colors: Sequence[ParsableManimColor] = FIELD_COLORS,
        **kwargs: Unpack[VMobjectOptions],
    ) -> None:
        super().__init__(**kwargs)
        self.func, self.single_color = func, color is not None
        self.color_scheme = color_scheme or (lambda vector: math.hypot(*vector))
        self._extremes = (min_color_scheme_value, max_color_scheme_value)
        self._ramp = _ramp(colors if color is None else [color])
        self.submob_movement_updater: Callable[[Any, float], object] | None = None
        if color is not None:
            self.set_color(color)

    def _level_of(self, vector: PointLike) -> float:
        return _level(self.color_scheme(np.asarray(vector)), *self._extremes, self._ramp)

    def pos_to_color(self, pos: PointLike) -> ManimColor:
        """The field's colour at a point."""
        return self._ramp[round(self._level_of(self.func(np.asarray(pos))))]

    def pos_to_rgb(self, pos: PointLike) -> Point:
        """The field's red, green and blue at a point."""
        return self.pos_to_color(pos).to_rgb()

    def _grid(
        self, x_range: Range | None, y_range: Range | None, z_range: Range | None, three_dimensions: bool
    ) -> Points:
        """Points at each step of the ranges, which are kept with their ends one step further on."""
        across, up = math.ceil(config.frame_width / 2), math.ceil(config.frame_height / 2)
        x_range, y_range = (-across, across) if x_range is None else x_range, (-up, up) if y_range is None else y_range
        if z_range is None:
            z_range = y_range if three_dimensions else (0, 0)
        given = (with_step(each, 0.5, "A field's range") for each in (x_range, y_range, z_range))
        self.ranges = self.x_range, self.y_range, self.z_range = [[low, high + step, step] for low, high, step in given]
        places = [steps(low, stop - 1e-9 * step, step, "samples of a field") for low, stop, step in self.ranges]
        checked_count(math.prod(map(len, places)), "samples of a field")
        return np.array(list(product(*places))).reshape(-1, 3)

    @staticmethod
    def shift_func(func: Callable[[Point], Point], shift_vector: PointLike) -> Callable[[Point], Point]:
        """A field's function, moved by a vector."""
        return lambda point: func(np.subtract(point, shift_vector))

    @staticmethod
    def scale_func(func: Callable[[Point], Point], scalar: float) -> Callable[[Point], Point]:
        """A field's function, read at each point times `scalar`."""
        return lambda point: func(point * scalar)

    def fit_to_coordinate_system(self, coordinate_system: CoordinateSystem) -> Self:
        """Take the field's points as coordinates on some axes, and move them there."""
        return self.apply_function(lambda point: coordinate_system.coords_to_point(*point))

    def _carried(self, point: Point, dt: float) -> Point:
        """How far the field carries a point in a time, by the classic Runge-Kutta step."""
        first = np.array(xyz(self.func(point)))
        second = np.array(xyz(self.func(point + dt / 2 * first)))
        third = np.array(xyz(self.func(point + dt / 2 * second)))
        fourth = np.array(xyz(self.func(point + dt * third)))
        return np.array(dt / 6 * (first + 2 * (second + third) + fourth))

    def nudge(self, mob: Mobject, dt: float = 1, substeps: int = 1, pointwise: bool = False) -> Self:
        """Carry a mobject along for a time `dt`: by its centre or, if `pointwise`, each point on its own."""
        for _ in range(substeps):
            if pointwise:
                mob.apply_function(lambda point: point + self._carried(point, dt / substeps))
            else:
                mob.shift(self._carried(mob.get_center(), dt / substeps))
        return self

    def nudge_submobjects(self, dt: float = 1, substeps: int = 1, pointwise: bool = False) -> Self:
        """Carry each submobject along."""
        for member in self.submobjects:
            self.nudge(member, dt, substeps, pointwise)
        return self

    def get_nudge_updater(self, speed: float = 1, pointwise: bool = False) -> Callable[[Mobject, float], object]:
        """An updater that carries its mobject along."""
        return lambda mob, dt: self.nudge(mob, dt * speed, pointwise=pointwise)

    def start_submobject_movement(self, speed: float = 1, pointwise: bool = False) -> Self:
        """Carry the submobjects along from now on."""
        self.stop_submobject_movement()
        self.submob_movement_updater = lambda field, dt: field.nudge_submobjects(dt * speed, pointwise=pointwise)
        return self.add_updater(self.submob_movement_updater)

    def stop_submobject_movement(self) -> Self:
        """Stop carrying the submobjects along."""
        if self.submob_movement_updater is not None:
            self.remove_updater(self.submob_movement_updater)
        self.submob_movement_updater = None
        return self

    def get_colored_background_image(self, sampling_rate: int = 5) -> np.ndarray[Any, np.dtype[np.uint8]]:
        """The field's colours over the frame, one for every `sampling_rate` pixels, as an array for `ImageMobject`."""
        if self.single_color:
            raise ValueError("A field of one colour has no picture of colours")
        xs = np.linspace(-config.frame_width / 2, config.frame_width / 2, config.pixel_width // sampling_rate)
        ys = np.linspace(config.frame_height / 2, -config.frame_height / 2, config.pixel_height // sampling_rate)
        levels = [[round(self._level_of(self.func(np.array((x, y, 0.0))))) for x in xs] for y in ys]
        return np.array([color.to_int_rgb() for color in self._ramp], dtype=np.uint8)[levels,]

    def get_vectorized_rgba_gradient_function(
        self, start: float, end: float, colors: Sequence[ParsableManimColor]
    ) -> Callable[..., Points]:
        """A function of values and an opacity that gives each value's RGBA, on a gradient from `start` to `end`."""
        ramp = _ramp(colors)
        return lambda values, opacity=1: np.array(
            [ramp[round(_level(value, start, end, ramp))].to_rgba_with_alpha(opacity) for value in values]
        )


def _arrow_length(norm: float) -> float:
    return 0.45 / (1 + math.exp(-norm))


class ArrowVectorField(VectorField):
    """An arrow at each step of the ranges, by default every half unit across the frame.

    `length_func` gives an arrow's length from its vector's, and `vector_config` holds arguments of `Vector`.
    """

    def __init__(  # type: ignore[misc]
        self,
        func: Callable[[Point], PointLike],
        color: ParsableManimColor | None = None,
        color_scheme: Callable[[Point], float] | None = None,
        min_color_scheme_value: float = 0,
        max_color_scheme_value: float = 2,
        colors: Sequence[ParsableManimColor] = FIELD_COLORS,
        x_range: Range | None = None,
        y_range: Range | None = None,
        z_range: Range | None = None,
        three_dimensions: bool = False,
        length_func: Callable[[float], float] = _arrow_length,
        opacity: float = 1.0,
        vector_config: dict[str, Any] | None = None,
        **kwargs: Unpack[VMobjectOptions],
    ) -> None:
        super().__init__(func, color, color_scheme, min_color_scheme_value, max_color_scheme_value, colors, **kwargs)
        self.length_func, self.opacity, self.vector_config = length_func, opacity, vector_config or {}
        with np.errstate(divide="ignore", invalid="ignore"):
            self.add(*map(self.get_vector, self._grid(x_range, y_range, z_range, three_dimensions)))
        self.set_opacity(opacity)

    def get_vector(self, point: PointLike) -> Vector:
        """The field's arrow at a point. It has no length where the field is zero, or is not finite."""
        output = self.func(np.array(xyz(point)))
        x, y, z = xyz(output)
        norm = math.hypot(x, y, z)
        scale = self.length_func(norm) / norm if 0 < norm < math.inf else None
        arrow = Vector((0, 0, 0) if scale is None else (x * scale, y * scale, z * scale), **self.vector_config)
        return arrow.shift(point).set_color(self._ramp[round(self._level_of(output))])
