"""What mobjects set in LaTeX and in Typst have in common: glyphs from a layout, and a font size."""

from __future__ import annotations

from typing import TYPE_CHECKING, Unpack

from ..color import ManimColor
from ..mobject import VMobject

if TYPE_CHECKING:
    from ..typing import VMobjectOptions
    from .engine import Layout

# The size of a PostScript point, in units, for each unit of font size.
POINT = 1 / 960
# TeX's point is a little smaller.
TEX_POINT = POINT * 72 / 72.27
# Ink that a source leaves black takes the mobject's colour.
BLACK = (0, 0, 0, 255)


class FontSized(VMobject):
    """A mobject whose height tells its font size: it was `initial_height` at `_font_size`."""

    _font_size: float
    initial_height: float

    @property
    def font_size(self) -> float:
        """The size at which this now stands. Setting it scales the mobject."""
        return self._font_size * self.height / self.initial_height if self.initial_height else self._font_size

    @font_size.setter
    def font_size(self, size: float) -> None:
        if size <= 0:
            raise ValueError("font_size must be greater than 0.")
        if self.font_size > 0:
            self.scale(size / self.font_size)


class Typeset(FontSized):
    """Glyphs and rules, which are filled and have no stroke unless asked."""

    def __init__(
        self,
        *,
        font_size: float = 48,
        should_center: bool = True,
        height: float | None = None,
        width: float | None = None,
        opacity: float | None = None,
        **kwargs: Unpack[VMobjectOptions],
    ) -> None:
        if not 0 < font_size < float("inf"):
            raise ValueError(f"font_size must be a positive number, not {font_size}.")
        for name, default in (("fill_opacity", 1.0), ("stroke_opacity", 1.0), ("stroke_width", 0)):
            if kwargs.get(name) is None:
                kwargs[name] = opacity if opacity is not None and name != "stroke_width" else default  # type: ignore[literal-required]
        if kwargs.get("color") is None:
            kwargs.pop("color", None)
        super().__init__(**kwargs)
        self._font_size = float(font_size)
        self.should_center, self.svg_height, self.svg_width = should_center, height, width
        self._blank = VMobject(**kwargs)

    def _glyphs(self, layout: Layout) -> list[VMobject]:
        glyphs = self._blank._stamp(layout.figures)
        for glyph, ink in zip(glyphs, layout.ink):
            if (fill := ink[2]) is not None and fill != BLACK:
                glyph.set_fill(ManimColor(fill[:3]), glyph.get_fill_opacity() * fill[3] / 255)
        return glyphs

    def _settle(self, point: float) -> None:
        """Takes the glyphs from points to their size and place."""
        del self._blank
        VMobject.scale(self, self._font_size * point, about_point=(0, 0, 0))
        self.initial_height = self.height
        if self.should_center:
            self.center()
        if self.svg_height is not None:
            self.scale_to_fit_height(self.svg_height)
        if self.svg_width is not None:
            self.scale_to_fit_width(self.svg_width)
