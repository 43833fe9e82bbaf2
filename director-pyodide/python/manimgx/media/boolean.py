"""Shapes made of what other shapes fill. Curves stay curves, and a group counts as all that its members fill."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .._engine import files
from ..mobject import VMobject


class _BooleanOps(VMobject):
    def __init__(self, operation: str, operands: Sequence[VMobject], **kwargs: Any) -> None:
        if len(operands) < 2:
            raise ValueError(f"At least 2 mobjects needed for {type(self).__name__}.")
        for operand in operands:
            if not isinstance(operand, VMobject):
                raise TypeError(f"{type(self).__name__} combines VMobjects, but was given {operand!r}.")
        super().__init__(**kwargs)
        # The members of a shape that has an outline of its own, such as its label, are no part of it.
        paths = [[shape] if shape.has_points() else shape.family_members_with_points() for shape in operands]
        self._stage_figure = files.combine(operation, [[path._stage_figure for path in group] for group in paths])


class Union(_BooleanOps):
    """What any of the shapes fills."""

    def __init__(self, *vmobjects: VMobject, **kwargs: Any) -> None:
        super().__init__("union", vmobjects, **kwargs)


class Intersection(_BooleanOps):
    """What all of the shapes fill."""

    def __init__(self, *vmobjects: VMobject, **kwargs: Any) -> None:
        super().__init__("intersection", vmobjects, **kwargs)


class Difference(_BooleanOps):
    """What `subject` fills and `clip` does not."""

    def __init__(self, subject: VMobject, clip: VMobject, **kwargs: Any) -> None:
        super().__init__("difference", (subject, clip), **kwargs)


class Exclusion(_BooleanOps):
    """What one of the two shapes fills, but not both."""

    def __init__(self, subject: VMobject, clip: VMobject, **kwargs: Any) -> None:
        super().__init__("exclusion", (subject, clip), **kwargs)
