"""`Paragraph`."""

from __future__ import annotations

from itertools import islice
from typing import Any

from ..constants import LEFT, ORIGIN, RIGHT
from ..mobject import VGroup
from .plain_text import Text

EDGES = {"left": LEFT, "center": ORIGIN, "right": RIGHT}


class Paragraph(VGroup):
    """Lines of text, each a group of its characters: ``paragraph[1][0]`` starts the second line.

    Args:
        text: The lines, which may hold line breaks of their own.
        alignment: "left", "center" or "right". Without one, lines keep their indentation.
        kwargs: As for `Text`.
    """

    def __init__(self, *text: str, line_spacing: float = -1, alignment: str | None = None, **kwargs: Any) -> None:
        super().__init__()
        self.line_spacing, self.alignment = line_spacing, alignment
        self.lines_text = Text("\n".join(text), line_spacing=line_spacing, **kwargs)
        self.consider_spaces_as_chars = self.lines_text.disable_ligatures
        letters = iter(self.lines_text.submobjects)
        for line in self.lines_text._characters.split("\n"):
            if self.consider_spaces_as_chars:
                self.add(VGroup(*islice(letters, len(line))))
                next(letters, None)  # The line break's own.
            else:
                self.add(VGroup(*islice(letters, len("".join(line.split())))))
        if alignment is not None:
            if (edge := EDGES.get(str(alignment).lower())) is None:
                raise ValueError(f"{alignment!r} is not a kind of alignment. Choose from {', '.join(EDGES)}.")
            place = self.get_critical_point(edge)[0]
            for members in self.submobjects:
                members.shift((place - members.get_critical_point(edge)[0]) * RIGHT)

    @property
    def chars(self) -> VGroup:
        """The lines, as a group."""
        return VGroup(*self.submobjects)

    lines_chars = chars
