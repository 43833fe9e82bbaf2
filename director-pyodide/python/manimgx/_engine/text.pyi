from collections.abc import Callable, Sequence
from pathlib import Path

from ..text.lettering import Look
from .stage import Figure

class Layout:
    """Spans of text set one after the other, in the fonts of `folder`. Characters are counted across all spans."""

    def __init__(self, folder: str, spans: Sequence[tuple[str, Look]], line_pitch: float) -> None: ...
    @property
    def text(self) -> str: ...
    @property
    def missing(self) -> str:
        """The characters that no font has."""

    @property
    def unreadable(self) -> list[str]:
        """The files of `folder` that were needed and could not be read."""

    def letters(self, with_spaces: bool) -> tuple[list[int], list[Figure]]:
        """Characters in the text's order, and a figure for each."""

class Markup:
    """Pango's markup, read. `families_of` is asked about each font that it names."""

    def __init__(self, source: str, base: Look, families_of: Callable[[str], Sequence[str]]) -> None: ...
    @property
    def warnings(self) -> list[str]: ...
    @property
    def washes(self) -> list[tuple[int, int, list[str]]]:
        """The characters under each of Manim's own tags, from and to, and its colours. Outer tags come first."""

    def lay_out(
        self, folder: str, line_pitch: float | None, width: float, justify: bool, tab_stop: float
    ) -> Layout: ...
    def stretches(
        self, layout: Layout
    ) -> list[tuple[int, int, str | None, float | None, tuple[bool, list[Figure]] | None]]:
        """Characters from and to, a colour and an opacity; and for a rule, whether it is behind, and its figures."""

def files_for(folder: str, characters: str) -> list[str]: ...
def register_file(file: Path) -> None: ...
def has_family(family: str) -> bool: ...
def families() -> list[str]: ...

# Not in the browser:
def register_installed(family: str, cache: str) -> list[Path]: ...
def installed_families(cache: str) -> list[str]: ...
