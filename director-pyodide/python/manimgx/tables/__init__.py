"""Matrices and tables."""

from .matrix import (
    DecimalMatrix,
    IntegerMatrix,
    Matrix,
    MobjectMatrix,
    get_det_text,
    matrix_to_mobject,
    matrix_to_tex_string,
)
from .table import DecimalTable, IntegerTable, MathTable, MobjectTable, Table

__all__ = [
    "DecimalMatrix",
    "DecimalTable",
    "IntegerMatrix",
    "IntegerTable",
    "MathTable",
    "Matrix",
    "MobjectMatrix",
    "MobjectTable",
    "Table",
    "get_det_text",
    "matrix_to_mobject",
    "matrix_to_tex_string",
]
