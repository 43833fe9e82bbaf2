from collections.abc import Sequence
from pathlib import Path

from ..text.look import Look
from .stage import Figure

class Layout:
    """Spans of text set one after the other, in the fonts of `folder`. Characters are counted across all spans."""

    def __init__(
        self,
        folder: str,
        spans: Sequence[tuple[str, Look]],
        line_pitch: float | None = None,
        width: float | None = None,
        justify: bool = False,
        tab_stop: float = 8,
    ) -> None: ...
    @property
    def missing(self) -> str:
        """The characters that no font has."""

    @property
    def unreadable(self) -> list[str]:
        """The files of `folder` that were needed and could not be read."""

    def letters(self, with_spaces: bool) -> tuple[list[int], list[Figure]]:
        """Characters in the text's order, and a figure for each."""

    def rule(self, start: int, end: int, kind: str) -> list[Figure]:
        """An underline, strike, overline or background for some characters."""

def files_for(folder: str, characters: str) -> list[str]: ...
def register_file(file: Path) -> None: ...
def has_family(family: str) -> bool: ...
def families() -> list[str]: ...

# Not in the browser:
def register_installed(family: str, cache: str) -> None: ...
def installed_families(cache: str) -> list[str]: ...
