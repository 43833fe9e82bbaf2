"""Values of a scene that its viewer can change.

::

    from manimgx.parameters import Number

    class Wave(Scene):
        frequency = Number(2, min=1, max=8)

        def construct(self):
            self.add(FunctionGraph(lambda x: np.sin(self.frequency * x)))
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import inf, isfinite
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, overload

from .author import suggestion
from .color import ManimColor

if TYPE_CHECKING:
    from .color import ParsableManimColor

Value = TypeVar("Value")


class Parameter(Generic[Value]):
    """Stands in a scene's class. Read from the scene, it gives the viewer's choice, or else its default."""

    kind: str

    def __init__(self, default: object, label: str | None) -> None:
        self.default, self.label = self.parse(default), label

    def parse(self, given: Any) -> Value:
        """The value that text from a command line, or a value from a page, stands for."""
        raise NotImplementedError

    def describe(self, value: Value) -> dict[str, object]:
        """What a player needs in order to show a control."""
        return {"kind": self.kind, "value": value}

    @overload
    def __get__(self, scene: None, owner: type) -> Self: ...
    @overload
    def __get__(self, scene: object, owner: type) -> Value: ...
    def __get__(self, scene: object, owner: type) -> Self | Value:
        return self if scene is None else self.default


class Number(Parameter[float]):
    """A number in a range, shown as a slider. With a whole `step` from a whole `min`, it is an int."""

    kind = "number"

    def __init__(
        self, default: float, min: float, max: float, step: float | None = None, label: str | None = None
    ) -> None:
        if not (isfinite(max - min) and (step is None or 0 < step < inf)):
            raise ValueError("a Number needs a finite min and max, and a step above zero if it has one")
        self.min, self.max, self.step = min, max, step
        super().__init__(default, label)

    def parse(self, given: Any) -> float:
        if not self.min <= (number := float(given)) <= self.max:
            raise ValueError(f"{given} is not between {self.min} and {self.max}")
        if not (isinstance(self.step, int) and isinstance(self.min, int)):
            return number
        if not number.is_integer():
            raise ValueError(f"{given} is not a whole number")
        return int(number)

    def describe(self, value: float) -> dict[str, object]:
        bounds = {"min": self.min, "max": self.max, "step": self.step}
        return super().describe(value) | {name: float(bound) for name, bound in bounds.items() if bound is not None}


class Choice(Parameter[Value]):
    """One of several options, shown as a menu. The default is the first, unless one is named."""

    kind = "choice"

    def __init__(self, options: Sequence[Value], default: Value | None = None, label: str | None = None) -> None:
        self.options = {str(option): option for option in options}
        super().__init__(next(iter(options), "") if default is None else default, label)

    def parse(self, given: Any) -> Value:
        if str(given) not in self.options:
            raise ValueError(f"{given!r} is none of {', '.join(self.options)}")
        return self.options[str(given)]

    def describe(self, value: Value) -> dict[str, object]:
        return {"kind": self.kind, "value": str(value), "options": list(self.options)}


class Switch(Parameter[bool]):
    """On or off."""

    kind = "switch"

    def __init__(self, default: bool = False, label: str | None = None) -> None:
        super().__init__(default, label)

    def parse(self, given: Any) -> bool:
        if (word := str(given).lower()) not in ("true", "on", "yes", "1", "false", "off", "no", "0"):
            raise ValueError(f"{given!r} is neither on nor off")
        return word in ("true", "on", "yes", "1")


class Color(Parameter[ManimColor]):
    """A colour, shown as a colour picker."""

    kind = "color"

    def __init__(self, default: ParsableManimColor, label: str | None = None) -> None:
        super().__init__(default, label)

    def parse(self, given: Any) -> ManimColor:
        return ManimColor(given)

    def describe(self, value: ManimColor) -> dict[str, object]:
        return {"kind": self.kind, "value": value.to_hex().lower()}


def declared(scene_class: type) -> dict[str, Parameter[Any]]:
    """A scene's parameters by name, those of its bases first."""
    members = {name: member for base in reversed(scene_class.__mro__) for name, member in vars(base).items()}
    return {name: member for name, member in members.items() if isinstance(member, Parameter)}


def parse_all(scene_class: type, given: Mapping[str, object]) -> dict[str, object]:
    """The values that a viewer's choices stand for."""
    known, values = declared(scene_class), {}
    for name, choice in given.items():
        if name not in known:
            has = f"It has {', '.join(known)}." if known else "It has none."
            raise ValueError(f"{scene_class.__name__} has no parameter {name!r}. {has}{suggestion(name, known)}")
        try:
            values[name] = known[name].parse(choice)
        except (TypeError, ValueError) as error:
            raise ValueError(f"parameter {name}: {error}") from None
    return values


def controls(scene: object) -> list[dict[str, object]]:
    """What a player needs in order to show a scene's controls."""
    return [
        {"name": name, "label": parameter.label or name.replace("_", " ")} | parameter.describe(getattr(scene, name))
        for name, parameter in declared(type(scene)).items()
    ]
