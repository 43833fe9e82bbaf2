"""`MarkupText`."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

from ..color import color_gradient
from .lettering import Lettering
from .markup import Ink, Markup, Span

if TYPE_CHECKING:
    from .._engine.text import Layout
    from ..color import ManimColor, ParsableManimColor
    from ..mobject import VMobject

    # A rule's kind, colour and opacity.
    Rule = tuple[str, ManimColor | None, float | None]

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
        markup = Markup(self.original_text, self._base_look(), self._warns_of_fonts)
        layout = self._lay_out(
            [(span.text, span.look) for span in markup.spans],
            line_pitch=None if self._font_spaces_lines else self._line_pitch(),
            width=LINE_LENGTH,
            justify=self.justify,
            tab_stop=2 * self.tab_width,
        )
        template = self._template()
        characters, figures = layout.letters(False)
        letters = template._stamp(figures)

        def within(part: range) -> list[VMobject]:
            return letters[bisect_left(characters, part.start) : bisect_left(characters, part.stop)]

        for part, rule in _stretches(markup.spans, lambda ink: ("letters", ink.color, ink.alpha)):
            _tint(within(part), rule)
        whole = [(range(len(self._characters)), self.gradient)] if self.gradient else []
        # An inner tag closes first, and must be painted last.
        for part, stops in [*whole, *reversed(markup.washes)]:
            for letter, color in zip(within(part), color_gradient(stops, len(within(part))), strict=True):
                letter.set_color(color)
        members = list(letters)
        for start, boxes in reversed(list(_rules(layout, template, markup.spans, _background))):
            place = bisect_left(characters, start)
            members[place:place] = boxes
        for kind in (_underline, _overline, _strikethrough):
            members += [line for _, lines in _rules(layout, template, markup.spans, kind) for line in lines]
        self.submobjects = members


def _background(ink: Ink) -> Rule | None:
    return None if ink.background is None else ("background", ink.background, ink.background_alpha)


def _underline(ink: Ink) -> Rule | None:
    return (ink.underline, ink.underline_color or ink.color, ink.alpha) if ink.underline else None


def _overline(ink: Ink) -> Rule | None:
    return ("overline", ink.overline_color or ink.color, ink.alpha) if ink.overline else None


def _strikethrough(ink: Ink) -> Rule | None:
    return ("strikethrough", ink.strikethrough_color or ink.color, ink.alpha) if ink.strikethrough else None


def _stretches(spans: Sequence[Span], rule_of: Callable[[Ink], Rule | None]) -> Iterator[tuple[range, Rule]]:
    """The longest runs of characters that have one rule."""
    end = 0
    for rule, run in groupby(spans, lambda span: rule_of(span.ink)):
        start, end = end, end + sum(len(span.text) for span in run)
        if rule:
            yield range(start, end), rule


def _rules(
    layout: Layout, template: VMobject, spans: Sequence[Span], rule_of: Callable[[Ink], Rule | None]
) -> Iterator[tuple[int, list[VMobject]]]:
    for part, rule in _stretches(spans, rule_of):
        yield part.start, _tint(template._stamp(layout.rule(part.start, part.stop, rule[0])), rule)


def _tint(members: list[VMobject], rule: Rule) -> list[VMobject]:
    _, color, alpha = rule
    if alpha is None and color is not None:
        alpha = color.to_rgba()[3]
    if alpha is not None:
        for member in members:
            member.set_fill(color, alpha * member.get_fill_opacity())
    return members
