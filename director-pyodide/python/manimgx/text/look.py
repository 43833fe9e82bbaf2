"""How a stretch of text is set, and Pango's words for it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

Meaning = TypeVar("Meaning")

WEIGHTS = {
    "thin": 100,
    "ultralight": 200,
    "extralight": 200,
    "light": 300,
    "semilight": 350,
    "book": 380,
    "normal": 400,
    "regular": 400,
    "medium": 500,
    "semibold": 600,
    "bold": 700,
    "ultrabold": 800,
    "extrabold": 800,
    "heavy": 900,
    "black": 900,
    "ultraheavy": 1000,
}
SLANTS = {"normal": False, "italic": True, "oblique": True}
STRETCHES = {
    "ultracondensed": 50,
    "extracondensed": 62,
    "condensed": 75,
    "semicondensed": 87,
    "normal": 100,
    "semiexpanded": 112,
    "expanded": 125,
    "extraexpanded": 150,
    "ultraexpanded": 200,
}
# The em, in scene units, for each unit of `font_size`.
EM = 1 / 72


class Look(NamedTuple):
    """Lengths are in scene units."""

    families: tuple[str, ...]
    weight: int = 400
    italic: bool = False
    stretch: int = 100
    size: float = 1.0
    rise: float = 0.0
    letter_spacing: float = 0.0
    features: tuple[str, ...] = ()
    language: str | None = None


def keyword(word: object) -> str:
    return str(word).lower().replace("-", "")


def meaning(word: object, meanings: Mapping[str, Meaning], what: str) -> Meaning:
    try:
        return meanings[keyword(word)]
    except KeyError:
        raise ValueError(f"{word!r} is not a {what}. Choose from {', '.join(meanings)}.") from None


def parse_weight(weight: str | int) -> int:
    return min(int(weight), 1000) if str(weight).isdecimal() else meaning(weight, WEIGHTS, "font weight")


def parse_slant(slant: str) -> bool:
    return meaning(slant, SLANTS, "font slant")
