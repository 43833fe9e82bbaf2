"""VMobjects made of other VMobjects."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Self, Unpack

import numpy as np

from manimgx._engine import stage
from manimgx.author import checked_count
from manimgx.color import BLACK, WHITE
from manimgx.constants import LEFT, ORIGIN

from .mobject import Mobject
from .vmobject import VMobject

if TYPE_CHECKING:
    from manimgx.typing import Colors, Point, PointLike, VMobjectOptions


class VGroup(VMobject):
    """VMobjects handled as one. It takes them one by one or in iterables, and supports `+` and `-`."""

    def __init__(self, *vmobjects: Any, **kwargs: Unpack[VMobjectOptions]) -> None:
        super().__init__(**kwargs)
        if vmobjects:
            self.add(*vmobjects)

    def add(self, *vmobjects: Any) -> Self:
        members: list[Any] = []
        for item in vmobjects:
            if isinstance(item, Mobject) or not isinstance(item, Iterable):
                members.append(item)
            else:
                members.extend(item)
        for kind in set(map(type, members)):
            if not issubclass(kind, VMobject):
                hint = ": use a Group" if issubclass(kind, Mobject) else ""
                raise TypeError(f"a {type(self).__name__} holds only VMobjects, and {kind.__name__} is none{hint}")
        stage.adopt(self, tuple(members))
        return self

    def __add__(self, vmobject: VMobject) -> VGroup:
        return VGroup(*self.submobjects, vmobject)

    def __iadd__(self, vmobject: VMobject) -> Self:
        return self.add(vmobject)

    def __sub__(self, vmobject: VMobject) -> VGroup:
        return VGroup(*self.submobjects).remove(vmobject)

    def __isub__(self, vmobject: VMobject) -> Self:
        return self.remove(vmobject)

    def __setitem__(self, key: Any, value: Any) -> None:
        members = self.submobjects
        members[key] = value
        self.submobjects = members

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(str, self._stage_members))})"

    def __str__(self) -> str:
        count = len(self._stage_members)
        return f"{type(self).__name__} of {count} submobject{'' if count == 1 else 's'}"


class VDict(VMobject):
    """VMobjects handled as one and found by key. `show_keys` writes each key beside its value."""

    def __init__(
        self,
        mapping_or_iterable: Mapping[Any, VMobject] | Iterable[tuple[Any, VMobject]] = (),
        show_keys: bool = False,
        **kwargs: Unpack[VMobjectOptions],
    ) -> None:
        super().__init__(**kwargs)
        self.show_keys = show_keys
        self.submob_dict: dict[Hashable, VMobject] = {}
        self.add(mapping_or_iterable)

    def add(self, mapping_or_iterable: Any) -> Self:
        """Add pairs of key and VMobject."""
        for key, value in dict(mapping_or_iterable).items():
            self.add_key_value_pair(key, value)
        return self

    def add_key_value_pair(self, key: Hashable, value: VMobject) -> Self:
        """Add a VMobject under a key."""
        if self.show_keys:
            from manimgx.formula import Tex

            value.add(Tex(str(key)).next_to(value, LEFT))
        super().add(value)
        self.submob_dict[key] = value
        return self

    def remove(self, key: Hashable) -> Self:
        """Take out the VMobject under a key."""
        return super().remove(self.submob_dict.pop(key))

    def get_all_submobjects(self) -> Iterable[VMobject]:
        """The values."""
        return self.submob_dict.values()

    def __getitem__(self, key: Hashable) -> VMobject:
        return self.submob_dict[key]

    def __setitem__(self, key: Hashable, value: VMobject) -> None:
        if key in self:
            self.remove(key)
        self.add_key_value_pair(key, value)

    def __delitem__(self, key: Hashable) -> None:
        self.remove(key)

    def __contains__(self, key: Hashable) -> bool:
        return key in self.submob_dict

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.submob_dict!r})"


class VectorizedPoint(VMobject):
    """An invisible point that can be placed and animated."""

    def __init__(
        self,
        location: PointLike = ORIGIN,
        color: Colors = BLACK,
        fill_opacity: float = 0,
        stroke_width: float = 0,
        artificial_width: float = 0.01,
        artificial_height: float = 0.01,
        **kwargs: Any,
    ) -> None:
        self.artificial_width, self.artificial_height = artificial_width, artificial_height
        super().__init__(color=color, fill_opacity=fill_opacity, stroke_width=stroke_width, **kwargs)
        self.set_location(location)

    @property  # type: ignore[misc]
    def width(self) -> float:
        return self.artificial_width

    @property  # type: ignore[misc]
    def height(self) -> float:
        return self.artificial_height

    def get_location(self) -> Point:
        """Where the point is."""
        return self.get_start()

    def set_location(self, new_loc: PointLike) -> Self:
        """Put the point somewhere."""
        return self.set_points((new_loc,))


class CurvesAsSubmobjects(VGroup):
    """A path with each of its curves a submobject, so that each can have its own colour."""

    def __init__(self, vmobject: VMobject, **kwargs: Unpack[VMobjectOptions]) -> None:
        super().__init__(**kwargs)
        curves = map(stage.Figure.path, vmobject.get_cubic_bezier_tuples())
        self.add(VMobject().match_style(vmobject)._stamp(curves))

    def point_from_proportion(self, alpha: float) -> Point:
        return VMobject().set_points(self.get_all_points()).point_from_proportion(alpha)


class DashedVMobject(VMobject):
    """A path cut into dashes, in the path's own paint.

    `dashed_ratio` is the share that is drawn, and `dash_offset` moves the pattern by a share of its period. Without
    `equal_lengths`, dashes span equally many curves instead.
    """

    def __init__(
        self,
        vmobject: VMobject,
        num_dashes: int = 15,
        dashed_ratio: float = 0.5,
        dash_offset: float = 0,
        color: Colors = WHITE,
        equal_lengths: bool = True,
        **kwargs: Any,
    ) -> None:
        checked_count(num_dashes, "dashes")
        self.num_dashes, self.dashed_ratio = num_dashes, dashed_ratio
        super().__init__(color=color, **kwargs)
        tips = [tip.copy() for name in ("tip", "start_tip") if (tip := vars(vmobject).get(name)) is not None]
        if tips:
            # Dashes are laid out over an arrow's whole length, up to the points of its tips.
            vmobject = vmobject.copy()
            vmobject.pop_tips()  # type: ignore[attr-defined]
        if num_dashes > 0 and vmobject.get_num_curves():
            shares = np.array(_dashes(num_dashes, dashed_ratio, dash_offset, vmobject.is_closed())).reshape(-1, 2)
            lengths = np.cumsum([0, *stage.chords(vmobject, 10).ravel()])
            if equal_lengths and lengths[-1] > 0:
                shares = np.interp(shares * lengths[-1], lengths, np.linspace(0, 1, len(lengths)))
            template = vmobject.copy()
            template._stage_members, template.updaters = [], []
            self.add(*template._stamp(stage.stretches(vmobject, list(map(tuple, shares.tolist())))))
        self.match_style(vmobject, family=False).add(*tips)


def _dashes(count: int, ratio: float, offset: float, closed: bool) -> list[tuple[float, float]]:
    """Where dashes start and end. An open path has one at each end; a dash pushed off one end returns at the other."""
    dash = ratio / count
    period = dash + (1 - ratio) / (count if closed else max(count - 1, 1))
    starts = [(index + offset % 1) * period for index in range(count)]
    if closed:
        return [(start, start + dash if start + dash <= 1 + 1e-12 else start + dash - 1) for start in starts]
    cut = [(max(start, 0), min(start + dash, 1)) for start in (*starts, starts[0] - period)]
    return [(start, end) for start, end in cut if end - start > 1e-12]
