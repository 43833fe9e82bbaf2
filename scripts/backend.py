"""What pip calls to build this package. The wheel holds the web player, so the project's own scripts build it."""

import os
import shutil
import subprocess
from pathlib import Path

from maturin import build_editable, get_requires_for_build_editable

__all__ = ["UnsupportedOperation", "build_editable", "build_sdist", "build_wheel", "get_requires_for_build_editable"]

_TOOLS = {"Node 20.19 or later": ["node"], "npm": ["npm"], "a conda client": ["micromamba", "mamba", "conda"]}


class UnsupportedOperation(Exception):
    """PEP 517's way for a backend to decline."""


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: str | None = None) -> str:
    """Build the wheel that `npm run build` leaves in dist/, and give its name."""
    missing = [f"{tool} ({', '.join(names)})" for tool, names in _TOOLS.items() if not any(map(shutil.which, names))]
    if missing:
        raise SystemExit(
            f"Building manimgx needs on PATH: {'; '.join(missing)}.\n"
            "With Rust alone, `maturin build --release` in a checkout makes a wheel that lacks the web player, "
            "and so .html files, notebooks and docs sites."
        )
    # pip's PYTHONPATH hides every package from any Python that the scripts start.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    steps = ["player", "carried", "notices", "wheel"]
    if status := subprocess.run(["node", "scripts/build.mjs", *steps], env=environment).returncode:
        raise SystemExit(status)
    [wheel] = (path for path in Path("dist").glob("*.whl") if "emscripten" not in path.name)
    return Path(shutil.copy(wheel, wheel_directory)).name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    """Decline, since the build needs the whole repository."""
    raise UnsupportedOperation("manimgx has no sdist. `npm run build -- source` gathers its complete source.")
