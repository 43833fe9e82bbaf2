"""What an export can be asked for, and what it reports."""

from __future__ import annotations

import math
import re
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, TypedDict

if TYPE_CHECKING:
    from manimgx._engine.video import Outline


class Options(TypedDict, total=False):
    """The keyword arguments of `render`. What is left out is as the film has it."""

    resolution: tuple[int, int]
    """Width and height in pixels. Other proportions show more of the scene; nothing is stretched."""
    fps: float
    at: float | Literal["end"]
    """The instant that a still shows, in seconds."""
    start: float
    end: float
    """The first instant left out, in seconds."""
    section: str
    """Only the section of this name."""
    plays: tuple[int, int | None]
    """Only these plays and waits: the first and the last, counted from 0."""
    transparent: bool
    constant_rate: bool
    """Store every frame of a hold, as video editors prefer."""
    renderer: Literal["auto", "cpu", "gpu"]
    preset: str
    """One of x264's, from "ultrafast" to "placebo"."""
    crf: float
    """x264's quality, from 0 (lossless) to 51."""
    x264: str
    """More of x264's options, as in "bframes=0:ref=2"."""
    analyse_all: bool
    """Keep from x264 which blocks are unchanged, to measure what telling it gains."""
    slides: bool
    """Make a page a presentation, which stops at each section."""


class Report(NamedTuple):
    """How an export went."""

    path: Path | None = None
    size: int = 0
    """Bytes written."""
    seconds: float = 0.0
    """The time taken, recording included."""
    duration: float = 0.0
    """The whole film's length in seconds."""
    resolution: tuple[int, int] = (0, 0)
    fps: float = 0.0
    frames: int = 0
    samples: int = 0
    """How many pictures are stored: a held one counts once."""
    encoder_seconds: float = 0.0
    """The time spent in calls to the encoder, summed over the threads that make them."""
    converted_share: float = 0.0
    """The share of all frames' macroblocks that changed, and so were converted."""
    renderer: str | None = None
    warnings: tuple[str, ...] = ()


class Cut(NamedTuple):
    """The options as the engine takes them."""

    size: tuple[int, int] | None = None
    fps: float | None = None
    start: float = 0.0
    end: float | None = None
    transparent: bool = False
    constant_rate: bool = False
    renderer: str = "auto"


NUMBER = re.compile(r"%(0\d)?d")
"""Where a frame's number goes in a file's name."""

_PICTURE = {"resolution", "fps", "transparent", "renderer"}
_RANGE = {"start", "end", "section", "plays"}
_H264 = {"preset", "crf", "x264", "analyse_all"}
HONOURED = {
    "mp4": (_PICTURE | _RANGE | _H264 | {"constant_rate"}) - {"transparent"},
    "mov": _PICTURE | _RANGE | _H264 | {"constant_rate"},
    "gif": _PICTURE | _RANGE,
    "pictures": _PICTURE | _RANGE | {"constant_rate"},
    "png": _PICTURE | _RANGE | {"at"},
    "svg": _PICTURE | _RANGE | {"at"},
    "take": set(),
    "html": {"slides"},
}
"""The options that each format can honour."""

VIDEOS = {"mp4", "mov", "gif", "pictures"}


def refuse(message: str) -> ValueError:
    """The error for an export that cannot be done as asked."""
    from manimgx._engine.video import ExportError

    return ExportError(message)


def format_of(path: Path) -> str:
    """The format that a file's name asks for."""
    ending = path.suffix[1:].lower()
    if ending not in HONOURED or ending == "pictures":
        raise refuse(f"Cannot write {path.name}: its ending must be .mp4, .mov, .gif, .png, .svg, .take or .html.")
    return "pictures" if ending == "png" and NUMBER.search(path.name) else ending


def unhonoured(format: str, options: Options) -> list[str]:
    """A warning for each option that this format has no use for."""
    if format == "mp4" and options.get("transparent"):
        raise refuse("An MP4 cannot be transparent. Write a .mov, a .gif or PNG files.")
    honoured = HONOURED[format] - (_H264 if options.get("transparent") else set())
    given = (name for name, value in options.items() if value is not False)
    return [f"{name} has no effect on this format." for name in given if name not in honoured]


def cut_of(options: Options, outline: Outline | None = None) -> Cut:
    """The cut that the options ask for. A section or plays can be found only in the film's outline."""
    if unknown := sorted(options.keys() - Options.__annotations__.keys()):
        raise TypeError(f"render() has no option {unknown[0]!r}; it has {', '.join(Options.__annotations__)}.")
    for name, value in options.items():
        if name in ("start", "end", "at") and isinstance(value, int | float) and not 0 <= value < math.inf:
            raise refuse(f"{name} must be 0 seconds or more, not {value}.")
    size = options.get("resolution")
    if size is not None and not all(0 < side < 2**32 for side in size):
        raise refuse(f"A picture cannot be {size[0]}x{size[1]} pixels.")
    spans = [(options.get("start", 0.0), options.get("end", math.inf))]
    if outline and "section" in options:
        spans.append(_section(outline, options["section"]))
    if outline and "plays" in options:
        spans.append(_plays(outline, *options["plays"]))
    start, end = max(start for start, _ in spans), min(end for _, end in spans)
    return Cut(
        size and (size[0], size[1]),
        options.get("fps"),
        start,
        end if end < math.inf else None,
        options.get("transparent", False),
        options.get("constant_rate", False),
        options.get("renderer", "auto"),
    )


def _section(outline: Outline, name: str) -> tuple[float, float]:
    names = [title for _, title in outline["sections"]]
    if name not in names:
        choice = f"It has {', '.join(map(repr, names))}." if names else "It has none: self.next_section() starts one."
        raise refuse(f"The film has no section {name!r}. {choice}")
    starts = [start for start, _ in outline["sections"]] + [math.inf]
    return starts[names.index(name)], starts[names.index(name) + 1]


def _plays(outline: Outline, first: int, last: int | None) -> tuple[float, float]:
    plays = outline["plays"]
    if not 0 <= first < len(plays):
        raise refuse(f"There is no play {first}: the film has {len(plays)}, counted from 0.")
    if last is not None and last < first:
        raise refuse(f"Play {last} comes before play {first}.")
    return plays[first][0], plays[last][1] if last is not None and last < len(plays) else math.inf
