"""What every animation is.

An animation can run in two ways. Manim's is to call `interpolate` on each frame, and subclasses rely on that. But one
that names its `_tween_motion` is handed to the stage whole, as tweens, unless a subclass has overridden a step of the
per-frame way. Both ways move points by the same native code, so they give the same pictures.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from itertools import accumulate
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

from manimgx._engine import stage
from manimgx.author import suggestion, warn
from manimgx.defaults import Defaultable
from manimgx.maths import clip, linear, smooth
from manimgx.mobject import Group, Mobject
from manimgx.mobject.animating import AnimationBuilder

if TYPE_CHECKING:
    from manimgx.scene import Scene
    from manimgx.typing import RateFunction

    from .playback import Playback

Trio = tuple[Mobject, Mobject, Mobject]
Function = TypeVar("Function", bound=Callable[..., Any])

_PER_FRAME_STEPS = frozenset(
    {"interpolate", "interpolate_mobject", "interpolate_submobject", "get_sub_alpha", "update_mobjects", "_get_bounds"}
)
_TWEEN_STEPS = frozenset({"_tween_motion", "_hand_to_stage", "_hand_over_unwatched"})


class Animation(Defaultable):
    """A change to a mobject over `run_time` seconds.

    `rate_func` maps the share of time gone to progress. With a `lag_ratio`, each member starts when the one before it
    is that far along. An `introducer` adds its mobject to the scene, and a `remover` takes it out at the end.
    """

    _is_as_built: ClassVar[bool] = True
    """No class has overridden a per-frame step since the one that said how to tween."""

    _member_steps: ClassVar[tuple[str, ...]] = ("interpolate", "interpolate_color")
    """The methods of a mobject that the per-frame way would call, and that a tween would pass by."""

    def __new__(cls, mobject: Any = None, *args: Any, use_override: bool = True, **kwargs: Any) -> Self:
        if use_override and isinstance(mobject, Mobject) and (override := mobject.animation_override_for(cls)):
            return override(mobject, *args, **kwargs)  # type: ignore[return-value]
        return super().__new__(cls)

    def __init__(
        self,
        mobject: Mobject | None,
        lag_ratio: float = 0.0,
        run_time: float = 1.0,
        rate_func: RateFunction = smooth,
        reverse_rate_function: bool = False,
        name: str | None = None,
        remover: bool = False,
        suspend_mobject_updating: bool = True,
        introducer: bool = False,
        *,
        _on_finish: Callable[[Scene], object] = lambda scene: None,
        use_override: bool = True,
    ) -> None:
        if mobject is not None and not isinstance(mobject, Mobject):
            raise TypeError(f"{type(self).__name__} animates a Mobject, not {type(mobject).__name__}")
        self.mobject: Any = Mobject() if mobject is None else mobject
        self.starting_mobject: Any = None
        self.lag_ratio = lag_ratio
        self.run_time = run_time
        self.rate_func = rate_func
        self.reverse_rate_function = reverse_rate_function
        self.name = name
        self.remover = remover
        self.introducer = introducer
        self.suspend_mobject_updating = suspend_mobject_updating
        self._on_finish = _on_finish

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        for base in cls.__mro__:
            says_how = not _TWEEN_STEPS.isdisjoint(vars(base))
            if says_how or not _PER_FRAME_STEPS.isdisjoint(vars(base)):
                cls._is_as_built = says_how
                break

    @property
    def run_time(self) -> float:
        """How many seconds it takes."""
        return self._run_time

    @run_time.setter
    def run_time(self, seconds: float) -> None:
        if not 0 <= seconds < math.inf:
            raise ValueError(f"{type(self).__name__} cannot last {seconds} seconds")
        self._run_time = seconds

    @property
    def lag_ratio(self) -> float:
        """How far along each member is when the next starts."""
        return self._lag_ratio

    @lag_ratio.setter
    def lag_ratio(self, ratio: float) -> None:
        if not math.isfinite(ratio):
            raise ValueError(f"{type(self).__name__} cannot have a lag_ratio of {ratio}")
        self._lag_ratio = ratio

    def _take_options(self, options: Mapping[str, Any]) -> None:
        """Take the options given to `play` or to `.animate`."""
        for name, value in options.items():
            if not hasattr(self, name):
                warn(
                    f"{type(self).__name__} has no option {name!r}, so it changes nothing.{suggestion(name, dir(self))}"
                )
            setattr(self, name, value)

    def _setup_scene(self, scene: Scene) -> None:
        if self.is_introducer():
            scene._add_absent([self.mobject])

    def _needs_mobject_shown(self) -> bool:
        """Whether `play` adds the mobject to a scene that lacks it, before anything begins."""
        return not self.is_introducer()

    def begin(self) -> None:
        """Get ready, and put the mobject at its start."""
        self.starting_mobject = self.create_starting_mobject()
        if self.suspend_mobject_updating:
            self.mobject.suspend_updating()
        self.interpolate(0)

    def finish(self) -> None:
        """Put the mobject at its end."""
        self.interpolate(1)
        if self.suspend_mobject_updating:
            self.mobject.resume_updating()

    def clean_up_from_scene(self, scene: Scene) -> None:
        """Leave the scene as it should be afterwards."""
        self._on_finish(scene)
        if self.is_remover():
            scene.remove(self.mobject)

    def create_starting_mobject(self) -> Mobject:
        """A copy of the mobject as it is at the start."""
        start: Mobject = self.mobject.copy()
        return start

    def get_all_mobjects(self) -> Sequence[Any]:
        """The mobjects whose members `interpolate_submobject` is given, in that order."""
        return self.mobject, self.starting_mobject

    def get_all_families_zipped(self) -> Iterable[tuple[Any, ...]]:
        """For each member with points, its counterparts in `get_all_mobjects`."""
        return zip(*map(stage.family_with_points, self.get_all_mobjects()))

    def get_all_mobjects_to_update(self) -> list[Mobject]:
        """The animation's own copies, whose updaters the scene does not run."""
        return [mobject for mobject in self.get_all_mobjects() if mobject is not self.mobject and mobject is not None]

    def update_mobjects(self, dt: float) -> None:
        """Run the updaters of the animation's own copies."""
        for mobject in self.get_all_mobjects_to_update():
            mobject.update(dt)

    def interpolate(self, alpha: float) -> None:
        """Put the mobject as it is when a share of the time has gone."""
        self.interpolate_mobject(alpha)

    def interpolate_mobject(self, alpha: float) -> None:
        """Put each member as it is when a share of the time has gone. `rate_func` is applied here."""
        if (self.lag_ratio == 0 or alpha in (0, 1)) and (tweens := self._as_tweens()):
            stage.strike_all(*tweens, self.get_sub_alpha(alpha, 0, 1))
            return
        families = list(self.get_all_families_zipped())
        sizes = [stage.places(members[0]) for members in families]
        count = sum(sizes)
        for members, first, size in zip(families, accumulate(sizes, initial=0), sizes):
            own = self.get_sub_alpha(alpha, first, count) if size == 1 else self._faces_alpha(alpha, first, size, count)
            self.interpolate_submobject(*members, own)

    def _faces_alpha(self, alpha: float, first: int, size: int, count: int) -> float:
        """`get_sub_alpha` for a surface, whose faces take `size` places in the lag."""
        spread = (size - 1) * self.lag_ratio
        own = clip((alpha * ((count - 1) * self.lag_ratio + 1) - first * self.lag_ratio) / (abs(spread) + 1), 0, 1)
        if spread > 1 and self.rate_func is smooth:
            return 1 - own if self.reverse_rate_function else own
        return self.get_sub_alpha(own, 0, 1)

    def interpolate_submobject(self, *members_and_alpha: Any, **kwargs: Any) -> object:
        """Put one member, given with its counterparts, at its progress `alpha`. A subclass overrides this."""
        return None

    def get_sub_alpha(self, alpha: float, index: int, num_submobjects: int) -> float:
        """One member's progress when a share of the time has gone."""
        own = alpha * ((num_submobjects - 1) * self.lag_ratio + 1) - index * self.lag_ratio
        own = 0.0 if own <= 0 else 1.0 if own >= 1 or alpha >= 1 else own
        return self.rate_func(1 - own if self.reverse_rate_function else own)

    def _tween_motion(self) -> stage.Motion | None:
        """The way that members go, if the engine knows it."""
        return None

    def _tween_trios(self) -> list[Trio]:
        """Each member, and the two that its motion goes between."""
        return [(member, start, start) for member, start in self.get_all_families_zipped()]

    def _is_unaltered(self) -> bool:
        return self._is_as_built and _PER_FRAME_STEPS.isdisjoint(vars(self))

    def _as_tweens(self) -> tuple[list[Trio], stage.Motion] | None:
        """What the engine needs in order to do all that `interpolate` would, if it can."""
        if not self._is_unaltered() or self.lag_ratio < 0 or (motion := self._tween_motion()) is None:
            return None
        trios = self._tween_trios()
        for kind in {type(trio[0]) for trio in trios}:
            for step in self._member_steps:
                is_own = getattr(kind, step) is not getattr(Mobject, step)
                if is_own and not all(
                    member._blends_natively(*ends) for member, *ends in trios if type(member) is kind
                ):
                    return None
        return trios, motion

    def _hand_to_stage(self, playback: Playback, timing: stage.Timing) -> bool:
        """Hand the begun animation to the stage. False if it needs Python on each frame."""
        if (tweens := self._as_tweens()) is None or not all(map(stage.settle, self.get_all_mobjects_to_update())):
            return False
        if (easings := self._tween_easings(playback)) is None:
            return False
        playback.tween(*tweens, timing, self.lag_ratio, easings)
        return True

    def _tween_easings(self, playback: Playback) -> list[stage.Easing] | None:
        """The steps from time to progress. None if `rate_func` has to be asked on each frame."""
        if (easing := playback.easing(self.rate_func)) is None:
            return None
        return [stage.Easing.BACKWARDS, easing] if self.reverse_rate_function else [easing]

    def _followed_mobjects(self) -> list[Mobject] | None:
        """If it needs Python on each frame only to keep up with changes that others make: whose changes."""
        return None

    def _hand_over_unwatched(self, playback: Playback, timing: stage.Timing) -> bool:
        """`_hand_to_stage`, once it is known that nothing will change the followed mobjects or its own."""
        return False

    def _changed_mobjects(self) -> list[Mobject]:
        return [self.mobject]

    def copy(self) -> Self:
        """An independent copy, with a copy of the mobject."""
        return deepcopy(self)

    def set_run_time(self, run_time: float) -> Self:
        """Set how many seconds it takes."""
        self.run_time = run_time
        return self

    def get_run_time(self) -> float:
        """How many seconds it takes."""
        return self.run_time

    def set_rate_func(self, rate_func: RateFunction) -> Self:
        """Set the easing."""
        self.rate_func = rate_func
        return self

    def get_rate_func(self) -> RateFunction:
        """The easing."""
        return self.rate_func

    def set_name(self, name: str) -> Self:
        """Name the animation."""
        self.name = name
        return self

    def is_remover(self) -> bool:
        """Whether the mobject leaves the scene at the end."""
        return self.remover

    def is_introducer(self) -> bool:
        """Whether the mobject enters the scene at the start."""
        return self.introducer

    def __repr__(self) -> str:
        return self.name or f"{type(self).__name__}({self.mobject})"


