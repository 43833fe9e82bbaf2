"""Finds font families: among those registered, then those bundled, then the machine's."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

from .._engine import text as engine
from ..assets import locate
from ..author import warn

if TYPE_CHECKING:
    from pathlib import Path

FOLDER = os.path.join(os.path.dirname(os.path.dirname(__file__)), "fonts")
SANS, SERIF, MONOSPACE = "Noto Sans", "Noto Serif", "DejaVu Sans Mono"
GENERIC = {
    **dict.fromkeys(["sans", "sans-serif", "sans serif", "system-ui", "normal"], SANS),
    "serif": SERIF,
    **dict.fromkeys(["monospace", "mono"], MONOSPACE),
}
# Words in a missing family's name that tell which bundled one is most like it, the first found deciding.
LIKENESSES = {
    **dict.fromkeys(["mono", "code", "courier", "consol", "menlo", "monaco", "typewriter"], MONOSPACE),
    "sans": SANS,
    **dict.fromkeys(["serif", "times", "roman", "georgia", "garamond", "palatino", "cambria", "baskerv"], SERIF),
}
HAS_OWN_FONTS = hasattr(engine, "register_installed")


def _scan_file() -> str:
    usual = "Library/Caches" if sys.platform == "darwin" else ".cache"
    caches = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or os.path.expanduser(f"~/{usual}")
    return os.path.join(caches, "manimgx", "installed-fonts.json")


def _is_available(family: str) -> bool:
    if HAS_OWN_FONTS and not engine.has_family(family):
        for file in engine.register_installed(family, _scan_file()):
            sys.audit("manimgx.asset", file)
    return engine.has_family(family)


@cache
def resolve(font: str, warn_missing: bool) -> tuple[str, ...]:
    """The families to try for a name, or for names between commas."""
    names = [name.strip(" '\"") for name in font.split(",") if name.strip()]
    found = tuple(filter(_is_available, (GENERIC.get(name.lower(), name) for name in names)))
    if found or not names:
        return found
    substitute = next((family for word, family in LIKENESSES.items() if word in font.lower()), SANS)
    if warn_missing:
        warn(f"There is no font {font!r}, so {substitute} is used. register_font() adds a font from its file.")
    return (substitute,)


def families() -> list[str]:
    """Every family that text can be set in."""
    return sorted({*engine.families(), *(engine.installed_families(_scan_file()) if HAS_OWN_FONTS else ())})


def files_for(characters: str) -> list[Path]:
    """The bundled files that draw these characters, best first."""
    from pathlib import Path

    return [Path(FOLDER, name) for name in engine.files_for(FOLDER, characters)]


@contextmanager
def register_font(font_file: str | Path) -> Iterator[None]:
    """Makes the family in a TrueType or OpenType file available by its name, from here on.

    ::

        with register_font("Lobster.ttf"):
            title = Text("Menu", font="Lobster")

    The file is looked for as a scene's other files are, and in ``fonts/`` and ``assets/fonts/``.
    """
    failures = []
    for folder in ("", "assets/fonts", "fonts"):
        try:
            file = locate(os.path.join(folder, font_file))
            break
        except FileNotFoundError as failure:
            failures.append(failure)
    else:
        raise failures[0]
    engine.register_file(file.resolve())
    resolve.cache_clear()
    yield
