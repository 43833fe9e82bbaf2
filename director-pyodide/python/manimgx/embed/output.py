"""A film as the output of a notebook's cell.

Each output carries the player, compressed, beside its take. Cells are cleared, moved and copied one by one, and a
notebook is read without its kernel, so no output can count on another or on a server. The first to run in a page
defines the element for the rest.
"""

from __future__ import annotations

import gzip
import sys
from base64 import b64encode
from collections.abc import Mapping
from functools import cache
from html import escape
from pathlib import Path

from manimgx._engine import sound
from manimgx.configuration import config
from manimgx.embed import carried, markup, poster
from manimgx.embed.markup import data_address
from manimgx.export.recording import from_chunks

Bundle = dict[str, str]
"""One output in several forms, by media type."""

CAN_DRAW = sys.platform != "emscripten"
"""In a page the engine only records, and the player draws."""

_SMALL_PICTURE = 640

_LOADER = """<script>
globalThis.manimgxPlayer ??= customElements.get("manimgx-player") ?? (async () => {
  const unpack = async (address) => new Response(
    (await fetch(address)).body.pipeThrough(new DecompressionStream("gzip"))).blob();
  const link = (content, type) => URL.createObjectURL(new Blob([content], { type }));
  const script = await (await unpack("%s")).text();
  const worker = link(await unpack("%s"), "text/javascript");
  const engine = link(await unpack("%s"), "application/wasm");
  await import(link(script.replace("%s", worker).replace("%s", engine), "text/javascript"));
})();
</script>"""


@cache
def _loader() -> str:
    files = carried.player_files()
    packed = (data_address(gzip.compress(file.read_bytes(), 6, mtime=0)) for file in files)
    return _LOADER % (*packed, *map(carried.address_of, files[1:]))


def _width() -> str:
    return f"width: max({config.media_width}, min(100%, 30rem))"


def of_take(name: str, take: bytes, playback: Mapping[str, object], at: float | str | None = None) -> Bundle:
    """A player; or with `at`, which is seconds or "end", one picture."""
    bundle = {"text/plain": f"<film {name}>"}
    if CAN_DRAW:
        from manimgx.export import writers

        film = writers.read(from_chunks([take]))
        is_still = at is not None or not film.duration
        seconds = at if isinstance(at, float) else film.duration if is_still else poster.fullest_moment(film)
        # Beside a player, this is for what runs no scripts: a PDF, or a code host's preview.
        bundle["image/png"] = b64encode(poster.picture(film, seconds, None if is_still else _SMALL_PICTURE)).decode()
        if is_still:
            return bundle
        assets = carried.assets_for(film.outline())
    else:
        assets = [carried.MIXER] if sound.is_in(take) else []
    attributes = {
        **(playback if at is None else {}),
        "oncanplaythrough": at is not None and f"this.currentTime = {'this.duration' if at == 'end' else at}",
        "transparent": config.transparent,
        "alt": name,
        "style": f"{_width()}; aspect-ratio: {config.pixel_width} / {config.pixel_height}",
        # JupyterLab would otherwise take the player's keys for its own commands.
        "data-lm-suppress-shortcuts": "true",
        "src": data_address(take),
    }
    fallback = f"To play {escape(name)}, run this cell or trust the notebook.{markup.assets(assets)}"
    return bundle | {"text/html": f"<div>{markup.player(attributes, fallback)}</div>{_loader()}"}


def of_file(path: Path) -> Bundle:
    """An exported file: itself where a browser can show it, and else its name."""
    bundle, ending = {"text/plain": f"Wrote {path}"}, path.suffix.lower()
    if ending == ".mp4":
        address = data_address(path.read_bytes(), "video/mp4")
        bundle["text/html"] = f'<video controls loop style="{escape(_width())}" src="{address}"></video>'
    elif ending in (".gif", ".png", ".svg") and path.is_file():
        kind = f"image/{ending[1:].replace('svg', 'svg+xml')}"
        bundle["text/html"] = markup.image(data_address(path.read_bytes(), kind), path.name)
    return bundle
