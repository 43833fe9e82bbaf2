"""Types for annotations. Keyword arguments that classes pass to their bases are listed here, so editors offer them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias, TypedDict

import numpy as np

if TYPE_CHECKING:
    from .color import ParsableManimColor
    from .constants import CapStyleType, LineJointType
    from .mobject import Mobject

Point: TypeAlias = np.ndarray[Any, np.dtype[np.float64]]
Points: TypeAlias = np.ndarray[Any, np.dtype[np.float64]]
PointLike: TypeAlias = np.ndarray[Any, Any] | Sequence[float]
PointsLike: TypeAlias = np.ndarray[Any, Any] | Sequence[PointLike]
Colors: TypeAlias = "ParsableManimColor | Sequence[ParsableManimColor]"
Opacities: TypeAlias = float | Sequence[float] | np.ndarray[Any, Any]
RateFunction: TypeAlias = Callable[[float], float]
PathFunction: TypeAlias = Callable[[Points, Points, float], Points]
Updater: TypeAlias = Callable[[Any], object] | Callable[[Any, float], object]


class MobjectOptions(TypedDict, total=False):
    color: Colors | None
    name: str | None
    dim: int
    target: Mobject | None
    z_index: float


class VMobjectOptions(MobjectOptions, total=False):
    fill_color: Colors | None
    fill_opacity: Opacities
    stroke_color: Colors | None
    stroke_opacity: Opacities
    stroke_width: float
    background_stroke_color: Colors | None
    background_stroke_opacity: float
    background_stroke_width: float
    sheen_factor: float
    joint_type: LineJointType | None
    sheen_direction: PointLike
    close_new_points: bool
    pre_function_handle_to_anchor_scale_factor: float
    make_smooth_after_applying_functions: bool
    background_image: object
    shade_in_3d: bool
    tolerance_for_point_equality: float
    n_points_per_cubic_curve: int
    cap_style: CapStyleType


class Pivot(TypedDict, total=False):
    about_point: PointLike | None
    about_edge: PointLike | None


class AnimationOptions(TypedDict, total=False):
    lag_ratio: float
    run_time: float
    rate_func: RateFunction
    reverse_rate_function: bool
    name: str | None
    remover: bool
    suspend_mobject_updating: bool
    introducer: bool
    use_override: bool


class TransformOptions(AnimationOptions, total=False):
    path_func: PathFunction | None
    path_arc: float
    path_arc_axis: PointLike
    path_arc_centers: PointsLike | PointLike | None
    replace_mobject_with_target_in_scene: bool
