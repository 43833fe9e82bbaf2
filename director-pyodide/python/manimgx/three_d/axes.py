"""Three number lines that cross."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from manimgx.author import checked_count, warn
from manimgx.constants import DOWN, ORIGIN, OUT, PI, RIGHT, SMALL_BUFF, UP, UR
from manimgx.maths import angle_of_vector, merge_dicts_recursively, normalize
from manimgx.mobject import VGroup, VMobject
from manimgx.plots import Axes
from manimgx.plots.ranges import Range, nearest_zero, with_step

if TYPE_CHECKING:
    from manimgx.typing import PointLike

    Label = float | str | VMobject


class ThreeDAxes(Axes):
    """Axes with a z axis, whose ticks and numbers face `z_normal`.

    Each axis is drawn as `num_axis_pieces` pieces, with a sheen towards `light_source`.
    """

    def __init__(
        self,
        x_range: Range | None = (-6, 6, 1),
        y_range: Range | None = (-5, 5, 1),
        z_range: Range | None = (-4, 4, 1),
        x_length: float | None = 10.5,
        y_length: float | None = 10.5,
        z_length: float | None = 6.5,
        z_axis_config: dict[str, Any] | None = None,
        z_normal: PointLike = DOWN,
        num_axis_pieces: int = 20,
        light_source: PointLike = (-7.0, -9.0, 10.0),
        depth: float | None = None,
        gloss: float = 0.5,
        **kwargs: Any,
    ) -> None:
        super().__init__(x_range, y_range, x_length, y_length, **kwargs)
        if (depth, gloss) != (None, 0.5):
            warn("depth and gloss belong to Manim CE's OpenGL renderer, and change nothing")
        self.z_range, self.z_length = with_step(z_range or (-4, 4), 1, "z_range"), z_length
        self.z_axis_config = merge_dicts_recursively(self.axis_config, z_axis_config)
        self.z_normal, self.num_axis_pieces, self.light_source = z_normal, num_axis_pieces, light_source
        self.dimension = 3
        self.z_axis = self._create_axis(self.z_range, self.z_axis_config, z_length)
        self.z_axis.rotate(-PI / 2, UP, about_point=ORIGIN).rotate(angle_of_vector(z_normal), about_point=ORIGIN)
        self.z_axis.shift(self.x_axis.number_to_point(nearest_zero(self.x_axis.x_min, self.x_axis.x_max)))
        self.axes.add(self.z_axis)
        self.add(self.z_axis)
        for axis in self.axes:
            axis.pieces = VGroup(*axis.get_pieces(checked_count(num_axis_pieces, "pieces of an axis")))
            axis.add(axis.pieces).set_stroke(width=0, family=False)
            axis.set_shade_in_3d(True).set_sheen(0.2, normalize(light_source))

    def get_y_axis_label(
        self,
        label: Label,
        edge: PointLike = UR,
        direction: PointLike = UR,
        buff: float = SMALL_BUFF,
        rotation: float = PI / 2,
        rotation_axis: PointLike = OUT,
        **kwargs: Any,
    ) -> VMobject:
        """A label in `direction` from an `edge` of the y axis, turned by `rotation` about `rotation_axis`."""
        return self._get_axis_label(label, self.y_axis, edge, direction, buff, **kwargs).rotate(rotation, rotation_axis)

    def get_z_axis_label(
        self,
        label: Label,
        edge: PointLike = OUT,
        direction: PointLike = RIGHT,
        buff: float = SMALL_BUFF,
        rotation: float = PI / 2,
        rotation_axis: PointLike = RIGHT,
        **kwargs: Any,
    ) -> VMobject:
        """A label in `direction` from an `edge` of the z axis, turned by `rotation` about `rotation_axis`."""
        return self._get_axis_label(label, self.z_axis, edge, direction, buff, **kwargs).rotate(rotation, rotation_axis)

    def get_axis_labels(self, x_label: Label = "x", y_label: Label = "y", z_label: Label = "z") -> VGroup:
        """A label at the end of each axis, which are kept as `axis_labels`."""
        return super().get_axis_labels(x_label, y_label).add(self.get_z_axis_label(z_label))
