"""manimgx in IPython: the `%%manim` magic, and scenes that show as films."""

from __future__ import annotations

import linecache
import shlex
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any, cast
from weakref import WeakKeyDictionary

from manimgx import alias, director
from manimgx.cli.arguments import parse
from manimgx.configuration import config, tempconfig
from manimgx.embed import output
from manimgx.export import media
from manimgx.export.options import Options
from manimgx.export.recording import Sink, from_chunks
from manimgx.export.rendering import export
from manimgx.failure import SceneError, describe
from manimgx.scene import Scene

_PLAYBACK = {"controls": True, "autoplay": True, "loop": True}
_SETTINGS = {
    **{name: name for name in ("quality", "transparent", "seed", "media_dir", "format", "save_last_frame", "zero_pad")},
    **{"resolution": "frame_size", "fps": "frame_rate", "output": "output_file"},
}
"""The setting of `config` that each of these flags stands for."""
_FOR_FILES = {"output", "format", "plays", "start", "end", "section", "preset", "crf", "x264", "constant_rate"}
"""A take is always whole and encodes nothing, so these flags have a file made and shown."""

_shown: WeakKeyDictionary[Scene, output.Bundle] = WeakKeyDictionary()


class CellError(SceneError):
    """IPython shows this as its message alone, which has the author's lines and none of ours."""

    def _render_traceback_(self) -> list[str]:
        return str(self).splitlines()


@contextmanager
def _in_authors_terms(shell: Any) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        failure = describe(error)
        report = str(failure)
        if failure.file and (label := shell.compile.format_code_name(failure.file)):
            report = report.replace(f"{failure.file}:", f"{' '.join(label)}, line ")
        raise CellError(report) from error


def _take_of(recording: Callable[[Sink], object]) -> bytes:
    chunks: list[bytes] = []
    recording(chunks.append)
    return b"".join(chunks)


def _flags(line: str) -> Namespace | None:
    """The magic's flags, which are those of `manimgx render`. None if they asked for help, and got it."""
    try:
        flags = parse(["render", "cell", *shlex.split(line)])
    except SystemExit as exit:
        if exit.code:
            raise CellError(f"%%manim {line}: {exit.__context__ or 'these flags cannot be used'}") from None
        return None
    if flags.save_sections or flags.json:
        raise CellError("--save_sections and --json are for the command line. In the player, sections are chapters.")
    return flags


def _run(shell: Any, cell: str) -> dict[str, type[Scene]]:
    """Run a cell among the notebook's names and Manim's, and return the scenes that it defined."""
    if "Scene" not in shell.user_ns:
        namespace = import_module("manimgx.namespace")
        for name in namespace.__all__:
            shell.user_ns.setdefault(name, getattr(namespace, name))
    # The magic's own line is the cell's first.
    source, before = f"\n{cell}", dict(shell.user_ns)
    filename = shell.compile.cache(source, shell.execution_count - 1)
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    with alias.manim_alias():
        exec(compile(source, filename, "exec", dont_inherit=True), shell.user_ns)
    return {name: scene for name, scene in _scenes(shell).items() if before.get(name) is not scene}


def _is_film(value: object) -> bool:
    return isinstance(value, type) and issubclass(value, Scene) and value.construct is not Scene.construct


def _scenes(shell: Any) -> dict[str, type[Scene]]:
    return {name: value for name, value in shell.user_ns.items() if _is_film(value) and not name.startswith("_")}


def _output(name: str, take: bytes, flags: Namespace, given: dict[str, Any]) -> output.Bundle:
    if _FOR_FILES.isdisjoint(given):
        playback = {"controls": True, "slides": True} if flags.slides else _PLAYBACK
        return output.of_take(name, take, playback, given.get("at", "end" if config.save_last_frame else None))
    path = Path(flags.output) if Path(flags.output or "").suffix else media.default_path(name)
    options = {key: value for key, value in given.items() if key in Options.__annotations__}
    for warning in export(from_chunks([take]), path, cast(Options, options)).warnings:
        print(warning, file=sys.stderr)
    return output.of_file(path)


def _manim(shell: Any, line: str, cell: str | None) -> None:
    with _in_authors_terms(shell):
        if not (flags := _flags(line)):
            return
        given = {name: value for name, value in vars(flags).items() if value is not None and value is not False}
        if not output.CAN_DRAW and not _FOR_FILES.isdisjoint(given):
            raise CellError("Python in a browser shows whole films and writes no files: leave out -o, -n and --format.")
        defined = _scenes(shell) if cell is None else _run(shell, cell)
        if flags.scenes:
            chosen = [director.choose(_scenes(shell), name) for name in flags.scenes]
        else:
            chosen = [*defined.values()] if flags.write_all else [director.choose(defined, None)]
        for scene in chosen:
            with tempconfig({setting: given[flag] for flag, setting in _SETTINGS.items() if flag in given}):
                take = _take_of(partial(director.record, scene, parameters=dict(flags.set)))
                if not flags.dry_run:
                    shell.display_pub.publish(_output(scene.__name__, take, flags, given), {})


def _show(shell: Any, scene: Scene | type) -> output.Bundle | None:
    """The output for a cell's value: a scene, or any class."""
    try:
        with _in_authors_terms(shell), tempconfig({}):
            if isinstance(scene, type):
                if not _is_film(scene):
                    return None
                return output.of_take(scene.__name__, _take_of(partial(director.record, scene)), _PLAYBACK)
            # A scene that has run is no longer as it began.
            if scene not in _shown:
                _shown[scene] = output.of_take(type(scene).__name__, _take_of(scene.record), _PLAYBACK)
            return _shown[scene]
    except CellError as error:
        # IPython would put a formatter's own frames before the message.
        shell.showtraceback((CellError, error, None))
        return None


def _register(shell: Any) -> None:
    def manim(line: str, cell: str | None = None) -> None:
        """Run the cell, and show a scene's film: `%%manim [flags] [Scene ...]`. `%manim --help` lists the flags."""
        _manim(shell, line, cell)

    shell.register_magic_function(manim, "line_cell")
    for kind in (Scene, type):
        shell.display_formatter.mimebundle_formatter.for_type(kind, partial(_show, shell))


def install(shell: Any) -> None:
    """What `%load_ext manimgx` does. From now on `import manim` gives manimgx, even if Manim CE is installed."""
    alias.install()
    _register(shell)


def install_if_running() -> None:
    """What importing manimgx in IPython does. It takes the name `manim` only if nothing else has it."""
    if shell := sys.modules["IPython"].get_ipython():
        if "manim" not in sys.modules and not find_spec("manim"):
            alias.install()
        _register(shell)
