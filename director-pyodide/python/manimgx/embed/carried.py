"""The player that the wheel carries, for every page that Python writes or serves."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from manimgx.text.fonts import files_for

if TYPE_CHECKING:
    from manimgx._engine.video import Outline

_FOLDER = Path(__file__).parent.parent / "web"

MIXER = "mixer_bg.wasm"
"""The asset that plays a film's sound."""


def player_files() -> tuple[Path, Path, Path]:
    """The player's script, its worker and its engine."""
    if not (_FOLDER / "player.js").is_file():
        raise FileNotFoundError("This manimgx was built without its web player. `npm run build` adds it.")
    return _FOLDER / "player.js", _FOLDER / "worker.js", _FOLDER / "engine_bg.wasm"


def address_of(file: Path) -> str:
    """How the script names its worker or its engine. A page that holds them puts other addresses in their place."""
    return f"./{file.name}"


def asset(name: str) -> Path:
    """The file that the player asks for as `assets/<name>`."""
    return _FOLDER / name if name == MIXER else _FOLDER.parent / name


def assets_for(outline: Outline) -> list[str]:
    """What the player will ask for: the mixer, and fonts for captions and chapters beyond its own Latin-1."""
    words = [text for *_, text in outline["captions"]] + [name for _, name in outline["sections"]]
    fonts = files_for("".join(character for character in "".join(words) if character > "\xff"))
    return [f"fonts/{font.name}" for font in fonts] + [MIXER] * bool(outline["sounds"])
