"""Where a take's bytes come from: a scene that runs, a file, or memory."""

from collections.abc import Callable, Sequence
from pathlib import Path

Sink = Callable[[bytes], None]
Recording = Callable[[Sink], object]
"""Hands a take to a sink, piece by piece."""
Progress = Callable[[float, float | None], None]
"""Is told the seconds of film done, and of how many once that is known."""


def unwatched(done: float, length: float | None) -> None:
    """The progress that nobody is shown."""


def from_file(path: Path) -> Recording:
    """The recording that a take's file holds."""

    def recording(sink: Sink) -> None:
        with path.open("rb") as file:
            while chunk := file.read(1 << 20):
                sink(chunk)

    return recording


def from_chunks(chunks: Sequence[bytes]) -> Recording:
    """A recording that has been kept, once more."""
    return lambda sink: sink(b"".join(chunks))
