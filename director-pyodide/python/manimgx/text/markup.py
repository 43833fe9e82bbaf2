"""Reads Pango's markup, and the `<gradient>` and `<color>` tags that Manim adds to it."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

from .. import color as palette
from ..author import warn
from ..color import ManimColor
from . import fonts
from .look import SLANTS, STRETCHES, WEIGHTS, Look, keyword, meaning, parse_slant, parse_weight

# Scene units for each of Pango's points of font size, and for each of its 1024ths of rise or spacing.
POINT = 1 / 15
STEP = 0.05 / 1024
SIZES = {"xxsmall": -3, "xsmall": -2, "small": -1, "medium": 0, "large": 1, "xlarge": 2, "xxlarge": 3}
SCRIPT_SCALE = {"none": 1.0, "superscript": 0.6, "subscript": 0.6, "smallcaps": 0.8}
SCRIPT_RISE = {"none": 0.0, "superscript": 0.35, "subscript": -0.075}
VARIANTS = {"normal": (), "smallcaps": ("smcp",), "allsmallcaps": ("smcp", "c2sc")}
TRUTH = {"true": True, "false": False}
UNDERLINES = {"none": None, **{kind: kind for kind in ("single", "double", "low", "error")}}
TAGS: dict[str, dict[str, str]] = {
    "markup": {},
    "span": {},
    "b": {"weight": "bold"},
    "i": {"style": "italic"},
    "u": {"underline": "single"},
    "s": {"strikethrough": "true"},
    "tt": {"font_family": "monospace"},
    "big": {"size": "larger"},
    "small": {"size": "smaller"},
    "sub": {"baseline_shift": "subscript", "font_scale": "subscript"},
    "sup": {"baseline_shift": "superscript", "font_scale": "superscript"},
}
SYNONYMS = {
    "font_desc": "font",
    "face": "font_family",
    "fgcolor": "color",
    "foreground": "color",
    "bgcolor": "background",
    "fgalpha": "alpha",
    "bgalpha": "background_alpha",
    **{f"font_{name}": name for name in ("size", "style", "weight", "variant", "stretch")},
}
COLORS = frozenset({"color", "background", "underline_color", "overline_color", "strikethrough_color"})
# Pango has these, and we do not.
UNSUPPORTED = frozenset(
    [
        "allow_breaks",
        "fallback",
        "gravity",
        "gravity_hint",
        "insert_hyphens",
        "line_height",
        "segment",
        "show",
        "text_transform",
    ]
)


class Ink(NamedTuple):
    """How a stretch of text is painted."""

    color: ManimColor | None = None
    alpha: float | None = None
    background: ManimColor | None = None
    background_alpha: float | None = None
    underline: str | None = None
    underline_color: ManimColor | None = None
    overline: bool = False
    overline_color: ManimColor | None = None
    strikethrough: bool = False
    strikethrough_color: ManimColor | None = None


class Span(NamedTuple):
    text: str
    look: Look
    ink: Ink


class Markup:
    """A text's spans, and the characters under each of Manim's own tags with that tag's colours."""

    def __init__(self, source: str, base: Look, warn_missing_font: bool) -> None:
        from xml.parsers import expat

        self.spans: list[Span] = []
        self.washes: list[tuple[range, list[ManimColor]]] = []
        self._base, self._warns_of_fonts = base, warn_missing_font
        self._length = 0
        self._open: list[tuple[Look, Ink, int, list[ManimColor]]] = [(base, Ink(), 0, [])]
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._enter, self._leave
        parser.CharacterDataHandler = self._add
        try:
            parser.Parse(f"<markup>{source}</markup>", True)
        except expat.ExpatError as error:
            column = error.offset - (len("<markup>") if error.lineno == 1 else 0)
            raise ValueError(
                f"The markup {source!r} cannot be read at line {error.lineno}, column {column + 1}: "
                f"{expat.ErrorString(error.code)}. Close every tag, and write & as &amp; and < as &lt;."
            ) from None

    def _add(self, text: str) -> None:
        self.spans.append(Span(text, *self._open[-1][:2]))
        self._length += len(text)

    def _enter(self, tag: str, attributes: dict[str, str]) -> None:
        look, ink, *_ = self._open[-1]
        wash = []
        if tag in ("gradient", "color"):
            wash = _wash(tag, attributes)
        elif tag not in TAGS:
            raise ValueError(f"Markup has no tag <{tag}>. Choose from {', '.join(TAGS)}, gradient, color.")
        else:
            for written, value in {**TAGS[tag], **attributes}.items():
                name = SYNONYMS.get(written.replace("-", "_"), written.replace("-", "_"))
                try:
                    if name in Ink._fields:
                        ink = _inked(ink, name, value)
                    else:
                        look = self._changed(look, name, value)
                except ValueError as error:
                    raise ValueError(f'In <{tag} {written}="{value}">: {error}') from None
        self._open.append((look, ink, self._length, wash))

    def _leave(self, _tag: str) -> None:
        *_, start, wash = self._open.pop()
        if wash:
            self.washes.append((range(start, self._length), wash))

    def _changed(self, look: Look, name: str, value: str) -> Look:
        match name:
            case "font":
                return self._described(look, value)
            case "font_family":
                return look._replace(families=fonts.resolve(value, self._warns_of_fonts))
            case "size":
                return look._replace(size=self._size(look, value))
            case "style":
                return look._replace(italic=parse_slant(value))
            case "weight":
                return look._replace(weight=parse_weight(value))
            case "stretch":
                return look._replace(stretch=meaning(value, STRETCHES, "font stretch"))
            case "variant":
                return look._replace(features=look.features + meaning(value, VARIANTS, "font variant"))
            case "font_features":
                return look._replace(features=(*look.features, *map(str.strip, value.split(","))))
            case "font_scale":
                return look._replace(size=look.size * meaning(value, SCRIPT_SCALE, "font scale"))
            case "baseline_shift" if value in SCRIPT_RISE:
                return look._replace(rise=look.rise + look.size * SCRIPT_RISE[value])
            case "baseline_shift":
                return look._replace(rise=look.rise + _steps(value) * STEP)
            case "rise":
                return look._replace(rise=_steps(value) * STEP)
            case "letter_spacing":
                return look._replace(letter_spacing=_steps(value) * STEP)
            case "lang":
                return look._replace(language=value)
        if name not in UNSUPPORTED:
            raise ValueError("there is no such attribute.")
        warn(f"The markup attribute {name} is not supported, and has no effect.")
        return look

    def _size(self, look: Look, value: str) -> float:
        if keyword(value) in SIZES:
            return self._base.size * 1.2 ** SIZES[keyword(value)]
        if value in ("larger", "smaller"):
            return look.size * (1.2 if value == "larger" else 1 / 1.2)
        return look.size * float(value[:-1]) / 100 if value.endswith("%") else _steps(value) / 1024 * POINT

    def _described(self, look: Look, description: str) -> Look:
        """Reads a description such as "Serif Bold Italic 12", from its end."""
        words = description.split()
        if words and (size := re.fullmatch(r"([\d.]+)(px)?", words[-1])):
            look = look._replace(size=float(size[1]) * POINT * (0.75 if size[2] else 1))
            words.pop()
        kinds: Mapping[str, Mapping[str, object]] = {"weight": WEIGHTS, "style": SLANTS, "stretch": STRETCHES}
        while words and (name := next((name for name in kinds if keyword(words[-1]) in kinds[name]), None)):
            look = self._changed(look, name, words.pop())
        return self._changed(look, "font_family", " ".join(words)) if words else look


