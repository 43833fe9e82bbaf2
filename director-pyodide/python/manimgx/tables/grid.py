"""What matrices and tables share: entries in rows and columns."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Self

from manimgx.mobject import VGroup, VMobject

if TYPE_CHECKING:
    from manimgx.color import ParsableManimColor


def make_entries(
    rows: Iterable[Iterable[Any]], make: Callable[..., VMobject], options: Mapping[str, Any] | None
) -> list[list[VMobject]]:
    """A mobject for each item, row by row."""
    return [[make(item, **(options or {})) for item in row] for row in rows]


def as_given(mobject: VMobject) -> VMobject:
    """The entry for an item that is a mobject already."""
    return mobject


class Grid(VMobject):
    """Entries that can be had by row or by column."""

    _rows: list[list[VMobject]]

    def get_rows(self) -> VGroup:
        """A group for each row."""
        return VGroup(VGroup(row) for row in self._rows)

    def get_columns(self) -> VGroup:
        """A group for each column."""
        return VGroup(VGroup(column) for column in zip(*self._rows))

    def set_row_colors(self, *colors: ParsableManimColor) -> Self:
        """Colour the rows, from the first on."""
        for color, row in zip(colors, self.get_rows()):
            row.set_color(color)
        return self

    def set_column_colors(self, *colors: ParsableManimColor) -> Self:
        """Colour the columns, from the first on."""
        for color, column in zip(colors, self.get_columns()):
            column.set_color(color)
        return self
