"""Numbers that can be animated, because they are kept as the coordinates of an unseen point."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Self, Unpack

import numpy as np

from manimgx._engine import stage

from .mobject import Mobject

if TYPE_CHECKING:
    from manimgx.typing import MobjectOptions


def _arithmetic(operation: Callable[[Any, Any], Any]) -> tuple[Any, Any]:
    """An operator that makes a new tracker, and its in-place form."""

    def result(tracker: ValueTracker, number: Any) -> Any:
        if isinstance(number, Mobject):
            raise ValueError("a tracker is combined with a number: use get_value() on the other tracker")
        return operation(tracker.get_value(), number)

    return lambda self, number: type(self)(result(self, number)), lambda self, number: self.set_value(
        result(self, number)
    )


class ValueTracker(Mobject):
    """A number for updaters to read: `self.play(tracker.animate.set_value(3))`."""

    def __init__(self, value: Any = 0, **kwargs: Unpack[MobjectOptions]) -> None:
        super().__init__(**kwargs)
        self.set_value(value)

    def get_value(self) -> Any:
        """The number."""
        return stage.first_x(self)

    def set_value(self, value: Any) -> Self:
        """Change the number."""
        stage.set_points(self, ((float(value), 0.0, 0.0),))
        return self

    def increment_value(self, d_value: Any) -> Self:
        """Add to the number."""
        return self.set_value(self.get_value() + d_value)

    def __bool__(self) -> bool:
        return bool(self.get_value())

    __add__, __iadd__ = _arithmetic(operator.add)
    __sub__, __isub__ = _arithmetic(operator.sub)
    __mul__, __imul__ = _arithmetic(operator.mul)
    __truediv__, __itruediv__ = _arithmetic(operator.truediv)
    __floordiv__, __ifloordiv__ = _arithmetic(operator.floordiv)
    __mod__, __imod__ = _arithmetic(operator.mod)
    __pow__, __ipow__ = _arithmetic(operator.pow)


class ComplexValueTracker(ValueTracker):
    """A complex number for updaters to read."""

    def get_value(self) -> complex:
        real, imaginary, _ = stage.point(self, 0)
        return np.complex128(complex(real, imaginary))

    def set_value(self, value: complex) -> Self:
        value = complex(value)
        stage.set_points(self, ((value.real, value.imag, 0.0),))
        return self
