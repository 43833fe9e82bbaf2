"""Loads a file of scenes, and runs one of them into a take. The command line, the preview and the page all use this."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from types import ModuleType

from . import defaults
from ._engine import stage
from .alias import manim_alias
from .author import suggestion, wrote
from .configuration import config
from .failure import SceneError, describe
from .namespace import Scene  # With all that a scene may use, so that loading one is only running it.

__all__ = ["SceneError", "choose", "first_playable", "load", "load_source", "record"]

_MODULE = "__scene__"
_imported_by_scenes: set[str] = set()
_scene_names: list[str] = []


def load(path: str | os.PathLike[str]) -> dict[str, type[Scene]]:
    """Run a file, and return its scenes by name, in the file's order."""
    try:
        with open(path, "rb") as file:
            source = file.read()
    except OSError as error:
        raise SceneError(f"{os.fspath(path)} cannot be read: {error.strerror}") from None
    return load_source(source, os.fspath(path))


def load_source(source: str | bytes, filename: str = "scene.py") -> dict[str, type[Scene]]:
    """Run source as if it were a file, whose neighbours it can import. Nothing is kept from an earlier load."""
    import linecache

    while _imported_by_scenes:
        sys.modules.pop(_imported_by_scenes.pop(), None)
    defaults.restore_all()
    linecache.clearcache()
    if isinstance(source, str):
        source = source.removeprefix("\ufeff")
        linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    config.input_file = os.path.abspath(filename)
    sys.modules[_MODULE] = module = ModuleType(_MODULE)
    module.__file__ = config.input_file
    try:
        with _running_authors_code():
            exec(compile(source, filename, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise describe(error) from error
    own = [member for member in vars(module).values() if isinstance(member, type) and member.__module__ == _MODULE]
    scenes = {scene.__name__: scene for scene in own if issubclass(scene, Scene)}
    _scene_names[:] = scenes
    return scenes


@contextmanager
def _running_authors_code() -> Iterator[None]:
    folder, before = os.path.dirname(config.input_file), set(sys.modules)
    sys.path.insert(0, folder)
    try:
        with manim_alias():
            yield
    finally:
        sys.path.remove(folder)
        files = {name: vars(sys.modules[name]).get("__file__") or "" for name in sys.modules.keys() - before}
        _imported_by_scenes.update(
            name for name, file in files.items() if file.startswith(folder) and file and wrote(file)
        )


def choose(scenes: Mapping[str, type[Scene]], name: str | None) -> type[Scene]:
    """The scene of this name. With no name, the only one that has something to construct."""
    if name in scenes:
        return scenes[name]  # type: ignore[index]
    if not scenes:
        raise SceneError("the file has no scene: define a subclass of Scene with a construct method")
    if name is not None:
        raise SceneError(f"there is no scene {name!r}. The file has {', '.join(scenes)}.{suggestion(name, scenes)}")
    if len(playable := _playable(scenes)) > 1:
        raise SceneError(f"name one of the file's scenes: {', '.join(scenes)}")
    return scenes[playable[0]]


def first_playable(scenes: Mapping[str, type[Scene]]) -> str | None:
    """The name of the first scene that has something to construct, or else of the first of all."""
    return next(iter(_playable(scenes)), None)


def _playable(scenes: Mapping[str, type[Scene]]) -> list[str]:
    return [name for name, scene in scenes.items() if scene.construct is not Scene.construct] or [*scenes]


def record(
    scene_class: type[Scene], sink: Callable[[bytes], object], parameters: Mapping[str, object] | None = None
) -> None:
    """Run a scene, handing its take to `sink` piece by piece. What `sink` raises passes through as it is."""
    scene = None
    try:
        with _running_authors_code():
            scene = _make(scene_class, parameters)
            Scene.record(scene, sink, [name for name in _scene_names if name != str(scene)])
    except (Exception, SystemExit) as error:
        if scene is not None and scene._take_timeline.is_cut:
            raise
        failure = describe(error)
        if scene is None:
            recorder = stage.Recorder(1920, 1080, 60)
            sink(recorder.end(0, failure.cause, failure.file, failure.line, failure.source_line))
        raise failure from error


def _make(scene_class: type[Scene], parameters: Mapping[str, object] | None) -> Scene:
    scene = scene_class.__new__(scene_class)
    if parameters:
        from .parameters import parse_all

        try:
            vars(scene).update(parse_all(scene_class, parameters))
        except ValueError as error:
            raise SceneError(str(error)) from None
    scene_class.__init__(scene)
    return scene
