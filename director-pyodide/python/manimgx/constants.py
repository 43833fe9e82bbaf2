"""Manim's directions, spacings, weights and other fixed values."""

from __future__ import annotations

import math
from enum import Enum
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from .typing import Point

ORIGIN: Point = np.array((0.0, 0.0, 0.0))
RIGHT: Point = np.array((1.0, 0.0, 0.0))
LEFT: Point = np.array((-1.0, 0.0, 0.0))
UP: Point = np.array((0.0, 1.0, 0.0))
DOWN: Point = np.array((0.0, -1.0, 0.0))
OUT: Point = np.array((0.0, 0.0, 1.0))
IN: Point = np.array((0.0, 0.0, -1.0))
X_AXIS, Y_AXIS, Z_AXIS = RIGHT.copy(), UP.copy(), OUT.copy()
UL, UR, DL, DR = UP + LEFT, UP + RIGHT, DOWN + LEFT, DOWN + RIGHT

PI = math.pi
TAU = math.tau
DEGREES = TAU / 360

SMALL_BUFF = 0.1
MED_SMALL_BUFF = 0.25
MED_LARGE_BUFF = 0.5
LARGE_BUFF = 1
DEFAULT_MOBJECT_TO_EDGE_BUFFER = MED_LARGE_BUFF
DEFAULT_MOBJECT_TO_MOBJECT_BUFFER = MED_SMALL_BUFF

DEFAULT_ARROW_TIP_LENGTH = 0.35
DEFAULT_DASH_LENGTH = 0.05
DEFAULT_DOT_RADIUS = 0.08
DEFAULT_SMALL_DOT_RADIUS = 0.04
DEFAULT_STROKE_WIDTH = 4
DEFAULT_POINT_DENSITY_1D = 10
DEFAULT_POINT_DENSITY_2D = 25
DEFAULT_POINTWISE_FUNCTION_RUN_TIME = 3.0
DEFAULT_WAIT_TIME = 1.0

DEFAULT_FONT_SIZE = 48
SCALE_FACTOR_PER_FONT_POINT = 1 / 960
START_X, START_Y = 30, 20
NORMAL, ITALIC, OBLIQUE = "NORMAL", "ITALIC", "OBLIQUE"
THIN, ULTRALIGHT, LIGHT, SEMILIGHT, BOOK, MEDIUM = "THIN", "ULTRALIGHT", "LIGHT", "SEMILIGHT", "BOOK", "MEDIUM"
SEMIBOLD, BOLD, ULTRABOLD, HEAVY, ULTRAHEAVY = "SEMIBOLD", "BOLD", "ULTRABOLD", "HEAVY", "ULTRAHEAVY"

RESAMPLING_ALGORITHMS = {"nearest": 0, "none": 0, "bilinear": 2, "linear": 2, "bicubic": 3, "cubic": 3}

DEFAULT_QUALITY = "high_quality"
QUALITIES: dict[str, dict[str, Any]] = {
    f"{name}_quality": {"flag": flag, "pixel_height": height, "pixel_width": width, "frame_rate": rate}
    for name, flag, width, height, rate in (
        ("fourk", "k", 3840, 2160, 60),
        ("production", "p", 2560, 1440, 60),
        ("high", "h", 1920, 1080, 60),
        ("medium", "m", 1280, 720, 30),
        ("low", "l", 854, 480, 15),
        ("example", None, 854, 480, 30),
    )
}


class LineJointType(Enum):
    """How a stroke turns a corner."""

    AUTO = 0
    ROUND = 1
    BEVEL = 2
    MITER = 3


class CapStyleType(Enum):
    """How a stroke ends."""

    AUTO = 0
    ROUND = 1
    BUTT = 2
    SQUARE = 3


class RendererType(Enum):
    """Manim CE's renderers. Scenes here behave as they do under `CAIRO`."""

    CAIRO = "cairo"
    OPENGL = "opengl"


# fmt: off
__all__ = [
    "BOLD", "BOOK", "CapStyleType", "DEFAULT_ARROW_TIP_LENGTH", "DEFAULT_DASH_LENGTH", "DEFAULT_DOT_RADIUS",
    "DEFAULT_FONT_SIZE", "DEFAULT_MOBJECT_TO_EDGE_BUFFER", "DEFAULT_MOBJECT_TO_MOBJECT_BUFFER",
    "DEFAULT_POINTWISE_FUNCTION_RUN_TIME", "DEFAULT_POINT_DENSITY_1D", "DEFAULT_POINT_DENSITY_2D", "DEFAULT_QUALITY",
    "DEFAULT_SMALL_DOT_RADIUS", "DEFAULT_STROKE_WIDTH", "DEFAULT_WAIT_TIME", "DEGREES", "DL", "DOWN", "DR", "HEAVY",
    "IN", "ITALIC", "LARGE_BUFF", "LEFT", "LIGHT", "LineJointType", "MEDIUM", "MED_LARGE_BUFF", "MED_SMALL_BUFF",
    "NORMAL", "OBLIQUE", "ORIGIN", "OUT", "PI", "QUALITIES", "RESAMPLING_ALGORITHMS", "RIGHT", "RendererType",
    "SCALE_FACTOR_PER_FONT_POINT", "SEMIBOLD", "SEMILIGHT", "SMALL_BUFF", "START_X", "START_Y", "TAU", "THIN", "UL",
    "ULTRABOLD", "ULTRAHEAVY", "ULTRALIGHT", "UP", "UR", "X_AXIS", "Y_AXIS", "Z_AXIS",
]
# fmt: on
