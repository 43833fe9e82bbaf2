"""`import manim`, for as long as a scene runs. An installed Manim CE is set aside meanwhile, and then put back.

Every name of ours is found under each of CE's module paths, so `manim.mobject.geometry.tips.ArrowTip` needs no table.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

import manimgx

_BRANCHES = ("animation", "camera", "constants", "mobject", "scene", "typing", "utils", "_config")
_TWIGS = ("bezier", "color", "iterables", "paths", "rate_functions", "simple_functions", "space_ops", "unit")
_OWN_MODULES = {"rate_functions": "maths.rate_functions", "paths": "paths", "unit": "unit"}
_UNEXPORTED = (
    "animation.animation",
    "maths.vectors",
    "maths.rotations",
    "maths.rate_functions",
    "paths",
    "typing",
    "interior",
)


@cache
def _public_names() -> dict[str, Any]:
    names = {name: getattr(manimgx, name) for name in import_module("manimgx.namespace").__all__}
    interior = import_module("manimgx.interior")
    names |= {name: getattr(interior, name) for name in ("frame", "console", "error_console")}
    return names | {"__all__": list(names), "__version__": "0.22.0"}


def _find(module_name: str, name: str) -> Any:
    """What an alias holds beside the public names."""
    if not name.startswith("__"):
        if name in (_BRANCHES if module_name == "manim" else _TWIGS):
            return import_module(f"{module_name}.{name}")
        if module_name == "manim.typing":
            return Any
        for path in _UNEXPORTED:
            if hasattr(module := import_module(f"manimgx.{path}"), name):
                return getattr(module, name)
    raise AttributeError(f"module {module_name!r} has no attribute {name!r}", name=name, obj=manimgx)


class _Finder:
    def __init__(self) -> None:
        self.found: set[str] = set()

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        package, *rest = name.split(".")
        if package != "manim":
            return None
        if "opengl" in rest:
            raise ModuleNotFoundError(f"{name} is for Manim CE's OpenGL renderer: use the usual classes", name=name)
        if rest and rest[0] not in _BRANCHES:
            raise ModuleNotFoundError(f"{name} is part of Manim CE's inner workings, which manimgx lacks", name=name)
        # A capital begins a class's name, which `from ... import` also tries as a module.
        if rest and not rest[-1].islower() and not isinstance(getattr(manimgx, rest[-1], None), ModuleType):
            return None
        self.found.add(name)
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        alias = ModuleType(spec.name)
        vars(alias).update(_public_names(), __getattr__=partial(_find, spec.name))
        if spec.name == "manim.utils":
            # Here it names a module, not the function.
            del vars(alias)["bezier"]
        return alias

    def exec_module(self, module: ModuleType) -> None:
        last = module.__name__.rpartition(".")[2]
        if last in _OWN_MODULES:
            sys.modules[module.__name__] = import_module(f"manimgx.{_OWN_MODULES[last]}")
        elif last.isupper():
            sys.modules[module.__name__] = getattr(manimgx, last)


_FINDER = _Finder()


def _take_out_manim() -> dict[str, ModuleType]:
    names = [name for name in sys.modules if name.startswith("manim.")] + ["manim"] if "manim" in sys.modules else []
    return {name: sys.modules.pop(name) for name in names}


def install() -> None:
    """Make `import manim` give manimgx from now on, as a notebook wants."""
    if _FINDER not in sys.meta_path:
        _take_out_manim()
        sys.meta_path.insert(0, _FINDER)


@contextmanager
def manim_alias() -> Iterator[None]:
    """Make `import manim` give manimgx inside a `with` block."""
    if _FINDER in sys.meta_path:
        yield
        return
    set_aside = _take_out_manim()
    install()
    try:
        yield
    finally:
        sys.meta_path.remove(_FINDER)
        while _FINDER.found:
            sys.modules.pop(_FINDER.found.pop(), None)
        sys.modules.update(set_aside)
