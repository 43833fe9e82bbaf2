"""A take, as it is recorded or read, becomes a file of one format."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from manimgx._engine.video import Export, Film
from manimgx.export.options import NUMBER, Cut, Options, Report, cut_of, refuse
from manimgx.export.recording import Progress, Recording, from_chunks, unwatched

if TYPE_CHECKING:
    from manimgx.export.rendering import FrameSink


def read(recording: Recording, progress: Progress = unwatched, also: Callable[[bytes], object] | None = None) -> Film:
    """The whole film."""
    film = Film()

    def sink(chunk: bytes) -> None:
        film.feed(chunk)
        if also:
            also(chunk)
        progress(film.duration, None)

    recording(sink)
    film.finish()
    return film


def describe(film: Film, cut: Cut) -> Report:
    """The part of a report that any format has. It refuses a film whose scene failed."""
    outline = film.outline()
    if failure := outline["failure"]:
        message, file, line = failure
        raise refuse(f"The scene of this take failed{f' in {file}, line {line}' if file and line else ''}: {message}")
    return Report(duration=film.duration, resolution=cut.size or outline["size"], fps=cut.fps or outline["fps"])


def take(recording: Recording, path: Path, progress: Progress) -> Report:
    with path.open("wb") as file:
        return describe(read(recording, progress, file.write), Cut())


def page(recording: Recording, path: Path, options: Options, progress: Progress) -> Report:
    from manimgx.export import page

    chunks: list[bytes] = []
    script, film = page.player(), read(recording, progress, chunks.append)
    report, title = describe(film, Cut()), film.outline()["scene"] or path.stem
    text = page.page(script, b"".join(chunks), title, film.outline(), options.get("slides", False))
    path.write_text(text, encoding="utf-8")
    return report


def still(recording: Recording, path: Path, format: str, options: Options, progress: Progress) -> Report:
    film = read(recording, progress)
    cut = cut_of(options, film.outline())
    report, at = describe(film, cut), options.get("at", "end")
    if at == "end":
        # What is added as a part ends belongs to the next part.
        at = film.duration if cut.end is None or cut.end >= film.duration else max(cut.end - 1e-6, 0)
    elif at > film.duration + 1 / report.fps:
        raise refuse(f"There is no picture at {at:g} s: the film lasts {film.duration:g} s.")
    path.write_bytes(film.png(cut, at) if format == "png" else film.svg(cut, at).encode())
    return report._replace(frames=1, samples=1)


def frames(film: Film, options: Options, sink: FrameSink, progress: Progress) -> Report:
    cut = cut_of(options, film.outline())
    report, (start, count) = describe(film, cut), film.frames(cut)
    for index in range(count):
        sink(film.pixels(cut, start + index / report.fps))
        progress(index / report.fps, count / report.fps)
    return report._replace(frames=count)


def video(recording: Recording, path: Path, format: str, options: Options, progress: Progress) -> Report:
    from manimgx.export import captions

    cut = cut_of(options)
    if "section" in options or "plays" in options:
        chunks: list[bytes] = []
        cut = cut_of(options, read(recording, progress, chunks.append).outline())
        recording = from_chunks(chunks)

    target = path.with_name("frames") if format == "pictures" else path
    settings = options.get("preset"), options.get("crf"), options.get("x264", ""), options.get("analyse_all", False)
    export, fields = Export(target, format, cut, *settings), None

    def sink(chunk: bytes) -> None:
        nonlocal fields
        # A failure of the encoder stops the scene at once. It is asked before it is fed, or its complaint
        # at the last chunk of a scene that failed could come before the scene's own error.
        fields = fields or export.wait(0)
        export.feed(chunk)
        progress(export.progress()[0], None)

    try:
        recording(sink)
        film = export.close()
        asked = describe(film, cut)
        length = min(film.duration, cut.end or film.duration) - cut.start
        while not (fields := fields or export.wait(0.1)):
            progress(export.progress()[0], length)
    finally:
        export.cancel()

    report, outline = asked._replace(**fields), film.outline()
    if format == "pictures":
        for index in range(report.frames):
            (target / f"{index}.png").rename(numbered(path, index))
        target.rmdir()
    elif format != "gif":
        captions.write(outline["captions"], film.frames(cut)[0], report.frames / report.fps, path)
    warnings = []
    if report.resolution != asked.resolution:
        warnings.append("H.264 needs even sides, so the video is {}x{}.".format(*report.resolution))
    if report.fps != asked.fps and cut.fps:
        warnings.append(f"A GIF plays at most {report.fps:g} frames a second.")
    return report._replace(warnings=tuple(warnings))


def numbered(pattern: Path, index: int) -> Path:
    """The file of one frame of a sequence."""
    return pattern.with_name(NUMBER.sub(lambda match: match[0] % index, pattern.name))
