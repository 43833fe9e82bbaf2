"""Text in any script, set by the engine, and the animations that type it."""

from .code import Code
from .fonts import register_font
from .markup_text import MarkupText
from .paragraph import Paragraph
from .plain_text import Text
from .typewriter import (
    AddTextLetterByLetter,
    AddTextWordByWord,
    RemoveTextLetterByLetter,
    TypeWithCursor,
    UntypeWithCursor,
)

__all__ = [
    "AddTextLetterByLetter",
    "AddTextWordByWord",
    "Code",
    "MarkupText",
    "Paragraph",
    "RemoveTextLetterByLetter",
    "Text",
    "TypeWithCursor",
    "UntypeWithCursor",
    "register_font",
]
