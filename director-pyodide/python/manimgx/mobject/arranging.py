"""Laying out a mobject's submobjects."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING, Any, Self, Unpack

from manimgx._engine import stage
from manimgx.author import checked_count, suggestion, warn
from manimgx.constants import MED_SMALL_BUFF, ORIGIN, RIGHT

from .placing import Placing

if TYPE_CHECKING:
    from manimgx.typing import Pivot, Point, PointLike

_GRID_OPTIONS = ("rows", "cols", "buff", "row_alignments", "col_alignments", "row_heights", "col_widths", "flow_order")
_FLOW_ORDERS = ("rd", "dr", "ld", "dl", "ru", "ur", "lu", "ul")


class Arranging(Placing):
    def arrange(
        self,
        direction: PointLike = RIGHT,
        buff: float = MED_SMALL_BUFF,
        center: bool = True,
        *,
        aligned_edge: PointLike = ORIGIN,
        coor_mask: PointLike | None = None,
        **kwargs: Any,
    ) -> Self:
        """Put each submobject next to the one before it, and then centre the whole."""
        if kwargs or any(kind.next_to is not Placing.next_to for kind in {type(each) for each in self.submobjects}):
            for before, member in zip(self.submobjects, self.submobjects[1:]):
                member.next_to(before, direction, buff, aligned_edge, coor_mask=coor_mask, **kwargs)
        else:
            stage.arrange(self, direction, buff, aligned_edge, coor_mask)
        return self.center() if center else self

    def arrange_submobjects(self, *args: Any, **kwargs: Any) -> Self:
        """The same as `arrange`."""
        return self.arrange(*args, **kwargs)

    def arrange_in_grid(
        self,
        rows: int | None = None,
        cols: int | None = None,
        buff: float | tuple[float, float] = MED_SMALL_BUFF,
        cell_alignment: PointLike = ORIGIN,
        row_alignments: str | None = None,
        col_alignments: str | None = None,
        row_heights: Sequence[float | None] | None = None,
        col_widths: Sequence[float | None] | None = None,
        flow_order: str = "rd",
        **unused: object,
    ) -> Self:
        """Lay the submobjects out in a grid, which keeps the group's centre.

        `buff` may be (across, down). Alignments have a letter for each row (u, c, d) or column (l, c, r). A size of
        None fits its contents. `flow_order` is the direction of filling and then of wrapping: "rd" is right, then down.
        Other keywords, which Manim CE ignores, give a warning.
        """
        for name in unused:
            hint = " Did you mean 'cell_alignment'?" if name == "aligned_edge" else suggestion(name, _GRID_OPTIONS)
            warn(f"arrange_in_grid has no option {name!r}, so it changes nothing.{hint}")
        members, center = self.submobjects, self.get_center()
        rows = rows or len(row_alignments or row_heights or ())
        cols = cols or len(col_alignments or col_widths or ())
        if not members:
            return self
        cols = cols or math.ceil(len(members) / rows if rows else math.sqrt(len(members)))
        rows = rows or math.ceil(len(members) / cols)
        checked_count(max(rows, cols), "rows or columns")
        if min(rows, cols) < 1 or rows * cols < len(members):
            raise ValueError(f"{rows} rows of {cols} are too few for {len(members)} submobjects")
        if flow_order not in _FLOW_ORDERS:
            raise ValueError(f"flow_order is one of {', '.join(_FLOW_ORDERS)}, not {flow_order!r}")

        def cell(index: int) -> tuple[int, int]:
            row, col = divmod(index, cols) if flow_order[0] in "rl" else divmod(index, rows)[::-1]
            return rows - 1 - row if "u" in flow_order else row, cols - 1 - col if "l" in flow_order else col

        in_row, in_col = zip(*map(cell, range(len(members))))
        across, down = buff if isinstance(buff, (tuple, list)) else (buff, buff)
        x_sides = _sides("col_alignments", col_alignments, "lcr", cols, cell_alignment[0])
        y_sides = _sides("row_alignments", row_alignments, "ucd", rows, -cell_alignment[1])
        xs = _lines("col_widths", col_widths, zip(in_col, (member.width for member in members)), x_sides, across)
        ys = _lines("row_heights", row_heights, zip(in_row, (member.height for member in members)), y_sides, down)
        for member, row, col in zip(members, in_row, in_col):
            member.move_to((xs[col], -ys[row], 0), (x_sides[col], -y_sides[row], 0))
        return self.move_to(center)

    def space_out_submobjects(self, factor: float = 1.5, **kwargs: Unpack[Pivot]) -> Self:
        """Spread the submobjects apart without resizing them."""
        self.scale(factor, **kwargs)
        for member in self.submobjects:
            member.scale(1 / factor)
        return self

    def sort(
        self,
        point_to_num_func: Callable[[Point], float] = lambda point: point[0],
        submob_func: Callable[[Any], Any] | None = None,
    ) -> Self:
        """Order the submobjects by a function of their centres, or of themselves."""
        self.submobjects.sort(key=submob_func or (lambda member: point_to_num_func(member.get_center())))
        return self

    def sort_submobjects(self, *args: Any, **kwargs: Any) -> Self:
        """The same as `sort`."""
        return self.sort(*args, **kwargs)


def _sides(name: str, letters: str | None, choices: str, count: int, usual: float) -> list[int]:
    """For each row or column, -1, 0 or 1 as its contents keep to its start, middle or end."""
    if letters is None:
        return [int(usual > 0) - int(usual < 0)] * count
    if len(letters) != count or not set(letters) <= set(choices):
        raise ValueError(f"{name} needs {count} letters out of {choices!r}, not {letters!r}")
    return [choices.index(letter) - 1 for letter in letters]


def _lines(name: str, given: Sequence[float | None] | None, contents: Any, sides: list[int], gap: float) -> list[float]:
    """For each row or column, the line that its contents keep to."""
    if given is not None and len(given) != len(sides):
        raise ValueError(f"{name} needs {len(sides)} entries, not {len(given)}")
    needed = [0.0] * len(sides)
    for index, size in contents:
        needed[index] = max(needed[index], size)
    sizes = needed if given is None else [fit if size is None else size for size, fit in zip(given, needed)]
    starts = accumulate((size + gap for size in sizes), initial=0.0)
    return [start + size * (side + 1) / 2 for start, size, side in zip(starts, sizes, sides)]
