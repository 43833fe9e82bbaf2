"""Mobjects, the things in a scene. Their geometry and paint live on the engine's stage.

`Mobject` and `VMobject` are each one class to a scene. Here they are built up in layers, a topic to a module.
"""

from .animating import override_animate
from .debugging import index_labels, print_family
from .groups import CurvesAsSubmobjects, DashedVMobject, VDict, VectorizedPoint, VGroup
from .mobject import Group, Mobject
from .mobject import before_moment as before_moment
from .trackers import ComplexValueTracker, ValueTracker
from .vmobject import VMobject

__all__ = [
    "ComplexValueTracker",
    "CurvesAsSubmobjects",
    "DashedVMobject",
    "Group",
    "Mobject",
    "VDict",
    "VGroup",
    "VMobject",
    "ValueTracker",
    "VectorizedPoint",
    "index_labels",
    "override_animate",
    "print_family",
]
