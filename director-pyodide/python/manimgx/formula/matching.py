"""Transforms that move the parts which two mobjects have in common, and fade the rest."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from ..animation import Animation, AnimationGroup, FadeIn, FadeOut, FadeTransformPieces, Transform
from ..mobject import Group, Mobject, VGroup, VMobject

if TYPE_CHECKING:
    from ..scene import Scene


class TransformMatchingAbstractBase(AnimationGroup):
    """Moves each part of `mobject` to the part of `target_mobject` that has its key.

    `key_map` pairs keys that differ. The parts left over fade out and in, or with `transform_mismatches`
    morph, or with `fade_transform_mismatches` cross-fade as they move. At the end the target replaces
    `mobject`, which is as it was. Other keyword arguments go to each of these animations.
    """

    def __init__(
        self,
        mobject: Mobject,
        target_mobject: Mobject,
        transform_mismatches: bool = False,
        fade_transform_mismatches: bool = False,
        key_map: Mapping[Any, Any] | None = None,
        **kwargs: Any,
    ) -> None:
        sources, targets = self.get_shape_map(mobject), self.get_shape_map(target_mobject)
        group = VGroup if isinstance(mobject, VMobject) else Group
        mapped = {old: new for old, new in (key_map or {}).items() if old in sources and new in targets}
        renamed = group(*map(sources.pop, mapped)), group(*(targets[new] for new in mapped.values()))
        targets = {key: parts for key, parts in targets.items() if key not in mapped.values()}
        common = [key for key in sources if key in targets]
        kept = group(*map(sources.pop, common)), group(*map(targets.pop, common))
        leaving, arriving = group(*sources.values()), group(*targets.values())
        animations: list[Animation] = [Transform(*kept, **kwargs)]
        if mapped:
            animations.append(FadeTransformPieces(*renamed, **kwargs))
        if transform_mismatches:
            animations.append(Transform(leaving, arriving, **kwargs))
        elif fade_transform_mismatches:
            animations.append(FadeTransformPieces(leaving, arriving, **kwargs))
        else:
            animations.append(FadeOut(leaving, target_position=arriving, **kwargs))
            animations.append(FadeIn(arriving.copy(), target_position=arriving, **kwargs))
        super().__init__(*animations)
        self.to_remove, self.to_add = [mobject, *(animation.mobject for animation in animations)], target_mobject

    def get_shape_map(self, mobject: Mobject) -> dict[Hashable, Any]:
        """The parts of a mobject, grouped by key."""
        groups: dict[Hashable, list[Any]] = {}
        for part in self.get_mobject_parts(mobject):
            groups.setdefault(self.get_mobject_key(part), []).append(part)
        return {key: VGroup(*parts) for key, parts in groups.items()}

    def clean_up_from_scene(self, scene: Scene) -> None:
        """Puts the parts back, and swaps the target in."""
        for animation in self.animations:
            animation.interpolate(0)
        scene.remove(self.mobject, *self.to_remove)
        scene.add(self.to_add)

    @staticmethod
    def get_mobject_parts(mobject: Mobject) -> list[Mobject]:
        """The pieces to match."""
        raise NotImplementedError("A subclass says what the parts of a mobject are.")

    @staticmethod
    def get_mobject_key(mobject: Mobject) -> Hashable:
        """What two parts have in common if they match."""
        raise NotImplementedError("A subclass says when two parts match.")


class TransformMatchingShapes(TransformMatchingAbstractBase):
    """Matches the members that have the same shape, whatever their place and size."""

    @staticmethod
    def get_mobject_parts(mobject: Mobject) -> list[Mobject]:
        """The members that have points."""
        return list(mobject.family_members_with_points())

    @staticmethod
    def get_mobject_key(mobject: Mobject) -> Hashable:
        """The points, centred, at a height of 1, to three decimals."""
        size = mobject.height or mobject.width or 1.0
        # Fonts are drawn on a grid, so many points fall exactly half way: the offset keeps noise from deciding.
        return np.floor((mobject.points - mobject.get_center()) * (1000 / size) + 0.500137).astype(np.int64).tobytes()


class TransformMatchingTex(TransformMatchingAbstractBase):
    """Matches the parts of formulas that have the same source."""

    @staticmethod
    def get_mobject_parts(mobject: Mobject) -> list[Mobject]:
        """A formula's parts, or those of all the formulas in a group."""
        if isinstance(mobject, Group | VGroup) and not hasattr(mobject, "tex_string"):
            members = (TransformMatchingTex.get_mobject_parts(member) for member in mobject.submobjects)
            return [part for parts in members for part in parts]
        parts = mobject.submobjects
        return list(parts) if any(hasattr(part, "tex_string") for part in parts) else [mobject]

    @staticmethod
    def get_mobject_key(mobject: Mobject) -> Hashable:
        """A part's source. Anything else, such as a title's underline, matches others of its class."""
        return getattr(mobject, "tex_string", type(mobject).__name__)
