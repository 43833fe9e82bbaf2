"""Transforms whose target is made by applying a method or a function."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from manimgx.constants import DEFAULT_POINTWISE_FUNCTION_RUN_TIME, ORIGIN
from manimgx.mobject import Mobject

from .transform import Transform

if TYPE_CHECKING:
    from manimgx.typing import Colors, Point, PointLike, PointsLike, TransformOptions


class ApplyMethod(Transform):
    """Animates one call of a mobject's method. A dictionary after the arguments holds the call's keywords."""

    def __init__(self, method: Any, *args: Any, **kwargs: Unpack[TransformOptions]) -> None:
        self.check_validity_of_input(method)
        self.method, self.method_args = method, args
        super().__init__(method.__self__, **kwargs)

    def check_validity_of_input(self, method: object) -> None:
        """Raise unless this is a method of a mobject."""
        if not isinstance(getattr(method, "__self__", None), Mobject):
            raise ValueError("give the method itself and then its arguments, as in ApplyMethod(square.shift, UP)")

    def create_target(self) -> Any:
        args = list(self.method_args)
        keywords = args.pop() if args and isinstance(args[-1], dict) else {}
        target = self.mobject.copy()
        self.method.__func__(target, *args, **keywords)
        return target


class ApplyPointwiseFunction(ApplyMethod):
    """Moves each point to its image."""

    def __init__(
        self,
        function: Callable[[Point], PointLike],
        mobject: Mobject,
        run_time: float = DEFAULT_POINTWISE_FUNCTION_RUN_TIME,
        **kwargs: Any,
    ) -> None:
        super().__init__(mobject.apply_function, function, run_time=run_time, **kwargs)


class ApplyPointwiseFunctionToCenter(ApplyPointwiseFunction):
    """Moves a mobject to the image of its centre."""

    def __init__(self, function: Callable[[Point], PointLike], mobject: Mobject, **kwargs: Any) -> None:
        super().__init__(function, mobject, **kwargs)
        self.method = mobject.apply_function_to_position


def full_matrix(matrix: PointsLike) -> np.ndarray[Any, Any]:
    """A 2×2 or 3×3 matrix as 3×3."""
    given, full = np.asarray(matrix, float), np.identity(3)
    if given.shape not in ((2, 2), (3, 3)):
        raise ValueError(f"the matrix must be 2×2 or 3×3, not of shape {given.shape}")
    full[: len(given), : len(given)] = given
    return full


class ApplyMatrix(ApplyPointwiseFunction):
    """Applies a 2×2 or 3×3 matrix about a point."""

    def __init__(self, matrix: PointsLike, mobject: Mobject, about_point: PointLike = ORIGIN, **kwargs: Any) -> None:
        super().__init__(lambda point: point, mobject, **kwargs)
        self.method, self.method_args = mobject.apply_matrix, (self.initialize_matrix(matrix), about_point)

    def initialize_matrix(self, matrix: PointsLike) -> np.ndarray[Any, Any]:
        """The matrix as 3×3."""
        return full_matrix(matrix)


class ApplyComplexFunction(ApplyMethod):
    """Moves each point to its image as a complex number."""

    def __init__(self, function: Callable[[complex], complex], mobject: Mobject, **kwargs: Any) -> None:
        self.function = function
        super().__init__(mobject.apply_complex_function, function, **kwargs)


class FadeToColor(ApplyMethod):
    """Changes a mobject's colour."""

    def __init__(self, mobject: Mobject, color: Colors, **kwargs: Unpack[TransformOptions]) -> None:
        super().__init__(mobject.set_color, color, **kwargs)


class ScaleInPlace(ApplyMethod):
    """Resizes a mobject about its centre."""

    def __init__(self, mobject: Mobject, scale_factor: float, **kwargs: Unpack[TransformOptions]) -> None:
        super().__init__(mobject.scale, scale_factor, **kwargs)


class ShrinkToCenter(ScaleInPlace):
    """Shrinks a mobject to nothing."""

    def __init__(self, mobject: Mobject, **kwargs: Unpack[TransformOptions]) -> None:
        super().__init__(mobject, 0, **kwargs)


class Restore(ApplyMethod):
    """Takes a mobject back to its last `save_state`."""

    def __init__(self, mobject: Mobject, **kwargs: Unpack[TransformOptions]) -> None:
        super().__init__(mobject.restore, **kwargs)


class ApplyFunction(Transform):
    """Transforms a mobject into what a function makes of a copy of it."""

    def __init__(
        self, function: Callable[[Any], Mobject], mobject: Mobject, **kwargs: Unpack[TransformOptions]
    ) -> None:
        self.function = function
        super().__init__(mobject, **kwargs)

    def create_target(self) -> Any:
        target = self.function(self.mobject.copy())
        if not isinstance(target, Mobject):
            raise TypeError("the function given to ApplyFunction must return the mobject")
        return target
