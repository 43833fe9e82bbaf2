"""Measures one scene inside one process, and prints the figures as JSON.

    python probe.py take|frame ours|published SCENE.py [our renderer]

Imports are left out of the times. The published manimgx needs a scene that imports it by name.
"""

import gzip
import json
import runpy
import statistics
import sys
import time
from collections.abc import Callable

FRAMES = 30


def record_ours(path: str) -> tuple[bytes, float]:
    from manimgx import director

    pieces: list[bytes] = []
    start = time.perf_counter()
    director.record(director.choose(director.load(path), None), pieces.append)
    return b"".join(pieces), time.perf_counter() - start


def record_published(path: str) -> tuple[bytes, float]:
    import manimgx

    pieces: list[bytes] = []
    start = time.perf_counter()
    names = runpy.run_path(path, run_name="bench")
    [scene] = [value for value in names.values() if isinstance(value, type) and value.__module__ == "bench"]
    assert issubclass(scene, manimgx.Scene)
    scene().render(take=lambda piece: pieces.append(bytes(piece)))
    return b"".join(pieces), time.perf_counter() - start


def frames_ours(take: bytes, renderer: str) -> Callable[[float], object]:
    from manimgx._engine.video import Film
    from manimgx.export.options import Cut

    film = Film()
    film.feed(take)
    cut = Cut(renderer=renderer)
    return lambda share: film.pixels(cut, share * film.duration)


def frames_published(take: bytes, renderer: str) -> Callable[[float], object]:
    from manimgx import _engine

    replay = _engine.Replay(take)
    return lambda share: replay.render(int(share * replay.frames))


def main(row: str, who: str, path: str, renderer: str = "auto") -> None:
    record, frames = {"ours": (record_ours, frames_ours), "published": (record_published, frames_published)}[who]
    take, seconds = record(path)
    if row == "take":
        print(json.dumps({"seconds": seconds, "bytes": len(take), "gzipped": len(gzip.compress(take))}))
        return
    draw = frames(take, renderer)
    draw(0)  # Starts the renderer.
    times = []
    for index in range(FRAMES):
        start = time.perf_counter()
        draw((index + 0.5) / FRAMES)
        times.append(time.perf_counter() - start)
    print(json.dumps({"milliseconds": 1000 * statistics.median(times)}))


if __name__ == "__main__":
    main(*sys.argv[1:])
