"""The director as Pyodide runs it, for a page's worker or a build tool.

The host shows the scene's site as a folder whose files are downloaded when they are looked for.
Such a folder cannot be listed, which is all that sets importing from it apart.
"""

from __future__ import annotations

import json
import os
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from typing import Protocol

from pyodide.ffi import can_run_sync, run_sync, to_js

from . import director
from .author import wrote
from .configuration import config, tempconfig
from .failure import describe


class Control(Protocol):
    cancelled: bool
    pause: Callable[[], object]


class Page(Protocol):
    bytes: Callable[[object], None]
    scenes: Callable[[object, str], None]
    error: Callable[[str], None]
    control: Control


class Cancelled(BaseException):
    """The page no longer wants this take. A scene's `except Exception` does not catch it."""


class Siblings:
    """Finds the modules beside a scene, after every other finder has given up."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.site = "/" + folder.split("/")[1]

    def holds(self, path: object) -> bool:
        return isinstance(path, str) and f"{path}/".startswith(f"{self.site}/")

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if path is None and not wrote(_importing_file()):
            return None  # A library trying for an optional dependency should cost no request.
        for folder in filter(self.holds, path or [self.folder]):
            stem = f"{folder}/{name.rpartition('.')[2]}"
            for file in (f"{stem}.py", f"{stem}/__init__.py"):
                if os.path.isfile(file):
                    return spec_from_file_location(name, file)
            with suppress(OSError):
                os.rmdir(stem)  # Looking made it, and it would pass for a namespace package.
        if path is None:
            hint = "It is not beside the scene; to install a package, name it in the `packages` attribute."
            raise ModuleNotFoundError(f"No module named {name!r}. {hint}", name=name)
        return None


def _importing_file() -> str:
    frame = sys._getframe(2)
    while frame.f_back and "importlib._bootstrap" in frame.f_code.co_filename:
        frame = frame.f_back
    return frame.f_code.co_filename


@contextmanager
def _working_in(folder: str) -> Iterator[None]:
    """Lets a scene find its files, and leaves none of its settings to the next scene."""
    siblings = Siblings(folder)
    sys.meta_path.append(siblings)
    os.chdir(folder)
    try:
        with tempconfig({}):
            yield
    finally:
        os.chdir("/")
        sys.meta_path.remove(siblings)
        for place in list(filter(siblings.holds, sys.path_importer_cache)):
            del sys.path_importer_cache[place]
        sys.stdout.flush()
        sys.stderr.flush()


def _fault(error: director.SceneError, folder: str) -> str:
    fault: dict[str, object] = {"message": str(error).replace(f"{folder}/", "")}
    if error.file:
        fault |= {"file": os.path.relpath(error.file), "line": error.line, "source": error.source_line}
    return json.dumps(fault)


def direct(source: str, folder: str, file: str | None, scene: str | None, parameters: str, page: Page) -> None:
    """Records a scene of `source`, which is a `file` of `folder` or else part of a page. `parameters` is JSON."""
    source = source.replace("\r\n", "\n")
    if source.lstrip("\n").startswith((" ", "\t")):
        source = textwrap.dedent(source)  # It was indented with the page around it.

    def sink(piece: bytes) -> None:
        page.bytes(to_js(piece))
        if can_run_sync() and (pause := page.control.pause()):
            run_sync(pause)
        if page.control.cancelled:
            raise Cancelled

    with _working_in(folder), suppress(Cancelled):
        try:
            if file:
                config.load_folder(folder)
            scenes = director.load_source(source, file or "scene.py")
            chosen = director.choose(scenes, scene or director.first_playable(scenes))
            page.scenes(to_js(list(scenes)), chosen.__name__)
            director.record(chosen, sink, json.loads(parameters))
        except (Exception, KeyboardInterrupt) as error:
            page.error(_fault(describe(error), folder))


async def install(packages: Iterable[str]) -> str | None:
    """Installs names from PyPI and wheels from addresses. Returns what went wrong, if anything did."""
    import micropip

    wanted = list(packages)
    try:
        await micropip.install(wanted)
    except Exception as error:
        return f"Could not install {', '.join(wanted)}: {error}"
    return None
