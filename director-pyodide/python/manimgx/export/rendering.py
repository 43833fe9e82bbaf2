"""`render`: a scene or a take goes to a file, to a function for its take, or to one for its frames."""

from __future__ import annotations

import os
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from manimgx.configuration import config
from manimgx.export import media
from manimgx.export.options import VIDEOS, Options, Report, cut_of, format_of, unhonoured
from manimgx.export.recording import Progress, Recording, Sink, from_chunks, from_file, unwatched

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from manimgx.scene import Scene

    FrameSink = Callable[[NDArray[np.uint8]], object]


def render(
    scene: Scene | str | os.PathLike[str],
    output: str | os.PathLike[str] | None = None,
    *,
    take: Sink | None = None,
    frames: FrameSink | None = None,
    preview: bool = False,
    **options: Unpack[Options],
) -> Report:
    """Run a scene, or read a take's file, and export the film.

    `output` is a file, whose ending picks the format. `take` is called with the take's bytes as they
    are made, and `frames` with each frame as an array of height × width × RGBA. With none of the
    three, the file goes under `config.media_dir`, where Manim puts it. `preview` opens it afterwards.
    """
    recording = from_file(Path(scene)) if isinstance(scene, str | os.PathLike) else scene.record
    if output is None and take is None and frames is None and not config.dry_run:
        name = Path(scene).stem if isinstance(scene, str | os.PathLike) else type(scene).__name__
        output = media.default_path(name)
        options = media.configured(output) | options
    report = export(recording, None if output is None else Path(output), options, take=take, frames=frames)
    for warning in report.warnings:
        warnings.warn(warning, stacklevel=3)
    if report.path and (preview or config.preview):
        media.show(report.path)
    return report


def export(
    source: Recording,
    path: Path | None,
    options: Options,
    *,
    take: Sink | None = None,
    frames: FrameSink | None = None,
    progress: Progress = unwatched,
) -> Report:
    """Export a recording. Warnings are left in the report."""
    began, report, chunks = time.perf_counter(), Report(), []
    cut_of(options)

    def recording(sink: Sink) -> None:
        def share(chunk: bytes) -> None:
            sink(chunk)
            if take is not None:
                take(chunk)
            if frames is not None:
                chunks.append(chunk)

        source(share)

    if path is None:
        # This much works in a page too, where the engine has no encoders.
        sizes: list[int] = []
        recording(lambda chunk: sizes.append(len(chunk)))
        report = Report(size=sum(sizes), warnings=() if frames else tuple(unhonoured("take", options)))
    else:
        report = _write(recording, path, options, progress)
    if frames is not None:
        from manimgx.export import writers

        film = writers.read(from_chunks(chunks))
        drawn = writers.frames(film, options, frames, progress)
        report = drawn if path is None else report
    return report._replace(seconds=time.perf_counter() - began)


def _write(recording: Recording, path: Path, options: Options, progress: Progress) -> Report:
    from manimgx.export import writers
    from manimgx.export.staging import staged

    format = format_of(path)
    ignored = unhonoured(format, options)
    # A link stays a link, and a scene that changes the working folder does not move the output.
    place = path.resolve()
    with staged(place) as folder:
        draft = folder / place.name
        if format in VIDEOS:
            report = writers.video(recording, draft, format, options, progress)
        elif format == "take":
            report = writers.take(recording, draft, progress)
        elif format == "html":
            report = writers.page(recording, draft, options, progress)
        else:
            report = writers.still(recording, draft, format, options, progress)
        size = sum(file.stat().st_size for file in (folder.iterdir() if format == "pictures" else [draft]))
    return report._replace(path=path, size=size, warnings=(*ignored, *report.warnings))
