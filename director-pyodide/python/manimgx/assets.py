"""Finding the files that a scene loads."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

from .configuration import config

if TYPE_CHECKING:
    from pathlib import Path


def folder() -> Path:
    """The running scene's folder, or the working directory if the scene has no file."""
    from pathlib import Path

    return Path(config.input_file).absolute().parent if config.input_file else Path.cwd()


def locate(name: str | os.PathLike[str], endings: Iterable[str] = ()) -> Path:
    """The file of this name, with or without one of `endings`, in the scene's folder or the working directory."""
    from pathlib import Path

    given = Path(name).expanduser()
    roots = [root / below for root in (folder(), Path.cwd()) for below in ("", config.assets_dir)]
    places = list(dict.fromkeys(root / given for root in roots))
    spellings = dict.fromkeys(spelling for ending in ("", *endings) for spelling in (ending, ending.upper()))
    candidates = [Path(f"{place}{ending}") for place in places for ending in spellings]
    for candidate in candidates:
        # A docs build learns from this what a take depends on, even of files that only the engine opens.
        sys.audit("manimgx.asset", candidate)
        if candidate.is_file():
            return candidate
    raise FileNotFoundError(f"there is no file {os.fspath(name)!r} in {' or '.join(str(p.parent) for p in places)}")
