"""How one mobject becomes another."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from manimgx._engine import stage
from manimgx.author import checked_count
from manimgx.maths import interpolate, stretch_array_to_length
from manimgx.paths import motion_of

from .colouring import Colouring

if TYPE_CHECKING:
    from manimgx.typing import PathFunction, PointLike, Points

    from .mobject import Mobject


class Morphing(Colouring):
    def reset_points(self) -> Self:
        """Drop this mobject's own points."""
        stage.set_points(self, ())
        return self

    def get_array_attrs(self) -> list[str]:
        """The attributes that hold a row for each point."""
        return ["points"]

    def apply_over_attr_arrays(self, func: Callable[[Points], Points]) -> Self:
        """Replace each attribute of `get_array_attrs` by its image."""
        for name in self.get_array_attrs():
            setattr(self, name, func(getattr(self, name)))
        return self

    def reverse_points(self) -> Self:
        """Reverse the order of each member's points."""
        self.apply_to_family(lambda member: member.apply_over_attr_arrays(lambda rows: rows[::-1].copy()))
        return self

    def repeat(self, count: int) -> Self:
        """Go over each member's points `count` times."""
        self.apply_to_family(lambda member: member.apply_over_attr_arrays(lambda rows: np.tile(rows, (count, 1))))
        return self

    def pointwise_become_partial(self, mobject: Any, a: float, b: float) -> Self:
        """Become the part of another mobject between two shares of its curves."""
        stage.become_partial(self, mobject, a, b)
        return self

    def get_pieces(self, n_pieces: int) -> Mobject:
        """A group of this mobject's path cut into pieces."""
        from .mobject import Group

        checked_count(n_pieces, "pieces")
        template = self.copy()
        template._stage_members = []
        shares = [(index / n_pieces, (index + 1) / n_pieces) for index in range(n_pieces)]
        return Group(*template._stamp(stage.stretches(self, shares)))

    def get_point_mobject(self, center: PointLike | None = None) -> Any:
        """A mobject of no size, which stands in for a missing one in a transform."""
        from .groups import VectorizedPoint

        return VectorizedPoint(self.get_center() if center is None else center)

    def align_data(self, mobject: Mobject, skip_point_alignment: bool = False) -> Self:
        """Give both families the same structure and numbers of points, without changing how they look."""
        stage.align_families(self, mobject, not skip_point_alignment)
        return self

    def align_points(self, mobject: Any) -> Self:
        """Give both mobjects equally many points."""
        stage.align_points(self, mobject)
        return self

    def align_points_with_larger(self, larger_mobject: Any) -> object:
        """Repeat points until there are as many as another mobject has."""
        if self.has_no_points():
            stage.set_points(self, [self.get_center()])
        count = larger_mobject.get_num_points()
        return self.apply_over_attr_arrays(lambda rows: stretch_array_to_length(rows, count))

    def align_submobjects(self, mobject: Mobject) -> Self:
        """Give both mobjects equally many submobjects."""
        self.add_n_more_submobjects(len(mobject._stage_members) - len(self._stage_members))
        mobject.add_n_more_submobjects(len(self._stage_members) - len(mobject._stage_members))
        return self

    def null_point_align(self, mobject: Mobject) -> Self:
        """If only one of the two has points, move them into a submobject of it."""
        if self.has_points() != mobject.has_points():
            (self if self.has_points() else mobject).push_self_into_submobjects()
        return self

    def push_self_into_submobjects(self) -> Self:
        """Hand this mobject's own points to a new submobject."""
        members, self._stage_members = self._stage_members, []
        twin = self.copy()
        twin.updaters = []
        self._stage_members = [*members, twin]
        return self.reset_points()

    def add_n_more_submobjects(self, n: int) -> Self:
        """Add invisible copies of the submobjects, spread evenly among them."""
        checked_count(n, "more submobjects")
        old, total = self._stage_members, len(self._stage_members) + n
        if n > 0 and not old:
            self._stage_members = [self.get_point_mobject() for _ in range(n)]
        elif n > 0:
            sources = [index * len(old) // total for index in range(total)]
            self._stage_members = [
                self.repeat_submobject(old[source]).fade(1) if source == before else old[source]
                for before, source in zip([-1, *sources], sources)
            ]
        return self

    def repeat_submobject(self, submob: Any) -> Any:
        """The copy that `add_n_more_submobjects` adds."""
        return submob.copy()

    def interpolate(
        self, mobject1: Mobject, mobject2: Mobject, alpha: float, path_func: PathFunction = interpolate
    ) -> Self:
        """Take the points and paint that lie a share of the way between two aligned mobjects."""
        motion = motion_of(path_func)
        if motion is None:
            self.points = path_func(mobject1.points, mobject2.points, alpha)
        else:
            stage.strike(self, mobject1, mobject2, motion, alpha)
        if motion is None or type(self).interpolate_color is not Morphing.interpolate_color:
            self.interpolate_color(mobject1, mobject2, alpha)
        return self

    def interpolate_color(self, mobject1: Any, mobject2: Any, alpha: float) -> object:
        """Take the paint that lies a share of the way between two mobjects'."""
        stage.mix_style(self, mobject1, mobject2, alpha, False)
        return self

    def _blends_natively(self, start: Any, end: Any) -> bool:
        """Whether the engine may tween this between two mobjects although its class overrides how it blends."""
        return False

    def become(
        self,
        mobject: Mobject,
        match_height: bool = False,
        match_width: bool = False,
        match_depth: bool = False,
        match_center: bool = False,
        stretch: bool = False,
    ) -> Self:
        """Look exactly like another mobject, or like it at this one's size or centre."""
        if not isinstance(mobject, Morphing):
            raise TypeError(f"a mobject can only become another Mobject, not {type(mobject).__name__}")
        if match_height or match_width or match_depth or match_center or stretch:
            mobject = mobject.copy()
            for dim, matched in ((1, match_height), (0, match_width), (2, match_depth)):
                if stretch or matched:
                    mobject.rescale_to_fit(self.length_over_dim(dim), dim, stretch)
            if match_center:
                mobject.move_to(self.get_center())
        self.align_data(mobject, skip_point_alignment=True)
        stage.take_looks(self, mobject)
        return self

    def match_points(self, mobject: Mobject, copy_submobjects: bool = True) -> Self:
        """Take another mobject's points, member for member, and keep the paint."""
        for member, model in zip(self.get_family(), mobject.get_family() if copy_submobjects else [mobject]):
            member._stage_figure = model._stage_figure
        return self

    def restore(self) -> Self:
        """Look as at the last `save_state`."""
        if getattr(self, "saved_state", None) is None:
            raise ValueError("there is no state to restore: call save_state() first")
        return self.become(self.saved_state)
