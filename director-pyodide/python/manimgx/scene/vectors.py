"""A scene for showing vectors and their coordinates."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, cast

import numpy as np

from manimgx.animation import Create, FadeOut, GrowArrow, Transform, Write
from manimgx.color import GREEN_C, PURE_YELLOW, RED_C, WHITE
from manimgx.constants import DOWN, ORIGIN, RIGHT, SMALL_BUFF, UP, UR
from manimgx.formula import MathTex
from manimgx.geometry import Arrow, Line, Vector
from manimgx.mobject import VGroup, VMobject
from manimgx.plots import Axes, NumberPlane
from manimgx.tables import Matrix

from .scene import Scene

if TYPE_CHECKING:
    from manimgx.color import ParsableManimColor
    from manimgx.typing import PointLike

X_COLOR, Y_COLOR = GREEN_C, RED_C


class VectorScene(Scene):
    """A scene with ready-made steps for planes, vectors and their labels."""

    def __init__(self, basis_vector_stroke_width: float = 6, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.basis_vector_stroke_width = basis_vector_stroke_width

    def add_plane(self, animate: bool = False, **kwargs: Any) -> NumberPlane:
        """Add a number plane."""
        plane = NumberPlane(**kwargs)
        if animate:
            self.play(Create(plane, lag_ratio=0.5))
        self.add(plane)
        return plane

    def add_axes(self, animate: bool = False, color: ParsableManimColor = WHITE) -> Axes:
        """Add a pair of axes."""
        axes = Axes(color=color, axis_config={"unit_size": 1})
        if animate:
            self.play(Create(axes))
        self.add(axes)
        return axes

    def lock_in_faded_grid(self, dimness: float = 0.7, axes_dimness: float = 0.5) -> None:
        """Put a dim plane behind everything."""
        plane = NumberPlane().fade(dimness)
        plane.get_axes().set_color(WHITE).fade(axes_dimness)
        self.bring_to_back(plane)

    def get_vector(self, numerical_vector: PointLike, **kwargs: Any) -> Arrow:
        """An arrow from the origin of the scene's `plane` to these coordinates on it."""
        plane: NumberPlane = self.plane  # type: ignore[attr-defined]
        return Arrow(plane.coords_to_point(0, 0), plane.coords_to_point(*numerical_vector[:2]), buff=0, **kwargs)

    def add_vector(
        self, vector: Arrow | PointLike, color: ParsableManimColor = PURE_YELLOW, animate: bool = True, **kwargs: Any
    ) -> Arrow:
        """Add an arrow, or a vector with these coordinates."""
        arrow = vector if isinstance(vector, Arrow) else Vector(vector, color=color, **kwargs)
        if animate:
            self.play(GrowArrow(arrow))
        self.add(arrow)
        return arrow

    def write_vector_coordinates(self, vector: Vector, **kwargs: Any) -> Matrix:
        """Write a vector's coordinates beside its tip."""
        coordinates = cast(Matrix, vector.coordinate_label(**kwargs))
        self.play(Write(coordinates))
        return coordinates

    def get_basis_vectors(
        self, i_hat_color: ParsableManimColor = X_COLOR, j_hat_color: ParsableManimColor = Y_COLOR
    ) -> VGroup:
        """The two unit vectors."""
        width = self.basis_vector_stroke_width
        return VGroup(
            Vector(RIGHT, color=i_hat_color, stroke_width=width), Vector(UP, color=j_hat_color, stroke_width=width)
        )

    def get_basis_vector_labels(self, **kwargs: Any) -> VGroup:
        """The labels of the two unit vectors."""
        return VGroup(
            self.get_vector_label(vector, rf"\hat{{\{letter}math}}", color=color, label_scale_factor=1, **kwargs)
            for vector, letter, color in zip(self.get_basis_vectors(), "ij", (X_COLOR, Y_COLOR))
        )

    def get_vector_label(
        self,
        vector: Arrow,
        label: MathTex | str,
        at_tip: bool = False,
        direction: str = "left",
        rotate: bool = False,
        color: ParsableManimColor | None = None,
        label_scale_factor: float = 0.8,
    ) -> MathTex:
        """A label at a vector's tip, or on its "left" or "right". A single letter is set as a vector's name."""
        if isinstance(label, str):
            label = MathTex(rf"\vec{{\textbf{{{label}}}}}" if len(label) == 1 else label).set_color(
                color or vector.get_color()
            )
        label.scale(label_scale_factor).add_background_rectangle()
        if at_tip:
            return label.next_to(vector.get_end(), vector.get_unit_vector(), buff=SMALL_BUFF)
        angle, side = vector.get_angle(), UP if direction == "left" else DOWN
        if not rotate:
            label.rotate(-angle, about_point=ORIGIN)
        label.shift(0.1 * side - label.get_edge_center(-side))
        return label.rotate(angle, about_point=ORIGIN).shift(vector.get_vector() / 2)

    def label_vector(self, vector: Arrow, label: MathTex | str, animate: bool = True, **kwargs: Any) -> MathTex:
        """Add a label to a vector."""
        written = self.get_vector_label(vector, label, **kwargs)
        if animate:
            self.play(Write(written, run_time=1))
        self.add(written)
        return written

    def position_x_coordinate(self, x_coord: VMobject, x_line: Line, vector: PointLike) -> VMobject:
        """Put a vector's x beside the line that shows it."""
        return x_coord.next_to(x_line, DOWN * np.sign(vector[1])).set_color(X_COLOR)

    def position_y_coordinate(self, y_coord: VMobject, y_line: Line, vector: PointLike) -> VMobject:
        """Put a vector's y beside the line that shows it."""
        return y_coord.next_to(y_line, RIGHT * np.sign(vector[0])).set_color(Y_COLOR)

    def _coordinate_legs(self, vector: PointLike) -> tuple[Line, Line]:
        corner = vector[0] * RIGHT
        return Line(ORIGIN, corner, color=X_COLOR), Line(corner, corner + vector[1] * UP, color=Y_COLOR)

    def coords_to_vector(self, vector: PointLike, coords_start: PointLike = 2 * UR, clean_up: bool = True) -> None:
        """Show coordinates turning into a step along x, a step along y, and the vector."""
        before = list(self.mobjects)
        column = Matrix([[value] for value in vector[:2]]).shift(coords_start)
        (x, y), (x_line, y_line) = column.get_entries(), self._coordinate_legs(vector)
        self.play(Write(column, run_time=1))
        self.wait()
        self.play(Transform(x, self.position_x_coordinate(x.copy(), x_line, vector)))
        self.play(Create(x_line))
        self.play(Transform(y, self.position_y_coordinate(y.copy(), y_line, vector)), FadeOut(column.get_brackets()))
        self.play(Create(y_line))
        self.play(Create(Vector(vector)))
        self.wait()
        if clean_up:
            self.clear().add(*before)

    def vector_to_coords(
        self, vector: Vector | PointLike, integer_labels: bool = True, clean_up: bool = True
    ) -> tuple[Matrix, Line, Line]:
        """Show a vector's steps along x and y turning into its coordinates."""
        before = list(self.mobjects)
        arrow = vector if isinstance(vector, Vector) else Vector(vector)
        end, column = arrow.get_end(), cast(Matrix, arrow.coordinate_label(integer_labels=integer_labels))
        (x, y), (x_line, y_line) = column.get_entries(), self._coordinate_legs(end)
        x_start = self.position_x_coordinate(x.copy(), x_line, end)
        y_start = self.position_y_coordinate(y.copy(), y_line, end)
        if arrow is not vector:
            self.play(Create(arrow))
        self.play(Create(x_line), Write(x_start), run_time=1)
        self.play(Create(y_line), Write(y_start), run_time=1)
        self.wait()
        self.play(Transform(x_start, x), Transform(y_start, y), Write(column.get_brackets()), run_time=1)
        self.wait()
        self.remove(x_start, y_start, column.get_brackets()).add(column)
        if clean_up:
            self.clear().add(*before)
        return column, x_line, y_line
