"""Titles and lists."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self, Unpack

from ..configuration import config
from ..constants import DOWN, LEFT, RIGHT, UP
from ..geometry import Line
from .tex import MathTex, Tex

if TYPE_CHECKING:
    from .options import PartOptions, TexOptions


class Title(Tex):
    """Text at the top of the frame, over an `underline` that spans most of it."""

    def __init__(
        self,
        *text_parts: object,
        include_underline: bool = True,
        match_underline_width_to_text: bool = False,
        underline_buff: float = 0.25,
        **kwargs: Unpack[TexOptions],
    ) -> None:
        super().__init__(*text_parts, **kwargs)
        self.include_underline, self.underline_buff = include_underline, underline_buff
        self.match_underline_width_to_text = match_underline_width_to_text
        self.to_edge(UP)
        if include_underline:
            half = (self.width if match_underline_width_to_text else config.frame_width - 2) / 2
            self.underline = Line(half * LEFT, half * RIGHT).next_to(self, DOWN, buff=underline_buff)
            self.add(self.underline)


class BulletedList(Tex):
    """Items one under another, `buff` apart. Each is a submobject that begins with its dot."""

    def __init__(
        self,
        *items: object,
        buff: float = 0.5,
        dot_scale_factor: float = 2,
        tex_environment: str | None = None,
        dot_buff: float = 0.1,
        **kwargs: Unpack[PartOptions],
    ) -> None:
        super().__init__(*(f"{item}\\\\" for item in items), tex_environment=tex_environment, **kwargs)
        self.buff, self.dot_scale_factor, self.dot_buff = buff, dot_scale_factor, dot_buff
        for item in self.submobjects:
            if item.submobjects:
                item.add_to_back(MathTex(r"\cdot").scale(dot_scale_factor).next_to(item[0], LEFT, dot_buff))
        self.arrange(DOWN, aligned_edge=LEFT, buff=buff)

    def fade_all_but(self, index_or_string: int | str, opacity: float = 0.5) -> Self:
        """Makes one item opaque, and gives the others `opacity`."""
        if isinstance(index_or_string, str):
            kept = self.get_part_by_tex(index_or_string) or self.get_part_by_tex(index_or_string, substring=True)
            if kept is None:
                raise ValueError(f"No item of the list has {index_or_string!r}.")
        else:
            kept = self[index_or_string]
        self.set_fill(opacity=opacity)
        kept.set_fill(opacity=1)
        return self
