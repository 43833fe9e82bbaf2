"""A progress bar on a terminal."""

import shutil
import sys
import time

_REFRESH = 0.1


class Bar:
    """Shows seconds of film done, and leaves the line blank when its `with` ends."""

    def __init__(self, name: str, shown: bool = True) -> None:
        self._name, self._shown = name, shown and sys.stderr.isatty()
        self._due, self._width = time.monotonic() + _REFRESH, 0

    def __enter__(self) -> "Bar":
        return self

    def __exit__(self, *_: object) -> None:
        if self._width:
            self._write("")

    def __call__(self, done: float, length: float | None) -> None:
        if not self._shown or time.monotonic() < self._due:
            return
        self._due = time.monotonic() + _REFRESH
        if length:
            share = min(done / length, 1)
            self._write(f"{self._name} [{'#' * round(30 * share):.<30}] {share:4.0%} of {length:.1f} s")
        else:
            self._write(f"{self._name}: {done:.1f} s, and the scene is still running")

    def _write(self, line: str) -> None:
        line = line[: shutil.get_terminal_size().columns - 1]
        # The cursor goes back, so that what the scene prints starts at the margin.
        print(line.ljust(self._width), end="\r", file=sys.stderr, flush=True)
        self._width = len(line)
