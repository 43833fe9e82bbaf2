"""Animations in which a mobject's points travel to another's."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Unpack

from manimgx._engine import stage
from manimgx.constants import OUT, PI
from manimgx.maths import smooth, squish_rate_func
from manimgx.mobject import Group, Mobject
from manimgx.paths import motion_of, path_along_arc, path_along_circles, straight_path

from .animation import Animation, Trio

if TYPE_CHECKING:
    from manimgx.mobject.animating import Call
    from manimgx.scene import Scene
    from manimgx.typing import (
        AnimationOptions,
        PathFunction,
        PointLike,
        PointsLike,
        RateFunction,
        TransformOptions,
    )

    from .playback import Playback


class Transform(Animation):
    """Makes a mobject look like a target, which itself stays out of the scene.

    Points travel straight, along arcs of `path_arc` radians, around `path_arc_centers`, or as `path_func` says.
    """

    def __init__(
        self,
        mobject: Mobject | None,
        target_mobject: Mobject | None = None,
        path_func: PathFunction | None = None,
        path_arc: float = 0,
        path_arc_axis: PointLike = OUT,
        path_arc_centers: PointsLike | PointLike | None = None,
        replace_mobject_with_target_in_scene: bool = False,
        **kwargs: Unpack[AnimationOptions],
    ) -> None:
        if target_mobject is not None and not isinstance(target_mobject, Mobject):
            raise TypeError(f"the target of a transform is a Mobject, not {type(target_mobject).__name__}")
        self.target_mobject: Any = Mobject() if target_mobject is None else target_mobject
        self.path_arc, self.path_arc_axis, self.path_arc_centers = path_arc, path_arc_axis, path_arc_centers
        self._path_func: PathFunction | None = path_func
        self.replace_mobject_with_target_in_scene = replace_mobject_with_target_in_scene
        super().__init__(mobject, **kwargs)

    @property
    def path_arc(self) -> float:
        """The angle of the arcs that points travel along. Setting it replaces a `path_func`."""
        return self._path_arc

    @path_arc.setter
    def path_arc(self, path_arc: float) -> None:
        self._path_arc, self._path_func = path_arc, None

    @property
    def path_func(self) -> PathFunction:
        """The way that points travel."""
        if self._path_func is not None:
            return self._path_func
        if self.path_arc_centers is not None:
            return path_along_circles(self.path_arc, self.path_arc_centers, self.path_arc_axis)
        return path_along_arc(self.path_arc, self.path_arc_axis) if self.path_arc else straight_path()

    @path_func.setter
    def path_func(self, path_func: PathFunction | None) -> None:
        self._path_func = path_func

    def create_target(self) -> Any:
        """The mobject to end up looking like, asked for when the animation begins."""
        return self.target_mobject

    def begin(self) -> None:
        self.target_mobject = self.create_target()
        self.target_copy = self.target_mobject.copy()
        self.mobject.align_data(self.target_copy)
        super().begin()

    def clean_up_from_scene(self, scene: Scene) -> None:
        super().clean_up_from_scene(scene)
        if self.replace_mobject_with_target_in_scene:
            scene._replace_or_add(self.mobject, self.target_mobject)

    def get_all_mobjects(self) -> Sequence[Any]:
        return self.mobject, self.starting_mobject, self.target_mobject, self.target_copy

    def get_all_families_zipped(self) -> Iterable[tuple[Any, ...]]:
        return zip(*map(stage.family_with_points, (self.mobject, self.starting_mobject, self.target_copy)))

    def interpolate_submobject(
        self, submobject: Any, starting_submobject: Any, target_copy: Any, alpha: float
    ) -> object:
        return submobject.interpolate(starting_submobject, target_copy, alpha, self.path_func)

    def _tween_motion(self) -> stage.Motion | None:
        return motion_of(self.path_func)

    def _tween_trios(self) -> list[Trio]:
        return list(self.get_all_families_zipped())


class ReplacementTransform(Transform):
    """A transform after which the target stands in the scene in the mobject's place."""

    def __init__(self, mobject: Mobject, target_mobject: Mobject, **kwargs: Unpack[TransformOptions]) -> None:
        kwargs["replace_mobject_with_target_in_scene"] = True
        super().__init__(mobject, target_mobject, **kwargs)


class TransformFromCopy(Transform):
    """The target grows out of a mobject, which stays."""

    def __init__(self, mobject: Mobject, target_mobject: Mobject, **kwargs: Unpack[TransformOptions]) -> None:
        super().__init__(target_mobject, mobject, **kwargs)

    def interpolate(self, alpha: float) -> None:
        super().interpolate(1 - alpha)

    def _hand_to_stage(self, playback: Playback, timing: stage.Timing) -> bool:
        return super()._hand_to_stage(playback, timing.eased(stage.Easing.BACKWARDS))


