"""Mobjects that are one mesh until a scene asks for their faces.

A mesh is cheap to move, store and draw, and thousands of mobjects are not. So the faces become submobjects only when
the scene indexes or iterates over them, or when a transform has to pair them off with something else.
"""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any, Self, Unpack

import numpy as np

from manimgx._engine import space, stage
from manimgx.color import ManimColor, color_gradient
from manimgx.mobject import Mobject, VGroup, VMobject
from manimgx.mobject.colouring import FILL, STROKE

if TYPE_CHECKING:
    from collections.abc import Sequence

    from manimgx.color import ParsableManimColor
    from manimgx.typing import Points, VMobjectOptions

_MEMBERS: Any = vars(stage.Node)["submobjects"]
_MOST_FACES = 200_000
_NEED_FACES = ("manimgx.animation.creation", "manimgx.mobject.arranging")
"""The library's modules that show or place submobjects one by one."""


class ThreeDVMobject(VMobject):
    """A path that a 3D scene's light falls on."""

    def __init__(self, shade_in_3d: bool = True, **kwargs: Any) -> None:
        super().__init__(shade_in_3d=shade_in_3d, **kwargs)


def break_up(mobject: Mobject) -> None:
    """Turn a mobject's mesh, if it has one, into a path for each face, ahead of its other submobjects."""
    if not (count := space.face_count(mobject)):
        return
    if count > _MOST_FACES:
        raise ValueError(
            f"this {type(mobject).__name__} has {count} faces, and at most {_MOST_FACES} can be taken apart"
        )
    template = ThreeDVMobject(**getattr(mobject, "surface_piece_config", {}))
    template.z_index = mobject.z_index
    faces = template._stamp([template._figure] * count)
    space.share_out(mobject, faces)
    if isinstance(mobject, Faceted):
        mobject._label(faces)
    for layer in (FILL, STROKE):
        mobject._assign_rgbas(layer, stage.stops(mobject, layer)[:1])
    mobject.reset_points()
    _MEMBERS.__set__(mobject, [*faces, *_MEMBERS.__get__(mobject)])


def rgbs_of(colors: Sequence[ParsableManimColor]) -> Points:
    """A row of red, green and blue for each colour."""
    return np.array([ManimColor(color)._rgba[:3] for color in colors])


class Faceted(VGroup):
    """A group of faces that is kept as one mesh for as long as it can be."""

    def __init__(self, **kwargs: Unpack[VMobjectOptions]) -> None:
        kwargs.setdefault("shade_in_3d", True)
        super().__init__(**kwargs)

    def _label(self, faces: list[ThreeDVMobject]) -> None:
        """Note what there is to know of faces that have just been made."""

    def _break_up_for_author(self) -> None:
        """Most of the library's own walks over members are right for a mesh as it is, and must not take it apart."""
        caller = sys._getframe(2).f_globals.get("__name__", "")
        if not caller.startswith("manimgx.") or caller in _NEED_FACES:
            break_up(self)

    @property
    def submobjects(self) -> list[Any]:
        """The faces, and then whatever else has been added."""
        self._break_up_for_author()
        members: list[Any] = _MEMBERS.__get__(self)
        return members

    @submobjects.setter
    def submobjects(self, members: list[Any]) -> None:
        self._break_up_for_author()
        _MEMBERS.__set__(self, members)

    def family_members_with_points(self) -> list[Any]:
        self._break_up_for_author()
        return super().family_members_with_points()

    def split(self) -> list[Any]:
        break_up(self)
        return super().split()

    def __len__(self) -> int:
        return space.face_count(self) + len(_MEMBERS.__get__(self))

    def push_self_into_submobjects(self) -> Self:
        if not space.face_count(self):
            return super().push_self_into_submobjects()
        break_up(self)
        return self

    def change_anchor_mode(self, mode: str) -> Self:
        if mode == "jagged":
            break_up(self)
        return super().change_anchor_mode(mode)

    def _paint_faces(self, layer: str, rgbs: Points) -> None:
        """Give each face of the mesh a colour, and keep its opacity."""
        old = getattr(self, layer)
        setattr(self, layer, np.column_stack([rgbs, old[np.arange(len(rgbs)) * len(old) // len(rgbs), 3]]))

    def set_submobject_colors_by_gradient(self, *colors: ParsableManimColor) -> Self:
        if len(colors) > 1 and self.submobjects:
            break_up(self)
        if len(colors) < 2 or not (count := space.face_count(self)):
            return super().set_submobject_colors_by_gradient(*colors)
        scale = rgbs_of(color_gradient(colors, min(count, 1024)))
        for layer in ("fill_rgbas", "stroke_rgbas"):
            self._paint_faces(layer, scale[np.arange(count) * len(scale) // count])
        return self
