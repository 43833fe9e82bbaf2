"""The player's window. It is a process of its own, so the scene keeps its main thread and its signals."""

from __future__ import annotations

import json
import subprocess
import sys
import threading
from contextlib import suppress
from queue import SimpleQueue
from typing import IO

from manimgx.configuration import config
from manimgx.preview.screen import Screen, ScreenError

_LARGEST = (1280, 720)


class Window(Screen):
    """A window that plays whatever is rendered to it: `scene.render(take=window)`.

    It closes with `close`, or when this process ends; `wait` keeps it up until the viewer has had enough.
    Rendering to a window that the viewer has closed raises `Cut`, which a `with` block swallows.
    """

    def __init__(self, title: str = "manimgx", size: tuple[int, int] | None = None, renderer: str = "auto") -> None:
        super().__init__()
        film = (config.pixel_width, config.pixel_height)
        scale = min(1, _LARGEST[0] / film[0], _LARGEST[1] / film[1])
        width, height = size or (round(film[0] * scale), round(film[1] * scale))
        command = [sys.executable, "-P", "-m", "manimgx.preview", title, str(width), str(height), renderer]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True)
        self._outbox: SimpleQueue[bytes] = SimpleQueue()
        assert self._process.stdin and self._process.stdout
        self._writer = threading.Thread(target=self._write, args=[self._process.stdin], daemon=True)
        self._writer.start()
        greeting = _next_ask(self._process.stdout) or {"error": "the window's process ended as it started"}
        threading.Thread(target=self._listen, args=[self._process.stdout], daemon=True).start()
        if "error" in greeting:
            self.close()
            raise ScreenError(f"{greeting['error'].rstrip('.')}. `manimgx preview --web` needs only a browser.")

    def close(self) -> None:
        """Close the window, and wait until it has gone."""
        self._outbox.put(b"")
        self._writer.join()
        self._process.wait()
        self._closed.set()

    def _send(self, message: bytes) -> None:
        self._outbox.put(message)

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while message := self._outbox.get():
                pipe.write(message)
                pipe.flush()

    def _listen(self, pipe: IO[bytes]) -> None:
        with pipe:
            while ask := _next_ask(pipe):
                self.asked_scene = ask.get("scene", self.asked_scene)
                if "error" in ask:
                    print(ask["error"], file=sys.stderr)
        self._closed.set()


def _next_ask(pipe: IO[bytes]) -> dict[str, str] | None:
    """Skips what a graphics driver may print."""
    return next((json.loads(line) for line in pipe if line.startswith(b'{"')), None)
