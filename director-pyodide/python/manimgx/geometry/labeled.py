"""Framed labels, and the lines and polygons that carry one."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from manimgx._engine import plot
from manimgx.color import WHITE
from manimgx.maths import merge_dicts_recursively
from manimgx.mobject import VGroup, VMobject

from .arrows import Arrow
from .lines import Line
from .matchers import BackgroundRectangle, SurroundingRectangle
from .polygons import Polygram

if TYPE_CHECKING:
    from collections.abc import Sequence

    from manimgx.typing import PointLike, Points, VMobjectOptions

_BOX = {"buff": 0.05, "stroke_width": 0.5, "fill_opacity": 1}
_FRAME = {"buff": 0.05, "stroke_width": 0.5, "color": WHITE}


class Label(VGroup):
    """A formula or a mobject on a patch, in a frame.

    The configs hold arguments for the `MathTex`, the `BackgroundRectangle` and the `SurroundingRectangle`.
    """

    def __init__(
        self,
        label: str | VMobject,
        label_config: dict[str, Any] | None = None,
        box_config: dict[str, Any] | None = None,
        frame_config: dict[str, Any] | None = None,
        **kwargs: Unpack[VMobjectOptions],
    ) -> None:
        super().__init__(**kwargs)
        if isinstance(label, str):
            from manimgx.formula import MathTex

            label = MathTex(label, **merge_dicts_recursively({"color": WHITE}, label_config))
        self.rendered_label = label
        self.background_rect = BackgroundRectangle(label, **merge_dicts_recursively(_BOX, box_config))
        self.frame = SurroundingRectangle(label, **merge_dicts_recursively(_FRAME, frame_config))
        self.add(self.background_rect, label, self.frame)


class LabeledLine(Line):
    """A line with a `Label` a share `label_position` of the way along it."""

    def __init__(
        self,
        label: str | VMobject,
        label_position: float = 0.5,
        label_config: dict[str, Any] | None = None,
        box_config: dict[str, Any] | None = None,
        frame_config: dict[str, Any] | None = None,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, **kwargs)
        self.label = Label(label, label_config, box_config, frame_config)
        self.add(self.label.move_to(self.get_start() + self.get_vector() * label_position))


class LabeledArrow(LabeledLine, Arrow):
    """An arrow with a `Label`. It takes the arguments of `LabeledLine` and of `Arrow`."""


class LabeledPolygram(Polygram):
    """A polygram with a `Label` at its `pole`, the point furthest inside it, found to within `precision`.

    The first ring is the outline, and the others are holes.
    """

    def __init__(
        self,
        *vertex_groups: Sequence[PointLike] | Points,
        label: str | VMobject,
        precision: float = 0.01,
        label_config: dict[str, Any] | None = None,
        box_config: dict[str, Any] | None = None,
        frame_config: dict[str, Any] | None = None,
        **kwargs: Unpack[VMobjectOptions],
    ) -> None:
        super().__init__(*vertex_groups, **kwargs)
        if not self.has_points():
            raise ValueError("A LabeledPolygram needs vertices")
        pole, self.radius = plot.deepest_point(vertex_groups, precision)
        self.pole = np.array(pole)
        self.label = Label(label, label_config, box_config, frame_config)
        self.add(self.label.move_to(self.pole))