def _steps(length: str) -> float:
    return float(length[:-2]) * 1024 if length.endswith("pt") else float(length)


def _inked(ink: Ink, name: str, value: str) -> Ink:
    read: object
    if name in COLORS:
        read = _web_color(value)
    elif name.endswith("alpha"):
        read = float(value[:-1]) / 100 if value.endswith("%") else float(value) / 65535
    elif name == "underline":
        read = meaning(value, UNDERLINES, "kind of underline")
    else:
        read = meaning(value, {**TRUTH, "single": True, "none": False}, f"value for {name}")
    return ink._replace(**{name: read})  # type: ignore[arg-type]


def _web_color(value: str) -> ManimColor:
    """In Pango's attributes a name is CSS's: "red" is pure red, not Manim's RED."""
    named = getattr(palette.SVGNAMES, value.replace(" ", "").upper(), None)
    return named if isinstance(named, ManimColor) else ManimColor(value)


def _wash(tag: str, attributes: dict[str, str]) -> list[ManimColor]:
    if "offset" in attributes:
        warn(f"The offset of <{tag}> has no effect: ligatures and underlines do not shift its letters.")
    names = ["col"] if tag == "color" else ["from", "to"]
    if attributes.keys() - {"offset"} != set(names):
        raise ValueError(f"<{tag}> takes {' and '.join(names)}, but has {', '.join(attributes) or 'nothing'}.")
    return [ManimColor(attributes[name]) for name in names]
