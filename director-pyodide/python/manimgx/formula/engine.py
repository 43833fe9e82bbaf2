"""The typesetter, loaded on first use, and the fonts that it is given as it turns out to need them."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from .._engine.stage import Figure
from ..author import warn

if TYPE_CHECKING:
    from .._engine.typeset import Ink, Typeset

FONTS = Path(__file__).parents[1] / "fonts"
# How long a Typst source, which is a program, may run.
TYPST_SECONDS = 60
_UNKNOWN_FAMILY = "unknown font family: "


class Layout(NamedTuple):
    """What a source draws, in points. The two lists are parallel."""

    figures: list[Figure]
    ink: list[Ink]
    labels: list[str]


class FormulaError(ValueError):
    """A formula that cannot be typeset."""

    def __init__(self, reason: str, place: tuple[int, int] | None = None) -> None:
        super().__init__(reason, place)
        self.reason, self.place = reason, place

    def __str__(self) -> str:
        return self.reason

    def within(self, document: str, start: int, end: int) -> FormulaError:
        """This error with the line at fault quoted. The author's formula is `document[start:end]`."""
        if self.place is None or self.place[0] >= end:
            return FormulaError(f"{self.reason}, in the formula {_shortened(document[start:end])}")
        first, last = self.place
        where = f"at character {first - start + 1} of the formula" if first >= start else "before the formula"
        line_end = document.find("\n", first) % (len(document) + 1)
        begin = max(document.rfind("\n", 0, first) + 1, first - 60, start if first >= start else 0)
        line = document[begin : min(line_end, first + 60, end)]
        line = "".join(character if character.isprintable() else " " for character in line)
        pointer = " " * (first - begin) + "^" * max(1, min(last, begin + len(line)) - first)
        message = f"{self.reason}, {where}.{_suggestion(self.reason)}\n    {line}\n    {pointer}"
        return FormulaError(message, (first - start, last - start))


def _suggestion(reason: str) -> str:
    name = reason.removeprefix("unknown command \\")
    if name == reason:
        return ""
    from difflib import get_close_matches

    # Of names equally close, the one with the same letters is the likeliest.
    close = get_close_matches(name, latex_press().typesetter.commands(), 10)
    return "".join(f" Did you mean \\{match}?" for match in sorted(close, key=lambda m: sorted(m) != sorted(name))[:1])


def _shortened(source: str) -> str:
    return source if len(source) <= 120 else source[:120] + "…"


class _Press:
    """A typesetter, with the fonts it has read and the outlines it has handed over."""

    def __init__(self, fonts: Iterable[Path]) -> None:
        if sys.platform == "emscripten":
            from manimgx_typeset._engine import typeset
        else:
            from .._engine import typeset

        self.typesetter = typeset.Typesetter()
        self._source_error = typeset.SourceError
        self._fonts: set[Path] = set()
        self._outlines: list[Figure] = []
        self.add_fonts(fonts)

    def add_fonts(self, files: Iterable[Path]) -> bool:
        """Reads the files that are new, and says whether there were any."""
        new = [file for file in files if file not in self._fonts and file.is_file()]
        for file in new:
            self._fonts.add(file)
            if not (is_ours := file.is_relative_to(FONTS)):
                sys.audit("manimgx.asset", file)
            if not self.typesetter.add_font(file, is_ours):
                warn(f"{file} is not a TrueType or OpenType font.")
        return bool(new)

    def run(self, job: Callable[[], Typeset]) -> Layout:
        while True:
            try:
                outlines, ink, labels, missing, warnings = job()
            except self._source_error as error:
                raise FormulaError(*error.args) from None
            self._outlines += [Figure.path(np.frombuffer(points).reshape(-1, 3)) for points in outlines]
            families = [text.removeprefix(_UNKNOWN_FAMILY) for text in warnings if text.startswith(_UNKNOWN_FAMILY)]
            if not self._find_fonts(missing, families):
                break
        if missing:
            named = ", ".join(f"{character} (U+{ord(character):04X})" for character in missing)
            raise FormulaError(f"no font has {named}")
        for warning in dict.fromkeys(warnings):
            warn(f"In a formula, {warning}.")
        return Layout([self._outlines[piece[0]].placed(*piece[1]) for piece in ink], ink, labels)

    def _find_fonts(self, characters: str, families: list[str]) -> bool:
        if any([self.add_fonts(_family_files(family)) for family in families]):  # noqa: C419
            return True
        if not characters:
            return False
        from ..text.fonts import files_for

        # Computer Modern's relatives have Latin, Greek, Cyrillic and symbols; the Noto faces have the rest.
        if min(characters) < "\u0530" and self.add_fonts(_family_files("New Computer Modern")):
            return True
        symbols = any("\u2000" <= letter < "\u2c00" or "\U0001d400" <= letter < "\U0001d800" for letter in characters)
        return (symbols and self.add_fonts([FONTS / "typst/NewCMMath-Book.otf"])) or self.add_fonts(
            files_for(characters)
        )


def _family_files(family: str) -> list[Path]:
    stem = family.lower().replace(" ", "").replace("newcomputermodern", "newcm10")
    stems = f"{stem}-", f"{stem}."
    names = [(folder, name) for folder in (FONTS, FONTS / "typst") for name in os.listdir(folder)]
    return sorted(folder / name for folder, name in names if name.endswith("tf") and name.lower().startswith(stems))


@cache
def latex_press() -> _Press:
    return _Press([FONTS / "tex/formula.ttc"])


@lru_cache(maxsize=4)
def _typst_press(extra_fonts: tuple[Path, ...]) -> _Press:
    defaults = [
        *_family_files("Libertinus Serif"),
        FONTS / "typst/NewCMMath-Book.otf",
        *_family_files("DejaVu Sans Mono"),
    ]
    return _Press([*extra_fonts, *defaults])


@lru_cache(maxsize=512)
def latex(document: str, cuts: tuple[int, ...]) -> Layout:
    """Typesets a LaTeX document, with no ligature across the characters at `cuts`, which are in order."""
    press = latex_press()
    return press.run(lambda: press.typesetter.latex(document, list(cuts)))


def typst(document: str, folder: Path, fonts: Sequence[Path]) -> Layout:
    """Typesets a Typst document, which may read the files in `folder`."""
    press = _typst_press(tuple(fonts))
    try:
        return press.run(lambda: press.typesetter.typst(document, folder, TYPST_SECONDS))
    finally:
        for path in press.typesetter.drain_paths():
            sys.audit("manimgx.asset", path)
