"""The outlines that numbers are put together from. Those of plain numbers need no typesetter."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from .._engine.stage import Figure
from ..mobject import VMobject
from .tex import MathTex
from .typeset import TEX_POINT

# `numerals.txt` is in 3000ths of an em of 10 points.
_SCALE = 10 * TEX_POINT / 3000
# From one dot of an ellipsis to the next: a full stop and a thin space.
_DOT_PITCH = 10 * TEX_POINT * 4 / 9
ELLIPSIS = r"\dots"


class Piece(NamedTuple):
    """A character or a unit at font size 1, with its lower left corner at the origin."""

    figures: list[Figure]
    width: float
    height: float


@cache
def _outlines() -> dict[str, str]:
    lines = Path(__file__).with_suffix(".txt").read_text(encoding="ascii").splitlines()
    return {line[0]: line[2:] for line in lines}


def _piece(outlines: list[np.ndarray[tuple[int, ...], np.dtype[np.float64]]]) -> Piece:
    if not outlines:
        return Piece([], 0, 0)
    anchors = np.concatenate([points[end::4] for points in outlines for end in (0, 3)])
    corner = anchors.min(axis=0)
    width, height, _ = (anchors.max(axis=0) - corner).tolist()
    return Piece([Figure.path(points - corner) for points in outlines], width, height)


@lru_cache(maxsize=1024)
def piece(source: str, mob_class: Callable[[str], VMobject]) -> Piece:
    """What `mob_class` makes of a source."""
    character = "." if source == ELLIPSIS else source
    if mob_class is MathTex and character in _outlines():
        flat = np.array(_outlines()[character].split(), dtype=float).reshape(-1, 2) * _SCALE
        points = np.column_stack([flat, np.zeros(len(flat))])
        return _piece([points + (_DOT_PITCH * step, 0, 0) for step in range(3 if source == ELLIPSIS else 1)])
    made = mob_class(source)
    size = getattr(made, "font_size", 48)
    return _piece([member.points / size for member in made.family_members_with_points()])
