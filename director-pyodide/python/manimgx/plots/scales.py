"""How an axis's even steps turn into the numbers that they stand for."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from collections.abc import Iterable

    from manimgx.mobject import VMobject


class _ScaleBase:
    """The base of all scales. One with `custom_labels` makes its own labels."""

    def __init__(self, custom_labels: bool = False) -> None:
        self.custom_labels = custom_labels

    def function(self, value: Any) -> Any:
        """The number at a place on the axis, or an array of them."""
        raise NotImplementedError

    def inverse_function(self, value: Any) -> Any:
        """The place on the axis of a number, or an array of them."""
        raise NotImplementedError

    def get_custom_labels(
        self, val_range: Iterable[float], unit_decimal_places: int = 0, **base_config: Any
    ) -> list[VMobject]:
        """A label for each number."""
        raise NotImplementedError


class LinearBase(_ScaleBase):
    """The usual scale, on which a step of 1 stands for `scale_factor`."""

    def __init__(self, scale_factor: float = 1.0) -> None:
        super().__init__()
        self.scale_factor = scale_factor

    def function(self, value: Any) -> Any:
        """The number at a place on the axis."""
        return self.scale_factor * value

    def inverse_function(self, value: Any) -> Any:
        """The place on the axis of a number."""
        return value / self.scale_factor


class LogBase(_ScaleBase):
    """A scale whose range is of exponents of `base`. With `custom_labels` its numbers are written as powers."""

    def __init__(self, base: float = 10, custom_labels: bool = True) -> None:
        super().__init__(custom_labels)
        self.base = base

    def function(self, value: Any) -> Any:
        """`base` to a power."""
        return float(self.base) ** value

    def inverse_function(self, value: Any) -> Any:
        """The logarithm of a number."""
        if np.any(value <= 0):
            raise ValueError(f"A logarithmic axis has positive numbers only, but {np.min(value):g} was given")
        return np.log(value) / np.log(self.base)

    def get_custom_labels(
        self, val_range: Iterable[float], unit_decimal_places: int = 0, **base_config: Any
    ) -> list[VMobject]:
        """Each number as a power of the base. `base_config` holds arguments of `Integer`."""
        from manimgx.formula import Integer

        powers = (f"^{{{self.inverse_function(value):z.{unit_decimal_places}f}}}" for value in val_range)
        return [Integer(self.base, unit=power, **base_config) for power in powers]
