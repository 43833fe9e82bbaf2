"""manimgx runs scenes written for Manim Community Edition. `from manimgx import *` gives the names that CE's does."""

import sys
from importlib import import_module
from importlib.machinery import PathFinder
from typing import TYPE_CHECKING

__version__ = "0.1.0"

if TYPE_CHECKING:
    from .namespace import *
else:

    def __getattr__(name: str) -> object:
        # The names are loaded when one is first asked for: a command that is given a take needs none.
        if not name.startswith("_") and PathFinder.find_spec(f"{__name__}.{name}", __path__):
            return import_module(f"{__name__}.{name}")
        if name == "__all__" or not name.startswith("_"):
            namespace = import_module(f"{__name__}.namespace")
            globals().update({each: getattr(namespace, each) for each in ["__all__", *namespace.__all__]})
        if name in globals():
            return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*__getattr__("__all__"), *globals()})


def load_ipython_extension(shell: object) -> None:
    """What `%load_ext manimgx` calls."""
    from .embed import notebook

    notebook.install(shell)


if "IPython" in sys.modules:
    from .embed.notebook import install_if_running

    install_if_running()
