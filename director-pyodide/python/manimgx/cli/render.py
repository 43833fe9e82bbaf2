"""`manimgx render`."""

from __future__ import annotations

import re
import sys
from argparse import Namespace
from itertools import pairwise
from pathlib import Path
from typing import Any, cast

from manimgx._engine.video import Film
from manimgx.cli import source
from manimgx.cli.progress import Bar
from manimgx.configuration import config
from manimgx.export import media
from manimgx.export.options import HONOURED, Options, Report, format_of, refuse
from manimgx.export.recording import Recording, Sink, from_chunks
from manimgx.export.rendering import export

_GIF_RATE = 50
_SETTINGS = {
    *("transparent", "save_last_frame", "media_dir", "format", "write_all", "save_sections", "dry_run", "preview"),
    *("zero_pad", "seed", "progress_bar", "verbosity"),
}
"""The flags that stand for the setting of the same name in `config`."""


def run(arguments: Namespace) -> int:
    _configure(arguments)
    if source.is_take(arguments):
        films = [(arguments.file.stem, source.recorded(arguments))]
    else:
        scenes = source.scenes(arguments)
        films = [(scene.__name__, source.recording(scene, arguments)) for scene in scenes]
    if arguments.output and len(films) > 1:
        raise refuse(f"-o names one file, and there are {len(films)} scenes. Leave it out, or name one scene.")
    for name, recording in films:
        if config.dry_run or config.format == "none":
            recording(lambda chunk: None)
        else:
            _render(name, recording, arguments)
    return 0


def _named_path(arguments: Namespace) -> Path | None:
    """OUT, if it is a file's path. Without an ending it is, as in Manim, only a name for the media folder."""
    if not arguments.output or not re.fullmatch(r"\.[a-z]\w{1,4}", Path(arguments.output).suffix, re.IGNORECASE):
        return None
    return Path(arguments.output).expanduser()


def _given(arguments: Namespace) -> dict[str, Any]:
    return {name: value for name, value in vars(arguments).items() if value is not None and value is not False}


def _configure(arguments: Namespace) -> None:
    source.configure(arguments)
    config.update({name: value for name, value in _given(arguments).items() if name in _SETTINGS})
    config.output_file = arguments.output or config.output_file
    format = config.format
    if path := _named_path(arguments):
        format = format_of(path)
        wanted = "png" if arguments.save_last_frame and format != "svg" else arguments.format
        if {"png-sequence": "pictures", "auto": None}.get(wanted, wanted) not in (None, format):
            raise refuse(f"-o {path} does not name a file of the format asked for, {wanted}.")
    if format == "gif" and not arguments.fps:
        # What Python moves is recorded at the rate at which it will be shown.
        config.frame_rate = min(config.frame_rate, _GIF_RATE)


def _options(arguments: Namespace, path: Path) -> Options:
    given = {name: value for name, value in _given(arguments).items() if name in Options.__annotations__}
    if "resolution" not in HONOURED[format_of(path)] and not source.is_take(arguments):
        # The recording honours these.
        given = {name: value for name, value in given.items() if name not in ("resolution", "fps", "transparent")}
    elif arguments.quality and source.is_take(arguments):
        given = {"resolution": config.frame_size, "fps": config.frame_rate} | given
    return media.configured(path) | cast(Options, given)


class _NothingPlays(Exception):
    """The scene is a picture."""


def _render(name: str, recording: Recording, arguments: Namespace) -> None:
    named = _named_path(arguments)
    path = named or media.default_path(name, still=arguments.at is not None)
    if path.exists() and path.samefile(arguments.file):
        raise refuse(f"{path} is the file being read. Choose another name for the output.")
    may_be_picture = not named and format_of(path) in ("mp4", "mov") and config.format in (None, "auto")
    if not may_be_picture and not config.save_sections:
        _export(name, recording, path, _options(arguments, path), arguments)
    else:
        chunks: list[bytes] = []
        film = Film()

        def keeping(sink: Sink) -> None:
            def keep(chunk: bytes) -> None:
                sink(chunk)
                film.feed(chunk)
                chunks.append(chunk)

            recording(keep)
            if may_be_picture and film.duration == 0:
                raise _NothingPlays

        try:
            _export(name, keeping, path, _options(arguments, path), arguments)
        except _NothingPlays:
            path = media.default_path(name, still=True)
            _export(name, from_chunks(chunks), path, _options(arguments, path), arguments)
        if config.save_sections:
            _render_sections(film, from_chunks(chunks), path, arguments)
    if config.preview:
        media.show(path)


def _render_sections(film: Film, recording: Recording, path: Path, arguments: Namespace) -> None:
    if "start" not in HONOURED[format_of(path)]:
        raise refuse(f"A {path.suffix} file holds its sections, and cannot be cut into them.")
    sections = [(0.0, "start"), *film.outline()["sections"], (film.duration, "")]
    parts = [(start, end, title) for (start, title), (end, _) in pairwise(sections) if start < end]
    for index, (start, end, title) in enumerate(parts):
        safe = re.sub(r"[^\w-]+", "_", title)[:60]
        part = path.parent / "sections" / f"{path.stem}_{index:04}_{safe}{path.suffix}"
        _export(title, recording, part, _options(arguments, part) | {"start": start, "end": end}, arguments)


def _export(name: str, recording: Recording, path: Path, options: Options, arguments: Namespace) -> None:
    with Bar(name, config.progress_bar != "none") as bar:
        report = export(recording, path, options, progress=bar)
    if config["verbosity"] not in ("ERROR", "CRITICAL"):
        for warning in report.warnings:
            print(f"Warning: {warning}", file=sys.stderr)
    if arguments.json:
        import json

        print(json.dumps(report._asdict(), default=str))
    elif config["verbosity"] in ("DEBUG", "INFO"):
        print(_summary(report))


def _summary(report: Report) -> str:
    size = f"{report.size / 1e6:.1f} MB" if report.size >= 1e6 else f"{report.size / 1e3:.1f} kB"
    length = report.frames / report.fps if report.frames else report.duration
    timing = [] if report.frames == 1 else [f"{length:.2f} s at {report.fps:g} fps"]
    facts = ", ".join(["{}x{}".format(*report.resolution), *timing, size])
    return f"Wrote {report.path} ({facts}) in {report.seconds:.2f} s"
