from __future__ import annotations

import gc
import math
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from enum import StrEnum
from itertools import dropwhile
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from manimgx import assets, author, parameters
from manimgx._engine import stage
from manimgx.alias import manim_alias
from manimgx.animation.animation import Animation, Wait, prepare_all
from manimgx.configuration import config
from manimgx.constants import DEFAULT_WAIT_TIME
from manimgx.failure import EndSceneEarlyException, describe

from .camera import Camera, MovingCamera
from .cast import Cast
from .timeline import TICKS, Timeline, ticks

if TYPE_CHECKING:
    from manimgx.animation.playback import Playback
    from manimgx.mobject import Mobject


class DefaultSectionType(StrEnum):
    """The usual kind of section."""

    NORMAL = "default.normal"


class Section:
    """A named stretch of a film, which players show as a chapter."""

    def __init__(self, type_: str, video: str | None, name: str, skip_animations: bool) -> None:
        self.type_, self.video, self.name, self.skip_animations = type_, video, name, skip_animations


class _Renderer:
    """What scenes written for Manim CE read from `self.renderer`."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.skip_animations = False
        self.num_plays = 0

    @property
    def time(self) -> float:
        return self._scene.time

    @property
    def camera(self) -> Any:
        return self._scene.camera


@contextmanager
def _collector_paused() -> Iterator[None]:
    """The copies that animations begin with all stay in use, so searching them for garbage finds none."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


class _OfLastPlay:
    """A fact about the latest play. A scene that has another use for the name can assign to it."""

    def __init__(self, find: Callable[[Any], object]) -> None:
        self._find, self.__doc__ = find, find.__doc__

    def __get__(self, scene: Scene | None, owner: type) -> Any:
        return self if scene is None else self._find(scene)


