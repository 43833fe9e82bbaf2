"""What `Text` and `MarkupText` have in common."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from ..author import warn
from ..formula.typeset import FontSized
from ..media import SVGMobject, VMobjectFromSVGPath
from ..mobject import VGroup, VMobject
from . import fonts

if TYPE_CHECKING:
    from .._engine.text import Layout
    from ..color import ParsableManimColor

# The em, in scene units, for each unit of `font_size`.
EM = 1 / 72
# Arguments that describe the text as a whole, and mean nothing to one letter.
_NOT_FOR_LETTERS = frozenset({"name", "target", "opacity", "svg_default", "path_string_config", "use_svg_cache"})


class Look(NamedTuple):
    """How a stretch of text is set. The weight and the slant are Pango's words, and the size is the em."""

    families: tuple[str, ...]
    weight: str
    slant: str
    size: float


class Lettering(FontSized, SVGMobject):
    """A submobject for each character but white space, in the order of reading."""

    def __init__(
        self,
        text: str,
        *,
        color: ParsableManimColor | None,
        font_size: float,
        line_spacing: float,
        font: str,
        slant: str,
        weight: str,
        gradient: Sequence[ParsableManimColor] | None,
        tab_width: int,
        disable_ligatures: bool,
        warn_missing_font: bool,
        **kwargs: Any,
    ) -> None:
        if not isinstance(text, str):
            raise TypeError(f"{type(self).__name__} needs a string, not {type(text).__name__}. Pass str({text!r}).")
        if not 0 <= font_size < float("inf"):
            raise ValueError(f"font_size must be a positive number, not {font_size}.")
        self.original_text = text
        self.text = "".join(text.split())
        self._font_size = float(font_size)
        self.line_spacing = font_size * (1.3 if line_spacing == -1 else 1 + line_spacing)
        self.font, self.slant, self.weight = font, slant, weight
        self.gradient, self.tab_width, self.disable_ligatures = gradient, tab_width, disable_ligatures
        self._warns_of_fonts = warn_missing_font
        self._letter_options = {name: value for name, value in kwargs.items() if name not in _NOT_FOR_LETTERS}
        for placement in ("height", "width", "should_center"):
            del self._letter_options[placement]
        self._letter_color = color
        # The letters have this opacity already, multiplied by any of their own.
        opacity = kwargs.pop("fill_opacity")
        super().__init__(**kwargs)
        self.set_fill(opacity=opacity, family=False)
        del self._letter_options, self._letter_color
        if color is not None and kwargs.get("fill_color") is None:
            self.set_color(color, family=False)
        self.initial_height = self._unfitted_height

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.original_text!r})"

    @staticmethod
    def font_list() -> list[str]:
        """The families that `font` may name: bundled, registered and installed."""
        return fonts.families()

    @property
    def chars(self) -> VGroup:
        """The submobjects, as a group."""
        return VGroup(*self.submobjects)

    def move_into_position(self) -> Self:
        """Centres the text, and gives it any `height` or `width` that was asked for."""
        self._unfitted_height = self.height
        super().move_into_position()
        return self

    def _base_look(self) -> Look:
        families = fonts.resolve(self.font or "", self._warns_of_fonts)
        return Look(families, str(self.weight), str(self.slant), self._font_size * EM)

    def _line_pitch(self) -> float:
        return self.line_spacing / 96

    def _template(self) -> VMobject:
        template = VMobjectFromSVGPath("", **self._letter_options)
        return template.set_fill(self._letter_color)

    def _accept(self, layout: Layout) -> Layout:
        """Notes the layout's characters, and warns of any that it could not draw."""
        self._characters = layout.text
        for file in layout.unreadable:
            warn(f"The font file {file}, in {fonts.FOLDER}, is needed for {self!r} and cannot be read.")
        if layout.missing:
            named = ", ".join(f"{character!r} (U+{ord(character):04X})" for character in layout.missing)
            warn(f"No font has {named}, drawn as a box. Name a font that does, or add one with register_font().")
        return layout
