"""Speaking to a scene's author, about their own lines."""

from __future__ import annotations

import math
import os
import sys
import warnings
from collections.abc import Iterable
from types import FrameType
from typing import Any

_PACKAGE = os.path.dirname(__file__) + os.sep
_STANDARD_LIBRARY = os.path.dirname(os.__file__) + os.sep

MOST_PIECES = 200_000
"""The most mobjects that one call makes: dashes, ticks, rectangles, arrows or faces."""


def wrote(filename: str) -> bool:
    """Whether a file is the author's rather than ours or a library's."""
    return not (filename.startswith((_PACKAGE, _STANDARD_LIBRARY, "<frozen")) or "site-packages" in filename)


def current_frame() -> FrameType | None:
    """The innermost running frame of the author's."""
    frame: FrameType | None = sys._getframe(1)
    while frame is not None and not wrote(frame.f_code.co_filename):
        frame = frame.f_back
    return frame


def warn(message: str) -> None:
    """Warn once for each line of the author's that leads here."""
    frame = current_frame() or sys._getframe(1)
    seen = frame.f_globals.setdefault("__warningregistry__", {})
    warnings.warn_explicit(message, UserWarning, frame.f_code.co_filename, frame.f_lineno, registry=seen)


def suggestion(name: str, known: Iterable[str], likeness: float = 0.6) -> str:
    """A sentence that offers the closest known name, with a space before it; or nothing."""
    from difflib import get_close_matches

    public = [each for each in known if not each.startswith("_") and each != name]
    return "".join(f" Did you mean {match!r}?" for match in get_close_matches(name, public, 1, likeness))


def checked_count(count: float, what: str, most: int = MOST_PIECES) -> int:
    """`count` rounded up, or 0 if it is less, unless that is more `what` than can be meant."""
    if math.isnan(count):
        raise ValueError(f"The number of {what} cannot be found, since an argument is NaN or infinite")
    if count > most:
        raise ValueError(f"This would make {count:.3g} {what}, and the limit is {most:,}")
    return math.ceil(max(count, 0))


class _Logger:
    """Stands in for the `logging` logger named "manim", which costs too much to import for every scene."""

    def __getattr__(self, name: str) -> Any:
        import logging

        real = logging.getLogger("manim")
        if not real.hasHandlers():
            real.addHandler(logging.StreamHandler())
            real.setLevel(logging.INFO)
        return getattr(real, name)


logger: Any = _Logger()
