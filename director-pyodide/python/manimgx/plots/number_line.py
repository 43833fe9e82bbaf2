"""A line that stands for a range of numbers."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, Self, Unpack

import numpy as np

from manimgx.configuration import config
from manimgx.constants import DEFAULT_ARROW_TIP_LENGTH, DOWN, MED_SMALL_BUFF, OUT
from manimgx.geometry import Line
from manimgx.maths.vectors import Xyz
from manimgx.mobject import Mobject, VGroup, VMobject

from .ranges import Range, steps, with_step
from .scales import LinearBase, _ScaleBase

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping

    from manimgx.color.value import Floats
    from manimgx.geometry import ArrowTip
    from manimgx.geometry.options import TipOptions
    from manimgx.typing import Point, PointLike

NUMBER_TYPES = (int, float, np.number)


def _decimal_places(step: float) -> int:
    """As many as the step was written with: none for 1, and one for 1.0."""
    if isinstance(step, (int, np.integer)):
        return 0
    return len(np.format_float_positional(step, trim="0").partition(".")[2])


def at_font_size(label: VMobject, font_size: float) -> VMobject:
    """Set a label's font size, if it is the kind of mobject that has one."""
    if hasattr(label, "font_size"):
        label.font_size = font_size
    return label


class NumberLine(Line):
    """A line for the numbers of `x_range`, with a tick at each step. It has a `length`, or else a `unit_size`.

    `tick_size` is how far a tick reaches to each side. `include_numbers` writes every tick's number, or
    `numbers_to_include` just some, with the `DecimalNumber` arguments in `decimal_number_config`.
    `label_constructor` is by default `MathTex`.
    """

    def __init__(  # type: ignore[misc]
        self,
        x_range: Range | None = None,
        length: float | None = None,
        unit_size: float = 1,
        include_ticks: bool = True,
        tick_size: float = 0.1,
        numbers_with_elongated_ticks: Iterable[float] | None = None,
        longer_tick_multiple: float = 2,
        exclude_origin_tick: bool = False,
        rotation: float = 0,
        stroke_width: float = 2.0,
        include_tip: bool = False,
        tip_width: float = DEFAULT_ARROW_TIP_LENGTH,
        tip_height: float = DEFAULT_ARROW_TIP_LENGTH,
        tip_shape: type[ArrowTip] | None = None,
        include_numbers: bool = False,
        font_size: float = 36,
        label_direction: PointLike = DOWN,
        label_constructor: Callable[..., VMobject] | None = None,
        scaling: _ScaleBase = LinearBase(),
        line_to_number_buff: float = MED_SMALL_BUFF,
        decimal_number_config: dict[str, Any] | None = None,
        numbers_to_exclude: Iterable[float] | None = None,
        numbers_to_include: Iterable[float] | None = None,
        **kwargs: Unpack[TipOptions],
    ) -> None:
        if x_range is None:
            x_range = (round(-config.frame_x_radius), round(config.frame_x_radius))
        low, high, step = with_step(x_range, 1, "An axis's range")
        if low == high:
            raise ValueError(f"An axis's range cannot both start and end at {low}")
        self.x_range = np.array((low, high, step), dtype=float)
        self.x_min, self.x_max, self.x_step = scaling.function(self.x_range)
        self.length, self.unit_size = length, length / (high - low) if length else unit_size
        self.include_ticks, self.tick_size, self.exclude_origin_tick = include_ticks, tick_size, exclude_origin_tick
        self.numbers_with_elongated_ticks = (
            [] if numbers_with_elongated_ticks is None else list(numbers_with_elongated_ticks)
        )
        self.longer_tick_multiple, self.rotation, self.scaling = longer_tick_multiple, rotation, scaling
        self.include_tip, self.tip_width, self.tip_height = include_tip, tip_width, tip_height
        self.include_numbers, self.numbers_to_include = include_numbers, numbers_to_include
        self.numbers_to_exclude = [] if numbers_to_exclude is None else list(numbers_to_exclude)
        self.font_size, self.label_direction, self.label_constructor = font_size, label_direction, label_constructor
        self.line_to_number_buff = line_to_number_buff
        if decimal_number_config is None:
            decimal_number_config = {"num_decimal_places": _decimal_places(step)}
        self.decimal_number_config = decimal_number_config

        half = (high - low) * abs(self.unit_size) / 2
        super().__init__((-half, 0, 0), (half, 0, 0), stroke_width=stroke_width, **kwargs)
        if include_tip:
            self.add_tip(tip_length=tip_height, tip_width=tip_width, tip_shape=tip_shape)
            self.tip.set_stroke(self.get_stroke_color(), stroke_width)
        if include_ticks:
            self.add_ticks()
        if rotation:
            self.rotate(rotation)
        if include_numbers or numbers_to_include is not None:
            self._annotate(numbers_to_include)

    def _annotate(self, numbers: Iterable[float] | None, **kwargs: Any) -> VGroup:
        """Write numbers, or all ticks' numbers, in the scale's own way."""
        if not self.scaling.custom_labels:
            return self.add_numbers(numbers, **kwargs).numbers
        values = list(self.get_tick_range() if numbers is None else numbers)
        labels = self.scaling.get_custom_labels(values, self.decimal_number_config.get("num_decimal_places", 0))
        return self.add_labels(dict(zip(values, labels)), **kwargs).labels

    def rotate_about_zero(self, angle: float, axis: PointLike = OUT, **kwargs: Any) -> Self:
        """Turn the line about the point of 0."""
        return self.rotate_about_number(0, angle, axis, **kwargs)

    def rotate_about_number(self, number: float, angle: float, axis: PointLike = OUT, **kwargs: Any) -> Self:
        """Turn the line about the point of a number."""
        return self.rotate(angle, axis, about_point=self.n2p(number), **kwargs)

    def add_ticks(self) -> Self:
        """Add a tick at each step, and keep them as `ticks`."""
        numbers = self.get_tick_range()
        longer = np.isclose(numbers[:, None] - self.x_min, np.array(self.numbers_with_elongated_ticks) - self.x_min)
        sizes = np.where(longer.any(axis=1), self.longer_tick_multiple, 1) * self.tick_size
        self.ticks = VGroup(*map(self.get_tick, numbers.tolist(), sizes.tolist()))
        return self.add(self.ticks)

    def get_tick(self, x: float, size: float | None = None) -> Line:
        """A new tick for a number, in the line's style."""
        reach, angle = self.tick_size if size is None else size, self.get_angle()
        (px, py, pz), dx, dy = self._place(x), -reach * math.sin(angle), reach * math.cos(angle)
        return Line((px - dx, py - dy, pz), (px + dx, py + dy, pz)).match_style(self, family=False)

    def get_tick_marks(self) -> VGroup:
        """The ticks."""
        return self.ticks

    def get_tick_range(self) -> Floats:
        """The numbers that get a tick: steps from 0 if the range holds it, else from its start. None is at a tip."""
        low, high, step = self.x_range
        stop = high + (-1e-9 if self.include_tip else 1e-6) * min(step, 1)
        if low < high < 0 or high > low > 0:
            places = steps(low, stop, step, "ticks")
        else:
            first = step if self.exclude_origin_tick else 0
            below = steps(first, abs(low) + 1e-6 * min(step, 1), step, "ticks")
            places = np.array(sorted({*steps(first, stop, step, "ticks").tolist(), *(0.0 - below).tolist()}))
        numbers: Floats = self.scaling.function(places)
        return numbers

    def _place(self, number: Any, ends: tuple[Xyz, Xyz] | None = None) -> Xyz:
        """The coordinates of a number's point. An array of numbers gives three arrays."""
        (x, y, z), (u, v, w) = ends or self._ends()
        low, high, _ = self.x_range.tolist()
        share = (self.scaling.inverse_function(number) - low) / (high - low)
        return x + (u - x) * share, y + (v - y) * share, z + (w - z) * share

    def _number_at(self, share: Any) -> Any:
        low, high, _ = self.x_range.tolist()
        return self.scaling.function(low + (high - low) * share)

    def number_to_point(self, number: float | Range) -> Point:
        """The point of a number, or a row for each of several."""
        if isinstance(number, NUMBER_TYPES):
            return np.array(self._place(number))
        return np.stack(self._place(np.asarray(number, dtype=float)), axis=-1)

    def point_to_number(self, point: PointLike) -> Any:
        """The number whose point is nearest to `point`, or to each of several."""
        x, y, z, *_ = *np.asarray(point, dtype=float).T, 0.0
        return self._number_at(self._share_at((x, y, z)))

    def n2p(self, number: float | Range) -> Point:
        """Short for `number_to_point`."""
        return self.number_to_point(number)

    def p2n(self, point: PointLike) -> Any:
        """Short for `point_to_number`."""
        return self.point_to_number(point)

    def __matmul__(self, number: float) -> Point:
        return self.number_to_point(number)

    def __rmatmul__(self, point: PointLike | Mobject) -> Any:
        return self.point_to_number(point.get_center() if isinstance(point, Mobject) else point)

    def get_unit_size(self) -> float:
        """The length on screen of one unit of the range."""
        size: float = self.get_length() / (self.x_range[1] - self.x_range[0])
        return size

    def get_unit_vector(self) -> Point:
        """One unit of the range, as a vector along the line."""
        return super().get_unit_vector() * self.get_unit_size()

    def get_number_mobject(
        self,
        x: float,
        direction: PointLike | None = None,
        buff: float | None = None,
        font_size: float | None = None,
        label_constructor: Callable[..., VMobject] | None = None,
        **number_config: Any,
    ) -> VMobject:
        """A number, written beside its point. `number_config` holds arguments of `DecimalNumber`."""
        from manimgx.formula import DecimalNumber

        options: dict[str, Any] = {"font_size": self.font_size, **self.decimal_number_config, **number_config}
        if font_size is not None:
            options["font_size"] = font_size
        if constructor := label_constructor or self.label_constructor:
            options["mob_class"] = constructor
        number = self._put_beside(DecimalNumber(x, **options), x, direction, buff)
        if x < 0 and self.label_direction[0] == 0:
            number.shift((-number[0].width / 2, 0, 0))  # The digits are centred, and the sign hangs out.
        return number

    def _put_beside(self, label: VMobject, x: float, direction: PointLike | None, buff: float | None) -> VMobject:
        side = self.label_direction if direction is None else direction
        return label.next_to(self.number_to_point(x), side, self.line_to_number_buff if buff is None else buff)

    def get_number_mobjects(self, *numbers: float, **kwargs: Any) -> VGroup:
        """The given numbers, or all ticks' numbers, each written beside its point."""
        return VGroup(*(self.get_number_mobject(x, **kwargs) for x in numbers or self.get_tick_range()))

    def get_labels(self) -> VGroup:
        """All ticks' numbers, each written beside its point."""
        return self.get_number_mobjects()

    def add_numbers(
        self,
        x_values: Iterable[float] | None = None,
        excluding: Iterable[float] | None = None,
        font_size: float | None = None,
        label_constructor: Callable[..., VMobject] | None = None,
        **kwargs: Any,
    ) -> Self:
        """Write some numbers, by default the ticks', and keep them as `numbers`."""
        unwanted = list(self.numbers_to_exclude if excluding is None else excluding)
        values = self.get_tick_range() if x_values is None else x_values
        wanted = (x for x in values if not any(math.isclose(x, other) for other in unwanted))
        kwargs.update(font_size=font_size, label_constructor=label_constructor)
        self.numbers = VGroup(*(self.get_number_mobject(x, **kwargs) for x in wanted))
        return self.add(self.numbers)

    def add_labels(
        self,
        dict_values: Mapping[float, str | float | VMobject],
        direction: PointLike | None = None,
        buff: float | None = None,
        font_size: float | None = None,
        label_constructor: Callable[..., VMobject] | None = None,
    ) -> Self:
        """Put a label beside each of some numbers, and keep them as `labels`. Strings are by default set as `Tex`."""
        from manimgx.formula import MathTex, Tex

        constructor = label_constructor or self.label_constructor or MathTex
        self.labels = VGroup()
        for x, given in dict_values.items():
            label = self._create_label_tex(
                given, Tex if isinstance(given, str) and constructor is MathTex else constructor
            )
            at_font_size(label, self.font_size if font_size is None else font_size)
            self.labels.add(self._put_beside(label, x, direction, buff))
        return self.add(self.labels)

    def _create_label_tex(
        self, label_tex: str | float | VMobject, label_constructor: Callable[..., VMobject] | None = None, **kwargs: Any
    ) -> VMobject:
        """A mobject as it is, and anything else typeset."""
        if isinstance(label_tex, VMobject):
            return label_tex
        from manimgx.formula import MathTex

        return (label_constructor or self.label_constructor or MathTex)(str(label_tex), **kwargs)


class UnitInterval(NumberLine):
    """A number line from 0 to 1, in tenths."""

    def __init__(
        self,
        unit_size: float = 10,
        numbers_with_elongated_ticks: Iterable[float] | None = None,
        decimal_number_config: dict[str, Any] | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(
            (0, 1, 0.1),
            unit_size=unit_size,
            numbers_with_elongated_ticks=(0, 1)
            if numbers_with_elongated_ticks is None
            else numbers_with_elongated_ticks,
            decimal_number_config=decimal_number_config,
            **kwargs,
        )
