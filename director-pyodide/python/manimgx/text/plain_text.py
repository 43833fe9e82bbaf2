"""`Text`."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from operator import itemgetter
from typing import TYPE_CHECKING, Any, TypeVar

from .._engine.text import Layout
from ..color import color_gradient
from . import fonts
from .lettering import Lettering, Look

if TYPE_CHECKING:
    from ..color import ParsableManimColor

Value = TypeVar("Value")
_LONGEST = 1_000_000


class Text(Lettering):
    """Text in any script, with a submobject for each character but white space.

    The keys of the ``t2…`` mappings are pieces of the text, or slices of it such as ``"[2:5]"``, which count white
    space too. Where two overlap, the later wins.

    Args:
        text: What to set. A line break starts a new line.
        font_size: At 48, the em is 2/3 of a unit.
        line_spacing: The gap between lines, as a share of the font's size; -1 stands for 0.3.
        font: A family, or several between commas. Noto Sans by default.
        t2c: Colours for parts of the text.
        t2f: Fonts for parts.
        t2g: Gradients for parts.
        t2s: Slants for parts.
        t2w: Weights for parts.
        gradient: Colours that the characters run through, from first to last.
        tab_width: How many spaces a tab stands for.
        height: Scales the text to this height.
        width: Scales the text to this width.
        disable_ligatures: Gives white space submobjects too, so that ``text[i]`` is the string's character ``i``.
            Letters are never merged, with it or without.
    """

    def __init__(
        self,
        text: str,
        fill_opacity: float = 1.0,
        stroke_width: float = 0,
        color: ParsableManimColor | None = None,
        font_size: float = 48,
        line_spacing: float = -1,
        font: str = "",
        slant: str = "NORMAL",
        weight: str = "NORMAL",
        t2c: Mapping[str, ParsableManimColor] | None = None,
        t2f: Mapping[str, str] | None = None,
        t2g: Mapping[str, Sequence[ParsableManimColor]] | None = None,
        t2s: Mapping[str, str] | None = None,
        t2w: Mapping[str, str] | None = None,
        gradient: Sequence[ParsableManimColor] | None = None,
        tab_width: int = 4,
        warn_missing_font: bool = True,
        height: float | None = None,
        width: float | None = None,
        should_center: bool = True,
        disable_ligatures: bool = False,
        use_svg_cache: bool = False,
        **kwargs: Any,
    ) -> None:
        self.t2c = kwargs.pop("text2color", t2c) or {}
        self.t2f = kwargs.pop("text2font", t2f) or {}
        self.t2g = kwargs.pop("text2gradient", t2g) or {}
        self.t2s = kwargs.pop("text2slant", t2s) or {}
        self.t2w = kwargs.pop("text2weight", t2w) or {}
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
            warn_missing_font=warn_missing_font,
            height=height,
            width=width,
            should_center=should_center,
            disable_ligatures=disable_ligatures,
            use_svg_cache=use_svg_cache,
            **kwargs,
        )

    def generate_mobject(self) -> None:
        """Sets the text, and adds its letters."""
        text = self.original_text.replace("\t", " " * self.tab_width)
        if len(text) > _LONGEST:
            raise ValueError(f"This text has {len(text)} characters, which is over the limit of {_LONGEST}.")
        layout = self._accept(Layout(fonts.FOLDER, self._spans(text), self._line_pitch()))
        characters, figures = layout.letters(self.disable_ligatures)
        self.submobjects = self._template()._stamp(figures)
        if colors := self._colors(text):
            for character, letter in zip(characters, self.submobjects, strict=True):
                if character in colors:
                    letter.set_fill(colors[character])

    def _spans(self, text: str) -> list[tuple[str, Look]]:
        base = self._base_look()
        if not (self.t2f or self.t2s or self.t2w):
            return [(text, base)]
        changes: list[tuple[range, dict[str, Any]]] = [
            *((part, {"families": fonts.resolve(font, self._warns_of_fonts)}) for part, font in _parts(text, self.t2f)),
            *((part, {"slant": str(slant)}) for part, slant in _parts(text, self.t2s)),
            *((part, {"weight": str(weight)}) for part, weight in _parts(text, self.t2w)),
        ]
        cuts = sorted({0, len(text), *(end for part, _ in changes if part for end in (part.start, part.stop))})
        looks = [base] * (len(cuts) - 1)
        for part, change in changes:
            for index in range(bisect_left(cuts, part.start), bisect_left(cuts, part.stop)):
                looks[index] = looks[index]._replace(**change)
        runs = groupby(zip(looks, pairwise(cuts)), itemgetter(0))
        return [("".join(text[start:end] for _, (start, end) in run), look) for look, run in runs]

    def _colors(self, text: str) -> dict[int, ParsableManimColor]:
        colors: dict[int, ParsableManimColor] = {}
        whole = [(range(len(text)), self.gradient)] if self.gradient else []
        for part, stops in [*whole, *_parts(text, self.t2g)]:
            colors.update(zip(part, color_gradient(stops, len(part)), strict=True))
        for part, color in _parts(text, self.t2c):
            colors.update(dict.fromkeys(part, color))
        return colors


def _parts(text: str, values: Mapping[str, Value]) -> Iterator[tuple[range, Value]]:
    """Each place in the text that a key stands for, with the key's value."""
    for key, value in values.items():
        if bounds := re.fullmatch(r"\[(-?\d+)?:(-?\d+)?\]", key):
            start, end = (int(bound) if bound else None for bound in bounds.groups())
            yield range(len(text))[start:end], value
        else:
            yield from ((range(*found.span()), value) for found in re.finditer(re.escape(key), text))
