"""Writes the Python API's reference, from its signatures and docstrings.

    python scripts/reference.py FOLDER

Signatures are read from the source rather than from the objects, so that a default shows as `ORIGIN`, not as an array.
"""

import ast
import copy
import importlib
import inspect
import sys
import textwrap
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, is_typeddict

PAGES = {
    "scene": "Scenes and cameras",
    "mobject": "Mobjects, groups and trackers",
    "animation": "Animations",
    "geometry": "Shapes",
    "plots": "Axes, plots and fields",
    "text": "Text and code",
    "formula": "Formulas and numbers",
    "tables": "Matrices and tables",
    "graphs": "Graphs",
    "media": "SVG, images, point clouds and Boolean shapes",
    "three_d": "3D",
    "color": "Colours",
    "constants": "Constants",
    "maths": "Vectors, curves and iterables",
    "maths.rate_functions": "Rate functions",
    "paths": "Path functions",
    "configuration": "Settings",
    "parameters": "A scene's parameters",
    "export": "Rendering from Python",
    "preview": "Previewing from Python",
    "typing": "Types in signatures",
}
MODULES = {name: importlib.import_module(f"manimgx.{name}") for name in PAGES}


def is_ours(value: object) -> bool:
    return callable(value) and getattr(value, "__module__", "").startswith("manimgx.")


def offered(module: ModuleType) -> dict[str, Any]:
    """A module's `__all__`, and the other classes and functions that are its own."""
    own = [name for name, value in vars(module).items() if is_ours(value) and module.__name__ in value.__module__]
    names = {*getattr(module, "__all__", ()), *(name for name in own if not name.startswith("_"))}
    return {name: getattr(module, name) for name in sorted(names, key=lambda name: (name.lower(), name))}


OFFERS = {page: offered(module) for page, module in MODULES.items()}
HOMES = {value: page for page, names in OFFERS.items() for value in names.values() if is_ours(value)}


@cache
def tree_of(module: str) -> ast.Module:
    return ast.parse(inspect.getsource(sys.modules[module]))


def definition(value: Any) -> ast.FunctionDef | ast.ClassDef | None:
    """Where a class or function is written, unless a program or the engine makes it."""
    node: Any = tree_of(value.__module__) if hasattr(sys.modules.get(value.__module__), "__file__") else None
    for name in value.__qualname__.split("."):
        node = {getattr(child, "name", ""): child for child in getattr(node, "body", ())}.get(name)
    return node  # type: ignore[no-any-return]


def signature(function: Any, *, returns: bool = True) -> str:
    node = definition(inspect.unwrap(function))
    if not isinstance(node, ast.FunctionDef):
        return str(inspect.signature(function)).replace("'", "").replace("(self, ", "(").replace("(self)", "()")
    arguments = copy.copy(node.args)
    arguments.args = [argument for argument in arguments.args if argument.arg not in ("self", "cls")]
    result = f" -> {ast.unparse(node.returns)}" if returns and node.returns else ""
    return f"({ast.unparse(arguments)}){result}"


def words(value: object) -> str:
    return inspect.cleandoc(value.__doc__ or "")


def item(code: str, text: str) -> str:
    return f"- `{code}`" + (f"<br>\n{textwrap.indent(text, '  ')}" if text else "")


def link(cls: type) -> str:
    return f"[{cls.__name__}]({HOMES[cls]}.md#{cls.__name__.lower()})"


def fields(cls: type) -> list[str]:
    """A class's annotated attributes, as they are written."""
    lines = [line for line in getattr(definition(cls), "body", ()) if isinstance(line, ast.AnnAssign)]
    return [text for text in map(ast.unparse, lines) if not text.startswith("_")]


def members(cls: type, parents: list[type]) -> Iterator[str]:
    """What a class adds to its parents. That includes what it takes from bases that have no entry."""
    inherited = {base for parent in parents for base in parent.__mro__}
    own = [base for base in reversed(cls.__mro__) if base not in inherited and is_ours(base)]
    yield from (item(field, "") for base in own for field in fields(base))
    for name, member in sorted({name: member for base in own for name, member in vars(base).items()}.items()):
        member = getattr(member, "__func__", member)
        if name.startswith("_") or (not words(member) and any(hasattr(parent, name) for parent in parents)):
            continue
        if isinstance(member, property):
            yield item(name, words(member))
        elif inspect.isfunction(member):
            yield item(name + signature(member), words(member))


def class_entry(name: str, cls: type) -> list[str]:
    ancestors = [base for base in cls.__mro__[1:] if base in HOMES]
    parents = [base for base in ancestors if not any(base in other.__mro__[1:] for other in ancestors)]
    start = cls.__init__  # type: ignore[misc]
    call = f"`{name}{signature(start, returns=False)}`" if is_ours(start) and "__init__" in vars(cls) else ""
    family = f"Inherits from {', '.join(map(link, parents))}." if parents else ""
    return [f"## {name}", call, words(cls), family, "\n".join(members(cls, parents))]


def options(module: ModuleType) -> list[str]:
    """The typed dictionaries that signatures name as `Unpack[…]`."""
    parts = [part for name, part in sorted(sys.modules.items()) if f"{name}.".startswith(f"{module.__name__}.")]
    lines = []
    for cls in (value for part in parts for value in vars(part).values() if is_typeddict(value)):
        node = definition(cls)
        if isinstance(node, ast.ClassDef) and cls.__module__.startswith(module.__name__):
            bases = [f"those of `{ast.unparse(base)}`" for base in node.bases if ast.unparse(base) != "TypedDict"]
            lines.append(item(cls.__name__, ", ".join([*bases, *(f"`{field}`" for field in fields(cls))])))
    return ["## Keyword options", "\n".join(dict.fromkeys(lines))] if lines else []


def page(name: str) -> str:
    module = MODULES[name]
    classes, functions, values = [], [], []
    for label, value in OFFERS[name].items():
        if not is_ours(value):
            values.append(f"`{label}`")
        elif HOMES[value] != name or is_typeddict(value):
            continue
        elif inspect.isclass(value):
            classes += class_entry(label, value)
        else:
            functions.append(item(label + signature(value), words(value)))
    aliases = [
        item(ast.unparse(line).replace(": TypeAlias", ""), "")
        for line in tree_of(module.__name__).body
        if isinstance(line, ast.AnnAssign) and ast.unparse(line.annotation) == "TypeAlias"
    ]
    sections = [f"# {PAGES[name]}", f"`{module.__name__}`", *classes]
    for title, lines, joint in (("Functions", functions, "\n"), ("Values", values, ", "), ("Aliases", aliases, "\n")):
        sections += [f"## {title}", joint.join(lines)] if lines else []
    return "\n\n".join(filter(None, [*sections, *options(module)])) + "\n"


def index() -> str:
    rows = "".join(f"| [{title}]({name}.md) | `manimgx.{name}` |\n" for name, title in PAGES.items())
    return (
        "# The Python API\n\n"
        "`from manimgx import *` gives the names that Manim CE has. Import the others from their module.\n"
        "`config` is the one [ManimConfig](configuration.md#manimconfig), and `logger` the logger named `manim`.\n"
        "`npm run build -- reference` generates these pages from the source.\n\n"
        f"| Page | Module |\n| --- | --- |\n{rows}"
    )


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(exist_ok=True)
    for name, text in {"README": index(), **{name: page(name) for name in PAGES}}.items():
        (folder / f"{name}.md").write_text(text, encoding="utf-8")
