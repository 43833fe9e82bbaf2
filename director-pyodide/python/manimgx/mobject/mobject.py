from __future__ import annotations

from collections.abc import Callable
from types import MethodType
from typing import TYPE_CHECKING, Any, ClassVar, Self, Unpack

from manimgx.author import suggestion, warn
from manimgx.color import WHITE, ManimColor
from manimgx.defaults import Defaultable

from .animating import AnimationBuilder, UpdaterBuilder
from .family import Family
from .morphing import Morphing

if TYPE_CHECKING:
    import numpy as np

    from manimgx.animation import Animation
    from manimgx.scene import Camera
    from manimgx.typing import Colors, MobjectOptions

before_moment: list[Callable[[], None]] = []
"""Called before the scene is written down, for mobjects that have lent out state which the stage cannot watch."""


class _ClassName:
    """A mobject's name, until it is given one."""

    def __get__(self, mobject: object, owner: type) -> str:
        return owner.__name__


class Mobject(Morphing, Defaultable):
    """Anything that can be in a scene. It has `points` of its own, and `submobjects` that move with it."""

    animation_overrides: ClassVar[dict[type, Callable[..., Animation]]] = {}
    name: Any = _ClassName()
    dim = 3

    def __init__(
        self,
        color: Colors | None = WHITE,
        name: str | None = None,
        dim: int = 3,
        target: Mobject | None = None,
        z_index: float = 0,
    ) -> None:
        if name is not None:
            self.name = name
        if target is not None:
            self.target = target
        if dim != 3:
            raise ValueError("points have three coordinates, so dim must be 3")
        if color is not WHITE and color is not None:
            self.color = ManimColor.parse(color)  # type: ignore[arg-type]
        if type(self).update is not Family.update:
            self._updates_itself = True
        self.z_index = z_index
        self.generate_points()
        self.init_colors()

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        cls.animation_overrides = dict(cls.animation_overrides)
        for member in vars(cls).values():
            if callable(member) and (replaced := getattr(member, "_override_animation", None)) is not None:
                cls.animation_overrides[replaced] = member

    def generate_points(self) -> object:
        """Make a new mobject's points. A subclass overrides this."""
        return self

    @classmethod
    def animation_override_for(cls, animation_class: type) -> Callable[..., Animation] | None:
        """The function that replaces an animation for this class, if there is one."""
        return cls.animation_overrides.get(animation_class)

    @classmethod
    def add_animation_override(cls, animation_class: type, override_func: Callable[..., Animation]) -> None:
        """Have a function make the animation whenever `animation_class` is asked to animate this class."""
        cls.animation_overrides[animation_class] = override_func

    @staticmethod
    def get_mobject_type_class() -> type[Mobject]:
        """The base class of this kind of mobject."""
        return Mobject

    @property
    def animate(self) -> AnimationBuilder:
        """Animate the method calls that follow: `self.play(square.animate.shift(UP).scale(2))`."""
        return AnimationBuilder(self)

    @property
    def always(self) -> UpdaterBuilder:
        """Repeat the method calls that follow on every frame: `label.always.next_to(dot)`."""
        return UpdaterBuilder(self)

    def set(self, **kwargs: Any) -> Self:
        """Set attributes. Unlike an assignment, this can follow `.animate`."""
        for name, value in kwargs.items():
            setattr(self, name, value)
        return self

    def set_z_index_by_z_Point3D(self) -> Self:
        """Take the centre's z as the z index."""
        return self.set_z_index(self.get_center()[2])

    def get_image(self, camera: Camera | None = None) -> np.ndarray[Any, Any]:
        """A picture of this mobject alone, as rows of RGBA bytes."""
        from manimgx.scene.stills import pixels

        return pixels(self, camera)

    def save_image(self, name: str | None = None) -> None:
        """Write a picture of this mobject alone to a PNG file in `config.media_dir`."""
        from manimgx.scene.stills import save

        save(self, name or self.name, None)

    def show(self, camera: Camera | None = None) -> None:
        """Open a picture of this mobject alone."""
        import webbrowser

        from manimgx.scene.stills import save

        webbrowser.open(save(self, self.name, camera).as_uri())

    def __repr__(self) -> str:
        return str(self.name)

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            """Scenes call `get_width()` or `set_height(2)` for any attribute that exists. Checkers do not see this."""
            verb, _, attribute = name.partition("_")
            if verb == "get" and hasattr(self, attribute):
                return MethodType(lambda mobject: getattr(mobject, attribute), self)
            if verb == "set" and hasattr(self, attribute):
                return MethodType(lambda mobject, value: mobject.set(**{attribute: value}), self)
            if verb == "set" and attribute and not suggestion(name, dir(self), 0.85):
                return MethodType(_setter_of_unknown(attribute), self)
            raise AttributeError(f"{type(self).__name__} has no attribute {name!r}", name=name, obj=self)


def _setter_of_unknown(attribute: str) -> Callable[[Mobject, object], Mobject]:
    def setter(mobject: Mobject, value: object) -> Mobject:
        warn(f"{type(mobject).__name__} has no {attribute}: set_{attribute}() stores the value and changes no picture")
        return mobject.set(**{attribute: value})

    return setter


class Group(Mobject):
    """Mobjects of any kind, handled as one."""

    def __init__(self, *mobjects: Any, **kwargs: Unpack[MobjectOptions]) -> None:
        super().__init__(**kwargs)
        self.add(*mobjects)
