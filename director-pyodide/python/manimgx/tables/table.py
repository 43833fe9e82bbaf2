"""Ruled tables."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Self

from manimgx.animation import Animation, AnimationGroup, Create, FadeIn, Write
from manimgx.color import BLACK, PURE_YELLOW
from manimgx.formula import DecimalNumber, Integer, MathTex
from manimgx.geometry import BackgroundRectangle, Line, Polygon
from manimgx.mobject import VGroup, VMobject
from manimgx.text import Paragraph

from .grid import Grid, as_given, make_entries

if TYPE_CHECKING:
    from manimgx.color import ParsableManimColor

Rows = Iterable[Iterable[Any]]
Position = Sequence[int]


class Table(Grid, VGroup):
    """Entries in ruled rows and columns. Positions are (row, column), counted from 1, labels included."""

    def __init__(
        self,
        table: Rows,
        row_labels: Iterable[VMobject] | None = None,
        col_labels: Iterable[VMobject] | None = None,
        top_left_entry: VMobject | None = None,
        v_buff: float = 0.8,
        h_buff: float = 1.3,
        include_outer_lines: bool = False,
        include_inner_lines: bool = True,
        add_background_rectangles_to_entries: bool = False,
        entries_background_color: ParsableManimColor = BLACK,
        include_background_rectangle: bool = False,
        background_rectangle_color: ParsableManimColor = BLACK,
        element_to_mobject: Callable[..., VMobject] = Paragraph,
        element_to_mobject_config: Mapping[str, Any] | None = None,
        arrange_in_grid_config: Mapping[str, Any] | None = None,
        line_config: Mapping[str, Any] | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        entries = make_entries(table, element_to_mobject, element_to_mobject_config)
        if len({len(row) for row in entries}) != 1 or not entries[0]:
            raise ValueError("a table needs rows that all have the same number of entries, at least one")
        self.row_dim, self.col_dim = len(entries), len(entries[0])
        self.row_labels = None if row_labels is None else list(row_labels)
        self.col_labels = None if col_labels is None else list(col_labels)
        self.top_left_entry = top_left_entry
        self.v_buff, self.h_buff = v_buff, h_buff
        self.include_outer_lines, self.include_inner_lines = include_outer_lines, include_inner_lines
        self.element_to_mobject, self.element_to_mobject_config = element_to_mobject, element_to_mobject_config or {}
        self.line_config = line_config or {}
        self.elements_without_labels = VGroup(*entries)
        self.mob_table = self._rows = self._with_labels(entries)

        self.elements = VGroup(*self._rows)
        shape = len(self._rows), len(self._rows[0])
        self.elements.arrange_in_grid(*shape, buff=(h_buff, v_buff), **(arrange_in_grid_config or {})).center()
        if self.row_labels and self.col_labels and top_left_entry is None:
            self.elements.remove(self._rows[0][0])
        self.add(self.elements)
        self._add_lines(include_outer_lines, include_inner_lines, self.line_config)
        if add_background_rectangles_to_entries:
            self.add_background_to_entries(entries_background_color)
        if include_background_rectangle:
            self.add_background_rectangle(background_rectangle_color)

    def _with_labels(self, rows: list[list[VMobject]]) -> list[list[VMobject]]:
        for name, labels, count in (("row", self.row_labels, self.row_dim), ("col", self.col_labels, self.col_dim)):
            if labels is not None and len(labels) != count:
                raise ValueError(f"the table needs {count} {name}_labels, but has {len(labels)}")
        if self.row_labels:
            rows = [[label, *row] for label, row in zip(self.row_labels, rows)]
        if self.col_labels:
            corner = VMobject() if self.top_left_entry is None else self.top_left_entry
            rows = [[corner, *self.col_labels] if self.row_labels else self.col_labels, *rows]
        return rows

    def _add_lines(self, outer: bool, inner: bool, options: Mapping[str, Any]) -> None:
        rows, columns = self.get_rows(), self.get_columns()
        left, top, right, bottom = self._margins(self.elements, self.elements)
        ys = [top, bottom] * outer + [(a.get_bottom()[1] + b.get_top()[1]) / 2 for a, b in pairwise(rows) if inner]
        xs = [left, right] * outer + [(a.get_right()[0] + b.get_left()[0]) / 2 for a, b in pairwise(columns) if inner]
        self.horizontal_lines = VGroup(Line((left, y, 0), (right, y, 0), **options) for y in ys)
        # The outer ones run down and the inner ones up, which shows when they are drawn.
        ends = [(top, bottom)] * (2 * outer) + [(bottom, top)] * len(xs)
        self.vertical_lines = VGroup(Line((x, a, 0), (x, b, 0), **options) for x, (a, b) in zip(xs, ends))
        self.add(*self.horizontal_lines, *self.vertical_lines)

    def _margins(self, row: VMobject, column: VMobject) -> tuple[float, float, float, float]:
        """The left, top, right and bottom of the cell that a row and a column share."""
        across, down = self.h_buff / 2, self.v_buff / 2
        return (
            column.get_left()[0] - across,
            row.get_top()[1] + down,
            column.get_right()[0] + across,
            row.get_bottom()[1] - down,
        )

    def get_horizontal_lines(self) -> VGroup:
        """The rules between rows, after the outer two if there are any."""
        return self.horizontal_lines

    def get_vertical_lines(self) -> VGroup:
        """The rules between columns, after the outer two if there are any."""
        return self.vertical_lines

    def get_entries(self, pos: Position | None = None) -> VMobject:
        """Every entry and label, or the one at a position."""
        return self.elements if pos is None else self._rows[pos[0] - 1][pos[1] - 1]

    def get_entries_without_labels(self, pos: Position | None = None) -> VMobject:
        """Every entry, or the one at a position that leaves labels out of the count."""
        entries = self.elements_without_labels
        return entries if pos is None else entries[self.col_dim * (pos[0] - 1) + pos[1] - 1]

    def get_row_labels(self) -> VGroup:
        """The labels of the rows."""
        return VGroup(self.row_labels or ())

    def get_col_labels(self) -> VGroup:
        """The labels of the columns."""
        return VGroup(self.col_labels or ())

    def get_labels(self) -> VGroup:
        """The top left entry, the columns' labels and the rows'."""
        corner = [] if self.top_left_entry is None else [self.top_left_entry]
        return VGroup(corner, self.col_labels or (), self.row_labels or ())

    def add_background_to_entries(self, color: ParsableManimColor = BLACK) -> Self:
        """Put a rectangle behind each entry and label."""
        self.elements.add_background_rectangle_to_submobjects(color=color)
        return self

    def get_cell(self, pos: Position = (1, 1), **kwargs: Any) -> Polygon:
        """The outline of a cell."""
        row, column = VGroup(self._rows[pos[0] - 1]), VGroup(each[pos[1] - 1] for each in self._rows)
        left, top, right, bottom = self._margins(row, column)
        return Polygon((left, top, 0), (right, top, 0), (right, bottom, 0), (left, bottom, 0), **kwargs)

    def get_highlighted_cell(
        self, pos: Position = (1, 1), color: ParsableManimColor = PURE_YELLOW, **kwargs: Any
    ) -> BackgroundRectangle:
        """A coloured rectangle the size of a cell."""
        return BackgroundRectangle(self.get_cell(pos), color=color, **kwargs)

    def add_highlighted_cell(
        self, pos: Position = (1, 1), color: ParsableManimColor = PURE_YELLOW, **kwargs: Any
    ) -> Self:
        """Put a coloured rectangle behind a cell."""
        self.get_entries(pos).background_rectangle = highlight = self.get_highlighted_cell(pos, color, **kwargs)
        return self.add_to_back(highlight)

    def create(
        self,
        lag_ratio: float = 1,
        line_animation: Callable[..., Animation] = Create,
        label_animation: Callable[..., Animation] = Write,
        element_animation: Callable[..., Animation] = Create,
        entry_animation: Callable[..., Animation] = FadeIn,
        **kwargs: Any,
    ) -> AnimationGroup:
        """An animation that brings in the rules, the entries, the labels and the entries' backgrounds in turn."""
        steps = [
            line_animation(VGroup(self.vertical_lines, self.horizontal_lines), **kwargs),
            element_animation(self.elements_without_labels.set_z_index(2), **kwargs),
        ]
        if labels := self.get_labels():
            steps.append(label_animation(labels, **kwargs))
        backgrounds = (getattr(entry, "background_rectangle", None) for entry in self.elements_without_labels)
        steps += [entry_animation(background, **kwargs) for background in backgrounds if background is not None]
        return AnimationGroup(steps, lag_ratio=lag_ratio)

    def scale(self, scale_factor: float, scale_stroke: bool = False, **kwargs: Any) -> Self:
        """Resize the table, and with it the margins by which its cells are found."""
        self.h_buff *= scale_factor
        self.v_buff *= scale_factor
        return super().scale(scale_factor, scale_stroke, **kwargs)