class Still(Animation):
    """Takes time and moves nothing."""

    def begin(self) -> None:
        pass

    def finish(self) -> None:
        pass

    def interpolate(self, alpha: float) -> None:
        pass

    def _hand_to_stage(self, playback: Playback, timing: stage.Timing) -> bool:
        return self._is_unaltered()


class Wait(Still):
    """Lets time pass, or less of it if `stop_condition` comes true. `frozen_frame` stops updaters meanwhile."""

    def __init__(
        self,
        run_time: float = 1,
        stop_condition: Callable[[], object] | None = None,
        frozen_frame: bool | None = None,
        rate_func: RateFunction = linear,
        **kwargs: Any,
    ) -> None:
        if stop_condition is not None and frozen_frame:
            raise ValueError("a frozen frame cannot wait for a stop_condition, since nothing changes")
        super().__init__(None, run_time=run_time, rate_func=rate_func, **kwargs)
        self.duration = run_time
        self.stop_condition = stop_condition
        self.is_static_wait = frozen_frame

    def _needs_mobject_shown(self) -> bool:
        return False


class Add(Still):
    """Adds mobjects at once, which is of use as a step of a `Succession`."""

    def __init__(self, *mobjects: Mobject, run_time: float = 0.0, **kwargs: Any) -> None:
        super().__init__(as_one(mobjects), run_time=run_time, introducer=True, **kwargs)


