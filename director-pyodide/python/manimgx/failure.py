"""A scene's exception, put in terms of the author's own lines."""

from __future__ import annotations

import re
from collections.abc import Iterator
from types import FrameType

from .author import suggestion, wrote

_MOST_CALLERS = 6
_LACKING = ("ManimBanner", "MappingCamera", "SplitScreenCamera", "SpecialThreeDScene", "DotCloud", "TrueDot")
_RENAMED = {
    "ShowCreation": "Create",
    "TextMobject": "Tex",
    "TexText": "Tex",
    "TexMobject": "MathTex",
    "GraphScene": "Axes in a Scene",
    "ParametricSurface": "Surface",
    "FadeInFrom": "FadeIn(mobject, shift=...)",
    "FadeInFromDown": "FadeIn(mobject, shift=UP)",
    "FadeOutAndShift": "FadeOut(mobject, shift=...)",
    "CircleIndicate": "Circumscribe(mobject, Circle)",
    "FRAME_WIDTH": "config.frame_width",
    "FRAME_HEIGHT": "config.frame_height",
}


class EndSceneEarlyException(Exception):
    """Raised in `construct`, it ends the film there, with no failure."""


class SceneError(Exception):
    """Why a scene cannot be run, or stopped. `str()` gives the whole report."""

    def __init__(
        self,
        cause: str,
        file: str | None = None,
        line: int | None = None,
        source_line: str | None = None,
        callers: str = "",
    ) -> None:
        place = f"{file}:{line}: " if file and line else ""
        super().__init__(f"{place}{cause}" + (f"\n    {source_line}" if source_line else "") + callers)
        self.cause, self.file, self.line, self.source_line = cause, file, line, source_line


def describe(error: BaseException) -> SceneError:
    """The report on an exception that a scene's code raised or led to."""
    import linecache
    from traceback import walk_tb

    if isinstance(error, SceneError):
        return error
    kind = type(error).__name__
    if isinstance(error, SyntaxError) and error.filename and wrote(error.filename):
        return SceneError(f"{kind}: {error.msg}", error.filename, error.lineno, (error.text or "").strip())
    frames = list(walk_tb(error.__traceback__))
    message = "the scene called exit()" if isinstance(error, SystemExit) else str(error)
    hint = _hint(error, [frame for frame, _ in frames]) if "Did you mean" not in message else ""
    cause = f"{kind}: {message}{'.' if hint else ''}{hint}" if message else kind
    places = [(frame.f_code.co_filename, line) for frame, line in reversed(frames) if wrote(frame.f_code.co_filename)]
    quoted = [(file, line, linecache.getline(file, line).strip()) for file, line in dict.fromkeys(places)]
    if not quoted:
        return SceneError(cause)
    callers = "".join(f"\n  called from {file}:{line}: {text}" for file, line, text in quoted[1 : 1 + _MOST_CALLERS])
    return SceneError(cause, *quoted[0], callers)


def _hint(error: BaseException, frames: list[FrameType]) -> str:
    if isinstance(error, AttributeError) and error.name:
        return suggestion(error.name, dir(error.obj))
    if isinstance(error, NameError) and error.name in _RENAMED:
        return f" That is its name in older Manims: use {_RENAMED[error.name]}."
    if isinstance(error, NameError) and error.name in _LACKING:
        return " That is a part of Manim CE that manimgx lacks."
    if isinstance(error, NameError) and error.name and frames:
        return suggestion(error.name, [*frames[-1].f_locals, *frames[-1].f_globals])
    if isinstance(error, TypeError) and (
        found := re.search(r"(\w+)\(\) got an unexpected keyword argument '(\w+)'", str(error))
    ):
        return suggestion(found[2], _keywords(found[1], frames))
    return ""


def _keywords(method: str, frames: list[FrameType]) -> Iterator[str]:
    """The parameters of a method all along the bases of the object that was called, or else of any mobject's."""
    from .mobject import VMobject

    called = [frame.f_locals.get("self") for frame in frames if frame.f_code.co_name == method]
    for base in (type(called[-1]) if called else VMobject).__mro__:
        if code := getattr(vars(base).get(method), "__code__", None):
            yield from code.co_varnames[1 : code.co_argcount + code.co_kwonlyargcount]
