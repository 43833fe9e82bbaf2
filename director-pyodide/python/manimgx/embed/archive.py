"""The takes and posters of a site's examples, each recorded once.

An example is filed under a digest of its code, its options and the installed software. Its entry lists a digest of
every file that the scene read or looked for, and holds while they all match. Nothing rests on a file's date or on where
the checkout is, so a folder restored in CI serves, and prose can change around an example for free.

Builds may share a folder. Each file arrives by a rename, and only what no build has used for some time is pruned.
"""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from manimgx.embed.carried import asset, player_files
from manimgx.embed.example import Example
from manimgx.failure import SceneError

_PACKAGE = Path(__file__).parent.parent
_UNUSED_SECONDS = 14 * 24 * 3600
_OWN_NAME = re.compile(r"[0-9a-f]{20}\.(json|take|png)|draft-\w+")


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:20]


def _state(path: Path) -> str | None:
    if path.is_dir():
        return _digest(repr(sorted(os.listdir(path))).encode())
    return _digest(path.read_bytes()) if path.is_file() else None


def _settled_state(path: Path, since: int) -> str | None:
    """A file saved while its scene ran may have been read as it was before, so it gets a state that never matches."""
    state = _state(path)
    return "changing" if state and path.is_file() and path.stat().st_ctime_ns > since else state


@cache
def software() -> str:
    """A digest of manimgx itself, and of the names and versions of the packages beside it."""
    own = [_state(path) for path in sorted([*_PACKAGE.rglob("*.py"), *_PACKAGE.glob("_engine.*")])]
    others = sorted({path.name for folder in sys.path for path in Path(folder).glob("*.dist-info")})
    return _digest(repr((own, others)).encode())


@dataclass(frozen=True)
class Recorded:
    """An example's film. Its two files are named after their contents, so a browser can keep them for good."""

    scene: str
    take: Path
    poster: Path
    size: tuple[int, int]
    is_still: bool
    assets: list[str]
    """What the player will ask for, to draw the captions and play the sound."""

    def attributes(self, example: Example) -> dict[str, object]:
        """The player's attributes, but for the two addresses."""
        width, height = self.size
        place = f"display: block; aspect-ratio: {width} / {height}; margin-block: 1em"
        return {**example.playback, "alt": example.options.get("alt", self.scene), "loading": "lazy", "style": place}


@dataclass(frozen=True)
class Archive:
    """Keeps films in `folder`. Scenes run with `root` as their working directory, for at most `timeout` seconds."""

    folder: Path
    root: Path
    timeout: float
    assets_dir: str | None = None

    def fetch(self, example: Example) -> Recorded:
        """The example's film, recorded now unless it is on file. Raises `SceneError`."""
        return self.on_file(example) or self._record(example)

    def on_file(self, example: Example) -> Recorded | None:
        """The example's film, if one was recorded from its files as they are now."""
        file = self._entry_file(example)
        try:
            entry: dict[str, Any] = json.loads(file.read_bytes())
        except (FileNotFoundError, ValueError):
            return None
        film = self._film(entry)
        is_current = all(_state(self.root / path) == state for path, state in entry["inputs"].items())
        if not (is_current and film.take.is_file() and film.poster.is_file()):
            return None
        with suppress(OSError):  # A folder that cannot be written still serves.
            os.utime(file)
        return film

    def prune(self) -> None:
        """Remove what has lain unused for two weeks. An entry keeps its film, and others' files are left alone."""
        ours = [path for path in self.folder.glob("*") if _OWN_NAME.fullmatch(path.name)]
        horizon, kept = time.time() - _UNUSED_SECONDS, set()
        for path in sorted(ours, key=lambda path: path.suffix != ".json"):
            with suppress(OSError, ValueError):  # Another build may be pruning too.
                if path.name not in kept and path.stat().st_mtime < horizon:
                    shutil.rmtree(path) if path.is_dir() else path.unlink()
                elif path.suffix == ".json":
                    entry = json.loads(path.read_bytes())
                    kept |= {entry["take"], entry["poster"]}

    def _job(self, example: Example) -> dict[str, Any]:
        return {
            "scene": example.scene,
            "settings": example.settings | ({"assets_dir": self.assets_dir} if self.assets_dir else {}),
            "parameters": example.parameters,
            "still": "save_last_frame" in example.options,
        }

    def _entry_file(self, example: Example) -> Path:
        identity = [software(), os.path.relpath(example.page.parent, self.root), example.source, self._job(example)]
        return self.folder / f"{_digest(json.dumps(identity).encode())}.json"

    def _film(self, entry: dict[str, Any]) -> Recorded:
        take, poster = self.folder / entry["take"], self.folder / entry["poster"]
        return Recorded(entry["scene"], take, poster, tuple(entry["size"]), entry["is_still"], entry["assets"])

    def _record(self, example: Example) -> Recorded:
        self.folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix="draft-", dir=self.folder) as name:
            draft = Path(name)
            began = draft.stat().st_ctime_ns
            entry = self._run(example, draft)
            for part, made in (("take", draft / "film.take"), ("poster", draft / "poster.png")):
                entry[part] = made.replace(self.folder / f"{_state(made)}{made.suffix}").name
            inputs = map(Path, entry["inputs"])
            entry["inputs"] = {os.path.relpath(path, self.root): _settled_state(path, began) for path in inputs}
            (draft / "entry.json").write_text(json.dumps(entry), encoding="utf-8")
            (draft / "entry.json").replace(self._entry_file(example))
        return self._film(entry)

    def _run(self, example: Example, draft: Path) -> dict[str, Any]:
        job = {**self._job(example), "page": str(example.page), "program": example.program}
        try:
            # Without -B, a neighbour's bytecode would land among the pages, and be published with them.
            process = subprocess.run(
                [sys.executable, "-B", "-P", "-m", "manimgx.embed.shoot", draft],
                input=json.dumps(job).encode(),
                cwd=self.root,
                env={**os.environ, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
                timeout=self.timeout,
            )
        except subprocess.TimeoutExpired:
            raise example.refusal(f"the scene was still running after {self.timeout:g} seconds") from None
        if not (draft / "report.json").is_file():
            raise example.refusal(f"Python ended with status {process.returncode} while it ran the scene")
        report: dict[str, Any] = json.loads((draft / "report.json").read_bytes())
        if failure := report.get("failure"):
            is_in_page = report["is_placed"] and f"{example.page}:" in failure
            raise SceneError(failure) if is_in_page else example.refusal(failure)
        return report


def copy_into(folder: Path, *files: Path) -> None:
    """Copy files, making the folder if need be."""
    folder.mkdir(parents=True, exist_ok=True)
    for file in files:
        shutil.copyfile(file, folder / file.name)


def publish_player(folder: Path, assets: list[str]) -> None:
    """Put the player in a folder of the built site, with these of its assets."""
    copy_into(folder, *player_files())
    for name in assets:
        copy_into((folder / "assets" / name).parent, asset(name))
