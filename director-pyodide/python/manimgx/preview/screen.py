"""What a window and a browser have in common: each is sent messages, and may ask for a scene."""

from __future__ import annotations

import json
import threading
from abc import ABC, abstractmethod
from typing import Self


class Cut(BaseException):
    """Nobody wants the rest of this take. A scene's `except Exception` does not catch it."""


class ScreenError(OSError):
    """There is nowhere to show the film."""


class Screen(ABC):
    """A take: call it with a take's bytes. After a take's end, the next bytes start a newer one."""

    def __init__(self) -> None:
        self.asked_scene: str | None = None
        self._closed = threading.Event()

    @property
    def closed(self) -> bool:
        """Whether the screen has gone."""
        return self._closed.is_set()

    def __call__(self, piece: bytes) -> None:
        if self.closed:
            raise Cut
        self._post(b"T", piece)

    def begin(self) -> None:
        """Start a newer take, even though the last has not ended."""
        self._post(b"B")

    def finish(self) -> None:
        """Say that no more of this take will come."""
        self._post(b"F")

    def tell(self, **notice: object) -> None:
        """Show the file's `scenes`, a `failure` or some `progress`."""
        self._post(b"N", json.dumps(notice, ensure_ascii=False).encode(errors="replace"))

    def wait(self) -> None:
        """Return when the viewer has closed it."""
        while not self._closed.wait(0.2):  # On Windows, Ctrl-C does not end an endless wait.
            pass

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *details: object) -> bool:
        self.close()
        return kind is Cut

    def _post(self, kind: bytes, body: bytes = b"") -> None:
        self._send(kind + len(body).to_bytes(4, "little") + body)

    @abstractmethod
    def _send(self, message: bytes) -> None:
        """Deliver a message whole or not at all, since a run may be cut at any point."""

    @abstractmethod
    def close(self) -> None:
        """Take the screen away."""
