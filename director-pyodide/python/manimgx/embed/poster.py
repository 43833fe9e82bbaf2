"""One picture to stand for a film."""

from __future__ import annotations

from typing import TYPE_CHECKING

from manimgx.configuration import config
from manimgx.export.options import Cut

if TYPE_CHECKING:
    from manimgx._engine.video import Film

_MOST_CANDIDATES = 12


def picture(film: Film, seconds: float, longest_side: int | None = None) -> bytes:
    """A PNG of the film, at its own size or less."""
    width, height = film.outline()["size"]
    scale = min(1, longest_side / max(width, height)) if longest_side else 1
    size = max(round(width * scale), 1), max(round(height * scale), 1)
    return film.png(Cut(size, transparent=config.transparent), seconds)


def fullest_moment(film: Film) -> float:
    """The end of the play that has most to see, which is the one that compresses worst. Many films end empty."""
    ends = [end for _, end, _, _ in film.outline()["plays"]]
    moments = [film.duration, *ends[:: len(ends) // _MOST_CANDIDATES + 1]]
    return max(moments, key=lambda moment: len(picture(film, moment, 160)))
