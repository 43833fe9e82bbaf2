"""The player that the wheel carries, for every page that Python writes or serves."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from manimgx.text.fonts import files_for

if TYPE_CHECKING:
    from manimgx._engine.video import Outline

_FOLDER = Path(__file__).parent.parent / "web"

ENGINE_ADDRESS = "./engine_bg.wasm"
"""How the script names its engine. A page that holds both puts another address in its place."""


def player_files() -> tuple[Path, Path]:
    """The player's script and its engine."""
    if not (_FOLDER / "player.js").is_file():
        raise FileNotFoundError("This manimgx was built without its web player. `npm run build` adds it.")
    return _FOLDER / "player.js", _FOLDER / ENGINE_ADDRESS


def fonts_for(outline: Outline) -> list[Path]:
    """The fonts that the player will ask for, to draw a film's captions and chapters. It holds Latin-1 itself."""
    words = [text for *_, text in outline["captions"]] + [name for _, name in outline["sections"]]
    return files_for("".join(character for character in "".join(words) if character > "\xff"))