class MathTable(Table):
    """A table of formulas."""

    def __init__(self, table: Rows, element_to_mobject: Callable[..., VMobject] = MathTex, **kwargs: Any) -> None:
        super().__init__(table, element_to_mobject=element_to_mobject, **kwargs)


class MobjectTable(Table):
    """A table whose entries are mobjects already."""

    def __init__(self, table: Rows, element_to_mobject: Callable[..., VMobject] = as_given, **kwargs: Any) -> None:
        super().__init__(table, element_to_mobject=element_to_mobject, **kwargs)


class IntegerTable(Table):
    """A table of whole numbers."""

    def __init__(self, table: Rows, element_to_mobject: Callable[..., VMobject] = Integer, **kwargs: Any) -> None:
        super().__init__(table, element_to_mobject=element_to_mobject, **kwargs)


class DecimalTable(Table):
    """A table of numbers, with one decimal place unless told otherwise."""

    def __init__(
        self,
        table: Rows,
        element_to_mobject: Callable[..., VMobject] = DecimalNumber,
        element_to_mobject_config: Mapping[str, Any] | None = None,
        **kwargs: Any,
    ) -> None:
        options = {"num_decimal_places": 1} if element_to_mobject_config is None else element_to_mobject_config
        super().__init__(table, element_to_mobject=element_to_mobject, element_to_mobject_config=options, **kwargs)
