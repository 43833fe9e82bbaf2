from os import PathLike
from typing import Any, Literal, TypedDict

from numpy import uint8
from numpy.typing import NDArray

from manimgx.export.options import Cut

class ExportError(ValueError): ...
class TakeError(ExportError): ...

class Outline(TypedDict):
    scene: str | None
    size: tuple[int, int]
    fps: float
    plays: list[tuple[float, float, str, int | None]]
    """Start, end, label and the line of the scene's file."""
    sections: list[tuple[float, str]]
    captions: list[tuple[float, float, str]]
    sounds: list[float]
    failure: tuple[str, str | None, int | None] | None
    """Message, file and line."""

class Film:
    """A take, read as it arrives, and single pictures of it."""

    def feed(self, bytes: bytes) -> None: ...
    def finish(self) -> None:
        """Raise unless the take has ended."""
    @property
    def duration(self) -> float: ...
    def outline(self) -> Outline: ...
    def frames(self, cut: Cut) -> tuple[float, int]:
        """The time of the cut's first frame, and how many it has."""
    def pixels(self, cut: Cut, seconds: float) -> NDArray[uint8]:
        """Rows of RGBA from the top, not premultiplied."""
    def png(self, cut: Cut, seconds: float) -> bytes: ...
    def svg(self, cut: Cut, seconds: float) -> str: ...

class Export:
    """A video under way on threads of its own."""

    def __init__(
        self,
        path: PathLike[str],
        format: Literal["mp4", "mov", "gif", "pictures"] | str,
        cut: Cut,
        preset: str | None = None,
        crf: float | None = None,
        x264: str = "",
        analyse_all: bool = False,
    ) -> None: ...
    def feed(self, bytes: bytes) -> None: ...
    def close(self) -> Film:
        """Say that the whole take has been fed."""
    def progress(self) -> tuple[float, float]:
        """Seconds of film drawn, and seconds of it that have arrived."""
    def wait(self, seconds: float) -> dict[str, Any] | None:
        """Fields of the report, if the file is written within this time."""
    def cancel(self) -> None:
        """Stop the threads and wait for them."""

def png(pixels: bytes, size: tuple[int, int]) -> bytes:
    """A PNG file of premultiplied RGBA."""
