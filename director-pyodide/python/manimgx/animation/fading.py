"""Animations of opacity."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from manimgx.author import warn
from manimgx.constants import ORIGIN
from manimgx.mobject import Group, Mobject

from .animation import Animation, as_one
from .transform import Transform

if TYPE_CHECKING:
    from manimgx.scene import Scene
    from manimgx.typing import PointLike, TransformOptions


class _Fade(Transform):
    def __init__(
        self,
        *mobjects: Mobject,
        shift: PointLike | None = None,
        target_position: PointLike | Mobject | None = None,
        scale: float = 1,
        **kwargs: Unpack[TransformOptions],
    ) -> None:
        if not mobjects:
            warn(f"{type(self).__name__} was given no mobject, so it only takes time.")
        super().__init__(as_one(mobjects), **kwargs)
        self.point_target = shift is None and target_position is not None
        if shift is None and target_position is not None:
            place = target_position.get_center() if isinstance(target_position, Mobject) else target_position
            shift = place - self.mobject.get_center()
        self.shift_vector = ORIGIN if shift is None else np.asarray(shift)
        self.scale_factor = scale

    def _faded_copy(self, direction: int) -> Mobject:
        faded: Mobject = self.mobject.copy().fade(1).shift(self.shift_vector * direction)
        return faded if self.scale_factor == 1 else faded.scale(self.scale_factor)


class FadeIn(_Fade):
    """Brings mobjects in. They may move by `shift` or from `target_position`, and start at a `scale`."""

    def __init__(self, *mobjects: Mobject, **kwargs: Any) -> None:
        super().__init__(*mobjects, **{"introducer": True, **kwargs})

    def create_target(self) -> Any:
        return self.mobject

    def create_starting_mobject(self) -> Mobject:
        return self._faded_copy(1 if self.point_target else -1)


class FadeOut(_Fade):
    """Takes mobjects out. They may move by `shift` or to `target_position`, and end at a `scale`."""

    def __init__(self, *mobjects: Mobject, **kwargs: Any) -> None:
        super().__init__(*mobjects, **{"remover": True, **kwargs})

    def create_target(self) -> Any:
        return self._faded_copy(1)

    def clean_up_from_scene(self, scene: Scene) -> None:
        super().clean_up_from_scene(scene)
        self.interpolate(0)


class FadeTransform(Transform):
    """Fades one mobject into another while each takes the other's place and size."""

    def __init__(
        self,
        mobject: Mobject,
        target_mobject: Mobject,
        stretch: bool = True,
        dim_to_match: int = 1,
        **kwargs: Unpack[TransformOptions],
    ) -> None:
        self.to_add_on_completion = target_mobject
        self.stretch, self.dim_to_match = stretch, dim_to_match
        mobject.save_state()
        super().__init__(Group(mobject, target_mobject.copy()), **kwargs)

    def begin(self) -> None:
        self.ending_mobject = self.target_copy = self.mobject.copy()
        Animation.begin(self)

    def create_starting_mobject(self) -> Mobject:
        start, end = self.mobject.copy(), self.ending_mobject
        self.ghost_to(start[1], start[0])
        self.ghost_to(end[0], end[1])
        return start  # type: ignore[no-any-return]

    def ghost_to(self, source: Mobject, target: Mobject) -> None:
        """Make one mobject invisible, in another's place."""
        if target.get_num_points() or target._stage_members:
            source.replace(target, self.dim_to_match, self.stretch)
        source.fade(1)

    def get_all_mobjects(self) -> Sequence[Any]:
        return self.mobject, self.starting_mobject, self.ending_mobject

    def get_all_families_zipped(self) -> Iterable[tuple[Any, ...]]:
        return Animation.get_all_families_zipped(self)

    def clean_up_from_scene(self, scene: Scene) -> None:
        Animation.clean_up_from_scene(self, scene)
        scene.remove(self.mobject)
        self.mobject[0].restore()
        scene.add(self.to_add_on_completion)


class FadeTransformPieces(FadeTransform):
    """A `FadeTransform` of each submobject into its counterpart."""

    def begin(self) -> None:
        self.mobject[0].align_submobjects(self.mobject[1])
        super().begin()

    def ghost_to(self, source: Mobject, target: Mobject) -> None:
        for member, model in zip(source.get_family(), target.get_family()):
            super().ghost_to(member, model)
