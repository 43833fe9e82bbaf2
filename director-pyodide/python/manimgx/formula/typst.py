"""Text and formulas written in Typst."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, Unpack

import numpy as np

from .. import assets
from ..author import warn
from ..color import ManimColor
from ..media.svg_elements import ElementReader
from ..mobject import VGroup, VMobject
from . import engine
from .typeset import BLACK, POINT, Typeset

if TYPE_CHECKING:
    from ..typing import Point
    from .options import SizeOptions, TypstOptions

_PAGE = "#set page(width: auto, height: auto, margin: 0pt, fill: none)\n#set text(size: 10pt)\n"
# The empty content keeps the label off a body that has one of its own.
_GROUP = "#let manimgrp(name, body) = [#[#body#[]]#label(name)]\n"
# A stroke_width is in hundredths of a unit. At its default resolution Manim CE draws Typst's at 67.5% of their width.
_STROKE_WIDTHS_PER_UNIT = 67.5


class Typst(Typeset, ElementReader):
    """Typst markup, with a submobject for each glyph and shape.

    ::

        text = Typst("*Euler* <name> found $e^(i pi) = -1$")
        text.select("name").set_color(BLUE)

    The source may read files in the scene's folder, and nothing else. `font_paths` lists font files, or
    folders of them. Strokes follow Typst's widths and grow with the mobject, unless `stroke_width` is given.
    """

    def __init__(
        self,
        typst_code: str,
        *,
        typst_preamble: str = "",
        font_paths: Iterable[str | Path] | None = None,
        track_baselines: bool = False,
        **kwargs: Unpack[SizeOptions],
    ) -> None:
        self._stroked: list[VMobject] = []
        keeps_widths = kwargs.get("stroke_width") is None
        super().__init__(**kwargs)
        self.typst_code, self.typst_preamble, self.track_baselines = typst_code, typst_preamble, track_baselines
        before = f"{_PAGE}{_GROUP}{typst_preamble}\n"
        document = before + typst_code
        try:
            layout = engine.typst(document, assets.folder(), _font_files(font_paths or ()))
        except engine.FormulaError as error:
            raise error.within(document, len(before), len(document)) from None
        glyphs = self._glyphs(layout)
        self._labelled: dict[str, list[VMobject]] = {label: [] for label in layout.labels}
        self._baselines = []
        for glyph, (_, matrix, fill, stroke, _, labels) in zip(glyphs, layout.ink):
            for label in set(labels):
                self._labelled[label].append(glyph)
            if fill is None:
                glyph.set_fill(opacity=0)
            if stroke is not None and stroke[0] != BLACK:
                glyph.set_stroke(ManimColor(stroke[0][:3]), opacity=stroke[0][3] / 255)
            if stroke is not None and keeps_widths:
                self._stroked.append(
                    glyph.set_stroke(width=stroke[1] * self._font_size * POINT * _STROKE_WIDTHS_PER_UNIT)
                )
            if track_baselines:
                self._baselines.append((glyph, glyph.points[:, :2] - matrix[4:]))
        self.submobjects = list(glyphs)
        self._settle(POINT)

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if "modify_xml_tree" in vars(cls):
            warn(f"{cls.__name__}.modify_xml_tree is never called: Typst's glyphs are read without an SVG.")

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.typst_code!r})"

    @property
    def hash_seed(self) -> tuple[str, str]:
        """The source that the glyphs were set from."""
        return self.typst_preamble, self.typst_code

    def modify_xml_tree(self, element_tree: Any) -> Any:
        """Manim CE's hook on the SVG that it makes. None is made here, so overriding this gets a warning."""
        return element_tree

    def scale(self, scale_factor: float, scale_stroke: bool = False, **kwargs: Any) -> Self:
        """Scales the mobject, and with it the strokes that Typst drew."""
        if not scale_stroke:
            for member in self._stroked:
                member.set_stroke(width=member.get_stroke_width() * float(np.abs(scale_factor).max()))
        return super().scale(scale_factor, scale_stroke=scale_stroke, **kwargs)

    def select(self, key: str | int) -> VGroup:
        """What bears a label; or for a number, that ``{{ group }}`` of those without labels."""
        label = key if isinstance(key, str) else f"_grp-{key}"
        if label not in self._labelled:
            message = f"{self!r} has no group {key!r}. Its labels are {list(self._labelled)}."
            raise (KeyError if isinstance(key, str) else IndexError)(message)
        return VGroup(*self._labelled[label])

    def get_baseline_frame(self, submobject: VMobject) -> tuple[Point, Point, Point]:
        """A glyph's origin on its baseline, and the places one point to the right of it and one above."""
        for glyph, offsets in self._baselines:
            if glyph is submobject:
                return _frame(glyph, offsets)
        raise ValueError("Only the glyphs of a Typst made with track_baselines=True have baseline frames.")

    @property
    def baseline_frames(self) -> list[tuple[Point, Point, Point]]:
        """`get_baseline_frame` of every glyph."""
        return [_frame(glyph, offsets) for glyph, offsets in self._baselines]


