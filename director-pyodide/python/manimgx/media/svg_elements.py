"""`SVGMobject`'s methods for scenes that parse SVG themselves, with the svgelements package.

The engine reads files without them, so a subclass that overrides one is told that it will not be called.
"""

from __future__ import annotations

from typing import Any

from .._engine import files
from ..author import warn
from ..mobject import VMobject


class VMobjectFromSVGPath(VMobject):
    """A path from SVG's path data, such as ``"M0 0 h1 v1 z"``, with its coordinates as written.

    Args:
        path_obj: The data, or an svgelements shape.
        long_lines, should_subdivide_sharp_curves, should_remove_null_curves: Hints for Manim CE's OpenGL renderer,
            which give a warning.
    """

    path_obj: Any = ""

    def __init__(
        self,
        path_obj: Any,
        long_lines: bool = False,
        should_subdivide_sharp_curves: bool = False,
        should_remove_null_curves: bool = False,
        **kwargs: Any,
    ) -> None:
        if long_lines or should_subdivide_sharp_curves or should_remove_null_curves:
            warn("Curves are drawn exactly, so hints on how to divide them change nothing")
        if path_obj:
            self.path_obj = path_obj
        super().__init__(**kwargs)

    def generate_points(self) -> None:
        """Takes the points of `path_obj`."""
        path = self.path_obj
        self._stage_figure = files.svg_path(path if isinstance(path, str) else path.d(transformed=False))

    init_points = handle_commands = generate_points


class ElementReader(VMobject):
    """Turns svgelements objects into mobjects."""

    path_string_config: Any = None

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        for name in vars(cls).keys() & vars(ElementReader).keys():
            if not name.startswith("_") and callable(getattr(cls, name)):
                warn(f"{cls.__name__}.{name} is not called when a file is read. Override generate_mobject instead.")

    def get_mobjects_from(self, svg: Any) -> list[VMobject]:
        """A mobject for each shape in a document, with y down."""
        shapes = (self.get_mob_from_shape_element(element) for element in svg.elements())
        return [shape for shape in shapes if shape is not None]

    def get_mob_from_shape_element(self, shape: Any) -> VMobject | None:
        """An element, styled and in its place; None if it has no outline."""
        if hasattr(shape, "text"):
            self.text_to_mobject(shape)
        elif hasattr(shape, "d") and (mobject := self.path_to_mobject(shape)).has_points():
            return self.apply_style_to_mobject(self.handle_transform(mobject, shape.transform), shape)
        return None

    @staticmethod
    def handle_transform(mob: VMobject, matrix: Any) -> VMobject:
        """Moves a mobject by an SVG matrix."""
        mob._stage_figure = mob._stage_figure.placed(matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f)
        return mob

    @staticmethod
    def apply_style_to_mobject(mob: VMobject, shape: Any) -> VMobject:
        """Gives a mobject a shape's fill and stroke."""
        fill, stroke = (
            (paint.hexrgb, paint.opacity) if paint is not None and paint.hexrgb else (None, 0)
            for paint in (shape.fill, shape.stroke)
        )
        return mob.set_fill(*fill).set_stroke(stroke[0], shape.stroke_width, stroke[1])

    def path_to_mobject(self, path: Any) -> VMobjectFromSVGPath:
        """A shape's outline, before its transform."""
        return VMobjectFromSVGPath(path, **(self.path_string_config or {}))

    line_to_mobject = rect_to_mobject = ellipse_to_mobject = polygon_to_mobject = polyline_to_mobject = staticmethod(
        VMobjectFromSVGPath
    )

    @staticmethod
    def text_to_mobject(text: Any) -> None:
        """Warns that text is left out."""
        warn(f"The SVG text {text.text!r} is left out. Convert text to paths when saving.")
