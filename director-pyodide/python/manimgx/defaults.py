from __future__ import annotations

from functools import partialmethod
from typing import Any


class Defaultable:
    """A class whose constructor's defaults a scene can change."""

    __slots__ = ()

    @classmethod
    def set_default(cls, **kwargs: Any) -> None:
        """Give keyword arguments new defaults; with none, restore the original ones."""
        if cls not in _originals:
            _originals[cls] = vars(cls).get("__init__")
        chosen[cls] = chosen.get(cls, {}) | kwargs if kwargs else {}
        if kwargs:
            cls.__init__ = partialmethod(cls.__init__, **kwargs)  # type: ignore[assignment]
        elif (original := _originals.pop(cls)) is not None:
            cls.__init__ = original  # type: ignore[method-assign]
        elif "__init__" in vars(cls):
            del cls.__init__


_originals: dict[type[Defaultable], Any] = {}
chosen: dict[type[Defaultable], dict[str, Any]] = {}
"""The defaults that each class has been given."""


def restore_all() -> None:
    """Undo every `set_default`, so that one file's choices do not reach the next."""
    for cls in list(_originals):
        cls.set_default()
