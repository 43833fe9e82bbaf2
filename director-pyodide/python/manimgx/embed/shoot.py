"""Records one example and its poster: `python -m manimgx.embed.shoot FOLDER`, with the job as JSON on standard input.

A process of its own keeps one example's settings and imports from the next, and sees every file that this one reads.
"""

from __future__ import annotations

import json
import os
import sys
from functools import partial
from pathlib import Path
from typing import Any

from manimgx import director
from manimgx.author import wrote
from manimgx.configuration import config
from manimgx.embed import carried, poster
from manimgx.export import writers
from manimgx.failure import describe

_POSTER_SIDE = 1280


def _watch_reads() -> set[str]:
    """A set that gains each path which is read, listed or looked for from now on, unless it was written first."""
    read: set[str] = set()
    written: set[str] = set()

    def hear(event: str, arguments: tuple[Any, ...]) -> None:
        if event not in ("open", "os.listdir", "os.scandir", "manimgx.asset"):
            return
        if isinstance(arguments[0], str | os.PathLike) and "importlib" not in sys._getframe(1).f_code.co_filename:
            path = os.path.abspath(arguments[0])
            if event == "open" and arguments[2] & (os.O_WRONLY | os.O_CREAT):
                written.add(path)
            elif path not in written:
                read.add(path)

    sys.addaudithook(hear)
    return read


def _record(job: dict[str, Any], into: Path) -> dict[str, Any]:
    read = _watch_reads()
    for folder in (Path.cwd(), Path(job["page"]).parent):
        read.add(str(folder / "manim.cfg"))
        config.load_folder(folder)
    config.update(job["settings"])
    scene = director.choose(director.load_source(job["program"], job["page"]), job["scene"])
    with (into / "film.take").open("wb") as take:
        film = writers.read(partial(director.record, scene, parameters=job["parameters"]), also=take.write)
    modules = (vars(module).get("__file__") for module in list(sys.modules.values()) if hasattr(module, "__dict__"))
    inputs = {path for path in (*read, *modules) if isinstance(path, str) and wrote(path)} - {job["page"]}

    is_still = job["still"] or not film.duration
    picture = (
        poster.picture(film, film.duration)
        if is_still
        else poster.picture(film, poster.fullest_moment(film), _POSTER_SIDE)
    )
    (into / "poster.png").write_bytes(picture)
    return {
        "scene": scene.__name__,
        "size": film.outline()["size"],
        "is_still": is_still,
        "assets": carried.assets_for(film.outline()),
        "inputs": sorted(inputs),
    }


def _main(into: Path) -> None:
    try:
        report = _record(json.load(sys.stdin), into)
    except Exception as error:
        failure = describe(error)
        report = {"failure": str(failure), "is_placed": bool(failure.file and failure.line)}
    (into / "report.json").write_text(json.dumps(report), encoding="utf-8")


if __name__ == "__main__":
    _main(Path(sys.argv[1]))
