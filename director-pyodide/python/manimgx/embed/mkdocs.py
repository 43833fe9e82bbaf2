"""A MkDocs plugin that turns each ```manim block into a film and its source. Add `manimgx` to `plugins`."""

from __future__ import annotations

import re
import shlex
import textwrap
from functools import partial
from html import escape
from pathlib import Path

from mkdocs.config import base, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

from manimgx.embed import markup
from manimgx.embed.archive import Archive, Recorded, copy_into, publish_player
from manimgx.embed.example import FLAGS, Example
from manimgx.failure import SceneError

_FOLDER = "assets/manimgx"
# Every fenced block is matched, so that a manim block quoted inside another stays a quotation.
_BLOCK = re.compile(
    r"^(?P<indent>[ \t]*)(?P<fence>(?P<mark>[`~])(?P=mark){2,}+)[ ]*(?P<info>[^`\n]*)\n"
    r"(?P<code>.*?)^[ \t]*(?P=fence)(?P=mark)*[ \t]*$",
    re.MULTILINE | re.DOTALL,
)
# Markdown would rewrite what it found in a player's attributes, so a word stands in until it has finished.
_STAND_IN = re.compile(r"(<p>)?manimgxfilm(\d+)(?(1)</p>)")


class Settings(base.Config):  # type: ignore[no-untyped-call]
    """What `mkdocs.yml` may say under the plugin."""

    cache = config_options.Type(str, default=".cache/manimgx")
    timeout = config_options.Type((int, float), default=300)


def _example(block: re.Match[str], file: Path, line: int) -> Example:
    try:
        words = shlex.split(block["info"])[1:]
    except ValueError as error:
        raise SceneError(f"the block's options cannot be read: {error}", str(file), line) from None
    scene = words.pop(0) if words and "=" not in words[0] and words[0] not in FLAGS else None
    options = {name: value or None for name, _, value in (word.partition("=") for word in words)}
    return Example(file, line + 1, textwrap.dedent(block["code"]), scene, options)


class Plugin(BasePlugin[Settings]):  # type: ignore[no-untyped-call]
    """Records each block as its page is read, and copies the films and the player into the site."""

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        folder = Path(config.config_file_path).absolute().parent / self.config.cache
        self._archive = Archive(folder, Path(config.docs_dir), self.config.timeout)
        self._films: list[tuple[Example, Recorded]] = []

    def on_page_markdown(self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        try:
            return _BLOCK.sub(partial(self._record, page), markdown)
        except SceneError as error:
            raise PluginError(str(error)) from None

    def _record(self, page: Page, block: re.Match[str]) -> str:
        if block["info"].split()[:1] != ["manim"]:
            return block[0]
        # Counted from the end, since the front matter has been taken off the start.
        line = page.file.content_string.count("\n") - block.string.count("\n", block.start()) + 1
        example = _example(block, Path(page.file.abs_src_path or self._archive.root / page.file.src_uri), line)
        self._films.append((example, self._archive.fetch(example)))
        listing = f"{block['fence']}python\n{example.listing}\n{block['fence']}"
        text = f"\nmanimgxfilm{len(self._films) - 1}\n\n{'' if 'hide_source' in example.options else listing}"
        return textwrap.indent(text, block["indent"])

    def on_page_content(self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        folder = get_relative_url(_FOLDER, page.url)

        def show(stand_in: re.Match[str]) -> str:
            example, film = self._films[int(stand_in[2])]
            attributes, poster = film.attributes(example), f"{folder}/{film.poster.name}"
            picture = markup.image(poster, str(attributes["alt"]))
            if film.is_still:
                return f"<p>{picture}</p>"
            return markup.player({**attributes, "src": f"{folder}/{film.take.name}", "poster": poster}, picture)

        html = _STAND_IN.sub(show, html)
        script = f'\n<script type="module" src="{escape(folder)}/player.js"></script>'
        return html + script if "<manimgx-player" in html else html

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        folder, films = Path(config.site_dir, _FOLDER), [film for _, film in self._films]
        for film in films:
            copy_into(folder, film.poster, *([] if film.is_still else [film.take]))
        if films:
            publish_player(folder, sorted({name for film in films for name in film.assets}))
        self._archive.prune()
