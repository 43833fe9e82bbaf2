"""The HTML that shows a film."""

from collections.abc import Mapping
from html import escape
from pathlib import Path


def player_files() -> tuple[Path, Path]:
    """The player's script and its engine, as the wheel carries them."""
    folder = Path(__file__).parent.parent / "web"
    if not (folder / "player.js").is_file():
        raise FileNotFoundError("This manimgx was built without its web player. `npm run build` adds it.")
    return folder / "player.js", folder / "engine_bg.wasm"


def opening_tag(attributes: Mapping[str, object]) -> str:
    """The start of a player. An attribute that is True stands alone, and one that is False or None is left out."""
    # Saving as MP4 needs an encoder that the wheel does not carry.
    given = {"controlslist": "nodownload", **attributes}
    written = (
        name if value is True else f'{name}="{escape(str(value))}"'
        for name, value in given.items()
        if value is not False and value is not None
    )
    return f"<manimgx-player {' '.join(written)}>"


def player(attributes: Mapping[str, object], fallback: str) -> str:
    """A player. `fallback` is HTML that shows until its script has run, and for good where scripts cannot."""
    return f"{opening_tag(attributes)}{fallback}</manimgx-player>"


def image(address: str, alt: str) -> str:
    return f'<img src="{escape(address)}" alt="{escape(alt)}" loading="lazy" style="max-width: 100%">'
