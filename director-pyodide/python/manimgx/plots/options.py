"""The keyword arguments that plots pass on, for type checkers and editors."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from manimgx.typing import VMobjectOptions

if TYPE_CHECKING:
    from collections.abc import Iterable

    from .ranges import Range


class CurveOptions(VMobjectOptions, total=False):
    dt: float
    discontinuities: Iterable[float] | None
    use_smoothing: bool


class SampledOptions(CurveOptions, total=False):
    use_vectorized: bool


class ParametricOptions(CurveOptions, total=False):
    t_range: Range


class GraphOptions(SampledOptions, total=False):
    x_range: Range | None


class AxisOptions(VMobjectOptions, total=False):
    axis_config: dict[str, Any] | None
    x_axis_config: dict[str, Any] | None
    y_axis_config: dict[str, Any] | None
    tips: bool


class PlaneOptions(AxisOptions, total=False):
    x_range: Range | None
    y_range: Range | None
    x_length: float | None
    y_length: float | None
    background_line_style: dict[str, Any] | None
    faded_line_style: dict[str, Any] | None
    faded_line_ratio: int
