"""Mobjects made from files, pixels, points and other shapes."""

from .boolean import Difference, Exclusion, Intersection, Union
from .image import RESAMPLING_ALGORITHMS, ImageMobject
from .point_cloud import Mobject1D, Mobject2D, PGroup, PMobject, Point, PointCloudDot
from .svg import SVGMobject
from .svg_elements import VMobjectFromSVGPath

__all__ = [
    "RESAMPLING_ALGORITHMS",
    "Difference",
    "Exclusion",
    "ImageMobject",
    "Intersection",
    "Mobject1D",
    "Mobject2D",
    "PGroup",
    "PMobject",
    "Point",
    "PointCloudDot",
    "SVGMobject",
    "Union",
    "VMobjectFromSVGPath",
]
