"""manimgx runs scenes written for Manim Community Edition. `from manimgx import *` gives the names that CE's does."""

import numpy as np

from . import animation, color, constants, geometry, maths, mobject, paths, scene, unit
from .animation import *
from .author import logger
from .color import *
from .configuration import config, tempconfig
from .constants import *
from .geometry import *
from .maths import *
from .mobject import *
from .paths import *
from .scene import *

__version__ = "0.1.0"

__all__ = ["color", "config", "constants", "logger", "np", "tempconfig", "unit"]
__all__ += animation.__all__
__all__ += color.__all__
__all__ += constants.__all__
__all__ += geometry.__all__
__all__ += maths.__all__
__all__ += mobject.__all__
__all__ += paths.__all__
__all__ += scene.__all__