class ClockwiseTransform(Transform):
    """A transform along clockwise half circles."""

    def __init__(self, mobject: Mobject, target_mobject: Mobject, path_arc: float = -PI, **kwargs: Any) -> None:
        super().__init__(mobject, target_mobject, path_arc=path_arc, **kwargs)


class CounterclockwiseTransform(Transform):
    """A transform along anticlockwise half circles."""

    def __init__(self, mobject: Mobject, target_mobject: Mobject, path_arc: float = PI, **kwargs: Any) -> None:
        super().__init__(mobject, target_mobject, path_arc=path_arc, **kwargs)


class MoveToTarget(Transform):
    """Transforms a mobject into the `target` that `generate_target` gave it."""

    def __init__(self, mobject: Mobject, **kwargs: Unpack[TransformOptions]) -> None:
        self.check_validity_of_input(mobject)
        super().__init__(mobject, mobject.target, **kwargs)

    def check_validity_of_input(self, mobject: Mobject) -> None:
        """Raise unless the mobject has a target."""
        if getattr(mobject, "target", None) is None:
            raise ValueError("the mobject has no target: call generate_target() and change mobject.target first")


_PAINT = "manimgx.mobject.styling"
_ONLY_POINTS_AND_PAINT = {_PAINT, *(f"manimgx.mobject.{name}" for name in ("placing", "vmobject", "trackers"))}


class MethodAnimation(Transform):
    """What `.animate` makes."""

    def __init__(self, mobject: Mobject, target: Mobject, methods: list[Call]) -> None:
        self.methods = methods
        self._held_trios: list[Trio] | None = None
        super().__init__(mobject, target)

    def get_all_families_zipped(self) -> Iterable[tuple[Any, ...]]:
        return self._held_trios or super().get_all_families_zipped()

    def finish(self) -> None:
        # Methods may also set attributes or change members, which only calling them on the mobject itself carries over.
        calls = [
            (method.__func__, args, kwargs) for method, args, kwargs in self.methods if hasattr(method, "__func__")
        ]
        if any(function.__module__ not in _ONLY_POINTS_AND_PAINT for function, *_ in calls):
            self._held_trios = self._tween_trios()
            for member, start, _ in self._held_trios:
                member.interpolate(start, start, 0)
            for function, args, kwargs in calls:
                function(self.mobject, *args, **kwargs)
        else:
            # A blend passes by members without points, yet a group's colour is read, and a number's paints new digits.
            for function, args, kwargs in calls:
                if function.__module__ == _PAINT:
                    function(self.mobject, *args, **kwargs)
        super().finish()
        self._held_trios = None

    def __repr__(self) -> str:
        return self.name or ".".join([str(self.mobject), "animate", *(method.__name__ for method, *_ in self.methods)])


class CyclicReplace(Transform):
    """Moves each mobject to the place of the next, and the last to the first's."""

    def __init__(self, *mobjects: Mobject, path_arc: float = PI / 2, **kwargs: Any) -> None:
        self.group = Group(*mobjects)
        super().__init__(self.group, path_arc=path_arc, **kwargs)

    def create_target(self) -> Any:
        target, places = self.group.copy(), self.group.submobjects
        for member, place in zip(target.submobjects, places[1:] + places[:1]):
            member.move_to(place)
        return target


class Swap(CyclicReplace):
    """Has two mobjects change places."""


class TransformAnimations(Transform):
    """Blends from one running animation into another."""

    def __init__(
        self,
        start_anim: Animation,
        end_anim: Animation,
        rate_func: RateFunction = squish_rate_func(smooth),
        **kwargs: Any,
    ) -> None:
        self.start_anim, self.end_anim = start_anim, end_anim
        kwargs.setdefault("run_time", max(start_anim.run_time, end_anim.run_time))
        super().__init__(start_anim.mobject, end_anim.mobject, rate_func=rate_func, **kwargs)

    def begin(self) -> None:
        self.mobject.align_data(self.end_anim.mobject)
        self.start_anim.mobject = self.starting_mobject = self.mobject.copy()
        self.target_copy = self.end_anim.mobject
        self.start_anim.begin()
        self.end_anim.begin()
        self.interpolate(0)

    def interpolate(self, alpha: float) -> None:
        self.start_anim.interpolate(alpha)
        self.end_anim.interpolate(alpha)
        super().interpolate(alpha)
