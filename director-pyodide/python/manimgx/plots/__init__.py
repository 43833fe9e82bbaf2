"""Axes, and what is drawn on them: graphs, charts and fields."""

from .axes import Axes
from .calculus import CoordinateSystem
from .charts import BarChart, SampleSpace
from .curves import FunctionGraph, ImplicitFunction, ParametricFunction
from .fields import ArrowVectorField, VectorField
from .number_line import NumberLine, UnitInterval
from .planes import ComplexPlane, NumberPlane
from .polar import PolarPlane
from .scales import LinearBase, LogBase
from .streams import StreamLines

__all__ = [
    "ArrowVectorField",
    "Axes",
    "BarChart",
    "ComplexPlane",
    "CoordinateSystem",
    "FunctionGraph",
    "ImplicitFunction",
    "LinearBase",
    "LogBase",
    "NumberLine",
    "NumberPlane",
    "ParametricFunction",
    "PolarPlane",
    "SampleSpace",
    "StreamLines",
    "UnitInterval",
    "VectorField",
]
