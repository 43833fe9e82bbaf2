"""Matrices, and what stands around them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from manimgx.author import checked_count
from manimgx.constants import DR, LEFT, MED_SMALL_BUFF, RIGHT
from manimgx.formula import DecimalNumber, Integer, MathTex, Tex
from manimgx.mobject import VGroup, VMobject

from .grid import Grid, as_given, make_entries

if TYPE_CHECKING:
    from manimgx.typing import PointLike

Rows = Iterable[Iterable[Any]]

_ROW_HEIGHT = 0.5977
"""Of a row of a TeX array. Brackets are set around about as many rows as they will span, and so keep their shape."""


class Matrix(Grid):
    """Entries between brackets. `v_buff` and `h_buff` are the distances from one entry's corner to the next's."""

    def __init__(
        self,
        matrix: Rows,
        v_buff: float = 0.8,
        h_buff: float = 1.3,
        bracket_h_buff: float = MED_SMALL_BUFF,
        bracket_v_buff: float = MED_SMALL_BUFF,
        add_background_rectangles_to_entries: bool = False,
        include_background_rectangle: bool = False,
        element_to_mobject: Callable[..., VMobject] = MathTex,
        element_to_mobject_config: Mapping[str, Any] | None = None,
        element_alignment_corner: PointLike = DR,
        left_bracket: str = "[",
        right_bracket: str = "]",
        stretch_brackets: bool = True,
        bracket_config: Mapping[str, Any] | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.v_buff, self.h_buff = v_buff, h_buff
        self.bracket_h_buff, self.bracket_v_buff = bracket_h_buff, bracket_v_buff
        self.left_bracket, self.right_bracket = left_bracket, right_bracket
        self.element_to_mobject, self.element_to_mobject_config = element_to_mobject, element_to_mobject_config or {}
        self.element_alignment_corner = element_alignment_corner
        self.mob_matrix = self._rows = make_entries(matrix, element_to_mobject, element_to_mobject_config)
        for i, row in enumerate(self._rows):
            for j, entry in enumerate(row):
                entry.move_to((j * h_buff, -i * v_buff, 0), element_alignment_corner)
        self.elements = VGroup(*self._rows)

        height = self.elements.height
        blank = (
            r"\begin{array}{c}"
            + r"\quad \\" * checked_count(np.floor(height / _ROW_HEIGHT) + 1, "rows of a bracket")
            + r"\end{array}"
        )
        sources = (rf"\left{left_bracket}{blank}\right.", rf"\left.{blank}\right{right_bracket}")
        self.brackets = VGroup(MathTex(source, **(bracket_config or {})) for source in sources)
        if stretch_brackets:
            self.brackets.stretch_to_fit_height(height + 2 * bracket_v_buff)
        for bracket, side in zip(self.brackets, (LEFT, RIGHT)):
            bracket.next_to(self.elements, side, bracket_h_buff)
        self.add(self.elements, *self.brackets).center()
        if add_background_rectangles_to_entries:
            self.add_background_to_entries()
        if include_background_rectangle:
            self.add_background_rectangle()

    def get_mob_matrix(self) -> list[list[VMobject]]:
        """The entries, as a list of rows."""
        return self.mob_matrix

    def get_entries(self) -> VGroup:
        """The entries, row by row."""
        return self.elements

    def get_brackets(self) -> VGroup:
        """The two brackets."""
        return self.brackets

    def add_background_to_entries(self) -> Self:
        """Put a rectangle behind each entry."""
        self.elements.add_background_rectangle_to_submobjects()
        return self


class DecimalMatrix(Matrix):
    """A matrix of numbers, with one decimal place unless told otherwise."""

    def __init__(
        self,
        matrix: Rows,
        element_to_mobject: Callable[..., VMobject] = DecimalNumber,
        element_to_mobject_config: Mapping[str, Any] | None = None,
        **kwargs: Any,
    ) -> None:
        options = {"num_decimal_places": 1} if element_to_mobject_config is None else element_to_mobject_config
        super().__init__(matrix, element_to_mobject=element_to_mobject, element_to_mobject_config=options, **kwargs)


class IntegerMatrix(Matrix):
    """A matrix of whole numbers."""

    def __init__(self, matrix: Rows, element_to_mobject: Callable[..., VMobject] = Integer, **kwargs: Any) -> None:
        super().__init__(matrix, element_to_mobject=element_to_mobject, **kwargs)


class MobjectMatrix(Matrix):
    """A matrix whose entries are mobjects already."""

    def __init__(self, matrix: Rows, element_to_mobject: Callable[..., VMobject] = as_given, **kwargs: Any) -> None:
        super().__init__(matrix, element_to_mobject=element_to_mobject, **kwargs)


def matrix_to_tex_string(matrix: Any) -> str:
    """LaTeX for a matrix, or for a column vector."""
    cells = np.asarray(matrix).astype(str)
    cells = cells.reshape(len(cells), -1)
    body = r" \\ ".join(" & ".join(row) for row in cells)
    return rf"\left[ \begin{{array}}{{{'c' * cells.shape[1]}}}{body}\end{{array}} \right]"


def matrix_to_mobject(matrix: Any) -> MathTex:
    """A matrix as one formula."""
    return MathTex(matrix_to_tex_string(matrix))


def get_det_text(
    matrix: Matrix, determinant: object = None, background_rect: bool = False, initial_scale_factor: float = 2
) -> VGroup:
    """The "det(" and ")" to stand around a matrix, and "= determinant" if one is given."""
    opening, closing = MathTex("(", ")").scale(initial_scale_factor).stretch_to_fit_height(matrix.height)
    opening.next_to(matrix, LEFT, buff=0.1)
    closing.next_to(matrix, RIGHT, buff=0.1)
    word = Tex("det").scale(initial_scale_factor).next_to(opening, LEFT, buff=0.1)
    text = VGroup(word.add_background_rectangle() if background_rect else word, opening, closing)
    if determinant is not None:
        equals = MathTex("=").next_to(closing, RIGHT, buff=0.1)
        text.add(equals, MathTex(str(determinant)).next_to(equals, RIGHT, buff=0.2))
    return text
