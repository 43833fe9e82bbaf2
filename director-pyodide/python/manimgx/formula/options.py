"""The keyword arguments that formulas pass on to their base classes, for type checkers and editors."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING

from ..typing import PointLike, VMobjectOptions

if TYPE_CHECKING:
    from ..color import ParsableManimColor
    from ..mobject import VMobject
    from .templates import TexTemplate


class SizeOptions(VMobjectOptions, total=False):
    font_size: float
    should_center: bool
    height: float | None
    width: float | None
    opacity: float | None


class TemplateOptions(SizeOptions, total=False):
    organize_left_to_right: bool
    tex_template: TexTemplate | None


class PartOptions(TemplateOptions, total=False):
    substrings_to_isolate: Iterable[str] | None
    tex_to_color_map: Mapping[str | tuple[str, ...], ParsableManimColor] | None


class TexOptions(PartOptions, total=False):
    arg_separator: str
    tex_environment: str | None


class TypstOptions(SizeOptions, total=False):
    typst_preamble: str
    font_paths: Iterable[str] | None
    track_baselines: bool


class NumberOptions(VMobjectOptions, total=False):
    mob_class: Callable[[str], VMobject]
    include_sign: bool
    group_with_commas: bool
    digit_buff_per_font_unit: float
    show_ellipsis: bool
    unit: str | None
    unit_buff_per_font_unit: float
    include_background_rectangle: bool
    edge_to_fix: PointLike
    font_size: float
