"""Formulas and text written in LaTeX."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Self, Unpack

from ..author import warn
from ..configuration import config
from ..mobject import VGroup, VMobject
from . import engine, parts
from .templates import TexTemplate
from .typeset import TEX_POINT, Typeset

if TYPE_CHECKING:
    from ..color import ParsableManimColor
    from .options import PartOptions, SizeOptions, TemplateOptions

# A glyph, and the characters of the source that made it.
Placed = tuple[VMobject, int, int]
# A formula that stands alone shows no number, whatever its environment.
_UNNUMBERED: dict[str | None, str] = {
    name: f"{name}*" for name in ("align", "equation", "gather", "multline", "flalign", "eqnarray")
}


class SingleStringMathTex(Typeset):
    """A LaTeX formula whose submobjects are its glyphs and rules, in TeX's order.

    The source is set in `tex_environment`, or as plain paragraphs if that is None, after the preamble of
    `tex_template`. A `height` or `width` overrides `font_size`.
    """

    def __init__(
        self,
        tex_string: str,
        *,
        organize_left_to_right: bool = False,
        tex_environment: str | None = "align*",
        tex_template: TexTemplate | None = None,
        **kwargs: Unpack[SizeOptions],
    ) -> None:
        if not isinstance(tex_string, str):
            raise TypeError(f"{type(self).__name__} needs a string, not {type(tex_string).__name__}.")
        super().__init__(**kwargs)
        self.tex_string, self.tex_environment = tex_string, tex_environment
        self.tex_template = tex_template or config.tex_template
        self.organize_left_to_right = organize_left_to_right
        self._fill()
        self._settle(TEX_POINT)
        if organize_left_to_right:
            self.sort(lambda point: point[0])

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.tex_string!r})"

    def get_tex_string(self) -> str:
        """The source."""
        return self.tex_string

    def _fill(self) -> None:
        self.submobjects = [glyph for glyph, _, _ in self._typeset(self.tex_string, ())]

    def _typeset(self, source: str, cuts: Iterable[int]) -> list[Placed]:
        balanced, added = parts.balance(source)
        before, after = self.tex_template._around(_UNNUMBERED.get(self.tex_environment, self.tex_environment))
        document, start = before + balanced + after, len(before) + added
        try:
            layout = engine.latex(document, tuple(sorted({start + cut for cut in cuts})))
        except engine.FormulaError as error:
            raise error.within(document, start, start + len(source)) from None
        places = (ink[4] for ink in layout.ink)
        return [(glyph, first - start, last - start) for glyph, (first, last) in zip(self._glyphs(layout), places)]


class MathTexPart(VMobject):
    """The glyphs of one of a formula's strings."""

    tex_string: str

    def __repr__(self) -> str:
        return f"MathTexPart({self.tex_string!r})"


