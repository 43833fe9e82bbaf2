"""Every name that `from manimgx import *` gives."""
# ruff: noqa: F403

from typing import TYPE_CHECKING

import numpy

from . import (
    animation,
    formula,
    geometry,
    graphs,
    maths,
    media,
    mobject,
    paths,
    plots,
    scene,
    tables,
    text,
    three_d,
)
from . import color as color
from . import constants as constants
from . import unit as unit
from .animation import *
from .author import logger as logger
from .color import *
from .configuration import config as config
from .configuration import tempconfig as tempconfig
from .constants import *
from .formula import *
from .geometry import *
from .graphs import *
from .maths import *
from .media import *
from .mobject import *
from .paths import *
from .plots import *
from .scene import *
from .tables import *
from .text import *
from .three_d import *

np = numpy

# mypy cannot follow such a sum, and without it takes every name that is imported by a star or under its own name.
if not TYPE_CHECKING:
    __all__ = ["color", "config", "constants", "logger", "np", "tempconfig", "unit"]
    __all__ += animation.__all__
    __all__ += color.__all__
    __all__ += constants.__all__
    __all__ += formula.__all__
    __all__ += geometry.__all__
    __all__ += graphs.__all__
    __all__ += maths.__all__
    __all__ += media.__all__
    __all__ += mobject.__all__
    __all__ += paths.__all__
    __all__ += plots.__all__
    __all__ += scene.__all__
    __all__ += tables.__all__
    __all__ += text.__all__
    __all__ += three_d.__all__
