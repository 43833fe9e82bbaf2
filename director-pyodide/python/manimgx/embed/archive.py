"""The takes and posters of a site's examples, each recorded once.

An example is filed under a digest of its code, its options and the installed software. Its entry lists a digest of
every file that the scene read or looked for, and holds while they all match. Nothing rests on a file's date or on where
the checkout is, so a folder restored in CI serves, and prose can change around an example for free.
"""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from manimgx.embed.example import Example
from manimgx.embed.markup import player_files
from manimgx.failure import SceneError

_PACKAGE = Path(__file__).parent.parent


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:20]


def _state(path: Path) -> str | None:
    if path.is_dir():
        return _digest(repr(sorted(os.listdir(path))).encode())
    return _digest(path.read_bytes()) if path.is_file() else None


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
    fonts: list[str]
    """The faces that the player will ask for, to draw the captions."""
    inputs: list[Path]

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
        job = {
            "scene": example.scene,
            "settings": example.settings | ({"assets_dir": self.assets_dir} if self.assets_dir else {}),
            "parameters": example.parameters,
            "still": "save_last_frame" in example.options,
        }
        identity = [software(), os.path.relpath(example.page.parent, self.root), example.source, job]
        file = self.folder / f"{_digest(json.dumps(identity).encode())}.json"
        entry = self._on_file(file) or self._record(example, job, file)
        return Recorded(
            scene=entry["scene"],
            take=self.folder / entry["take"],
            poster=self.folder / entry["poster"],
            size=tuple(entry["size"]),
            is_still=bool(job["still"]) or not entry["duration"],
            fonts=entry["fonts"],
            inputs=[self.root / path for path, state in entry["inputs"].items() if state],
        )

    def _on_file(self, file: Path) -> dict[str, Any] | None:
        try:
            entry: dict[str, Any] = json.loads(file.read_bytes())
        except (FileNotFoundError, ValueError):
            return None
        is_whole = all((self.folder / entry[part]).is_file() for part in ("take", "poster"))
        is_current = all(_state(self.root / path) == state for path, state in entry["inputs"].items())
        return entry if is_whole and is_current else None

    def _record(self, example: Example, job: dict[str, Any], file: Path) -> dict[str, Any]:
        self.folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=self.folder) as name:
            draft = Path(name)
            entry = self._run(example, job, draft)
            for part, made in (("take", draft / "film.take"), ("poster", draft / "poster.png")):
                entry[part] = made.replace(self.folder / f"{_state(made)}{made.suffix}").name
            entry["inputs"] = {os.path.relpath(path, self.root): _state(Path(path)) for path in entry["inputs"]}
            (draft / file.name).write_text(json.dumps(entry), encoding="utf-8")
            (draft / file.name).replace(file)
        return entry

    def _run(self, example: Example, job: dict[str, Any], draft: Path) -> dict[str, Any]:
        try:
            # Without -B, a neighbour's bytecode would land among the pages, and be published with them.
            process = subprocess.run(
                [sys.executable, "-B", "-P", "-m", "manimgx.embed.shoot", draft],
                input=json.dumps({**job, "page": str(example.page), "program": example.program}).encode(),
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
    folder.mkdir(parents=True, exist_ok=True)
    for file in files:
        shutil.copyfile(file, folder / file.name)


def publish_player(folder: Path, fonts: list[str]) -> None:
    """Put the player in a folder of the built site, with these of its fonts."""
    copy_into(folder, *player_files())
    for font in fonts:
        copy_into(folder / "assets/fonts", _PACKAGE / "fonts" / font)
