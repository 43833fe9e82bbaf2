"""Formulas in LaTeX and Typst, numbers, and the animations that change them."""

from .headings import BulletedList, Title
from .matching import TransformMatchingShapes, TransformMatchingTex
from .numbers import ChangeDecimalToValue, ChangingDecimal, DecimalNumber, Integer, Variable
from .templates import TexFontTemplates, TexTemplate, TexTemplateLibrary
from .tex import MathTex, SingleStringMathTex, Tex
from .typst import MathTypst, Typst

__all__ = [
    "BulletedList",
    "ChangeDecimalToValue",
    "ChangingDecimal",
    "DecimalNumber",
    "Integer",
    "MathTex",
    "MathTypst",
    "SingleStringMathTex",
    "Tex",
    "TexFontTemplates",
    "TexTemplate",
    "TexTemplateLibrary",
    "Title",
    "TransformMatchingShapes",
    "TransformMatchingTex",
    "Typst",
    "Variable",
]
