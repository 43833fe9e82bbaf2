"""Animations that call a function on each frame, and quick ways to make updaters."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from manimgx.constants import DEGREES, RIGHT
from manimgx.maths import normalize
from manimgx.mobject import Mobject

from .animation import Animation

if TYPE_CHECKING:
    from manimgx.typing import PointLike

AnyMobject = TypeVar("AnyMobject", bound=Mobject)


class UpdateFromFunc(Animation):
    """Calls `update_function(mobject)` on each frame."""

    def __init__(
        self,
        mobject: Mobject,
        update_function: Callable[..., object],
        suspend_mobject_updating: bool = False,
        **kwargs: Any,
    ) -> None:
        self.update_function = update_function
        super().__init__(mobject, suspend_mobject_updating=suspend_mobject_updating, **kwargs)

    def interpolate_mobject(self, alpha: float) -> None:
        self.update_function(self.mobject)


class UpdateFromAlphaFunc(UpdateFromFunc):
    """Calls `update_function(mobject, progress)` on each frame."""

    def interpolate_mobject(self, alpha: float) -> None:
        self.update_function(self.mobject, self.get_sub_alpha(alpha, 0, 1))


class MaintainPositionRelativeTo(Animation):
    """Keeps a mobject at its present offset from another."""

    def __init__(self, mobject: Mobject, tracked_mobject: Mobject, **kwargs: Any) -> None:
        self.tracked_mobject = tracked_mobject
        self.diff = mobject.get_center() - tracked_mobject.get_center()
        super().__init__(mobject, **kwargs)

    def interpolate_mobject(self, alpha: float) -> None:
        self.mobject.move_to(self.tracked_mobject.get_center() + self.diff)


def assert_is_mobject_method(method: object) -> None:
    """Raise unless this is a method of a mobject."""
    if not isinstance(getattr(method, "__self__", None), Mobject):
        raise TypeError(f"{method!r} is no method of a mobject: give it without calling it")


def always(method: Any, *args: Any, **kwargs: Any) -> Mobject:
    """Call a mobject's method on each frame."""
    assert_is_mobject_method(method)
    mobject: Mobject = method.__self__
    return mobject.add_updater(lambda updated: method.__func__(updated, *args, **kwargs))


def f_always(method: Any, *arg_generators: Callable[[], Any], **kwargs: Any) -> Mobject:
    """Call a mobject's method on each frame, with what the given functions then return."""
    assert_is_mobject_method(method)
    mobject: Mobject = method.__self__
    return mobject.add_updater(lambda updated: method.__func__(updated, *(make() for make in arg_generators), **kwargs))


def always_redraw(func: Callable[[], AnyMobject]) -> AnyMobject:
    """A mobject that looks, on each frame, like what `func` then returns."""
    mobject = func()
    if not isinstance(mobject, Mobject):
        raise TypeError(f"the function given to always_redraw must return a Mobject, not {type(mobject).__name__}")
    return mobject.add_updater(lambda _: mobject.become(func()))


def always_shift(mobject: AnyMobject, direction: PointLike = RIGHT, rate: float = 0.1) -> AnyMobject:
    """Keep a mobject moving, at `rate` units a second."""
    return mobject.add_updater(lambda moved, dt: moved.shift(dt * rate * normalize(direction)))


def always_rotate(mobject: AnyMobject, rate: float = 20 * DEGREES, **kwargs: Any) -> AnyMobject:
    """Keep a mobject turning, at `rate` radians a second."""
    return mobject.add_updater(lambda turned, dt: turned.rotate(dt * rate, **kwargs))


def turn_animation_into_updater(animation: Animation, cycle: bool = False, delay: float = 0, **kwargs: Any) -> Mobject:
    """Run an animation in the background, once or over and over. Keywords are options of the animation."""
    animation._take_options({"suspend_mobject_updating": False, **kwargs})
    animation.begin()
    elapsed = -delay

    def update(mobject: Mobject, dt: float) -> None:
        nonlocal elapsed
        elapsed += dt
        if elapsed >= animation.run_time and not (cycle and animation.run_time):
            mobject.remove_updater(update)
            animation.finish()
        elif elapsed >= 0:
            animation.update_mobjects(dt)
            animation.interpolate(elapsed / animation.run_time % 1)

    mobject: Mobject = animation.mobject
    return mobject.add_updater(update)


def cycle_animation(animation: Animation, **kwargs: Any) -> Mobject:
    """Run an animation in the background, over and over."""
    return turn_animation_into_updater(animation, cycle=True, **kwargs)
