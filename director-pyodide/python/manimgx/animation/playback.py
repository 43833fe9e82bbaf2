"""The animations of one play, as they run: on the stage where they can, and frame by frame where they must."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from contextlib import suppress
from functools import cache
from heapq import heappop, heappush
from itertools import count
from typing import TYPE_CHECKING, Any

from manimgx._engine import stage
from manimgx.maths import linear, rate_functions, smooth

if TYPE_CHECKING:
    from manimgx.typing import RateFunction

    from .animation import Animation, Trio
    from .composition import Succession

_MOST_TABLES = 64
"""A table costs about a thousand calls. Past this many in a play, calling once a frame is cheaper."""

_built_in_table = cache(stage.Easing.table)


class Playback:
    """Times are in ticks. Each running step of a `Succession` has a playback of its own, inside the play's."""

    def __init__(self, recorder: stage.Recorder, outer: Playback | None = None) -> None:
        self._recorder = recorder
        self._tweened: list[list[Trio]] = []
        self._stepped: list[_Stepped] = []
        self._inner: dict[int, Playback] = {}
        self._cues: list[tuple[int, int, _Turns]] = outer._cues if outer else []
        self._order: count[int] = outer._order if outer else count()
        self._easings: dict[Any, stage.Easing | None] = outer._easings if outer else {}

    def start(self, animations: Sequence[Animation], timings: Sequence[stage.Timing], *, grouped: bool) -> None:
        """Run begun animations. Those of a group are left alone outside their own time."""
        # Where two animations change one mobject, the later must overwrite the earlier on each frame.
        casts = [animation._changed_mobjects() for animation in animations] if len(animations) > 1 else [[]]
        for animation, timing, overlaps in zip(animations, timings, stage.overlapping(casts)):
            if overlaps or not animation._hand_to_stage(self, timing):
                self._stepped.append(_Stepped(animation, timing, grouped, overlaps))

    def may_rest(self) -> bool:
        """Whether animations are called on each frame, but only in case others change what they follow."""
        return bool(self._stepped) and not self._cues and all(each.followed is not None for each in self._stepped)

    def rest(self, animations: Sequence[Animation]) -> None:
        """Hand those to the stage too, given that no updater runs, unless the play's animations make such a change."""
        changed = [mobject for animation in animations for mobject in animation._changed_mobjects()]
        followed = [mobject for stepped in self._stepped for mobject in stepped.followed or ()]
        if not any(stage.overlapping([changed, followed])):
            self._stepped = [
                each for each in self._stepped if not each.animation._hand_over_unwatched(self, each.timing)
            ]

    def easing(self, rate_func: RateFunction) -> stage.Easing | None:
        """A rate function as the take stores it. None if it has to be asked on each frame."""
        if rate_func is smooth or rate_func is linear:
            return stage.Easing.SMOOTH if rate_func is smooth else stage.Easing.LINEAR
        if not isinstance(rate_func, Hashable):
            return None
        if getattr(rate_functions, getattr(rate_func, "__name__", ""), None) is rate_func:
            return _built_in_table(rate_func)
        if rate_func not in self._easings and len(self._easings) < _MOST_TABLES:
            self._easings[rate_func] = None if _reads_the_scene(rate_func) else stage.Easing.table(rate_func)
        return self._easings.get(rate_func)

    def tween(
        self, trios: list[Trio], motion: stage.Motion, timing: stage.Timing, lag: float, easings: list[stage.Easing]
    ) -> None:
        """Have the stage move members."""
        stage.play(self._recorder, trios, motion, timing, lag, easings)
        self._tweened.append(trios)

    def take_turns(self, succession: Succession, timing: stage.Timing) -> None:
        """Run a succession's steps, each begun when the one before it ends."""
        _Turns(self, succession, timing).start_step()

    def next_cue(self, end: int) -> int:
        """When the next step of a succession ends, or `end` if that is sooner."""
        return min(self._cues[0][0], end) if self._cues else end

    def pass_cues(self, time: int) -> None:
        """End the steps that are due, and begin those that follow them."""
        while self._cues and self._cues[0][0] <= time:
            heappop(self._cues)[2].end_step()

    def needs_frames(self) -> bool:
        """Whether any animation has to be called on each frame."""
        return bool(self._stepped) or any(inner.needs_frames() for inner in self._inner.values())

    def advance(self, time: int, dt: float) -> None:
        """Call the animations that need it."""
        for stepped in self._stepped:
            stepped.advance(time, dt)
        for inner in self._inner.values():
            inner.advance(time, dt)

    def close(self) -> None:
        """Leave every mobject as it is now."""
        for trios in self._tweened:
            stage.stop(trios)
        for inner in self._inner.values():
            inner.close()
        self._inner.clear()


class _Stepped:
    def __init__(self, animation: Animation, timing: stage.Timing, grouped: bool, overlaps: bool) -> None:
        self.animation, self.timing, self._grouped = animation, timing, grouped
        self.followed = None if overlaps else animation._followed_mobjects()
        self._alpha = 0.0

    def advance(self, time: int, dt: float) -> None:
        alpha = self.timing.progress(time)
        if not (self._grouped and alpha == self._alpha and alpha in (0, 1)):
            self.animation.update_mobjects(dt)
            self.animation.interpolate(alpha)
        self._alpha = alpha


class _Turns:
    def __init__(self, playback: Playback, succession: Succession, timing: stage.Timing) -> None:
        self._playback, self._succession, self._timing = playback, succession, timing
        self._place = next(playback._order)

    def start_step(self) -> None:
        if (step := self._succession.active_animation) is None:
            return
        outer, timing = (
            self._playback,
            self._timing.window(*self._succession._window_of_step(self._succession.active_index)),
        )
        span = timing.span()
        assert span is not None, "only a succession that runs evenly takes turns"
        outer._inner[self._place] = inner = Playback(outer._recorder, outer)
        inner.start([step], [timing], grouped=True)
        heappush(outer._cues, (span[1], next(outer._order), self))

    def end_step(self) -> None:
        if (inner := self._playback._inner.pop(self._place, None)) is not None:
            inner.close()
            self._succession.next_animation()
            self.start_step()


def _reads_the_scene(function: Any) -> bool:
    """Whether a rate function can see a mobject, whose changes during the play would change its answers."""
    seen = [getattr(function, "__self__", None), *(getattr(function, "__defaults__", None) or ())]
    if code := getattr(function, "__code__", None):
        seen += [function.__globals__.get(name) for name in code.co_names]
        for cell in function.__closure__ or ():
            with suppress(ValueError):  # The variable is not bound yet.
                seen.append(cell.cell_contents)
    return any(isinstance(value, stage.Node) or hasattr(type(value), "construct") for value in seen)
