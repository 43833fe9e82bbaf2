"""Mobjects that are one mesh until a scene asks for their faces.

A mesh is cheap to move, store and draw, and thousands of mobjects are not. So the faces become submobjects only when
something asks for them by a public name, such as `submobjects`, or when a transform has to pair them off with something
else. The library's walks over a family read the stage's own list, in which a mesh is one member.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Self, Unpack

import numpy as np

from manimgx._engine import space, stage
from manimgx.author import checked_count
from manimgx.mobject import Mobject, VGroup, VMobject
from manimgx.mobject.colouring import FILL, STROKE
from manimgx.plots.graphing import rgbas_on_scale

if TYPE_CHECKING:
    from manimgx.color import ParsableManimColor
    from manimgx.typing import Points, VMobjectOptions


class ThreeDVMobject(VMobject):
    """A path that a 3D scene's light falls on."""

    def __init__(self, shade_in_3d: bool = True, **kwargs: Any) -> None:
        super().__init__(shade_in_3d=shade_in_3d, **kwargs)


def break_up(mobject: Mobject) -> None:
    """Turn a mobject's mesh, if it has one, into a path for each face, ahead of its other submobjects."""
    if not (count := space.face_count(mobject)):
        return
    checked_count(count, f"mobjects of the faces of one {type(mobject).__name__}")
    template = ThreeDVMobject()
    template.z_index = mobject.z_index
    faces = template._stamp([template._stage_figure] * count)
    space.share_out(mobject, faces)
    if isinstance(mobject, Faceted):
        mobject._label(faces)
    for layer in (FILL, STROKE):
        mobject._assign_rgbas(layer, stage.stops(mobject, layer)[:1])
    mobject.reset_points()
    mobject._stage_members = [*faces, *mobject._stage_members]


class Faceted(VGroup):
    """A group of faces that is kept as one mesh for as long as it can be."""

    def __init__(self, **kwargs: Unpack[VMobjectOptions]) -> None:
        kwargs.setdefault("shade_in_3d", True)
        super().__init__(**kwargs)

    def _label(self, faces: list[ThreeDVMobject]) -> None:
        """Note what there is to know of faces that have just been made."""

    @property
    def submobjects(self) -> list[Any]:
        """The faces, and then whatever else has been added."""
        break_up(self)
        members: list[Any] = self._stage_members
        return members

    @submobjects.setter
    def submobjects(self, members: list[Any]) -> None:
        break_up(self)
        self._stage_members = members

    def family_members_with_points(self) -> list[Any]:
        """The faces, and the other members that have points."""
        break_up(self)
        return super().family_members_with_points()

    def split(self) -> list[Any]:
        """What indexing sees: the faces, and then whatever else has been added."""
        break_up(self)
        return super().split()

    def __len__(self) -> int:
        return space.face_count(self) + len(self._stage_members)

    def push_self_into_submobjects(self) -> Self:
        """Hand the mesh to its faces."""
        if not space.face_count(self):
            return super().push_self_into_submobjects()
        break_up(self)
        return self

    def change_anchor_mode(self, mode: str) -> Self:
        """Make the sides of the faces "smooth" or "jagged"."""
        if mode == "jagged":
            break_up(self)
        return super().change_anchor_mode(mode)

    def arrange(self, *args: Any, **kwargs: Any) -> Self:
        """Put each face next to the one before it."""
        break_up(self)
        return super().arrange(*args, **kwargs)

    def _paint_faces(self, layer: str, rgbs: Points) -> None:
        """Give each face of the mesh a colour, and keep its opacity."""
        old = getattr(self, layer)
        setattr(self, layer, np.column_stack([rgbs, old[np.arange(len(rgbs)) * len(old) // len(rgbs), 3]]))

    def set_submobject_colors_by_gradient(self, *colors: ParsableManimColor) -> Self:
        """Colour the faces in turn along a gradient."""
        if len(colors) > 1 and self._stage_members:
            break_up(self)
        if len(colors) < 2 or not (count := space.face_count(self)):
            return super().set_submobject_colors_by_gradient(*colors)
        rgbs = rgbas_on_scale(np.linspace(0, 1, count), colors, (0, 1))[:, :3]
        for layer in ("fill_rgbas", "stroke_rgbas"):
            self._paint_faces(layer, rgbs)
        return self
