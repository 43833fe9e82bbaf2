"""A Sphinx extension with Manim's `.. manim::` directive. Add "manimgx.embed.sphinx" to `extensions`."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

from docutils import nodes
from docutils.parsers.rst import directives
from docutils.statemachine import StateMachine
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import ExtensionMetadata
from sphinx.writers.html5 import HTML5Translator

from manimgx import __version__
from manimgx.embed import markup
from manimgx.embed.archive import Archive, Recorded, copy_into, publish_player, software
from manimgx.embed.example import FLAGS, VALUES, Example
from manimgx.failure import SceneError

_ROLES = {"ref_modules": "mod", "ref_classes": "class", "ref_functions": "func", "ref_methods": "meth"}


class Film(nodes.container):
    """Holds a poster. In a web page it becomes a player; to any other builder it is a plain container."""


class Failure(nodes.container):
    """Carries an error from the process that read a page to the one whose exit status counts."""


def _archive(env: BuildEnvironment) -> Archive:
    root, cache = Path(env.srcdir), env.config.manimgx_cache
    folder = root / cache if cache else Path(env.doctreedir, "manimgx")
    return Archive(folder, root, env.config.manimgx_timeout, "_static")


def _shown(env: BuildEnvironment) -> dict[str, list[tuple[Example, Recorded]]]:
    """Each page's examples, with the films that it shows. Sphinx keeps them from build to build."""
    shown: dict[str, list[tuple[Example, Recorded]]] = vars(env).setdefault("manimgx_shown", {})
    return shown


class ManimDirective(SphinxDirective):
    """A scene's film, then its source."""

    has_content = True
    optional_arguments = 1
    option_spec = {
        **dict.fromkeys(FLAGS, directives.flag),
        **dict.fromkeys([*VALUES, *_ROLES], directives.unchanged_required),
    }

    def run(self) -> list[nodes.Node]:
        self.assert_has_content()
        try:
            example = self._example()
            is_skipped = "skip-manim" in self.env._tags
            parts = [] if is_skipped else [self._film(example)]
        except SceneError as error:
            self.env.note_reread()
            return [Failure("", nodes.literal_block(str(error), str(error), language="none"), message=str(error))]
        if is_skipped or "hide_source" not in self.options:
            parts += [nodes.literal_block(example.listing, example.listing, language="python"), *self._references()]
        block = nodes.container("", *parts, classes=["manimgx-example"])
        # Manim gives an example this anchor, and links to it are out in the world.
        if example.scene and (anchor := example.scene.lower()) not in self.state.document.ids:
            block["ids"].append(anchor)
            self.state.document.set_id(block)
        return [block]

    def _example(self) -> Example:
        page, offset = self.content.info(0)
        # MyST counts a directive's lines from its own start.
        is_markdown = not isinstance(self.state_machine, StateMachine)
        line = self.lineno + self.content_offset + 1 if is_markdown else (offset or 0) + 1
        options = {name: value for name, value in self.options.items() if name not in _ROLES}
        return Example(Path(page).absolute(), line, "\n".join(self.content), next(iter(self.arguments), None), options)

    def _film(self, example: Example) -> nodes.Node:
        archive = _archive(self.env)
        root, film = archive.root, archive.fetch(example)
        _shown(self.env).setdefault(self.env.docname, []).append((example, film))
        attributes = film.attributes(example)
        poster = nodes.image(uri=f"/{Path(os.path.relpath(film.poster, root)).as_posix()}", alt=attributes["alt"])
        if film.is_still:
            return nodes.paragraph("", "", poster)
        return Film("", poster, take=str(film.take), assets=film.assets, player=attributes)

    def _references(self) -> list[nodes.Node]:
        links: list[nodes.Node] = []
        for option, role in _ROLES.items():
            make = self.env.domains["py"].role(role)
            for name in self.options.get(option, "").split():
                assert make is not None
                made, _ = make(f"py:{role}", name, f"~.{name}", self.lineno, self.state.inliner, {}, [])
                links += [nodes.Text(" "), *made]
        return [nodes.paragraph("", "References:", *links)] if links else []


def _outdated(app: Sphinx, env: BuildEnvironment, added: set[str], changed: set[str], removed: set[str]) -> list[str]:
    """Sphinx's own dependencies go by dates, and cannot name a file that a scene looked for and did not find."""
    archive, pages = _archive(env), _shown(env).keys() - removed
    return [page for page in pages if any(archive.on_file(example) != film for example, film in _shown(env)[page])]


def _merge(app: Sphinx, env: BuildEnvironment, pages: set[str], other: BuildEnvironment) -> None:
    _shown(env).update({page: films for page, films in _shown(other).items() if page in pages})


def _resolve(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for failure in doctree.findall(Failure):
        logging.getLogger(__name__).error("%s", failure["message"])
        app.statuscode = 1
    for film in list(doctree.findall(Film)):
        if app.builder.format != "html" or app.builder.name == "epub":
            film.replace_self(nodes.paragraph("", "", *film.children))
        else:
            copy_into(Path(app.outdir, app.builder.imagedir), Path(film["take"]))
            publish_player(Path(app.outdir, "_static/manimgx"), film["assets"])


def _add_script(app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None) -> None:
    if doctree and doctree.next_node(Film):
        app.add_js_file("manimgx/player.js", type="module")


def _open_player(writer: HTML5Translator, film: Film) -> None:
    images, poster = writer.builder.imgpath, next(film.findall(nodes.image))["uri"]
    addresses = {"src": f"{images}/{Path(film['take']).name}", "poster": f"{images}/{writer.builder.images[poster]}"}
    writer.body.append(markup.opening_tag(film["player"] | addresses))


def _close_player(writer: HTML5Translator, film: Film) -> None:
    writer.body.append("</manimgx-player>\n")


def setup(app: Sphinx) -> ExtensionMetadata:
    """What Sphinx calls for an extension."""
    app.add_config_value("manimgx_cache", "", "env")
    app.add_config_value("manimgx_timeout", 300, "", (int, float))
    app.add_directive("manim", ManimDirective)
    app.add_node(Film, html=(_open_player, _close_player))
    app.connect("env-get-outdated", _outdated)
    app.connect("env-purge-doc", lambda app, env, page: _shown(env).pop(page, None))
    app.connect("env-merge-info", _merge)
    app.connect("build-finished", lambda app, error: _archive(app.env).prune())
    app.connect("doctree-resolved", _resolve)
    app.connect("html-page-context", _add_script)
    # A new `env_version` has every page read again, as a change of software calls for.
    return {"version": __version__, "env_version": int(software(), 16), "parallel_read_safe": True}
