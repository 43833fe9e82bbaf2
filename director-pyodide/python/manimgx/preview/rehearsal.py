"""Runs a file's scene again on each save, and cuts a run that is out of date.

Scenes run in this process, so that what they have loaded and typeset stays warm from save to save.
"""

from __future__ import annotations

import _thread
import signal
import sys
import threading
import time
import traceback
from contextlib import suppress
from pathlib import Path
from types import FrameType

from manimgx import director
from manimgx.author import wrote
from manimgx.configuration import config, tempconfig
from manimgx.preview.screen import Cut, Screen
from manimgx.preview.window import Window
from manimgx.scene import Scene

_POLL_SECONDS = 0.01
# A library cut off while it is imported may never import again, so it gets this long to finish.
_IMPORT_SECONDS = 3.0
_CUT_SIGNAL = signal.Signals["SIGBREAK" if sys.platform == "win32" else "SIGUSR1"]


def main(
    file: Path,
    scene: str | None = None,
    *,
    web: bool = False,
    port: int = 0,
    renderer: str = "auto",
    size: tuple[int, int] | None = None,
    fps: float | None = None,
    parameters: dict[str, str] | None = None,
) -> int:
    """Show a scene or a take until the window is closed or Ctrl-C is pressed. Gives the exit status."""
    file.open("rb").close()
    rehearsal = Rehearsal(file.absolute(), scene, parameters, size, fps)
    with tempconfig({}):
        rehearsal.configure()
        screen = _serve(file.name, port, renderer) if web else Window(file.name, renderer=renderer)
    with screen, suppress(KeyboardInterrupt):
        rehearsal.run(screen)
    return 0


def _serve(title: str, port: int, renderer: str) -> Screen:
    from manimgx.preview.web import Site

    site = Site(title, port, renderer)
    print(f"Previewing {title} at {site.url}", flush=True)
    if sys.stdout.isatty():
        import webbrowser

        threading.Thread(target=webbrowser.open, args=[site.url], daemon=True).start()
    return site


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


class Rehearsal:
    """One file's scene, and the files whose saving runs it again."""

    def __init__(
        self,
        file: Path,
        scene: str | None,
        parameters: dict[str, str] | None,
        size: tuple[int, int] | None,
        fps: float | None,
    ) -> None:
        self._file, self._scene, self._parameters, self._size, self._fps = file, scene, parameters, size, fps
        self._stamps = {path: _stamp(path) for path in (file, file.with_name("manim.cfg"))}
        self._stale = threading.Event()
        self._stale_since = 0.0
        self._running = False

    def configure(self) -> None:
        """Put the folder's settings in `config`, and the command line's over them."""
        config.load_folder(self._file.parent)
        config.input_file = self._file
        if self._size:
            config.pixel_width, config.pixel_height = self._size
        if self._fps:
            config.frame_rate = self._fps

    def run(self, screen: Screen) -> None:
        """Returns when the screen has been closed. Only for the main thread."""
        # Bytecode is told from its source by size and whole seconds, which two quick saves can share.
        sys.dont_write_bytecode = True
        signal.signal(_CUT_SIGNAL, self._cut)
        threading.Thread(target=self._watch, args=[screen], daemon=True).start()
        while not screen.closed:
            self._stale.clear()
            with suppress(Cut):
                self._record(screen)
            self._watch_modules()
            while not self._stale.wait(0.2):
                pass

    def _record(self, screen: Screen) -> None:
        def sink(piece: bytes) -> None:
            if self._stale.is_set():
                raise Cut
            screen(piece)

        screen.begin()
        with tempconfig({}):
            try:
                self._running = True
                if self._file.suffix.lower() == ".take":
                    sink(self._file.read_bytes())
                else:
                    self.configure()
                    director.record(self._choose(screen), sink, self._parameters)
                self._running = False
                screen.finish()
            except (Exception, SystemExit) as error:
                self._running = False
                self._report(screen, error)
            finally:
                self._running = False

    def _choose(self, screen: Screen) -> type[Scene]:
        scenes = director.load(self._file)
        if screen.asked_scene in scenes:
            self._scene = screen.asked_scene
        name = self._scene or director.first_playable(scenes)
        screen.tell(scenes={"names": list(scenes), "chosen": name or ""})
        return director.choose(scenes, name)

    def _report(self, screen: Screen, error: BaseException) -> None:
        fault = error if isinstance(error, director.SceneError) else director.SceneError(repr(error))
        print(str(fault).rstrip(), file=sys.stderr, flush=True)
        if fault.file:
            self._stamps.setdefault(Path(fault.file), _stamp(Path(fault.file)))
        screen.finish()
        screen.tell(
            failure={"message": fault.cause, "file": fault.file, "line": fault.line, "source_line": fault.source_line}
        )

    def _watch_modules(self) -> None:
        for module in list(sys.modules.values()):
            file = getattr(module, "__dict__", {}).get("__file__") or ""
            if file.startswith(str(self._file.parent)) and wrote(file):
                self._stamps.setdefault(Path(file), _stamp(Path(file)))

    def _watch(self, screen: Screen) -> None:
        asked, settling = screen.asked_scene, False
        while True:
            time.sleep(_POLL_SECONDS)
            stamps = {path: _stamp(path) for path in list(self._stamps)}
            # An editor may empty a file before it writes it, so a change must hold for one more look.
            saving = any(self._stamps[path] != stamp for path, stamp in stamps.items())
            if (settling and not saving) or asked != screen.asked_scene or screen.closed:
                self._stale_since = self._stale_since if self._stale.is_set() else time.monotonic()
                self._stale.set()
            self._stamps.update(stamps)
            asked, settling = screen.asked_scene, saving
            if self._stale.is_set() and self._running:
                _interrupt_main_thread()
            elif screen.closed:
                return

    def _cut(self, number: int, frame: FrameType | None) -> None:
        """Stops a scene that is out of date, even in a loop or a sleep that records nothing."""
        importing = any("importlib._bootstrap" in at.f_code.co_filename for at, _ in traceback.walk_stack(frame))
        patient = importing and time.monotonic() - self._stale_since < _IMPORT_SECONDS
        if self._running and self._stale.is_set() and not patient:
            self._running = False
            raise Cut


def _interrupt_main_thread() -> None:
    if sys.platform == "win32":
        _thread.interrupt_main(_CUT_SIGNAL)
    else:
        signal.pthread_kill(threading.main_thread().ident or 0, _CUT_SIGNAL)
