"""A mobject among others: its members, its copies and its updaters."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from types import BuiltinFunctionType, FunctionType
from typing import TYPE_CHECKING, Any, ClassVar, Self, cast

import numpy as np

from manimgx._engine import stage
from manimgx.color import ManimColor
from manimgx.constants import CapStyleType, LineJointType

if TYPE_CHECKING:
    from manimgx.typing import Updater

    from .mobject import Mobject


class Family(stage.Node):
    _shared_types: ClassVar[frozenset[type]] = frozenset(
        {ManimColor, FunctionType, BuiltinFunctionType, type, np.float64, CapStyleType, LineJointType, stage.Figure}
    )
    """Attributes of these types never change, so copies share them."""

    # Private names are long, so that the attributes of an author's subclass do not meet them.
    _stage_members: Any = stage.Node.submobjects
    """`submobjects` as the stage has them. A surface comes apart into faces only when the public name is read."""

    target: Any = None
    saved_state: Any

    def add(self, *mobjects: Any) -> Self:
        """Add submobjects in front of the others. One that is here already moves to the front."""
        stage.adopt(self, mobjects)
        return self

    def insert(self, index: int, mobject: Mobject) -> Self:
        """Add a submobject at a place in the list."""
        self.add(mobject)
        self._stage_members.insert(index, self._stage_members.pop())
        return self

    def add_to_back(self, *mobjects: Mobject) -> Self:
        """Add submobjects behind the others."""
        stage.adopt(self, mobjects, True)
        return self

    def remove(self, *mobjects: Any) -> Self:
        """Take out those of these that are direct submobjects."""
        stage.disown(self, mobjects)
        return self

    def get_group_class(self) -> type[Mobject]:
        """The kind of group that holds a slice of this mobject."""
        from .mobject import Group

        return Group

    def split(self) -> list[Any]:
        """What indexing sees: the mobject itself if it has points, and then its submobjects."""
        return [self, *self.submobjects] if stage.point_count(self) else self.submobjects.copy()

    def _indexed_parts(self) -> list[Any]:
        return self.split() if stage.point_count(self) or type(self).split is not Family.split else self.submobjects

    def __getitem__(self, index: Any) -> Any:
        parts = self._indexed_parts()
        if isinstance(index, slice):
            return self.get_group_class()(*parts[index])
        try:
            return parts[index]
        except IndexError:
            raise IndexError(f"this {type(self).__name__} has {len(parts)} parts, so none is at {index}") from None

    def __iter__(self) -> Iterator[Any]:
        return iter(self.split())

    def __len__(self) -> int:
        return len(self._indexed_parts())

    def get_family(self, recurse: bool = True) -> list[Mobject]:
        """This mobject and all below it, each once, from back to front."""
        return stage.family(self) if recurse else [cast("Mobject", self), *self.submobjects]

    def family_members_with_points(self) -> list[Any]:
        """The members of the family that have points of their own."""
        return stage.family_with_points(self)

    def nonempty_submobjects(self) -> list[Any]:
        """The submobjects that have points or members."""
        return [member for member in self._stage_members if member._stage_members or stage.point_count(member)]

    def apply_to_family(self, func: Callable[[Any], object]) -> Self:
        """Call `func` with each member that has points."""
        for member in stage.family_with_points(self):
            func(member)
        return self

    def shuffle(self, recursive: bool = False) -> Self:
        """Put the submobjects in a random order."""
        import random

        for member in self.get_family() if recursive else [self]:
            random.shuffle(member.submobjects)
        return self

    def invert(self, recursive: bool = False) -> Self:
        """Reverse the order of the submobjects."""
        for member in self.get_family() if recursive else [self]:
            member.submobjects.reverse()
        return self

    def shuffle_submobjects(self, *args: Any, **kwargs: Any) -> Self:
        """The same as `shuffle`."""
        return self.shuffle(*args, **kwargs)

    def set_z_index(self, z_index_value: float, family: bool = True) -> Self:
        """Draw this in front of whatever has a lower index, however late that was added."""
        self.z_index = z_index_value
        if family:
            stage.set_z_index(self, z_index_value)
        return self

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return stage.deep_copy(self, Family, memo)

    def __copy__(self) -> Self:
        twin = stage.bare_twin(self)
        vars(twin).update(vars(self))
        twin._stage_members, twin.updaters = self._stage_members, self.updaters
        return twin

    def copy(self) -> Self:
        """An independent copy, with copies of its submobjects and attributes."""
        return self.__deepcopy__({})

    def _stamp(self, figures: Iterable[stage.Figure]) -> list[Self]:
        """One copy for each figure, with that geometry."""
        return stage.stamp(self, Family, figures)

    def generate_target(self, use_deepcopy: bool = False) -> Self:
        """Set `target` to a copy, for `MoveToTarget`. Every copy is deep."""
        self.target = None
        self.target = target = self.copy()
        return target

    def save_state(self) -> Self:
        """Remember how this looks, for `restore` and `Restore`."""
        # The target holds the last saved state, so keeping it would chain up every state there has been.
        target, self.target, self.saved_state = self.target, None, None
        self.saved_state, self.target = self.copy(), target
        return self

    def update(self, dt: float = 0, recursive: bool = True) -> Self:
        """Run the updaters, as if `dt` seconds had passed."""
        stage.update(self, dt, recursive)
        return self

    def add_updater(self, update_function: Updater, index: int | None = None, call_updater: bool = False) -> Self:
        """Call a function on every frame, with this mobject and, if it has a parameter `dt`, the seconds passed."""
        if not callable(update_function):
            raise TypeError(f"an updater is a function of the mobject, not a {type(update_function).__name__}")
        self.updaters.insert(len(self.updaters) if index is None else index, update_function)
        if call_updater:
            arguments: tuple[Any, ...] = (self, 0) if stage.takes_dt(update_function) else (self,)
            update_function(*arguments)
        return self

    def remove_updater(self, update_function: Updater) -> Self:
        """Stop calling an updater."""
        self.updaters = [updater for updater in self.updaters if updater != update_function]
        return self

    def clear_updaters(self, recursive: bool = True) -> Self:
        """Remove every updater."""
        for member in self.get_family() if recursive else [self]:
            member.updaters = []
        return self

    def match_updaters(self, mobject: Mobject) -> Self:
        """Have the same updaters as another mobject, and no others."""
        updaters = mobject.get_updaters().copy()
        self.clear_updaters().updaters = updaters
        return self

    def get_updaters(self) -> list[Updater]:
        """This mobject's own updaters."""
        return self.updaters

    def get_family_updaters(self) -> list[Updater]:
        """The updaters of the whole family."""
        return [updater for member in self.get_family() for updater in member.updaters]

    def get_time_based_updaters(self) -> list[Updater]:
        """The updaters that take `dt`."""
        return [updater for updater in self.updaters if stage.takes_dt(updater)]

    def has_time_based_updater(self) -> bool:
        """Whether an updater takes `dt`."""
        return bool(self.get_time_based_updaters())

    def suspend_updating(self, recursive: bool = True) -> Self:
        """Pause the updaters."""
        self.updating_suspended = True
        if recursive:
            stage.suspend(self, True)
        return self

    def resume_updating(self, recursive: bool = True) -> Self:
        """Let the updaters go on, and run them once."""
        self.updating_suspended = False
        if recursive:
            stage.suspend(self, False)
        return self.update(0, recursive)
