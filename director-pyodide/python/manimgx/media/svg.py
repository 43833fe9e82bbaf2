"""Mobjects from SVG files and path data."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Self

from .._engine import files
from ..assets import locate
from ..author import warn
from ..color import ManimColor
from ..mobject import VGroup
from .svg_elements import ElementReader, VMobjectFromSVGPath

if TYPE_CHECKING:
    from pathlib import Path

    from ..color import ParsableManimColor

# Each key of `svg_default` and the attributes that it gives, the more particular keys last.
DEFAULT_ATTRIBUTES = {
    "color": ("fill", "stroke", "color"),
    "opacity": ("fill-opacity", "stroke-opacity"),
    "fill_color": ("fill",),
    "fill_opacity": ("fill-opacity",),
    "stroke_color": ("stroke",),
    "stroke_opacity": ("stroke-opacity",),
    "stroke_width": ("stroke-width",),
}


class SVGMobject(ElementReader):
    """An SVG file's shapes, as submobjects in the order in which they are painted.

    `id_to_vgroup_dict` has a group for each id in the file, and one for "root".

    Args:
        file_name: The file, which may be compressed; ".svg" or ".svgz" may be left off.
        height: Scales the drawing to this height. With neither it nor `width`, one SVG unit is one scene unit.
        width: Scales the drawing to this width, whatever `height` is.
        color, opacity, fill_color, fill_opacity, stroke_color, stroke_opacity, stroke_width: Replace the file's own.
            `opacity` multiplies it.
        svg_default: The same keys, for shapes whose style the file leaves unsaid.
        path_string_config: Arguments for each `VMobjectFromSVGPath`.
        use_svg_cache: Whether a file's content, if it was read lately, is spared being parsed again.
    """

    def __init__(
        self,
        file_name: str | Path | None = None,
        should_center: bool = True,
        height: float | None = 2,
        width: float | None = None,
        color: ParsableManimColor | None = None,
        opacity: float | None = None,
        fill_color: ParsableManimColor | None = None,
        fill_opacity: float | None = None,
        stroke_color: ParsableManimColor | None = None,
        stroke_opacity: float | None = None,
        stroke_width: float | None = None,
        svg_default: Mapping[str, Any] | None = None,
        path_string_config: Mapping[str, Any] | None = None,
        use_svg_cache: bool = True,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.file_name = file_name
        self.should_center, self.svg_height, self.svg_width = should_center, height, width
        self.svg_default, self.path_string_config = svg_default, path_string_config
        self.init_svg_mobject(use_svg_cache)
        self.set_fill(color if fill_color is None else fill_color, fill_opacity)
        self.set_stroke(color if stroke_color is None else stroke_color, stroke_width, stroke_opacity)
        if opacity is not None:
            self.fade(1 - opacity)
        self.move_into_position()

    def init_svg_mobject(self, use_svg_cache: bool) -> None:
        """Makes the submobjects."""
        self._uses_cache = use_svg_cache
        self.generate_mobject()

    def generate_mobject(self) -> None:
        """Reads the file, and adds its shapes."""
        file = self.get_file_path()
        read = _read_cached if self._uses_cache else files.Drawing
        try:
            drawing = read(*self.hash_seed)
        except ValueError as error:
            raise ValueError(f"Cannot read {file} as SVG: {error}") from None
        if drawing.lost:
            warn(f"These parts of {file.name} are left out or simplified: {'; '.join(drawing.lost)}.")
        parts = VMobjectFromSVGPath("", **(self.path_string_config or {}))._stamp(drawing.figures)
        drawing.paint(parts)
        self.submobjects = parts
        self.id_to_vgroup_dict = {name: VGroup(*parts[start:end]) for name, start, end in drawing.named}
        self.id_to_vgroup_dict.setdefault("root", VGroup(*parts))

    @property
    def hash_seed(self) -> tuple[str, tuple[tuple[str, str], ...]]:
        """All that the shapes depend on: the file's content and the default style."""
        content = _text_of(self.get_file_path())
        if type(self).modify_xml_tree is not SVGMobject.modify_xml_tree:
            from xml.etree import ElementTree

            tree = self.modify_xml_tree(ElementTree.ElementTree(ElementTree.fromstring(content)))
            content = ElementTree.tostring(tree.getroot(), "unicode")
        return content, tuple(self.generate_config_style_dict().items())

    def modify_xml_tree(self, element_tree: Any) -> Any:
        """A subclass overrides this to change the file's `ElementTree` before its shapes are read."""
        return element_tree

    def get_file_path(self) -> Path:
        """Where the file is."""
        if self.file_name is None:
            raise ValueError("Must specify file for SVGMobject.")
        return locate(self.file_name, (".svg", ".svgz"))

    def generate_config_style_dict(self) -> dict[str, str]:
        """`svg_default`, as SVG's attributes."""
        given = self.svg_default or {}
        if unknown := given.keys() - DEFAULT_ATTRIBUTES.keys():
            raise ValueError(f"svg_default has no {min(unknown)!r}. Choose from {', '.join(DEFAULT_ATTRIBUTES)}.")
        return {
            attribute: ManimColor(given[key]).to_hex() if key.endswith("color") else str(float(given[key]))
            for key, attributes in DEFAULT_ATTRIBUTES.items()
            if given.get(key) is not None
            for attribute in attributes
        }

    def move_into_position(self) -> Self:
        """Centres and scales the drawing, as the arguments ask."""
        if self.should_center:
            self.center()
        if self.svg_height is not None:
            self.scale_to_fit_height(self.svg_height)
        if self.svg_width is not None:
            self.scale_to_fit_width(self.svg_width)
        return self


def _text_of(file: Path) -> str:
    """As much of a file as shows whether it is within the engine's limit."""
    import gzip
    import json
    import zlib

    try:
        with file.open("rb") as raw:
            stream = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(b"\x1f\x8b") else raw
            content = stream.read(files.Drawing.MOST_BYTES + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise ValueError(f"it cannot be unpacked: {error}") from None
    # XML and JSON tell UTF-8, UTF-16 and their marks apart by the same first bytes.
    return content.decode(json.detect_encoding(content), "replace")


_read_cached = lru_cache(maxsize=32)(files.Drawing)
