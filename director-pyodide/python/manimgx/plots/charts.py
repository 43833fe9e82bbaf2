"""Pictures of amounts and of chances."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, Self, Unpack

from manimgx.color import BLUE_E, DARK_GREY, GREEN_E, LIGHT_GREY, MAROON_B, YELLOW, color_gradient
from manimgx.configuration import config
from manimgx.constants import DOWN, LEFT, MED_SMALL_BUFF, RIGHT, SMALL_BUFF, UP
from manimgx.geometry import Brace, Rectangle, figures
from manimgx.maths import listify
from manimgx.mobject import VGroup, VMobject

from .axes import Axes
from .number_line import at_font_size

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence

    from manimgx.color import ParsableManimColor
    from manimgx.typing import PointLike

    from .options import AxisOptions
    from .ranges import Range


class BarChart(Axes):
    """A bar for each value, `bar_width` of its slot wide, coloured in turn along `bar_colors`."""

    def __init__(
        self,
        values: Iterable[float],
        bar_names: Sequence[str] | None = None,
        y_range: Range | None = None,
        x_length: float | None = None,
        y_length: float | None = None,
        bar_colors: Iterable[ParsableManimColor] = ("#003f5c", "#58508d", "#bc5090", "#ff6361", "#ffa600"),
        bar_width: float = 0.6,
        bar_fill_opacity: float = 0.7,
        bar_stroke_width: float = 3,
        **kwargs: Unpack[AxisOptions],
    ) -> None:
        from manimgx.formula import Tex

        self.values = list(values)
        if not self.values:
            raise ValueError("A BarChart needs at least one value")
        self.bar_names, self.bar_colors, self.bar_width = bar_names, listify(bar_colors), bar_width
        self.bar_fill_opacity, self.bar_stroke_width = bar_fill_opacity, bar_stroke_width
        x_length = min(len(self.values), config.frame_width - 2) if x_length is None else x_length
        y_length = config.frame_height - 4 if y_length is None else y_length
        if not y_length > 0:
            raise ValueError(f"A BarChart's y_length must be above 0, not {y_length}")
        if y_range is None:
            y_range = (min(0, *self.values), max(0, *self.values) if any(self.values) else 1)
        if len(y_range) == 2:
            step = (max(self.values) if max(self.values) > 0 else y_range[1] - y_range[0]) / y_length
            y_range = (*y_range, round(step, 2) or step)
        kwargs["x_axis_config"] = {"font_size": 24, "label_constructor": Tex} | (kwargs.get("x_axis_config") or {})
        kwargs["y_axis_config"] = {"include_numbers": True} | (kwargs.get("y_axis_config") or {})
        kwargs.setdefault("tips", False)
        super().__init__(
            x_range=(0, len(self.values), 1), y_range=y_range, x_length=x_length, y_length=y_length, **kwargs
        )

        self.bars = VGroup(
            *(Rectangle(stroke_width=bar_stroke_width, fill_opacity=bar_fill_opacity) for _ in self.values)
        )
        self.change_bar_values(self.values)
        self.add_to_back(self.bars)
        if bar_names is not None:
            axis = self.x_axis
            axis.labels = VGroup()
            for index, (name, value) in enumerate(zip(bar_names, self.values)):
                label = at_font_size(axis._create_label_tex(name), axis.font_size)
                axis.labels.add(axis._put_beside(label, index + 0.5, UP if value < 0 else DOWN, None))
            axis.add(axis.labels)

    def change_bar_values(self, values: Iterable[float], update_colors: bool = True) -> Self:
        """Give the first bars new values. With `update_colors`, all get the chart's colours again."""
        for index, (bar, value) in enumerate(zip(self.bars, values)):
            left, right = index + (1 - self.bar_width) / 2, index + (1 + self.bar_width) / 2
            low, high = sorted((self._baseline(), value))
            x, y, z = corner = self.coords_to_point(left, low)
            across, up = self.coords_to_point(right, low) - corner, self.coords_to_point(left, high) - corner
            bar._stage_figure = figures.box(1, 1, 0.5, 0.5).placed(across[0], across[1], up[0], up[1], x, y)
            bar.shift((0, 0, z))
            self.values[index] = value
        if update_colors:
            self.bars.set_color_by_gradient(*self.bar_colors)
        return self

    def get_bar_labels(
        self,
        color: ParsableManimColor | None = None,
        font_size: float = 24,
        buff: float = MED_SMALL_BUFF,
        label_constructor: Callable[..., VMobject] | None = None,
    ) -> VGroup:
        """Each value, written at the end of its bar, by default as a `Tex` in the bar's colour."""
        from manimgx.formula import Tex

        labels = VGroup()
        for bar, value in zip(self.bars, self.values):
            label = at_font_size((label_constructor or Tex)(str(value)), font_size)
            label.set_color(bar.get_fill_color() if color is None else color)
            labels.add(label.next_to(bar, DOWN if value < 0 else UP, buff))
        return labels