class Scene(Cast):
    """A film. Subclass it, and say in `construct` what happens."""

    def __init__(
        self,
        renderer: None = None,
        camera_class: Callable[[], Camera] = Camera,
        always_update_mobjects: bool = False,
        random_seed: int | None = None,
        skip_animations: bool = False,
    ) -> None:
        if renderer is not None:
            raise NotImplementedError("a scene takes no renderer: it is recorded once, and drawn from the recording")
        super().__init__()
        self.camera_class = camera_class
        self.always_update_mobjects = always_update_mobjects
        self.random_seed = config.seed if random_seed is None else random_seed
        self.skip_animations = skip_animations
        self.renderer = _Renderer(self)
        self.renderer.skip_animations = skip_animations
        self.animations: list[Animation] | None = None
        self._scene_camera = camera_class()
        self._take_timeline = Timeline(self)
        if self.random_seed is not None:
            import random

            random.seed(self.random_seed)
            np.random.seed(self.random_seed)

    @property
    def camera(self) -> Any:
        """The scene's camera."""
        return self._scene_camera

    @property
    def time(self) -> float:
        """The seconds since the scene began."""
        return (self._take_timeline.now + self._take_timeline.skipped) / TICKS

    @_OfLastPlay
    def duration(self) -> float:
        """How many seconds the latest play or wait lasts."""
        return self.get_run_time(self.animations) if self.animations else 0.0

    @_OfLastPlay
    def moving_mobjects(self) -> list[Mobject]:
        """What the latest play may change: see `get_moving_mobjects`."""
        return self.get_moving_mobjects(*self.animations) if self.animations else []

    @_OfLastPlay
    def static_mobjects(self) -> list[Mobject]:
        """The members with points that lie behind all that the latest play may change."""
        moving = set(self.get_moving_mobjects(*self.animations or ()))
        return [member for member in self.get_mobject_family_members() if member.has_points() and member not in moving]

    def get_moving_mobjects(self, *animations: Animation) -> list[Mobject]:
        """The first member that is animated, updated or in the foreground, and all that are drawn after it."""
        moved = {
            *self.foreground_mobjects,
            *(each for animation in animations for each in animation._changed_mobjects()),
        }
        members = self.get_mobject_family_members()
        return list(dropwhile(lambda member: member not in moved and not member.updaters, members))

    def setup(self) -> None:
        """Runs before `construct`. A base class of several scenes overrides this."""

    def construct(self) -> None:
        """Says what happens. Every scene overrides this."""

    def tear_down(self) -> None:
        """Runs after `construct`."""

    def record(self, sink: Callable[[bytes], object], other_scenes: Sequence[str] = ()) -> None:
        """Run the scene, and hand its take to `sink` piece by piece. If the scene raises, the take says so."""
        self._take_timeline = timeline = Timeline(self, sink)
        timeline.recorder.note_scene(type(self).__name__, other_scenes)
        if controls := parameters.controls(self):
            import json

            timeline.recorder.note("parameters", json.dumps(controls))
        try:
            with manim_alias():
                self.setup()
                with suppress(EndSceneEarlyException):
                    self.construct()
                self.tear_down()
            timeline.close()
        except (Exception, SystemExit) as error:
            failure = describe(error)
            timeline.fail(failure.cause, failure.file, failure.line, failure.source_line)
            raise

    def render(self, output: Any = None, *, take: Any = None, frames: Any = None, **options: Any) -> Any:
        """Run the scene and write it to a file, to a `take`, or to a function for `frames`. Returns a report."""
        from manimgx.export import render

        if isinstance(output, bool):
            output, options["preview"] = None, output
        return render(self, output, take=take, frames=frames, **options)

    def play(
        self,
        *args: Any,
        subcaption: str | None = None,
        subcaption_duration: float | None = None,
        subcaption_offset: float = 0,
        **kwargs: Any,
    ) -> None:
        """Play animations together. Keywords such as `run_time` and `rate_func` apply to each of them."""
        if not (animations := prepare_all(args)):
            # Manim CE leaves an empty mobject behind after a wait, so fading out all of an empty scene works there.
            author.warn("play() was given no animation, so it only waits.")
            animations = [Wait(name="wait")]
        for animation in animations:
            animation._take_options(kwargs)
        self.animations = animations
        timeline, skip = self._take_timeline, self.renderer.skip_animations
        start, run_time = timeline.now, self.get_run_time(animations)
        end = start + ticks(run_time)
        if subcaption is not None:
            self.add_subcaption(subcaption, subcaption_duration or run_time, subcaption_offset)

        playback = timeline.start_play()
        with _collector_paused():
            self._begin_together(animations)
            timings = [stage.Timing(start, ticks(each.run_time)) for each in animations]
            playback.start(animations, timings, grouped=False)
        if playback.may_rest() and not self._has_watchers(timed=False):
            playback.rest(animations)
        wait = animations[0] if len(animations) == 1 and isinstance(animations[0], Wait) else None
        if wait is not None and not wait.is_static_wait and not self._is_watched(playback, wait):
            self.update_mobjects(0)
        stop = wait.stop_condition if wait else None
        timeline.run(playback, end, lambda: self._is_watched(playback, wait), stop, skip)
        playback.close()
        for animation in animations:
            animation.finish()
            animation.clean_up_from_scene(self)

        self.renderer.num_plays += 1
        if not skip:
            frame = author.current_frame()
            label = ", ".join(map(repr, animations[:3])) + (", …" if len(animations) > 3 else "")
            timeline.recorder.note_play(start, timeline.now, label[:120], frame.f_lineno if frame else None)

    def _begin_together(self, animations: Sequence[Animation]) -> None:
        self._add_absent([animation.mobject for animation in animations if animation._needs_mobject_shown()])
        for animation in animations:
            animation._setup_scene(self)
            animation.begin()

    def _is_watched(self, playback: Playback, wait: Wait | None) -> bool:
        """Whether any Python has to run on each frame. In a wait, only updaters that take `dt` change anything."""
        if wait is not None and wait.is_static_wait is not None:
            return not wait.is_static_wait
        has_condition = wait is not None and wait.stop_condition is not None
        return has_condition or playback.needs_frames() or self._has_watchers(timed=wait is not None)

    def _has_watchers(self, *, timed: bool) -> bool:
        """Whether anything but an animation runs on each frame. If `timed`, only mobjects' `dt` updaters count."""
        return (
            self.always_update_mobjects
            or bool(self.updaters)
            or (type(self).update_mobjects, type(self).update_self) != (Cast.update_mobjects, Cast.update_self)
            or stage.has_updaters(self._cast_group, timed)
            or self.camera._needs_frames()
        )

    def get_run_time(self, animations: Sequence[Animation]) -> float:
        """How long the longest of these animations takes."""
        return max(animation.run_time for animation in animations)

    def wait(
        self,
        duration: float = DEFAULT_WAIT_TIME,
        stop_condition: Callable[[], object] | None = None,
        frozen_frame: bool | None = None,
    ) -> None:
        """Let time pass, or less of it if `stop_condition` comes true. `frozen_frame` stops updaters meanwhile."""
        self.play(Wait(duration, stop_condition, frozen_frame, name="wait"))

    def pause(self, duration: float = DEFAULT_WAIT_TIME) -> None:
        """Hold the picture, updaters or not."""
        self.wait(duration, frozen_frame=True)

    def wait_until(self, stop_condition: Callable[[], object], max_time: float = 60) -> None:
        """Let time pass until a condition holds."""
        self.wait(max_time, stop_condition)

    def next_section(
        self, name: str = "unnamed", section_type: str = DefaultSectionType.NORMAL, skip_animations: bool = False
    ) -> None:
        """Begin a chapter. With `skip_animations` it still happens, but is left out of the film."""
        self.renderer.skip_animations = skip_animations or self.skip_animations
        if not self.renderer.skip_animations:
            self._take_timeline.recorder.note_section(self._take_timeline.now, str(name))

    def add_subcaption(self, content: str, duration: float = 1, offset: float = 0) -> None:
        """Show a caption for `duration` seconds, starting `offset` from now."""
        if not self.renderer.skip_animations:
            start = self._take_timeline.now + ticks(offset)
            self._take_timeline.recorder.note_caption(max(start, 0), max(start + ticks(duration), 0), str(content))

    def add_sound(self, sound_file: str | os.PathLike[str], time_offset: float = 0, gain: float | None = None) -> None:
        """Play a sound file, starting `time_offset` from now and `gain` decibels louder."""
        from manimgx._engine import sound

        path = assets.locate(sound_file, (".wav", ".mp3", ".flac", ".ogg", ".opus", ".m4a"))
        try:
            sound.check(file := path.read_bytes())
        except ValueError as error:
            raise ValueError(f"{path.name} cannot be played: {error}") from None
        if (start := self._take_timeline.now + ticks(time_offset)) < 0:
            raise ValueError("a sound cannot start before the film does")
        if not self.renderer.skip_animations:
            self._take_timeline.recorder.sound(start, math.pow(10, (gain or 0) / 20), file)

    def get_attrs(self, *keys: str) -> list[Any]:
        """Several attributes at once."""
        return [getattr(self, key) for key in keys]

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """A copy of a mobject that refers to its scene refers to the same scene."""
        return self

    def __str__(self) -> str:
        return type(self).__name__


class MovingCameraScene(Scene):
    """A scene in which `self.camera.frame` can be moved and animated."""

    def __init__(self, camera_class: Callable[[], Camera] = MovingCamera, **kwargs: Any) -> None:
        super().__init__(camera_class=camera_class, **kwargs)
