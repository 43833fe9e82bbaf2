"""Seeing how a mobject is put together."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from manimgx.color import BLACK

from .groups import VGroup

if TYPE_CHECKING:
    from manimgx.color import ParsableManimColor

    from .mobject import Mobject


def print_family(mobject: Mobject, n_tabs: int = 0) -> None:
    """Print the family as an indented tree."""
    print("\t" * n_tabs, mobject, id(mobject))
    for member in mobject.submobjects:
        print_family(member, n_tabs + 1)


def index_labels(
    mobject: Mobject,
    label_height: float = 0.15,
    background_stroke_width: float = 5,
    background_stroke_color: ParsableManimColor = BLACK,
    **kwargs: Any,
) -> VGroup:
    """Each part's index, written over the part."""
    from manimgx.formula import Integer

    labels = VGroup(
        Integer(index, **kwargs).set(height=label_height).move_to(part) for index, part in enumerate(mobject)
    )
    return labels.set_stroke(background_stroke_color, background_stroke_width, background=True)
