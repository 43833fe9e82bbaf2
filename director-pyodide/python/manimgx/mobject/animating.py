"""`.animate` and `.always`, which take down method calls to play or to repeat them."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Self, TypeVar

from manimgx.author import warn

if TYPE_CHECKING:
    from manimgx.animation import Animation
    from manimgx.typing import RateFunction

    from .mobject import Mobject

Call = tuple[Any, tuple[Any, ...], dict[str, Any]]
Function = TypeVar("Function", bound=Callable[..., Any])


class AnimationBuilder:
    """Applies method calls to a copy of a mobject, for `Scene.play` to move the mobject to."""

    def __init__(self, mobject: Mobject) -> None:
        self.mobject = mobject
        self.methods: list[Call] = []
        self.anim_args: dict[str, Any] = {}
        self._target = mobject.generate_target()
        self._override: Animation | None = None

    def __call__(self, **kwargs: Any) -> Self:
        """Give the animation options, as in `square.animate(run_time=2).shift(UP)`."""
        if self.methods or self.anim_args:
            raise ValueError("options go right after .animate, once, before any method")
        self.anim_args = kwargs
        return self

    def set_run_time(self, run_time: float) -> Self:
        """Changes nothing, as in Manim CE, and says so."""
        return self._misplaced("run_time")

    def set_rate_func(self, rate_func: RateFunction) -> Self:
        """Changes nothing, as in Manim CE, and says so."""
        return self._misplaced("rate_func")

    def _misplaced(self, option: str) -> Self:
        warn(f"set_{option} after .animate changes nothing: write .animate({option}=...)")
        return self

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name.startswith("__"):
            raise AttributeError(name)
        method = getattr(self._target, name)
        override = getattr(method, "_override_animate", None)
        if self._override is not None or (override is not None and self.methods):
            raise NotImplementedError("a method with an animation of its own cannot be chained with others")

        def call(*args: Any, **kwargs: Any) -> AnimationBuilder:
            if override is not None:
                self._override = override(self.mobject, *args, anim_args=self.anim_args, **kwargs)
            else:
                self.methods.append((method, args, kwargs))
                method(*args, **kwargs)
            return self

        return call

    def build(self) -> Animation:
        """The animation that the calls so far describe."""
        from manimgx.animation.transform import MethodAnimation

        animation = self._override or MethodAnimation(self.mobject, self._target, self.methods)
        animation._take_options(self.anim_args)
        return animation


class UpdaterBuilder:
    """Turns each method call into an updater that repeats it."""

    def __init__(self, mobject: Mobject) -> None:
        self._mobject = mobject

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name.startswith("__"):
            raise AttributeError(name)

        def call(*args: Any, **kwargs: Any) -> UpdaterBuilder:
            self._mobject.add_updater(lambda mobject: getattr(mobject, name)(*args, **kwargs), call_updater=True)
            return self

        return call


def override_animate(method: Callable[..., Any]) -> Callable[[Function], Function]:
    """Decorate the method that makes the animation for `mobject.animate.method(...)`. It also gets `anim_args`."""

    def decorate(animate: Function) -> Function:
        method._override_animate = animate  # type: ignore[attr-defined]
        return animate

    return decorate