def as_one(mobjects: Sequence[Mobject]) -> Mobject:
    """The only mobject, or a group of them all."""
    return mobjects[0] if len(mobjects) == 1 else Group(*mobjects)


def prepare_animation(anim: object) -> Animation:
    """The animation that something given to `play` stands for."""
    if isinstance(anim, AnimationBuilder):
        return anim.build()
    if isinstance(anim, Animation):
        return anim
    if isinstance(anim, Mobject):
        hint = "Use add() to show it at once, or an animation such as FadeIn(...) or .animate"
    elif isinstance(anim, type):
        hint = "Call it with a mobject"
    else:
        hint = "To animate a method, write mobject.animate.method(...)"
    raise TypeError(f"{anim!r} is no animation. {hint}")


def prepare_all(items: Iterable[Any]) -> list[Animation]:
    """The animations among `items`, and in the lists and generators among them."""
    batches = (
        item if isinstance(item, Iterable) and not isinstance(item, (Mobject, str)) else [item] for item in items
    )
    return [prepare_animation(each) for batch in batches for each in batch]


def override_animation(animation_class: type[Animation]) -> Callable[[Function], Function]:
    """Decorate the method of a mobject class that makes the animation to use in place of `animation_class`."""

    def decorate(method: Function) -> Function:
        method._override_animation = animation_class  # type: ignore[attr-defined]
        return method

    return decorate
