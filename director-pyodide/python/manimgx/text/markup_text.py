"""`MarkupText`."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from .. import color as palette
from .._engine.text import Markup
from ..author import warn
from ..color import ManimColor, color_gradient
from . import fonts
from .lettering import Lettering

if TYPE_CHECKING:
    from ..color import ParsableManimColor
    from ..mobject import VMobject

# Longer lines are broken, whatever the font's size.
LINE_LENGTH = 25.0


class MarkupText(Lettering):
    """Text styled by Pango's markup: ``<b>``, ``<i>``, ``<u>``, ``<s>``, ``<tt>``, ``<sub>``, ``<sup>``, ``<big>``,
    ``<small>`` and ``<span>``, and by ``<gradient from="RED" to="BLUE">``.

    The submobjects are the characters but white space, then any underlines and strikes. A background comes just
    before its characters. Lines over 25 units long are broken between words.

    Args:
        justify: Stretches broken lines to the full length.
        line_spacing: The gap between lines, as a share of the font's size; -1 leaves it to the font.
        tab_width: Tab stops are twice this many spaces apart.
        disable_ligatures: Letters are never merged, with it or without.

    The other arguments are as for `Text`.
    """

    def __init__(
        self,
        text: str,
        fill_opacity: float = 1,
        stroke_width: float = 0,
        color: ParsableManimColor | None = None,
        font_size: float = 48,
        line_spacing: float = -1,
        font: str = "",
        slant: str = "NORMAL",
        weight: str = "NORMAL",
        justify: bool = False,
        gradient: Sequence[ParsableManimColor] | None = None,
        tab_width: int = 4,
        height: float | None = None,
        width: float | None = None,
        should_center: bool = True,
        disable_ligatures: bool = False,
        warn_missing_font: bool = True,
        **kwargs: Any,
    ) -> None:
        self.justify = justify
        self._font_spaces_lines = line_spacing == -1
        super().__init__(
            text,
            fill_opacity=fill_opacity,
            stroke_width=stroke_width,
            color=color,
            font_size=font_size,
            line_spacing=line_spacing,
            font=font,
            slant=slant,
            weight=weight,
            gradient=gradient,
            tab_width=tab_width,
            height=height,
            width=width,
            should_center=should_center,
            disable_ligatures=disable_ligatures,
            warn_missing_font=warn_missing_font,
            **kwargs,
        )

    def generate_mobject(self) -> None:
        """Reads the markup, sets its text, and adds the letters and rules."""
        markup = Markup(self.original_text, self._base_look(), lambda font: fonts.resolve(font, self._warns_of_fonts))
        for warning in markup.warnings:
            warn(warning)
        pitch = None if self._font_spaces_lines else self._line_pitch()
        layout = self._accept(markup.lay_out(fonts.FOLDER, pitch, LINE_LENGTH, bool(self.justify), 2 * self.tab_width))
        template = self._template()
        characters, figures = layout.letters(False)
        letters = template._stamp(figures)

        def within(start: int, end: int) -> list[VMobject]:
            return letters[bisect_left(characters, start) : bisect_left(characters, end)]

        members, placed, lines = [], 0, []
        for start, end, color, alpha, rule in markup.stretches(layout):
            painted = _tint(template._stamp(rule[1]) if rule else within(start, end), color, alpha)
            if rule and rule[0]:
                members += [*within(placed, start), *painted]
                placed = start
            elif rule:
                lines += painted
        whole = [(0, len(self._characters), self.gradient)] if self.gradient else []
        for start, end, stops in [*whole, *markup.washes]:
            washed = within(start, end)
            for letter, wash in zip(washed, color_gradient(stops, len(washed)), strict=True):
                letter.set_color(wash)
        self.submobjects = [*members, *within(placed, len(self._characters)), *lines]


def _tint(members: list[VMobject], name: str | None, alpha: float | None) -> list[VMobject]:
    color = None if name is None else _web_color(name)
    if alpha is None and color is not None:
        alpha = color.to_rgba()[3]
    if alpha is not None:
        for member in members:
            member.set_fill(color, alpha * member.get_fill_opacity())
    return members


def _web_color(name: str) -> ManimColor:
    """In Pango's attributes a name is CSS's: "red" is pure red, not Manim's RED."""
    named = getattr(palette.SVGNAMES, name.replace(" ", "").upper(), None)
    return named if isinstance(named, ManimColor) else ManimColor(name)