class MathTex(SingleStringMathTex):
    r"""A LaTeX formula, with a submobject for each string and each ``{{ group }}``.

    ::

        formula = MathTex("e^{", r"i\pi", "}", "= -1", tex_to_color_map={r"\pi": BLUE})
        formula[3].set_color(YELLOW)

    A string need not be balanced. `substrings_to_isolate`, and the keys of `tex_to_color_map`, can be
    selected with `get_part_by_tex` and `set_color_by_tex`; they do not split the submobjects.
    """

    def __init__(
        self,
        *tex_strings: object,
        arg_separator: str = " ",
        substrings_to_isolate: Iterable[str] | None = None,
        tex_to_color_map: Mapping[str | tuple[str, ...], ParsableManimColor] | None = None,
        tex_environment: str | None = "align*",
        **kwargs: Unpack[TemplateOptions],
    ) -> None:
        self.arg_separator = arg_separator
        self.tex_to_color_map = dict(tex_to_color_map or {})
        keys = [key for keys in self.tex_to_color_map for key in _each(keys)]
        self.substrings_to_isolate = [*(substrings_to_isolate or ()), *keys]
        self.tex_strings = [piece for string in tex_strings for piece in parts.split_groups(str(string))]
        super().__init__(arg_separator.join(self.tex_strings), tex_environment=tex_environment, **kwargs)
        self.set_color_by_tex_to_color_map(self.tex_to_color_map)

    def _fill(self) -> None:
        source, starts = parts.join(self.tex_strings, self.arg_separator)
        found = parts.occurrences(self.substrings_to_isolate, self.tex_strings, starts)
        placed = self._typeset(source, [*starts[1:], *(cut for _, *cuts in found for cut in cuts)])
        strings = self.tex_strings or [""]
        members: list[list[VMobject]] = [[] for _ in strings]
        for glyph, first, _ in placed:
            members[max(bisect_right(starts, first) - 1, 0)].append(glyph)
        self.submobjects = [self._part(string, glyphs) for string, glyphs in zip(strings, members)]
        self._isolated = _isolate(found, placed)

    def _part(self, string: str, glyphs: list[VMobject]) -> MathTexPart:
        part = MathTexPart(color=self.color, fill_opacity=1, stroke_width=0, z_index=self.z_index)
        part.tex_string, part.submobjects = string, glyphs
        return part

    def get_parts_by_tex(self, tex: str, substring: bool = False, case_sensitive: bool = True) -> VGroup:
        """Every part, and every isolated substring, that is `tex`; or with `substring`, that contains it."""

        def plain(source: str) -> str:
            source = source.strip().removesuffix("\\\\") or source.strip()
            return source if case_sensitive else source.lower()

        def matches(source: str) -> bool:
            return plain(tex) in plain(source) if substring else plain(tex) == plain(source)

        whole = [part for part in self.submobjects if isinstance(part, MathTexPart) and matches(part.tex_string)]
        taken = {id(glyph) for part in whole for glyph in part.submobjects}
        isolated = [VGroup(*glyphs) for key, glyphs in self._isolated if matches(key) and id(glyphs[0]) not in taken]
        return VGroup(*whole, *isolated)

    def get_part_by_tex(self, tex: str, **kwargs: bool) -> VMobject | None:
        """The first of `get_parts_by_tex`, or None."""
        return next(iter(self.get_parts_by_tex(tex, **kwargs).submobjects), None)

    def set_color_by_tex(self, tex: str, color: ParsableManimColor, **kwargs: bool) -> Self:
        """Colours every part and isolated substring that is `tex`."""
        selected = self.get_parts_by_tex(tex, **kwargs).set_color(color)
        if not selected.submobjects and tex in self.tex_string and tex not in self.substrings_to_isolate:
            warn(f"{tex!r} is not a part of {self!r}, so it keeps its colour. List it in substrings_to_isolate.")
        return self

    def set_opacity_by_tex(
        self, tex: str, opacity: float = 0.5, remaining_opacity: float | None = None, **kwargs: bool
    ) -> Self:
        """Sets the opacity of what is `tex` and, if `remaining_opacity` is given, that of the rest."""
        if remaining_opacity is not None:
            self.set_opacity(remaining_opacity)
        self.get_parts_by_tex(tex, **kwargs).set_opacity(opacity)
        return self

    def set_color_by_tex_to_color_map(
        self, texs_to_color_map: Mapping[str | tuple[str, ...], ParsableManimColor], **kwargs: bool
    ) -> Self:
        """Colours the parts by a mapping, whose keys are sources or tuples of sources."""
        for keys, color in texs_to_color_map.items():
            for key in _each(keys):
                self.set_color_by_tex(key, color, **kwargs)
        return self

    def index_of_part(self, part: VMobject) -> int:
        """The index of one of the submobjects."""
        if part not in self.submobjects:
            raise ValueError(f"{part!r} is not a part of {self!r}.")
        return self.submobjects.index(part)

    def sort_alphabetically(self) -> None:
        """Orders the parts by their sources."""
        self.submobjects.sort(key=lambda part: getattr(part, "tex_string", ""))


class Tex(MathTex):
    """LaTeX text, in centred lines, with mathematics between dollar signs."""

    def __init__(
        self,
        *tex_strings: object,
        arg_separator: str = "",
        tex_environment: str | None = "center",
        **kwargs: Unpack[PartOptions],
    ) -> None:
        super().__init__(*tex_strings, arg_separator=arg_separator, tex_environment=tex_environment, **kwargs)


def _each(keys: str | Iterable[str]) -> Iterable[str]:
    return [keys] if isinstance(keys, str) else keys


def _isolate(found: Sequence[tuple[str, int, int]], placed: Sequence[Placed]) -> list[tuple[str, list[VMobject]]]:
    """The glyphs of each occurrence. One that covers only some of a command's name, as c of \\cos, has none."""
    groups: list[list[VMobject]] = [[] for _ in found]
    ends = [end for _, _, end in found]
    for glyph, first, last in placed if found else ():
        index = bisect_left(ends, last)
        if index < len(found) and found[index][1] <= first:
            groups[index].append(glyph)
    return [(key, glyphs) for (key, _, _), glyphs in zip(found, groups) if glyphs]
