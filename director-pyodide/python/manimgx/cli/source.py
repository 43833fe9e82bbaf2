"""FILE and SCENE: the films that a command is about."""

from __future__ import annotations

from argparse import Namespace
from functools import partial
from typing import TYPE_CHECKING

from manimgx.cli.arguments import QUALITIES
from manimgx.configuration import config
from manimgx.export.options import HONOURED, refuse
from manimgx.export.recording import Recording, from_file

if TYPE_CHECKING:
    from manimgx.scene import Scene


def is_take(arguments: Namespace) -> bool:
    return str(arguments.file.suffix).lower() == ".take"


def configure(arguments: Namespace) -> None:
    """Set `config` from a manim.cfg beside the file, and then from the flags for size and rate."""
    if not is_take(arguments):
        try:
            config.load_folder(arguments.file.parent)
        except ValueError as error:
            raise refuse(str(error)) from None
    config.input_file = arguments.file
    if arguments.quality:
        config.pixel_width, config.pixel_height, config.frame_rate = QUALITIES[arguments.quality]
    if arguments.resolution:
        config.pixel_width, config.pixel_height = arguments.resolution
    if arguments.fps:
        config.frame_rate = arguments.fps


def scenes(arguments: Namespace) -> list[type[Scene]]:
    """The scenes that the arguments name."""
    from manimgx import director

    if arguments.file.suffix[1:].lower() in HONOURED:
        raise refuse(f"{arguments.file} is neither a scene's .py nor a .take. To write that file, name it after -o.")
    found = director.load(arguments.file)
    names: list[str | None] = [*(arguments.scenes or (found if config.write_all else config.scene_names) or [None])]
    return [director.choose(found, name) for name in names]


def recording(scene: type[Scene], arguments: Namespace) -> Recording:
    from manimgx import director

    return partial(director.record, scene, parameters=dict(arguments.set) or None)


def recorded(arguments: Namespace) -> Recording:
    """The recording in a take's file."""
    if arguments.scenes or arguments.set:
        raise refuse(f"{arguments.file} is already recorded: it has one scene, and no parameters to set.")
    arguments.file.open("rb").close()
    return from_file(arguments.file)
