"""A scene for showing what a matrix does to the plane."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from manimgx.animation import Animation, ApplyPointwiseFunction, DrawBorderThenFill, Transform, Write
from manimgx.animation.applying import full_matrix
from manimgx.color import GREY, PURE_YELLOW
from manimgx.configuration import config
from manimgx.constants import DL, RIGHT, UP
from manimgx.formula import MathTex, Tex
from manimgx.geometry import Arrow, Rectangle, Vector
from manimgx.maths import angle_of_vector, update_dict_recursively
from manimgx.mobject import Group, Mobject, VGroup, VMobject
from manimgx.plots import NumberPlane

from .vectors import X_COLOR, Y_COLOR, VectorScene

if TYPE_CHECKING:
    from manimgx.color import ParsableManimColor
    from manimgx.tables import Matrix
    from manimgx.typing import Point, PointLike, PointsLike

PointFunction = Callable[["Point"], "Point"]


class LinearTransformationScene(VectorScene):
    """A still grid, and over it a plane with vectors, labels and shapes that `apply_matrix` moves together."""

    def __init__(
        self,
        include_background_plane: bool = True,
        include_foreground_plane: bool = True,
        background_plane_kwargs: Mapping[str, Any] | None = None,
        foreground_plane_kwargs: Mapping[str, Any] | None = None,
        show_coordinates: bool = False,
        show_basis_vectors: bool = True,
        basis_vector_stroke_width: float = 6,
        i_hat_color: ParsableManimColor = X_COLOR,
        j_hat_color: ParsableManimColor = Y_COLOR,
        leave_ghost_vectors: bool = False,
        **kwargs: Any,
    ) -> None:
        super().__init__(basis_vector_stroke_width, **kwargs)
        self.include_background_plane, self.include_foreground_plane = (
            include_background_plane,
            include_foreground_plane,
        )
        self.show_coordinates, self.show_basis_vectors = show_coordinates, show_basis_vectors
        self.i_hat_color, self.j_hat_color = i_hat_color, j_hat_color
        self.leave_ghost_vectors = leave_ghost_vectors
        reach = (-config.frame_width, config.frame_width, 1)
        self.background_plane_kwargs: dict[str, Any] = {
            "color": GREY,
            "axis_config": {"color": GREY},
            "background_line_style": {"stroke_color": GREY, "stroke_width": 1},
        }
        self.foreground_plane_kwargs: dict[str, Any] = {"x_range": reach, "y_range": reach, "faded_line_ratio": 1}
        defaults = (self.background_plane_kwargs, self.foreground_plane_kwargs)
        self.update_default_configs(defaults, (background_plane_kwargs, foreground_plane_kwargs))
        self.ghost_vectors = VGroup()
        self.background_mobjects: list[Mobject] = []
        self.transformable_mobjects: list[Mobject] = []
        self.moving_vectors: list[Arrow] = []
        self.moving_mobjects: list[Mobject] = []
        self.transformable_labels: list[MathTex] = []
        self._vectors_by_label: dict[MathTex, tuple[Arrow, MathTex | str, dict[str, Any]]] = {}

    @staticmethod
    def update_default_configs(
        default_configs: Iterable[dict[str, Any]], passed_configs: Iterable[Mapping[str, Any] | None]
    ) -> None:
        """Lay options over their defaults."""
        for defaults, passed in zip(default_configs, passed_configs):
            update_dict_recursively(defaults, passed or {})

    def setup(self) -> None:
        if hasattr(self, "background_plane"):
            return
        self.background_plane = NumberPlane(**self.background_plane_kwargs)
        if self.show_coordinates:
            self.background_plane.add_coordinates()
        if self.include_background_plane:
            self.add_background_mobject(self.background_plane)
        if self.include_foreground_plane:
            self.plane = NumberPlane(**self.foreground_plane_kwargs)
            self.add_transformable_mobject(self.plane)
        if self.show_basis_vectors:
            self.i_hat, self.j_hat = self.basis_vectors = self.get_basis_vectors(self.i_hat_color, self.j_hat_color)
            self.moving_vectors += self.basis_vectors
            self.add(self.basis_vectors)

    def add_special_mobjects(self, mob_list: list[Any], *mobs_to_add: Mobject) -> None:
        """Add mobjects to the scene, and to one of its lists."""
        for mobject in mobs_to_add:
            if mobject not in mob_list:
                mob_list.append(mobject)
                self.add(mobject)

    def add_background_mobject(self, *mobjects: Mobject) -> None:
        """Add mobjects that transformations leave alone."""
        self.add_special_mobjects(self.background_mobjects, *mobjects)

    def add_foreground_mobject(self, *mobjects: Mobject) -> Self:
        """Add mobjects that stay still, in front."""
        return self.add_foreground_mobjects(*mobjects)

    def add_transformable_mobject(self, *mobjects: Mobject) -> None:
        """Add mobjects whose every point transformations move."""
        self.add_special_mobjects(self.transformable_mobjects, *mobjects)

    def add_moving_mobject(self, mobject: Mobject, target_mobject: Mobject | None = None) -> None:
        """Add a mobject that transformations carry along without bending it."""
        mobject.target = target_mobject
        self.add_special_mobjects(self.moving_mobjects, mobject)

    def get_ghost_vectors(self) -> VGroup:
        """The faint copies that `leave_ghost_vectors` has left."""
        return self.ghost_vectors

    def get_unit_square(
        self, color: ParsableManimColor = PURE_YELLOW, opacity: float = 0.3, stroke_width: float = 3
    ) -> Rectangle:
        """The square that the basis vectors span."""
        size = {"width": self.plane.get_x_unit_size(), "height": self.plane.get_y_unit_size()}
        square = Rectangle(color=color, **size, stroke_width=stroke_width, fill_opacity=opacity)  # type: ignore[arg-type]
        return square.move_to(self.plane.coords_to_point(0, 0), DL)

    def add_unit_square(self, animate: bool = False, **kwargs: Any) -> Self:
        """Add the unit square, behind the vectors."""
        self.square = self.get_unit_square(**kwargs)
        if animate:
            self.play(DrawBorderThenFill(self.square), Animation(Group(*self.moving_vectors)))
        self.add_transformable_mobject(self.square)
        return self.bring_to_front(*self.moving_vectors)

    def add_vector(
        self, vector: Arrow | PointLike, color: ParsableManimColor = PURE_YELLOW, animate: bool = False, **kwargs: Any
    ) -> Arrow:
        """Add a vector that transformations move."""
        self.moving_vectors.append(arrow := super().add_vector(vector, color, animate, **kwargs))
        return arrow

    def write_vector_coordinates(self, vector: Vector, **kwargs: Any) -> Matrix:
        self.add_foreground_mobject(coordinates := super().write_vector_coordinates(vector, **kwargs))
        return coordinates

    def add_transformable_label(
        self,
        vector: Arrow,
        label: MathTex | str,
        transformation_name: str = "L",
        new_label: MathTex | str | None = None,
        **kwargs: Any,
    ) -> MathTex:
        """Label a vector. A transformation turns the label into `new_label`, or else into L(label)."""
        written = self.label_vector(vector, label, **kwargs)
        kwargs.pop("animate", None)
        self._vectors_by_label[written] = vector, new_label or f"{transformation_name}({written.tex_string})", kwargs
        self.transformable_labels.append(written)
        return written

    def add_title(self, title: VMobject | str, scale_factor: float = 1.5, animate: bool = False) -> Self:
        """Put a title at the top, in front of the planes."""
        self.title: Any = title if isinstance(title, VMobject) else Tex(title).scale(scale_factor)
        self.title.to_edge(UP).add_background_rectangle()
        if animate:
            self.play(Write(self.title))
        return self.add_foreground_mobject(self.title)

    def get_matrix_transformation(self, matrix: PointsLike) -> PointFunction:
        """A 2×2 or 3×3 matrix as a function of points."""
        return self.get_transposed_matrix_transformation(np.asarray(matrix).T)

    def get_transposed_matrix_transformation(self, transposed_matrix: PointsLike) -> PointFunction:
        """The function of points whose matrix has these columns."""
        full = full_matrix(transposed_matrix)
        return lambda point: np.dot(point, full)

    def get_piece_movement(self, pieces: Sequence[Mobject]) -> Animation:
        """Transforms each piece into its `target`."""
        start = VGroup(pieces)
        if self.leave_ghost_vectors and pieces:
            self.ghost_vectors.add(ghosts := start.copy().fade(0.7))
            self.add(ghosts)
        return Transform(start, VGroup(piece.target for piece in pieces))

    def get_vector_movement(self, func: PointFunction) -> Animation:
        """Moves each vector's tip to its image."""
        for vector in self.moving_vectors:
            vector.target = Vector(func(vector.get_end()), color=vector.get_color())
            if (length := vector.target.get_length()) < 0.1:
                vector.target.get_tip().scale(length)
        return self.get_piece_movement(self.moving_vectors)

    def get_moving_mobject_movement(self, func: PointFunction) -> Animation:
        """Carries each moving mobject to the image of its centre."""
        for mobject in self.moving_mobjects:
            mobject.target = (mobject.copy() if mobject.target is None else mobject.target).move_to(
                func(mobject.get_center())
            )
        return self.get_piece_movement(self.moving_mobjects)

    def get_transformable_label_movement(self) -> Animation:
        """Turns each label into its new one, beside its vector's target."""
        for label in self.transformable_labels:
            vector, text, options = self._vectors_by_label[label]
            label.target = self.get_vector_label(
                vector.target, text if isinstance(text, str) else text.copy(), **options
            )
        return self.get_piece_movement(self.transformable_labels)

    def apply_matrix(self, matrix: PointsLike, **kwargs: Any) -> None:
        """Play the transformation that a matrix stands for."""
        self.apply_transposed_matrix(np.asarray(matrix).T, **kwargs)

    def apply_inverse(self, matrix: PointsLike, **kwargs: Any) -> None:
        """Play the inverse of a matrix."""
        self.apply_matrix(np.linalg.inv(np.asarray(matrix)), **kwargs)

    def apply_inverse_transpose(self, t_matrix: PointsLike, **kwargs: Any) -> None:
        """Play the inverse of the matrix with these columns."""
        self.apply_inverse(np.asarray(t_matrix).T, **kwargs)

    def apply_transposed_matrix(self, transposed_matrix: PointsLike, **kwargs: Any) -> None:
        """Play the matrix with these columns. Points go along arcs that turn as the basis does on average."""
        func = self.get_transposed_matrix_transformation(transposed_matrix)
        kwargs.setdefault("path_arc", (angle_of_vector(func(RIGHT)) + angle_of_vector(func(UP)) - np.pi / 2) / 2)
        self.apply_function(func, **kwargs)

    def apply_nonlinear_transformation(self, function: PointFunction, **kwargs: Any) -> None:
        """Play any function of points, with the plane cut finely enough to bend."""
        self.plane.prepare_for_nonlinear_transform()
        self.apply_function(function, **kwargs)

    def apply_function(self, function: PointFunction, added_anims: Iterable[Animation] = (), **kwargs: Any) -> None:
        """Play a function of points on all that moves, with `added_anims` beside it."""
        moves: list[Animation] = [ApplyPointwiseFunction(function, mobject) for mobject in self.transformable_mobjects]
        moves += [self.get_vector_movement(function), self.get_transformable_label_movement()]
        moves.append(self.get_moving_mobject_movement(function))
        arc = kwargs.pop("path_arc", 0)
        for move in moves:
            move._take_options({"path_arc": arc})
        self.play(*moves, *added_anims, **{"run_time": 3, **kwargs})