class SampleSpace(Rectangle):
    """A rectangle of all outcomes, to be divided by their chances."""

    def __init__(
        self,
        height: float = 3,
        width: float = 3,
        fill_color: ParsableManimColor = DARK_GREY,
        fill_opacity: float = 1,
        stroke_width: float = 0.5,
        stroke_color: ParsableManimColor = LIGHT_GREY,
        default_label_scale_val: float = 1,
    ) -> None:
        super().__init__(
            height=height,
            width=width,
            fill_color=fill_color,
            fill_opacity=fill_opacity,
            stroke_width=stroke_width,
            stroke_color=stroke_color,
        )
        self.default_label_scale_val = default_label_scale_val

    def add_title(self, title: str = "Sample space", buff: float = MED_SMALL_BUFF) -> Self:
        """Write a title above, no wider than the rectangle."""
        from manimgx.formula import Tex

        self.title = Tex(title)
        return self.add(self.title.scale(min(1, self.width / self.title.width)).next_to(self, UP, buff))

    def add_label(self, label: str) -> Self:
        """Keep a name as `label`."""
        self.label = label
        return self

    def complete_p_list(self, p_list: float | Iterable[float]) -> list[float]:
        """The chances, and then what they leave of 1, if anything."""
        chances = listify(p_list)
        rest = 1.0 - math.fsum(chances)
        return [*chances, rest] if abs(rest) > 1e-4 else chances

    def get_division_along_dimension(
        self, p_list: float | Iterable[float], dim: int, colors: Sequence[ParsableManimColor], vect: PointLike
    ) -> VGroup:
        """A part for each chance, cut along the axis `dim` and laid out in the direction `vect`."""
        chances, back = self.complete_p_list(p_list), [-coordinate for coordinate in vect]
        parts, edge = VGroup(), self.get_edge_center(back)
        for chance, color in zip(chances, color_gradient(colors, len(chances))):
            part = SampleSpace(fill_color=color).replace(self, stretch=True).stretch(chance, dim).move_to(edge, back)
            edge = part.get_edge_center(vect)
            parts.add(part)
        return parts

    def get_horizontal_division(
        self,
        p_list: float | Iterable[float],
        colors: Sequence[ParsableManimColor] = (GREEN_E, BLUE_E),
        vect: PointLike = DOWN,
    ) -> VGroup:
        """A row for each chance."""
        return self.get_division_along_dimension(p_list, 1, colors, vect)

    def get_vertical_division(
        self,
        p_list: float | Iterable[float],
        colors: Sequence[ParsableManimColor] = (MAROON_B, YELLOW),
        vect: PointLike = RIGHT,
    ) -> VGroup:
        """A column for each chance."""
        return self.get_division_along_dimension(p_list, 0, colors, vect)

    def divide_horizontally(self, *args: Any, **kwargs: Any) -> Self:
        """Add the rows of `get_horizontal_division`, and keep them as `horizontal_parts`."""
        self.horizontal_parts = self.get_horizontal_division(*args, **kwargs)
        return self.add(self.horizontal_parts)

    def divide_vertically(self, *args: Any, **kwargs: Any) -> Self:
        """Add the columns of `get_vertical_division`, and keep them as `vertical_parts`."""
        self.vertical_parts = self.get_vertical_division(*args, **kwargs)
        return self.add(self.vertical_parts)

    def get_subdivision_braces_and_labels(
        self,
        parts: VGroup,
        labels: Iterable[str | VMobject],
        direction: PointLike,
        buff: float = SMALL_BUFF,
        min_num_quads: int = 1,
    ) -> VGroup:
        """A brace and a label for each part, which `parts` keeps as `braces` and `labels`."""
        from manimgx.formula import MathTex

        if min_num_quads != 1:
            raise ValueError("min_num_quads has no meaning here: a brace takes its width from what it braces")
        braces, written = VGroup(), VGroup()
        for part, label in zip(parts, labels):
            braces.add(brace := Brace(part, direction=direction, buff=buff))
            made = label if isinstance(label, VMobject) else MathTex(label).scale(self.default_label_scale_val)
            written.add(made.next_to(brace, direction, buff))
        vars(parts).update(braces=braces, labels=written)
        return VGroup(braces, written)

    def get_side_braces_and_labels(
        self, labels: Iterable[str | VMobject], direction: PointLike = LEFT, **kwargs: Any
    ) -> VGroup:
        """Braces and labels beside the rows."""
        return self.get_subdivision_braces_and_labels(self.horizontal_parts, labels, direction, **kwargs)

    def get_top_braces_and_labels(self, labels: Iterable[str | VMobject], **kwargs: Any) -> VGroup:
        """Braces and labels above the columns."""
        return self.get_subdivision_braces_and_labels(self.vertical_parts, labels, UP, **kwargs)

    def get_bottom_braces_and_labels(self, labels: Iterable[str | VMobject], **kwargs: Any) -> VGroup:
        """Braces and labels below the columns."""
        return self.get_subdivision_braces_and_labels(self.vertical_parts, labels, DOWN, **kwargs)

    def add_braces_and_labels(self) -> Self:
        """Add the braces and labels last made for the rows and for the columns."""
        divisions = [vars(vars(self)[name]) for name in ("horizontal_parts", "vertical_parts") if name in vars(self)]
        return self.add(*(parts[name] for parts in divisions for name in ("braces", "labels") if name in parts))

    def __getitem__(self, index: Any) -> Any:
        for name in ("horizontal_parts", "vertical_parts"):
            if name in vars(self):
                return vars(self)[name][index]
        return super().__getitem__(index)
