from collections.abc import Sequence
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .stage import Figure, Image, Node

class Drawing:
    """An SVG file's paths. `defaults` are presentation attributes for where the file has none."""

    MOST_BYTES: ClassVar[int]

    def __init__(self, text: str, defaults: Sequence[tuple[str, str]]) -> None: ...
    @property
    def figures(self) -> list[Figure]: ...
    @property
    def named(self) -> list[tuple[str, int, int]]:
        """Each id, with the start and end of its figures."""

    @property
    def lost(self) -> list[str]:
        """The kinds of thing that were left out or simplified."""

    def paint(self, parts: Sequence[Node]) -> None:
        """Gives each part the style of its figure."""

def svg_path(data: str) -> Figure: ...
def combine(operation: str, operands: Sequence[Sequence[Figure]]) -> Figure: ...
def check_size(width: int, height: int) -> None: ...
def decode(file: bytes) -> Image: ...
def image(pixels: NDArray[np.uint8]) -> Image:
    """From a C-ordered array shaped (height, width, 4)."""

def picture_of(node: Node) -> Image: ...
def pixels(image: Image) -> NDArray[np.uint8]: ...
def size(image: Image) -> tuple[int, int]: ...
def same_pixels(first: Image, second: Image) -> bool: ...
def frame(corners: ArrayLike) -> Figure:
    """Where a picture is shown: its upper left, upper right, lower left and lower right."""

def dots(points: ArrayLike) -> Figure: ...
def mix_rows(
    starts: NDArray[np.float64], ends: NDArray[np.float64], shares: NDArray[np.float64], /
) -> NDArray[np.float64]:
    """A colour for each share, mixed from the rows of RGBA of `starts` and `ends`, which repeat as needed."""
