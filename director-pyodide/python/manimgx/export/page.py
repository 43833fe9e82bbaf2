"""A film as one page that plays offline: the player, its engine, its assets and the take are all inside it."""

from __future__ import annotations

import html
from typing import TYPE_CHECKING

from manimgx.embed import carried, markup

if TYPE_CHECKING:
    from manimgx._engine.video import Outline

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
body {{ margin: 0; height: 100dvh; display: grid; place-items: center; background: #000 }}
manimgx-player {{ width: min(100vw, 100dvh * {aspect}); aspect-ratio: {aspect} }}
</style>
{player}
<script type="module">{script}
if (self === top) document.querySelector("manimgx-player[slides]")?.focus({{ focusVisible: false }});
</script>
</html>
"""


def player() -> str:
    """The player's script, with its worker and its WebAssembly in it."""
    script, worker, engine = carried.player_files()
    code = script.read_text(encoding="utf-8")
    for file, kind in ((worker, "text/javascript"), (engine, "application/wasm")):
        code = code.replace(carried.address_of(file), markup.data_address(file.read_bytes(), kind))
    return code


def page(script: str, take: bytes, title: str, outline: Outline, slides: bool) -> str:
    """The page's HTML."""
    attributes = {"controls": True, "slides": slides, "alt": title, "src": markup.data_address(take)}
    return _PAGE.format(
        title=html.escape(title),
        aspect="{} / {}".format(*outline["size"]),
        player=markup.player(attributes, markup.assets(carried.assets_for(outline))),
        script=script,
    )
