"""Colours that others have named. A palette is read when it is first used."""

from __future__ import annotations

from types import ModuleType

from .value import ManimColor


class Palette(ModuleType):
    """A set of named colours, used like a module: `XKCD.AVOCADO`."""

    def __dir__(self) -> list[str]:
        from .palette_codes import CODES

        return CODES[self.__name__].split()[::2]

    def __getattr__(self, name: str) -> ManimColor:
        if "__all__" not in vars(self) and (name == "__all__" or not name.startswith("_")):
            from .palette_codes import CODES

            words = CODES[self.__name__].split()
            colors = {word: ManimColor("#" + code) for word, code in zip(words[::2], words[1::2], strict=True)}
            vars(self).update(colors, __all__=list(colors))
        if name not in vars(self):
            raise AttributeError(f"{self.__name__} has no colour {name!r}", name=name, obj=self)
        color: ManimColor = vars(self)[name]
        return color


AS2700 = Palette("AS2700", "Australian Standard 2700.")
BS381 = Palette("BS381", "British Standard 381.")
DVIPSNAMES = Palette("DVIPSNAMES", "The `dvipsnames` of LaTeX's xcolor.")
SVGNAMES = Palette("SVGNAMES", "The `svgnames` of LaTeX's xcolor.")
X11 = Palette("X11", "The X Window System's colours.")
XKCD = Palette("XKCD", "The colours of xkcd's survey.")
