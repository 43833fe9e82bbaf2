"""A film as one page that plays offline: the player, its engine and the take are all inside it."""

import html
from base64 import b64encode
from pathlib import Path

from manimgx.export.options import refuse

_PLAYER = Path(__file__).parent.parent / "web"

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
body {{ margin: 0; height: 100dvh; display: grid; place-items: center; background: #000 }}
manimgx-player {{ width: min(100vw, 100dvh * {aspect}); aspect-ratio: {aspect} }}
</style>
<manimgx-player controls{slides} alt="{title}" src="data:application/octet-stream;base64,{take}"></manimgx-player>
<script type="module">{player}</script>
</html>
"""


def player() -> str:
    """The player's script, with its WebAssembly in it."""
    if not (_PLAYER / "player.js").is_file():
        raise refuse("This manimgx was built without its web player, so it writes no .html. `npm run build` adds it.")
    engine = b64encode((_PLAYER / "engine_bg.wasm").read_bytes()).decode()
    script = (_PLAYER / "player.js").read_text(encoding="utf-8")
    return script.replace('"./engine_bg.wasm"', f'"data:application/wasm;base64,{engine}"')


def page(script: str, take: bytes, title: str, size: tuple[int, int], slides: bool) -> str:
    return _PAGE.format(
        title=html.escape(title),
        aspect=f"{size[0]} / {size[1]}",
        slides=" slides" if slides else "",
        take=b64encode(take).decode(),
        player=script,
    )
