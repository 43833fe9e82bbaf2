"""A scene's clock, and the writing of its take."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from manimgx._engine import stage
from manimgx.animation.playback import Playback
from manimgx.mobject import before_moment

if TYPE_CHECKING:
    from .scene import Scene

TICKS = stage.Recorder.TICKS_PER_SECOND
LONGEST_FILM = 24 * 3600 * TICKS


def ticks(seconds: float) -> int:
    """A duration or an offset, in the clock's unit."""
    if not abs(seconds) <= LONGEST_FILM / TICKS:
        raise ValueError(f"a film may last at most 24 hours, so it has no room for {seconds} seconds")
    return round(seconds * TICKS)


class Timeline:
    """Times are in ticks. Frame k shows the scene at exactly k / fps, wherever plays begin and end."""

    def __init__(self, scene: Scene, sink: Callable[[bytes], object] = lambda piece: None) -> None:
        camera = scene.camera
        self._scene, self._sink = scene, sink
        self.recorder = stage.Recorder(int(camera.pixel_width), int(camera.pixel_height), camera.frame_rate)
        self.now = 0
        self.skipped = 0
        """How much of the scene's time was left out of the film."""
        self._updated = 0
        self.is_cut = False
        """The sink has refused a piece, so there is nobody to tell of the end."""

    def run(
        self,
        playback: Playback,
        end: int,
        is_watched: Callable[[], bool],
        stop: Callable[[], object] | None,
        skip: bool,
    ) -> None:
        """Go on until `end`. While Python watches, each frame is written; otherwise one moment says it all."""
        if end > LONGEST_FILM:
            raise ValueError("a film may last at most 24 hours")
        start, watched = self.now, False
        playback.pass_cues(self.now)
        while self.now < end:
            until = playback.next_cue(end)
            # Of the many steps that may end between two frames, only the last is written, or each would cost the cast.
            if self.now == start or until == end or self.recorder.next_frame(self.now) < until:
                watched = is_watched()
                if watched and (stop or not skip):
                    if self._run_frames(playback, until, stop, skip):
                        end = until = self.now
                elif not skip:
                    self._write(stepped=False)
                    self._reach(until)
            self._set(until)
            if not watched:
                self._updated = until
            if until < end:
                playback.pass_cues(until)
        if watched:
            self._step(playback, end)
        if skip:
            self.skipped += end - start
            self._updated = self.now = start

    def _run_frames(self, playback: Playback, until: int, stop: Callable[[], object] | None, skip: bool) -> bool:
        """Returns whether `stop` came true, in which case the clock is at the frame after."""
        frame = self.recorder.next_frame(self.now)
        while frame < until:
            self._step(playback, frame)
            frame = self.recorder.next_frame(frame + 1)
            if not skip:
                self._write(stepped=True)
                self._reach(min(frame, until))
            if stop is not None and stop():
                self._set(min(frame, until))
                return True
        return False

    def _set(self, time: int) -> None:
        self.now = time
        self.recorder.set_clock(time)

    def _step(self, playback: Playback, time: int) -> None:
        dt, self._updated = (time - self._updated) / TICKS, time
        self._set(time)
        playback.advance(time, dt)
        self._scene.update_mobjects(dt)
        self._scene.update_self(dt)

    def _write(self, stepped: bool) -> None:
        for catch_up in before_moment:
            catch_up()
        camera = self._scene.camera
        self.recorder.moment(self._scene._cast_group, stepped, camera.use_z_index, camera._rig(), camera._insets())

    def _reach(self, time: int) -> None:
        self._send(self.recorder.reach(time))

    def _send(self, piece: bytes) -> None:
        if piece:
            self.is_cut = True
            self._sink(piece)
            self.is_cut = False

    def start_play(self) -> Playback:
        """The playback of a play that begins now."""
        self._set(self.now)
        return Playback(self.recorder)

    def close(self) -> None:
        """Write the closing frame, which shows the scene as it ends."""
        self._set(self.now)
        self._write(stepped=False)
        self._send(self.recorder.end(self.now))

    def fail(self, message: str, file: str | None, line: int | None, source_line: str | None) -> None:
        """End the take where it got to, saying why."""
        if not self.is_cut:
            self._send(self.recorder.end(self.now, message, file, line, source_line))
