"""`import manim` gives manimgx, unless Manim CE is installed.

Python prefers CE's package to this file when the two lie side by side. A CE further along the path is looked for here.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from manimgx import *
else:
    import os
    import sys
    from importlib import import_module
    from importlib.machinery import PathFinder
    from importlib.util import module_from_spec

    elsewhere = [folder for folder in sys.path if os.path.abspath(folder) != os.path.dirname(__file__)]
    # An import gives whatever stands in `sys.modules` once the file has run.
    if (other := PathFinder.find_spec("manim", elsewhere)) and other.loader and other.submodule_search_locations:
        sys.modules["manim"] = module_from_spec(other)
        other.loader.exec_module(sys.modules["manim"])
    else:
        import_module("manimgx.alias").install()
        import_module("manim")
