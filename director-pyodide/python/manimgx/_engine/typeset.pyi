from pathlib import Path

Color = tuple[int, int, int, int]
# The outline's number, the matrix in points, the fill, the stroke and its width, the characters, the labels.
Ink = tuple[int, list[float], Color | None, tuple[Color, float] | None, tuple[int, int], list[str]]
# The outlines not seen before (float64 triples), the ink, the labels, the missing characters, the warnings.
Typeset = tuple[list[bytes], list[Ink], list[str], str, list[str]]

class SourceError(ValueError):
    """Its arguments are a message, and a range of characters or None."""

class Typesetter:
    def add_font(self, file: Path, is_ours: bool) -> int:
        """Gives its number of faces. A file of ours is never rewritten, so it need not be copied."""

    def latex(self, document: str, cuts: list[int]) -> Typeset: ...
    def typst(self, document: str, folder: Path, seconds: float) -> Typeset:
        """Where there are threads, it gives up after `seconds`."""

    def drain_paths(self) -> list[Path]:
        """The files that documents have asked for since the last call, found or not."""

    @staticmethod
    def commands() -> list[str]: ...
