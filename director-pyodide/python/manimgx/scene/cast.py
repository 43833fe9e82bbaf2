"""What is in a scene, and in what order."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Self

from manimgx._engine import stage
from manimgx.mobject import Mobject


class Cast:
    """The part of `Scene` that keeps its mobjects and updaters."""

    # Authors subclass this, so private names avoid the likes of `_root` and `_timeline`, which scenes use.

    def __init__(self) -> None:
        self._everything = Mobject()
        self._cast_roster = stage.Roster(self._everything)
        self.foreground_mobjects: list[Mobject] = []
        self.updaters: list[Callable[[float], object]] = []

    @property
    def _cast_group(self) -> Mobject:
        """The mobject whose submobjects are the scene's."""
        return self._cast_roster.settled()

    @property
    def mobjects(self) -> list[Any]:
        """What has been added, from back to front."""
        return self._cast_roster.lent().submobjects

    @mobjects.setter
    def mobjects(self, mobjects: list[Mobject]) -> None:
        self._cast_roster.lent().submobjects = mobjects

    def add(self, *mobjects: Mobject) -> Self:
        """Show mobjects, in front of all but the foreground. A group that holds one of them is split into its parts."""
        self._cast_roster.enter((*mobjects, *self.foreground_mobjects))
        return self

    def remove(self, *mobjects: Mobject) -> Self:
        """Stop showing mobjects. A group that holds one of them is split into its other parts."""
        self._cast_roster.leave(mobjects)
        return self.remove_foreground_mobjects(*mobjects)

    def replace(self, old_mobject: Mobject, new_mobject: Mobject) -> None:
        """Put one mobject where another stands, in the scene or in a group there."""
        if self._cast_roster.absent([old_mobject]):
            raise ValueError(f"{old_mobject} is not in the scene")
        self._replace_or_add(old_mobject, new_mobject)

    def _replace_or_add(self, old: Mobject, new: Mobject) -> None:
        self.foreground_mobjects = [new if mobject is old else mobject for mobject in self.foreground_mobjects]
        if not self._cast_roster.swap(old, new):
            # Another animation has split or removed the old mobject.
            self._cast_roster.leave(tuple(old.get_family()))
            self._cast_roster.enter((new, *self.foreground_mobjects))

    def _add_absent(self, mobjects: Sequence[Mobject]) -> None:
        """Add those mobjects that the scene does not show yet."""
        if absent := self._cast_roster.absent(mobjects):
            self.add(*absent)

    def add_foreground_mobjects(self, *mobjects: Mobject) -> Self:
        """Show mobjects in front of whatever is added later."""
        self.foreground_mobjects = [each for each in self.foreground_mobjects if each not in mobjects] + [*mobjects]
        return self.add(*mobjects)

    def add_foreground_mobject(self, mobject: Mobject) -> Self:
        """Show a mobject in front of whatever is added later."""
        return self.add_foreground_mobjects(mobject)

    def remove_foreground_mobjects(self, *to_remove: Mobject) -> Self:
        """Let later mobjects cover these again. They stay in the scene."""
        if any(not set(to_remove).isdisjoint(each.get_family()) for each in self.foreground_mobjects):
            roster = stage.Roster(Mobject().add(*self.foreground_mobjects))
            roster.leave(to_remove)
            self.foreground_mobjects = roster.lent().submobjects
        return self

    def remove_foreground_mobject(self, mobject: Mobject) -> Self:
        """Let later mobjects cover this one again."""
        return self.remove_foreground_mobjects(mobject)

    def bring_to_front(self, *mobjects: Mobject) -> Self:
        """Draw mobjects last."""
        return self.add(*mobjects)

    def bring_to_back(self, *mobjects: Mobject) -> Self:
        """Draw mobjects first."""
        self._cast_roster.enter_behind(mobjects)
        return self.remove_foreground_mobjects(*mobjects)

    def clear(self) -> Self:
        """Remove everything."""
        self.mobjects, self.foreground_mobjects = [], []
        return self

    def get_mobject_family_members(self) -> list[Mobject]:
        """Every mobject shown and every member of one, in drawing order."""
        return sorted(self._cast_group.get_family()[1:], key=lambda member: member.z_index)

    def get_top_level_mobjects(self) -> list[Mobject]:
        """The mobjects that are members of no other in the scene."""
        members = {member for mobject in self.mobjects for member in mobject.get_family()[1:]}
        return [mobject for mobject in self.mobjects if mobject not in members]

    def add_updater(self, func: Callable[[float], object]) -> None:
        """Call a function on each frame with the seconds passed, after the mobjects' updaters."""
        self.updaters.append(func)

    def remove_updater(self, func: Callable[[float], object]) -> None:
        """Stop calling a function."""
        self.updaters = [updater for updater in self.updaters if updater != func]

    def update_mobjects(self, dt: float) -> None:
        """Run the mobjects' updaters."""
        stage.update(self._cast_group, dt, True)

    def update_self(self, dt: float) -> None:
        """Run the scene's own updaters."""
        for updater in self.updaters:
            updater(dt)
