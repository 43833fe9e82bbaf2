"""Animations."""

from .animation import Add, Animation, Wait, override_animation
from .applying import ApplyComplexFunction, ApplyFunction, ApplyMatrix, ApplyMethod, ApplyPointwiseFunction, ApplyPointwiseFunctionToCenter, FadeToColor, Restore, ScaleInPlace, ShrinkToCenter
from .changing import AnimatedBoundary, TracedPath
from .composition import AnimationGroup, LaggedStart, LaggedStartMap, Succession
from .creation import Create, DrawBorderThenFill, ShowIncreasingSubsets, ShowPartial, ShowSubmobjectsOneByOne, SpiralIn, Uncreate, Unwrite, Write
from .fading import FadeIn, FadeOut, FadeTransform, FadeTransformPieces
from .growing import GrowArrow, GrowFromCenter, GrowFromEdge, GrowFromPoint, SpinInFromNothing
from .indication import ApplyWave, Blink, Broadcast, Circumscribe, Flash, FocusOn, Indicate, ShowPassingFlash, ShowPassingFlashWithThinningStrokeWidth, Wiggle
from .movement import ComplexHomotopy, Homotopy, MoveAlongPath, PhaseFlow, SmoothedVectorizedHomotopy
from .rotation import Rotate, Rotating
from .speed import ChangeSpeed
from .transform import ClockwiseTransform, CounterclockwiseTransform, CyclicReplace, MoveToTarget, ReplacementTransform, Swap, Transform, TransformAnimations, TransformFromCopy
from .updating import MaintainPositionRelativeTo, UpdateFromAlphaFunc, UpdateFromFunc, always, always_redraw, always_rotate, always_shift, assert_is_mobject_method, cycle_animation, f_always, turn_animation_into_updater

__all__ = ['Add', 'AnimatedBoundary', 'Animation', 'AnimationGroup', 'ApplyComplexFunction', 'ApplyFunction', 'ApplyMatrix', 'ApplyMethod', 'ApplyPointwiseFunction', 'ApplyPointwiseFunctionToCenter', 'ApplyWave', 'Blink', 'Broadcast', 'ChangeSpeed', 'Circumscribe', 'ClockwiseTransform', 'ComplexHomotopy', 'CounterclockwiseTransform', 'Create', 'CyclicReplace', 'DrawBorderThenFill', 'FadeIn', 'FadeOut', 'FadeToColor', 'FadeTransform', 'FadeTransformPieces', 'Flash', 'FocusOn', 'GrowArrow', 'GrowFromCenter', 'GrowFromEdge', 'GrowFromPoint', 'Homotopy', 'Indicate', 'LaggedStart', 'LaggedStartMap', 'MaintainPositionRelativeTo', 'MoveAlongPath', 'MoveToTarget', 'PhaseFlow', 'ReplacementTransform', 'Restore', 'Rotate', 'Rotating', 'ScaleInPlace', 'ShowIncreasingSubsets', 'ShowPartial', 'ShowPassingFlash', 'ShowPassingFlashWithThinningStrokeWidth', 'ShowSubmobjectsOneByOne', 'ShrinkToCenter', 'SmoothedVectorizedHomotopy', 'SpinInFromNothing', 'SpiralIn', 'Succession', 'Swap', 'TracedPath', 'Transform', 'TransformAnimations', 'TransformFromCopy', 'Uncreate', 'Unwrite', 'UpdateFromAlphaFunc', 'UpdateFromFunc', 'Wait', 'Wiggle', 'Write', 'always', 'always_redraw', 'always_rotate', 'always_shift', 'assert_is_mobject_method', 'cycle_animation', 'f_always', 'override_animation', 'turn_animation_into_updater']
