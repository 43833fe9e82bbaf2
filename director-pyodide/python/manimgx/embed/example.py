"""A scene in a page of documentation, and the options that Sphinx's directive and MkDocs's block share."""

from __future__ import annotations

import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from manimgx.author import suggestion
from manimgx.failure import SceneError

FLAGS = ("hide_source", "no_autoplay", "save_as_gif", "save_last_frame", "slides", "orbit", "transparent")
VALUES = ("quality", "alt", "set")
QUALITIES = ("low", "medium", "high", "production", "fourk")

_PROMPT = re.compile(r"(>>>|\.\.\.)( |$)")
_IMPORT = "from manim import *"


@dataclass(frozen=True)
class Example:
    """Source that begins at `line` of `page`. An option that is a flag has the value None."""

    page: Path
    line: int
    code: str
    scene: str | None = None
    options: Mapping[str, str | None] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for name, value in self.options.items():
            if name not in FLAGS + VALUES:
                raise self.refusal(f"there is no option {name!r}.{suggestion(name, FLAGS + VALUES)}")
            if (name in VALUES) != bool(value):
                raise self.refusal(f"the option {name} {'needs a' if name in VALUES else 'takes no'} value")
        if self.options.get("quality", "high") not in QUALITIES:
            raise self.refusal(f"quality must be one of {', '.join(QUALITIES)}")

    def refusal(self, cause: str) -> SceneError:
        """An error about the example as a whole."""
        return SceneError(cause, str(self.page), self.line)

    @property
    def source(self) -> str:
        """The code, line for line, without a doctest's prompts and answers."""
        if not self.code.lstrip().startswith(">>>"):
            return self.code
        return "\n".join(line[4:] if _PROMPT.match(line) else "" for line in self.code.split("\n"))

    @property
    def listing(self) -> str:
        """The source as a reader would copy it into a file."""
        source = self.source.strip("\n")
        return source if re.search(r"^from manim(gx)? import \*", source, re.M) else f"{_IMPORT}\n\n{source}"

    @property
    def program(self) -> str:
        """The source with Manim's names imported, each line under the number that it has in the page."""
        preamble = "" if "from __future__" in self.source else _IMPORT
        return preamble + "\n" * max(self.line - 1, 1) + self.source

    @property
    def settings(self) -> dict[str, object]:
        """What the options change in `config`."""
        quality = {"quality": f"{self.options['quality']}_quality"} if "quality" in self.options else {}
        return {**quality, **({"transparent": True} if "transparent" in self.options else {})}

    @property
    def parameters(self) -> dict[str, str]:
        """The values that `set` gives to the scene's parameters."""
        try:
            return dict(pair.split("=", 1) for pair in shlex.split(self.options.get("set") or ""))
        except ValueError:
            raise self.refusal("set takes pairs such as speed=2 colour=RED") from None

    @property
    def playback(self) -> dict[str, bool]:
        """The player's attributes. As in Manim's own documentation, a film starts by itself and loops."""
        options = self.options
        gif, slides = "save_as_gif" in options, "slides" in options
        return {
            "controls": not gif,
            "autoplay": not slides and "no_autoplay" not in options,
            "loop": not slides,
            "muted": gif,
            **{name: name in options for name in ("slides", "orbit", "transparent")},
        }
