"""Odds and ends from inside Manim CE that scenes use. They are found under `manim` and its module paths."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from . import constants
from .configuration import config
from .failure import EndSceneEarlyException as EndSceneEarlyException
from .maths import remove_list_redundancies
from .mobject import Mobject
from .mobject.animating import AnimationBuilder

_AnimationBuilder = AnimationBuilder

DEFAULT_ANIMATION_RUN_TIME = 1.0
DEFAULT_ANIMATION_LAG_RATIO = 0.0
DEFAULT_LAGGED_START_LAG_RATIO = 0.05

_SIZES = "pixel_width pixel_height aspect_ratio frame_width frame_height frame_x_radius frame_y_radius"
_SIDES = "top bottom left_side right_side"
_DIRECTIONS = "ORIGIN UP DOWN LEFT RIGHT IN OUT UL UR DL DR X_AXIS Y_AXIS Z_AXIS"
_SOURCES = dict.fromkeys(f"{_SIZES} {_SIDES}".split(), config) | dict.fromkeys(_DIRECTIONS.split(), constants)


class ManimFrame(Mapping[str, Any]):
    """The frame's sizes and directions, as attributes or as keys. They are changed through `config`."""

    __slots__ = ()

    def __getitem__(self, key: str) -> Any:
        return getattr(_SOURCES[key], key)

    def __getattr__(self, name: str) -> Any:
        if name not in _SOURCES:
            raise AttributeError(f"frame has no attribute {name!r}: a scene's camera has its own, self.camera.frame")
        return self[name]

    def __iter__(self) -> Iterator[str]:
        return iter(_SOURCES)

    def __len__(self) -> int:
        return len(_SOURCES)


class Console:
    """Prints plainly to one of the standard streams, where Manim CE has a console of the `rich` package."""

    def __init__(self, stream: str) -> None:
        self._stream = stream

    def print(self, *objects: object, sep: str = " ", end: str = "\n", style: object = None) -> None:
        """Print objects. Neither `style` nor markup colours them."""
        print(*objects, sep=sep, end=end, file=getattr(sys, self._stream))

    log = print


frame = ManimFrame()
console, error_console = Console("stdout"), Console("stderr")


def extract_mobject_family_members(
    mobjects: Iterable[Mobject], use_z_index: bool = False, only_those_with_points: bool = False
) -> list[Mobject]:
    """The members of all these mobjects' families, each once."""
    families = (each.family_members_with_points() if only_those_with_points else each.get_family() for each in mobjects)
    members = remove_list_redundancies([member for family in families for member in family])
    return sorted(members, key=lambda member: member.z_index) if use_z_index else members