class MathTypst(Typst):
    """A Typst formula. ``{{ a + b : name }}`` and ``{{ a + b }}`` mark groups for `select`."""

    def __init__(self, math_expression: str, **kwargs: Unpack[TypstOptions]) -> None:
        super().__init__(f"$ {_mark_groups(math_expression)} $", **kwargs)


def _frame(glyph: VMobject, offsets: np.ndarray[Any, Any]) -> tuple[Point, Point, Point]:
    """Finds how a glyph has been moved, from its points now and their first offsets from its origin."""
    before = np.column_stack([offsets, np.ones(len(offsets))])
    right, up, origin = np.linalg.lstsq(before, glyph.points, rcond=None)[0]
    return origin, origin + right, origin + up


def _font_files(paths: Iterable[str | Path]) -> list[Path]:
    files: list[Path] = []
    for path in (assets.folder() / path for path in paths):
        if not path.exists():
            raise FileNotFoundError(f"font_paths lists {path}, which does not exist.")
        fonts = (file for file in sorted(path.rglob("*")) if file.suffix.lower() in (".ttf", ".otf", ".ttc", ".otc"))
        files += fonts if path.is_dir() else [path]
    return files


def _mark_groups(source: str) -> str:
    """Turns each ``{{ group }}``, outside strings, into a call that labels it."""
    # For each open group: its text so far, its count of open single braces, and its number in the source.
    texts, depths, numbers, count = [""], [0], [0], 0
    labels: dict[int, str | None] = {}
    for token in re.findall(r'"(?:\\.|[^"\\])*"|\\.|\{\{|.', source, re.DOTALL):
        if token == "{{":
            count += 1
            texts, depths, numbers = [*texts, ""], [*depths, 0], [*numbers, count]
        elif token == "}" and len(texts) > 1 and depths[-1] == -1 and texts[-1].endswith("}"):
            body, number, _ = texts.pop()[:-1], numbers.pop(), depths.pop()
            named = re.fullmatch(r"(.*\S)\s*:\s*([^\W\d][\w-]*)\s*", body, re.DOTALL)
            labels[number] = named[2] if named else None
            # In an equation of its own, a comma in the body divides no arguments.
            texts[-1] += f'#manimgrp("\0{number}\0", ${(named[1] if named else body).strip()}$.body);'
        else:
            texts[-1] += token
            depths[-1] += {"{": 1, "}": -1}.get(token, 0)
    if len(texts) > 1:
        raise ValueError(f"A {{{{ in {source!r} has no }}}}.")
    unnamed = iter(range(count))
    names = {str(number): labels[number] or f"_grp-{next(unnamed)}" for number in sorted(labels)}
    return re.sub("\0(\\d+)\0", lambda match: names[match[1]], texts[0])
